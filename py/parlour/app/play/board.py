"""What one screen shows of a match: a node, and the gesture being built there."""

from collections.abc import Sequence
from typing import Any

from parlour.core.base_match import Result, result_at
from parlour.core.tree import AnyNode
from parlour.drawing import words
from parlour.drawing.scene import Scene, scene
from parlour.drawing.view import Gesture, InputOptions
from parlour.match import AnyMatch


class BoardState:
    def __init__(
        self, match: AnyMatch, node: AnyNode, you: int | None, options: InputOptions
    ) -> None:
        self.match, self.options = match, options
        self.you = you
        """The seat of the one person at this screen, if there is just one."""
        self.exploring = False
        """Play may go on from a resignation or an agreed draw."""
        self.show(node)

    def show(self, node: AnyNode, animate: bool = False) -> None:
        """Whatever was built or said at the last node goes with it."""
        self.node = node
        self.animate, self.previewed = animate, False
        self.gesture: Gesture | None = None
        self.live = False
        self.ahead: Any = None
        """The position in which the gesture is built, if that is ahead of its seat's turn."""
        self.taps: list[str] = []
        self.focus: int | None = None
        self.resting = False
        self.counting: int | None = None
        self.refusal = ""
        self.hint = ""

    def follow(self, node: AnyNode) -> None:
        """Show a move that has just been made."""
        focus, previewed = self.focus, bool(self.gesture and self.gesture.finished)
        self.show(node, animate=True)
        self.focus, self.previewed = focus if node.to_move else None, previewed

    def start_gesture(
        self, moves: Sequence[Any] = (), live: bool = True, ahead: Any = None
    ) -> None:
        """For the seat to move, or the one that is `ahead`, with `moves` already drawn."""
        self.ahead, self.taps = ahead, []
        position = (ahead or self.node.position).seen_by(self.acting)
        self.gesture = self.match.game.view.gesture(position, self.options, moves)
        self.live, self.focus = live, None
        self.animate &= not moves

    def tap(self, target: str) -> Sequence[Any]:
        """The moves that this tap commits to, if any."""
        self.refusal = self.hint = ""
        if target.startswith("focus:"):
            self.focus, self.animate = int(target.removeprefix("focus:")), False
            self.resting &= self.focus != self.to_move
        elif self.gesture and self.live:
            self.resting = False
            self.taps.append(target)
            self.gesture, self.animate = self.gesture.tap(target), False
            return self.gesture.finished
        return ()

    def resume(self, taps: Sequence[str]) -> None:
        """Build again what was being built when another seat's part came, but commit to nothing."""
        for target in taps:
            if self.gesture and self.live and not (gesture := self.gesture.tap(target)).finished:
                self.gesture, self.taps = gesture, [*self.taps, target]

    def drag(self, origin: str, target: str) -> None:
        self.refusal = self.hint = ""
        if self.gesture and self.live:
            self.gesture, self.animate = self.gesture.drag(origin, target), False

    @property
    def at_end(self) -> bool:
        return self.node is self.match.end

    @property
    def to_move(self) -> int | None:
        return self.match.to_move if self.at_end and not self.exploring else self.node.to_move

    @property
    def acting(self) -> int | None:
        """The seat that a gesture is for."""
        return self.ahead.to_move if self.ahead else self.to_move

    @property
    def result(self) -> Result | None:
        return result_at(self.match, self.node)

    @property
    def names(self) -> tuple[str, ...]:
        return words.names(self.match.game.view, words.players(self.match), self.you)

    def is_you(self, seat: int) -> bool:
        """Is this seat spoken to, for want of a name?"""
        return seat == self.you and not self.match.tags.get(f"Seat{seat}")

    def narrate(self, *nodes: AnyNode) -> str:
        return words.narrate(self.match.game.view, nodes, self.names)

    def tell(self) -> str:
        """The part shown."""
        return words.tell(self.match.game.view, self.node, self.names)

    def scene(self, coordinates: bool = True, overlay: bool = False) -> Scene[Any, Any]:
        """On a shared screen, only the hand of the seat making a gesture may be drawn."""
        viewer = self.acting if self.gesture else self.you
        shown = scene(self.match, self.node, self.names, viewer)
        winners = [seat for seat in shown.winners or () if seat in self.match.seats]
        usual = viewer if viewer in winners or not winners else winners[0]
        return shown._replace(
            position=self.ahead.seen_by(viewer) if self.ahead else shown.position,
            focus=self.focus or usual or self.node.seat,
            resting=self.resting,
            counting=self.counting,
            gesture=self.gesture,
            live=self.live,
            animate=self.animate,
            previewed=self.previewed,
            overlay=overlay,
            coordinates=coordinates,
        )
