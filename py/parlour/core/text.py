"""Text as people type and paste it, made plain; and lists and sentences."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache

from parlour.core.language import Message, Series, msgc

CURLY = "\u201c"
"""What every typographic quotation mark becomes, so that it stays distinct from `"`."""

_ABOUT_KEY = r"(at|daily|embed|n|puzzle|reader|seats|seed|theme|to|goal)[: ]"
"""How a refusal begins, in any language, that is about a key of a link or a block."""

_LOOK_ALIKES = {
    **dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb\u2033\uff02\u300c\u300d", CURLY),
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u2039\u203a\u2032\u00b4", "'"),
    **dict.fromkeys("\u2212\u2192\u21d2\u2794\u27f6\u27a1\u2043\u30fc", "-"),
    **dict.fromkeys("\u2044\u2215", "/"),
    **dict.fromkeys("\u2217\u204e", "*"),
    "\u00d7": "x",
    "\u3001": ",",
    "\u3002": ".",
    "\ufe0f": "",
}
_LINE_BREAK = re.compile(r"\r\n?|[\x85\u2028\u2029\v\f]")
_DIRECTION = re.compile("[\u061c\u200f\u202a-\u202e\u2066-\u2069]")
_AND, _OR = msgc("list", "{first} and {last}"), msgc("list", "{first} or {last}")


@lru_cache(maxsize=1024)
def fold(character: str) -> str:
    """The plain keyboard text that one character stands for: often itself, sometimes nothing."""
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category == "Pd":
        return "-"
    if category == "Zs":
        return " "
    folded = unicodedata.normalize("NFKC", character).replace("\u2044", "/")
    # A wide brace inside a comment is the writer's own character, not the end of the comment.
    return folded if folded.isascii() and folded not in ("{", "}", "\\") else character


def plain(text: str) -> str:
    """Undo what editors and keyboards do: fancy dashes, odd spaces, invisible marks."""
    return text if text.isascii() else "".join(map(fold, text))


def storable(text: str) -> str:
    """With one kind of line break, and "?" for half a character, which UTF-8 cannot hold."""
    return _LINE_BREAK.sub("\n", text.encode(errors="replace").decode())


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def one_line(text: str) -> str:
    """Join the lines of a name or a tag that was wrapped on its way here."""
    return " ".join(filter(None, (line.strip() for line in text.splitlines())))


def isolated(text: str) -> str:
    """A name or a title, fit to go in a sentence: its direction controls end where it does."""
    if not _DIRECTION.search(text):
        return text
    # With no isolates of its own, it can neither close this one nor leave it open.
    return "\u2068" + re.sub("[\u2066-\u2069]", "", one_line(text)) + "\u2069"


def brief(text: str, limit: int = 60) -> str:
    """Someone's text, short enough to quote in a one-line message, which it cannot turn round."""
    text = one_line(_DIRECTION.sub("", text[: limit * 4]))
    return text if len(text) <= limit else text[: limit - 1] + "…"


def whole_number(text: str) -> int | None:
    text = plain(text).strip()
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def listed(items: Iterable[object], last: str = "and") -> Message:
    """Join as "a, b and c", or with "or"."""
    joint = _OR if last == "or" else _AND
    return Series(joint.id, "", joint.context, {"items": [*items] or [""]})


def sentence(text: str) -> str:
    """A clause with its capital and full stop. A cell's name or a link's key keeps its case."""
    if not text:
        return ""
    start = text[0] if text[1:2].isdigit() or re.match(_ABOUT_KEY, text) else text[0].upper()
    return start + text[1:] + ("" if text[-1] in ".!?…" else ".")
