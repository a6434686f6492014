"""The EVL board as SVG: inlaid wood, stacks seen from the side, and a move being built.

What a tap draws is cached apart from its place, or written out: htpy is slow at attributes.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup

from parlour.drawing import shapes
from parlour.drawing.markup import joined, render
from parlour.drawing.picture import Picture, art, layer
from parlour.drawing.scene import Scene
from parlour.drawing.shapes import ARROW, HALO, MARK, Point, at, label, points
from parlour.evl.rules.board import CELLS, COLUMNS, ROWS, flat_top, tiling
from parlour.evl.rules.influence import endangered, reach
from parlour.evl.rules.position import SIDES, Move, Position
from parlour.evl.view import geometry
from parlour.evl.view.geometry import HEIGHT, WIDTH, heptagons, pentagons
from parlour.evl.view.gestures import Gesture

EvlScene = Scene[Position, Move]

DEFS = art(__package__)
FILLS = {"b": "#232939", "w": "#fff8e7"}
_EMBLEMS = {"b": "#7d88a6", "w": "#c4ad7c"}
_MAPLE = ("#e6bd7e", "#dcae6b", "#e2b675", "#d8a763")
_CHERRY, _SEAM, _BRASS = "#a2602f", "#4a2a14", "#e5c88f"
_PIECE_HEIGHT = 29


_SLOT = Markup("<g></g>")
"""Stands for what is not there, so that the DOM patch need not move up all that follows it."""


def board(scene: EvlScene) -> Picture:
    position, corners = scene.position, scene.position.setup.corners
    gesture: Gesture | None = scene.gesture
    shown = gesture.preview if gesture else position
    notes = (
        shapes.drawn(
            shape,
            [geometry.centre_of(name, corners) for name in shape.cells],
            84 if len(shape.cells) > 1 or shape.cells[0] in CELLS else 50,
        )
        for shape in scene.shapes
    )
    layers = (
        _territory(scene, shown),
        _crowns(scene),
        _underlay(scene),
        _stacks(scene, shown),
        [_influence(shown)] if scene.overlay else [],
        _prompts(gesture, scene.live) if gesture else [],
        notes,
    )
    return Picture(tuple(map(layer, layers)), WIDTH, HEIGHT, _ground(corners, scene.coordinates))


@cache
def _ground(corners: str, coordinates: bool) -> Markup:
    return _wood(corners) + _coordinates(corners) * coordinates


def _wood(corners: str) -> Markup:
    cells = heptagons(corners)
    inlay = h.g(stroke=_SEAM, stroke_width=4, stroke_linejoin="round")[
        (h.polygon(points=shape.outline, fill=_CHERRY) for shape in pentagons(corners)),
        (
            h.polygon(points=shape.outline, fill=_MAPLE[flat_top(n, corners) + n % 3 // 2 * 2])
            for n, shape in enumerate(cells)
        ),
    ]
    grain = (
        h.use(
            href="#pl-evl-grain", transform=f"{at(shape.centre)} rotate({n * 360 * 3 // 7 % 360})"
        )
        for n, shape in enumerate(cells)
    )
    keys = (
        _key(cells[cell].centre, cells[other].centre)
        for cell, links in enumerate(tiling(corners, "opposite").links)
        for other in links
        if other > cell
    )
    return render(
        h.rect(width=WIDTH, height=HEIGHT, rx=40, fill="url(#pl-evl-frame)"),
        h.rect(
            {"x": 9, "y": 9, "width": WIDTH - 18, "height": HEIGHT - 18, "rx": 32},
            fill="none",
            stroke=_BRASS,
            stroke_opacity="0.35",
            stroke_width=2,
        ),
        inlay,
        grain,
        keys,
        h.rect(width=WIDTH, height=HEIGHT, rx=40, fill="url(#pl-evl-sheen)", opacity="0.6"),
    )


def _key(one: Point, another: Point) -> h.Element:
    """A butterfly joint across a shared edge shows that two heptagons are linked."""
    angle = math.degrees(math.atan2(another[1] - one[1], another[0] - one[0]))
    middle = shapes.towards(one, another, geometry.APOTHEM)
    return h.use(href="#pl-evl-key", transform=f"{at(middle)} rotate({angle:.0f})")


def _coordinates(corners: str) -> Markup:
    cells = heptagons(corners)
    letters = ((CELLS[n][0], (cells[n].centre[0], HEIGHT - 32)) for n in range(COLUMNS))
    numbers = ((str(n + 1), (31, cells[n * COLUMNS].centre[1])) for n in range(ROWS))
    texts = (label(text, point, 32, _BRASS) for text, point in (*letters, *numbers))
    return render(h.g(aria_hidden="true")[texts])


def _territory(scene: EvlScene, shown: Position) -> Iterator[Markup]:
    position = scene.position
    before = scene.recent[-1].before if scene.recent else position
    corners, floods = position.setup.corners, []
    for n, owner in enumerate(shown.pentagons):
        state = "promised" * (owner != position.pentagons[n])
        if scene.animate and not state and owner != before.pentagons[n]:
            flood = pentagon(corners, n, owner, "")
            floods.append(Markup(f'<g class="flood" id="flood-{scene.ply}-{n}">{flood}</g>'))
            owner = before.pentagons[n]
        yield _SLOT if owner == "." else Markup(f"<g>{pentagon(corners, n, owner, state)}</g>")
    yield from floods


@cache
def pentagon(corners: str, index: int, owner: str, state: str) -> Markup:
    shape = pentagons(corners)[index]
    face = _glaze(owner, state)[Markup(f'<polygon points="{shape.outline}"></polygon>')]
    return render(face) + shapes.placed(shape.centre, _emblem(owner))


@cache
def _glaze(owner: str, state: str) -> h.Element:
    promised = state == "promised"
    return h.g(
        class_=state or None,
        fill=FILLS[owner],
        fill_opacity="0.75" if promised else None,
        stroke=ARROW if promised else _SEAM,
        stroke_width=8 if promised else 4,
        stroke_dasharray="16 10" if promised else None,
        stroke_linejoin="round",
    )


@cache
def _emblem(owner: str) -> Markup:
    ink, ring = _EMBLEMS[owner], owner == "b"
    return render(
        h.circle(r=17 if ring else 6, fill="none" if ring else ink, stroke=ink, stroke_width=5)
    )


def _crowns(scene: EvlScene) -> Iterator[Markup]:
    """The winner's pentagons are edged with brass, one after another."""
    if scene.winners and len(scene.winners) == 1:
        position, side = scene.position, SIDES[scene.winners[0] - 1]
        held = zip(pentagons(position.setup.corners), position.pentagons, strict=True)
        for n, shape in enumerate(shape for shape, owner in held if owner == side):
            crown = h.polygon(
                class_={"crown": scene.animate},
                points=shape.outline,
                fill="none",
                stroke="#ffd45e",
                stroke_width=10,
                stroke_linejoin="round",
                style=f"--nth:{n}",
            )
            yield render(crown)


def _underlay(scene: EvlScene) -> Iterator[Markup]:
    """The last move, and the path being built."""
    corners = scene.position.setup.corners
    if scene.recent:
        yield _trail(corners, scene.recent[-1].move.path, False)
    if scene.gesture:
        yield _trail(corners, scene.gesture.path, True)


@lru_cache(maxsize=16)
def _trail(corners: str, path: tuple[int, ...], building: bool) -> Markup:
    tints = joined(_tint(corners, cell, building) for cell in path)
    if len(path) < 2:
        return tints
    line = points(heptagons(corners)[cell].centre for cell in path)
    return tints + render(_pen(building)[Markup(f'<polyline points="{line}"></polyline>')])


@cache
def _pen(building: bool) -> h.Element:
    return h.g(
        fill="none",
        stroke=ARROW if building else _SEAM,
        stroke_opacity=None if building else "0.6",
        stroke_width=16 if building else 13,
        stroke_dasharray=None if building else "0 26",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


@cache
def _tint(corners: str, cell: int, building: bool) -> Markup:
    shape = heptagons(corners)[cell]
    outline = points(shapes.towards(corner, shape.centre, 9) for corner in shape.corners)
    fill, edge, width = ("#bfe6f2", ARROW, 7) if building else ("#fff3c9", "#fff8df", 5)
    return Markup(
        f'<polygon points="{outline}" fill="{fill}" fill-opacity="0.6" stroke="{edge}" '
        f'stroke-width="{width}" stroke-linejoin="round"></polygon>'
    )


def _stacks(scene: EvlScene, shown: Position) -> Iterator[Markup]:
    """Resting pieces, then those of the last move, which the style sheet walks into place."""
    corners = shown.setup.corners
    last = scene.recent[-1] if scene.animate and scene.recent and shown == scene.position else None
    path = last.move.path if last else ()
    resting = {cell: len(last.before.stacks[cell]) for cell in path} if last else {}
    for cell, pieces in enumerate(shown.stacks):
        yield stack(corners, cell, pieces, 0, resting.get(cell, len(pieces))) if pieces else _SLOT
    for steps, cell in enumerate(path):
        if pieces := shown.stacks[cell]:
            end = heptagons(corners)[cell].centre
            route = [heptagons(corners)[n].centre for n in path[:steps]]
            style = ";".join(
                f"--p{n}:translate({x - end[0]:.0f}px,{y - end[1] - 24 * bool(n):.0f}px)"
                for n, (x, y) in enumerate(route)
            )
            walker = stack(corners, cell, pieces, resting[cell], len(pieces))
            names = f'id="walk-{scene.ply}-{steps}" class="walk-{steps}"'
            yield Markup(f'<g {names} style="{style}">{walker}</g>')


@lru_cache(maxsize=512)
def stack(corners: str, cell: int, pieces: str, first: int, last: int) -> Markup:
    """Pieces `first` up to `last` of a stack, which is centred on its heptagon."""
    return shapes.placed(heptagons(corners)[cell].centre, _discs(pieces, first, last))


@cache
def _discs(pieces: str, first: int, last: int) -> Markup:
    base = (len(pieces) - 1) * _PIECE_HEIGHT // 2 - 14
    shadow = f'<ellipse cx="5" cy="{base + 34}" rx="74" ry="38" fill="#3a1d08" opacity="0.3"/>'
    discs = (
        f'<use href="#pl-evl-{pieces[n]}" y="{base - n * _PIECE_HEIGHT}"></use>'
        for n in range(first, last)
    )
    return Markup(shadow * (first == 0 < last) + "".join(discs))


def _prompts(gesture: Gesture, live: bool) -> Iterator[Markup]:
    corners, path = gesture.position.setup.corners, gesture.path
    if not live:
        if len(path) > 1:
            yield shapes.arrow([heptagons(corners)[cell].centre for cell in path], 16)
        return
    for cell in gesture.onward:
        near = cell in gesture.position.setup.tiling.links[path[-1]]
        dot = _dot(near, bool(gesture.preview.stacks[cell]))
        yield shapes.placed(heptagons(corners)[cell].centre, dot)
    if path and gesture.move:
        x, y = heptagons(corners)[path[-1]].centre
        sign = "M-15 1l10 11L16-11" if len(path) > 1 else "M0-16V16M-16 0H16"
        yield shapes.placed((x + 58, y - 58), _badge(sign))


@cache
def _dot(near: bool, occupied: bool) -> Markup:
    dot = h.circle(".reach", r=27 if near else 18, fill=ARROW, stroke=HALO, stroke_width=5)
    dashes = None if near else "18 14"
    ring = h.circle(
        ".reach", r=86, fill="none", stroke=ARROW, stroke_width=9, stroke_dasharray=dashes
    )
    return render(ring if occupied else dot)


@cache
def _badge(sign: str) -> Markup:
    return render(
        h.g(stroke=HALO, stroke_linecap="round")[
            h.circle(r=34, fill=ARROW, stroke_width=5),
            h.path(d=sign, fill="none", stroke_width=8, stroke_linejoin="round"),
        ]
    )


@lru_cache(maxsize=16)
def _influence(position: Position) -> Markup:
    """A pennant on each heptagon that a side can take, and a warning on 3-stacks in danger."""
    cells = heptagons(position.setup.corners)
    pennants = (
        h.path(
            d=f"M{sign * 92}-24L{sign * 58} 0 {sign * 92} 24Z",
            transform=at(cells[cell].centre),
            fill=FILLS[side],
            stroke=FILLS[SIDES[side == "b"]],
        )
        for side, sign in zip(SIDES, (-1, 1), strict=True)
        for cell in sorted(reach(position, side))
    )
    warnings = (
        h.g(transform=at((cells[cell].centre[0] - 52, cells[cell].centre[1] - 62)))[
            h.path(d="M0-32L32 24H-32Z", fill=MARK, stroke=HALO), label("!", (0, 4), 38, HALO)
        ]
        for cell in endangered(position)
    )
    return render(h.g(".influence", stroke_width=4, stroke_linejoin="round")[pennants, warnings])
