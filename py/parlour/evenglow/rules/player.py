"""What one seat owns: two gardens and its potions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from parlour.core.language import noun
from parlour.evenglow.rules.edition import POTIONS, Edition
from parlour.evenglow.rules.garden import Garden, Tile, tally
from parlour.evenglow.rules.moves import Spot

SET_BONUS = 3
POTION_NAMES = {
    "undo": noun("potion", "Swap potion | a: a Swap potion | many: Swap potions"),
    "chaos": noun("potion", "Mix potion | a: a Mix potion | many: Mix potions"),
    "transmute": noun("potion", "Change potion | a: a Change potion | many: Change potions"),
}
"""Each is named for what it does. The box's "Undo" would be taken for the take-back."""


def added(counts: tuple[int, ...], index: int, change: int) -> tuple[int, ...]:
    return (*counts[:index], counts[index] + change, *counts[index + 1 :])


class Player(NamedTuple):
    gardens: tuple[Garden, ...]
    """Moonlight, then sunlight."""
    earned: tuple[int, ...] = (0, 0, 0)
    """Potions, used or not, in the order of `POTIONS`."""
    used: tuple[int, ...] = (0, 0, 0)

    @classmethod
    def new(cls, edition: Edition) -> Self:
        return cls((Garden.empty(edition),) * 2)

    def tile(self, spot: Spot) -> Tile | None:
        return self.gardens[spot.light].tiles[spot.space]

    def put(self, spot: Spot, tile: Tile | None) -> Self:
        return self.with_garden(spot.light, self.gardens[spot.light].put(spot.space, tile))

    def with_garden(self, light: int, garden: Garden) -> Self:
        return self._replace(gardens=(*self.gardens[:light], garden, *self.gardens[light + 1 :]))

    def empty_spaces(self) -> list[int]:
        moon, sun = self.gardens
        return [n for n, tile in enumerate(moon.tiles) if tile is None and sun.tiles[n] is None]

    def unlocked(self) -> Iterator[tuple[Spot, Tile]]:
        for light, garden in enumerate(self.gardens):
            for space, tile in enumerate(garden.tiles):
                if tile and space not in garden.locked:
                    yield Spot(light, space), tile

    def unused(self, potion: str) -> int:
        index = POTIONS.index(potion)
        return self.earned[index] - self.used[index]

    def potion_points(self, edition: Edition) -> int:
        return sum(count * each for count, each in zip(self.earned, edition.points, strict=True))

    def set_points(self) -> int:
        return SET_BONUS * min(self.earned)

    def standing(self, edition: Edition, family: bool) -> tuple[int, int, int]:
        """The score, then the tie-breaks: potions, and unused potions."""
        return _standing(self, edition, family)


@lru_cache(maxsize=64)
def _standing(player: Player, edition: Edition, family: bool) -> tuple[int, int, int]:
    plants = sum(tally(edition, garden.tiles, family).total for garden in player.gardens)
    score = plants + player.potion_points(edition) + player.set_points()
    return score, sum(player.earned), sum(player.earned) - sum(player.used)
