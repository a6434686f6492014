"""A match, as programs and the app see it: a line of play that can be read, written and drawn."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Self

from parlour.core import editing
from parlour.core.base_match import BaseMatch
from parlour.core.errors import about
from parlour.core.note import Note
from parlour.core.rules import M, P
from parlour.core.text import brief
from parlour.core.tree import Node
from parlour.game import Game
from parlour.records import writer

if TYPE_CHECKING:
    from parlour.records.scanner import Record


class Match(BaseMatch[P, M]):
    """Made by `parlour.new` or `parlour.load`. Whatever it refuses changes nothing."""

    game: Game[P, M]
    warnings: Sequence[str] = ()
    """Why each bracket of the record that looked like a side line was kept as a comment."""

    @classmethod
    def from_record(cls, game: Game[P, M], written: "Record") -> Self:
        from parlour.records import reader

        match = reader.start(cls, game, written)
        match.warnings = reader.play(match, written)
        return match

    def reach(self, at: int | None = None, then: str = "", fixed: bool = False) -> Node[P, M]:
        """The node after `at` moves of the main line and `then` these, which are added if new.

        With `fixed`, they are never added to the main line.
        """
        node = self.end if at is None else self.node(at)
        if not then:
            return node
        from parlour.records.scanner import scan

        with about("then"):
            for entry in scan(f'[Game "{self.game.name}"] {then}', ()).entries[1:]:
                with about(brief(entry.typed)):
                    node = editing.extend(self, node, [self.read(entry.typed)], fixed)
        return node

    def place(self, node: Node[P, M]) -> tuple[int, str]:
        """The inverse of `reach`."""
        side = list(takewhile(lambda step: not self.tree.on_main(step), node.back()))[::-1]
        return node.ply - len(side), " ".join(str(step.move) for step in side)

    def record(self) -> str:
        return writer.write(self.checked())

    def svg(
        self,
        *,
        arrows: Iterable[str | Sequence[str]] | None = None,
        marks: Iterable[str] | None = None,
        seat: int | None = None,
        theme: str = "light",
        garden: str | None = None,
    ) -> str:
        """A picture that stands alone. Arrows and marks add to those in the last comment."""
        from parlour.drawing.diagram import diagram

        if seat is not None:
            self._check_seat(seat)
        drawn = Note.drawn(arrows or (), marks or ())
        return diagram(self.game.view, self.checked(), drawn, seat, theme, garden).svg

    def _repr_svg_(self) -> str:
        return self.svg()


AnyMatch = Match[Any, Any]
