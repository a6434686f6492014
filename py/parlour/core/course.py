"""A game's lessons and puzzles. They are data: `lessons.toml` and `puzzles.json` in its folder."""

import json
import pkgutil
import tomllib
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from parlour.core.match import AnyMatch


class Exercise(NamedTuple):
    """One part of a turn to find. Patterns are shell-style, and match the part's whole notation."""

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

    def fault(self, match: AnyMatch, start: int) -> str:
        """Why the moves since `start` are wrong, or "" if they are right."""
        tried, before = " ".join(match.moves[start:]), match.positions[start]
        gained = match.scores()[before.to_move - 1] - before.scores()[before.to_move - 1]
        fits = any(fnmatchcase(tried, pattern) for pattern in self.accept or ["*"])
        if fits and (self.gain is None or gained >= self.gain):
            return ""
        reasons = (why for pattern, why in self.mistakes or () if fnmatchcase(tried, pattern))
        return next(reasons, self.otherwise)


class Course:
    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def exercises(self) -> list[Exercise]:
        lessons = tomllib.loads(self._text("lessons.toml"))
        return [Exercise(**exercise) for exercise in lessons["exercise"]]

    @cached_property
    def puzzles(self) -> list[str]:
        """Records with a `Goal`, easiest first."""
        return list(json.loads(self._text("puzzles.json")))

    @cached_property
    def reference(self) -> dict[str, Any]:
        """The text and figures of the rules page."""
        return tomllib.loads(self._text("reference.toml"))

    def _text(self, name: str) -> str:
        return (pkgutil.get_data(self._package, name) or b"").decode()
