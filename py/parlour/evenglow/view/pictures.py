"""Whole Evenglow scenes as single drawings: a table, or one garden with its scoring."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse

import htpy as h
from markupsafe import Markup

from parlour.core.language import trc
from parlour.core.note import Shape
from parlour.core.text import brief
from parlour.drawing import shapes
from parlour.drawing.markup import joined, render
from parlour.drawing.picture import Picture, layer
from parlour.drawing.scene import Scene
from parlour.drawing.shapes import Point, at, label, placed
from parlour.evenglow.rules.edition import PLANTS, POTIONS
from parlour.evenglow.rules.garden import Tile, tally
from parlour.evenglow.rules.moves import LIGHTS, Move
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import drawing, words
from parlour.evenglow.view.gestures import Gesture
from parlour.evenglow.view.spaces import geometry

EvenglowScene = Scene[Position, Move]
Origins = Mapping[tuple[int, int], Point]
"""Where each (seat, light) lies in a drawing."""

GAP, HEADING, FOOT = 20, 76, 220
COUNTED = PLANTS + "P"
"""The order in which a final score is counted up: the plants, and then the potions."""
INK = "currentColor"
_GLOW = render(h.circle(r=43, fill="none", stroke=shapes.HALO, stroke_width=17))
"""Under a mark, whose dark ink would be lost in moonlight."""


def changes(scene: EvenglowScene, seat: int, light: int) -> tuple[Position, frozenset[int], bool]:
    """The position before a seat's latest part, what that changed, and whether it has just come."""
    earlier = next((step.before for step in scene.recent if step.before.seat == seat), None)
    then, now = (
        position.players[seat - 1].gardens[light].tiles
        for position in (earlier or scene.position, scene.position)
    )
    fresh = frozenset(space for space, tile in enumerate(now) if tile != then[space])
    just_moved = scene.animate and bool(scene.recent) and scene.recent[-1].before.seat == seat
    return earlier or scene.position, fresh, just_moved


def garden(scene: EvenglowScene, shown: Position, seat: int, light: int) -> Picture:
    """One garden of `shown`, with the scene's gesture or latest changes picked out."""
    gesture: Gesture | None = scene.gesture if seat == scene.position.seat else None
    now = scene.position.players[seat - 1].gardens[light].tiles
    earlier, fresh, just_moved = changes(scene, seat, light)
    offered = gesture.offered if gesture and scene.live else []
    plot, family = shown.players[seat - 1].gardens[light], shown.setup.family
    gain = tally(shown.edition, plot.tiles, family).total - tally(shown.edition, now, family).total
    since = earlier if just_moved else scene.position
    accents = drawing.Accents(
        frozenset(s.space for s in (gesture.tentative if gesture else ()) if s.light == light),
        frozenset(spot.space for spot in offered if spot.light == light),
        fresh,
        str(scene.ply) if just_moved else "",
        fresh if just_moved and not scene.previewed else frozenset(),
        gain,
        plot.locked - since.players[seat - 1].gardens[light].locked,
        None if scene.counting is None else COUNTED[: scene.counting + 1],
    )
    picture = drawing.garden(
        shown.edition, light, plot, shown.setup.family, accents, scene.coordinates
    )
    # Marks go under the coins, so that none hides a score.
    *below, coins = picture.layers
    marks = drawn(scene, filter(_is_mark, scene.shapes), {(seat, light): (0, 0)})
    return picture._replace(layers=(*below, layer([marks]), coins))


def notes(scene: EvenglowScene, origins: Origins) -> Markup:
    """Arrows and labels. An arrow that leaves these gardens marks its spaces in them."""
    return drawn(scene, filterfalse(_is_mark, scene.shapes), origins)


def _is_mark(shape: Shape) -> bool:
    return len(shape.cells) == 1 and not shape.label


def drawn(scene: EvenglowScene, wanted: Iterable[Shape], origins: Origins) -> Markup:
    def find(name: str) -> Point | None:
        seat, name = (int(name[0]), name[1:]) if name[0].isdigit() else (1, name)
        origin = origins.get((seat, LIGHTS.index(name[0])))
        x, y = geometry(scene.position.edition).centres[int(name[1:]) - 1]
        return origin and (origin[0] + x, origin[1] + y)

    pieces = []
    for shape in wanted:
        path = list(filter(None, map(find, shape.cells)))
        paths = [path] if len(set(path)) == len(shape.cells) else [[point] for point in path]
        for points in paths:
            if len(points) == 1 and not shape.label:
                pieces.append(placed(points[0], _GLOW))
            pieces.append(shapes.drawn(shape, points, 43))
    return joined(pieces)


def whole(scene: EvenglowScene, seats: Sequence[int]) -> Picture:
    position = scene.position
    wide, high = geometry(position.edition).size
    columns = 1 if len(seats) < 3 else 2
    seat_wide, seat_high = 2 * wide + 3 * GAP, HEADING + high + GAP
    width = columns * seat_wide - 2 * GAP
    height = -(-len(seats) // columns) * seat_high - GAP
    layers, origins = [], {}
    for index, seat in enumerate(seats):
        row, column = divmod(index, columns)
        x, y = column * seat_wide, row * seat_high
        layers.append(placed((x, y), render(_heading(scene, seat, 2 * wide + GAP))))
        for light in (0, 1):
            origins[seat, light] = origin = (x + light * (wide + GAP), y + HEADING)
            layers.append(placed(origin, garden(scene, position, seat, light).body))
    if position.deck:
        layers.append(placed((0, height + GAP), render(_foot(scene, width))))
        height += FOOT
    return Picture((*layers, notes(scene, origins)), width, height)


def single(scene: EvenglowScene, seat: int, light: int) -> Picture:
    """One garden, over a strip with what each plant scores."""
    position = scene.position
    picture = garden(scene, position, seat, light)
    tiles = position.players[seat - 1].gardens[light].tiles
    scores = tally(position.edition, tiles, position.setup.family).by_plant()
    step = picture.width / len(scores)
    strip = (
        h.g(
            transform=f"{at((step * n, picture.height + 42))} scale({step / 107:.2f})",
            opacity=None if points else "0.45",
        )[
            h.g(transform="translate(30 0) scale(.46)")[
                drawing.tile_art(position.edition, Tile(plant))
            ],
            label(str(points), (60, 0), 30, INK, "start"),
        ]
        for n, (plant, points) in enumerate(scores.items())
    )
    noted = picture.under(notes(scene, {(seat, light): (0, 0)}))
    return noted.under(render(strip))._replace(height=picture.height + 76)


def _heading(scene: EvenglowScene, seat: int, width: int) -> Iterator[h.Node]:
    position, y = scene.position, HEADING / 2 - 4
    player = position.players[seat - 1]
    yield label(
        f"{brief(scene.names[seat - 1], 24)}: {position.scores()[seat - 1]}",
        (8, y),
        42,
        INK,
        "start",
    )
    bottles = [
        (potion, n < used)
        for potion, earned, used in zip(POTIONS, player.earned, player.used, strict=True)
        for n in range(earned)
    ]
    for n, (potion, used) in enumerate(bottles[:12]):
        place = f"{at((width - 30 - 50 * n, y))} scale(.66)"
        yield h.use(href=f"#pl-eg-{potion}", transform=place, opacity="0.35" if used else None)


def _foot(scene: EvenglowScene, width: int) -> Iterator[h.Node]:
    """Whose turn it is, and any card that may be seen."""
    position, y = scene.position, (FOOT - GAP) / 2
    cards = []
    if position.kept:
        turns = position.drafts().index(position.kept)
        cards.append((position.ring(position.turn), turns, trc("under a card", "In play"), False))
    if (hand := position.hand(scene.viewer)) is not None and position.ring(hand):
        cards.append((position.ring(hand), 0, trc("under a card", "In hand"), True))
    lines = words.state(scene)
    if position.seats == 1:
        lines[0] = f"{scene.names[1]}: {position.rival_score} · {lines[0]}"
    for n, line in enumerate(brief(line, 48) for line in lines):
        size = shapes.fitted(line, 36, width - 180 * len(cards))
        yield label(line, (8, y - 24 + 48 * n), size, INK, "start", 400)
    for n, (ring, turns, name, in_hand) in enumerate(cards, 1):
        x = width - 180 * n + 15
        card = drawing.card(position.edition, ring, turns)
        yield h.g(transform=f"{at((x, 0))} scale(.66)", data_hand="" if in_hand else None)[
            card.body
        ]
        yield label(name, (x + 82, 184), shapes.fitted(name, 28, 176), INK, weight=400)
