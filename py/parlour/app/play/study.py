"""The referee of the analysis board: a part becomes a node, on a side line if need be."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.api import load
from parlour.app.analysis import GameAnalysis, as_played
from parlour.app.history import Change, History
from parlour.app.play.referee import Event, Referee, Turn
from parlour.app.session import Session
from parlour.core import editing, parts
from parlour.core.errors import Error
from parlour.core.language import msg, tr
from parlour.core.seating import people_of
from parlour.core.tree import AnyNode, Path
from parlour.publish.legends import Legends

_NOT_ALL_LEGAL = msg("Not all that followed is legal now. The old line is kept whole.")


class Fork(NamedTuple):
    """How a game's analysis became a study."""

    game: Session
    study: Session
    change: Change


class StudyReferee(Referee):
    explores, shared = True, False

    def __init__(self, session: Session) -> None:
        super().__init__(session.match, people_of(session.match))
        self.session, self.history = session, History(session)
        self.replacing: AnyNode | None = None
        """The end of the part that the next one played is to take the place of."""
        self.problem = ""
        """What has been refused, until something else is done."""
        self.legends = Legends(self.match, session.about)
        self._fork: Fork | None = None

    @property
    def game(self) -> Session | None:
        """The game as it was played, if this is its analysis."""
        return self.session.game if isinstance(self.session, GameAnalysis) else None

    @property
    def you(self) -> int | None:
        return super().you if self.game and not self.game.foreign else None

    def turn_at(self, node: AnyNode) -> Turn | None:
        return Turn(node.position) if node.to_move else None

    def why_not(self, node: AnyNode) -> str:
        return msg("the game is over")

    # Lines

    def _play(self, node: AnyNode, seat: int, moves: Sequence[Any]) -> None:
        self.add(node, moves)

    def add(self, start: AnyNode, moves: Sequence[Any], stop: int | None = None) -> None:
        """Add moves, or follow them if they are there, and show the last or the one at `stop`."""
        before = self.shown.path
        if self.replacing and start is parts.start_of(self.replacing):
            self.legends.take_in(moving=True)
            node, whole = editing.replace(self.match, self.replacing, moves)
            news = "" if whole else tr(_NOT_ALL_LEGAL)
            # Translators: A change, as it is named after "Undone:" or "Redone:".
            self.edited(msg("replacing the move"), before, node, news)
        else:
            node = editing.extend(self.match, start, moves, fixed=bool(self.game))
            shown = next(step for step in node.back() if step.ply <= (stop or step.ply))
            # Translators: A change, as it is named after "Undone:" or "Redone:".
            self.edited(msg("the move"), before, shown)
        self.session.app.sound("move")

    def promote(self, fully: bool) -> None:
        before = self.shown.path
        editing.promote(self.match, self.shown, fully)
        # Translators: A change, as it is named after "Undone:" or "Redone:".
        self.edited(msg("promoting the line"), before, self.shown)

    def delete(self) -> None:
        before, node = self.shown.path, editing.delete(self.match, self.shown)
        # Translators: A change, as it is named after "Undone:" or "Redone:".
        self.edited(msg("deleting the line"), before, node, tr("Deleted. Undo brings it back."))

    # Saving

    def edited(self, label: str, before: Path, node: AnyNode, news: str = "") -> None:
        self.tell(Event("replaced", [node]))
        self.save(label, before, news=news)

    def save(
        self, label: str, before: Path | None = None, typing: bool = False, news: str = ""
    ) -> None:
        """The match has changed. A change to a game as it was played makes a study of it."""
        here, game = self.shown.path, self.game
        if game and as_played(self.match) != as_played(game.match):
            self._make_study()
        try:
            self._commit(label, here if before is None else before, here, typing)
            if game and not self.game:
                self._fork = Fork(game, self.session, self.history.done[-1])
        except Error as error:
            self.reopen(here)
            self.problem = tr("This is not saved: {cause}.", cause=error)
        self.tell(Event("changed", news=news))

    def _make_study(self) -> None:
        app, text, date = self.session.app, self.session.entry.text, self.match.tags.get("Date")
        self.session = self.history.session = Session.new(app, "study", self.match)
        self.match.tags |= {"Date": date} if date else {}
        self.session.entry.text = text
        app.toast(tr("This is now a study of its own. The game stays as it was played."))

    def _commit(self, label: str, before: Path, after: Path, typing: bool) -> None:
        """Legends that were beside the record go into it, and into the one that Undo returns to."""
        session, fields = self.session, self.legends.fields
        self.legends.take_in()
        if fields:
            earlier = load(session.entry.text)
            Legends(earlier, fields).take_in()
            session.entry.text = earlier.record()
        self.history.commit(label, before, after, typing)
        if fields:
            session.save()
            session.remember(**dict.fromkeys(fields))
            self.legends = Legends(self.match, {})

    def reopen(self, path: Path, news: str = "", kind: str = "replaced") -> None:
        """The session has another version of the record."""
        self.match = self.session.match
        self.legends = Legends(self.match, self.session.about)
        self.tell(Event(kind, [self.match.tree.root.follow(path)], news))

    def undo(self) -> None:
        """Without the change that made it, a study is the game's analysis again."""
        fork = self._fork if self._fork and self._fork.change is self.history.done[-1] else None
        change = self.history.undo()
        if fork and not fork.game.deleted:
            self.session.app.library.forget(self.session.entry.name)
            fork.game.follow(fork.game.entry.name)
            self.session = self.history.session = GameAnalysis(fork.game)
        self._fork = fork._replace(change=change) if fork else self._fork
        self.reopen(change.before, tr("Undone: {change}.", change=change.label))

    def redo(self) -> None:
        fork = self._fork if self._fork and self._fork.change is self.history.undone[-1] else None
        if fork:
            self.session = self.history.session = fork.study
        change = self.history.redo()
        self._fork = fork._replace(change=change) if fork else self._fork
        self.reopen(change.after, tr("Redone: {change}.", change=change.label))

    def stored_elsewhere(self, name: str) -> None:
        if self.history.follow(name, path := self.shown.path):
            self.reopen(path, kind="changed")
