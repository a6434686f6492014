"""The day's puzzle, which is the same for everyone."""

import datetime

import htpy as h

from parlour.app import daily, dates, sharing
from parlour.app.play.referee import Event
from parlour.app.progress import puzzles
from parlour.app.progress.puzzle_days import HINT, LATE, MISS, SHOWN, SOLVED, PuzzleDays
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.problem import Problem
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.rated_puzzle import RatedPuzzle
from parlour.app.services import App
from parlour.core.language import msg, tr, trn
from parlour.core.text import checksum
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

RATINGS = range(1000, 2000)
MARKS = {MISS: "🟥", HINT: "💡", SHOWN: "👀", SOLVED: "🟩", LATE: "🟩"}
GAME = next(game for game in GAMES.values() if game.daily_puzzle)


def puzzle_of(game: AnyGame, date: datetime.date) -> str:
    """None comes again until all have had their day."""
    middling = (puzzle.id for puzzle in puzzles.listing(game).values() if puzzle.rating in RATINGS)
    ids = sorted(middling, key=checksum)
    return ids[date.toordinal() % len(ids)]


def open_day(app: App, date: datetime.date) -> Screen:
    return NotYet(app, date) if date > dates.today() else DailyPuzzle(app, date)


class NotYet(Problem):
    title = msg("Not yet")

    def __init__(self, app: App, date: datetime.date) -> None:
        super().__init__(app, tr("This puzzle opens on {date}.", date=dates.in_words(date)))
        self.date = date

    def catch_up(self) -> None:
        if self.date <= dates.today():
            self.successor = DailyPuzzle(self.app, self.date)

    def ways_on(self) -> h.Node:
        # Translators: A button that opens today’s puzzle.
        return h.div(".row")[link("#puzzle=today", tr("Solve today’s"), "play", "primary")]


class DailyPuzzle(RatedPuzzle):
    def __init__(self, app: App, date: datetime.date) -> None:
        super().__init__(app, GAME, puzzle_of(GAME, date))
        self.date, self.days = date, PuzzleDays(app.journal, GAME.key)
        self.title, self.back = tr(dates.in_words(date)), "#"
        self._opened_on = dates.today()

    def address(self) -> str:
        return fragment(puzzle=self.date)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if event.kind == "judged" and self.state == "wrong":
            self.days.add(self.date, MISS)

    def do_hint(self) -> None:
        """One that is only said again is no new step."""
        given = dict(self._hinted)
        super().do_hint()
        if self._hinted != given:
            self.days.add(self.date, HINT)

    def do_show(self) -> None:
        self.days.add(self.date, SHOWN)
        super().do_show()

    @property
    def _on_time(self) -> bool:
        """It still is if midnight has only just passed."""
        ran_over = self.date == self._opened_on and dates.just_after(self.date)
        return self.date == dates.today() or ran_over

    def finished(self) -> None:
        super().finished()
        self.days.add(self.date, SOLVED if self._on_time else LATE)

    def standing(self) -> h.Node:
        if not self.days.is_solved(self.date):
            can_count = self.state == "shown" and self._on_time
            replay = can_count and tr("Start over and play it out, and the day counts.")
            return [super().standing(), replay and h.p(".muted")[replay]]
        run = h.b[daily.streak_in_words(self.days.streak())]
        share = action("share", tr("Share"), "share")
        return [h.div(".lead")[h.p[run], share], super().standing()]

    def _marks(self) -> str:
        return "".join(MARKS.get(step, "") for step in self.days.steps(self.date))

    def do_share(self) -> None:
        """It says how many tries and hints there were, and nothing of the puzzle."""
        heading = tr("{game} puzzle, {date}", game=GAME.name, date=dates.in_words(self.date))
        lines = [heading, self._marks()]
        if (streak := self.days.streak()) > 1:
            lines.append(trn("{n} day in a row", "{n} days in a row", streak))
        sharing.share_text(self.app, "\n".join(lines), self.app.base_url + self.address())
