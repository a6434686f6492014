"""The value of every planting of every pair at once.

The gardens are separate, so a planting's value is that of losing its cell, plus a gain in each
garden. Twelve lists of gains then price all 21 pairs on all cells.
"""

from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from parlour.evenglow.bot.layout import cells_of
from parlour.evenglow.bot.state import CLUSTERED, LEAF, VINE, Change, Kit, Pair, State
from parlour.evenglow.bot.value import Appraiser
from parlour.evenglow.bot.vines import Trellis
from parlour.evenglow.bot.weights import Weights

Planting = tuple[Change, Change]


class ClusterRow(NamedTuple):
    """By empty cell: the term once another plant takes it, and what this plant there adds."""

    rests: list[float]
    gains: list[float]
    harvests: list[int]
    """The places in the row where it earns a potion."""


class TrellisRow(NamedTuple):
    """The same for the vine and for the leaf, with the best turn of each."""

    rests: list[float]
    gains: list[list[float]]
    turns: list[list[int]]


class Surveyor(Appraiser):
    """Remembers whole rows, which sibling positions share for each plant that they do not use."""

    def __init__(self, kit: Kit, weights: Weights, turns: int) -> None:
        super().__init__(kit, weights, turns)
        self._cluster_rows: dict[tuple[int, int, int, int | None], ClusterRow] = {}
        self._trellis_rows: dict[tuple[Trellis, int], TrellisRow] = {}

    def cluster_row(self, plant: int, mask: int, empty: int, lag: int | None) -> ClusterRow:
        key = plant, mask, empty, lag
        if row := self._cluster_rows.get(key):
            return row
        row = self._cluster_rows[key] = ClusterRow([], [], [])
        cluster = self.kit.clusters[plant]
        patch = cluster.patch(mask)
        possible = cluster.possible(mask, empty)
        begun = 0
        for shapes in patch.filled[1:]:
            begun |= shapes & possible
        untouched = self.patch(plant, patch, possible, lag)
        for place, cell in enumerate(cells_of(empty)):
            through = cluster.containing[cell]
            rest = untouched
            if through & begun:
                rest = self.patch(plant, patch, possible & ~through, lag)
            grown = cluster.grown(patch, cell)
            row.rests.append(rest)
            row.gains.append(self.patch(plant, grown, possible, lag) - rest)
            if grown.ripe and grown.ripe[-1] >> cell & 1:
                row.harvests.append(place)
        return row

    def trellis_row(self, trellis: Trellis, empty: int) -> TrellisRow:
        if row := self._trellis_rows.get((trellis, empty)):
            return row
        row = self._trellis_rows[trellis, empty] = TrellisRow([], [[], []], [[], []])
        for cell in cells_of(empty):
            left = empty ^ 1 << cell
            rest = self.trellis(trellis, left)
            row.rests.append(rest)
            for plant in (VINE, LEAF):
                value, turn = self.best_turn(trellis, plant, cell, left)
                row.gains[plant].append(value - rest)
                row.turns[plant].append(turn)
        return row


class Survey:
    """The plantings open to a state that has an empty cell. Each garden has its surveyor."""

    def __init__(self, surveyors: Sequence[Surveyor], state: State) -> None:
        empty, cabinet, surveyor = state.empty, state.cabinet, surveyors[0]
        self.cells = list(cells_of(empty))
        surveyor.work += 12 + len(self.cells)  # what the sums below cost, in terms
        shared = surveyor.potions(cabinet) + surveyor.drafts(state.drafts)
        rests = [[shared + surveyor.room(empty ^ 1 << cell) for cell in self.cells]]
        self.turns = []
        by_garden = []
        for bed, surveyor in zip(state.beds, surveyors, strict=True):
            climbing = surveyor.trellis_row(bed.trellis, empty)
            self.turns.append(climbing.turns)
            rests.append(climbing.rests)
            by_plant = list(climbing.gains)
            for plant in CLUSTERED:
                row = surveyor.cluster_row(plant, bed.masks[plant], empty, cabinet.lag(plant))
                rests.append(row.rests)
                gains = row.gains
                if row.harvests:
                    gains = gains.copy()
                    for place in row.harvests:
                        gains[place] += surveyor.harvest(cabinet, plant)
                by_plant.append(gains)
            by_garden.append(by_plant)
        base = list(map(sum, zip(*rests, strict=True)))
        self.moon: list[list[float]] = [list(map(add, base, gains)) for gains in by_garden[0]]
        self.sun = by_garden[1]

    def values(self, moon: int, sun: int) -> Iterable[float]:
        """By empty cell, the value with these two plants on it."""
        return map(add, self.moon[moon], self.sun[sun])

    def best(self, pair: Pair) -> float:
        first, second = pair
        value, other_way = max(self.values(first, second)), max(self.values(second, first))
        return value if value > other_way else other_way

    def ranked(self, pair: Pair, count: int, cells: int = -1) -> list[tuple[float, Planting]]:
        """The best plantings of a pair on these cells, best first, each tile at its best turn."""
        orders = (pair,) if pair[0] == pair[1] else (pair, (pair[1], pair[0]))
        found = [
            (value, place, moon, sun)
            for moon, sun in orders
            for place, value in enumerate(self.values(moon, sun))
            if cells >> self.cells[place] & 1
        ]
        found.sort(reverse=True)
        return [
            (value, (self._change(0, place, moon), self._change(1, place, sun)))
            for value, place, moon, sun in found[:count]
        ]

    def _change(self, garden: int, place: int, plant: int) -> Change:
        turn = self.turns[garden][plant][place] if plant <= LEAF else 0
        return garden, self.cells[place], (plant, turn)
