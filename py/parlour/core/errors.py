"""Every refusal that Parlour makes."""

from collections.abc import Iterator
from contextlib import contextmanager

from parlour.core.language import Message, msg


class Error(ValueError):
    """Something was refused, and nothing was changed. The message is one line that says why."""

    @property
    def message(self) -> Message:
        """Its `id` and `fields` are the same in every language, and `str` gives it in English."""
        cause = self.args[0] if self.args else ""
        return cause if isinstance(cause, Message) else Message("{text}", "", "", {"text": cause})


class UnreadableMove(Error):
    """The text is not a move in this game's notation."""


class IllegalMove(Error):
    """The move can be read, but the rules forbid it here."""


class BadOption(Error):
    """A tag or an argument has a value that it cannot have."""

    def __init__(self, message: object, tag: str = "") -> None:
        super().__init__(message.message if isinstance(message, Error) else message)
        self.tag = tag
        """The tag at fault, if it is one."""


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
        error.args = (_about(subject, error),)
        raise


def on_line(line: int, cause: Message) -> Message:
    return msg("line {line}: {cause}", line=line, cause=cause)


@contextmanager
def about_line(line: int) -> Iterator[None]:
    """Put a line's number in front of any refusal, keeping its kind."""
    try:
        yield
    except Error as error:
        error.args = (on_line(line, error.message),)
        raise


@contextmanager
def about_tag(tag: str) -> Iterator[None]:
    """Blame a tag for any bad value, and put its name in front."""
    try:
        yield
    except BadOption as error:
        raise BadOption(_about(tag, error), tag) from None


def _about(subject: str, error: Error) -> Message:
    return msg("{subject}: {cause}", subject=subject, cause=error.message)
