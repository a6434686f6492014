"""The rules of EVL, as functions of an immutable position."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple, Self

from parlour.core import notebook
from parlour.core.errors import IllegalMove
from parlour.core.language import Message, msg, msgn, noun
from parlour.evl.rules.board import CELLS, PENTAGONS, Tiling, tiling

WALL = 4
"""The greatest height of a stack."""
SIDES = ("b", "w")
SIDE_NAMES = {"b": noun("side", "Black"), "w": noun("side", "White")}


class Setup(NamedTuple):
    target: int
    pieces: int
    capture: str
    corners: str

    @property
    def tiling(self) -> Tiling:
        return tiling(self.corners, self.capture)


class Move(NamedTuple):
    path: tuple[int, ...]
    """One heptagon to place; the start and each heptagon entered to unstack; none to pass."""

    @lru_cache(maxsize=8192)  # noqa: B019  Moves are small, and there are few legal ones.
    def __str__(self) -> str:
        return "-".join(CELLS[cell] for cell in self.path) or "pass"


PASS = Move(())
_PLACEMENTS = tuple(Move((cell,)) for cell in range(len(CELLS)))


def other(side: str) -> str:
    return "w" if side == "b" else "b"


class Position(NamedTuple):
    setup: Setup
    stacks: tuple[str, ...] = ("",) * len(CELLS)
    """Each heptagon's pieces, bottom first."""
    pentagons: str = "." * len(PENTAGONS)
    side: str = "b"

    @property
    def seats(self) -> int:
        return 2

    @property
    def mid_part(self) -> bool:
        return False

    @property
    def to_move(self) -> int | None:
        if max(map(self.pentagons.count, SIDES)) >= self.setup.target:
            return None
        if not self.can_move(self.side) and not self.can_move(other(self.side)):
            return None
        return SIDES.index(self.side) + 1

    def scores(self) -> list[int]:
        return [self.pentagons.count(side) for side in SIDES]

    def standings(self) -> list[tuple[int, ...]]:
        return [(score,) for score in self.scores()]

    def seen_by(self, seat: int | None) -> Self:
        return self

    def _repr_svg_(self) -> str:
        return notebook.shown("position_svg", self)

    def reserve(self, side: str) -> int:
        return self.setup.pieces - "".join(self.stacks).count(side)

    def can_move(self, side: str) -> bool:
        if "" in self.stacks and self.reserve(side):  # Nearly always, and it spares a search.
            return True
        return bool(self.moves_of(side))

    def legal_moves(self) -> Iterator[Move]:
        return iter((self.moves_of(self.side) or [PASS]) if self.to_move else ())

    def moves_of(self, side: str) -> list[Move]:
        """The placements and unstackings that `side` would have if it were to move."""
        view, moves = self if side == self.side else self._replace(side=side), []
        if self.reserve(side):
            open_to = map(_why_not_add, self.stacks, CELLS, repeat(side))
            moves = [move for move, reason in zip(_PLACEMENTS, open_to, strict=True) if not reason]
        for cell, stack in enumerate(self.stacks):
            if len(stack) > 1 and stack[-1] == side:
                moves += view.walks((cell,))
        return moves

    def walks(self, path: tuple[int, ...]) -> list[Move]:
        """Every legal unstacking that carries on from `path`."""
        moves, stacks, links = [], self.stacks, self.setup.tiling.links

        def walk(path: tuple[int, ...], carried: int) -> None:
            for cell in links[path[-1]]:
                height = len(stacks[cell])
                if height < WALL and cell not in path:
                    if height + carried <= WALL:
                        moves.append(Move((*path, cell)))
                    if carried > 1:
                        walk((*path, cell), carried - 1)

        carried = len(stacks[path[0]]) - (len(path) - 1)
        if carried > 0 and not self._why_not_lift(path[0]):
            walk(path, carried)
        return moves

    # Each rule is one of these checks, which give a refusal's `Message` or else "".
    # A test holds that `walks` finds exactly the paths that they allow.

    def why_not_place(self, cell: int) -> str:
        if reason := _why_not_add(self.stacks[cell], CELLS[cell], self.side):
            return reason
        if not self.reserve(self.side):
            return msg("{side} has no pieces left in reserve", side=SIDE_NAMES[self.side])
        return ""

    def _why_not_lift(self, cell: int) -> str:
        stack, start = self.stacks[cell], CELLS[cell]
        if not stack:
            return msg("there is no stack on {cell}", cell=start)
        if stack[-1] != self.side:
            return _controls(stack[-1], start)
        if len(stack) == 1:
            return msg("{cell} is a single piece, which never moves", cell=start)
        return ""

    def why_not_enter(self, path: tuple[int, ...], cell: int) -> str:
        stack = self.stacks[path[0]]
        if reason := self._why_not_lift(path[0]):
            return reason
        if cell in path:
            return msg("the path may not return to {cell}", cell=CELLS[cell])
        if cell not in self.setup.tiling.links[path[-1]]:
            return msg(
                "{first} and {second} are not linked: they share no edge",
                first=CELLS[path[-1]],
                second=CELLS[cell],
            )
        if len(path) > len(stack):
            return msgn(
                "a stack of {n} walks at most {n} step",
                "a stack of {n} walks at most {n} steps",
                len(stack),
            )
        if len(self.stacks[cell]) == WALL:
            return msg(
                "{cell} would be {height} high or more: it is a wall",
                cell=CELLS[cell],
                height=WALL + 1,
            )
        return ""

    def why_not_stop(self, path: tuple[int, ...]) -> str:
        height = len(self.stacks[path[-1]]) + len(self.stacks[path[0]]) - (len(path) - 2)
        return _too_high(CELLS[path[-1]], height) if height > WALL else ""

    def why_not(self, move: Move) -> str:
        path = move.path
        if self.to_move is None:
            return msg("the game is over")
        if not path:
            return (
                msg("you may pass only when you have no move") if self.can_move(self.side) else ""
            )
        if len(path) == 1:
            return self.why_not_place(path[0])
        steps = (self.why_not_enter(path[:step], path[step]) for step in range(1, len(path)))
        return next(filter(None, steps), "") or self.why_not_stop(path)

    def play(self, move: Move) -> Self:
        if reason := self.why_not(move):
            raise IllegalMove(reason)
        return self.after(move)

    def after(self, move: Move) -> Self:
        """The position that a move would give, whether or not it may stop there."""
        stacks, pentagons, path = list(self.stacks), list(self.pentagons), move.path
        if len(path) == 1:
            stacks[path[0]] += self.side
        elif path:
            carried, stacks[path[0]] = stacks[path[0]], ""
            for piece, cell in zip(carried, path[1:-1], strict=False):
                stacks[cell] += piece
            stacks[path[-1]] += carried[len(path) - 2 :]
            for cell in path[1:]:
                for partner, pentagon in self.setup.tiling.partners[cell]:
                    if stacks[cell].endswith(self.side) and stacks[partner].endswith(self.side):
                        pentagons[pentagon] = self.side
        return type(self)(self.setup, tuple(stacks), "".join(pentagons), other(self.side))


@cache
def _why_not_add(stack: str, name: str, side: str) -> str:
    if stack and stack[-1] != side:
        return _controls(stack[-1], name)
    return _too_high(name, WALL + 1) if len(stack) == WALL else ""


@cache
def _controls(side: str, cell: str) -> Message:
    return msg("{side} controls {cell}", side=SIDE_NAMES[side], cell=cell)


@cache
def _too_high(cell: str, height: int) -> Message:
    return msg("{cell} would be {height} high", cell=cell, height=height)
