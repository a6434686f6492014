"""What is looked up during a game: the scoring key, and the supply."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.core.language import inflected, tr, trc, worded
from parlour.drawing.icons import icon
from parlour.drawing.markup import div, joined, render
from parlour.drawing.widgets import folded
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile
from parlour.evenglow.rules.player import POTION_NAMES, SET_BONUS
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import words
from parlour.evenglow.view.drawing import potion_icon, tile_icon

_LOW_SHOWN = 3


def beside(position: Position) -> Markup:
    """For the side column."""
    return _beside(position.edition, position.setup.family, position.supply, position.stock)


def strip(position: Position) -> Markup:
    """Over the gardens: the turns left, plants that run low, and the key if it is not beside."""
    plenty = 2 * position.seats + 2  # A turn can take two of a plant for each seat.
    scarcest = sorted(zip(position.supply, PLANTS, strict=True))[:_LOW_SHOWN]
    low = tuple((plant, left) for left, plant in scarcest if left <= plenty)
    return _strip(position.edition, position.setup.family, words.turns_left(position), low)


def counts(edition: Edition, numbers: Iterable[tuple[str, int]]) -> Markup:
    """A number for each of some plants."""
    return joined(_count(tile_icon(edition, Tile(p)), tr(PLANT_NAMES[p]), n) for p, n in numbers)


@worded
@lru_cache(maxsize=8)
def _strip(edition: Edition, family: bool, turns: str, low: tuple[tuple[str, int], ...]) -> Markup:
    scarce = (
        render(
            h.p(".counts.low")[
                h.small[trc("plants that are running out", "Low")], counts(edition, low)
            ]
        )
        if low
        else ""
    )
    return Markup('<div class="strip"><p class="turns">{}</p>{}{}</div>').format(
        turns, scarce, _folded_key(edition, family)
    )


@worded
@lru_cache(maxsize=16)
def _beside(
    edition: Edition, family: bool, supply: tuple[int, ...], stock: tuple[int, ...]
) -> Markup:
    left = counts(edition, zip(PLANTS, supply, strict=True)) + joined(
        _count(potion_icon(potion), tr(POTION_NAMES[potion]), number)
        for potion, number in zip(POTIONS, stock, strict=True)
        if not family
    )
    folded_supply = folded("supply", tr("Supply"), h.p(".counts")[left])
    return render(div(".reference")[_open_key(edition, family), folded_supply])


@lru_cache(maxsize=256)
def _count(art: Markup, name: str, number: int) -> Markup:
    return render(h.span(title=name)[art, h.span(".unseen")[f" {name} "], number])


@worded
@lru_cache(maxsize=8)
def _open_key(edition: Edition, family: bool) -> Markup:
    return render(folded("key", tr("Scoring key"), _key(edition, family), opened=True))


@worded
@lru_cache(maxsize=8)
def _folded_key(edition: Edition, family: bool) -> Markup:
    summary = h.summary[icon("book"), h.span[tr("Scoring key")]]
    return render(h.details("#folded-key")[summary, h.div(tabindex=0)[_key(edition, family)]])


@worded
@lru_cache(maxsize=8)
def _key(edition: Edition, family: bool) -> Markup:
    def entry(art: Markup, name: str, rule: str) -> h.Node:
        return h.li[art, h.span[h.b[name], " ", rule]]

    def worth(points: int) -> str:
        # Translators: a potion is worth so many points.
        return tr("Worth\u00a0{points}.", points=points)

    plants = (
        entry(tile_icon(edition, Tile(plant)), inflected(PLANT_NAMES[plant], "Name"), rule)
        for plant, rule in words.scoring_key(family).items()
    )
    potions = (
        entry(
            potion_icon(p),
            inflected(POTION_NAMES[p], "Name"),
            f"{tr(words.POTION_KEY[p])} {worth(points)}",
        )
        for p, points in zip(POTIONS, edition.points, strict=True)
    )
    bonus = h.li(".muted")[tr("A set of three different potions adds {points}.", points=SET_BONUS)]
    return render(h.ul(".key")[plants, not family and [potions, bonus]])
