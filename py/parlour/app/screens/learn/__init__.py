"""Exercises: lessons, puzzles and past mistakes."""
