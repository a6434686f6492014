"""The controller, which is the same on every board.

It holds the node shown, the gesture in hand, the hint, and whose cards are face up. A finished
part goes to the referee.
"""

from collections.abc import Callable, Sequence
from typing import Any

from parlour.app.platform import Json
from parlour.app.play.referee import Event, Job, Referee, Turn
from parlour.core import parts
from parlour.core.base_match import Result, result_at
from parlour.core.bot import EFFORTS, LINES, LIVE_EFFORT, Fact
from parlour.core.errors import IllegalMove, about
from parlour.core.language import msg, tr
from parlour.core.text import brief
from parlour.core.tree import AnyNode
from parlour.drawing import words
from parlour.drawing.scene import Scene, scene
from parlour.drawing.view import InputOptions
from parlour.match import AnyMatch

_CARD_FIRST = msg("that cannot be played: turn the card over first")


class Controller:
    def __init__(
        self,
        referee: Referee,
        node: AnyNode | None = None,
        confirm: Callable[[], bool] = lambda: False,
        tell: Callable[[Event], None] = lambda event: None,
    ) -> None:
        self.referee, self._confirm, self._tell = referee, confirm, tell
        self.evaluating = False
        self.chances: dict[AnyNode, float] = {}
        """The first seat's, at the node last evaluated."""
        self._unvalued: AnyNode | None = None
        """Where the evaluation failed. It is tried again at the next node."""
        referee.tell = self._on_event
        self._show(node or referee.match.end)

    # What is shown

    def look_at(self, node: AnyNode) -> None:
        self._show(node, animate=node.parent is self.node)

    def _show(self, node: AnyNode, animate: bool = False) -> None:
        """Whatever was built or said at the last node goes with it."""
        self.referee.shown, self.animate, self.previewed = node, animate, False
        self.counting: int | None = None
        self.refusal = self.hint = ""
        self._effort: int | None = None
        """That of the hint that is being looked for, or improved."""
        self._begin(self.referee.turn_at(node))
        self.resting = bool(self.referee.explores and node.parent and not node.position.mid_part)
        self.focus = node.seat if self.resting else None

    def _begin(self, turn: Turn | None, moves: Sequence[Any] = ()) -> None:
        """Start a gesture, with `moves` drawn."""
        self.turn, self.gesture = turn, None
        self._taps: list[str] = []
        self._typed: Sequence[Any] = ()
        if turn:
            position, drawn = turn.position.seen_by(self.acting), moves or turn.moves
            self.gesture = self.match.game.view.gesture(position, self._options(), drawn)
            self.focus, self.animate = None, self.animate and not drawn
        self._untouched = self.gesture

    def _tap_again(self, taps: Sequence[str]) -> None:
        """Build what was being built before, but commit to nothing."""
        for target in taps:
            if self.gesture and self.live and not (tapped := self.gesture.tap(target)).finished:
                self.gesture, self._taps = tapped, [*self._taps, target]

    def _options(self) -> InputOptions:
        shared = len(self.referee.people) > 1 and self.referee.shared
        return InputOptions(self._confirm(), shared, self.referee.distant)

    def _on_event(self, event: Event) -> None:
        """Someone who is looking at an earlier move stays there."""
        if event.kind == "moved" and event.nodes[0].parent is self.node:
            self._follow(event.nodes[-1])
        elif event.kind != "moved" and event.nodes:
            self.look_at(event.nodes[0])
        elif (turn := self.referee.turn_at(self.node)) != self.turn:
            self.refusal = self.hint = ""
            self._begin(turn)
        self._tell(event)

    def _follow(self, node: AnyNode) -> None:
        """A part that is being built ahead of its turn outlasts another seat's."""
        focus, previewed = self.focus, bool(self.gesture and self.gesture.finished)
        early = self._taps if self.acting != self.node.to_move else ()
        self._show(node, animate=True)
        self._tap_again(early)
        self.focus, self.previewed = focus if node.to_move and not self.turn else None, previewed

    # Input

    def tap(self, target: str) -> None:
        self.refusal, self.hint, self._effort = "", "", None
        if target.startswith("focus:"):
            self.focus, self.animate = int(target.removeprefix("focus:")), False
            self.resting &= self.focus != self.acting
            return
        if self.gesture and self.live:
            self.gesture = self.gesture.confirming(self._confirm()).tap(target)
            self.animate = self.resting = False
            self._taps, self._typed = [*self._taps, target], ()
            if self.gesture.finished:
                self._taps = []
                self.referee.submit(self.node, self.gesture.finished)

    def drag(self, origin: str, target: str) -> None:
        self.refusal, self.hint, self._effort = "", "", None
        if self.gesture and self.live:
            self.gesture, self.animate = self.gesture.drag(origin, target), False

    def type(self, text: str) -> None:
        """Play a move in notation. If the referee wants the rest of the part first, it is held."""
        with about(brief(text) or msg("an empty move")):
            moves = [*self._typed, self.match.read(text)]
            if not (self.turn and self.live):
                raise IllegalMove(self.referee.why_not(self.node))
            try:
                after = parts.after(self.turn.position, moves)
            except IllegalMove:
                if self.gesture and self.gesture.hidden:  # The reason might give the card away.
                    raise IllegalMove(_CARD_FIRST) from None
                raise
        if self.referee.is_whole(self.turn.position, after):
            self.referee.submit(self.node, moves)
        else:
            self._begin(self.turn, moves)
            self._typed = moves

    # Help

    @property
    def can_hint(self) -> bool:
        return bool(self.live and self.gesture and not self.gesture.hidden)

    @property
    def hinting(self) -> bool:
        return self._effort is not None

    def ask_for_hint(self) -> None:
        """Asking again, before it has come, withdraws the question."""
        if not (self.hinting and self.hint):
            self._effort, self.refusal = 0 if self.can_hint and not self.hinting else None, ""

    def jobs(self) -> list[Job]:
        here, wanted = (self.match, self.node), []
        if self.hinting:
            terms = {"effort": self._effort, "count": LINES}
            wanted.append(Job("hint", *here, "analyse", terms, self._hinted, self._not_hinted))
        if self.evaluating and self.to_move and self.node not in (*self.chances, self._unvalued):
            terms = {"effort": LIVE_EFFORT, "count": 1}
            wanted.append(Job("value", *here, "analyse", terms, self._valued, self._not_valued))
        return wanted

    def _hinted(self, found: Json) -> None:
        best, effort = found["lines"][0], (self._effort or 0) + 1
        moves = [*map(self.match.read, best["moves"])]
        facts = map(Fact.read, best["reason"])
        hint = self.match.game.view.advise(self.node.position, moves, facts)
        self._effort = effort if effort in EFFORTS else None
        # Translators: It comes before a hint that the bot has revised after thinking for longer.
        changed = " ".join((tr("Changed on a deeper look."), hint))
        if self.hint not in (hint, changed):
            self._begin(self.turn, moves)
            self.hint = changed if self.hint else hint
            self.refusal = ""
            self.referee.helped()
            self._tell(Event("hinted"))

    def _valued(self, found: Json) -> None:
        chance = found["lines"][0]["value"]
        self.chances = {self.node: chance if self.to_move == 1 else 1 - chance}
        self.referee.helped()

    def _not_hinted(self, reason: str) -> None:
        self._effort = None
        self._tell(Event("changed", news=reason))

    def _not_valued(self, reason: str) -> None:
        self.chances, self._unvalued = {}, self.node
        self._tell(Event("changed", news=reason))

    # How it stands

    @property
    def match(self) -> AnyMatch:
        return self.referee.match

    @property
    def node(self) -> AnyNode:
        return self.referee.shown

    @property
    def at_end(self) -> bool:
        return self.node is self.match.end

    @property
    def to_move(self) -> int | None:
        return self.match.to_move if self.at_end else self.node.to_move

    @property
    def acting(self) -> int | None:
        """The seat that the gesture is for."""
        return self.turn.position.to_move if self.turn else None

    @property
    def live(self) -> bool:
        return bool(self.turn and self.turn.live)

    @property
    def touched(self) -> bool:
        return self.gesture is not self._untouched

    @property
    def result(self) -> Result | None:
        return result_at(self.match, self.node)

    @property
    def names(self) -> tuple[str, ...]:
        return self.referee.names

    def is_you(self, seat: int) -> bool:
        """Is this seat spoken to, for want of a name?"""
        return seat == self.referee.you and not self.match.tags.get(f"Seat{seat}")

    def narrate(self, *nodes: AnyNode) -> str:
        return words.narrate(self.match.game.view, nodes, self.names)

    def scene(self, coordinates: bool = True, overlay: bool = False) -> Scene[Any, Any]:
        """On a shared screen, only the hand of the seat making a gesture may be drawn."""
        viewer = self.acting or self.referee.you
        shown = scene(self.match, self.node, self.names, viewer)
        winners = [seat for seat in shown.winners or () if seat in self.match.seats]
        usual = viewer if viewer in winners or not winners else winners[0]
        return shown._replace(
            position=self.turn.position.seen_by(viewer) if self.turn else shown.position,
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
