"""Keeping a game's hidden cards face down on the analysis board, until someone asks for them."""

from collections.abc import Callable

import htpy as h

from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action
from parlour.app.screens.base.move_list import stepper
from parlour.core.language import msg, tr
from parlour.core.seating import people_of
from parlour.core.tree import AnyNode
from parlour.drawing.markup import div
from parlour.drawing.scene import scene
from parlour.match import AnyMatch

FACE_DOWN = msg("This game is still in play, and some of its cards are face down.")


class Cover:
    def __init__(self, game: Callable[[], AnyMatch | None] = lambda: None) -> None:
        self._game = game
        """As it now stands, if the board was opened on one."""
        self._lifted_at: int | None = None

    @property
    def _in_play(self) -> AnyMatch | None:
        """The game, while it has cards to hide. Each move of it may deal another."""
        game = self._game()
        if not (game and game.to_move and people_of(game)) or game.end.ply == self._lifted_at:
            return None
        return game if game.current.seen_by(None) != game.current else None

    @property
    def viewer(self) -> int | None:
        """The one person whose own card is no secret. On a shared screen, everyone's is."""
        people = people_of(game) if (game := self._game()) else []
        return people[0] if len(people) == 1 else None

    def lift(self) -> None:
        self._lifted_at = game.end.ply if (game := self._game()) else None

    def hides_hand(self, seat: int | None) -> bool:
        """With None, that of any seat, or the deck."""
        return bool(self._in_play) and (seat is None or seat != self.viewer)

    def hides(self, node: AnyNode) -> bool:
        """Has the seat to move there a card that the game has not shown to this screen yet?"""
        game, seat = self._in_play, node.to_move
        if game is None or self.viewer is None:
            return game is not None
        if not (seat and _holds(node, seat)):
            return False
        if seat == self.viewer:
            return _reached(node) > _reached(game.end)
        laid = next((step for step in game.end.back() if not _holds(step, seat)), None)
        return laid is None or _reached(node) > _reached(laid)


def covered_board(screen: StudyBoard, cover: Cover) -> h.Node:
    """The game as the table shows it, and the question. A side line may have used a card."""
    match, board = screen.match, screen.board
    node = match.node(min(board.node.ply, match.end.ply))
    shown = scene(match, node, board.names, cover.viewer)
    answers = [
        action("uncover", tr("Show the cards"), "eye", kind="primary"),
        bool(cover.viewer) and action("cover", tr("Keep them hidden")),
    ]
    return h.main(class_=["play", f"{match.game.key}-play"])[
        div(".stage")[
            screen.status(
                tr(FACE_DOWN),
                tr("Analysis would give them away."),
                div(".row")[answers],
                kind="question",
            ),
            screen.table(shown._replace(focus=board.focus or node.to_move or 1, shapes=())),
            div(".stepper")[stepper(board.node)],
        ]
    ]


def _holds(node: AnyNode, seat: int) -> bool:
    return bool(node.position.seen_by(seat) != node.position.seen_by(None))


def _reached(node: AnyNode) -> tuple[int, bool]:
    """How far play has got. The cards go by this, whatever the line."""
    return node.part, not node.position.mid_part
