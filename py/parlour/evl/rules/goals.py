"""What an EVL puzzle can ask for."""

from parlour.core.goal import Form, Goal
from parlour.core.text import count
from parlour.evl.rules.position import WALL, Position

HORIZONS = range(1, 3)
"""Of a gain. No position can come a third time so soon, which its prover relies on."""


def covered(before: Position, after: Position) -> list[int]:
    """The other side's stacks of two or more on which a move left the mover on top."""
    return [
        cell
        for cell, (old, new) in enumerate(zip(before.stacks, after.stacks, strict=True))
        if len(old) > 1 and old[-1] != before.side and new.endswith(before.side)
    ]


def lead(position: Position, side: str) -> int:
    black, white = position.scores()
    return black - white if side == "b" else white - black


def swing(kind: str, before: Position, after: Position) -> int:
    """What a move gains for its side, as a goal of this kind counts."""
    if kind == "cover":
        # Dropping an enemy piece on a 3-stack of one's own gives it away.
        return sum(
            1 if new[-1] == before.side else -1
            for old, new in zip(before.stacks, after.stacks, strict=True)
            if len(old) > 1 and len(new) == WALL and old[-1] != new[-1]
        )
    return lead(after, before.side) - lead(before, before.side)


def _win(goal: Goal, name: str) -> str:
    return f"{name} to play and win in {count(goal.number, 'move')}."


def _defend(goal: Goal, name: str) -> str:
    return f"{name} to play and stop a win next move."


def _gain(goal: Goal, name: str) -> str:
    return (
        f"{name} to play and gain {goal.number} on the other side’s score "
        f"in {count(goal.moves, 'move')}, counted after the best reply."
    )


def _cover(goal: Goal, name: str) -> str:
    return (
        f"{name} to play and cover an enemy 2- or 3-stack to make a wall "
        f"in {count(goal.moves, 'move')}, without losing one that way."
    )


GOALS = {
    "win": Form("win N", {"N": range(1, 4)}, _win),
    "defend": Form("defend", {}, _defend),
    "gain": Form("gain N in M", {"N": range(1, 19), "M": HORIZONS}, _gain),
    "cover": Form("cover in M", {"M": HORIZONS}, _cover),
}
