"""The messages between an embedded board and the page around it. See docs/embedding.md."""

from __future__ import annotations

import json
import math
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, create_proxy

from parlour.api import load
from parlour.core import links
from parlour.core.errors import BadOption, Error
from parlour.web import routes
from parlour.web.board_screen import BoardScreen
from parlour.web.screens.problem import Problem

if TYPE_CHECKING:
    from parlour.core.match import AnyMatch
    from parlour.web.app import App

VERSION = 1


class Host:
    def __init__(self, app: App) -> None:
        self.app = app
        self.loaded: str | None = None
        """The address made by the latest `load`, which `reset` goes back to."""
        js.addEventListener("message", create_proxy(self._receive))
        js.ResizeObserver.new(create_proxy(self._resized)).observe(js.document.body)

    def opened(self) -> None:
        screen = self.app.screen
        if isinstance(screen, Problem):
            self._send("error", message=screen.reason)
        elif isinstance(screen, BoardScreen):
            table = screen.table
            self._send("ready", game=table.match.game.name, at=table.ply, moves=table.match.moves)

    def moved(self, match: AnyMatch, start: int) -> None:
        for ply in range(start, len(match.played)):
            seat = match.positions[ply].to_move
            self._send("move", move=str(match.played[ply]), seat=seat, at=ply + 1)
        if match.to_move is None:
            self._send(
                "gameover", winners=match.winners(), scores=match.scores(), record=match.record()
            )

    def _send(self, kind: str, **fields: object) -> None:
        if js.parent != js.window:
            message = js.JSON.parse(json.dumps({"parlour": VERSION, "type": kind, **fields}))
            js.parent.postMessage(message, "*")

    def _resized(self, *_: object) -> None:
        self._send("resize", height=math.ceil(js.document.body.getBoundingClientRect().height))

    def _receive(self, event: Any) -> None:
        if js.parent == js.window or event.source != js.parent:
            return
        try:
            message = json.loads(js.JSON.stringify(event.data) or "null")
        except JsException:
            return
        if isinstance(message, dict) and "parlour" in message:
            try:
                self._obey(message)
            except Error as error:
                self._send("error", message=str(error))

    def _obey(self, message: dict[str, Any]) -> None:
        if message["parlour"] != VERSION:
            raise BadOption(f"this board speaks version {VERSION} of the messages")
        kind, screen = message.get("type"), self.app.screen
        if kind == "load":
            self._load(message)
        elif kind == "reset":
            self.app.route(self.loaded)
        elif kind not in ("goto", "play"):
            raise BadOption("type must be load, goto, play or reset")
        elif not isinstance(screen, BoardScreen):
            raise BadOption("no game is loaded")
        else:
            if kind == "goto":
                screen.do_goto(routes.ply_in({"at": str(message.get("at"))}, screen.match))
            else:
                screen.play_text(str(message.get("move")))
            self.app.redraw()

    def _load(self, message: dict[str, Any]) -> None:
        """Open a record as the same kind of embed. A refused one leaves the board as it was."""
        record = links.pack(load(message.get("record", "")).record())
        keys = {key: message.get(key) for key in ("at", "seats")}
        fragment = links.fragment(r=record, **keys, **routes.keys_in(js.location.hash))
        if isinstance(trial := routes.screen_for(self.app, fragment), Problem):
            raise BadOption(trial.reason)
        self.loaded = fragment
        self.app.route(fragment)
