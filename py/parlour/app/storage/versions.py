"""Which of two versions of a text came from the other.

A version remembers the hashes of those that it has replaced, as often as it has replaced each. Only
versions that may have left this device are noted, so the list grows by one for each export.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, Self

from parlour.core.text import checksum

RECORD = "record"
SIDE_PARTS = ("analysis", "name")
"""The fields of `about` that a person makes, and that have versions of their own."""
_UNMARKED = "-"


def digest(text: str) -> str:
    return f"{checksum(text):08x}"


def field(part: str) -> str:
    """Where `about` keeps a part's past: the export since which it has changed, then the hashes."""
    return f"past:{part}"


class Version(NamedTuple):
    text: str
    replaced: Counter[str]

    @classmethod
    def read(cls, part: str, text: object, about: Mapping[str, object]) -> Self:
        return cls(text if isinstance(text, str) else "", Counter(_past(part, about)[1:]))

    def follows(self, other: "Version") -> bool:
        """Two that have each replaced the other's text are a fork."""
        return self._has_replaced(other) and not other._has_replaced(self)

    def _has_replaced(self, other: "Version") -> bool:
        return self.replaced[hash := digest(other.text)] > other.replaced[hash]

    def including(self, other: "Version") -> Self:
        """This text, as the successor of the other version too."""
        itself = Counter([digest(other.text)] * (other.text != self.text))
        return self._replace(replaced=self.replaced | (other.replaced + itself))

    def past(self) -> str:
        return " ".join([_UNMARKED, *sorted(self.replaced.elements())])


def after_change(part: str, about: Mapping[str, object], old: str, new: str, export: str) -> str:
    """A part's past, once its text has changed. `export` names the latest from this device."""
    mark, *replaced = _past(part, about)
    if mark != export:
        return " ".join([export, *replaced, digest(old)])
    if replaced[-1:] == [digest(new)]:  # Every change since that export has been undone.
        return " ".join([_UNMARKED, *replaced[:-1]])
    return " ".join([mark, *replaced])


def _past(part: str, about: Mapping[str, object]) -> list[str]:
    past = about.get(field(part))
    return (past.split() if isinstance(past, str) else []) or [_UNMARKED]
