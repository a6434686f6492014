"""The tag by which a record that leaves the library says what it is, and which one."""

import re

from parlour.core.base_match import AnyBaseMatch
from parlour.core.text import plain

TAG = "SavedAs"
PAGES = {"study": "analysis", "sheet": "scorer"}
"""Where each kind opens, if it is not a game."""

_NAME = re.compile(r"(game|study|sheet)(:[\w-]{1,300})?", re.ASCII)
_HEAD = r'(\[Game "\w+"\]\n\[Format "\d+"\]\n|)'
_LABEL = re.compile(rf'{_HEAD}\[{TAG} "({_NAME.pattern})"\]\n', re.ASCII)


def add(name: str, text: str) -> str:
    """By its text alone, so that even a record that cannot be read comes back as it was."""
    text = split(text)[1]
    if not _NAME.fullmatch(name):
        return text
    return re.sub(_HEAD, lambda head: f'{head[0]}[{TAG} "{name}"]\n', text, count=1)


def split(text: str) -> tuple[str, str]:
    """The inverse of `add`. The name is "" if the text is not exactly as that wrote it."""
    found = _LABEL.match(text)
    return (found[2], found[1] + text[found.end() :]) if found else ("", text)


def take(match: AnyBaseMatch) -> str:
    """Remove the tag from a record that has been read. Gives "KIND:KEY", "KIND" or ""."""
    given = [match.tags.pop(tag) for tag in list(match.tags) if tag.lower() == TAG.lower()]
    found = _NAME.fullmatch(plain("".join(given)).strip().lower())
    return found[0] if found else ""
