"""EVL, Kevin Kane's game of stacks on heptagons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parlour.evl.rules import notation
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.goals import GOALS
from parlour.evl.rules.position import Move, Position
from parlour.game import Game

if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from parlour.core.bot import Bot
    from parlour.drawing.view import GameView
    from parlour.puzzler import Puzzler


class Evl(Game[Position, Move]):
    name = "EVL"
    options = notation.OPTIONS
    rule_tags = (*(option.tag for option in options), "Position")
    seat_counts = range(2, 3)
    goals = GOALS
    bot_version = 3
    levels = (1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6)
    daily_puzzle = True
    repeats_to_draw = 3
    draws_by_agreement = True
    tags_at = staticmethod(notation.write_tags)
    write_position = staticmethod(notation.write_position)

    def start(self, tags: Mapping[str, str]) -> tuple[Position, dict[str, str]]:
        position = notation.read_tags(tags)
        return position, notation.write_tags(position)

    def read_move(self, position: Position, text: str) -> Move:
        return notation.read_move(text)

    def cells(self, position: Position) -> Collection[str]:
        return {*CELLS, *PENTAGONS}

    @property
    def view(self) -> GameView[Position, Move]:
        from parlour.evl.view import VIEW

        return VIEW

    @property
    def bot(self) -> Bot[Position, Move]:
        import parlour.evl.bot as bot

        return bot

    @property
    def puzzler(self) -> Puzzler:
        import parlour.evl.puzzles as puzzles

        return puzzles


GAME = Evl()
