"""What a solo game adds to play: the day's result, and a score to beat."""

import htpy as h

from parlour.app import daily, dates, sharing
from parlour.app.play.controller import Controller
from parlour.app.play.game import REMATCH
from parlour.app.play.local import LocalReferee
from parlour.app.play.referee import Job
from parlour.app.screens.base.controls import action, link, progress
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game.top_bot import TopBot, appraisal
from parlour.app.storage import origin
from parlour.core.language import msg, said, tr, trc, trn
from parlour.core.note import BLANK
from parlour.core.text import brief, whole_number
from parlour.records.links import fragment

_STILL_PLAYING = msg("The top bot is still playing…")


def _against(own: int, score: int, name: str) -> str:
    """A result beside the `score` of a challenger, who may have given no `name`."""
    gap = abs(own - score)
    if name:
        if own > score:
            return tr("That is {gap} over {name}’s {score}.", gap=gap, name=name, score=score)
        if own < score:
            return tr("That is {gap} short of {name}’s {score}.", gap=gap, name=name, score=score)
        return tr("That equals {name}’s {score}.", name=name, score=score)
    if own > score:
        return tr("That is {gap} over your friend’s {score}.", gap=gap, score=score)
    if own < score:
        return tr("That is {gap} short of your friend’s {score}.", gap=gap, score=score)
    return tr("That equals your friend’s {score}.", score=score)


class SoloPanel:
    back = "#"
    """Where the way back leads."""
    unfolded = False
    """Something of the panel's lies over the table, until that is tapped."""

    def __init__(self, referee: LocalReferee) -> None:
        self.session, self.app, self.match = referee.session, referee.session.app, referee.match
        self.stakes = stakes = referee.stakes
        self.days, self.date = stakes.days, None if self.session.foreign else stakes.date
        self.bot = TopBot(self.app, self.days, self.date) if self.date else None

    @property
    def finished(self) -> bool:
        played = self.match.to_move is None and self.match.end.parent is not None
        return played and len(self.match.seats) == 1 and not self.app.embedded

    @property
    def score(self) -> int:
        return self.match.scores()[0]

    def note_try(self) -> None:
        name, own = self.session.entry.name, self.session.kept and self._own
        if self.date and own and self.days.get(self.date).game != name:
            self.days.update(self.date, game=name)

    @property
    def _own(self) -> bool:
        return self.stakes.played in (origin.HERE, origin.BEFORE)

    @property
    def _tried(self) -> bool:
        """Has this person played the day's deal to its end? Only then is the bot's game shown."""
        own_end = self.finished and self._own and not self.match.resigned
        return bool(self.date and (own_end or self.days.get(self.date).counted))

    def jobs(self) -> list[Job]:
        """The bot plays the deal while the person does, so that its score is ready at the end."""
        return self.bot.jobs() if self.bot and (self.session.kept or self._tried) else []

    # Words

    def _challenge(self) -> tuple[int, str] | None:
        score = whole_number(self.match.tags.get("Challenge", ""))
        name = brief(self.match.tags.get("Challenger", ""), 30)
        return None if score is None else (score, name)

    def verdict(self) -> str:
        """Beside the result."""
        if self.finished and (challenge := self._challenge()):
            return _against(self.score, *challenge)
        if not (self.finished and self.bot):
            return ""
        if (best := self.bot.score) is None:
            return "" if self.bot.failed else tr(_STILL_PLAYING)
        target = tr("The top bot scores {score}.", score=best)
        judged = self._tried and not self.match.resigned
        return f"{target} {appraisal(self.score, best)}" if judged else target

    def way_on(self) -> h.Node:
        if not self.finished:
            return None
        if self.session.foreign and self.stakes.date:
            return link(fragment(daily=self.stakes.date), tr("Play this day"), "play", "primary")
        if not self.date:
            again = action(f"offer:{REMATCH}", tr("New deal"), "turn", kind="primary")
            return [action("solo.challenge", tr("Share"), "share"), again]
        if self.days.get(self.date).counted:
            onward = link("#page=daily", tr("Past days"), "calendar")
        else:
            onward = link(fragment(daily=self.date, again=1), tr("Try again"), "turn")
        shareable = self.days.get(self.date).counted or not self.match.resigned
        return [onward, shareable and action("solo.share", tr("Share"), "share", kind="primary")]

    def standing(self) -> h.Node:
        """The streak, and whether the day has counted."""
        if not (self.finished and self.date):
            return None
        day, done = self.days.get(self.date), self.app.progress.get("daily", 0)
        if day.counted:
            counts = trn(
                "Your first try without help counts: {n:,} point.",
                "Your first try without help counts: {n:,} points.",
                day.score,
            )
        elif self.match.resigned:
            counts = tr("You resigned, so this try does not count.")
        elif self.stakes.helped:
            counts = tr("This try had help, so it does not count.")
        else:
            counts = tr("This try was not all played here, so it does not count.")
        return h.section(".day")[
            h.div[h.h2[daily.streak_in_words(self.days.streak())], self.way_to_bot("quiet")],
            h.p[counts],
            bool(self.jobs()) and progress("daily", done, tr("The bot")),
        ]

    def way_to_bot(self, kind: str = "") -> h.Node:
        shown = self.bot is not None and self._tried and not self.bot.failed
        return shown and action("ask:bot", said(daily.game()[1].bots_ending), "eye", kind=kind)

    def bots_game(self) -> Dialog | None:
        if not (self.bot and self.way_to_bot()):
            return None
        words = daily.game()[1]
        if (ending := self.bot.ending) is None:
            return Dialog(said(words.bots_ending), h.p(role="status")[tr(_STILL_PLAYING)])
        endings = {tr("Top bot"): ending} | (
            {trc("the reader’s seat", "You"): self.match.current} if self.finished else {}
        )
        return Dialog(said(words.bots_ending), words.compared([*endings.values()], [*endings]))

    def other_ways_to_share(self) -> h.Node:
        """For the menu of a finished game."""
        return h.div(".menu")[
            bool(self.date) and action("solo.challenge", tr("Challenge a friend"), "people"),
            action("ask:share", tr("Send the whole game"), "share"),
            bool(self.date) and link("#page=daily", tr("Past days"), "calendar"),
        ]

    def over_table(self, board: Controller) -> h.Node:
        return None

    def view(self, board: Controller) -> h.Node:
        if self.finished or not (challenge := self._challenge()):
            return None
        score, name = challenge
        if name:
            return h.p(".task")[tr("Beat {name}’s {score} on this deal.", name=name, score=score)]
        return h.p(".task")[tr("Beat your friend’s {score} on this deal.", score=score)]

    # Sharing

    def do_share(self) -> None:
        """It says how well, and nothing of how."""
        assert self.date
        day, streak = self.days.get(self.date), self.days.streak()
        score = day.score if day.counted else self.score
        if day.counted:
            result = trn("{n:,} point", "{n:,} points", score)
        else:
            result = trn("{n:,} point with help", "{n:,} points with help", score)
        lines = [f"{self.match.game.name}, {tr(dates.in_words(self.date))}: {result}"]
        if target := self.bot and self.bot.score:
            fifths, (full, empty) = min(5, round(5 * score / target)), daily.game()[1].marks
            bots = tr("The top bot scores {score}", score=target)
            lines.append(f"{full * fifths}{empty * (5 - fifths)} {bots}")
        if streak > 1:
            lines.append(trn("{n} day in a row", "{n} days in a row", streak))
        sharing.share_text(
            self.app, "\n".join(lines), self.app.base_url + fragment(daily=self.date)
        )

    def do_challenge(self) -> None:
        start, name = self.match.at(0), self.match.tags.get("Seat1", "")
        start.tags = {"Challenge": str(self.score)} | ({"Challenger": name} if name else {})
        start.tree.root.note = BLANK
        score, game = self.score, self.match.game.name
        if "Assisted" in self.match.tags:
            text = tr("Beat my {score} (with help) on this deal of {game}.", score=score, game=game)
        else:
            text = tr("Beat my {score} on this deal of {game}.", score=score, game=game)
        from parlour.publish.links import link as public_link

        sharing.share_text(self.app, text, public_link(start, self.app.base_url))
