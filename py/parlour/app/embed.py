"""A window inside another page, which commands it by messages. See docs/embedding.md."""

from typing import Any

from parlour.app import addresses
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.problem import Problem
from parlour.app.services import MESSAGE_VERSION
from parlour.app.window import Window
from parlour.core.errors import BadOption, Error
from parlour.core.seating import players_of
from parlour.core.tree import AnyNode
from parlour.records import links

_NEEDS = {"load": "record", "goto": "at", "play": "move"}


class EmbeddedWindow(Window):
    loaded: str | None = None
    """The address that `reset` goes back to. It holds the record, and so the deal."""
    _shown: object = None

    def route(self, fragment: str | None = None, wait: bool = True) -> None:
        super().route(fragment, wait)
        if isinstance(self.screen, Problem):
            self.app.tell_host("error", message=self.screen.reason)
        elif isinstance(self.screen, BoardScreen):
            match, at = self.screen.match, self.screen.board.node.ply
            if fragment is None:
                dealt = "game" in links.read_fragment(self.app.page.address())
                fork, then = match.place(self.screen.board.node)
                keys = {"at": fork, "then": then or None}
                self.loaded = self._address_for(match.record(), keys) if dealt else None
            self.app.tell_host("ready", game=match.game.name, at=at, moves=match.moves)

    def _draw(self) -> None:
        super()._draw()
        if isinstance(self.screen, BoardScreen):
            node = self.screen.board.node
            moves = [str(step.move) for step in node.back() if step.parent][::-1]
            if self._shown not in (None, shown := (node.position, moves)):
                self.app.tell_host("position", at=node.ply, moves=moves)
            self._shown = shown

    def receive(self, message: object) -> None:
        if isinstance(message, dict) and "parlour" in message:
            try:
                self._obey(message)
            except Error as error:
                self.app.tell_host("error", message=str(error))

    def _obey(self, message: dict[str, Any]) -> None:
        if message["parlour"] != MESSAGE_VERSION:
            raise BadOption(f"this board speaks version {MESSAGE_VERSION} of the messages")
        kind, screen = message.get("type"), self.screen
        _check_fields(message)
        if kind == "load":
            self._load(message)
        elif kind == "reset":
            self.route(self.loaded)
        elif kind not in ("goto", "play"):
            raise BadOption("type must be load, goto, play or reset")
        elif not isinstance(screen, BoardScreen):
            raise BadOption("no game is loaded")
        else:
            if kind == "goto":
                screen.sent_to(self._node_for(message, screen))
            else:
                screen.board.type(message["move"])
            self.app.redraw()

    def _load(self, message: dict[str, Any]) -> None:
        """Open a record as the same kind of embed. A refused one leaves the board as it was."""
        match = addresses.written(self.app.rules, message["record"])
        keys = {key: message.get(key) for key in ("at", "then", "to", "seats", "reader")}
        old = players_of(self.screen.match) if isinstance(self.screen, BoardScreen) else []
        if len(old) == len(match.seats) and not any(map(match.level, match.seats)):
            keys["seats"] = keys["seats"] or ",".join(old)
        # Written out again, an illegal side line would pass for a comment.
        fragment = self._address_for(message["record"] if match.warnings else match.record(), keys)
        if isinstance(trial := self.screen_for(fragment), Problem):
            raise BadOption(trial.reason)
        self.loaded = fragment
        self.route(fragment)

    def _address_for(self, record: str, keys: dict[str, Any]) -> str:
        page = addresses.keys_in(self.app.page.address())
        return links.fragment(r=links.pack(record), **keys, **page)

    def _node_for(self, message: dict[str, Any], screen: BoardScreen) -> AnyNode:
        """Moves that are new to the record become a side line, so the game itself stays."""
        at = addresses.number_in({"at": str(message["at"])}, "at")
        then, match = message.get("then") or "", screen.match
        match.at(match.end.ply).reach(at, then)  # A refusal must find the match unchanged.
        return match.reach(at, then, fixed=True)


def _check_fields(message: dict[str, Any]) -> None:
    kind = str(message.get("type"))
    if kind in _NEEDS and message.get(_NEEDS[kind]) is None:
        raise BadOption(f"a {kind} message needs the field {_NEEDS[kind]}")
    for field in ("record", "move", "then", "seats", "reader"):
        if not isinstance(message.get(field), str | None):
            raise BadOption(f"the field {field} must be text")
