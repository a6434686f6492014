"""A seat's expected final score: its points now, plus learned weights on its prospects.

The value is a sum of terms: one for each clustered plant in each garden, one for each garden's
vines and leaves, one for the empty cells and one for the potions. A tile changes few of them.
"""

from collections.abc import Iterator
from math import inf

from parlour.evenglow.bot import features
from parlour.evenglow.bot.clusters import Patch
from parlour.evenglow.bot.layout import Layout, cells_of
from parlour.evenglow.bot.state import BREWS, CLUSTERED, LEAF, POTIONS, Bed, Cabinet, Kit, State
from parlour.evenglow.bot.vines import Trellis, with_leaf, with_vine
from parlour.evenglow.bot.weights import Weights

POTION_PREMIUM = 3  # roughly what drinking a potion and its share of a set add to its points


def prize(kit: Kit, plant: int) -> int:
    return kit.potion_points[BREWS[plant]] + POTION_PREMIUM if plant in BREWS else 0


def potion_score(kit: Kit, cabinet: Cabinet) -> int:
    points = sum(
        count * worth for count, worth in zip(cabinet.earned, kit.potion_points, strict=True)
    )
    return points + kit.set_bonus * min(cabinet.earned)


def held_features(cabinet: Cabinet, turns: int) -> list[int]:
    found = [features.SURPLUS] * (sum(cabinet.held) - turns)
    for potion, count in enumerate(cabinet.held):
        found += [features.HELD[potion]] * count + [features.SPARE] * (count - 1)
    return found


def potion_features(cabinet: Cabinet, turns: int) -> list[int]:
    found = held_features(cabinet, turns)
    found += [features.SOLD_OUT[potion] for potion in POTIONS if not cabinet.stock[potion]]
    sets = min(cabinet.earned)
    begun = sum(1 << potion for potion in POTIONS if cabinet.earned[potion] > sets)
    if begun and all(begun >> potion & 1 or cabinet.stock[potion] for potion in POTIONS):
        found.append(features.SET_BEGUN[begun - 1])
    return found


def room_features(layout: Layout, empty: int) -> list[int]:
    return [
        features.EMPTY_SPACE[layout.perimeter >> cell & 1][
            (layout.around[cell] & empty).bit_count()
        ]
        for cell in cells_of(empty)
    ]


def score(kit: Kit, state: State) -> int:
    """The score if the game ended now."""
    return potion_score(kit, state.cabinet) + sum(
        kit.climbers.appraise(bed.trellis, state.empty)[0]
        + sum(kit.clusters[plant].patch(bed.masks[plant]).points for plant in CLUSTERED)
        for bed in state.beds
    )


def describe(kit: Kit, state: State) -> Iterator[tuple[int, int, int]]:
    """Each feature with its garden and amount: a value is `score` plus their weighted sum.

    It is for training. What belongs to both gardens is given to the first.
    """
    yield features.OWN_DRAFTS, 0, state.drafts
    shared = [features.ALWAYS, *room_features(kit.layout, state.empty)]
    yield from ((feature, 0, 1) for feature in shared + potion_features(state.cabinet, state.turns))
    for garden, bed in enumerate(state.beds):
        found = kit.climbers.appraise(bed.trellis, state.empty)[1]
        for plant, cluster in kit.clusters.items():
            mask = bed.masks[plant]
            plain, scaled = cluster.prospects(
                cluster.patch(mask), cluster.possible(mask, state.empty), state.cabinet.lag(plant)
            )
            found += plain
            yield from ((feature, garden, prize(kit, plant)) for feature in scaled)
        yield from ((feature, garden, 1) for feature in found)


class Appraiser:
    """Values with a given number of turns left. It lives for one search and remembers its terms.

    `work` counts the terms computed, which is what a level's fixed budget is measured in.
    """

    def __init__(self, kit: Kit, weights: Weights, turns: int) -> None:
        self.kit = kit
        self.turns = turns
        self.weight = weights.at(turns).__getitem__
        self.point = weights.point
        self.prizes = {plant: prize(kit, plant) for plant in CLUSTERED}
        self.work = 0
        self._clusters: dict[tuple[int, int, int, int | None], float] = {}
        self._rooms: dict[int, float] = {}
        self._cabinets: dict[Cabinet, float] = {}

    def shared(self, state: State) -> float:
        """The terms that belong to both gardens."""
        return self.room(state.empty) + self.potions(state.cabinet) + self.drafts(state.drafts)

    def garden(self, bed: Bed, state: State) -> float:
        return self.trellis(bed.trellis, state.empty) + sum(
            self.cluster(plant, bed.masks[plant], state.empty, state.cabinet.lag(plant))
            for plant in CLUSTERED
        )

    def drafts(self, count: int) -> float:
        return self.weight(features.ALWAYS) + count * self.weight(features.OWN_DRAFTS)

    def room(self, empty: int) -> float:
        if empty not in self._rooms:
            self.work += 1
            self._rooms[empty] = sum(map(self.weight, room_features(self.kit.layout, empty)))
        return self._rooms[empty]

    def potions(self, cabinet: Cabinet) -> float:
        if cabinet not in self._cabinets:
            prospects = sum(map(self.weight, potion_features(cabinet, self.turns)))
            self._cabinets[cabinet] = potion_score(self.kit, cabinet) * self.point + prospects
        return self._cabinets[cabinet]

    def drinks(self, cabinet: Cabinet) -> float:
        """What drinking the unused potions is expected to bring."""
        return sum(map(self.weight, held_features(cabinet, self.turns)))

    def harvest(self, cabinet: Cabinet, plant: int) -> float:
        """What earning this plant's potion adds."""
        potion = BREWS.get(plant)
        if potion is None or not cabinet.stock[potion]:
            return 0
        return self.potions(cabinet.gaining(potion)) - self.potions(cabinet)

    def cluster(self, plant: int, mask: int, empty: int, lag: int | None) -> float:
        key = plant, mask, empty, lag
        value = self._clusters.get(key)
        if value is None:
            cluster = self.kit.clusters[plant]
            value = self.patch(plant, cluster.patch(mask), cluster.possible(mask, empty), lag)
            self._clusters[key] = value
        return value

    def patch(self, plant: int, patch: Patch, possible: int, lag: int | None) -> float:
        self.work += 1
        if not self.turns:
            return patch.points * self.point
        plain, scaled = self.kit.clusters[plant].prospects(patch, possible, lag)
        value = patch.points * self.point + sum(map(self.weight, plain))
        if scaled:
            value += self.prizes[plant] * sum(map(self.weight, scaled))
        return value

    def trellis(self, trellis: Trellis, empty: int) -> float:
        self.work += 1
        points, found = self.kit.climbers.appraise(trellis, empty)
        return points * self.point + sum(map(self.weight, found))

    def best_turn(self, trellis: Trellis, plant: int, cell: int, empty: int) -> tuple[float, int]:
        """The trellis's value with a vine or a leaf added in its best turn, and that turn."""
        climbers = self.kit.climbers
        add = with_leaf if plant == LEAF else with_vine
        best = (-inf, 0)
        for turn in climbers.likely_turns(trellis, plant == LEAF, cell, empty):
            value = self.trellis(add(trellis, climbers.sprigs[plant][cell][turn]), empty)
            if value > best[0]:
                best = value, turn
        return best
