"""A scenario: a solo game from a fixed deal, with a star for each of its aims."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from parlour.core.language import Message


class Aim(NamedTuple):
    """Players read "goal". That name is taken here by a puzzle's."""

    text: Message
    labeller: Callable[[], str]
    read: Callable[[Any], int]
    """Its figure in a position."""
    target: int
    at_most: bool = False

    @property
    def label(self) -> str:
        """A word, or markup with small pictures, to stand beside its figure."""
        return self.labeller()

    def is_met(self, position: Any) -> bool:
        figure = self.read(position)
        return figure <= self.target if self.at_most else figure >= self.target


class Scenario(NamedTuple):
    id: str
    """Stars are kept by this and the place of their aim, so neither ever changes."""
    name: Message
    twist: Message
    rule_tags: Mapping[str, str]
    aims: tuple[Aim, ...]
