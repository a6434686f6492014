"""What a writer adds to a move: a comment, a glyph such as "!", arrows and marks."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple, Self

from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.text import brief, one_line, plain, storable

_DRAWING = re.compile(r"\[%(arrow|mark)\s([^\[\]]*)\]", re.IGNORECASE)
_JOIN = re.compile(r"(?<!\s)\s*-[->\s]*")

_STYLE = re.compile(
    r" ?\[%(?:colour (?P<colour>blue|red|green|gold)(?P<items>(?: [\w-]++)++)"
    r"|label (?P<cell>\w++) (?P<label>[^\[\]\n]{1,12}+)|name (?P<name>[^\[\]\n]++)"
    r"|caption\s(?P<caption>[^\[\]]++)|alt\s(?P<alt>[^\[\]]++)|task\s(?P<task>[^\[\]]++))\]"
)
_TO_ESCAPE = re.compile(r"[\[\]]|%(?=5B|5D|25)")
_ESCAPED = re.compile("%(5B|5D|25)")

Arrow = tuple[str, ...]

COLOURS = ("blue", "red", "green", "gold")

MAX_ARROWS = 64
"""That one picture shows. More are kept in the record, undrawn."""
MAX_LABEL = 12


def _items(text: str) -> list[str]:
    return _JOIN.sub("-", plain(text).lower()).replace(",", " ").split()


class Shape(NamedTuple):
    """One drawing: an arrow through several cells, or a mark or a label on one."""

    cells: tuple[str, ...]
    colour: str
    label: str = ""


class Legend(NamedTuple):
    """The words that go with a picture of a node."""

    caption: str = ""
    alt: str = ""

    def over(self, other: "Legend") -> "Legend":
        """With the other's words wherever this has none."""
        return Legend(self.caption or other.caption, self.alt or other.alt)

    def commands(self) -> list[str]:
        return _commands(**self._asdict())


def _commands(**texts: str) -> list[str]:
    """A square bracket would end one, so it is written as in a URL."""
    lines = {kind: one_line(storable(text)) for kind, text in texts.items()}
    escaped = {k: _TO_ESCAPE.sub(lambda c: f"%{ord(c[0]):X}", v) for k, v in lines.items()}
    return [f"[%{kind} {text}]" for kind, text in escaped.items() if text]


class Note(NamedTuple):
    text: str = ""
    """Colours, labels, a name, a legend and a task are commands in it, which any release keeps."""
    arrows: tuple[Arrow, ...] = ()
    marks: tuple[str, ...] = ()
    glyph: str = ""

    @classmethod
    def drawn(cls, arrows: Iterable[str | Sequence[str]], marks: Iterable[str]) -> Self:
        """From arrows given as "c2-d2" or ("c2", "d2"), and marks given as "c2"."""
        arrows = [arrows] if isinstance(arrows, str) else arrows
        marks = [marks] if isinstance(marks, str) else marks
        try:
            paths = " ".join(a if isinstance(a, str) else "-".join(a) for a in arrows)
            cells = " ".join(marks)
        except TypeError:
            raise BadOption('arrows and marks are given as text: "c2-d2" and "c2"') from None
        return cls(
            arrows=tuple(dict.fromkeys(tuple(path.split("-")) for path in _items(paths))),
            marks=tuple(dict.fromkeys(_items(cells))),
        )

    @classmethod
    def read(cls, comment: str) -> Self:
        """Take the `[%arrow …]` and `[%mark …]` drawings out of a comment."""
        found = [(kind.lower(), body) for kind, body in _DRAWING.findall(comment)]
        drawn = cls.drawn(
            (body for kind, body in found if kind == "arrow"),
            (body for kind, body in found if kind == "mark"),
        )
        words = (piece.strip(" ") for piece in _DRAWING.split(comment)[::3])
        # What is left stays text, even if it now looks like a drawing.
        text = _DRAWING.sub(lambda left: "[ " + left[0][1:], " ".join(filter(None, words)))
        return drawn._replace(text=text.strip())

    def with_drawings(self, other: "Note") -> Self:
        return self._replace(
            arrows=tuple(dict.fromkeys((*self.arrows, *other.arrows))),
            marks=tuple(dict.fromkeys((*self.marks, *other.marks))),
        )

    @property
    def words(self) -> str:
        """The text without its colours, labels, name, legend and task."""
        return _STYLE.sub("", self.text).strip()

    @property
    def name(self) -> str:
        """What the line from here is called."""
        return self._command("name")

    @property
    def legend(self) -> Legend:
        return Legend(*map(self._unescaped, Legend._fields))

    @property
    def task(self) -> str:
        """What a lesson asks for next, where `words` is the praise for this move."""
        return self._unescaped("task")

    def with_task(self, task: str) -> Self:
        rest = _STYLE.sub(lambda style: "" if style["task"] else style[0], self.text)
        return self._replace(text=" ".join((rest, *_commands(task=task))).strip())

    def _unescaped(self, kind: str) -> str:
        return _ESCAPED.sub(lambda c: chr(int(c[1], 16)), one_line(self._command(kind)))

    def _command(self, kind: str) -> str:
        return next((style[kind] for style in _STYLE.finditer(self.text) if style[kind]), "")

    def with_legend(self, legend: Legend) -> Self:
        if legend == self.legend:
            return self
        rest = _STYLE.sub(lambda s: "" if s["caption"] or s["alt"] else s[0], self.text)
        return self._replace(text=" ".join((rest, *legend.commands())).strip())

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """Arrows are blue, marks red and labels gold, unless a colour is given for their cells."""
        styles = list(_STYLE.finditer(self.text))
        colours = {item: s["colour"] for s in styles for item in (s["items"] or "").split()}
        labels = {s["cell"]: s["label"] for s in styles if s["cell"]}
        return (
            *(Shape((mark,), colours.get(mark, "red")) for mark in self.marks),
            *(Shape(arrow, colours.get("-".join(arrow), "blue")) for arrow in self.arrows),
            *(Shape((c,), colours.get(c, "gold"), label) for c, label in labels.items()),
        )

    def restyled(self, words: str, name: str, shapes: Iterable[Shape]) -> Self:
        """The inverse of `words`, `name` and `shapes`. The legend and the task stay."""
        shapes = list(shapes)
        labels = [f"[%label {shape.cells[0]} {shape.label}]" for shape in shapes if shape.label]
        plain = self._replace(
            text=" ".join(labels),
            arrows=tuple(shape.cells for shape in shapes if len(shape.cells) > 1),
            marks=tuple(s.cells[0] for s in shapes if len(s.cells) == 1 and not s.label),
        )
        wanted = {shape.cells: shape.colour for shape in shapes}
        colours = {
            f"[%colour {wanted[shape.cells]} {'-'.join(shape.cells)}]": None
            for shape in plain.shapes
            if shape.colour != wanted[shape.cells]
        }
        pieces = (
            words.strip(),
            name and f"[%name {name}]",
            *colours,
            *labels,
            *_commands(task=self.task, **self.legend._asdict()),
        )
        return plain._replace(text=" ".join(filter(None, pieces)))

    def comment(self) -> str:
        """The inverse of `read`."""
        arrows = (f"[%arrow {'-'.join(arrow)}]" for arrow in self.arrows)
        marks = (f"[%mark {mark}]" for mark in self.marks)
        return " ".join(filter(None, (self.text, *arrows, *marks)))

    def check(self, cells: Collection[str]) -> None:
        for arrow in self.arrows:
            if len(set(arrow)) != len(arrow) or len(arrow) < 2:
                path = brief("-".join(arrow))
                raise BadOption(msg('the arrow "{arrow}" must join different cells', arrow=path))
        for cell in (*self.marks, *(cell for arrow in self.arrows for cell in arrow)):
            if cell not in cells:
                raise BadOption(
                    msg('cannot draw on "{cell}": the board has no such cell', cell=brief(cell))
                )


BLANK = Note()


def clean(note: Note, cells: Collection[str]) -> Note:
    """A note as a record would read it back, or the reason why none could."""
    if not (isinstance(note, Note) and isinstance(note.text, str)):
        raise BadOption("a note is a parlour.Note, whose text is a string")
    if not isinstance(note.glyph, str) or note.glyph.strip("!?"):
        raise BadOption(f'a glyph is made of ! and ?, not "{brief(str(note.glyph))}"')
    read = Note.read(storable(note.text)).with_drawings(Note.drawn(note.arrows, note.marks))
    read.check(cells)
    return read._replace(glyph=note.glyph)


def drawable(shapes: Iterable[Shape], cells: Collection[str]) -> tuple[Shape, ...]:
    arrows = count(1)
    return tuple(
        shape
        for shape in shapes
        if shape.cells[0] in cells and (len(shape.cells) == 1 or next(arrows) <= MAX_ARROWS)
    )
