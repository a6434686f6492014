"""Who makes each seat's moves."""

from dataclasses import dataclass

from parlour.core.base_match import AnyBaseMatch


@dataclass(frozen=True)
class Person:
    """Someone at this screen."""


@dataclass(frozen=True)
class Bot:
    level: int


@dataclass(frozen=True)
class Elsewhere:
    """Someone whose commands arrive from outside the loop: a friend, or a puzzle's defender."""


Seat = Person | Bot | Elsewhere
Seats = dict[int, Seat]


def as_recorded(match: AnyBaseMatch) -> Seats:
    """Bots where the tags name one, and people here otherwise."""
    return {seat: Bot(level) if (level := match.level(seat)) else Person() for seat in match.seats}


def only(match: AnyBaseMatch, *people: int) -> Seats:
    """People here in these seats, and nobody for the loop to ask in the others."""
    return {seat: Person() if seat in people else Elsewhere() for seat in match.seats}
