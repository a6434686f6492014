"""EVL in words, for announcements, screen readers and alt text."""

from functools import cache

from parlour.core.text import count, listed
from parlour.drawing.scene import Scene
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.influence import captures
from parlour.evl.rules.position import SIDE_NAMES, SIDES, WALL, Move, Position


@cache
def stack(pieces: str) -> str:
    if not pieces:
        return "empty"
    owner = SIDE_NAMES[pieces[-1]]
    if len(pieces) == 1:
        return f"{owner} single"
    kind = "wall" if len(pieces) == WALL else "stack"
    order = " ".join(SIDE_NAMES[piece].lower() for piece in pieces)
    mixed = f", from the bottom {order}" if len(set(pieces)) > 1 else ""
    return f"{owner} {kind} of {len(pieces)}{mixed}"


def describe(before: Position, move: Move) -> str:
    cells = [CELLS[cell] for cell in move.path]
    if not cells:
        return "passed"
    after = before.after(move)
    if len(cells) == 1:
        height = len(after.stacks[move.path[0]])
        return f"placed on {cells[0]}" + (f", now {height} high" if height > 1 else "")
    through = f" through {listed(cells[1:-1])}" if len(cells) > 2 else ""
    taken = [PENTAGONS[pentagon] for pentagon in captures(before, after)]
    prize = f" and captured {count(len(taken), 'pentagon')}: {listed(taken)}" if taken else ""
    return f"walked {cells[0]}{through} to {cells[-1]}{prize}"


def read_out(scene: Scene[Position, Move]) -> str:
    position = scene.position
    stacks = [f"{CELLS[n]}, {stack(pieces)}" for n, pieces in enumerate(position.stacks) if pieces]
    sentences = ["An EVL board", "; ".join(stacks) or "It is empty"]
    for side in SIDES:
        held = [PENTAGONS[n] for n, owner in enumerate(position.pentagons) if owner == side]
        names = f" ({listed(held)})" if held else ""
        sentences.append(
            f"{SIDE_NAMES[side]} holds {count(len(held), 'pentagon')}{names} "
            f"and has {position.reserve(side)} in reserve"
        )
    return ". ".join([*sentences, state(scene)]) + "."


def state(scene: Scene[Position, Move]) -> str:
    if scene.winners is None:
        return f"{SIDE_NAMES[scene.position.side]} to move"
    return "Drawn" if len(scene.winners) > 1 else f"{SIDE_NAMES[SIDES[scene.winners[0] - 1]]} won"
