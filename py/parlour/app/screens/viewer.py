"""A diagram or a replay opened from a URL alone, inside someone else's page."""

from collections.abc import Mapping
from typing import Any

import htpy as h
from markupsafe import Markup

from parlour.app import addresses
from parlour.app.play.referee import Referee
from parlour.app.play.status import looking
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.core.tree import AnyNode
from parlour.drawing.diagram import diagram, seat_of_detail
from parlour.drawing.scene import Scene
from parlour.drawing.words import title
from parlour.match import AnyMatch
from parlour.publish.links import link


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    match = addresses.match_in(address)
    node, detail = addresses.node_in(address, match), address.get("garden")
    return (Replay if address["embed"] == "replay" else Diagram)(app, match, node, detail)


class Replay(BoardScreen):
    def __init__(self, app: App, match: AnyMatch, node: AnyNode, detail: str | None) -> None:
        super().__init__(app)
        self.set_referee(Referee(match), node)
        self.title, self.detail = title(match.game.view, match), detail
        self.seat = seat_of_detail(match.game.view, match, detail)

    def scene(self) -> Scene[Any, Any]:
        scene = super().scene()
        return scene._replace(focus=self.board.focus or self.seat) if self.seat else scene

    def way_on(self, text: str, **keys: object) -> h.Node:
        at, then = self.match.place(self.board.node)
        url = link(self.match, self.app.base_url, **keys, at=at, then=then or None)
        return h.a(".button", href=url, target="_blank")[text]

    def view(self) -> h.Node:
        caption = self.match.tags.get("Caption")
        side = [
            caption and h.p(".muted")[caption],
            self.moves(),
            self.reader(),
            self.way_on("Play on from here"),
        ]
        return self.layout(self.status(*looking(self.board)[1:], kind="steady"), side)


class Diagram(Replay):
    steps = False

    def view(self) -> h.Node:
        shown, view = self.match.line_to(self.board.node), self.match.game.view
        svg = diagram(view, shown, seat=self.seat, theme=self.app.theme, detail=self.detail).svg
        return h.main(".diagram", data_played=self.board.node.ply)[
            h.h1(".unseen")[self.title],
            Markup(svg),
            self.way_on("Open in Parlour", page="analysis"),
        ]
