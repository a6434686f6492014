"""One seat's gardens and potions in the search's own form, and what planting does to them."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.evenglow.bot.clusters import Cluster
from parlour.evenglow.bot.layout import Layout, cells_of
from parlour.evenglow.bot.vines import BARE, Climbers, Trellis, with_leaf, with_vine

PLANTS = VINE, LEAF, HENBANE, LIONS_MANE, MANDRAKE, ELDERBERRY = range(6)
CLUSTERED = PLANTS[HENBANE:]
POTIONS = UNDO, CHAOS, TRANSMUTE = range(3)
BREWS = {LIONS_MANE: UNDO, MANDRAKE: CHAOS, ELDERBERRY: TRANSMUTE}

Tile = tuple[int, int]
"""A plant and its turn."""
Pair = tuple[int, int]
"""Two plants, the lower first."""
Card = tuple[int, ...]
Change = tuple[int, int, Tile]
"""A garden (0 is moonlight), a cell, and the tile that it holds afterwards."""


class Kit(NamedTuple):
    """An edition and variant, compiled for the search."""

    layout: Layout
    climbers: Climbers
    clusters: dict[int, Cluster]
    potion_points: tuple[int, ...]
    set_bonus: int


class Bed(NamedTuple):
    """A garden."""

    tiles: tuple[Tile | None, ...]
    masks: tuple[int, ...]
    trellis: Trellis
    locked: int


class Cabinet(NamedTuple):
    """By kind of potion: how many the seat has earned, has unused, and could still earn."""

    earned: tuple[int, ...]
    held: tuple[int, ...]
    stock: tuple[int, ...]

    def gaining(self, potion: int) -> "Cabinet":
        earned, held, stock = self
        return Cabinet(plus(earned, potion, 1), plus(held, potion, 1), plus(stock, potion, -1))

    def drinking(self, potion: int) -> "Cabinet":
        return Cabinet(self.earned, plus(self.held, potion, -1), self.stock)

    def lag(self, plant: int) -> int | None:
        """How many kinds the seat has more of than this plant's; None if it can earn none."""
        potion = BREWS.get(plant)
        if potion is None or not self.stock[potion]:
            return None
        own = self.earned[potion]
        first, second, third = self.earned
        return (first > own) + (second > own) + (third > own)


class State(NamedTuple):
    """`turns` is how many plantings follow the present turn, and `drafts` how many of them the seat
    drafts for itself."""

    beds: tuple[Bed, ...]
    empty: int
    cabinet: Cabinet
    turns: int
    drafts: int

    def next_turn(self, own_draft: bool) -> "State":
        drafts = max(0, self.drafts - own_draft)
        return State(self.beds, self.empty, self.cabinet, self.turns - 1, drafts)


def plus(counts: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return (*counts[:index], counts[index] + change, *counts[index + 1 :])


def pair_of(first: int, second: int) -> Pair:
    return (first, second) if first <= second else (second, first)


def sides(card: Card) -> list[tuple[Pair, Pair]]:
    """What each of a card's four drafts keeps and passes."""
    pairs = [pair_of(card[corner], card[corner - 3]) for corner in range(4)]
    return [(pairs[side], pairs[side - 2]) for side in range(4)]


def with_climber(kit: Kit, trellis: Trellis, cell: int, tile: Tile) -> Trellis:
    plant, turn = tile
    sprig = kit.climbers.sprigs[plant][cell][turn]
    return with_leaf(trellis, sprig) if plant == LEAF else with_vine(trellis, sprig)


def trellis_of(kit: Kit, tiles: Sequence[Tile | None], cells: int) -> Trellis:
    """The trellis of the vines and leaves on these cells."""
    trellis = BARE
    for cell in cells_of(cells):
        if tile := tiles[cell]:
            trellis = with_climber(kit, trellis, cell, tile)
    return trellis


def bed_of(kit: Kit, tiles: Sequence[Tile | None], locked: int = 0) -> Bed:
    masks = [0] * len(PLANTS)
    for cell, tile in enumerate(tiles):
        if tile:
            masks[tile[0]] |= 1 << cell
    return Bed(
        tuple(tiles), tuple(masks), trellis_of(kit, tiles, masks[VINE] | masks[LEAF]), locked
    )


def _with_tile(kit: Kit, bed: Bed, cell: int, tile: Tile) -> Bed:
    tiles = (*bed.tiles[:cell], tile, *bed.tiles[cell + 1 :])
    masks, trellis = bed.masks, bed.trellis
    if old := bed.tiles[cell]:
        masks = plus(masks, old[0], -(1 << cell))
        if old[0] <= LEAF:
            trellis = trellis_of(kit, tiles, masks[VINE] | masks[LEAF])
    if tile[0] <= LEAF:
        trellis = with_climber(kit, trellis, cell, tile)
    return Bed(tiles, plus(masks, tile[0], 1 << cell), trellis, bed.locked)


def changed(kit: Kit, state: State, changes: Sequence[Change], potion: int | None = None) -> State:
    """The state after a planting, a swap or a transmutation, and the harvest that follows."""
    beds = list(state.beds)
    empty = state.empty
    cabinet = state.cabinet if potion is None else state.cabinet.drinking(potion)
    for garden, cell, tile in changes:
        beds[garden] = _with_tile(kit, beds[garden], cell, tile)
        empty &= ~(1 << cell)
    for garden, bed in enumerate(beds):
        for plant, earned in BREWS.items():
            if ripe := kit.clusters[plant].patch(bed.masks[plant]).ripe:
                for group in sorted(ripe, key=lambda group: group & -group):
                    if cabinet.stock[earned] and not group & bed.locked:
                        cabinet = cabinet.gaining(earned)
                        bed = beds[garden] = bed._replace(locked=bed.locked | group)
    return State(tuple(beds), empty, cabinet, state.turns, state.drafts)
