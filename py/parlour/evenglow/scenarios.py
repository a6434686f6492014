"""Evenglow's scenarios, from `content/scenarios.toml`. Each aim is read from the score sheet."""

from collections.abc import Callable, Mapping
from typing import Any

import htpy as h

from parlour.core.language import Message, inflected, msg, msgc, msgn, tr
from parlour.core.text import listed
from parlour.course import content
from parlour.drawing.markup import render
from parlour.evenglow.rules.edition import PLANTS, Edition
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile
from parlour.evenglow.rules.position import Position
from parlour.evenglow.rules.setup import read_edition
from parlour.evenglow.view.drawing import tile_icon
from parlour.evenglow.view.sheet import columns
from parlour.scenario import Aim, Scenario


def _row(position: Position) -> list[int]:
    return columns(position, position.players[0])


_MEASURES: dict[str, tuple[Callable[[int], Message], Message, Callable[[Position], int]]] = {
    "total": (lambda n: msg("Score {n} in all.", n=n), msg("Total"), lambda at: at.scores()[0]),
    "lead": (
        lambda n: msg("Beat the rival by {n} or more.", n=n),
        msgc("the points by which one is ahead", "Lead"),
        lambda at: at.scores()[0] - at.rival_score,
    ),
    "rival": (
        lambda n: msg("Hold the rival to {n} or less.", n=n),
        msg("Rival"),
        lambda at: at.rival_score,
    ),
    "potions": (
        lambda n: msg("Score {n} with potions and sets.", n=n),
        msg("Potions"),
        lambda at: sum(_row(at)[len(PLANTS) :]),
    ),
    "kinds": (
        lambda n: msgn("Score with one plant.", "Score with {n} different plants.", n),
        msg("Plants"),
        lambda at: sum(map(bool, _row(at)[: len(PLANTS)])),
    ),
    "each": (
        lambda n: msg("Score {n} or more with each of the six plants.", n=n),
        msgc("the plant that scores least", "Weakest"),
        lambda at: min(_row(at)[: len(PLANTS)]),
    ),
}


def aim(of: str, n: int, edition: Edition) -> Aim:
    """`of` is one of `_MEASURES`, or the letters of the plants whose points are added up."""
    if of in _MEASURES:
        text, name, read = _MEASURES[of]
        return Aim(text(n), lambda: tr(name), read, n, at_most=of == "rival")
    places = [PLANTS.index(plant) for plant in of]
    plants = listed(PLANT_NAMES[plant] for plant in of)
    icons = render(tile_icon(edition, Tile(plant)) for plant in of)
    return Aim(
        msg("Score {n} with {plants:many}.", n=n, plants=plants),
        lambda: render(icons, h.span(".unseen")[inflected(plants, "many")]),
        lambda at: sum(_row(at)[place] for place in places),
        n,
    )


def _scenario(entry: Mapping[str, Any]) -> Scenario:
    tags = {"Players": "1", **entry["tags"]}
    aims = tuple(aim(of, n, read_edition(tags)) for of, n in entry["goals"].items())
    return Scenario(entry["id"], entry["name"], entry["twist"], tags, aims)


ENTRIES = content(__package__, "scenarios.toml")["scenario"]
SCENARIOS = {entry["id"]: _scenario(entry) for entry in ENTRIES}
