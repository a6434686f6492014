"""From the address to a screen. Screens other than home and play are imported when first opened."""

from __future__ import annotations

import importlib
import re
from typing import TYPE_CHECKING

from parlour import games
from parlour.api import load, new
from parlour.core import links
from parlour.core.errors import BadOption, BadRecord, Error
from parlour.core.text import brief, listed, whole_number
from parlour.web.screens.problem import Problem

if TYPE_CHECKING:
    from collections.abc import Mapping, Sized

    from parlour.core.match import AnyMatch
    from parlour.web.app import App
    from parlour.web.screen import Screen

PAGES = ("setup", "games", "settings", "learn", "puzzles", "review", "studio", "scorer")
EMBEDS = {"diagram": "viewer", "replay": "viewer", "puzzle": "puzzle", "play": "play"}
DEFAULT_BOT = "bot2"
_NOT_OPTIONS = ("game", "seats", "seed", "at", "embed", "theme", "garden")


def screen_for(app: App, fragment: str) -> Screen:
    try:
        address = links.read_fragment(fragment)
        module = importlib.import_module(f"parlour.web.screens.{_module(address)}")
        screen: Screen = module.open_screen(app, address)
    except Error as error:
        return Problem(app, str(error))
    return screen


def match_in(address: Mapping[str, str]) -> AnyMatch:
    """The record in an address, or the new game that it asks for, with any `seats` applied."""
    seats = (
        [seat.strip().lower() for seat in address["seats"].split(",")] if "seats" in address else []
    )
    if (record := links.record_in(address)) is not None:
        match = load(record)
    elif "game" in address:
        game = games.find(address["game"])
        if seats and len(seats) not in game.seat_counts:
            raise BadOption(f"seats must name {listed(map(str, game.seat_counts), 'or')} players")
        options = {key: value for key, value in address.items() if key not in _NOT_OPTIONS}
        options |= game.seating(len(seats)) if seats else {}
        match = new(game.key, seed=number_in(address, "seed"), **options)
        if not seats and not any(map(match.level, match.seats)):
            seats = ["human", *[DEFAULT_BOT] * (len(match.seats) - 1)]
    else:
        raise BadRecord("this link holds no game: it may have been cut short")
    if seats:
        _seat(match, seats)
    return match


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


def ply_in(address: Mapping[str, str], match: AnyMatch) -> int:
    """Where `at` asks to open: by default, after every move."""
    ply = number_in(address, "at")
    return len(match.played if ply is None else match.at(ply).played)


def _seat(match: AnyMatch, seats: list[str]) -> None:
    if len(seats) != len(match.seats):
        raise BadOption(f"seats names {len(seats)} players, and this game has {len(match.seats)}")
    for seat, player in enumerate(seats, 1):
        if not re.fullmatch("human|bot[1-6]", player):
            raise BadOption(f'seats has "{brief(player)}": each is human, or bot1 to bot6')
        match.tags.pop(f"Bot{seat}", None)
        if player != "human":
            match.tags[f"Bot{seat}"] = player[-1]


def _module(address: Mapping[str, str]) -> str:
    if "embed" in address:
        if address["embed"] not in EMBEDS:
            raise BadOption(
                f'embed must be {listed(EMBEDS, "or")}, not "{brief(address["embed"])}"'
            )
        return EMBEDS[address["embed"]]
    if address.get("page") in PAGES:
        return address["page"]
    return "play" if address.keys() - {"theme"} else "home"


def keys_in(fragment: str) -> dict[str, str]:
    """The keys that shape the page itself, read even from an address that is otherwise broken."""
    return dict(re.findall(r"[#&](embed|theme)(?![^=&])=?(\w*)", fragment))
