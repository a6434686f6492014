"""A game's lessons, puzzles and rules page: the files in its `content` folder."""

import json
import tomllib
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from parlour.core import parts, resources
from parlour.core.language import msg, said
from parlour.core.tree import AnyNode

_WORDS = frozenset(
    ("caption", "changed", "chapter", "lead", "name", "option", "otherwise", "praise", "sources")
) | {"task", "text", "title", "twist"}
"""The keys of a content file whose values are words. So is the last of each of its `mistakes`."""


def content(package: str, name: str) -> dict[str, Any]:
    """A TOML file of a game's `content` folder, with each of its texts as a `Message`."""
    return with_messages(tomllib.loads(resources.read_text(package, f"content/{name}")))


def with_messages(table: dict[str, Any]) -> dict[str, Any]:
    for key, value in table.items():
        if key in _WORDS:
            table[key] = msg(value)
        elif key == "mistakes":
            table[key] = [[pattern, msg(why)] for pattern, why in value]
        elif isinstance(value, list):
            table[key] = [with_messages(x) if isinstance(x, dict) else x for x in value]
    return table


class Exercise(NamedTuple):
    """One part of a turn to find. Patterns are shell-style, and match the part's whole notation."""

    id: str
    """What progress is kept by, so it never changes."""
    chapter: str
    title: str
    task: str
    record: str
    """Where it starts."""
    solution: str
    praise: str
    otherwise: str
    """Why a try is wrong, when none of `mistakes` says."""
    accept: list[str] | None = None
    gain: int | None = None
    """A right answer must also add at least this much to the mover's score."""
    mistakes: list[list[str]] | None = None
    """Pairs of a pattern and why such a try is wrong."""
    formerly: str = ""
    """The mark under which release 1 stored it as done."""

    def fault(self, start: AnyNode, near_miss: Callable[..., str] = lambda *_: "") -> str:
        """Why the moves since `start` are wrong, or "" if they are right."""

        def is_right(moves: Sequence[Any]) -> bool:
            position, seat = parts.after(start.position, moves), start.to_move or 1
            gained = position.scores()[seat - 1] - start.position.scores()[seat - 1]
            fits = any(_fits(moves, pattern) for pattern in self.accept or ["*"])
            return fits and (self.gain is None or gained >= self.gain)

        tried = [node.move for node in start.onward() if node is not start]
        if is_right(tried):
            return ""
        reasons = (why for pattern, why in self.mistakes or () if _fits(tried, pattern))
        fault = next(reasons, "") or near_miss(start.position, tried, is_right) or self.otherwise
        return said(fault)


def _fits(moves: Sequence[Any], pattern: str) -> bool:
    return fnmatchcase(" ".join(map(str, moves)), pattern)


class Course:
    def __init__(self, package: str, near_miss: Callable[..., str] = lambda *_: "") -> None:
        """`near_miss` names the one small thing that is wrong with a try, if there is just one."""
        self._package, self.near_miss = package, near_miss

    @cached_property
    def exercises(self) -> list[Exercise]:
        lessons = content(self._package, "lessons.toml")
        return [Exercise(**exercise) for exercise in lessons["exercise"]]

    @cached_property
    def puzzles(self) -> dict[str, str]:
        """Records with a `Goal`, by the id that progress is kept by."""
        return dict(json.loads(resources.read_text(self._package, "content/puzzles.json")))

    @cached_property
    def reference(self) -> dict[str, Any]:
        """The text and figures of the rules page."""
        return content(self._package, "reference.toml")
