"""A whole game: its rules, and the way to its view, its bot and its content."""

from __future__ import annotations

from abc import abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any

from parlour.core import resources
from parlour.core.bot import Bot
from parlour.core.ladder import FILE, Ladder
from parlour.core.rules import M, P, Rules

if TYPE_CHECKING:
    from collections.abc import Mapping

    from parlour.course import Course
    from parlour.drawing.view import GameView
    from parlour.puzzler import Puzzler
    from parlour.scenario import Scenario


class Game(Rules[P, M]):
    """Each of these is imported when first used, since neither page nor worker needs them all."""

    bot_version: int
    """Raised whenever the bot's judgement changes, so that a stored review is made again."""
    daily_puzzle = False

    @property
    @abstractmethod
    def view(self) -> GameView[P, M]: ...

    @property
    @abstractmethod
    def bot(self) -> Bot[P, M]: ...

    @property
    @abstractmethod
    def puzzler(self) -> Puzzler: ...

    @property
    def scenarios(self) -> Mapping[str, Scenario]:
        """By id, easiest first. `GameView.has_scenarios` answers without loading them."""
        return {}

    @cached_property
    def course(self) -> Course:
        from parlour.course import Course

        return Course(type(self).__module__)

    @cached_property
    def ladder(self) -> Ladder:
        """As `tools.fit_ladder` last wrote it."""
        return Ladder.read(resources.read_text(type(self).__module__, FILE))

    def __reduce__(self) -> str:
        """There is one of each, so a copy or a pickle only names it."""
        return "GAME"


AnyGame = Game[Any, Any]
