"""The expert: the usual search, with values from a network that runs in plain Python.

Here a weight is one long integer, with a lane for each hidden unit and the feature's own weight in
the top lane. Terms are summed as they are for the general weights, and compare by their top lanes.
Only a finished sum is turned into points: the rectifier is a mask, and the signed sum of the lanes
is one remainder.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import add
from typing import cast

from parlour.core import resources
from parlour.core.lanes import packed
from parlour.evenglow.bot import features, network
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.network import IMAGES, OPENINGS, POINT, ROW, TILES, Input, Learned
from parlour.evenglow.bot.state import Kit, State
from parlour.evenglow.bot.survey import Survey, Surveyor
from parlour.evenglow.bot.vines import Trellis
from parlour.evenglow.bot.weights import Weights, learned

LANE = 16
SIGN = LANE - 1
TOP = LANE * ROW * IMAGES
ALTERNATING = (1 << LANE) + 1  # Modulo this, a shift by a lane changes the sign.
FLOOR = 32 * POINT  # Added to the top lane, it keeps that lane and the remainder above zero.
CACHED_MASKS = 4096  # about 400 bytes each
TERM_COST = 4  # At this rate a level takes no longer than it does with the general weights.

SIGNS = packed([1 << SIGN] * (ROW * IMAGES + 1), LANE)
OFFSET = SIGNS + (FLOOR << TOP)


def points(sums: Iterable[float]) -> list[float]:
    """The value of each sum of terms, to which `Network.standing` has been added."""
    return [
        ((units & (active := units & SIGNS) - (active >> SIGN)) % ALTERNATING - FLOOR) / POINT
        for units in cast("Iterable[int]", sums)
    ]


class GardenWeights(Weights):
    """The features' long weights in one garden."""

    point = POINT << TOP

    def __init__(self, terms: Weights, inputs: dict[Input, int], garden: int) -> None:
        self._terms = terms
        self._units = [
            inputs.get(network.feature_input(feature, garden), 0)
            for feature in range(len(terms.rows))
        ]

    def at(self, turns: int) -> list[float]:
        weights = zip(self._terms.at(turns), self._units, strict=True)
        return [(round(weight) << TOP) + units for weight, units in weights]


class Network:
    def __init__(self, weights: Learned) -> None:
        rows = [packed(row, LANE) for row in weights["rows"]]
        self._inputs = {
            fact: packed([rows[row] for row in wired], LANE * ROW)
            for fact, wired in network.wiring().items()
        }
        terms = Weights(dict(zip(features.NAMES, weights["terms"], strict=True)))
        self.gardens = [GardenWeights(terms, self._inputs, garden) for garden in (0, 1)]
        self.placed = lru_cache(CACHED_MASKS)(self._placed)

    def _placed(self, name: str, garden: int | None, mask: int) -> int:
        """The units for one kind of input on all these cells."""
        if not mask:
            return 0
        cell = mask.bit_length() - 1
        return self.placed(name, garden, mask ^ 1 << cell) + self._inputs[Input(name, garden, cell)]

    def standing(self, state: State) -> int:
        """What no term holds: the tiles, the time left and the offset of each lane."""
        units = OFFSET + sum(self._inputs[fact] for fact in network.time_inputs(state))
        for garden, bed in enumerate(state.beds):
            for name, mask in zip(TILES, bed.masks, strict=True):
                units += self.placed(name, garden, mask)
        return units


@cache
def trained_network() -> Network:
    return Network(json.loads(resources.read_text(__package__, "expert.json")))


class GardenSurveyor(Surveyor):
    def __init__(self, kit: Kit, net: Network, garden: int, turns: int) -> None:
        super().__init__(kit, net.gardens[garden], turns)
        self._placed = net.placed
        self._garden = garden

    def room(self, empty: int) -> float:
        return super().room(empty) + self._placed("empty", None, empty)

    def trellis(self, trellis: Trellis, empty: int) -> float:
        term = super().trellis(trellis, empty)
        for name, mask in zip(OPENINGS, network.openings(trellis, empty), strict=True):
            if mask:
                term += self._placed(name, self._garden, mask)
        return term


class ExpertSurvey(Survey):
    def __init__(self, surveyors: Sequence[Surveyor], state: State, net: Network) -> None:
        super().__init__(surveyors, state)
        standing = net.standing(state)
        for plant, name in enumerate(TILES):
            moon = [standing + net.placed(name, 0, 1 << cell) for cell in self.cells]
            sun = [net.placed(name, 1, 1 << cell) for cell in self.cells]
            self.moon[plant] = list(map(add, self.moon[plant], moon))
            self.sun[plant] = list(map(add, self.sun[plant], sun))

    def values(self, moon: int, sun: int) -> Iterable[float]:
        return points(super().values(moon, sun))


class Expert(Lookahead):
    """The general weights still shortlist the uses of potions, and value the last turn."""

    passing = (0.5, 0.27, 0.15, 0.08)

    def __init__(self, kit: Kit, net: Network) -> None:
        super().__init__(kit, learned())
        self._net = net
        self._gardens: dict[int, list[GardenSurveyor]] = {}

    @property
    def work(self) -> int:
        terms = sum(moon.work + sun.work for moon, sun in self._gardens.values())
        return super().work + TERM_COST * terms

    def _surveyors_at(self, turns: int) -> list[GardenSurveyor]:
        if turns not in self._gardens:
            self._gardens[turns] = [GardenSurveyor(self.kit, self._net, g, turns) for g in (0, 1)]
        return self._gardens[turns]

    def value(self, state: State) -> float:
        if not state.turns:
            return super().value(state)
        moon, sun = self._surveyors_at(state.turns)
        terms = moon.shared(state) + moon.garden(state.beds[0], state)
        return points([terms + sun.garden(state.beds[1], state) + self._net.standing(state)])[0]

    def survey(self, state: State) -> Survey:
        if not state.turns:
            return super().survey(state)
        return ExpertSurvey(self._surveyors_at(state.turns), state, self._net)
