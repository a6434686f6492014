"""What the review says of one node: in the status, on the board and in the list of moves."""

import htpy as h

from parlour.app.screens.analysis.reviewing import Reviewing
from parlour.app.screens.base.controls import action
from parlour.coach.review import Review
from parlour.coach.verdicts import compared, difference_shapes, remedy, summary
from parlour.core import parts
from parlour.core.language import msg, tr, trc
from parlour.core.note import Shape
from parlour.core.tree import AnyNode
from parlour.drawing.markup import render

BLAME = {
    "??": (msg("{turn:Name} {n}: a blunder by you."), msg("{turn:Name} {n}: a blunder by {name}.")),
    "?": (msg("{turn:Name} {n}: a mistake by you."), msg("{turn:Name} {n}: a mistake by {name}.")),
    "": (msg("{turn:Name} {n}: a slip by you."), msg("{turn:Name} {n}: a slip by {name}.")),
}
"""By glyph. A loser's costliest parts are shown even if they have none."""


class Verdicts:
    def __init__(self, reviewing: Reviewing) -> None:
        self.reviewing, self.screen = reviewing, reviewing.screen

    @property
    def review(self) -> Review:
        return self.reviewing.review

    def _is_lesson(self, node: AnyNode) -> bool:
        return bool(node.parent) and node in self.review.lessons(node.seat)

    def _bettered(self, node: AnyNode) -> AnyNode | None:
        """The costly part in whose place this one should have been played."""
        played, moves = parts.rivals(node)[0], [step.move for step in parts.part_to(node)]
        bettered = self._is_lesson(played) and self.review.better(played)[0] == moves
        return played if bettered else None

    def verdict(self, node: AnyNode) -> tuple[str, str, h.Node, str] | None:
        """What the status says of a costly part, or of the better one."""
        if self._is_lesson(node):
            better = action(
                f"reviewing.better:{node.ply}",
                trc("a button: show the better move", "Show better"),
                kind="primary",
            )
            return self._blame(node), summary(self.review, node), better, "wrong"
        if played := self._bettered(node):
            back = action(
                f"goto:{played.ply}", trc("a button: show the move that was played", "As played")
            )
            return (
                trc("before a better move", "Better:"),
                remedy(self.review, played),
                back,
                "hinting",
            )
        return None

    def _blame(self, node: AnyNode) -> str:
        board, (yours, theirs) = self.screen.board, BLAME[self.review.glyph(node)]
        blame, turn = yours if board.is_you(node.seat) else theirs, self.review.view.turn_name
        return tr(blame, turn=turn, n=node.turn, name=board.names[node.seat - 1])

    def shapes(self, node: AnyNode) -> list[Shape]:
        """How the better part differs from the one played, at the end of either."""
        played = node if self._is_lesson(node) else self._bettered(node)
        return difference_shapes(*compared(self.review, played)) if played else []

    def aside(self, node: AnyNode) -> str:
        """Beside a costly part in the list of moves."""
        if not self._is_lesson(node) or any(map(self._bettered, parts.rivals(node))):
            return ""
        view, better = self.screen.match.game.view, self.review.better(node)[0]
        label = view.label_part(parts.start_of(node).position, better)
        button = h.button(type="button", tabindex=-1, data_do=f"reviewing.better:{node.ply}")
        return render(trc("before a button with a better move", "Better was"), button[label])
