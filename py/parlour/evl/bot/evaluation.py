"""Run a network in plain Python, with all its hidden units side by side in one long integer.

Adding an input to all the units is then one addition, the rectifier is a mask, and the signed sum
of the units is one remainder. A move is scored from what it changes, without being played.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import getitem

from parlour.core.lanes import packed
from parlour.evl.bot.network import (
    BIAS,
    LOGIT,
    NEEDS,
    Input,
    Network,
    Weights,
    trained_weights,
)
from parlour.evl.bot.routes import PASS, PILED, Route
from parlour.evl.bot.state import CELLS, PENTAGONS, STACKS, State

WIN = 1 << 29
"""The score of a move that reaches the target."""
ROOM = 128 * LOGIT
"""What a unit can hold, either way."""


def chance_of(score: float) -> float:
    return (1 + math.tanh(score / LOGIT / 2)) / 2


class Evaluator:
    def __init__(self, network: Network, weights: Weights, corners: str, target: int) -> None:
        self._network = network
        self._target = target
        self._lane = lane = (ROOM // network.step).bit_length()
        rows = {name: packed(row, lane) for name, row in weights.items()}
        wires = network.wiring(corners)
        self._inputs = {
            fact: packed([rows.get(name, 0) for name in names], lane * network.row)
            for fact, names in wires.items()
        }
        self._signs = packed([1 << lane - 1] * network.row * len(wires[BIAS]), lane)
        self._stacks = [
            [self._inputs.get(Input("stack", cell, stack), 0) for stack in range(STACKS.stop)]
            for cell in CELLS
        ]
        self._changes = [_changes(vectors) for vectors in self._stacks]
        self._territory = lru_cache(maxsize=4096)(self._sum_territory)

    def win_chance(self, score: int) -> float:
        return chance_of(self._network.sureness * score)

    def score(self, state: State) -> int:
        """The worth of a position to its side to move."""
        return -next(self.scores(state.passed(), [PASS]))[0]

    def scores(self, state: State, routes: Iterable[Route]) -> Iterator[tuple[int, Route]]:
        """The worth to the mover of the position after each route, computed as it is asked for."""
        stacks, our_cells, _, our_pentagons, their_pentagons, _, _, _ = state
        changes, territory = self._changes, self._territory
        signs, sign, step = self._signs, self._lane - 1, self._network.step
        alternating = (1 << self._lane) + 1  # Modulo this, a shift by a lane changes the sign.
        board = sum(filter(None, map(getitem, self._stacks, stacks)))
        starts: dict[int, int] = {}
        for route in routes:
            # Engine.pentagons_after, inlined in the loop where the search spends its time.
            pentagons = our_pentagons
            cells = route.partners and our_cells & route.untouched | route.our_tops
            if cells & route.partners:
                for partners, taken in route.captors:
                    pentagons |= taken[cells & partners]
            units = starts.get(pentagons)
            if units is None:
                if pentagons.bit_count() >= self._target:
                    yield WIN, route
                    continue
                theirs = their_pentagons & ~pentagons
                units = starts[pentagons] = board + territory(pentagons, 1) + territory(theirs, 0)
            for cell, pile in route.drops:
                units += changes[cell][pile][stacks[cell]]
            active = units & signs
            total = (units & (active - (active >> sign))) % alternating
            yield step * (total - alternating if total >> sign else total), route

    def _sum_territory(self, pentagons: int, ours: int) -> int:
        """One side's pentagons and its need. Ours carries the bias, and the offset of each lane."""
        need = min(self._target - pentagons.bit_count(), NEEDS[-1])
        units = self._inputs[Input("need", ours, need)]
        for pentagon in PENTAGONS:
            if pentagons >> pentagon & 1:
                units += self._inputs[Input("pentagon", pentagon, ours)]
        return units + self._inputs[BIAS] + self._signs if ours else units


@lru_cache(maxsize=3)
def trained_evaluator(corners: str, target: int, network: Network) -> Evaluator:
    return Evaluator(network, trained_weights(network), corners, target)


def _changes(vectors: list[int]) -> list[list[int]]:
    """What a heptagon adds to the units, by the pile put on it and the stack that was there."""

    def change(stack: int, after: int) -> int:
        return vectors[after] - vectors[stack] if stack in STACKS and after in STACKS else 0

    return [[change(stack, after) for stack, after in enumerate(row)] for row in PILED]
