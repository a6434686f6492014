"""Every move that a stack could ever make, worked out once so that the search only tests masks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

from parlour.evl.bot.state import CELLS, EMPTY, STACKS, height, piled
from parlour.evl.rules.board import tiling
from parlour.evl.rules.position import WALL

LIFT = 0
"""Stands where a pile of dropped pieces would, for the heptagon that is left empty."""
ONE_OF_OURS = 0b11
PILED = [
    [EMPTY if pile == LIFT else piled(stack, pile) for stack in range(STACKS.stop)]
    for pile in range(STACKS.stop)
]
"""What a heptagon holds, by the pile put on it and the stack that was there."""

HEIGHT_BITS = bytes(1 << height(code) if code else 0 for code in range(256))
"""For `bytes.translate`: a byte for each heptagon with the bit of its height set."""

Captor = tuple[int, dict[int, int]]
"""A heptagon's partners, and the pentagons it takes for each set of them that the mover holds."""


@dataclass(slots=True, eq=False)
class Route:
    """A move of one particular stack, a placement or a pass."""

    path: tuple[int, ...]
    drops: tuple[tuple[int, int], ...]
    """Each heptagon that changes, and the pile put on it or LIFT."""
    blockers: int
    """The HEIGHT_BITS that make this move illegal."""
    untouched: int
    our_tops: int
    their_tops: int
    captors: tuple[Captor, ...]
    partners: int
    """Those of all its captors."""
    placed: int
    stack: int = EMPTY
    """The one that walks."""


PASS = Route((), (), 0, (1 << len(CELLS)) - 1, 0, 0, (), 0, 0)


class Routes:
    """The routes of one tiling. Walks are listed when first needed: there are about 13,000."""

    def __init__(self, corners: str, capture: str) -> None:
        board = tiling(corners, capture)
        self._links = board.links
        self._captors = [_captor(board.partners[cell]) for cell in CELLS]
        self.placements = [self._route((cell,), [ONE_OF_OURS]) for cell in CELLS]
        self.known_walks: list[list[list[Route] | None]] = [[None] * STACKS.stop for _ in CELLS]

    def walks(self, origin: int, stack: int) -> list[Route]:
        """Every way to unstack `stack` from `origin` on an otherwise empty board."""
        pieces = [0b10 | (stack >> level & 1) for level in reversed(range(height(stack)))]
        found = []
        for path in self._paths((origin,), len(pieces)):
            dropped = len(path) - 2
            rest = EMPTY
            for piece in pieces[dropped:]:
                rest = piled(rest, piece)
            found.append(self._route(path, [LIFT, *pieces[:dropped], rest], stack))
        self.known_walks[origin][stack] = found
        return found

    def _paths(self, path: tuple[int, ...], steps: int) -> Iterator[tuple[int, ...]]:
        for cell in self._links[path[-1]]:
            if steps and cell not in path:
                yield (*path, cell)
                yield from self._paths((*path, cell), steps - 1)

    def _route(self, path: tuple[int, ...], piles: Sequence[int], stack: int = EMPTY) -> Route:
        drops = tuple(zip(path, piles, strict=True))
        covered = [(cell, pile) for cell, pile in drops if pile != LIFT]
        ours = [cell for cell, pile in covered if pile & 1]
        is_placement = len(path) == 1
        captors = () if is_placement else tuple(self._captors[cell] for cell in ours)
        return Route(
            path=path,
            drops=drops,
            blockers=sum(_too_high(pile) << 8 * cell for cell, pile in covered),
            untouched=PASS.untouched - sum(1 << cell for cell in path),
            our_tops=sum(1 << cell for cell in ours),
            their_tops=sum(1 << cell for cell, pile in covered if not pile & 1),
            captors=captors,
            partners=reduce(or_, (partners for partners, _ in captors), 0),
            placed=int(is_placement),
            stack=stack,
        )


@cache
def routes(corners: str, capture: str) -> Routes:
    return Routes(corners, capture)


def _too_high(pile: int) -> int:
    """The bits of the heights that leave no room for this pile."""
    return (2 << WALL) - (2 << WALL - height(pile))


def _captor(partners: Sequence[tuple[int, int]]) -> Captor:
    taken = {0: 0}
    for partner, pentagon in partners:
        for held, pentagons in list(taken.items()):
            with_partner = held | 1 << partner
            taken[with_partner] = taken.get(with_partner, 0) | pentagons | 1 << pentagon
    return max(taken), taken
