"""Building an EVL move by taps or a drag."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from parlour.core.language import msg, said, tr, trn
from parlour.core.text import sentence
from parlour.evl.rules.board import CELLS
from parlour.evl.rules.influence import captures
from parlour.evl.rules.position import PASS, Move, Position


@dataclass(frozen=True)
class Gesture:
    """Targets are heptagons, `play` and `cancel`."""

    position: Position
    confirm: bool = False
    path: tuple[int, ...] = ()
    refusal: str = ""
    finished: tuple[Move, ...] = ()
    suggested: bool = False
    """The path was drawn for the player, who has not taken it up."""
    hidden = False

    @cached_property
    def move(self) -> Move | None:
        """What `play` would play."""
        return None if self.position.why_not(Move(self.path)) else Move(self.path)

    @cached_property
    def preview(self) -> Position:
        """The board with the drops and captures so far. A selected stack has not moved yet."""
        walking, placing = len(self.path) > 1, self.path and not self.position.stacks[self.path[0]]
        return (
            self.position.after(Move(self.path))
            if self.move and (walking or placing)
            else self.position
        )

    @cached_property
    def onward(self) -> dict[int, tuple[int, ...]]:
        """Each heptagon that the path can still reach, with the shortest way there."""
        ways: dict[int, tuple[int, ...]] = {}
        for move in self.position.walks(self.path) if self.path else ():
            for length in range(len(self.path) + 1, len(move.path) + 1):
                way = move.path[:length]
                if length < len(ways.setdefault(way[-1], way)):
                    ways[way[-1]] = way
        return ways

    @property
    def guidance(self) -> str:
        if self.refusal:
            return sentence(said(self.refusal))
        if not self.path:
            if self.move == PASS:
                return tr("There is no legal move, so pass.")
            if not self.position.reserve(self.position.side):
                return tr("The reserve is empty: tap one of your stacks to walk it.")
            return tr("Tap an empty heptagon to place, or one of your stacks.")
        end = CELLS[self.path[-1]]
        if len(self.path) == 1:
            if not self.onward:
                return tr("Tap {cell} again to put a piece there.", cell=end)
            if self.move:
                return tr("Tap where it should walk, or tap it again to add a piece.")
            return tr("Tap where it should walk.")
        if not self.move:
            # Translators: {cause} is such as "e2 would be 5 high".
            return sentence(tr("{cause}: walk on.", cause=self.position.why_not_stop(self.path)))
        if self.onward:
            how = tr("Tap {cell} again to play, or walk on.", cell=end)
        else:
            how = tr("Tap {cell} again to play.", cell=end)
        if not (taken := len(captures(self.position, self.preview))):
            return how
        prize = trn("This captures one pentagon.", "This captures {n:words} pentagons.", taken)
        return f"{prize} {how}"

    def confirming(self, confirm: bool) -> Self:
        return self if confirm == self.confirm else replace(self, confirm=confirm)

    def tap(self, target: str) -> Self:
        if target == "play":
            return replace(self, finished=(self.move,)) if self.move else self
        if target not in CELLS:
            return self._along(()) if target == "cancel" else self
        cell = CELLS.index(target)
        if self.path and cell == self.path[-1]:
            return self.tap("play") if self.move else self._along(self.path[:-1])
        if cell in self.path:
            return self._along(self.path[: self.path.index(cell) + 1])
        if cell in self.onward:
            return self._along(self.onward[cell])
        if way := self._along(self.path[:1]).onward.get(cell):
            return self._along(way)
        return self._choose(cell)

    def drag(self, origin: str, target: str) -> Self:
        if origin not in CELLS or target not in CELLS:
            return self
        start, cell = CELLS.index(origin), CELLS.index(target)
        held = self if start in self.path else self._along((start,))
        if cell in held.path:
            return held._along(held.path[: held.path.index(cell) + 1]) if held is self else self
        return held._along(held.onward[cell]) if cell in held.onward else self

    def _choose(self, cell: int) -> Self:
        """A tap away from the path starts afresh, but never plays by surprise.

        Someone who has picked up a stack is first told, once, why it cannot go there.
        """
        position, chosen = self.position, self._along((cell,))
        ours = position.stacks[cell].endswith(position.side)
        walking = self.path and len(position.stacks[self.path[0]]) > 1
        if walking and not (ours or self.suggested or self.refusal):
            linked = cell in position.setup.tiling.links[self.path[-1]]
            reason = linked and (
                position.why_not_enter(self.path, cell) or position.why_not_stop((*self.path, cell))
            )
            return replace(
                self, refusal=reason or msg("this stack cannot reach {cell}", cell=CELLS[cell])
            )
        if not chosen.move and not chosen.onward:
            reason = position.why_not_place(cell)
            if ours:
                # Translators: {cause} says why no piece can be added to one's own stack.
                reason = msg("{cause}. It cannot walk either.", cause=reason)
            return replace(self, refusal=reason)
        return chosen if ours or self.confirm or self.path else chosen.tap("play")

    def _along(self, path: tuple[int, ...]) -> Self:
        return replace(self, path=path, refusal="", suggested=False)
