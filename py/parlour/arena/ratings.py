"""Ratings from the results of two-seat games, by maximum likelihood."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from parlour.arena.estimates import Z_95, Estimate
from parlour.core.ladder import ANCHOR, Ladder, expected

REACH = 5_000
"""Further than any rating is from another, with as many games as can be played."""
ROUNDS = 30
"""Of fitting the steps and the edge in turn. With seats shared equally they settle in a few."""


class Scored(NamedTuple):
    """One game of the player that is being rated."""

    seat: int
    score: float

    @property
    def side(self) -> int:
        """1 with the first seat's edge, and -1 against it."""
        return 1 if self.seat == 1 else -1


def rating(games: Sequence[Scored], opponent: float, edge: float) -> Estimate:
    """With the 95% interval of a score test, like Wilson's. The opponent's is taken as exact.

    All wins give no upper end and no likeliest rating, so both are infinite; all losses likewise.
    """

    def surprise(lead: float) -> float:
        """By how many standard deviations the score is above what this lead should give."""
        chances = [expected(lead + game.side * edge) for game in games]
        return (total - sum(chances)) / math.sqrt(sum(p * (1 - p) for p in chances))

    total = sum(game.score for game in games)
    low = _root(lambda lead: surprise(lead) - Z_95) if total else -math.inf
    high = _root(lambda lead: surprise(lead) + Z_95) if total < len(games) else math.inf
    likeliest = _root(surprise) if 0 < total < len(games) else high if total else low
    return Estimate(opponent + likeliest, opponent + low, opponent + high)


def fit(rungs: Mapping[float, Sequence[Scored]]) -> Ladder:
    """From the games of each level, in rising order, against the one below. Level 1 has none."""
    edge = 0.0

    def excess(trial: float) -> float:
        """What the first seat scored, beyond what this edge should give it."""
        return sum(
            game.side * (game.score - expected(step + game.side * trial))
            for step, games in zip(steps, rungs.values(), strict=True)
            for game in games
        )

    for _ in range(ROUNDS):
        steps = [rating(games, 0, edge).value for games in rungs.values()]
        if not all(map(math.isfinite, steps)):
            raise ValueError("a level won or lost every game, so no rating is the likeliest")
        edge = _root(excess)
    ratings = map(round, accumulate(steps, initial=ANCHOR))
    return Ladder(dict(zip((1, *rungs), ratings, strict=True)), round(edge))


def _root(falling: Callable[[float], float]) -> float:
    low, high = -float(REACH), float(REACH)
    while high - low > 0.001:
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return (low + high) / 2
