"""What is said of a puzzle and of a try at it."""

from collections.abc import Sequence
from typing import Any

from parlour.core.bot import Fact
from parlour.core.note import Shape
from parlour.evenglow.view import VIEW
from parlour.puzzler import Line, Said, Theme, terms

THEMES: dict[str, Theme] = {}


def task(line: Line, name: str) -> str:
    return terms(line)[0].task(name)


def explain(line: Line, why: Sequence[Fact]) -> Said:
    score = line.score(terms(line)[1])
    said = (f"That finishes on {score}, {fact.number} short." for fact in why)
    return Said(" ".join(said) or "That reaches the goal.")


def pointer(line: Line, part: Sequence[Any]) -> Said:
    paths = VIEW.cells_of(line.current, part)
    return Said("Look here.", [Shape(cells, "green") for cells in paths[:1]])
