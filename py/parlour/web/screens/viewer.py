"""A diagram or a replay opened from a URL alone, inside someone else's page."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h
from markupsafe import Markup

from parlour.core import scene
from parlour.core.diagram import check_detail, diagram
from parlour.export.snippets import link
from parlour.web import routes
from parlour.web.board_screen import BoardScreen
from parlour.web.table import Table

if TYPE_CHECKING:
    from collections.abc import Mapping

    from parlour.web.app import App
    from parlour.web.screen import Screen


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    match = routes.match_in(address)
    table = Table(match, app.settings, (), routes.ply_in(address, match))
    if address["embed"] == "replay":
        return Replay(app, table)
    check_detail(match, address.get("garden"))
    return Diagram(app, table, address.get("garden"))


class Replay(BoardScreen):
    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app, table)
        self.title = scene.title(table.match)

    def why_no_move(self) -> str:
        return "this board only shows a game"

    def view(self) -> h.Node:
        url = link(self.match, self.app.base_url, at=self.table.ply)
        caption = self.match.tags.get("Caption")
        side = [
            caption and h.p(".muted")[caption],
            self.move_list(),
            self.comment(),
            self.reader(),
            h.a(".button", href=url, target="_blank")["Play on from here"],
        ]
        return self.layout(self.looking_status(), side)


class Diagram(Replay):
    steps = False

    def __init__(self, app: App, table: Table, detail: str | None) -> None:
        super().__init__(app, table)
        self.detail = detail

    def view(self) -> h.Node:
        shown = self.match.at(self.table.ply)
        svg = diagram(shown, theme=self.app.theme, detail=self.detail).svg
        return h.main(".diagram", data_played=self.table.ply)[
            h.h1(".unseen")[self.title], Markup(svg)
        ]
