"""How each day's puzzle went."""

import datetime

from parlour.app import dates
from parlour.app.progress.days import streak
from parlour.app.storage.journal import DailyStep, Journal

MISS, HINT, SHOWN, SOLVED, LATE = "m", "h", "s", "ok", "late"
MOST_STEPS = 12


class PuzzleDays:
    def __init__(self, journal: Journal, game: str) -> None:
        self._journal, self._game = journal, game

    def steps(self, date: datetime.date) -> list[str]:
        """In order, up to the one that solved it. Two devices may each have had some."""
        entries = self._journal.entries(DailyStep, self._game).values()
        found = [step.what for step in entries if step.id.startswith(str(date))]
        end = next((n for n, what in enumerate(found) if what in (SOLVED, LATE)), len(found))
        return found[: end + 1]

    def is_solved(self, date: datetime.date) -> bool:
        return str(date) in self._journal.entries(DailyStep, self._game)

    def add(self, date: datetime.date, what: str) -> None:
        """The solution is noted once, however many steps came before it."""
        made = self.steps(date)
        worth_noting = SHOWN not in made if what == SHOWN else len(made) < MOST_STEPS
        if what in (SOLVED, LATE):
            self._journal.add(self._game, DailyStep(str(date), what=what))
        elif worth_noting and not self.is_solved(date):
            self._journal.add(self._game, DailyStep(f"{date}.{len(made)}", what=what))

    def on_time(self) -> set[str]:
        entries = self._journal.entries(DailyStep, self._game).values()
        return {step.id for step in entries if step.what == SOLVED}

    def streak(self) -> int:
        return streak(self.on_time())

    def at_a_glance(self) -> tuple[bool, int]:
        """Whether today's is solved, and the streak."""

        def work() -> dict[str, int]:
            return {"solved": self.is_solved(dates.today()), "streak": self.streak()}

        kept = self._journal.cached("puzzle", self._game, [DailyStep], work, dates.today())
        return kept["solved"], kept["streak"]
