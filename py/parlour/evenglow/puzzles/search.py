"""Every way to finish a part, with nothing left out that could change a score or a potion.

It is quicker than playing each legal move for two reasons. A garden that many parts share is
scored once. And how a tile is turned bears only on its own garden's vines and leaves, so parts are
listed unturned, and each garden is then given its best turns. Groups and points are the rules' own.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from parlour.evenglow.rules.edition import PLANTS, POTIONS
from parlour.evenglow.rules.garden import GROUP_SIZES, Tile, potion_for, rotations, tally
from parlour.evenglow.rules.moves import MOON, SUN, Done, Draft, Move, Plant, Spot, Swap, Transmute
from parlour.evenglow.rules.player import Player, added
from parlour.evenglow.rules.position import Position

UNDO, CHAOS, TRANSMUTE = range(len(POTIONS))
AMPLE = 3
"""A part takes no more tiles of one plant than this."""

_ONLY = {
    kept: str.maketrans({letter: "-" for letter in f"{PLANTS}vl" if letter not in kept})
    for kept in (*GROUP_SIZES, "VLvl")
}
_LAID = {plant: plant.lower() if plant in "VL" else plant for plant in PLANTS}

Ripe = tuple[int, int, frozenset[int]]
"""A group that has a potion's shape: its lowest space, the potion, and its spaces."""


class Action(NamedTuple):
    """A planting, with or without Chaos, or the use of another potion."""

    laid: tuple[tuple[Spot, str], ...]
    potion: int | None = None
    kept: str = ""
    """For a planting, a draft that allows it."""


class Bed:
    """A garden, as a letter a space. A vine or leaf that this part lays is in lower case."""

    def __init__(self, search: "Search", light: int, plants: str, locked: frozenset[int]) -> None:
        self.search, self.light, self.plants, self.locked = search, light, plants, locked
        self._next: dict[tuple[int, str], Bed] = {}
        self.group_points, self.ripe = 0, list[Ripe]()
        for plant in GROUP_SIZES:
            points, ripe = search.groups(plants.translate(_ONLY[plant]))
            self.group_points += points
            if ripe:
                self.ripe += [group for group in ripe if not group[2] & locked]

    def put(self, space: int, plant: str) -> "Bed":
        if (bed := self._next.get((space, plant))) is None:
            plants = self.plants[:space] + _LAID[plant] + self.plants[space + 1 :]
            bed = self._next[space, plant] = self.search.bed(self.light, plants, self.locked)
        return bed

    @cached_property
    def points(self) -> int:
        return self.group_points + self.turned()[0]

    def turned(self) -> tuple[int, tuple[Tile | None, ...]]:
        return self.search.turned(self.light, self.plants.translate(_ONLY["VLvl"]))


class Part(NamedTuple):
    """Some actions, and what they leave."""

    beds: tuple[Bed, ...]
    earned: tuple[int, ...]
    stock: tuple[int, ...]
    actions: tuple[Action, ...] = ()

    @property
    def drinks(self) -> bool:
        return any(action.potion is not None for action in self.actions)

    @property
    def layout(self) -> str:
        """Its plants, however they are turned."""
        return "".join(bed.plants for bed in self.beds).upper()


class Search:
    """Of what the seat to move can still do in its part."""

    def __init__(self, position: Position) -> None:
        self.position, self.edition, player = position, position.edition, position.player
        self._beds: dict[tuple[int, str, frozenset[int]], Bed] = {}
        self._groups: dict[str, tuple[int, list[Ripe]]] = {}
        self._turned: dict[tuple[int, str], tuple[int, tuple[Tile | None, ...]]] = {}
        self._bottles: dict[tuple[int, ...], int] = {}
        self._options: dict[tuple[tuple[int, ...], bool], list[Action]] = {}
        self._may_drink = not (position.setup.family or position.drank or position.phase == "seed")
        beds = (
            self.bed(light, "".join(tile.plant if tile else "-" for tile in tiles), locked)
            for light, (tiles, locked) in enumerate(player.gardens)
        )
        stock = (0,) * len(POTIONS) if position.setup.family else position.stock
        self._start = Part(tuple(beds), player.earned, stock)

    def parts(self) -> Iterator[Part]:
        """Those that drink nothing come first."""
        start = self._start
        plantings = self._plantings(start)
        planted = [self._after(start, action) for action in plantings] or [start]
        yield from planted
        if self._holds(start, CHAOS):
            yield from (self._after(start, action) for action in self._plantings(start, True))
        for part in planted:
            yield from (self._after(part, drink) for drink in self._drinks(part))
        # Drinking first comes to the same, unless a harvest or the supply tells the two apart.
        harvests = [part.actions[0] for part in planted if part.earned != start.earned]
        for drink in self._drinks(start) if plantings else ():
            part = self._after(start, drink)
            differs = part.earned != start.earned or min(self.position.supply) < AMPLE
            for action in self._plantings(part) if differs else harvests:
                yield self._after(part, action)

    def standing(self, part: Part) -> tuple[int, int]:
        """The score with every tile at its best turn, and the potions earned."""
        if (bottles := self._bottles.get(part.earned)) is None:
            player = Player((), part.earned)
            bottles = player.potion_points(self.edition) + player.set_points()
            self._bottles[part.earned] = bottles
        return part.beds[MOON].points + part.beds[SUN].points + bottles, sum(part.earned)

    def moves(self, part: Part) -> list[Move]:
        """With its draft, and `done` if the rules ask for it."""
        position, best = self.position, [bed.turned()[1] for bed in part.beds]
        moves: list[Move] = []
        if position.phase == "draft":
            moves.append(
                Draft(next((a.kept for a in part.actions if a.kept), position.drafts()[0]))
            )

        def tile(spot: Spot, plant: str) -> tuple[Spot, Tile]:
            final = best[spot.light][spot.space]
            return spot, final if final and final.plant == plant else Tile(plant)

        for action in part.actions:
            laid = [tile(*each) for each in action.laid]
            if action.potion == UNDO:
                moves.append(Swap.of(*laid))
            elif action.potion == TRANSMUTE:
                moves.append(Transmute(*laid[0]))
            else:
                (spot, moon), (_, sun) = laid
                moves.append(Plant(spot.space, moon, sun, action.potion == CHAOS))
        for move in moves:
            position = position.play(move)
        return [*moves, Done()] if position.mid_part or not moves else moves

    # The choices

    def _holds(self, part: Part, potion: int) -> bool:
        return self._may_drink and part.earned[potion] > self.position.player.used[potion]

    def _supply(self, part: Part) -> tuple[int, ...]:
        before, after = self._start.layout, part.layout
        left = zip(PLANTS, self.position.supply, strict=True)
        return tuple(min(AMPLE, n + before.count(plant) - after.count(plant)) for plant, n in left)

    def _plantings(self, part: Part, chaos: bool = False) -> list[Action]:
        position, supply = self.position, self._supply(part)
        if position.phase != "planted" and (supply, chaos) not in self._options:
            drafts: dict[str, str] = {}
            for kept in position.drafts() if position.phase == "draft" else [position.kept]:
                for plants in position._replace(kept=kept, supply=supply).pairs(chaos):
                    drafts = {plants: kept, plants[::-1]: kept} | drafts
            potion = CHAOS if chaos else None
            self._options[supply, chaos] = [
                Action(
                    ((Spot(MOON, space), plants[0]), (Spot(SUN, space), plants[1])), potion, kept
                )
                for plants, kept in drafts.items()
                for space in position.spaces()
            ]
        return self._options.get((supply, chaos), [])

    def _drinks(self, part: Part) -> Iterator[Action]:
        swaps, changes = self._holds(part, UNDO), self._holds(part, TRANSMUTE)
        unlocked = [
            (Spot(bed.light, space), plant)
            for bed in (part.beds if swaps or changes else ())
            for space, plant in enumerate(bed.plants.upper())
            if plant != "-" and space not in bed.locked
        ]
        if changes:
            stocked = [plant for plant, n in zip(PLANTS, self._supply(part), strict=True) if n]
            for (spot, old), plant in product(unlocked, PLANTS):
                if plant == old or plant in stocked:
                    yield Action(((spot, plant),), TRANSMUTE)
        if swaps:
            for (first, one), (second, another) in combinations(unlocked, 2):
                yield Action(((first, another), (second, one)), UNDO)

    def _after(self, part: Part, action: Action) -> Part:
        beds, earned, stock = [*part.beds], part.earned, part.stock
        for (light, space), plant in action.laid:
            beds[light] = beds[light].put(space, plant)
        for bed in [*beds] if beds[MOON].ripe or beds[SUN].ripe else ():
            locked = bed.locked
            for _, potion, spaces in sorted(bed.ripe):
                if stock[potion]:
                    earned, stock = added(earned, potion, 1), added(stock, potion, -1)
                    locked |= spaces
            beds[bed.light] = self.bed(bed.light, bed.plants, locked)
        return Part(tuple(beds), earned, stock, (*part.actions, action))

    # The gardens, each worked out once

    def bed(self, light: int, plants: str, locked: frozenset[int]) -> Bed:
        if (bed := self._beds.get((light, plants, locked))) is None:
            bed = self._beds[light, plants, locked] = Bed(self, light, plants, locked)
        return bed

    def groups(self, plants: str) -> tuple[int, list[Ripe]]:
        """What a garden with one plant in it scores, and its ripe groups."""
        if (found := self._groups.get(plants)) is None:
            tiles = tuple(None if plant == "-" else Tile(plant) for plant in plants)
            scored = tally(self.edition, tiles, self.position.setup.family)
            ripe = [
                (min(spaces), POTIONS.index(potion), spaces)
                for plant, spaces, _ in scored.groups
                if (potion := potion_for(self.edition, plant, spaces))
            ]
            found = self._groups[plants] = scored.total, ripe
        return found

    def turned(self, light: int, plants: str) -> tuple[int, tuple[Tile | None, ...]]:
        """The most that a garden of vines and leaves can score, and its tiles when it does."""
        if (found := self._turned.get((light, plants))) is None:
            old = self.position.player.gardens[light].tiles
            choices = [
                self._turns(plants, old, space)
                if plant in "vl"
                else [None if plant == "-" else tile]
                for space, (plant, tile) in enumerate(zip(plants, old, strict=True))
            ]
            ways = ((tally(self.edition, tiles, False).total, tiles) for tiles in product(*choices))
            found = self._turned[light, plants] = max(ways, key=lambda way: way[0])
        return found

    def _turns(self, plants: str, old: tuple[Tile | None, ...], space: int) -> list[Tile | None]:
        """One turn of a laid tile for each set of stems that it could meet."""
        stems, plant = self.edition.stems, plants[space].upper()
        met = set()
        for edge, near in enumerate(self.edition.neighbours[space]):
            if near is not None and plants[near] in ("VLvl" if plant == "V" else "Vv"):
                fixed = plants[near].isupper() and old[near]
                if not fixed or (edge + 3) % 6 in stems[fixed.plant][fixed.turn]:
                    met.add(edge)
        turns = reversed(rotations(self.edition, plant))
        return [*{stems[plant][tile.turn] & met: tile for tile in turns}.values()]
