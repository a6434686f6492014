"""The board itself: a study's tree, the node shown, and changing the lines."""

from dataclasses import asdict
from typing import Any

from parlour.app.play import seats
from parlour.app.play.commands import Part
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.services import App
from parlour.app.session import Session, branch
from parlour.app.storage.board_view import BoardView
from parlour.app.study import Study
from parlour.core import editing, parts
from parlour.core.errors import Error
from parlour.core.seating import players_of, seat_players
from parlour.core.tree import AnyNode, Path

OPPONENT = "bot3"


class StudyBoard(BoardScreen):
    overlays = True

    def __init__(self, app: App, session: Session, node: AnyNode | None) -> None:
        super().__init__(app)
        self.take_up(session, node)

    def take_up(self, session: Session, node: AnyNode | None = None) -> None:
        self.study, match, stored = Study(session), session.match, session.about.get("view")
        self.state = BoardView.read(stored)
        self.problem = ""
        """What has been refused, until something else is done."""
        if not stored:
            self.state.panel = "review" if self.study.game else "write"
        elif node is None:
            node = match.node(max(0, min(self.state.ply, match.end.ply)))
            side = (n for n in node.walk() if n.ply == node.ply + len(self.state.then.split()))
            node = next((n for n in side if match.place(n) == (node.ply, self.state.then)), node)
        self._sit_at(node or (match.tree.root if match.goal else match.end))

    def _sit_at(self, node: AnyNode) -> None:
        match = self.study.match
        self.sit(match, seats.only(match, *match.seats), node, author=True)
        people = [seat for seat in match.seats if not match.level(seat)]
        self.board.you = people[0] if self.study.game and len(people) == 1 else None
        self._show(node)

    def _show(self, node: AnyNode) -> None:
        self.replacing: AnyNode | None = None
        """The end of the part that the next one played is to take the place of."""
        self.loop.look_at(node, playable=True)
        self.board.focus = node.seat if node.parent and not node.position.mid_part else None
        self.board.resting = self.board.focus is not None
        self.untouched = self.board.gesture

    def address(self) -> str:
        at, then = self.match.place(self.board.node)
        return self.study.session.address(at=at, then=then or None)

    def keep_view(self) -> None:
        self.state.ply, self.state.then = self.match.place(self.board.node)
        self.study.session.remember(view=asdict(self.state))

    def look_at(self, node: AnyNode) -> None:
        self.problem = ""
        self._show(node)
        self.looked()
        self.keep_view()
        self.app.page.announce(self.spoken())

    def looked(self) -> None:
        """Another node is shown, or the record has been replaced."""

    # Saving

    def save(self, label: str, before: Path | None = None, typing: bool = False) -> None:
        """The match has been changed, and the node to come back to is the one shown."""
        here = self.board.node.path
        try:
            self.study.commit(label, here if before is None else before, here, typing)
        except Error as error:
            self._sit_at(self.study.match.tree.root.follow(here))
            self.problem = f"This is not saved: {error}."
        self.keep_view()

    def reopen(self, path: Path) -> None:
        self._sit_at(node := self.study.match.tree.root.follow(path))
        self.look_at(node)

    def do_undo(self) -> None:
        self.reopen((step := self.study.history.undo()).before)
        self.app.toast(f"Undone: {step.label}.")

    def do_redo(self) -> None:
        self.reopen((step := self.study.history.redo()).after)
        self.app.toast(f"Redone: {step.label}.")

    def do_restore(self) -> None:
        self.study.session.save()

    def stored_elsewhere(self, name: str) -> None:
        if self.study.history.follow(name, path := self.board.node.path):
            self._sit_at(self.study.match.tree.root.follow(path))
            self.looked()

    # Lines

    def commit(self, part: Part) -> None:
        if part.node is self.board.node:
            self.play(part.node, part.moves)

    def play(self, start: AnyNode, moves: Any, stop: int | None = None) -> None:
        """Add moves, or follow them if they are there, and show the last or the one at `stop`."""
        before, old = self.board.node.path, self.replacing
        if old and start is self.board.node:
            node, whole = editing.replace(self.match, old, moves)
            self.edited("replacing the move", before, node)
            if not whole:
                self.app.toast("Not all that followed is legal now. The old line is kept whole.")
        else:
            node = editing.extend(self.match, start, moves, fixed=bool(self.study.game))
            self.edited(
                "the move", before, next(n for n in node.back() if n.ply <= (stop or n.ply))
            )
        self.app.sound("move")

    def edited(self, label: str, before: Path, node: AnyNode) -> None:
        self.open_dialog = ""
        self.look_at(node)
        self.save(label, before)

    def do_replace(self) -> None:
        old = parts.end_of(self.board.node)
        self.look_at(parts.start_of(old))
        self.open_dialog, self.replacing = "", old
        self.board.focus, self.board.resting = None, False

    def do_promote(self, how: str = "") -> None:
        before = self.board.node.path
        editing.promote(self.match, self.board.node, fully=how == "main")
        self.edited("promoting the line", before, self.board.node)

    def do_delete(self) -> None:
        before = self.board.node.path
        self.edited("deleting the line", before, editing.delete(self.match, self.board.node))
        self.app.toast("Deleted. Undo brings it back.")

    def do_rejoin(self) -> None:
        self.look_at(self.match.node(self.match.place(self.board.node)[0]))

    def do_again(self) -> None:
        """Play from here. Unless one person played the record, bots take the other seats."""
        match = branch(self.match, self.board.node)
        players = players_of(match)
        if players.count("human") != 1:
            players = ["human" if seat == match.to_move else OPPONENT for seat in match.seats]
            match.tags = {k: v for k, v in match.tags.items() if not k.startswith("Seat")}
        seat_players(match, players)
        self.app.page.go(Session.new(self.app, "game", match).address())
