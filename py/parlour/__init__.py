"""Parlour: the rules, records, pictures and bots of EVL and Evenglow."""

from parlour.api import best_move, load, new
from parlour.core.errors import BadOption, BadRecord, Error, IllegalMove, UnreadableMove
from parlour.core.match import Match

__all__ = [
    "BadOption",
    "BadRecord",
    "Error",
    "IllegalMove",
    "Match",
    "UnreadableMove",
    "best_move",
    "load",
    "new",
]
