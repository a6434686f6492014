"""Undo and redo for a record that is being edited, by keeping the record as it was before."""

from collections import deque
from typing import NamedTuple

from parlour.api import load
from parlour.app.session import Session
from parlour.core.errors import Error
from parlour.core.language import msg
from parlour.core.tree import Path

MAX_CHANGES = 200


class Change(NamedTuple):
    text: str
    label: str
    """What was done, as a `Message`: "the comment"."""
    before: Path
    after: Path
    """The node to show when the change has been taken back, and when it has been done."""


class History:
    """Each method may replace `session.match`."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.done: deque[Change] = deque(maxlen=MAX_CHANGES)
        self.undone: list[Change] = []
        self._typing = False

    def commit(self, label: str, before: Path = (), after: Path = (), typing: bool = False) -> None:
        """Save a change to the match. One that no record can hold is put back, and refused.

        Changes made by `typing` in one place count as one.
        """
        change = Change(self.session.entry.text, label, before, after)
        try:
            if self.session.match.record() == change.text:
                return
        except Error:
            self.session.match = load(change.text)
            raise
        self.session.save()
        if not (typing and self._typing and self.done[-1][1:] == change[1:]):
            self.done.append(change)
        self.undone, self._typing = [], typing

    def follow(self, name: str, shown: Path = ()) -> bool:
        """Another tab's change is one too, so that no undo passes over it in silence."""
        # Translators: as in "Undone: the other tab’s change."
        change = Change(self.session.entry.text, msg("the other tab’s change"), shown, shown)
        if followed := self.session.follow(name):
            if not (self.done and self.done[-1].label == change.label):
                self.done.append(change)
            self.undone, self._typing = [], False
        return followed

    def undo(self) -> Change:
        self.undone.append(self._swap(self.done.pop()))
        return self.undone[-1]

    def redo(self) -> Change:
        self.done.append(self._swap(self.undone.pop()))
        return self.done[-1]

    def _swap(self, change: Change) -> Change:
        other, self._typing = change._replace(text=self.session.entry.text), False
        self.session.match = load(change.text)
        self.session.save()
        return other
