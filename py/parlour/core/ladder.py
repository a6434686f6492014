"""How strong a game's bots are. The scale is Parlour's own, and is not measured against people."""

import json
import math
from collections.abc import Mapping
from typing import NamedTuple, Self

FILE = "ladder.json"
"""In each game's folder, outside `bot/`, since it is read before the bots have downloaded."""
ANCHOR = 800
"""Level 1's rating, in every game."""


def expected(lead: float) -> float:
    """The score of a player who is this many points ahead. 400 points are odds of ten to one."""
    return 1 / (1 + math.pow(10, -lead / 400))


class Ladder(NamedTuple):
    ratings: Mapping[float, float]
    """Each level's, in rising order, on the scale of Elo and Glicko. A whole level is an int."""
    edge: float
    """The first of two seats plays as if its rating were higher by this."""

    @classmethod
    def read(cls, text: str) -> Self:
        figures = json.loads(text)
        return cls(dict(figures["ratings"]), figures["edge"])

    def written(self) -> str:
        return json.dumps({"ratings": list(self.ratings.items()), "edge": self.edge}) + "\n"
