"""The EVL table as HTML: both players' plaques, the board and a gesture's buttons."""

from collections.abc import Iterator
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from parlour.core.language import tr, trc, worded
from parlour.drawing.faces import face
from parlour.drawing.markup import div, joined, render, span
from parlour.drawing.widgets import button, hit, layered_board
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.position import PASS, SIDE_NAMES, SIDES
from parlour.evl.view import drawing, words
from parlour.evl.view.drawing import EvlScene
from parlour.evl.view.geometry import heptagons, pentagons
from parlour.evl.view.gestures import Gesture

_ENTRY = CELLS.index("d2")
_WON, _TO_WIN = render(h.i(".won")), render(h.i)


def table(scene: EvlScene) -> h.Node:
    position = scene.position
    plaques = (
        _plaque(
            side,
            name,
            position.pentagons.count(side),
            position.setup.target,
            position.reserve(side),
            side == position.side if scene.winners is None else scene.winners == (seat,),
            (*scene.levels, 0, 0)[seat - 1],
        )
        for seat, (side, name) in enumerate(zip(SIDES, scene.names, strict=True), 1)
    )
    return div(".evl")[
        joined(plaques),
        live_board(scene),
        div(".actions")[joined(_actions(scene.gesture)) if scene.live else None],
    ]


def live_board(scene: EvlScene) -> Markup:
    return layered_board(drawing.board(scene), joined(_cells(scene)), tr("The board"))


@cache
def piece(side: str) -> Markup:
    disc = h.use(href=f"#pl-evl-{side}")
    return render(h.svg(".piece", viewBox="-72 -38 144 104", aria_hidden="true")[disc])


def _cells(scene: EvlScene) -> Iterator[Markup]:
    position = scene.position
    gesture: Gesture | None = scene.gesture if scene.live else None
    entry = (scene.recent and scene.recent[-1].move.path[-1:]) or (_ENTRY,)
    for cell, pieces in enumerate(position.stacks):
        name = f"{CELLS[cell]}, {words.stack(pieces)}"
        if gesture and cell in gesture.path:
            name += ", " + (
                tr("on the path") if len(gesture.path) > 1 else trc("a stack", "selected")
            )
        elif gesture and cell in gesture.onward:
            name += ", " + tr("within reach")
        grab = bool(gesture) and len(pieces) > 1 and pieces[-1] == position.side
        outline = heptagons(position.setup.corners)[cell].outline
        yield hit(CELLS[cell], CELLS[cell], name, outline, cell in entry, grab)
    for name, shape in zip(PENTAGONS, pentagons(position.setup.corners), strict=True):
        if scene.pointing:
            yield hit(name, name, tr("{cell}, pentagon", cell=name), shape.outline, False)


@worded
@lru_cache(maxsize=32)
def _plaque(
    side: str, name: str, held: int, target: int, reserve: int, lit: bool, level: float
) -> Markup:
    side_name = tr(SIDE_NAMES[side])
    colour = name != side_name and span(".unseen")[f"{side_name} · "]
    return render(
        div(f".plaque.side-{side}" + ".to-move" * lit)[
            div(".token" + ".bot" * bool(level))[piece(side), face(level)],
            div(".who")[
                h.b(title=name)[name], h.small[colour, tr("{reserve} in reserve", reserve=reserve)]
            ],
            _race(held, target),
        ]
    )


@worded
@lru_cache(maxsize=32)
def _race(held: int, target: int) -> Markup:
    unit = trc("read after a score such as 3/10", "pentagons")
    return render(
        div(".race", aria_hidden="true")[_WON * min(held, target) + _TO_WIN * (target - held)],
        div(".score")[h.b[held], h.small[f"/{target}"], span(".unseen")[" ", unit]],
    )


def _actions(gesture: Gesture) -> Iterator[Markup]:
    if gesture.move == PASS:
        yield button("play", trc("a button: play no move", "Pass"), kind="primary")
    if not gesture.path:
        return
    yield button("cancel", tr("Cancel"), "close")
    if len(gesture.path) > 1:
        text = (
            tr("Play {move}", move=gesture.move)
            if gesture.move
            else trc("a button: play this move", "Play")
        )
        yield button("play", text, "check", kind="primary", enabled=bool(gesture.move))
    elif gesture.move:
        text = tr("Add a piece") if gesture.position.stacks[gesture.path[0]] else tr("Place here")
        yield button("play", text, "plus", kind="primary")
