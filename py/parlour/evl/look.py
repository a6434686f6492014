"""EVL's drawings, gestures and words, gathered as its `Look`."""

from collections.abc import Mapping, Sequence
from functools import cache

import htpy as h

from parlour.core import markup
from parlour.core.look import Manners, Picture, Scene
from parlour.core.markup import frozen, label
from parlour.core.text import brief
from parlour.evl import drawing, notation, table, words
from parlour.evl.board import CELLS
from parlour.evl.drawing import EvlScene
from parlour.evl.geometry import HEIGHT, WIDTH, centre_of
from parlour.evl.gestures import Gesture
from parlour.evl.rules import SIDE_NAMES, SIDES, Move, Position

_SHOWCASE = (
    "-,-,w,wwbw,-,-,-/-,b,-,w,-,bwww,w/-,bbbb,wb,-,bbb,w,-/b,-,-,b,-,-,ww ..ww.w/bb.w.w/b.bb.. b"
)


class EvlLook:
    tagline = "Build stacks, walk them, and take the ground between."
    credit = "A game by Kevin Kane, published by Nexus Games"
    defs = drawing.DEFS
    overlay = "Show reach and 3-stacks in danger"
    move_example = "c2 or c2-d2"
    value_name = "win chance"
    value_is_chance = True
    costly = 0.12
    link_warning = ""

    def showcase(self) -> Position:
        return notation.read_tags({"Position": _SHOWCASE})

    def seat_names(self, position: Position) -> tuple[str, ...]:
        return tuple(SIDE_NAMES.values())

    def gesture(self, position: Position, manners: Manners, moves: Sequence[Move] = ()) -> Gesture:
        return Gesture(position, manners.confirm, moves[0].path if moves else ())

    def table(self, scene: EvlScene) -> h.Node:
        return table.table(scene)

    def picture(self, scene: EvlScene, detail: str | None = None) -> Picture:
        """The board over a strip with both scores and whose turn it is."""
        y, position = HEIGHT + 56, scene.position
        strip: list[h.Node] = [
            label(words.state(scene), (WIDTH / 2, y), 38, "currentColor", weight=400)
        ]
        for side, name, score in zip(SIDES, scene.names, position.scores(), strict=True):
            x, step, anchor = (50, 56, "start") if side == "b" else (WIDTH - 50, -56, "end")
            text = f"{brief(name, 13)} {score}/{position.setup.target}"
            strip += [
                h.use(href=f"#pl-evl-{side}", transform=f"translate({x} {y - 8}) scale(.6)"),
                label(text, (x + step, y), 40, "currentColor", anchor),
            ]
        return Picture(drawing.board(scene).body + frozen(strip), WIDTH, y + 36)

    def thumbnail(self, position: Position) -> Picture:
        return drawing.board(Scene(position, (), coordinates=False))

    def details(self, position: Position) -> Mapping[str, str]:
        return {}

    def option_picture(self, tag: str, value: str) -> Picture | None:
        return _corner(tag, value) if tag in (notation.CAPTURE.tag, notation.CORNERS.tag) else None

    def describe(self, before: Position, move: Move) -> str:
        return words.describe(before, move)

    def read_out(self, scene: EvlScene, detail: str | None = None) -> str:
        return words.read_out(scene)


@cache
def _corner(tag: str, value: str) -> Picture:
    """The corner at a1, with a line for each pair that captures ab1, or each link from a1."""
    position = notation.read_tags({tag: value})
    tiling = position.setup.tiling
    if tag == notation.CAPTURE.tag:
        position = position._replace(pentagons="b" + position.pentagons[1:])
        pairs = [(a, b) for a in (0, 1) for b, pentagon in tiling.partners[a] if pentagon == 0]
    else:
        pairs = [(0, cell) for cell in tiling.links[0]]
    lines = (
        h.polyline(
            points=markup.points(centre_of(CELLS[cell], position.setup.corners) for cell in pair),
            stroke=colour,
            stroke_width=width,
            stroke_linecap="round",
        )
        for colour, width in ((markup.HALO, 30), (markup.ARROW, 18))
        for pair in pairs
    )
    board = drawing.board(Scene(position, (), coordinates=False)).body
    side = 560
    crop = h.svg(viewBox=f"0 {HEIGHT - side} {side} {side}", width=side, height=side)
    return Picture(frozen(crop[board, lines]), side, side)


LOOK = EvlLook()
