"""The link to a game's deal or puzzle of the day."""

import htpy as h

from parlour.app.progress.days import Days
from parlour.app.progress.puzzle_days import PuzzleDays
from parlour.app.storage.journal import Journal
from parlour.drawing.icons import icon
from parlour.game import AnyGame

_DAILY = "One solo deal a day"
_PUZZLE = "The same for everyone"


def daily_line(journal: Journal, game: AnyGame) -> str:
    """How this game's deal or puzzle of the day stands."""
    if game.daily_puzzle:
        solved, streak = PuzzleDays(journal, game.key).at_a_glance()
        said = "Solved" if solved else _PUZZLE
    else:
        score, streak = Days(journal, game.key).at_a_glance()
        said = f"You scored {score}" if score >= 0 else _DAILY
    return said + f" · {streak} days in a row" * (streak > 1)


def todays(game: AnyGame, line: str) -> h.Node:
    if game.daily_puzzle:
        said = h.b["Today’s puzzle"], h.small[line or _PUZZLE]
        return h.a(".today.puzzling", href="#puzzle=today")[icon("calendar"), h.span[said]]
    if not game.view.daily:
        return None
    said = h.b[game.view.daily.name], h.small[line or _DAILY]
    return h.a(".today", href="#daily")[icon("calendar"), h.span[said]]
