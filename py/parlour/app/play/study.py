"""The referee of the analysis board: a part becomes a node, on a side line if need be."""

from collections.abc import Sequence
from typing import Any

from parlour.app.analysis import GameAnalysis, as_played
from parlour.app.history import History
from parlour.app.play.referee import Event, Referee, Turn
from parlour.app.session import Session
from parlour.core import editing, parts
from parlour.core.errors import Error
from parlour.core.seating import people_of
from parlour.core.tree import AnyNode, Path


class StudyReferee(Referee):
    explores = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.match, people_of(session.match))
        self.session, self.history = session, History(session)
        self.replacing: AnyNode | None = None
        """The end of the part that the next one played is to take the place of."""
        self.problem = ""
        """What has been refused, until something else is done."""

    @property
    def game(self) -> Session | None:
        """The game as it was played, if this is its analysis."""
        return self.session.game if isinstance(self.session, GameAnalysis) else None

    @property
    def you(self) -> int | None:
        return super().you if self.game else None

    def turn_at(self, node: AnyNode) -> Turn | None:
        return Turn(node.position) if node.to_move else None

    def why_not(self, node: AnyNode) -> str:
        return "the game is over"

    # Lines

    def _play(self, node: AnyNode, seat: int, moves: Sequence[Any]) -> None:
        self.add(node, moves)

    def add(self, start: AnyNode, moves: Sequence[Any], stop: int | None = None) -> None:
        """Add moves, or follow them if they are there, and show the last or the one at `stop`."""
        before = self.shown.path
        if self.replacing and start is parts.start_of(self.replacing):
            node, whole = editing.replace(self.match, self.replacing, moves)
            news = "Not all that followed is legal now. The old line is kept whole." * (not whole)
            self.edited("replacing the move", before, node, news)
        else:
            node = editing.extend(self.match, start, moves, fixed=bool(self.game))
            shown = next(step for step in node.back() if step.ply <= (stop or step.ply))
            self.edited("the move", before, shown)
        self.session.app.sound("move")

    def promote(self, fully: bool) -> None:
        before = self.shown.path
        editing.promote(self.match, self.shown, fully)
        self.edited("promoting the line", before, self.shown)

    def delete(self) -> None:
        before, node = self.shown.path, editing.delete(self.match, self.shown)
        self.edited("deleting the line", before, node, "Deleted. Undo brings it back.")

    # Saving

    def edited(self, label: str, before: Path, node: AnyNode, news: str = "") -> None:
        self.tell(Event("replaced", [node]))
        self.save(label, before, news=news)

    def save(
        self, label: str, before: Path | None = None, typing: bool = False, news: str = ""
    ) -> None:
        """The match has changed. A change to a game as it was played makes a study of it."""
        here = self.shown.path
        if self.game and as_played(self.match) != as_played(self.game.match):
            app, text, date = self.session.app, self.session.entry.text, self.match.tags.get("Date")
            self.session = self.history.session = Session.new(app, "study", self.match)
            self.match.tags |= {"Date": date} if date else {}
            self.session.entry.text = text
            app.toast("This is now a study of its own. The game stays as it was played.")
        try:
            self.history.commit(label, here if before is None else before, here, typing)
        except Error as error:
            self.reopen(here)
            self.problem = f"This is not saved: {error}."
        self.tell(Event("changed", news=news))

    def reopen(self, path: Path, news: str = "") -> None:
        """The session has another version of the record."""
        self.match = self.session.match
        self.tell(Event("replaced", [self.match.tree.root.follow(path)], news))

    def undo(self) -> None:
        self.reopen((change := self.history.undo()).before, f"Undone: {change.label}.")

    def redo(self) -> None:
        self.reopen((change := self.history.redo()).after, f"Redone: {change.label}.")

    def stored_elsewhere(self, name: str) -> None:
        if self.history.follow(name, path := self.shown.path):
            self.match = self.session.match
            self.tell(Event("changed", [self.match.tree.root.follow(path)]))
