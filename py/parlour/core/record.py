"""A record as text: its tags, its limits and its writer."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from parlour.core.note import BLANK, Note
from parlour.core.text import one_line

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_MOVES = 20_000
LINE_WIDTH = 80

SEAT_TAGS = tuple(f"{kind}{seat}" for seat in range(1, 5) for kind in ("Seat", "Bot"))
COMMON_TAGS = ("Id", "Date", "Title", *SEAT_TAGS, "Assisted", "Ended", "Goal", "Caption", "Alt")


class Entry(NamedTuple):
    """A move as it was typed, where it stood, and what followed it."""

    typed: str
    line: int
    glyphs: list[str]
    comments: list[str]


class Record(NamedTuple):
    """A record that has been scanned, but not yet put to any game's rules."""

    tags: dict[str, str]
    tag_lines: dict[str, int]
    entries: list[Entry]
    """The first holds no move: only the comments that describe the start."""


def known_name(name: str, rule_tags: Iterable[str] = ()) -> str | None:
    """The proper spelling of a tag given as `seed_card` or `SEEDCARD`, if Parlour knows it."""
    key = name.replace("_", "").lower()
    return next((tag for tag in (*rule_tags, *COMMON_TAGS) if tag.lower() == key), None)


def tag_text(value: object) -> str:
    """A Python value as a tag's text: a list, such as a deck, has spaces between."""
    return " ".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)


def write(
    tags: Mapping[str, str], turns: Iterable[Sequence[tuple[str, Note]]], opening: Note = BLANK
) -> str:
    """Tags, then one numbered line for each turn."""
    head = [f'[{name} "{_escape(one_line(value), _IN_TAG)}"]' for name, value in tags.items()]
    body = list(_comment(opening))
    for number, turn in enumerate(turns, 1):
        words = [word for move, note in turn for word in (move + note.glyph, *_comment(note))]
        body.append(f"{number}.")
        for index, word in enumerate(words):
            if index and len(body[-1]) + len(word) >= LINE_WIDTH:
                body.append("  ")
            body[-1] += " " + word
    return "\n".join([*head, "", *body] if body else head) + "\n"


_IN_TAG = re.compile(r'[\\"]')
_IN_COMMENT = re.compile(r"[\\{}]")


def _escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(r"\\\g<0>", text)


def _comment(note: Note) -> Iterator[str]:
    if note is not BLANK and (comment := note.comment()):
        yield "{" + _escape(comment, _IN_COMMENT) + "}"
