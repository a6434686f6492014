"""Evenglow's scenarios, from `content/scenarios.toml`. Each aim is read from the score sheet."""

import tomllib
from collections.abc import Callable, Mapping
from typing import Any

import htpy as h

from parlour.core import resources
from parlour.core.text import listed
from parlour.drawing.markup import render
from parlour.evenglow.rules.edition import PLANTS, Edition
from parlour.evenglow.rules.garden import Tile
from parlour.evenglow.rules.position import Position
from parlour.evenglow.rules.setup import read_edition
from parlour.evenglow.view.drawing import tile_icon
from parlour.evenglow.view.sheet import columns
from parlour.evenglow.view.words import PLURALS
from parlour.scenario import Aim, Scenario


def _row(position: Position) -> list[int]:
    return columns(position, position.players[0])


_MEASURES: dict[str, tuple[str, str, Callable[[Position], int]]] = {
    "total": ("Score {n} in all.", "Total", lambda at: at.scores()[0]),
    "lead": ("Beat the rival by {n} or more.", "Lead", lambda at: at.scores()[0] - at.rival_score),
    "rival": ("Hold the rival to {n} or less.", "Rival", lambda at: at.rival_score),
    "potions": (
        "Score {n} with potions and sets.",
        "Potions",
        lambda at: sum(_row(at)[len(PLANTS) :]),
    ),
    "kinds": (
        "Score with {n} different plants.",
        "Plants",
        lambda at: sum(map(bool, _row(at)[: len(PLANTS)])),
    ),
    "each": (
        "Score {n} or more with each of the six plants.",
        "Weakest",
        lambda at: min(_row(at)[: len(PLANTS)]),
    ),
}


def aim(of: str, n: int, edition: Edition) -> Aim:
    """`of` is one of `_MEASURES`, or the letters of the plants whose points are added up."""
    if of in _MEASURES:
        text, label, read = _MEASURES[of]
        return Aim(text.format(n=n), label, read, n, at_most=of == "rival")
    places = [PLANTS.index(plant) for plant in of]
    text = f"Score {n} with {listed(PLURALS[plant] for plant in of)}."
    names = h.span(".unseen")[listed(PLURALS[plant] for plant in of)]
    label = render((tile_icon(edition, Tile(plant)) for plant in of), names)
    return Aim(text, label, lambda at: sum(_row(at)[place] for place in places), n)


def _scenario(entry: Mapping[str, Any]) -> Scenario:
    tags = {"Players": "1", **entry["tags"]}
    aims = tuple(aim(of, n, read_edition(tags)) for of, n in entry["goals"].items())
    return Scenario(entry["id"], entry["name"], entry["twist"], tags, aims)


ENTRIES = tomllib.loads(resources.read_text(__package__, "content/scenarios.toml"))["scenario"]
SCENARIOS = {entry["id"]: _scenario(entry) for entry in ENTRIES}
