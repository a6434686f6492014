"""The game's `Puzzler`."""

from parlour.evenglow.puzzles.judge import answer, next_part, solve
from parlour.evenglow.puzzles.words import THEMES, explain, pointer, task

__all__ = ["THEMES", "answer", "explain", "next_part", "pointer", "solve", "task"]
