"""A rule option: one tag, the values it may take, and how set-up presents it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from parlour.core.errors import BadOption
from parlour.core.language import msg, said
from parlour.core.text import brief, listed, plain, whole_number


class Option(NamedTuple):
    tag: str
    values: range | Mapping[str, str]
    """Whole numbers, or words with the label that set-up shows for each."""
    default: str
    label: str = ""
    stand_in: bool = False
    only_seats: int | None = None
    """Set-up offers the option only to this many seats."""
    unless: tuple[str, str] | None = None
    """Set-up does not offer it while this tag has this value."""

    def is_offered(self, seats: int, tags: Mapping[str, str]) -> bool:
        idle = self.unless is not None and tags.get(self.unless[0]) == self.unless[1]
        return self.only_seats in (None, seats) and not idle

    def read(self, tags: Mapping[str, str]) -> str:
        """The option's value in `tags`, as the writer spells it."""
        text = tags.get(self.tag, self.default)
        if isinstance(self.values, range):
            number = whole_number(text)
            if number is not None and number in self.values:
                return str(number)
            refusal = msg(
                '{tag} must be a whole number from {least} to {most}, not "{text}"',
                tag=self.tag,
                least=self.values[0],
                most=self.values[-1],
                text=brief(text),
            )
            raise BadOption(refusal, self.tag)
        word = plain(text).strip().lower()
        if word in self.values:
            return word
        raise not_among(self.tag, self.values, text)

    def number(self, tags: Mapping[str, str]) -> int:
        return int(self.read(tags))

    def shown(self, value: str) -> str:
        """A value's label, in the language of the moment."""
        return value if isinstance(self.values, range) else said(self.values.get(value, value))


def not_among(tag: str, values: Iterable[str], text: str) -> BadOption:
    known = listed(values, "or")
    refusal = msg('{tag} must be {values}, not "{text}"', tag=tag, values=known, text=brief(text))
    return BadOption(refusal, tag)
