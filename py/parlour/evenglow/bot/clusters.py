"""The plants that score in groups of an exact size: their points and their prospects.

Every shape that a group can take in the garden is numbered, from the least valuable up, so a set
of shapes is one integer and "which can still be finished" is a few bitwise operations.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from parlour.evenglow.bot import features
from parlour.evenglow.bot.layout import Layout, Union, cells_of

WAYS_BAND = (0, 0, 1, 2, 2, 3, 3, 3, 3, 4)
CACHED_PATCHES = 4096  # about 1 kB each for elderberries


class Patch(NamedTuple):
    """The tiles of one plant in one garden."""

    mask: int
    groups: list[int]
    points: int
    ripe: list[int]
    """The groups whose shape earns a potion."""
    filled: list[int]
    """By count, the shapes that hold that many of these tiles and touch none of the others."""


class Cluster:
    """One such plant. `judge` gives a shape's points, and whether it earns a potion."""

    def __init__(self, layout: Layout, size: int, judge: Callable[[int], tuple[int, bool]]) -> None:
        self.layout = layout
        self.size = size
        self.verdicts = {shape: judge(shape) for shape in layout.shapes(size)}
        self.shapes = sorted(self.verdicts, key=self.verdicts.__getitem__)
        self.containing = [0] * layout.size
        self.bordering = [0] * layout.size
        self.brewing = 0
        self.first_equal = []
        firsts: dict[tuple[int, bool], int] = {}
        for number, shape in enumerate(self.shapes):
            for cell in cells_of(shape):
                self.containing[cell] |= 1 << number
            for cell in cells_of(layout.beside(shape) & ~shape):
                self.bordering[cell] |= 1 << number
            self.brewing |= self.verdicts[shape][1] << number
            self.first_equal.append(firsts.setdefault(self.verdicts[shape], number))
        self.every_shape = (1 << len(self.shapes)) - 1
        self.covering = Union(self.containing).over
        self.patch = lru_cache(CACHED_PATCHES)(self._patch)
        self.project = lru_cache(CACHED_PATCHES)(self._project)

    def _patch(self, mask: int) -> Patch:
        if not mask:
            return Patch(0, [], 0, [], [self.every_shape] + [0] * (self.size - 1))
        cell = mask.bit_length() - 1
        return self.grown(self.patch(mask ^ 1 << cell), cell)

    def _project(self, tiles: int) -> tuple[int, int, bool]:
        """The shapes with all of these tiles, those with none, and whether they lie apart."""
        with_all = self.every_shape
        for cell in cells_of(tiles):
            with_all &= self.containing[cell]
        return with_all, ~self.covering(tiles), len(self.patch(tiles).groups) > 1

    def grown(self, patch: Patch, cell: int) -> Patch:
        """The patch with one more tile."""
        around = self.layout.around[cell]
        joined = 1 << cell
        groups = []
        for group in patch.groups:
            if group & around:
                joined |= group
            else:
                groups.append(group)
        groups.append(joined)
        points = 0
        ripe = []
        for group in groups:
            if group in self.verdicts:
                worth, brews = self.verdicts[group]
                points += worth
                if brews:
                    ripe.append(group)
        inside = self.containing[cell]
        apart = ~(inside | self.bordering[cell])
        filled = []
        fewer = 0
        for shapes in patch.filled:
            filled.append(shapes & apart | fewer & inside)
            fewer = shapes
        return Patch(patch.mask | 1 << cell, groups, points, ripe, filled)

    def possible(self, mask: int, empty: int) -> int:
        """The shapes that lie wholly on these tiles and empty cells."""
        return self.every_shape & ~self.covering(self.layout.everywhere & ~(mask | empty))

    def prospects(
        self, patch: Patch, possible: int, lag: int | None
    ) -> tuple[list[int], list[int]]:
        """The patch's features, and apart from them those that scale with its potion's points.

        Tiles are shared out among projects, the nearest to finished first. `lag` is how many kinds
        of potion the seat has more of than this plant's, or None if it can earn none.
        """
        size = self.size
        plain: list[int] = []
        scaled: list[int] = []
        used = projects = 0
        for have in range(size - 1, 0, -1):
            shapes = patch.filled[have] & possible
            while shapes:
                best = shapes.bit_length() - 1
                shape = self.shapes[best]
                tiles = shape & patch.mask
                with_all, with_none, scattered = self.project(tiles)
                ways = shapes & with_all
                count = ways.bit_count()
                plain.append(features.WAYS[size][have][WAYS_BAND[count if count < 9 else 9]])
                several = (ways >> self.first_equal[best]).bit_count() > 1
                plain.append(features.PAYOFF[several][size][have][self.verdicts[shape][0]])
                if scattered:
                    plain.append(features.SCATTERED[size][have][0])
                if projects:
                    plain.append(features.QUEUED[size][have][projects > 1])
                if lag is not None and (count := (ways & self.brewing).bit_count()):
                    scaled.append(features.BREWING[size][have][count - 1 if count < 3 else 2])
                    plain.append(features.WANTED[size][have][lag])
                projects += 1
                used |= tiles
                shapes &= with_none
                possible &= with_none
        if used != patch.mask:
            for group in patch.groups:
                if not group & used:
                    plain.append(features.STRANDED[size][min(group.bit_count(), size + 2)])
        return plain, scaled
