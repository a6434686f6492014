"""What a writer adds to a move: a comment, a glyph such as "!", arrows and marks."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from parlour.core.errors import BadOption
from parlour.core.text import brief, plain

_DRAWING = re.compile(r"\[%(arrow|mark)\s([^\[\]]*)\]", re.IGNORECASE)
_JOIN = re.compile(r"(?<!\s)\s*-[->\s]*")

Arrow = tuple[str, ...]


def _items(text: str) -> list[str]:
    return _JOIN.sub("-", plain(text).lower()).replace(",", " ").split()


class Note(NamedTuple):
    text: str = ""
    arrows: tuple[Arrow, ...] = ()
    marks: tuple[str, ...] = ()
    glyph: str = ""

    @classmethod
    def drawn(cls, arrows: Iterable[str | Sequence[str]], marks: Iterable[str]) -> Self:
        """From arrows given as "c2-d2" or ("c2", "d2"), and marks given as "c2"."""
        arrows = [arrows] if isinstance(arrows, str) else arrows
        marks = [marks] if isinstance(marks, str) else marks
        paths = (arrow if isinstance(arrow, str) else "-".join(arrow) for arrow in arrows)
        return cls(
            arrows=tuple(dict.fromkeys(tuple(p.split("-")) for p in _items(" ".join(paths)))),
            marks=tuple(dict.fromkeys(_items(" ".join(marks)))),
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
        return drawn._replace(text=" ".join(filter(None, words)).strip())

    def comment(self) -> str:
        """The inverse of `read`."""
        arrows = (f"[%arrow {'-'.join(arrow)}]" for arrow in self.arrows)
        marks = (f"[%mark {mark}]" for mark in self.marks)
        return " ".join(filter(None, (self.text, *arrows, *marks)))

    def check(self, cells: Collection[str]) -> None:
        for arrow in self.arrows:
            if len(set(arrow)) != len(arrow) or len(arrow) < 2:
                raise BadOption(f'the arrow "{brief("-".join(arrow))}" must join different cells')
        for cell in (*self.marks, *(cell for arrow in self.arrows for cell in arrow)):
            if cell not in cells:
                raise BadOption(f'cannot draw on "{brief(cell)}": the board has no such cell')


BLANK = Note()
