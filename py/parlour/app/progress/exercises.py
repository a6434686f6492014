"""Which lessons have been done, and which puzzles tried and solved."""

from parlour.app.storage.journal import Journal, LessonDone, PuzzleSolved, PuzzleTry


def lessons_done(journal: Journal, game: str) -> set[str]:
    return set(journal.entries(LessonDone, game))


def puzzles_solved(journal: Journal, game: str) -> set[str]:
    at_once = (id for id, first in journal.entries(PuzzleTry, game).items() if first.right)
    return {*at_once, *journal.entries(PuzzleSolved, game)}


def note_solved(journal: Journal, game: str, puzzle: str) -> None:
    if puzzle not in puzzles_solved(journal, game):
        journal.add(game, PuzzleSolved(puzzle))
