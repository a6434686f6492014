"""Reading what an address asks for."""

import re
from collections.abc import Mapping, Sized

from parlour import games
from parlour.api import load_whole, new, whole
from parlour.core.errors import BadOption, BadRecord
from parlour.core.seating import seat_players, with_points
from parlour.core.text import brief, listed, whole_number
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch
from parlour.records import links

DEFAULT_BOT = "bot2"
PAGE_KEY = r"[#&](?:amp;)*(embed|theme|fit)(?![^=&])=?([a-zA-Z0-9]*)"
_PAGE_KEYS = ("page", "embed", "theme", "fit", "garden")
_NOT_OPTIONS = ("game", "seats", "seed", "at", "then", "relay", *_PAGE_KEYS)


def match_in(address: Mapping[str, str], bots: bool = True) -> AnyMatch:
    """The record in an address, or the new game that it asks for, with any `seats` applied.

    With `bots`, a new game that names no seats is against the usual ones.
    """
    seats = seats_in(address)
    if (record := links.record_in(address)) is not None:
        match = load_whole(record)
    elif "game" in address:
        game = games.find(address["game"])
        if seats and len(seats) not in game.seat_counts:
            raise BadOption(f"seats must name {listed(map(str, game.seat_counts), 'or')} players")
        options = {key: value for key, value in address.items() if key not in _NOT_OPTIONS}
        options |= game.seating(len(seats)) if seats else {}
        match = whole(new(game.key, seed=number_in(address, "seed"), **options))
        if bots and not seats and not any(map(match.level, match.seats)):
            seats = ["human", *[DEFAULT_BOT] * (len(match.seats) - 1)]
    else:
        raise BadRecord("this link holds no game: it may have been cut short")
    if seats:
        seat_players(match, seats)
    return match


def seats_in(address: Mapping[str, str]) -> list[str]:
    seats = with_points(address["seats"]).split(",") if "seats" in address else []
    return [seat.strip().lower() for seat in seats]


def number_in(address: Mapping[str, str], key: str) -> int | None:
    number = whole_number(address.get(key, ""))
    if key in address and number is None:
        raise BadOption(f'{key} must be a whole number, not "{brief(address[key])}"')
    return number


def item_in(address: Mapping[str, str], items: Sized, called: str) -> int | None:
    """Which of these `n` asks for, counting from 1."""
    number = number_in(address, "n")
    if number is not None and not 1 <= number <= len(items):
        raise BadOption(f"the {called} run from 1 to {len(items)}")
    return number


def node_in(address: Mapping[str, str], match: AnyMatch) -> AnyNode:
    """Where `at` and `then` ask to open: by default, after every move."""
    return match.reach(number_in(address, "at"), address.get("then", ""), fixed=True)


def keys_in(fragment: str) -> dict[str, str]:
    """The keys that shape the page itself, read even from an address that is otherwise broken.

    `static/js/theme.js` has the same pattern: if the two differed, the page would keep reloading.
    """
    return dict(re.findall(PAGE_KEY, fragment))
