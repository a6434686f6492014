"""The `Goal` tag, which makes a record a puzzle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.options import not_among
from parlour.core.text import brief, plain, whole_number


class Form(NamedTuple):
    """One kind of goal."""

    written: str
    """As in "gain N in M", where N stands for a goal's `number` and M for its `moves`."""
    limits: Mapping[str, range]
    """Of N and M."""
    task: Callable[["Goal", str], str]
    """The puzzle as it is put to the solver of this name, in the language of the moment."""

    def read(self, letter: str, text: str) -> int:
        number, limit = whole_number(text), self.limits[letter]
        if number is None or number not in limit:
            # Translators: Goal is a tag's name. {form} is such as "win N", and {letter} is its N.
            refusal = msg(
                "in the Goal {form}, {letter} must be a whole number from {least} to {most}, "
                'not "{text}"',
                form=self.written,
                letter=letter,
                least=limit[0],
                most=limit[-1],
                text=brief(text),
            )
            raise BadOption(refusal, "Goal")
        return number


@dataclass(frozen=True)
class Goal:
    kind: str
    number: int
    moves: int
    form: Form = field(repr=False, compare=False)

    @classmethod
    def read(cls, text: str, forms: Mapping[str, Form]) -> Self:
        kind, *rest = plain(text).lower().split() or [""]
        form = forms.get(kind)
        if form and len(wanted := form.written.split()[1:]) == len(rest):
            given = dict(zip(wanted, rest, strict=True))
            numbers = {letter: form.read(letter, given.pop(letter)) for letter in form.limits}
            if [*given] == [*given.values()]:
                return cls(kind, numbers.get("N", 0), numbers.get("M", 0), form)
        raise not_among("Goal", (form.written for form in forms.values()), text)

    def __str__(self) -> str:
        return self.form.written.replace("N", str(self.number)).replace("M", str(self.moves))

    def task(self, name: str) -> str:
        return self.form.task(self, name)
