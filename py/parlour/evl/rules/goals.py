"""What an EVL puzzle can ask for."""

from parlour.core.goal import Form, Goal
from parlour.core.language import tr, trn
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
    return trn(
        "{who} to play and win in one move.",
        "{who} to play and win in {n:words} moves.",
        goal.number,
        who=name,
    )


def _defend(goal: Goal, name: str) -> str:
    # Translators: The win that must be stopped is the other side's.
    return tr("{who} to play and stop a win next move.", who=name)


def _gain(goal: Goal, name: str) -> str:
    # Translators: {gain} is a number of pentagons: the lead must grow by that much.
    return trn(
        "{who} to play and gain {gain} on the other side’s score "
        "in one move, counted after the best reply.",
        "{who} to play and gain {gain} on the other side’s score "
        "in {n:words} moves, counted after the best reply.",
        goal.moves,
        who=name,
        gain=goal.number,
    )


def _cover(goal: Goal, name: str) -> str:
    return trn(
        "{who} to play and cover an enemy 2- or 3-stack to make a wall "
        "in one move, without losing one that way.",
        "{who} to play and cover an enemy 2- or 3-stack to make a wall "
        "in {n:words} moves, without losing one that way.",
        goal.moves,
        who=name,
    )


GOALS = {
    "win": Form("win N", {"N": range(1, 4)}, _win),
    "defend": Form("defend", {}, _defend),
    "gain": Form("gain N in M", {"N": range(1, 19), "M": HORIZONS}, _gain),
    "cover": Form("cover in M", {"M": HORIZONS}, _cover),
}
