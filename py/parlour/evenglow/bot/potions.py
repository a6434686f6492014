"""The most promising swaps and transmutations.

A tile belongs to one term of the value, so the gains of lifting it and of setting another down are
found once for each cell, and the several hundred swaps are mostly sums of them.
"""

from collections.abc import Collection, Iterator
from heapq import nlargest
from itertools import combinations, product

from parlour.evenglow.bot.layout import cells_of
from parlour.evenglow.bot.state import (
    CLUSTERED,
    LEAF,
    PLANTS,
    TRANSMUTE,
    UNDO,
    VINE,
    Bed,
    Change,
    State,
    Tile,
    trellis_of,
    with_climber,
)
from parlour.evenglow.bot.value import Appraiser

Option = tuple[float, tuple[Change, ...]]
"""An estimate of what some changes gain, and the changes."""


class Regrowth:
    """What changing the unlocked tiles of one garden would gain."""

    def __init__(self, appraiser: Appraiser, state: State, garden: int) -> None:
        self.appraiser = appraiser
        self.kit = appraiser.kit
        self.garden = garden
        self.empty = state.empty
        self.bed: Bed = state.beds[garden]
        self.plants = {
            cell: tile[0]
            for cell, tile in enumerate(self.bed.tiles)
            if tile and not self.bed.locked >> cell & 1
        }
        self.lags = {plant: state.cabinet.lag(plant) for plant in CLUSTERED}
        self.harvests = {plant: appraiser.harvest(state.cabinet, plant) for plant in CLUSTERED}
        self.cluster_values = {plant: self._cluster(plant, 0) for plant in CLUSTERED}
        self.trellis_value = appraiser.trellis(self.bed.trellis, self.empty)
        self.climbing = self.bed.masks[VINE] | self.bed.masks[LEAF]
        self.without = {
            cell: trellis_of(self.kit, self.bed.tiles, self.climbing ^ 1 << cell)
            for cell in cells_of(self.climbing & ~self.bed.locked)
        }
        self.lifted = {cell: self._lifted(cell, plant) for cell, plant in self.plants.items()}
        self.replaced = {
            cell: [self._replaced(cell, plant) for plant in PLANTS] for cell in self.plants
        }

    def _cluster(self, plant: int, toggled: int) -> float:
        """A clustered plant's term, and the potions it earns, with some cells added or removed."""
        mask = self.bed.masks[plant] ^ toggled
        value = self.appraiser.cluster(plant, mask, self.empty, self.lags[plant])
        for group in self.kit.clusters[plant].patch(mask).ripe:
            if not group & self.bed.locked:
                value += self.harvests[plant]
        return value

    def _lifted(self, cell: int, plant: int) -> float:
        if plant <= LEAF:
            return self.appraiser.trellis(self.without[cell], self.empty) - self.trellis_value
        return self._cluster(plant, 1 << cell) - self.cluster_values[plant]

    def _replaced(self, cell: int, plant: int) -> tuple[float, Tile]:
        old = self.plants[cell]
        if plant <= LEAF:
            trellis = self.without.get(cell, self.bed.trellis)
            value, turn = self.appraiser.best_turn(trellis, plant, cell, self.empty)
            lifted = 0.0 if old <= LEAF else self.lifted[cell]
            return lifted + value - self.trellis_value, (plant, turn)
        if plant == old:
            return 0.0, (plant, 0)
        gain = self._cluster(plant, 1 << cell) - self.cluster_values[plant]
        return self.lifted[cell] + gain, (plant, 0)

    def _moved(self, source: int, target: int) -> tuple[float, Tile]:
        """The gain in one tile's own term, when it moves to a cell that another term gives up."""
        plant = self.plants[source]
        if plant <= LEAF:
            trellis = self.without[source]
            if not any(vine[2] >> target & 1 for vine in trellis[0]):
                return self.lifted[source], self.replaced[target][plant][1]
            value, turn = self.appraiser.best_turn(trellis, plant, target, self.empty)
            return value - self.trellis_value, (plant, turn)
        if self.kit.layout.around[target] & self.bed.masks[plant]:
            value = self._cluster(plant, 1 << source | 1 << target)
            return value - self.cluster_values[plant], (plant, 0)
        gain, tile = self.replaced[target][plant]
        return self.lifted[source] + gain - self.lifted[target], tile

    def _climbers_swapped(self, first: int, second: int) -> Option:
        """Swap two vines or leaves, turning a vine first so that the other can be turned to it."""
        if self.plants[second] == LEAF:
            first, second = second, first
        cells = self.climbing ^ (1 << first | 1 << second)
        trellis = trellis_of(self.kit, self.bed.tiles, cells)
        changes = []
        value = 0.0
        for cell, plant in (first, self.plants[second]), (second, self.plants[first]):
            value, turn = self.appraiser.best_turn(trellis, plant, cell, self.empty)
            trellis = with_climber(self.kit, trellis, cell, (plant, turn))
            changes.append((self.garden, cell, (plant, turn)))
        return value - self.trellis_value, tuple(sorted(changes))

    def swaps(self) -> Iterator[Option]:
        for (first, one), (second, other) in combinations(self.plants.items(), 2):
            if one <= LEAF and other <= LEAF:
                yield self._climbers_swapped(first, second)
            elif one != other:
                forth, arrives = self._moved(first, second)
                back, returns = self._moved(second, first)
                yield forth + back, ((self.garden, first, returns), (self.garden, second, arrives))

    def transmutations(self, in_supply: Collection[int]) -> Iterator[Option]:
        for cell, options in self.replaced.items():
            for gain, tile in options:
                if tile != self.bed.tiles[cell] and (
                    tile[0] in in_supply or tile[0] == self.plants[cell]
                ):
                    yield gain, ((self.garden, cell, tile),)


def _swaps(moon: Regrowth, sun: Regrowth) -> Iterator[Option]:
    yield from moon.swaps()
    yield from sun.swaps()
    for (first, one), (second, other) in product(moon.plants.items(), sun.plants.items()):
        back, returns = moon.replaced[first][other]
        forth, arrives = sun.replaced[second][one]
        if back + forth > 0:
            yield back + forth, ((0, first, returns), (1, second, arrives))


def drinks(
    appraiser: Appraiser, state: State, in_supply: Collection[int], count: int
) -> list[tuple[int, tuple[Change, ...]]]:
    """Up to `count` uses of each of Undo and Transmutation that the state holds."""
    held = state.cabinet.held
    if not (held[UNDO] or held[TRANSMUTE]):
        return []
    moon, sun = Regrowth(appraiser, state, 0), Regrowth(appraiser, state, 1)
    appraiser.work += len(moon.plants) * len(sun.plants) // 2  # what the sums cost, in terms
    found = []
    if held[UNDO]:
        found += [(UNDO, changes) for _, changes in nlargest(count, _swaps(moon, sun))]
    if held[TRANSMUTE]:
        options = [*moon.transmutations(in_supply), *sun.transmutations(in_supply)]
        found += [(TRANSMUTE, changes) for _, changes in nlargest(count, options)]
    return found
