"""EVL has only some hundreds of paths, so each move is one action."""

from collections.abc import Sequence
from functools import cache

from parlour.environment.encoding import Encoding, Field
from parlour.evl.rules.board import CELLS, COLUMNS, ROWS, Tiling
from parlour.evl.rules.position import PASS, SIDES, WALL, Move, Position, other


class EvlEncoding(Encoding[Position, Move]):
    def __init__(self, start: Position) -> None:
        self._moves = (*map(Move, _paths(start.setup.tiling)), PASS)
        self._numbers = {move: number for number, move in enumerate(self._moves)}
        self.names = tuple(map(str, self._moves))
        self.fields = {
            "stacks": Field((ROWS, COLUMNS, WALL, 2)),
            "control": Field((ROWS, COLUMNS, 2)),
            "pentagons": Field((ROWS - 1, COLUMNS - 1, 2)),
            "reserves": Field((2,), start.setup.pieces),
            "to_move": Field((2,)),
        }

    def legal(self, position: Position, chosen: Sequence[int]) -> list[int]:
        return [self._numbers[move] for move in position.legal_moves()]

    def move(self, chosen: Sequence[int]) -> Move:
        return self._moves[chosen[0]]

    def actions(self, move: Move) -> list[int]:
        return [self._numbers[move]]

    def view(self, seen: Position, seat: int) -> dict[str, bytes]:
        side = SIDES[seat - 1]
        return {
            "stacks": _whose("".join([stack.ljust(WALL, ".") for stack in seen.stacks]), side),
            "control": _whose("".join([stack[-1:] or "." for stack in seen.stacks]), side),
            "pentagons": _whose(seen.pentagons, side),
            "reserves": bytes((seen.reserve(side), seen.reserve(other(side)))),
            "to_move": _whose(seen.side, side),
        }


def _paths(tiling: Tiling) -> list[tuple[int, ...]]:
    """Each heptagon, and then every walk that a stack could make, the shortest first."""
    longest: list[tuple[int, ...]] = [(cell,) for cell in range(len(CELLS))]
    paths = list(longest)
    for _ in range(WALL):
        longest = [
            (*path, cell)
            for path in longest
            for cell in sorted(tiling.links[path[-1]])
            if cell not in path
        ]
        paths += longest
    return paths


def _whose(colours: str, side: str) -> bytes:
    """Two flags for each of "b", "w" and ".": it is this side's, and it is the other's."""
    return colours.translate(_flags(side)).encode()


@cache
def _flags(side: str) -> dict[int, str]:
    return str.maketrans({side: "\1\0", other(side): "\0\1", ".": "\0\0"})
