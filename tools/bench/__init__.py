"""Measure the bots: `python -m tools.bench GAME SUITE`. Each game's module has a `SUITES` table."""
