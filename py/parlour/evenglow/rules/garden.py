"""One garden: its tiles, its groups, what they score and which of them earn a potion."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from parlour.core.language import noun
from parlour.evenglow.rules.edition import PLANTS, Edition

GROUP_SIZES = {"H": 2, "N": 3, "M": 4, "E": 5}
"""The exact size at which a group of each plant scores."""

PLANT_NAMES = {
    "V": noun("plant", "vine | a: a vine | many: vines"),
    "L": noun("plant", "leaf | a: a leaf | many: leaves"),
    "H": noun("plant", "henbane | a: a henbane | many: henbanes"),
    "N": noun("plant", "lion’s mane | a: a lion’s mane | many: lion’s manes"),
    "M": noun("plant", "mandrake | a: a mandrake | many: mandrakes"),
    "E": noun("plant", "elderberry | a: an elderberry | many: elderberries"),
}


class Tile(NamedTuple):
    plant: str
    turn: int = 0

    def turned(self, edition: Edition) -> "Tile":
        """The next of its distinct rotations, clockwise."""
        return Tile(self.plant, (self.turn + 1) % len(edition.stems[self.plant]))

    def __str__(self) -> str:
        return f"{self.plant}{self.turn}" if self.plant in "VL" else self.plant


class Garden(NamedTuple):
    tiles: tuple[Tile | None, ...]
    locked: frozenset[int] = frozenset()

    @classmethod
    def empty(cls, edition: Edition) -> Self:
        return cls((None,) * edition.size)

    def put(self, space: int, tile: Tile | None) -> Self:
        return self._replace(tiles=(*self.tiles[:space], tile, *self.tiles[space + 1 :]))


class Group(NamedTuple):
    plant: str
    spaces: frozenset[int]
    points: int


class Tally(NamedTuple):
    groups: tuple[Group, ...]
    """Every group, scoring or not, by lowest space. Each leaf is a group of its own."""
    total: int

    def by_plant(self) -> dict[str, int]:
        return {p: sum(group.points for group in self.groups if group.plant == p) for p in PLANTS}


def rotations(edition: Edition, plant: str) -> list[Tile]:
    return [Tile(plant, turn) for turn in range(len(edition.stems[plant]))]


def stems_met(edition: Edition, tiles: tuple[Tile | None, ...], space: int) -> Iterator[int]:
    """The vines whose stems meet a stem of the tile on `space`."""
    tile = tiles[space]
    for edge in edition.stems[tile.plant][tile.turn] if tile else ():
        near = edition.neighbours[space][edge]
        other = None if near is None else tiles[near]
        facing = (edge + 3) % 6
        if near is not None and other and other.plant == "V":
            yield from [near] if facing in edition.stems["V"][other.turn] else []


def groups(
    edition: Edition, tiles: tuple[Tile | None, ...]
) -> Iterator[tuple[str, frozenset[int]]]:
    seen: set[int] = set()
    for start, tile in enumerate(tiles):
        if tile is None or start in seen:
            continue
        members = [start]
        seen.add(start)
        for space in members if tile.plant != "L" else ():
            joined = (
                stems_met(edition, tiles, space)
                if tile.plant == "V"
                else (n for n in edition.neighbours[space] if n is not None and tiles[n] == tile)
            )
            for near in joined:
                if near not in seen:
                    seen.add(near)
                    members.append(near)
        yield tile.plant, frozenset(members)


@lru_cache(maxsize=512)
def tally(edition: Edition, tiles: tuple[Tile | None, ...], family: bool) -> Tally:
    found = list(groups(edition, tiles))
    leaves = {
        space: list(stems_met(edition, tiles, space))
        for plant, spaces in found
        for space in spaces
        if plant == "L"
    }

    def leaf_points(space: int, vine: frozenset[int]) -> int:
        return 2 * sum(near in vine for near in leaves[space])

    vine = max(
        (spaces for plant, spaces in found if plant == "V"),
        key=lambda spaces: (len(spaces), sum(leaf_points(leaf, spaces) for leaf in leaves)),
        default=frozenset(),
    )

    def points(plant: str, spaces: frozenset[int]) -> int:
        if plant == "V":
            return len(spaces) if spaces == vine else 0
        if plant == "L":
            return leaf_points(min(spaces), vine)
        return group_points(edition, plant, spaces, family)

    scored = tuple(Group(plant, spaces, points(plant, spaces)) for plant, spaces in found)
    return Tally(scored, sum(group.points for group in scored))


def group_points(edition: Edition, plant: str, spaces: frozenset[int], family: bool) -> int:
    """For a plant that scores at an exact size."""
    if len(spaces) != GROUP_SIZES[plant]:
        return 0
    if plant == "H" and not family and not spaces & edition.perimeter:
        return 4
    if plant == "E" and not family:
        return len(spaces & edition.perimeter)
    return len(spaces)


def potion_for(edition: Edition, plant: str, spaces: frozenset[int]) -> str | None:
    """The potion that a group of this plant and shape earns."""
    if plant == "H" or len(spaces) != GROUP_SIZES.get(plant):
        return None
    if plant == "E":
        return "transmute"
    touching = [
        edge % 3
        for space in spaces
        for edge, near in enumerate(edition.neighbours[space])
        if near in spaces
    ]
    if plant == "N":
        return "undo" if len(touching) == 6 else None
    return "chaos" if len(set(touching)) == 1 else None
