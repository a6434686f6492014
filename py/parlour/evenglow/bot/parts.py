"""The candidates for a seat's part: a draft, a planting, and a potion before or after it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from parlour.evenglow.bot.knowledge import Knowledge, Offer, Supply
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.potions import drinks
from parlour.evenglow.bot.state import CHAOS, TRANSMUTE, Change, Pair, State, changed, pair_of


class Action(NamedTuple):
    """A planting, with or without Chaos, or the use of another potion."""

    changes: tuple[Change, ...]
    potion: int | None = None

    @property
    def plants(self) -> bool:
        return self.potion in (None, CHAOS)


class Part(NamedTuple):
    """Some actions, the state and supply they lead to, and its value without looking ahead."""

    value: float
    state: State
    supply: Supply
    offer: Offer
    actions: tuple[Action, ...]


def distinct(parts: Iterable[Part]) -> list[Part]:
    """The first of each that differ in more than how a tile is turned, or the order of actions."""
    found: dict[object, Part] = {}
    for part in parts:
        changes = (change for action in part.actions for change in action.changes)
        placed = frozenset((garden, cell, plant) for garden, cell, (plant, _) in changes)
        found.setdefault(placed, part)
    return list(found.values())


class Breadth(NamedTuple):
    plantings: int
    """The plantings kept."""
    with_potions: int
    """The best of those after which a potion is tried."""
    drinks: int
    """The uses of each potion kept, after each of them."""
    drinks_first: int = 0
    """The uses of each potion that are tried before planting."""


class Drafter:
    """Lists parts. `cost` is what a part concedes to the others; `sight` masks the cells tried."""

    def __init__(
        self,
        search: Lookahead,
        knowledge: Knowledge,
        cost: Callable[[Part], float],
        sight: int = -1,
    ) -> None:
        self.search = search
        self.knowledge = knowledge
        self.cost = cost
        self.sight = sight if knowledge.only_cell is None else 1 << knowledge.only_cell

    def merit(self, part: Part) -> float:
        return part.value - self.cost(part)

    def start(self, offer: Offer) -> Part:
        return self._part(self.knowledge.state, self.knowledge.supply, offer, ())

    def extended(self, part: Part, action: Action) -> Part:
        supply = part.supply
        if action.plants:
            supply = supply.taking(*(tile[0] for _, _, tile in action.changes))
        elif action.potion == TRANSMUTE:
            garden, cell, (plant, _) = action.changes[0]
            if old := part.state.beds[garden].tiles[cell]:
                supply = supply.exchanging(old[0], plant)
        state = changed(self.knowledge.kit, part.state, action.changes, action.potion)
        return self._part(state, supply, part.offer, (*part.actions, action))

    def _part(
        self, state: State, supply: Supply, offer: Offer, actions: tuple[Action, ...]
    ) -> Part:
        state = self.knowledge.horizon(state, supply, offer)
        return Part(self.search.value(state), state, supply, offer, actions)

    def batches(self, breadth: Breadth) -> Iterator[list[Part]]:
        """The parts worth a closer look, a few milliseconds' worth at a time, likeliest first."""
        may_drink = self.knowledge.may_drink and breadth.drinks > 0
        starts = [self.start(offer) for offer in self.knowledge.offers]
        planted = self.ranked(self._planted(starts, breadth.plantings, may_drink))
        yield planted
        if not may_drink:
            return
        sober = [part for part in planted if all(act.potion is None for act in part.actions)]
        for part in sober[: breadth.with_potions]:
            yield [self.extended(part, drink) for drink in self._drinks(part, breadth.drinks)]
        if breadth.drinks_first and not self.knowledge.planted:
            for drink in self._drinks(starts[0], breadth.drinks_first):
                yield self._planted([self.extended(start, drink) for start in starts], 2)

    def ranked(self, parts: list[Part]) -> list[Part]:
        """One part for each outcome, by merit; of equals, that with fewest actions."""
        parts = sorted(parts, key=lambda part: (-round(self.merit(part), 6), len(part.actions)))
        outcomes: dict[object, Part] = {}
        for part in parts:
            moon, sun = part.state.beds
            outcome = moon.tiles, sun.tiles, part.state.cabinet, part.state.turns
            outcomes.setdefault(outcome, part)
        return list(outcomes.values())

    def _drinks(self, part: Part, count: int) -> list[Action]:
        found = drinks(self.search.at(part.state.turns), part.state, part.supply.plants(), count)
        return [Action(changes, potion) for potion, changes in found]

    def _planted(self, starts: list[Part], count: int, with_chaos: bool = False) -> list[Part]:
        """The best plantings over all the drafts, or the starts themselves if there is none."""
        ranked = []
        for start in starts:
            state = start.state
            pairs = list(self._pairs(start, with_chaos)) if state.empty & self.sight else []
            if not pairs:
                continue
            survey = self.search.survey(state)
            surveyor = self.search.at(state.turns)
            cost = self.cost(start)
            for pair, potion in pairs:
                spent = 0.0
                if potion is not None:
                    after = state.cabinet.drinking(potion)
                    spent = surveyor.potions(state.cabinet) - surveyor.potions(after)
                for value, planting in survey.ranked(pair, count, self.sight):
                    ranked.append((value - spent - cost, start, Action(planting, potion)))
        ranked.sort(key=lambda entry: -entry[0])
        return [self.extended(start, action) for _, start, action in ranked[:count]] or starts

    def _pairs(self, start: Part, with_chaos: bool) -> Iterator[tuple[Pair, int | None]]:
        if self.knowledge.planted:
            return
        kept, other = start.offer
        plain = start.supply.pairs(kept)
        yield from ((pair, None) for pair in plain)
        if other and with_chaos and start.state.cabinet.held[CHAOS]:
            named = {pair_of(near, far) for near in kept for far in other}
            mixed = {pair for owed in named for pair in start.supply.pairs(owed)}
            yield from ((pair, CHAOS) for pair in sorted(mixed.difference(plain)))
