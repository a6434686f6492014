"""The score sheet, as HTML."""

import htpy as h

from parlour.core.language import inflected, tr, trc
from parlour.drawing.markup import joined
from parlour.evenglow.rules.edition import PLANTS, POTIONS
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile, tally
from parlour.evenglow.rules.player import Player
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view.drawing import potion_icon, tile_icon
from parlour.evenglow.view.pictures import EvenglowScene


def columns(position: Position, player: Player) -> list[int]:
    """Each plant's points in both gardens; then those of potions, and of sets of them."""
    edition, family = position.edition, position.setup.family
    gardens = [tally(edition, garden.tiles, family).by_plant() for garden in player.gardens]
    plants = [sum(points[plant] for points in gardens) for plant in PLANTS]
    return plants if family else [*plants, player.potion_points(edition), player.set_points()]


def counts(position: Position) -> list[str]:
    plants = [f"{inflected(PLANT_NAMES[plant], 'Many')}…" for plant in PLANTS]
    return plants + [f"{tr('Potions')}…"] * (not position.setup.family)


def _so_far(scene: EvenglowScene, seat: int) -> list[int]:
    points = columns(scene.position, scene.position.players[seat - 1])
    plants_only = scene.counting is not None and scene.counting < len(PLANTS)
    return points[: (scene.counting or 0) + 1] if plants_only else points


def running_total(scene: EvenglowScene, seat: int) -> int:
    position = scene.position
    return sum(_so_far(scene, seat)) if seat <= position.seats else position.rival_score


def score_sheet(scene: EvenglowScene) -> h.Node:
    """A row for each seat, so that four of them fit across a phone."""
    position, counting = scene.position, scene.counting
    heads = [
        (tile_icon(position.edition, Tile(p)), inflected(PLANT_NAMES[p], "Name")) for p in PLANTS
    ]
    if not position.setup.family:
        heads += [
            (potion_icon("transmute"), tr("Potions")),
            (joined(map(potion_icon, POTIONS)), trc("of three different potions", "Sets")),
        ]

    def row(seat: int, name: str) -> h.Node:
        points = _so_far(scene, seat) if seat <= position.seats else []
        cells = (
            h.td(class_={"now": n == counting})[points[n] if n < len(points) else None]
            for n in range(len(heads))
        )
        won = counting is None and seat in (scene.winners or ())
        return h.tr(class_={"won": won})[
            h.th(scope="row")[
                h.span(".name")[name], won and h.span(".unseen")[", ", tr("the winner")]
            ],
            cells,
            h.td(".total")[running_total(scene, seat)],
        ]

    columns_named = (h.th(scope="col", title=n)[art, h.span(".unseen")[n]] for art, n in heads)
    return h.div(".sheet")[
        h.table(aria_label=tr("Score sheet"))[
            h.thead[h.tr[h.td, columns_named, h.th(scope="col")[tr("Total")]]],
            h.tbody[(row(*seated) for seated in enumerate(scene.names, 1))],
        ]
    ]
