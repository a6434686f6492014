"""Evenglow's tiles, gardens, cards and potions as SVG, for any edition."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from parlour.core.language import worded
from parlour.drawing import markup, shapes
from parlour.drawing.markup import render
from parlour.drawing.picture import Picture, art, layer
from parlour.drawing.shapes import at, label, points, polar
from parlour.evenglow.rules.edition import PLANTS, Edition
from parlour.evenglow.rules.garden import Garden, Group, Tile, potion_for, tally
from parlour.evenglow.rules.moves import Draft, Move, Plant, Swap, Transmute
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import advice
from parlour.evenglow.view.spaces import ACROSS, RADIUS, geometry

DEFS = art(__package__)

GROUNDS = {
    "V": "#1f5a3e",
    "L": "#357a45",
    "H": "#8250a8",
    "N": "#2f8bb0",
    "M": "#b5512b",
    "E": "#f3b3c3",
}
_GOLD, _INK = "#ffe27a", "#231a10"
_SPARKS = ((34, 44, 1.3), (82, 26, 0.8), (24, 108, 0.7), (-40, 52, 1.0), (-84, 24, 1.4))


class Light(NamedTuple):
    ink: str
    bed: str
    inner_bed: str
    edge: str
    outline: str


LIGHTS = (
    Light("#e9e6ff", "#211e57", "#38347f", "#6763b8", "#fff3b8"),
    Light("#4f2605", "#e9a040", "#fbd27f", "#b9701c", "#fffdf2"),
)


class Accents(NamedTuple):
    """What is picked out in a garden, by space."""

    tentative: frozenset[int] = frozenset()
    offered: frozenset[int] = frozenset()
    fresh: frozenset[int] = frozenset()
    """Changed in the seat's latest part."""
    animation: str = ""
    """Names this showing of the fresh tiles, if their points are to pop."""
    sprouting: frozenset[int] = frozenset()
    gain: int = 0
    """What the tentative tiles add to this garden."""
    harvested: frozenset[int] = frozenset()
    """Locked by the part being built, or by the seat's latest."""
    counted: str | None = None
    """While a final score is counted up, the plants so far. The last of them is lit."""


PLAIN = Accents()
_TILE, _GLAZE = "M0-54.5l47.5 27v55L0 54.5l-47.5-27v-55z", "M0-52.5l45.5 26v53L0 52.5l-45.5-26v-53z"
"""Written out for each tile: a `use` costs the browser a copy, and there can be 200 tiles."""


@lru_cache(maxsize=64)
def garden(
    edition: Edition,
    light: int,
    plot: Garden,
    family: bool,
    accents: Accents = PLAIN,
    numbers: bool = True,
) -> Picture:
    scored = tally(edition, plot.tiles, family)
    counted = PLANTS if accents.counted is None else accents.counted
    scoring = [group for group in scored.groups if group.points and group.plant in counted]
    lit = {space for group in scoring for space in group.spaces}
    width, height = geometry(edition).size

    def springing(spaces: frozenset[int], kind: str, piece: Markup) -> Markup:
        if not (accents.animation and spaces & accents.fresh):
            return piece
        name = f"{kind}-{accents.animation}-{light}-{min(spaces)}"
        return Markup(f'<g class="{kind}" id="{name}">{piece}</g>')

    def coin(group: Group) -> Markup:
        x, y = geometry(edition).centres[min(group.spaces)]
        return shapes.placed((x + 28, y - 33), springing(group.spaces, "pop", _coin(group.points)))

    def planted(space: int, shown: bool = True) -> Markup:
        return _planted(edition, space, plot.tiles[space] if shown else None, space in lit)

    accented = (
        _accent(edition, light, space, kind)
        for kind, spaces in (
            ("fresh", accents.fresh - accents.tentative),
            ("offered", accents.offered),
            ("tentative", accents.tentative),
        )
        for space in sorted(spaces)
    )
    ground = _sky(edition, light, numbers)
    # Each space has its own slot, so planting a tile moves no other node of the page.
    layers = (
        (planted(space, space not in accents.sprouting) for space in range(edition.size)),
        (springing(frozenset([n]), "sprout", planted(n)) for n in sorted(accents.sprouting)),
        [_total(sum(group.points for group in scoring), width, light)],
        [_borders(edition, light, tuple(g.spaces for g in scoring if g.plant not in "VL"))],
        accented,
        [_locks(edition, plot.locked)],
        _spotlight(edition, light, scoring, accents.counted),
        [*map(coin, scoring), *_news(edition, light, scored.groups, accents)],
    )
    return Picture(tuple(map(layer, layers)), width, height, ground)


def _spotlight(
    edition: Edition, light: int, scoring: Sequence[Group], counted: str | None
) -> Iterator[Markup]:
    """Everything is in shadow but the groups being counted."""
    if counted and counted[-1] in PLANTS:
        groups = [group.spaces for group in scoring if group.plant == counted[-1]]
        dark = set(range(edition.size)).difference(*groups)
        beds = "".join(bed(edition, space) for space in sorted(dark))
        yield render(h.path(d=beds, fill="#0d0b24", opacity="0.62"))
        yield render(h.g(".counted")[(_border(edition, light, spaces) for spaces in groups)])


def _news(
    edition: Edition, light: int, groups: Sequence[Group], accents: Accents
) -> Iterator[Markup]:
    """A potion rises in the sky, where it hides no tile; points rise from their tile."""
    centres = geometry(edition).centres
    x, y = 56.0, 54.0
    for plant, spaces, _ in groups:
        if spaces <= accents.harvested and (potion := potion_for(edition, plant, spaces)):
            bottle = h.g(".harvest", id=f"harvest-{accents.animation}-{light}-{min(spaces)}")[
                h.circle(r=40, fill=_GOLD, stroke="#fff", stroke_width=5),
                h.use(href=f"#pl-eg-{potion}", transform="scale(.66)"),
            ]
            yield shapes.placed((x, y), render(bottle))
            x += 22
    if accents.gain and accents.tentative:
        x, y = centres[min(accents.tentative)]
        name = f"gain-{light}-{min(accents.tentative)}-{accents.gain}"
        yield shapes.placed((x, y + 48), render(h.g(".sprout", id=name)[_gain(accents.gain)]))


@lru_cache(maxsize=32)
def _gain(points: int) -> Markup:
    ink = shapes.INKS["green" if points > 0 else "red"]
    return shapes.tag(f"{points:+}".replace("-", "−"), (0, 0), 32, ink)


@lru_cache(maxsize=16)
def _sky(edition: Edition, light: int, numbers: bool) -> Markup:
    (width, height), colours = geometry(edition).size, LIGHTS[light]
    sparks = ((x % width, height - up, s) for x, up, s in _SPARKS)
    beds = (
        h.path(d="".join(bed(edition, space) for space in sorted(spaces)), fill=fill)
        for spaces, fill in (
            (edition.perimeter, colours.bed),
            (set(range(edition.size)) - edition.perimeter, colours.inner_bed),
        )
    )
    places = (geometry(edition).centres[space] for space in range(edition.size))
    numerals = h.g(
        font_size=26, text_anchor="middle", fill=colours.ink, opacity="0.65", aria_hidden="true"
    )[(h.text(x=round(x), y=round(y + 9))[number] for number, (x, y) in enumerate(places, 1))]
    return render(
        h.rect(".sky", width=width, height=height, rx=32, fill=f"url(#pl-eg-sky-{light})"),
        h.use(href=f"#pl-eg-light-{light}", x=56, y=54),
        h.g(fill=colours.outline, opacity="0.7")[
            (h.use(href="#pl-eg-star", transform=f"{at((x, y))} scale({s})") for x, y, s in sparks)
        ],
        h.g(stroke=colours.edge, stroke_opacity="0.6", stroke_width=4, stroke_linejoin="round")[
            beds
        ],
        numbers and numerals,
    )


@lru_cache(maxsize=256)
def bed(edition: Edition, space: int) -> str:
    x, y = geometry(edition).centres[space]
    return f"M{x:.0f} {y - 52.5:.1f}l45.5 26v53l-45.5 26-45.5-26v-53z"


@lru_cache(maxsize=256)
def _total(total: int, width: int, light: int) -> Markup:
    return render(label(str(total), (width - 58, 52), 48, LIGHTS[light].ink, weight=700))


@lru_cache(maxsize=1024)
def _planted(edition: Edition, space: int, tile: Tile | None, lit: bool) -> Markup:
    return shapes.placed(
        geometry(edition).centres[space], tile_art(edition, tile, lit) if tile else Markup()
    )


@lru_cache(maxsize=128)
def tile_art(edition: Edition, tile: Tile, lit: bool = True) -> Markup:
    """A tile centred on the origin. Stems run to the very edge, so that neighbours' stems meet."""
    edges = sorted(edition.stems[tile.plant][tile.turn])
    ground = GROUNDS[tile.plant]
    heading = sum(polar(1, 60 * e)[1] for e in edges), sum(polar(1, 60 * e)[0] for e in edges)
    angle = 60 * tile.turn if tile.plant == "V" else math.degrees(math.atan2(*heading))
    stems = "".join(
        f"M0 0Q{points([polar(20, 60 * edge + 16), polar(36, 60 * edge)])}"
        f"L{points([polar(ACROSS / 2 + 0.5, 60 * edge)])}"
        for edge in edges
    )
    strokes = (("#123524", 15), ("#f2e67c" if lit else "#79ad7c", 9))
    return render(
        h.path(d=_TILE, fill=ground),
        h.path(d=_GLAZE, fill="url(#pl-eg-gloss)", stroke="#ffffff38", stroke_width=4),
        (h.path(d=stems, fill="none", stroke=c, stroke_width=w) for c, w in strokes if stems),
        h.use(href=f"#pl-eg-{tile.plant}", transform=f"rotate({angle:.0f})" if angle else None),
    )


@lru_cache(maxsize=64)
def _borders(edition: Edition, light: int, groups: tuple[frozenset[int], ...]) -> Markup:
    return markup.joined(_border(edition, light, spaces) for spaces in groups)


def _border(edition: Edition, light: int, spaces: frozenset[int]) -> Markup:
    """The outline of a finished group."""

    def edges() -> Iterator[str]:
        for space in sorted(spaces):
            x, y = geometry(edition).centres[space]
            for edge, near in enumerate(edition.neighbours[space]):
                ends = (polar(RADIUS, 60 * edge + turn) for turn in (-30, 30))
                if near not in spaces:
                    yield "M" + points((x + dx, y + dy) for dx, dy in ends)

    path = "".join(edges())
    return render(
        h.g(fill="none", stroke_linecap="round")[
            h.path(d=path, stroke=_INK, stroke_width=11, stroke_opacity="0.55"),
            h.path(d=path, stroke=LIGHTS[light].outline, stroke_width=6),
        ]
    )


@lru_cache(maxsize=256)
def _accent(edition: Edition, light: int, space: int, kind: str) -> Markup:
    x, y = geometry(edition).centres[space]
    if kind == "fresh":
        star = h.use(href="#pl-eg-star", fill="#fff", stroke=_INK, stroke_width="0.8")
        return render(h.g(transform=f"{at((x - 31, y - 24))} scale(2)")[star])
    hexagon = {"points": geometry(edition).outlines[space]}
    return render(
        h.g(class_=kind, fill="none", stroke_linejoin="round")[
            h.polygon(hexagon, stroke=_INK, stroke_width=11 if kind == "tentative" else 7),
            h.polygon(
                hexagon,
                stroke="#fff",
                stroke_width=7 if kind == "tentative" else 4,
                stroke_dasharray="16 9" if kind == "tentative" else None,
            ),
        ]
    )


@lru_cache(maxsize=64)
def _locks(edition: Edition, locked: frozenset[int]) -> Markup:
    centres = (geometry(edition).centres[space] for space in sorted(locked))
    return render(h.use(href="#pl-eg-lock", transform=at((x - 31, y + 24))) for x, y in centres)


@cache
def _coin(points: int) -> Markup:
    disc = h.circle(r=17, fill=_GOLD, stroke=_INK, stroke_width=3)
    return render(disc, label(str(points), (0, 0), 23, _INK, weight=800))


@lru_cache(maxsize=128)
def tile_icon(edition: Edition, tile: Tile) -> Markup:
    icon = h.svg(".tile", viewBox="-52 -58 104 116", aria_hidden="true")
    return render(icon[tile_art(edition, tile)])


@cache
def potion_icon(potion: str) -> Markup:
    icon = h.svg(".potion", viewBox="-38 -48 76 94", aria_hidden="true")
    return render(icon[h.use(href=f"#pl-eg-{potion}")])


@worded
@lru_cache(maxsize=256)
def part_label(position: Position, moves: tuple[Move, ...]) -> Markup:
    """A part as small pictures: the two tiles and their space, and any potion."""
    pictures: list[h.Node] = []
    for move in moves:
        match move:
            case Draft(kept) if len(moves) == 1:
                pictures += [_small_tile(plant) for plant in kept]
            case Plant(space, moon, sun, chaos):
                pictures += [potion_icon("chaos")] * chaos
                pictures += [_small_tile(moon.plant), _small_tile(sun.plant), h.span[space + 1]]
            case Swap() | Transmute():
                pictures.append(potion_icon("undo" if isinstance(move, Swap) else "transmute"))
    said = advice.instruction(position, moves)
    return render(h.span(".part", role="img", aria_label=said, title=said)[pictures or "–"])


@cache
def _small_tile(plant: str) -> Markup:
    art = h.use(href="#pl-eg-hex", fill=GROUNDS[plant]), h.use(href=f"#pl-eg-{plant}")
    return render(h.svg(".tile", viewBox="-52 -58 104 116")[art])


CARD = 250
_CORNERS = ((56, 59), (-56, 59), (-56, -59), (56, -59))
"""Clockwise from the near right, so the first two plants are the near side."""


@lru_cache(maxsize=32)
def card(edition: Edition, ring: str, turns: int = 0) -> Picture:
    """A plant card turned so that its plants `turns` and `turns + 1` are near; "" is face down."""
    half = CARD // 2
    if not ring:
        front: h.Node = [
            _blank("url(#pl-eg-sky-0)"),
            h.use(href="#pl-eg-light-0", transform="translate(-38 -34) scale(1.6)"),
            h.use(href="#pl-eg-light-1", transform="translate(42 42) scale(1.6)"),
        ]
    else:
        plants = (
            shapes.placed(corner, _upright(edition, plant, turns))
            for plant, corner in zip(ring, _CORNERS, strict=True)
        )
        front = _spun(-turns)[_blank("#f3e3b8"), markup.joined(plants)]
    return Picture((shapes.placed((half, half), render(front)),), CARD, CARD)


@cache
def _blank(fill: str) -> Markup:
    corner, side = 3 - CARD // 2, CARD - 6
    edge = {"stroke": "#8f6b2c", "stroke-width": "5"}
    return render(h.rect(edge, x=corner, y=corner, width=side, height=side, rx=24, fill=fill))


@lru_cache(maxsize=64)
def _upright(edition: Edition, plant: str, turns: int) -> Markup:
    return render(_spun(turns)[h.g(transform="scale(.94)")[tile_art(edition, Tile(plant))]])


@lru_cache(maxsize=16)
def _spun(turns: int) -> h.Element:
    return h.g(".spin", style=f"transform:rotate({90 * turns}deg)")
