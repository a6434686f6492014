"""The `parlour` block of a post: which figure to make of a record. See docs/embedding.md."""

import re
import textwrap
from typing import Any, NamedTuple, Self

from parlour.core.errors import BadOption, about_line
from parlour.core.language import msg
from parlour.core.text import brief, listed, one_line, plain, storable, whole_number
from parlour.drawing.diagram import WIDTH

KINDS = ("diagram", "replay", "puzzle", "play", "lesson")
THEMES = ("auto", "light", "dark")
WIDTHS = range(120, 2001)

_ENTRY = re.compile(r"\s*([A-Za-z_-]+)\s*[:\uff1a](.*)")
_ONLY_FOR = {
    "to": ("replay", "lesson"),
    "goal": ("puzzle",),
    "seats": ("play", "lesson"),
    "reader": ("lesson",),
}
_WORDS = ("caption", "alt")
_WORDS_LINE = re.compile(r"^[ \t]*+(?:caption|alt) *+[:\uff1a].*+(?:\n[ \t].*+)*+", re.I | re.M)
_SOFT_BREAK = r"[\x85\u2028\u2029\v\f]"


class Block(NamedTuple):
    kind: str = "diagram"
    src: str = ""
    at: int | None = None
    then: str = ""
    to: int | None = None
    arrows: str = ""
    marks: str = ""
    garden: str = ""
    seats: str = ""
    reader: str = ""
    goal: str = ""
    theme: str = "auto"
    width: int = WIDTH
    lang: str = ""
    caption: str = ""
    alt: str = ""
    record: str = ""

    @classmethod
    def read(cls, text: str, first_line: int = 1) -> Self:
        """From what is between the fences. Refusals, the record's too, count from `first_line`."""
        lines = textwrap.dedent(storable(_WORDS_LINE.sub(_unbroken, text))).split("\n")
        fields: dict[str, Any] = {}
        more: dict[str, list[str]] = {key: [] for key in _WORDS}
        for index, line in enumerate(lines):
            last, entry = next(reversed(fields), ""), _ENTRY.match(plain(line))
            if last in _WORDS and line[:1].isspace() and not line.lstrip().startswith("["):
                more[last].append(line)
            elif entry:
                with about_line(first_line + index):
                    key = _key(entry[1], fields)
                    fields[key] = _value(key, re.split("[:\uff1a]", line, maxsplit=1)[1].strip())
            elif plain(line).strip():
                if fields.get("src") and "[" not in plain("".join(lines[index:])):
                    with about_line(first_line + index):
                        raise BadOption(
                            msg(
                                '"{text}" has no key: write key: value, '
                                "or indent it to carry on a caption",
                                text=brief(line),
                            )
                        )
                fields["record"] = "\n" * (first_line + index - 1) + "\n".join(lines[index:])
                break
        fields |= {
            key: one_line("\n".join([fields[key], *more[key]])) for key in more if key in fields
        }
        block = cls(**fields)
        for key, kinds in _ONLY_FOR.items():
            if key in fields and block.kind not in kinds:
                raise BadOption(
                    # Translators: "kind:" is a block's key, and stays as it is.
                    msg("{key} is only for kind: {kinds}", key=key, kinds=listed(kinds, "or"))
                )
        if block.src and block.record:
            # Translators: "src" is a block's key, and stays as it is.
            raise BadOption(msg("a block needs either src, or a record after its keys, not both"))
        if not (block.src or block.record):
            # Translators: "src" is a block's key, and stays as it is.
            raise BadOption(msg("a block needs either src, or a record after its keys"))
        return block

    def text(self) -> str:
        """With its fences, and without whatever is the default."""
        given = [(key, getattr(self, key)) for key in self._fields[:-1]]
        lines = [f"{k}: {one_line(str(v))}" for k, v in given if v != self._field_defaults[k]]
        body = "\n".join([*lines, self.record.strip()]).strip()
        fence = "`" * max([2, *map(len, re.findall("`+", body))]) + "`"
        return f"{fence}parlour\n{body}\n{fence}\n"


def _unbroken(words: re.Match[str]) -> str:
    """A word processor's line break in a caption is a space, unless a key or a record follows."""
    follows = rf" *+(?:\[\w++ *+[^\w\]]|(?:{'|'.join(Block._fields)}) *:)"
    return re.sub(rf"(?i){_SOFT_BREAK}(?!{follows})", " ", words[0])


def _key(typed: str, fields: dict[str, Any]) -> str:
    key, known = typed.lower(), Block._fields[:-1]
    if key not in known:
        raise BadOption(
            msg(
                '"{text}" is not a key of a block: they are {keys}',
                text=brief(typed),
                keys=listed(known),
            )
        )
    if key in fields:
        raise BadOption(msg("{key} is given twice", key=key))
    return key


def _value(key: str, text: str) -> object:
    if key in _WORDS:
        return text
    text = re.sub(r"^[\"'\u201c\u2018](.*)[\"'\u201d\u2019]$", r"\1", text)
    if key == "src":
        return text
    text = plain(text).strip().lower()
    if key in ("at", "to", "width"):
        number = whole_number(text.removesuffix("px") if key == "width" else text)
        if key == "width" and number not in WIDTHS:
            raise BadOption(
                msg(
                    '{tag} must be a whole number from {least} to {most}, not "{text}"',
                    tag=key,
                    least=WIDTHS[0],
                    most=WIDTHS[-1],
                    text=brief(text),
                )
            )
        if number is None:
            raise BadOption(
                msg('{key} must be a whole number, not "{text}"', key=key, text=brief(text))
            )
        return number
    choices = {"kind": KINDS, "theme": THEMES}.get(key)
    if choices and text not in choices:
        raise BadOption(
            msg(
                '{tag} must be {values}, not "{text}"',
                tag=key,
                values=listed(choices, "or"),
                text=brief(text),
            )
        )
    return text
