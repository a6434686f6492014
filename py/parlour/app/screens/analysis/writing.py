"""Writing on a node: its comment, name and glyph, and drawings on the board."""

import htpy as h
from markupsafe import Markup

from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, choice, group, notice
from parlour.core.errors import Error
from parlour.core.language import msg, msgc, tr, trc
from parlour.core.note import COLOURS, MAX_LABEL, Note, Shape, clean
from parlour.core.text import one_line
from parlour.core.tree import AnyNode
from parlour.drawing.shapes import INKS

_TOOLS = {
    "move": msgc("what a tap does: play a move", "Move"),
    "arrow": msgc("what a tap draws", "Arrow"),
    "mark": msgc("what a tap draws", "Mark"),
    "label": msgc("what a tap draws", "Label"),
}
_GLYPHS = {
    "!!": msgc("of a move", "Brilliant"),
    "!": msgc("of a move", "Good"),
    "!?": msgc("of a move", "Interesting"),
    "?!": msgc("of a move", "Dubious"),
    "?": msg("Mistake"),
    "??": msg("Blunder"),
}
_COLOURS = {
    "blue": msg("Blue"),
    "red": msg("Red"),
    "green": msg("Green"),
    "gold": msgc("a colour", "Gold"),
}
_CHANGES = {
    "comment": msgc("what Undo takes back", "the comment"),
    "name": msgc("what Undo takes back", "the name"),
}
_UNSAVED = {
    "comment": msg("This comment is not saved: {cause}."),
    "name": msg("This name is not saved: {cause}."),
}


class Writing:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen, self.fields = screen, screen.fields
        self.tool, self.colour = "move", COLOURS[0]
        self.path: tuple[str, ...] = ()
        """The arrow being drawn."""
        self.refused: dict[tuple[AnyNode, str], tuple[str, str]] = {}
        """For a field at a node, what was typed there and why it is not saved."""
        self.fields["label"] = "A"

    @property
    def node(self) -> AnyNode:
        return self.screen.board.node

    @property
    def tags(self) -> dict[str, str]:
        seats = self.screen.match.seats
        called = self.screen.match.game.view.seat_names(len(seats))
        return {"Title": tr("Title"), **{f"Seat{seat}": called[seat - 1] for seat in seats}}

    def looked(self) -> None:
        self.path = ()
        for name, text in (("comment", self.node.note.words), ("name", self.node.note.name)):
            self.fields[name] = self.refused.get((self.node, name), (text,))[0]
        self.fields |= {tag: self.screen.match.tags.get(tag, "") for tag in self.tags}

    def changed(self, field: str) -> None:
        text, note, match = self.fields[field], self.node.note, self.screen.match
        if field in self.tags:
            match.tags = {name: value for name, value in match.tags.items() if name != field}
            match.tags |= {field: one_line(text)} if text.strip() else {}
            self.screen.study.save(msgc("what Undo takes back", "the names"), typing=True)
        elif field in ("comment", "name"):
            words, name = (text, note.name) if field == "comment" else (note.words, _short(text))
            try:
                self._set(note.restyled(words, name, note.shapes), _CHANGES[field], typing=True)
                self.refused.pop((self.node, field), None)
            except Error as error:
                self.refused[self.node, field] = text, tr(_UNSAVED[field], cause=error)

    def _set(self, note: Note, label: str, typing: bool = False) -> None:
        self.node.note = clean(note, self.screen.match.cells)
        self.screen.study.save(label, typing=typing)

    def do_glyph(self, glyph: str) -> None:
        note = self.node.note
        self._set(
            note._replace(glyph=glyph * (glyph != note.glyph)),
            msgc("what Undo takes back", "the glyph"),
        )

    # Drawing

    def do_tool(self, tool: str) -> None:
        self.tool, self.path = tool, ()

    def do_colour(self, colour: str) -> None:
        self.colour, self.path = colour, ()

    def do_wipe(self) -> None:
        self.path = ()
        self._draw([])

    def _draw(self, shapes: list[Shape]) -> None:
        note = self.node.note
        self._set(
            note.restyled(note.words, note.name, shapes),
            msgc("what Undo takes back", "the drawing"),
        )

    def tap(self, cell: str) -> None:
        """Drawing the same again rubs it out. An arrow grows until its tip is tapped."""
        shapes, old = list(self.node.note.shapes), self.path
        if self.tool == "arrow":
            self.path = () if cell in old else (*old, cell)
            if len(self.path) < 2:
                return
            shapes = [shape for shape in shapes if len(old) < 2 or shape.cells != old]
        label = _short(self.fields["label"])[:MAX_LABEL].strip() or "A"
        new = Shape(self.path or (cell,), self.colour, label * (self.tool == "label"))
        others = [s for s in shapes if (s.cells, bool(s.label)) != (new.cells, bool(new.label))]
        self.path = () if new in shapes else self.path
        self._draw(others if new in shapes else [*others, new])

    def shapes(self) -> list[Shape]:
        """Where an arrow is about to start."""
        return [Shape(self.path, self.colour)] if len(self.path) == 1 else []

    def guidance(self) -> str:
        if self.tool == "label":
            return tr("Tap a cell to label it, or to rub that out.")
        if self.tool != "arrow":
            return tr("Tap a cell to mark it, or to rub that out.")
        if len(self.path) > 1:
            return tr("Tap on to bend it, or tap its tip to finish.")
        return tr("Now tap where it points.") if self.path else tr("Tap where an arrow starts.")

    def view(self, lesson: h.Node = None) -> h.Node:
        """A `lesson`'s fields take the place of the comment and the glyphs."""
        screen, node = self.screen, self.node
        comment = trc("a field’s label", "Comment on the start")
        if node.parent:
            turn = screen.match.game.view.turn_name
            comment = trc("a field’s label", "Comment on {turn} {n}", turn=turn, n=node.turn)
        glyphs = (
            action(f"writing.glyph:{g}", g, pressed=g == node.note.glyph, name=f"{g} {tr(name)}")
            for g, name in _GLYPHS.items()
        )
        colours = (
            action(
                f"writing.colour:{c}",
                "",
                _swatch(c),
                pressed=c == self.colour,
                name=tr(_COLOURS[c]),
            )
            for c in COLOURS
        )
        wipe = action(
            "writing.wipe", "", "bin", name=tr("Clear the drawings"), enabled=bool(node.note.shapes)
        )
        return [
            lesson or screen.field("comment", comment, rows=2),
            (notice(why) for (at, _), (_, why) in self.refused.items() if at is node),
            choice("writing.tool", tr("A tap on the board"), _TOOLS, self.tool),
            self.tool != "move" and group(tr("Colour"), [*colours, wipe]),
            self.tool == "label" and screen.field("label", tr("The label"), maxlength=MAX_LABEL),
            bool(node.parent)
            and not lesson
            and group(
                trc("a sign such as ! or ? after a move", "Glyph"), glyphs, "segments glyphs"
            ),
            h.details("#names")[
                h.summary[tr("Names")],
                h.div(".fields")[
                    screen.field(
                        "name",
                        trc("a field for the name of a line of play", "The line from here"),
                        maxlength=60,
                    ),
                    (screen.field(tag, label) for tag, label in self.tags.items()),
                ],
            ],
        ]


def _short(text: str) -> str:
    """Square brackets would end the command that it is written in."""
    return one_line(text).replace("[", "(").replace("]", ")")


def _swatch(colour: str) -> Markup:
    return Markup(f'<i class="swatch" style="background:{INKS[colour]}"></i>')
