"""A diagram or a replay opened from a URL alone, inside someone else's page."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from parlour.app import addresses
from parlour.app.play.referee import Referee
from parlour.app.play.status import looking
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.move_list import move_list, stepper
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.core.language import tr
from parlour.core.parts import part_to
from parlour.core.tree import AnyNode
from parlour.drawing.diagram import diagram, legend_of, seat_of_detail
from parlour.drawing.scene import scene
from parlour.drawing.shapes import FONT
from parlour.publish.clip import Clip, clip
from parlour.publish.links import link
from parlour.titles import title


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    match, detail = addresses.match_in(address, app.rules), address.get("garden")
    if address["embed"] == "diagram":
        return Diagram(app, Clip(match, addresses.node_in(address, match), 0), detail)
    if (to := addresses.number_in(address, "to")) is None:
        return Replay(app, Clip(match, addresses.node_in(address, match), 0), detail)
    at = addresses.number_in(address, "at") or 0
    node = addresses.node_in({**address, "at": str(at)}, match)
    return Replay(app, clip(match, node, at, to), detail)


class Replay(BoardScreen):
    def __init__(self, app: App, shown: Clip, detail: str | None) -> None:
        super().__init__(app)
        match, node, self.start = shown
        self.set_referee(Referee(match), node)
        self.title, self.detail = title(match), detail
        self.seat = seat_of_detail(match.game.view, match, detail)
        self.legend = legend_of(match, node)
        self._commented = any(n.note.words for n in match.node(self.start).walk())

    def look_at(self, node: AnyNode) -> None:
        super().look_at(node if node.ply >= self.start else self.match.node(self.start))

    def way_on(self, text: str, **keys: object) -> h.Node:
        at, then = self.match.place(self.board.node)
        url = link(self.match, self.app.base_url, **keys, at=at, then=then or None)
        return h.a(".button", href=url, target="_blank")[text]

    def _detail(self) -> h.Node:
        """The picture that the replay's file has, in place of the whole table."""
        view, node = self.match.game.view, self.board.node
        shown = scene(self.match, node, self.board.names, self.seat)
        picture = view.picture(shown, self.detail)
        return h.svg(
            ".detail",
            viewBox=f"0 0 {picture.width} {picture.height}",
            role="img",
            aria_label=self.legend.alt or view.read_out(shown, self.detail),
            font_family=FONT,
            data_played=node.ply,
        )[picture.body]

    def _comment(self) -> h.Node:
        """It has room of its own at every move, which only a long comment outgrows."""
        node = self.board.node
        words = " ".join(step.note.words for step in part_to(node) or [node]).strip()
        return self._commented and h.p(".comment")[words]

    def view(self) -> h.Node:
        return [
            h.header[h.h1(".unseen")[self.title]],
            h.main(f".play.replay.{self.match.game.key}-play" + ".commented" * self._commented)[
                h.div(".stage")[
                    self.legend.caption and h.p(".caption")[self.legend.caption],
                    self._detail() if self.detail else self.table(self.scene()),
                    h.div(".stepper")[stepper(self.board.node, self.start)],
                ],
                h.div(".side")[
                    self.status(*looking(self.board)[1:], kind="told"),
                    self._comment(),
                    move_list(
                        self.board, self.app.settings.notation, steps=False, start=self.start
                    ),
                    self.reader(),
                    self.way_on(tr("Play on from here")),
                ],
            ],
        ]


class Diagram(Replay):
    steps = False

    def view(self) -> h.Node:
        shown, view = self.match.line_to(self.board.node), self.match.game.view
        svg = diagram(view, shown, seat=self.seat, theme=self.app.theme, detail=self.detail).svg
        return h.main(".diagram", data_played=self.board.node.ply)[
            h.h1(".unseen")[self.title],
            Markup(svg),
            self.way_on(tr("Open in Parlour"), page="analysis", garden=self.detail),
        ]
