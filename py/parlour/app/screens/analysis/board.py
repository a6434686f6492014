"""The board itself: a study's tree, the node shown, and changing the lines."""

from dataclasses import asdict

from parlour.app.play.referee import Event
from parlour.app.play.study import StudyReferee
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.services import App
from parlour.app.session import Session, branch
from parlour.app.storage.board_view import BoardView
from parlour.core import parts
from parlour.core.seating import players_of, seat_players
from parlour.core.tree import AnyNode

OPPONENT = "bot3"


class StudyBoard(BoardScreen):
    overlays = True

    def __init__(self, app: App, session: Session, node: AnyNode | None) -> None:
        super().__init__(app)
        self.load(session, node)

    def load(self, session: Session, node: AnyNode | None = None) -> None:
        self.study, match, stored = StudyReferee(session), session.match, session.about.get("view")
        self.state = BoardView.read(stored)
        if not stored:
            self.state.panel = "review" if self.study.game else "write"
        elif node is None:
            node = match.node(max(0, min(self.state.ply, match.end.ply)))
            node = match.find(node.ply, self.state.then) or node
        self.set_referee(self.study, node or (match.tree.root if match.goal else match.end))

    def address(self) -> str:
        at, then = self.match.place(self.board.node)
        return self.study.session.address(at=at, then=then or None)

    def saved_as(self) -> str:
        """A game with its analysis is a study, wherever it goes."""
        return "study" if self.study.game else self.study.session.entry.name

    def keep_view(self) -> None:
        self.state.ply, self.state.then = self.match.place(self.board.node)
        self.study.session.remember(view=asdict(self.state))

    def look_at(self, node: AnyNode) -> None:
        self.board.look_at(node)
        self.on_event(Event("replaced", [node]))

    def on_event(self, event: Event) -> None:
        """The view is kept unless the change is another tab's, which would answer in kind."""
        super().on_event(event)
        if event.nodes:
            self.study.replacing = None
            self.looked()
        if event.kind == "replaced":
            self.study.problem = self.open_dialog = ""
            self.app.page.announce(self.spoken())
        if event.kind == "replaced" or not event.nodes:
            self.keep_view()

    def catch_up(self) -> None:
        for prefix in ("", "about:"):
            self.stored_elsewhere(prefix + self.study.session.entry.name)

    def looked(self) -> None:
        """Another node is shown, or the record has been replaced."""

    def do_undo(self) -> None:
        self.study.undo()

    def do_redo(self) -> None:
        self.study.redo()

    def do_restore(self) -> None:
        self.study.session.save()

    def do_replace(self) -> None:
        old = parts.end_of(self.board.node)
        self.look_at(parts.start_of(old))
        self.study.replacing, self.board.focus, self.board.resting = old, None, False

    def do_promote(self, how: str = "") -> None:
        self.study.promote(fully=how == "main")

    def do_delete(self) -> None:
        self.study.delete()

    def do_rejoin(self) -> None:
        self.look_at(self.match.tree.last_on_main(self.board.node))

    def do_again(self) -> None:
        """Play from here. Unless one person played the record, bots take the other seats."""
        match = branch(self.match, self.board.node)
        players = players_of(match)
        if players.count("human") != 1:
            players = ["human" if seat == match.to_move else OPPONENT for seat in match.seats]
            match.tags = {k: v for k, v in match.tags.items() if not k.startswith("Seat")}
        seat_players(match, players)
        self.app.page.go(Session.new(self.app, "game", match).address())
