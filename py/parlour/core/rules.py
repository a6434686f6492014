"""What a game's rules are. Shared code sees them through these two types alone."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from parlour.core.bot import LEVELS
from parlour.core.goal import Form
from parlour.core.language import msg
from parlour.core.options import Option

M = TypeVar("M")
# Translators: match.sample(rng) is Python, and stays as it is.
NEEDS_SAMPLE = msg("the next card has not been seen: play on in match.sample(rng), which deals it")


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


class Rules(ABC, Generic[P, M]):
    """How a game starts, and how its moves and positions are written."""

    name: str
    rule_tags: tuple[str, ...]
    options: tuple[Option, ...]
    """What set-up offers."""
    edition_tags: tuple[str, ...] = ()
    """Those that name and describe its components."""
    seat_counts: range
    goals: Mapping[str, Form]
    """The kinds of `Goal` that its puzzles may have."""
    repeats_to_draw: int | None = None
    draws_by_agreement = False
    levels: tuple[float, ...] = tuple(LEVELS)
    """Those of its bot, in rising order."""

    @property
    def key(self) -> str:
        return self.name.lower()

    def deal(self, tags: Mapping[str, str], random: Random) -> dict[str, str]:
        """Add whatever chance decides in a new game."""
        return dict(tags)

    def daily(self, day: str) -> dict[str, str]:
        """The rule tags of the solo game for a day such as "2026-12-25", if the game has one."""
        return {}

    def undealt(self, tags: Mapping[str, str]) -> dict[str, str]:
        """Rule tags without what `deal` adds."""
        return dict(tags)

    def redeal(self, tags: Mapping[str, str], random: Random) -> dict[str, str]:
        """The rule tags of a rematch."""
        return self.deal(self.undealt(tags), random)

    def is_usual(self, rule_tags: Mapping[str, str]) -> bool:
        """Is it a whole game for two under the standard rules, however it was dealt?"""
        usual = self.start(self.deal({}, Random(0)))[1]
        lengths = [[len(text.split()) for text in tags.values()] for tags in (usual, rule_tags)]
        return self.undealt(usual) == self.undealt(rule_tags) and lengths[0] == lengths[1]

    @property
    def house_tags(self) -> tuple[str, ...]:
        """Those that house rules can set. The other rule tags belong to one game."""
        return (*self.edition_tags, *(option.tag for option in self.options))

    def options_under(self, tags: Mapping[str, str]) -> tuple[Option, ...]:
        """With the values and defaults that the edition in `tags` gives them."""
        return self.options

    def house_values(self, tags: Mapping[str, str]) -> dict[str, str]:
        """The `house_tags` with every default spelled out, or `BadOption`."""
        return {option.tag: option.read(tags) for option in self.options_under(tags)}

    def has_unseen(self, position: P) -> bool:
        """Is any card of it unknown, as after `seen_by`?"""
        return False

    def fill_unseen(self, position: P, random: Random) -> P:
        """With each unknown card drawn from those that it could be."""
        return position

    def with_deal(self, position: P, dealt: P) -> P:
        """With the cards of another position of the same game."""
        return position

    def with_deal_tags(self, tags: Mapping[str, str], dealt: P) -> dict[str, str]:
        """The same for a game's rule tags."""
        return dict(tags)

    def for_goal(self, position: P, kind: str) -> P:
        """Without the cards to come, if they cannot bear on a goal of this kind."""
        return position

    def is_open(self, position: P) -> bool:
        """Would every seat, at a real table, now be building its part of this turn at once?"""
        return False

    def ahead(self, position: P, seat: int) -> P | None:
        """In an open turn, the position in which a later seat can build its part now."""
        return None

    def left_by(self, position: P, seat: int) -> object:
        """What a seat's part has left. To a lesson, parts that leave the same are one answer."""
        return position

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


AnyRules = Rules[Any, Any]
