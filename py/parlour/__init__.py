"""Parlour: the rules, records, pictures and bots of EVL and Evenglow."""

from parlour.api import best_move, env, load, new, puzzles
from parlour.coach.api import Analysis, analyse, review
from parlour.core.errors import BadOption, BadRecord, Error, IllegalMove, UnreadableMove
from parlour.core.note import Note
from parlour.core.tree import Node
from parlour.match import Match
from parlour.version import __version__

__all__ = [
    "Analysis",
    "BadOption",
    "BadRecord",
    "Error",
    "IllegalMove",
    "Match",
    "Node",
    "Note",
    "UnreadableMove",
    "__version__",
    "analyse",
    "best_move",
    "env",
    "load",
    "new",
    "puzzles",
    "review",
]
