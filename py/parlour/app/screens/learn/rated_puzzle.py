"""One of Parlour's own puzzles, whose first try counts towards a rating."""

import htpy as h

from parlour.api import load
from parlour.app.progress import puzzles
from parlour.app.progress.exercises import note_solved, puzzles_solved
from parlour.app.screens.learn.puzzle import Puzzle
from parlour.app.services import App
from parlour.app.storage.journal import PuzzleTry
from parlour.core.language import tr
from parlour.core.text import listed
from parlour.drawing.icons import icon
from parlour.game import AnyGame
from parlour.records.links import fragment


class RatedPuzzle(Puzzle):
    def __init__(self, app: App, game: AnyGame, id: str, theme: str = "") -> None:
        puzzle = load(game.course.puzzles[id])
        puzzle.tags.pop("Title", None)  # The oldest have one, in English.
        super().__init__(app, puzzle, fragment(page="puzzles", of=game.key))
        self.game, self.id, self.theme, self.journal = game, id, theme, app.journal
        self.rating = puzzles.listing(game)[id].rating
        self.referee.on_first_try, self.referee.on_finished = self._tried, self.finished
        self._solved_before = id in puzzles_solved(self.journal, game.key)
        self._said = tr("You have solved this one before.") * self._solved_before

    def _is_first(self) -> bool:
        return not (
            self._solved_before or self.id in self.journal.entries(PuzzleTry, self.game.key)
        )

    def _tried(self, right: bool) -> None:
        if not self._is_first():
            return
        self.journal.add(self.game.key, PuzzleTry(self.id, right=right, rating=self.rating))
        before, after = (round(r.rating) for r in puzzles.ratings(self.journal, self.game)[-2:])
        change = abs(after - before)
        if after > before:
            self._said = tr(
                "Your puzzle rating rose by {change} to {rating}.", change=change, rating=after
            )
        elif after < before:
            self._said = tr(
                "Your puzzle rating fell by {change} to {rating}.", change=change, rating=after
            )
        else:
            self._said = tr("Your puzzle rating stayed at {rating}.", rating=after)

    def finished(self) -> None:
        note_solved(self.journal, self.game.key, self.id)

    def do_hint(self) -> None:
        if self._is_first():
            self.journal.add(self.game.key, PuzzleTry(self.id))
            self._said = tr("With a hint, this puzzle does not change your rating.")
        super().do_hint()

    def onward(self) -> h.Node:
        if not self.steps:
            return None
        following = puzzles.next_puzzle(self.journal, self.game, self.theme, but=self.id)
        address = fragment(puzzle=following, topic=self.theme or None)
        return h.a(".button.primary", href=address, aria_label=tr("Next puzzle"))[
            icon("next"), h.span[tr("Next")]
        ]

    def standing(self) -> h.Node:
        themes = listed(theme.name for theme in self.task.themes)
        about = self.steps * tr(
            "Its rating is estimated at {rating}. Themes: {themes}.",
            rating=self.rating,
            themes=themes,
        )
        return (self._said or about) and h.p(".rated")[h.b[self._said], " ", h.small[about]]
