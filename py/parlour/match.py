"""A match, as programs and the app see it: a line of play that can be read, written and drawn."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from parlour.core import editing, notebook
from parlour.core.base_match import BaseMatch, result_at
from parlour.core.errors import about
from parlour.core.note import Note
from parlour.core.rules import M, P
from parlour.core.text import brief
from parlour.core.tree import Node
from parlour.game import Game
from parlour.records import writer

if TYPE_CHECKING:
    from parlour.records.scanner import Record

_NTH = re.compile(r"@([1-9][0-9]{0,4})\W*$")


class Match(BaseMatch[P, M]):
    """Made by `parlour.new` or `parlour.load`. Whatever it refuses changes nothing."""

    game: Game[P, M]

    @classmethod
    def from_record(cls, game: Game[P, M], written: "Record") -> Self:
        from parlour.records import reader

        match = reader.start(cls, game, written)
        match.warnings = reader.play(match, written)
        return match

    def reach(self, at: int | None = None, then: str = "", fixed: bool = False) -> Node[P, M]:
        """The node after `at` moves of the main line and `then` these, which are added if new.

        Where several lines have those moves, the side lines that leave at `at` come first, and a
        final "@2" names the second. With `fixed`, no move is added to the main line.
        """
        start = self.end if at is None else self.node(at)
        if not then:
            return start
        from parlour.records.scanner import scan

        nth, ends = _NTH.search(then), [start]
        moves = then[: nth.start()] if nth else then
        with about("then"):
            for entry in scan(f'[Game "{self.game.name}"] {moves}', ()).entries[1:]:
                with about(brief(entry.typed)):
                    move = self.read(entry.typed)
                    ends = _after(ends, move) or [editing.extend(self, ends[0], [move], fixed)]
        ends.sort(key=lambda end: self.tree.last_on_main(end) is not start)
        return ends[: int(nth[1]) if nth else 1][-1]

    def find(self, at: int, then: str) -> Node[P, M] | None:
        """The node whose `place` this is, if the record still has it."""
        ply = at + len(then.split())
        nodes = self.tree.main[at].walk() if 0 <= at <= self.end.ply else ()
        return next((n for n in nodes if n.ply == ply and self.place(n) == (at, then)), None)

    def place(self, node: Node[P, M]) -> tuple[int, str]:
        """The inverse of `reach`."""
        start = self.tree.last_on_main(node)
        moves = [step.move for step in islice(node.back(), node.ply - start.ply)][::-1]
        if not moves:
            return start.ply, ""
        firsts = [first for first in start.children[1:] if first.move == moves[0]]
        ends = reduce(_after, moves[1:], firsts)
        nth = f"@{ends.index(node) + 1}" if node in ends[1:] else ""
        return start.ply, " ".join(map(str, moves)) + nth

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

    def _repr_html_(self) -> str:
        return notebook.shown("match_html", self)

    def __str__(self) -> str:
        """The board as text, with the card of the seat to move."""
        from parlour.drawing.words import outcome

        result, view = result_at(self, self.end), self.game.view
        names = view.seat_names(len(self.seats))
        state = outcome(result, names) if result else f"{names[(self.to_move or 1) - 1]} to move."
        return f"{view.as_text(self.current.seen_by(self.to_move))}\n{state}"


AnyMatch = Match[Any, Any]


def _after(nodes: list[Node[P, M]], move: M) -> list[Node[P, M]]:
    return [child for node in nodes for child in node.children if child.move == move]
