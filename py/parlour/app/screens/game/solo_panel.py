"""What a solo game adds to play: the day's result, and a score to beat."""

import htpy as h

from parlour.app import daily, sharing
from parlour.app.platform import Json
from parlour.app.play.controller import Controller
from parlour.app.play.game import REMATCH
from parlour.app.play.local import LocalReferee
from parlour.app.play.referee import Job
from parlour.app.screens.base.controls import action, link, progress
from parlour.app.storage import origin
from parlour.core.note import BLANK
from parlour.core.text import amount, brief, whole_number
from parlour.records.links import fragment


class SoloPanel:
    back = "#"
    """Where the way back leads."""
    unfolded = False
    """Something of the panel's lies over the table, until that is tapped."""

    def __init__(self, referee: LocalReferee) -> None:
        self.session, self.app, self.match = referee.session, referee.session.app, referee.match
        self.stakes = stakes = referee.stakes
        self.days, self.date = stakes.days, None if self.session.foreign else stakes.date
        self._deal = self.date and daily.deal(self.date)
        """The day's, unless the top bot has failed to play it."""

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
    def _target(self) -> int | None:
        return self.days.target(self.date) if self.date else None

    def jobs(self) -> list[Job]:
        """The bot plays the deal while the person does, so that its score is ready at the end."""
        if not (self._deal and self.session.kept and self._target is None):
            return []
        here, terms = (self._deal, self._deal.end), {"turns": daily.game()[1].turns}
        return [Job("daily", *here, "play_out", terms, self._bot_scored, self._bot_failed)]

    def _bot_scored(self, answer: Json) -> None:
        assert self.date
        self.days.update(self.date, best=answer["score"], bot=self.match.game.bot_version)

    def _bot_failed(self, reason: str) -> None:
        self._deal = None
        self.app.toast(reason)

    # Words

    def _challenge(self) -> tuple[int, str] | None:
        score = whole_number(self.match.tags.get("Challenge", ""))
        name = brief(self.match.tags.get("Challenger", ""), 30)
        return None if score is None else (score, f"{name}’s" if name else "your friend’s")

    def verdict(self) -> str:
        """Beside the result."""
        if self.finished and (challenge := self._challenge()):
            score, whose = challenge
            if margin := self.score - score:
                side = "over" if margin > 0 else "short of"
                return f"That is {abs(margin)} {side} {whose} {score}."
            return f"That equals {whose} {score}."
        if self.finished and self.date:
            target = self._target
            return f"The top bot scores {target}." if target else "The top bot is still playing…"
        return ""

    def way_on(self) -> h.Node:
        if not self.finished:
            return None
        if self.session.foreign and self.stakes.date:
            return link(fragment(daily=self.stakes.date), "Play this day", "play", "primary")
        if not self.date:
            again = action(f"offer:{REMATCH}", "New deal", "turn", kind="primary")
            return [action("solo.challenge", "Share", "share"), again]
        if self.days.get(self.date).counted:
            onward = link("#page=daily", "Past days", "calendar")
        else:
            onward = link(fragment(daily=self.date, again=1), "Try again", "turn")
        shareable = self.days.get(self.date).counted or not self.match.resigned
        return [onward, shareable and action("solo.share", "Share", "share", kind="primary")]

    def standing(self) -> h.Node:
        """The streak, and whether the day has counted."""
        if not (self.finished and self.date):
            return None
        day, done = self.days.get(self.date), self.app.progress.get("daily", 0)
        if day.counted:
            said = f"Your first try without help counts: {amount(day.score, 'point')}."
        elif self.match.resigned:
            said = "You resigned, so this try does not count."
        elif self.stakes.helped:
            said = "This try had help, so it does not count."
        else:
            said = "This try was not all played here, so it does not count."
        return h.section(".day")[
            h.h2[daily.streak_in_words(self.days.streak())],
            h.p[said],
            bool(self.jobs()) and progress("daily", done, "The bot"),
        ]

    def other_ways_to_share(self) -> h.Node:
        """For the menu of a finished game."""
        return h.div(".menu")[
            bool(self.date) and action("solo.challenge", "Challenge a friend", "people"),
            action("ask:share", "Send the whole game", "share"),
            bool(self.date) and link("#page=daily", "Past days", "calendar"),
        ]

    def over_table(self, board: Controller) -> h.Node:
        return None

    def view(self, board: Controller) -> h.Node:
        challenge = None if self.finished else self._challenge()
        return challenge and h.p(".task")[f"Beat {challenge[1]} {challenge[0]} on this deal."]

    # Sharing

    def do_share(self) -> None:
        """It says how well, and nothing of how."""
        assert self.date
        day, streak = self.days.get(self.date), self.days.streak()
        score = day.score if day.counted else self.score
        lines = [f"{self.match.game.name}, {daily.in_words(self.date)}: {amount(score, 'point')}"]
        lines[0] += " with help" * (not day.counted)
        if target := self._target:
            fifths, (full, empty) = min(5, round(5 * score / target)), daily.game()[1].marks
            lines.append(f"{full * fifths}{empty * (5 - fifths)} The top bot scores {target}")
        lines += [f"{streak} days in a row"] * (streak > 1)
        sharing.share_text(
            self.app, "\n".join(lines), self.app.base_url + fragment(daily=self.date)
        )

    def do_challenge(self) -> None:
        start, name = self.match.at(0), self.match.tags.get("Seat1", "")
        start.tags = {"Challenge": str(self.score)} | ({"Challenger": name} if name else {})
        start.tree.root.note = BLANK
        helped = " (with help)" * ("Assisted" in self.match.tags)
        text = f"Beat my {self.score}{helped} on this deal of {self.match.game.name}."
        from parlour.publish.links import link as public_link

        sharing.share_text(self.app, text, public_link(start, self.app.base_url))
