"""A person's puzzle rating, and the puzzle that suits it next."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from parlour.app.progress import rating
from parlour.app.progress.exercises import puzzles_solved
from parlour.app.progress.glicko import Rating
from parlour.app.storage.journal import Journal, PuzzleTry
from parlour.core.text import checksum
from parlour.game import AnyGame

FIRST_RATING = 900
CHOICE = 6
"""The next puzzle is one of this many that are nearest to the rating."""


class Listed(NamedTuple):
    id: str
    rating: int
    themes: tuple[str, ...]


@cache
def listing(game: AnyGame) -> Mapping[str, Listed]:
    """Easiest first. Only the tags are read, since loading every record would take seconds."""

    def listed(id: str, record: str) -> Listed:
        tags = dict(re.findall(r'^\[(Rating|Themes) "(.*)"\]', record, re.MULTILINE))
        return Listed(id, int(tags["Rating"]), tuple(tags["Themes"].split()))

    found = [listed(*each) for each in game.course.puzzles.items()]
    return {puzzle.id: puzzle for puzzle in sorted(found, key=lambda puzzle: puzzle.rating)}


def rated_tries(journal: Journal, game: AnyGame) -> list[PuzzleTry]:
    """A first try that had a hint has no rating."""
    return [first for first in journal.entries(PuzzleTry, game.key).values() if first.rating]


def ratings(journal: Journal, game: AnyGame) -> list[Rating]:
    tries = rated_tries(journal, game)
    return rating.history(FIRST_RATING, ((first.rating, float(first.right)) for first in tries))


def next_puzzle(journal: Journal, game: AnyGame, theme: str = "", but: str = "") -> str:
    """An unseen one near the rating; failing that one that was missed; failing that any."""
    tried, solved = journal.entries(PuzzleTry, game.key), puzzles_solved(journal, game.key)
    now = ratings(journal, game)[-1].rating
    fitting = [p for p in listing(game).values() if p.id != but and theme in ("", *p.themes)]
    unsolved = [puzzle for puzzle in fitting if puzzle.id not in solved]
    if unseen := [puzzle for puzzle in unsolved if puzzle.id not in tried]:
        unsolved = sorted(unseen, key=lambda puzzle: abs(puzzle.rating - now))[:CHOICE]
    ids = (puzzle.id for puzzle in unsolved or fitting)
    return min(ids, key=lambda id: checksum(f"{id} {but}"), default=but)
