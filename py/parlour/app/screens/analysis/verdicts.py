"""What the review says of one node: in the status, on the board and in the list of moves."""

import htpy as h

from parlour.app.screens.analysis.reviewing import Reviewing
from parlour.app.screens.base.controls import action
from parlour.coach.review import Review
from parlour.coach.verdicts import fault, remedy
from parlour.core import parts
from parlour.core.note import Shape
from parlour.core.tree import AnyNode
from parlour.drawing.markup import render
from parlour.drawing.words import number


class Verdicts:
    def __init__(self, reviewing: Reviewing) -> None:
        self.reviewing, self.screen = reviewing, reviewing.screen

    @property
    def review(self) -> Review:
        return self.reviewing.review

    def _bettered(self, node: AnyNode) -> AnyNode | None:
        """The costly part in whose place this one should have been played."""
        played, review = parts.rivals(node)[0], self.review
        moves = [step.move for step in parts.part_to(node)]
        return played if review.of(played) and review.better(played)[0] == moves else None

    def verdict(self, node: AnyNode) -> tuple[str, str, h.Node, str] | None:
        """What the status says of a costly part, or of the better one."""
        review, view, board = self.review, self.screen.match.game.view, self.screen.board
        if review.of(node):
            blame = "a blunder" if len(review.glyph(node)) > 1 else "a mistake"
            better = action(f"reviewing.better:{node.ply}", "Show better", kind="primary")
            who = board.names[node.seat - 1]
            lead = f"{number(view, node)}: {blame} by {'you' if board.is_you(node.seat) else who}."
            return lead, fault(review, node), better, "wrong"
        if node.parent and (played := self._bettered(node)):
            back = action(f"goto:{played.ply}", "As played")
            return "Better:", remedy(review, played), back, "hinting"
        return None

    def shapes(self, node: AnyNode) -> list[Shape]:
        """Where the better part would have gone."""
        if not self.review.of(node):
            return []
        view, start = self.screen.match.game.view, parts.start_of(node)
        return [
            Shape(c, "green") for c in view.cells_of(start.position, self.review.better(node)[0])
        ]

    def aside(self, node: AnyNode) -> str:
        """Beside a costly part in the list of moves."""
        if not self.review.of(node) or any(map(self._bettered, parts.rivals(node))):
            return ""
        view, better = self.screen.match.game.view, self.review.better(node)[0]
        label = view.label_part(parts.start_of(node).position, better)
        button = h.button(type="button", tabindex=-1, data_do=f"reviewing.better:{node.ply}")
        return render("Better was", button[label])
