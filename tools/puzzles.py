"""The file that the miners write: a JSON object from each puzzle's id to its record."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

import parlour
from parlour.match import AnyMatch


def puzzle_id(puzzle: AnyMatch) -> str:
    """It depends on the rules, the starting position and the goal alone."""
    start = puzzle.game.tags_at(puzzle.tree.root.position)
    terms = json.dumps([puzzle.game.name, start, str(puzzle.goal)], sort_keys=True)
    return sha256(terms.encode()).hexdigest()[:8]


def tagged(puzzle: AnyMatch, key: str, rating: int, themes: Iterable[str]) -> str:
    """The record, with the tags of a puzzle in a collection."""
    puzzle = puzzle.copy()
    puzzle.tags |= {"Puzzle": key, "Rating": str(rating), "Themes": " ".join(themes)}
    return puzzle.record()


def read_puzzles(path: Path) -> dict[str, AnyMatch]:
    return {key: parlour.load(record) for key, record in json.loads(path.read_text()).items()}


def write_puzzles(path: Path, records: Mapping[str, str]) -> None:
    """In the order given, by which addresses count. Being stopped cannot leave half a file."""
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(records, indent=0) + "\n")
    draft.replace(path)
