"""What a game on this device and a game with friends share: making moves known, and the ending."""

import asyncio

import htpy as h
from markupsafe import Markup

from parlour.app import sharing
from parlour.app.play.commands import Event
from parlour.app.play.status import whose_turn
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.controls import opponent
from parlour.core.base_match import result_at
from parlour.core.tree import AnyNode
from parlour.drawing.words import outcome

COUNT_PACE = 1.1
"""Seconds for each step in which a final score is counted up."""
INTRODUCTION = 3
"""For this many turns each bot says how it plays."""
LIST_LAG = 0.05
"""Seconds by which the move list follows a tapped move, so that the board need not wait for it."""


class GameScreen(BoardScreen):
    overlays = True
    listed = Markup()
    _listed_for: tuple[AnyNode, ...] = ()

    def before_draw(self) -> None:
        shown = self.board.node, self.match.end
        if shown != self._listed_for and not self.app.tasks.busy("list"):
            self.listed, self._listed_for = self.moves(), shown

    def tap(self, target: str) -> None:
        node = self.board.node
        super().tap(target)
        if self.board.node is not node:
            self.app.tasks.start("list", asyncio.sleep(LIST_LAG))

    def make_known(self, event: Event) -> None:
        self.app.moved(self.match, event.nodes, self._in_words(event))
        ended = event.kind == "moved" and self.match.to_move is None and self.board.at_end
        if (
            ended
            and self.app.moving
            and (steps := self.match.game.view.ending(self.match.current).counts)
        ):
            self.board.counting = 0
            self.app.tasks.start("count", self._count_up(len(steps)))

    def _in_words(self, event: Event) -> str:
        board, seat = self.board, self.match.to_move
        said = {"undone": "Taken back.", "redone": "Played again."}.get(event.kind)
        said = said or board.narrate(*event.nodes)
        if result := result_at(self.match, self.match.end):
            return f"{said} {outcome(result, board.names)}"
        if seat and seat in self.loop.people and not self.match.current.mid_part:
            return f"{said} {whose_turn(board, seat)}"
        return said

    async def _count_up(self, steps: int) -> None:
        board = self.board
        for step in (*range(1, steps), None):
            await asyncio.sleep(COUNT_PACE)
            if board.counting is None:
                return
            board.counting = step
            self.app.sound("move")
            self.app.redraw()

    def do_skip(self) -> None:
        self.board.counting = None

    def do_overlay(self) -> None:
        self.app.change_setting("overlay", not self.app.settings.overlay)
        self.open_dialog = ""

    def do_share(self, what: str) -> None:
        at = self.board.node if what == "position" else None
        sharing.share(self.app, self.match, sharing.url(self.app, self.match, at))

    def do_copy(self) -> None:
        self.app.copy(sharing.url(self.app, self.match), "Link")

    def do_download(self) -> None:
        sharing.download(self.app, self.match)

    def opponents(self) -> h.Node:
        styles, levels = self.match.game.view.bot_styles, map(self.match.level, self.match.seats)
        return self.match.end.turn <= INTRODUCTION and [
            opponent(level, styles) for level in dict.fromkeys(levels) if level
        ]
