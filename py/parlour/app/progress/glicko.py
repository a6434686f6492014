"""Glicko-2, with the letters of Mark Glickman's paper, "Example of the Glicko-2 system"."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

SCALE = 173.7178
TAU = 0.5
"""How fast the volatility may change."""
TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float = 0.06


class Outcome(NamedTuple):
    """The opponent's rating and deviation, and the score against them."""

    rating: float
    deviation: float
    score: float


def updated(player: Rating, period: Sequence[Outcome]) -> Rating:
    """After a rating period, which has at least one game."""
    phi, information, surprise = player.deviation / SCALE, 0.0, 0.0
    for rating, deviation, score in period:
        g = 1 / math.sqrt(1 + 3 * (deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-g * (player.rating - rating) / SCALE))
        information += g * g * expected * (1 - expected)
        surprise += g * (score - expected)
    sigma = _volatility(player.volatility, phi, 1 / information, surprise / information)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + information)
    return Rating(player.rating + SCALE * phi**2 * surprise, SCALE * phi, sigma)


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    a, spread = math.log(sigma**2), phi**2 + v

    def f(x: float) -> float:
        grown = math.exp(x)
        return grown * (delta**2 - spread - grown) / (2 * (spread + grown) ** 2) - (x - a) / TAU**2

    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = a - TAU
        while f(b) < 0:
            b -= TAU
    return math.exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """By the Illinois algorithm."""
    f_a, f_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return a
