"""The `Goal` tag, which makes a record a puzzle."""

from typing import NamedTuple, Self

from parlour.core.errors import BadOption
from parlour.core.text import amount, brief, count, listed, plain, whole_number

_FORMS = {"win": "win N (N up to 3)", "defend": "defend", "score": "score N"}
_NUMBERS = {"win": range(1, 4), "score": range(1000)}


class Goal(NamedTuple):
    kind: str
    number: int = 0

    @classmethod
    def read(cls, text: str, kinds: tuple[str, ...]) -> Self:
        kind, *rest = plain(text).lower().split() or [""]
        number = whole_number(rest[0]) if len(rest) == 1 else None
        if kind in kinds:
            if kind not in _NUMBERS and not rest:
                return cls(kind)
            if number is not None and number in _NUMBERS.get(kind, ()):
                return cls(kind, number)
            if kind == "score":
                wanted = f"a whole number from 0 to {_NUMBERS[kind][-1]}"
                typed = brief(" ".join(rest))
                raise BadOption(f'a Goal’s score must be {wanted}, not "{typed}"', "Goal")
        forms = listed((_FORMS[kind] for kind in kinds), "or")
        raise BadOption(f'Goal must be {forms}, not "{brief(text)}"', "Goal")

    def __str__(self) -> str:
        return f"{self.kind} {self.number}" if self.kind in _NUMBERS else self.kind

    def task(self, name: str) -> str:
        """The puzzle as it is put to the reader."""
        if self.kind == "win":
            return f"{name} to play and win in {count(self.number, 'move')}."
        if self.kind == "defend":
            return f"{name} to play and stop a win next move."
        return f"Finish on {amount(self.number, 'point')} or more."
