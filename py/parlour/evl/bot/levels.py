"""The levels. The low ones err as people do: they misjudge, and they overlook long walks."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from parlour.evl.bot.network import LOGIT
from parlour.evl.bot.routes import Route
from parlour.evl.bot.search import MAX_DEPTH

OPENING_PIECES = 4
OPENING_NOISE = 0.3
"""While the board is almost empty every level has this much, so that games differ."""


class Level(NamedTuple):
    nodes: int
    depth: int
    noise: float
    """The most that a random liking adds to a move, in log-odds."""
    sight: float = 1
    """The chance of seeing one step further along a walk."""
    expert: bool = False

    def biases(
        self, routes: Sequence[Route], pieces: int, chance: random.Random
    ) -> dict[Route, int]:
        """The moves that this level notices, each with its liking for it."""
        noticed = [
            route for route in routes if chance.random() < self.sight ** max(0, len(route.path) - 2)
        ]
        noise = max(self.noise, OPENING_NOISE) if pieces < OPENING_PIECES else self.noise
        return {route: round(chance.random() * noise * LOGIT) for route in noticed or routes}


LEVELS: dict[float, Level] = {
    1: Level(nodes=1_000, depth=1, noise=1.8, sight=0.5),
    1.5: Level(nodes=1_000, depth=1, noise=1.1, sight=0.7),
    2: Level(nodes=1_000, depth=1, noise=0.6, sight=0.85),
    2.5: Level(nodes=5_000, depth=2, noise=1.3, sight=0.85),
    3: Level(nodes=5_000, depth=2, noise=0.5),
    3.5: Level(nodes=7_000, depth=3, noise=0.75),
    4: Level(nodes=10_000, depth=3, noise=0.3),
    4.5: Level(nodes=16_000, depth=4, noise=0.25),
    5: Level(nodes=30_000, depth=MAX_DEPTH, noise=0.2),
    5.5: Level(nodes=30_000, depth=MAX_DEPTH, noise=0.15, expert=True),
    6: Level(nodes=420_000, depth=MAX_DEPTH, noise=0.02, expert=True),
}
