"""Who plays each seat, as links and blocks say it: "human" or "bot3"."""

import re
from collections.abc import Sequence

from parlour.core.base_match import AnyBaseMatch
from parlour.core.errors import BadOption
from parlour.core.text import brief


def seat_players(match: AnyBaseMatch, seats: Sequence[str]) -> None:
    if len(seats) != len(match.seats):
        raise BadOption(f"seats names {len(seats)} players, and this game has {len(match.seats)}")
    for seat, player in enumerate(seats, 1):
        if player == "friend":
            raise BadOption(
                "a friend elsewhere can have a seat only in a new game, in the app itself"
            )
        if not re.fullmatch("human|bot[1-6]", player):
            raise BadOption(f'seats has "{brief(player)}": each is human, or bot1 to bot6')
        match.tags.pop(f"Bot{seat}", None)
        if player != "human":
            match.tags[f"Bot{seat}"] = player[-1]


def first_seat(seat: int, rematches: int, seats: int) -> int:
    """Where whoever has this seat sat in the first game. Each rematch moves everyone up by one."""
    return (seat - 1 + rematches) % seats + 1


def people_of(match: AnyBaseMatch) -> list[int]:
    return [seat for seat in match.seats if not match.level(seat)]


def players_of(match: AnyBaseMatch) -> list[str]:
    """The inverse of `seat_players`."""
    return [f"bot{level}" if (level := match.level(seat)) else "human" for seat in match.seats]
