"""The link to a game's deal or puzzle of the day."""

import htpy as h

from parlour.app.progress.days import Days
from parlour.app.progress.puzzle_days import PuzzleDays
from parlour.app.storage.journal import Journal
from parlour.core.language import msg, said, tr, trc, trn
from parlour.drawing.icons import icon
from parlour.game import AnyGame

_DAILY = msg("One solo deal a day")
_PUZZLE = msg("The same for everyone")


def daily_line(journal: Journal, game: AnyGame) -> str:
    """How this game's deal or puzzle of the day stands."""
    if game.daily_puzzle:
        solved, streak = PuzzleDays(journal, game.key).at_a_glance()
        line = trc("a puzzle", "Solved") if solved else tr(_PUZZLE)
    else:
        score, streak = Days(journal, game.key).at_a_glance()
        line = tr("You scored {score}", score=score) if score >= 0 else tr(_DAILY)
    run = trn("{n} day in a row", "{n} days in a row", streak)
    return f"{line} · {run}" if streak > 1 else line


def todays(game: AnyGame, line: str) -> h.Node:
    if game.daily_puzzle:
        words = h.b[tr("Today’s puzzle")], h.small[line or tr(_PUZZLE)]
        return h.a(".today.puzzling", href="#puzzle=today")[icon("calendar"), h.span[words]]
    if not game.view.daily:
        return None
    words = h.b[said(game.view.daily.name)], h.small[line or tr(_DAILY)]
    return h.a(".today", href="#daily")[icon("calendar"), h.span[words]]
