"""What is said of a puzzle and of a try at it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from parlour.core.bot import Fact
from parlour.core.note import Shape
from parlour.core.text import count
from parlour.puzzler import Line, Said, Theme, terms

THEMES: dict[str, Theme] = {}
_SENTENCES = {
    "ends": "That ends the game without a win.",
    "late": "That does not win yet, and it was the last move allowed.",
    "loses": "The reply {reply} wins.",
    "refuted": "After {reply} there is no win in {moves}.",
}


def task(line: Line, name: str) -> str:
    goal, _ = terms(line)
    return replace(goal, number=goal.number - line.end.ply // 2).task(name)


def explain(line: Line, why: Sequence[Fact]) -> Said:
    said = (
        _SENTENCES[fact.kind].format(reply=line.end.move, moves=count(fact.number, "more move"))
        for fact in why
    )
    return Said(" ".join(said) or "That reaches the goal.")


def pointer(line: Line, part: Sequence[Any]) -> Said:
    cell = str(part[0]).partition("-")[0]
    return Said(f"Look at {cell}.", [Shape((cell,), "green")])
