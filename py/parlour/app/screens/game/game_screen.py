"""What a game on this device and a game with friends share: making moves known, and the ending."""

import asyncio

import htpy as h
from markupsafe import Markup

from parlour.app import sharing
from parlour.app.play.game import REMATCH, GameReferee
from parlour.app.play.referee import Event
from parlour.app.play.status import status, whose_turn
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.controls import action, link, opponent
from parlour.app.screens.base.move_list import stepper
from parlour.core.base_match import result_at
from parlour.core.language import msgc, tr
from parlour.drawing.words import outcome

COUNT_PACE = 1.1
"""Seconds for each step in which a final score is counted up."""
INTRODUCTION = 3
"""For this many turns each bot says how it plays."""
LIST_LAG = 0.05
"""Seconds by which the move list follows a tapped move, so that the board need not wait for it."""
_STEPS = {"undone": msgc("of a move", "Taken back."), "redone": msgc("of a move", "Played again.")}


class GameScreen(BoardScreen):
    referee: GameReferee
    overlays = True
    listed = Markup()
    _listed_for: object = None

    def before_draw(self) -> None:
        shown = self.board.node, self.match.end, self.board.names, self.app.settings.notation
        if self._lists and shown != self._listed_for and not self.app.tasks.busy("list"):
            self.listed, self._listed_for = self.moves(), shown

    @property
    def _lists(self) -> bool:
        return self.match.game.view.speaks_notation or self.app.settings.typing

    def retitle(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        self.retitle()

    def stored_elsewhere(self, name: str) -> None:
        super().stored_elsewhere(name)
        if name.startswith("about:"):
            self.retitle()

    def tap(self, target: str) -> None:
        node = self.board.node
        super().tap(target)
        if self._lists and self.board.node is not node:
            self.app.tasks.start("list", self._after_the_board())

    async def _after_the_board(self) -> None:
        await self.app.page.next_frame()
        await asyncio.sleep(LIST_LAG)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if event.kind in ("replaced", "rematch"):
            self.open_dialog = ""  # It was about another game.
        if event.kind not in ("moved", "undone", "redone", "ended"):
            return
        moves = event.nodes if event.kind == "moved" else ()
        said = tr(_STEPS[event.kind]) if event.kind in _STEPS else self.board.narrate(*moves)
        self.app.moved(self.match, moves, self._with_state(said))
        ended = moves and self.match.to_move is None and self.board.at_end
        steps = self.match.game.view.ending(self.match.current).counts if ended else ()
        if steps and self.app.moving:
            self.board.counting = 0
            self.app.tasks.start("count", self._count_up(len(steps)))

    def _with_state(self, said: str) -> str:
        board, seat = self.board, self.match.to_move
        if result := result_at(self.match, self.match.end):
            return f"{said} {outcome(result, board.names)}"
        if seat and seat in self.referee.people and not self.match.current.mid_part:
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

    def do_offer(self, kind: str) -> None:
        self.open_dialog = ""
        self.referee.propose(kind)

    def do_resign(self, seat: str) -> None:
        self.open_dialog = ""
        self.referee.resign(int(seat))

    def do_skip(self) -> None:
        self.board.counting = None

    def do_overlay(self) -> None:
        self.app.change_setting("overlay", not self.app.settings.overlay)
        self.open_dialog = ""

    def do_share(self, what: str) -> None:
        at = self.board.node if what == "position" else None
        sharing.share(self.app, self.match, sharing.url(self.app, self.match, at))

    def do_copy(self) -> None:
        self.app.copy(sharing.url(self.app, self.match), tr("Link copied."))

    def game_status(
        self, review: str, way_on: h.Node = None, verdict: str = "", standing: h.Node = None
    ) -> h.Node:
        """At the end it leads to the review, and to a rematch unless there is another `way_on`.

        A game whose score is counted up ends on a panel, which also has the person's `standing`.
        """
        kind, lead, text = status(self.board, self.referee)
        if kind not in ("counting", "result"):
            return self.status_in_play(kind, lead, text)
        again = action(f"offer:{REMATCH}", tr("Rematch"), "turn", kind="primary")
        row = h.div(".row")[
            bool(self.match.end.parent and review) and link(review, tr("Review"), "chart"),
            way_on or (self.referee.can_propose(REMATCH) and again),
        ]
        if kind == "counting":
            # The panel keeps its room meanwhile, so that the table stays where it is.
            said = self.status(lead, text, action("skip", tr("Skip")), kind=kind)
            return [said, h.div(".ending.waits")[standing, row]]
        text = f"{text} {verdict}".strip()
        if self.match.game.view.ending(self.match.current).counts:
            return [self.status(lead, text, kind=kind), h.div(".ending")[standing, row]]
        return self.status(lead, text, row, kind=kind)

    def status_in_play(self, kind: str, lead: str, text: str) -> h.Node:
        raise NotImplementedError

    def record(self, can_type: bool) -> h.Node:
        """The moves so far, and the field for another. A list in pictures is put away with it."""
        if self.match.game.view.speaks_notation:
            return [self.listed, self.reader(), can_type and self.typing()]
        way_back = not self.board.at_end and h.div(".stepper")[stepper(self.board.node)]
        control = self.typing(lists=True, field=can_type)
        return [control, self.listed if self._lists else way_back, self.reader()]

    def opponents(self) -> h.Node:
        styles, levels = self.match.game.view.bot_styles, map(self.match.level, self.match.seats)
        return self.match.end.turn <= INTRODUCTION and [
            opponent(level, styles) for level in dict.fromkeys(levels) if level
        ]
