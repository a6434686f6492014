"""What a game is. Everything outside a game's own folder sees it through these two types."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

if TYPE_CHECKING:
    from collections.abc import Collection, Iterator, Mapping
    from random import Random

    from parlour.core.bot import Bot, Prover
    from parlour.core.course import Course
    from parlour.core.look import Editor, Look, Tool
    from parlour.core.options import Option

M = TypeVar("M")


class Position(Protocol[M]):
    """An immutable, hashable state of play. `str(move)` is its notation; seats count from 1."""

    @property
    def seats(self) -> int:
        """How many seats make moves. `scores` may have one more, for a solo rival."""

    @property
    def to_move(self) -> int | None: ...

    @property
    def mid_part(self) -> bool:
        """Has the seat to move already made some of the moves of its part of the turn?"""

    def legal_moves(self) -> Iterator[M]: ...

    def play(self, move: M) -> Self:
        """The next position, or `IllegalMove` with the rule that the move breaks."""

    def scores(self) -> list[int]: ...

    def standings(self) -> list[tuple[int, ...]]:
        """Each seat's score with its tie-breaks: the greatest wins."""

    def seen_by(self, seat: int | None) -> Self:
        """Without whatever this seat, or an onlooker, could not see at a table."""


P = TypeVar("P", bound=Position[Any])


class Game(ABC, Generic[P, M]):
    """A game's rules, and the way to its other parts, which are imported when first used."""

    name: str
    rule_tags: tuple[str, ...]
    options: tuple[Option, ...]
    """What set-up offers."""
    seat_counts: range
    goals: tuple[str, ...]
    """The kinds of `Goal` that its puzzles may have."""
    repeats_to_draw: int | None = None
    draws_by_agreement = False
    has_scorer = False

    @property
    def key(self) -> str:
        return self.name.lower()

    def deal(self, tags: Mapping[str, str], random: Random) -> dict[str, str]:
        """Add whatever chance decides in a new game."""
        return dict(tags)

    def undealt(self, tags: Mapping[str, str]) -> dict[str, str]:
        """Rule tags without what `deal` adds, for a rematch."""
        return dict(tags)

    def seating(self, seats: int) -> dict[str, str]:
        """The tags that ask for this many seats."""
        return {}

    @abstractmethod
    def start(self, tags: Mapping[str, str]) -> tuple[P, dict[str, str]]:
        """The first position, and the rule tags with every default spelled out."""

    @abstractmethod
    def tags_at(self, position: P) -> dict[str, str]:
        """The rule tags of a game that starts from `position`."""

    @abstractmethod
    def read_move(self, position: P, text: str) -> M:
        """Read plain, lower-case text without spaces; legality is for the position to judge."""

    @abstractmethod
    def write_position(self, position: P) -> str: ...

    @abstractmethod
    def cells(self, position: P) -> Collection[str]:
        """The names that arrows and marks may use."""

    @property
    @abstractmethod
    def look(self) -> Look[P, M]: ...

    @property
    @abstractmethod
    def bot(self) -> Bot[P, M]: ...

    @cached_property
    def course(self) -> Course:
        from parlour.core.course import Course

        return Course(type(self).__module__)

    @abstractmethod
    def editor(self, position: P) -> Editor:
        """A position editor, opened on `position`."""

    @property
    def prover(self) -> Prover[P, M]:
        """Needed only by a game whose `goals` have `win` or `defend`."""
        raise NotImplementedError

    def scorer(self, stored: str) -> Tool:
        """A helper for people with the real box, resumed from its stored text. See `has_scorer`."""
        raise NotImplementedError


AnyGame = Game[Any, Any]
