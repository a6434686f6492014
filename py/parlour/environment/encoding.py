"""What an environment needs of a game: its moves as actions, and its positions as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import prod
from typing import Generic, NamedTuple

from parlour.core.rules import M, P

BYTE = 255
"""The greatest number in an observation."""


class Field(NamedTuple):
    """One run of an observation's numbers, each from 0 to `high`."""

    shape: tuple[int, ...]
    high: int = 1

    @property
    def size(self) -> int:
        return prod(self.shape)


class Encoding(ABC, Generic[P, M]):
    """For one set of rule options. `chosen` is always the actions taken so far towards a move."""

    names: tuple[str, ...]
    """Of each action, by its number."""
    fields: Mapping[str, Field]
    """An observation's, in order."""

    @abstractmethod
    def legal(self, position: P, chosen: Sequence[int]) -> list[int]:
        """The actions that carry `chosen` on towards a legal move, or complete one."""

    @abstractmethod
    def move(self, chosen: Sequence[int]) -> M | None:
        """The move that these actions make, or None if it needs more."""

    @abstractmethod
    def actions(self, move: M) -> list[int]:
        """The inverse of `move`."""

    @abstractmethod
    def view(self, seen: P, seat: int) -> dict[str, bytes]:
        """The fields that tell of a position, with this seat's own things first."""

    def in_hand(self, chosen: Sequence[int]) -> dict[str, bytes]:
        """The fields that tell of a move that is half made."""
        return {}


def flags(size: int, *raised: int) -> bytes:
    row = bytearray(size)
    for index in raised:
        row[index] = 1
    return bytes(row)
