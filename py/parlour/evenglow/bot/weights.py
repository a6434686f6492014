"""The learned weights: one for each feature at each stage, interpolated between stages."""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache

from parlour.core import resources
from parlour.evenglow.bot import features

STAGES = (1, 2, 4, 7, 12, 20)
"""Turns left. With none left every weight is zero, and a value is exactly the score."""


def blend(turns: int) -> list[tuple[int, float]]:
    """The stages that stand for this many turns left, each with its share."""
    if turns <= 0:
        return []
    later = bisect_left(STAGES, min(turns, STAGES[-1]))
    if STAGES[later] <= turns:
        return [(later, 1.0)]
    share = (STAGES[later] - turns) / (STAGES[later] - STAGES[later - 1])
    return [(later - 1, share), (later, 1 - share)]


class Weights:
    point: float = 1
    """The weight of a point already scored."""

    def __init__(self, by_name: Mapping[str, Sequence[float]]) -> None:
        self.rows = [by_name[name] for name in features.NAMES]
        self._by_turns: dict[int, list[float]] = {}

    def at(self, turns: int) -> list[float]:
        """A weight for each feature."""
        if turns not in self._by_turns:
            shares = blend(turns)
            self._by_turns[turns] = [
                sum((row[stage] * share for stage, share in shares), 0.0) for row in self.rows
            ]
        return self._by_turns[turns]


@cache
def learned() -> Weights:
    return Weights(json.loads(resources.read_text(__package__, "weights.json")))
