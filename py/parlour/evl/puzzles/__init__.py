"""The game's `Puzzler`."""

from parlour.evl.puzzles.judge import answer, next_part, solve
from parlour.evl.puzzles.themes import THEMES
from parlour.evl.puzzles.words import explain, pointer, task

__all__ = ["THEMES", "answer", "explain", "next_part", "pointer", "solve", "task"]
