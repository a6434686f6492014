"""Vines and leaves: their points and their prospects.

Two kinds of bit set have a plane of cells for each of several things. In *stems*, plane `e` holds
the cells with a stem on edge `e`. In *plantings*, plane `t` holds those of a tile turned by `t`.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from parlour.evenglow.bot import features
from parlour.evenglow.bot.layout import Layout

Turns = Sequence[Collection[int]]
"""A tile's stemmed edges in each of its rotations."""

# What can become of a vine group that does not score.
SHUT_IN, ONE_BRIDGE, MANY_BRIDGES, NEAR, FAR, HEIR = range(6)


class Sprig(NamedTuple):
    """A vine or a leaf on one cell, turned one way."""

    stems: int
    meets: int
    """The stems that would meet its own."""
    reach: int
    """The cells it points at."""
    vine_fits: int
    leaf_fits: int
    """The plantings of a vine, and of a leaf, that would meet it."""


# Plain tuples: these are the search's most built objects, and a NamedTuple takes 5 times as long.
Vine = tuple[int, int, int, int, int, int]
"""A group: its size, meets, reach, vine fits, leaf fits, and the leaf fits that meet it twice."""
Leaves = tuple[int, int, int, int]
"""All the leaves: their stems, reach, vine fits, and the vine fits that meet two of them."""
Trellis = tuple[tuple[Vine, ...], Leaves]

BARE: Trellis = ((), (0, 0, 0, 0))
NO_VINE: Vine = (0, 0, 0, 0, 0, 0)


def with_vine(trellis: Trellis, sprig: Sprig) -> Trellis:
    stems, meets, reach, vine_fits, leaf_fits = sprig
    size, twice = 1, 0
    vines = []
    for vine in trellis[0]:
        if vine[1] & stems:
            size += vine[0]
            meets |= vine[1]
            reach |= vine[2]
            vine_fits |= vine[3]
            twice |= vine[5] | leaf_fits & vine[4]
            leaf_fits |= vine[4]
        else:
            vines.append(vine)
    return (*vines, (size, meets, reach, vine_fits, leaf_fits, twice)), trellis[1]


def with_leaf(trellis: Trellis, sprig: Sprig) -> Trellis:
    vines, (stems, reach, fits, twice) = trellis
    own_fits = sprig.vine_fits
    return vines, (
        stems | sprig.stems,
        reach | sprig.reach,
        fits | own_fits,
        twice | fits & own_fits,
    )


class Climbers:
    """The vines and leaves of one edition. `sprigs[plant][cell][turn]` has vines, then leaves."""

    def __init__(self, layout: Layout, vine: Turns, leaf: Turns) -> None:
        self.layout = layout
        self.sprigs = [
            [
                [self._sprig(cell, edges, vine, leaf) for edges in turns]
                for cell in range(layout.size)
            ]
            for turns in (vine, leaf)
        ]
        self.every_plane = sum(1 << plane * layout.size for plane in range(6))

    def _sprig(self, cell: int, edges: Collection[int], vine: Turns, leaf: Turns) -> Sprig:
        size = self.layout.size
        facing = [
            (other, (edge + 3) % 6)
            for edge in edges
            if (other := self.layout.neighbours[cell][edge]) is not None
        ]

        def fits(turns: Turns) -> int:
            return sum(
                1 << turn * size + other
                for other, edge in facing
                for turn, stemmed in enumerate(turns)
                if edge in stemmed
            )

        return Sprig(
            stems=sum(1 << edge * size + cell for edge in edges),
            meets=sum(1 << edge * size + other for other, edge in facing),
            reach=sum(1 << other for other, _ in facing),
            vine_fits=fits(vine),
            leaf_fits=fits(leaf),
        )

    def likely_turns(self, trellis: Trellis, leaf: bool, cell: int, empty: int) -> list[int]:
        """The turns in which a new tile meets a stem, or else the likeliest to do so later."""
        sprigs = self.sprigs[leaf][cell]
        meets = links = 0
        for vine in trellis[0]:
            meets |= vine[1]
            links |= vine[3]
        leaf_stems = 0 if leaf else trellis[1][0]
        turns = [
            turn
            for turn, sprig in enumerate(sprigs)
            if sprig.stems & meets or sprig.meets & leaf_stems
        ]
        if turns:
            return turns
        links &= empty * self.every_plane
        hopes = [
            4 * (sprig.vine_fits & links).bit_count() + (sprig.reach & empty).bit_count()
            for sprig in sprigs
        ]
        return [hopes.index(max(hopes))]

    def appraise(self, trellis: Trellis, empty: int) -> tuple[int, list[int]]:
        """The points of the scoring vine with its leaves, and the features of the whole."""
        vines, (leaf_stems, leaf_reach, leaf_links, pair_links) = trellis
        main = NO_VINE
        met = 0
        for vine in vines:
            if vine[0] >= main[0]:
                count = (vine[1] & leaf_stems).bit_count()
                if vine[0] > main[0] or count > met:
                    main, met = vine, count
        size, _, reach, links, _, beds = main
        reach &= empty
        vacant = empty * self.every_plane
        links &= vacant
        near = self.layout.beside(reach) & empty & ~reach
        count = reach.bit_count()
        room = near.bit_count()
        beds = (beds & vacant).bit_count()
        found = [
            features.VINE_SIZE[size if size < 12 else 12],
            features.VINE_REACH[count if count < 7 else 7],
            features.VINE_ROOM[room if room < 8 else 8],
            features.LEAF_BEDS[beds if beds < 3 else 3],
        ]
        if loose := leaf_reach & empty:
            if count := (links & leaf_links).bit_count():
                found.append(features.LEAF_LINKS[count if count < 3 else 3])
                if links & pair_links:
                    found.append(features.LEAF_PAIR_LINKS)
            if count := (loose & reach).bit_count():
                found.append(features.LOOSE_STEMS[0][count if count < 4 else 4])
            if count := (loose & near).bit_count():
                found.append(features.LOOSE_STEMS[1][count if count < 4 else 4])
            if count := (loose & ~(reach | near)).bit_count():
                found.append(features.LOOSE_STEMS[2][count if count < 4 else 4])
        for vine in vines:
            if vine is main:
                continue
            if not vine[2] & empty:
                outlook = SHUT_IN
            elif bridges := vine[3] & links:
                outlook = MANY_BRIDGES if bridges & bridges - 1 else ONE_BRIDGE
            elif vine[2] & (near | reach):
                outlook = NEAR
            else:
                outlook = FAR if reach else HEIR
            worth = vine[0] + 2 * (vine[1] & leaf_stems).bit_count()
            found.append(features.SIDE_VINE[outlook][worth if worth < 10 else 10])
        return size + 2 * met, found
