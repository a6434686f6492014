"""A game's moves as a list, with their comments and side lines, for the app and for replays."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup, escape

from parlour.core.base_match import parts_of, turns_of
from parlour.core.parts import part_to, rivals, ways_on
from parlour.core.text import isolated
from parlour.core.tree import AnyNode
from parlour.drawing.view import AnyView

LONGEST_SIDE_LINE = 600
"""Parts listed of one side line, with those inside it. A record may have thousands."""


class MoveTree(NamedTuple):
    """Written as text, since htpy is too slow for a whole game of these at each step."""

    view: AnyView
    names: Sequence[str]
    attributes: Callable[[AnyNode], str]
    """For the button of the part that ends at a node."""
    notation: bool = False
    flag: Callable[[AnyNode], str] = lambda node: ""
    """A glyph in place of the record's."""
    aside: Callable[[AnyNode], str] = lambda node: ""
    """Markup to follow a part's comment."""

    def rows(self, nodes: Sequence[AnyNode]) -> Markup:
        """A stretch of the main line. Pictured parts have a column by seat, and others by order."""
        seats = nodes[0].position.seats if nodes else 1
        pictured = not (self.view.speaks_notation or self.notation)
        columns = seats if pictured or self.view.speaks_notation else 1
        first = 0 if pictured or not nodes else (nodes[0].seat - nodes[0].part) % seats
        order = (*self.names[first:seats], *self.names[:first])
        heads = "".join(f"<span>{escape(name)}</span>" for name in order)
        rows = [f'<div class="turn heads" aria-hidden="true"><i></i>{heads}</div>'] * (
            columns > 1 and (pictured or first > 0)
        )
        if nodes and nodes[0].parent and (opening := self._comment([nodes[0].parent])):
            rows.append(f'<p class="remark">{opening}</p>')
        for turn in turns_of(nodes):
            parts = parts_of(turn)
            buttons = "".join(self._button(p, (p[0].seat - 1 - first) % columns + 2) for p in parts)
            rows.append(f'<div class="turn"><i>{turn[0].turn}</i>{buttons}</div>')
            rows += map(self._remarks, parts)
        return Markup(f'<div class="tree" style="--seats:{columns}">{"".join(rows)}</div>')

    def _label(self, part: Sequence[AnyNode]) -> str:
        moves = [node.move for node in part]
        if self.notation:
            return " ".join(map(str, moves))
        return self.view.label_part(part[0].before, moves)

    def _button(self, part: Sequence[AnyNode], column: int = 0, number: str = "") -> str:
        end = part[-1]
        glyph = self.flag(end) or "".join(node.note.glyph for node in part)
        kind = ' class="noted"' * any(node.note.words for node in part)
        place = f' style="grid-column:{column}"' * bool(column)
        label = f"{number and f'<i>{number}</i>'}{self._label(part)}{glyph and f'<b>{glyph}</b>'}"
        return f'<button type="button" {self.attributes(end)}{kind}{place}>{label}</button>'

    def _comment(self, nodes: Sequence[AnyNode]) -> str:
        notes = [node.note for node in nodes if node.note.text]
        named = (f"<strong>{escape(isolated(note.name))}</strong>" for note in notes if note.name)
        return " ".join((*named, *(escape(isolated(note.words)) for note in notes))).strip()

    def _remarks(self, part: Sequence[AnyNode]) -> str:
        aside = self.aside(end := part[-1])
        if not (aside or any(node.note.text or node.alternatives for node in part)):
            return ""
        said = " ".join(filter(None, (self._comment(part), aside)))
        remarks = [f'<p class="remark"><small>{self._label(part)}</small> {said}</p>'] * bool(said)
        for first in rivals(end)[1:]:
            pieces = list(islice(self._side_line(first), LONGEST_SIDE_LINE))
            more = "…" * (len(pieces) == LONGEST_SIDE_LINE)
            remarks.append(f'<p class="side-line">{" ".join(pieces)}{more}</p>')
        return "".join(remarks)

    def _side_line(self, first: AnyNode) -> Iterator[str]:
        """Lines within it are in brackets, as in a record."""
        pending: list[tuple[AnyNode, list[AnyNode], bool] | str] = [(first, [], True)]
        while pending:
            if isinstance(item := pending.pop(), str):
                yield item
                continue
            end, others, numbered = item
            part = part_to(end)
            opens = part[0].opens_turn
            number = f"{end.turn}{'.' if opens else '…'}" * (opens or numbered)
            comment = self._comment(part)
            yield self._button(part, 0, number) + (comment and f" <em>{comment}</em>")
            if following := ways_on(end):
                pending.append((following[0], following[1:], bool(others or comment)))
            for other in reversed(others):
                pending += [")", (other, [], True), "("]
