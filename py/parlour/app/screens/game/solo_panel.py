"""What a solo game adds to play: the day's result, and a score to beat."""

import htpy as h

from parlour.app import sharing
from parlour.app.screens.base.controls import action, link, progress
from parlour.app.session import Session
from parlour.app.storage import days
from parlour.core.note import BLANK
from parlour.core.text import amount, brief, whole_number
from parlour.records.links import fragment

TURNS = 22


class Solo:
    def __init__(self, session: Session) -> None:
        self.session, self.app, self.match = session, session.app, session.match
        self.days = days.Days(self.app.store)
        self.date = days.date_of(self.match) if "Daily" in self.match.tags else None
        self._asked = False

    @property
    def finished(self) -> bool:
        played = self.match.to_move is None and self.match.end.parent is not None
        return played and len(self.match.seats) == 1 and not self.app.embedded

    @property
    def score(self) -> int:
        return self.match.scores()[0]

    def changed(self) -> None:
        if self.date and self.session.kept:
            self.days.update(self.date, game=self.session.entry.name)
            if self.finished:
                self.days.finish(self.date, self.match)

    def before_draw(self) -> None:
        """The bot plays the deal while the person does, so that its score is ready at the end."""
        if self.date and self.session.kept and not self._asked:
            self._asked = True
            if self.days.get(self.date).target is None:
                self.app.think("daily", self._ask_the_bot)

    async def _ask_the_bot(self) -> None:
        assert self.date
        answer = await self.app.ask("daily", "play_out", days.deal(self.date), turns=TURNS)
        self.days.update(self.date, best=answer["score"], bot=self.match.game.bot_version)

    # Words

    def _challenge(self) -> tuple[int, str] | None:
        score = whole_number(self.match.tags.get("Challenge", ""))
        name = brief(self.match.tags.get("Challenger", ""), 30)
        return None if score is None else (score, f"{name}’s" if name else "your friend’s")

    def verdict(self) -> str:
        """Beside the result."""
        if self.finished and (challenge := self._challenge()):
            score, whose = challenge
            margin = self.score - score
            if margin:
                return (
                    f"That is {abs(margin)} {'over' if margin > 0 else 'short of'} {whose} {score}."
                )
            return f"That equals {whose} {score}."
        if self.finished and self.date:
            target = self.days.get(self.date).target
            return f"The top bot scores {target}." if target else "The top bot is still playing…"
        return ""

    def way_on(self) -> h.Node:
        if not self.finished:
            return None
        if self.date:
            return action("boast", "Share", "share", kind="primary")
        return [
            action("challenge", "Challenge"),
            action("rematch", "New deal", kind="primary"),
        ]

    def view(self) -> h.Node:
        if not self.finished:
            challenge = self._challenge()
            return challenge and h.p(".task")[f"Beat {challenge[1]} {challenge[0]} on this deal."]
        if not self.date:
            return None
        day, tasks = self.days.get(self.date), self.app.tasks
        counts = f"Your first try without help counts: {amount(day.score, 'point')}."
        return h.section(".panel.day")[
            h.h2[self.days.streak_in_words()],
            h.p[counts if day.counted else "This try had help, so it does not count."],
            tasks.busy("daily") and progress("daily", tasks.progress.get("daily", 0), "The bot"),
            h.div(".row")[
                link("#page=daily", "Past days", "calendar"),
                action("challenge", "Challenge", "share"),
                not day.counted and link(fragment(daily=self.date, again=1), "Try again", "turn"),
            ],
        ]

    # Sharing

    def share_result(self) -> None:
        """It says how well, and nothing of how."""
        assert self.date
        day, streak = self.days.get(self.date), self.days.streak()
        score = day.score if day.counted else self.score
        lines = [f"Evenglow, {days.in_words(self.date)}: {amount(score, 'point')}"]
        lines[0] += " with help" * (not day.counted)
        if day.target:
            moons = min(5, round(5 * score / day.target))
            lines.append(f"{'🌕' * moons}{'🌑' * (5 - moons)} The top bot scores {day.target}")
        lines += [f"{streak} days in a row"] * (streak > 1)
        sharing.share_text(
            self.app, "\n".join(lines), self.app.base_url + fragment(daily=self.date)
        )

    def share_challenge(self) -> None:
        start, name = self.match.at(0), self.match.tags.get("Seat1", "")
        start.tags = {"Challenge": str(self.score)} | ({"Challenger": name} if name else {})
        start.tree.root.note = BLANK
        helped = " (with help)" * ("Assisted" in self.match.tags)
        text = f"Beat my {self.score}{helped} on this deal of {self.match.game.name}."
        from parlour.publish.links import link as public_link

        sharing.share_text(self.app, text, public_link(start, self.app.base_url))
