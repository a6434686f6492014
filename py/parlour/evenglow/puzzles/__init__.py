"""The game's `Puzzler`."""

from parlour.evenglow.puzzles.judge import answer, next_part, solve
from parlour.evenglow.puzzles.themes import THEMES
from parlour.evenglow.puzzles.words import explain, pointer, task

__all__ = ["THEMES", "answer", "explain", "next_part", "pointer", "solve", "task"]
