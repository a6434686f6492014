"""EVL's drawings, gestures and words, gathered as its `GameView`."""

from collections.abc import Sequence

import htpy as h

from parlour.core.language import Message, msg, noun, tr, trn
from parlour.core.text import brief, listed
from parlour.drawing import shapes
from parlour.drawing.markup import render
from parlour.drawing.picture import Picture
from parlour.drawing.scene import Scene
from parlour.drawing.shapes import label
from parlour.drawing.view import Editor, Ending, GameView, InputOptions
from parlour.evl.rules import notation
from parlour.evl.rules.board import CELLS
from parlour.evl.rules.position import PASS, SIDE_NAMES, SIDES, Move, Position
from parlour.evl.view import advice, drawing, html, words
from parlour.evl.view.drawing import EvlScene
from parlour.evl.view.geometry import HEIGHT, WIDTH, centre_of
from parlour.evl.view.gestures import Gesture

_STACKS = "-,-,w,wwbw,-,-,-/-,b,-,w,-,bwww,w/-,bbbb,wb,-,bbb,w,-/b,-,-,b,-,-,ww"
_SHOWCASE = {"Position": f"{_STACKS} ..ww.w/bb.w.w/b.bb.. b"}


class EvlView(GameView[Position, Move]):
    first_piece = "#pl-evl-b"
    tagline = msg("Build stacks, walk them, and take the ground between.")
    credit = msg("A game by Kevin Kane, published by Nexus Games")
    showcase = _SHOWCASE
    defs = drawing.DEFS
    overlay = msg("Show reach and 3-stacks in danger")
    move_example = listed(("c2", "c2-d2"), "or")
    value_name = noun("value", "win chance")
    value_is_chance = True
    costly = 0.5
    bot_styles = (
        msg("Plays on a whim, and misses most long walks."),
        msg("Takes what it sees, and never asks what you will do next."),
        msg("Looks at your reply before it moves."),
        msg("Sets small traps, and punishes a loose 3-stack."),
        msg("Plans several moves ahead, with the odd slip."),
        msg("Thinks long and deep, and gives nothing away."),
    )
    table, describe = staticmethod(html.table), staticmethod(words.describe)
    word = staticmethod(advice.word)

    def seat_messages(self, seats: int) -> tuple[Message, ...]:
        return tuple(SIDE_NAMES.values())

    def gesture(
        self, position: Position, options: InputOptions, moves: Sequence[Move] = ()
    ) -> Gesture:
        return Gesture(
            position, options.confirm, moves[0].path if moves else (), suggested=bool(moves)
        )

    def shares_status(self, gesture: Gesture) -> bool:
        return bool(gesture.path) or gesture.move == PASS

    def picture(self, scene: EvlScene, detail: str | None = None) -> Picture:
        """The board over a strip with both scores and whose turn it is."""
        y, position = HEIGHT + 56, scene.position
        strip: list[h.Node] = []
        widest = 0.0
        for side, name, score in zip(SIDES, scene.names, position.scores(), strict=True):
            x, step, anchor = (50, 56, "start") if side == "b" else (WIDTH - 50, -56, "end")
            text = f"{brief(name, 16)} {score}/{position.setup.target}"
            size = shapes.fitted(text, 40, WIDTH * 0.29)
            widest = max(widest, 1.08 * size * shapes.text_width(text))  # It is bold.
            strip += [
                h.use(href=f"#pl-evl-{side}", transform=f"translate({x} {y - 8}) scale(.6)"),
                label(text, (x + step, y), size, "currentColor", anchor),
            ]
        state = words.state(scene)
        size = shapes.fitted(state, 38, WIDTH - 2 * (106 + widest))
        middle = label(state, (WIDTH / 2, y), size, "currentColor", weight=400)
        return drawing.board(scene).under(render(middle, strip))._replace(height=y + 36)

    def thumbnail(self, position: Position) -> Picture:
        return drawing.board(Scene(position, (), coordinates=False))

    def option_picture(self, tag: str, value: str) -> Picture | None:
        return _corner(tag, value) if tag in (notation.CAPTURE.tag, notation.CORNERS.tag) else None

    def cells_of(self, position: Position, moves: Sequence[Move]) -> list[tuple[str, ...]]:
        return [tuple(CELLS[cell] for cell in move.path) for move in moves if move.path]

    def read_out(self, scene: EvlScene, detail: str | None = None) -> str:
        return words.read_out(scene)

    def ending(self, position: Position) -> Ending:
        if max(position.scores()) < position.setup.target:
            return Ending(tr("Neither side could move."))
        return Ending(
            trn(
                "The race was to one pentagon.",
                "The race was to {n:words} pentagons.",
                position.setup.target,
            )
        )

    def as_text(self, position: Position) -> str:
        from parlour.evl.view import text

        return text.board(position)

    def editor(self, position: Position) -> Editor:
        from parlour.evl.view.editor import BoardEditor

        return BoardEditor(position)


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
            points=shapes.points(centre_of(CELLS[cell], position.setup.corners) for cell in pair),
            stroke=colour,
            stroke_width=width,
            stroke_linecap="round",
        )
        for colour, width in ((shapes.HALO, 30), (shapes.ARROW, 18))
        for pair in pairs
    )
    board = drawing.board(Scene(position, (), coordinates=False)).body
    side = 560
    crop = h.svg(viewBox=f"0 {HEIGHT - side} {side} {side}", width=side, height=side)
    return Picture((render(crop[board, lines]),), side, side)


VIEW = EvlView()
