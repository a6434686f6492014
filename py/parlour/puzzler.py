"""What each game's `puzzles` package provides: judging tries, and the words for them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from parlour.core.base_match import BaseMatch
from parlour.core.bot import Fact, Thinking
from parlour.core.errors import BadOption
from parlour.core.goal import Goal
from parlour.core.language import Message, msg
from parlour.core.note import Shape

Line = BaseMatch[Any, Any]
"""A puzzle from its start, with the moves that have been tried."""


class Answer(NamedTuple):
    state: Literal["solved", "onward", "wrong"]
    why: Sequence[Fact] = ()
    """Why it works, or what refutes it."""


class Said(NamedTuple):
    """Words, and what they point to on the board."""

    text: str
    shapes: Sequence[Shape] = ()


class Theme(NamedTuple):
    name: Message
    about: Message
    """One sentence, for the list of themes."""
    idea: Message
    """The first hint, for a puzzle whose first theme this is."""


class Puzzler(Protocol):
    """Its searches run in the worker, and its words in the page."""

    @property
    def THEMES(self) -> Mapping[str, Theme]:
        """By id, in the order in which they are listed."""

    def answer(self, line: Line) -> Thinking[Answer]:
        """Judge the solver's latest part, and play the other seats' reply into `line`."""

    def solve(self, puzzle: Line) -> Thinking[list[str] | None]:
        """A whole solution: the record's own if that works, else one found by search, else None."""

    def next_part(self, line: Line) -> Thinking[list[str]]:
        """A right part for the solver, who is to move; or none, if there is none."""

    def task(self, line: Line, name: str) -> str:
        """What the solver, who is to move, has still to do."""

    def explain(self, line: Line, why: Sequence[Fact]) -> Said:
        """An answer's facts, about the line as `answer` left it."""

    def pointer(self, line: Line, part: Sequence[Any]) -> Said:
        """The second hint: the piece with which this part begins, and no more."""


def terms(line: Line) -> tuple[Goal, int]:
    """The goal, and the solver's seat."""
    goal, solver = line.goal, line.tree.root.to_move
    if goal is None or solver is None:
        raise BadOption(msg('a puzzle needs a tag such as [Goal "win 2"], and a move to play'))
    return goal, solver
