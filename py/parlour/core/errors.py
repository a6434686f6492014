"""Every refusal that Parlour makes."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(ValueError):
    """Something was refused, and nothing was changed. The message is one line that says why."""


class UnreadableMove(Error):
    """The text is not a move in this game's notation."""


class IllegalMove(Error):
    """The move can be read, but the rules forbid it here."""


class BadOption(Error):
    """A tag or an argument has a value that it cannot have."""


class BadRecord(Error):
    """The text or link is not a record that can be read."""


class NewerFormat(BadRecord):
    """The record or link was written by a later version of Parlour."""


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Put `subject` in front of any refusal, keeping its kind."""
    try:
        yield
    except Error as error:
        raise type(error)(f"{subject}: {error}") from None
