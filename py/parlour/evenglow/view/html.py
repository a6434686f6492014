"""The Evenglow table as HTML: every seat's plaque, the gardens in focus, and the tray below."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.core.language import inflected, tr, trn, worded
from parlour.drawing.faces import face
from parlour.drawing.markup import Tag, div, joined, render, span
from parlour.drawing.picture import Picture, figure
from parlour.drawing.scene import Scene
from parlour.drawing.widgets import hit, layered_board
from parlour.drawing.words import LEVEL_NAMES, bot_name
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import Garden, Tile
from parlour.evenglow.rules.moves import Spot
from parlour.evenglow.rules.player import Player
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import pictures, reference, sheet, tray, words
from parlour.evenglow.view.drawing import potion_icon
from parlour.evenglow.view.gestures import Gesture
from parlour.evenglow.view.miniature import miniature
from parlour.evenglow.view.pictures import EvenglowScene
from parlour.evenglow.view.spaces import geometry


def table(scene: EvenglowScene) -> h.Node:
    position, shown = scene.position, previewed(scene)
    gesture: Gesture | None = scene.gesture
    turn = gesture if scene.focus == position.seat and not scene.resting else None
    over = scene.winners is not None
    if over:
        below = sheet.score_sheet(scene)
    elif turn and turn.drafting:
        below = tray.draft(turn, scene.live)
    else:
        below = tray.tray(scene, shown, turn)
    kind = ".solo" if position.seats == 1 else ".crowded" * (position.seats > 2)
    return div(f".evenglow{kind}" + ".over" * over)[
        div(".plaques")[(_seat(scene, shown, seat) for seat in range(1, len(scene.names) + 1))],
        not over and reference.strip(position),
        div(".twins")[joined(_garden(scene, shown, scene.focus, light) for light in (0, 1))],
        below,
    ]


def beside(scene: EvenglowScene) -> Markup:
    return reference.beside(previewed(scene))


def compared(endings: Sequence[Position], names: Sequence[str]) -> h.Node:
    """The first one's gardens, under a score sheet of them all."""
    position = endings[0]._replace(players=tuple(ending.players[0] for ending in endings))
    scene: EvenglowScene = Scene(position, tuple(names), coordinates=False)
    gardens = (
        h.div(role="img", aria_label=words.garden(position, 1, light))[
            figure(pictures.garden(scene, position, 1, light))
        ]
        for light in (0, 1)
    )
    return h.div(".compared")[sheet.score_sheet(scene), gardens]


def previewed(scene: EvenglowScene) -> Position:
    gesture: Gesture | None = scene.gesture
    return gesture.preview if gesture else scene.position


def _seat(scene: EvenglowScene, shown: Position, seat: int) -> h.Node:
    position, name = scene.position, scene.names[seat - 1]
    score, promised = position.scores()[seat - 1], shown.scores()[seat - 1]
    if scene.counting is not None:
        score = promised = sheet.running_total(scene, seat)
    if seat > position.seats:
        standing = _standing(None, name, 0, score, promised)
        values = _values(position.edition, position.setup.rival)
        return div(".seat.rival")[div(".plaque")[standing, values]]
    level = (*scene.levels, 0, 0, 0, 0)[seat - 1]
    short = level and position.seats > 3 and name == bot_name(level)  # Its face says the rest.
    label = tr(LEVEL_NAMES[level]) if short else name
    standing = _standing(position.players[seat - 1], label, level, score, promised)
    if scene.resting and scene.recent:
        lit = seat == scene.recent[-1].before.seat
    else:
        lit = seat == position.seat if scene.winners is None else seat in scene.winners
    return div(".seat" + ".focus" * (seat == scene.focus))[
        _plaque(seat, lit and scene.counting is None, seat == scene.focus)[
            standing, span(".miniatures")[_miniature(scene, seat, 0), _miniature(scene, seat, 1)]
        ]
    ]


def _miniature(scene: EvenglowScene, seat: int, light: int) -> Markup:
    position, (_, fresh, just_moved) = scene.position, pictures.changes(scene, seat, light)
    plot, animation = position.players[seat - 1].gardens[light], str(scene.ply) * just_moved
    notes = pictures.drawn(scene, scene.shapes, {(seat, light): (0, 0)})
    return miniature(position.edition, light, plot, fresh, animation, notes)


@worded
@lru_cache(maxsize=4)
def _values(edition: Edition, rival: int) -> Markup:
    values = reference.counts(edition, zip(PLANTS, edition.rivals[rival - 1], strict=True))
    return render(h.span(".counts", title=tr("What the rival scores for each plant"))[values])


def garden_board(
    edition: Edition, drawn: Picture, plot: Garden, seat: int, light: int, name: str
) -> Markup:
    """With a named target on every space."""
    label = f"{name}: {inflected(words.LIGHT_NAMES[light], 'whole')}"
    return layered_board(drawn, _cells(edition, plot, seat, light), label)


def _garden(scene: EvenglowScene, shown: Position, seat: int, light: int) -> Markup:
    drawn = pictures.garden(scene, shown, seat, light)
    if notes := pictures.notes(scene, {(seat, light): (0, 0)}):
        drawn = drawn.under(notes)
    plot = shown.players[seat - 1].gardens[light]
    return garden_board(shown.edition, drawn, plot, seat, light, scene.names[seat - 1])


@worded
@lru_cache(maxsize=16)
def _cells(edition: Edition, plot: Garden, seat: int, light: int) -> Markup:
    return joined(
        _cell(edition, seat, light, space, tile, space in plot.locked)
        for space, tile in enumerate(plot.tiles)
    )


@worded
@lru_cache(maxsize=512)
def _cell(
    edition: Edition, seat: int, light: int, space: int, tile: Tile | None, locked: bool
) -> Markup:
    spot = Spot(light, space)
    return hit(
        f"{seat}{spot}",
        str(spot),
        words.cell(edition, spot, tile, locked),
        geometry(edition).outlines[space],
        space == (edition.size - 1) // 2,
    )


@worded
@lru_cache(maxsize=16)
def _plaque(seat: int, lit: bool, focused: bool) -> Tag:
    button = h.button(
        class_=["plaque", {"to-move": lit}],
        id=f"seat-{seat}",
        type="button",
        data_tap=f"focus:{seat}",
        aria_pressed=str(focused).lower(),
        title=tr("Show these gardens"),
    )
    return Tag(button)


@worded
@lru_cache(maxsize=32)
def _standing(player: Player | None, name: str, level: float, score: int, promised: int) -> Markup:
    change = h.small(".change")[f"{promised - score:+}"] if promised != score else None
    # Translators: read out after a score.
    unit = trn("point", "points", score)
    total = span(".score")[h.b[score], change, span(".unseen")[f" {unit}"]]
    bottles = joined(potion_icon(p) * player.unused(p) for p in POTIONS) if player else None
    return render(
        span(".standing")[face(level), span(".who")[h.b[name]], span(".bottles")[bottles], total]
    )
