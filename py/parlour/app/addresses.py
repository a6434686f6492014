"""Reading what an address asks for."""

import contextlib
import re
from collections.abc import Callable, Mapping, Sized
from typing import Literal

from parlour import games
from parlour.api import load_under, new_under, whole
from parlour.app.storage.house import HouseRules
from parlour.core.errors import BadOption, BadRecord, Error
from parlour.core.house import House, filled
from parlour.core.language import msg
from parlour.core.seating import seat_players, with_points
from parlour.core.tags import known_name
from parlour.core.text import brief, listed, whole_number
from parlour.core.tree import AnyNode
from parlour.game import AnyGame
from parlour.match import AnyMatch
from parlour.records import links

DEFAULT_BOT = "bot2"
PAGE_KEY = r"[#&](?:amp;)*(embed|theme|fit)(?![^=&])=?([a-zA-Z0-9]*)"
_PAGE_KEYS = ("page", "embed", "theme", "lang", "fit", "garden")
_NOT_OPTIONS = ("game", "seats", "seed", "at", "then", "relay", *_PAGE_KEYS)


def match_in(address: Mapping[str, str], rules: HouseRules, bots: bool = True) -> AnyMatch:
    """The record in an address, or the new game that it asks for, with any `seats` applied.

    With `bots`, a new game that names no seats is against the usual ones.
    """
    seats, record = seats_in(address), links.record_in(address)
    options = {key: value for key, value in address.items() if key not in _NOT_OPTIONS}
    if record is not None:
        match = under(rules, lambda own, site: _loaded(record, options, own, site))
    elif "game" in address:
        game, seed = games.find(address["game"]), number_in(address, "seed")
        if seats and len(seats) not in game.seat_counts:
            raise BadOption(
                # Translators: "seats" is a key in a link, and stays as it is.
                msg("seats must name {counts} players", counts=listed(game.seat_counts, "or"))
            )
        options |= game.seating(len(seats)) if seats else {}
        match = under(rules, lambda own, _: new_under(own, game.key, seed, options))
        if bots and not seats and not any(map(match.level, match.seats)):
            seats = ["human", *[DEFAULT_BOT] * (len(match.seats) - 1)]
    else:
        raise BadRecord(msg("this link holds no game: it may have been cut short"))
    if seats:
        seat_players(match, seats)
    return match


def under(rules: HouseRules, opened: Callable[[House, House], AnyMatch]) -> AnyMatch:
    """`opened` is given the rules in force and the site's. Those that do not fit are left out.

    So a link that names a card which this person's box lacks still opens.
    """
    own, site = rules.in_force, rules.site
    try:
        return whole(opened(own, site))
    except Error:
        for fewer in [site] * (own != site) + [{}] * bool(site):
            with contextlib.suppress(Error):
                return whole(opened(fewer, fewer))
        raise


def written(rules: HouseRules, record: str) -> AnyMatch:
    """A writer's record, as a block of this site would have it."""
    return under(rules, lambda _, site: load_under(site, record))


def _loaded(record: str, options: Mapping[str, str], own: House, site: House) -> AnyMatch:
    """The address's own options come between a hand-written record and any house rules."""

    def after_options(house: House) -> House:
        return {
            key: filled(game, _house_tags(game, options), house.get(key, {}))
            for key, game in games.GAMES.items()
        }

    if options.keys() - {"r", "record"}:
        own, site = after_options(own), after_options(site)
    return load_under(site, record, unplayed=own)


def _house_tags(game: AnyGame, options: Mapping[str, str]) -> dict[str, str]:
    named = ((known_name(key, game.house_tags), value) for key, value in options.items())
    return {tag: value for tag, value in named if tag and tag in game.house_tags}


def seats_in(address: Mapping[str, str]) -> list[str]:
    seats = with_points(address["seats"]).split(",") if "seats" in address else []
    return [seat.strip().lower() for seat in seats]


def number_in(address: Mapping[str, str], key: str) -> int | None:
    number = whole_number(address.get(key, ""))
    if key in address and number is None:
        raise BadOption(
            msg('{key} must be a whole number, not "{text}"', key=key, text=brief(address[key]))
        )
    return number


def item_in(
    address: Mapping[str, str], items: Sized, called: Literal["exercises", "puzzles", "mistakes"]
) -> int | None:
    """Which of these `n` asks for, counting from 1."""
    number = number_in(address, "n")
    if number is not None and not 1 <= number <= len(items):
        refusals = {
            "exercises": msg("the exercises run from 1 to {last}", last=len(items)),
            "puzzles": msg("the puzzles run from 1 to {last}", last=len(items)),
            "mistakes": msg("the mistakes run from 1 to {last}", last=len(items)),
        }
        raise BadOption(refusals[called])
    return number


def node_in(address: Mapping[str, str], match: AnyMatch) -> AnyNode:
    """Where `at` and `then` ask to open: by default, after every move."""
    return match.reach(number_in(address, "at"), address.get("then", ""), fixed=True)


def keys_in(fragment: str) -> dict[str, str]:
    """The keys that shape the page itself, read even from an address that is otherwise broken.

    `static/js/theme.js` has the same pattern: if the two differed, the page would keep reloading.
    """
    return dict(re.findall(PAGE_KEY, fragment))
