"""A goal as it stands after some moves, and the proofs about it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from parlour.core.bot import Proof, Thinking, finish
from parlour.core.goal import Goal
from parlour.evl.bot.gains import forced_gain
from parlour.evl.bot.proof import forced_win
from parlour.evl.rules.goals import swing
from parlour.evl.rules.position import PASS, SIDES, Move, Position
from parlour.puzzler import Line, terms


class Aim(NamedTuple):
    goal: Goal
    history: Sequence[Position]
    """From the puzzle's start."""

    @classmethod
    def of(cls, line: Line) -> Self:
        return cls(terms(line)[0], line.positions)

    @property
    def now(self) -> Position:
        return self.history[-1]

    @property
    def side(self) -> str:
        """The solver's."""
        return self.history[0].side

    @property
    def counted(self) -> bool:
        """Is it a gain of some kind, which is counted after a reply?"""
        return self.goal.kind in ("gain", "cover")

    @property
    def left(self) -> int:
        """The moves that the solver still has."""
        allowed = self.goal.moves or self.goal.number or 1
        return max(0, allowed - len(self.history) // 2)

    @property
    def need(self) -> int:
        """What is still to gain."""
        swings = [swing(self.goal.kind, *step) for step in pairwise(self.history)]
        return (self.goal.number or 1) - sum(swings[::2]) + sum(swings[1::2])

    def after(self, move: Move) -> Self:
        return self._replace(history=[*self.history, self.now.after(move)])

    def at(self, ply: int) -> Self:
        return self._replace(history=self.history[: ply + 1])

    def proof(self) -> Thinking[Proof[Move]]:
        """Whether the solver reaches the goal, and the best move of the side to move."""
        seat = SIDES.index(self.side) + 1
        if self.goal.kind == "defend":
            lost, move = yield from forced_win(self.history, 3 - seat, 1)
            return Proof(not lost, move)
        if self.counted and self.now.to_move:
            return (yield from forced_gain(self.now, seat, self.goal.kind, self.need, self.left))
        return (yield from forced_win(self.history, seat, self.left))

    def right_moves(self) -> Thinking[list[Move]]:
        """All that reach the goal, for the solver, who is to move."""
        right = []
        for move in self.now.legal_moves():
            if (yield from self.after(move).proof()).holds:
                right.append(move)
        return right

    def enough(self) -> list[Move]:
        """The moves that win for the side to move, or gain what the solver needs before a reply.

        The biggest come first.
        """
        now, sizes = self.now, {}
        need = self.need if self.counted and now.side == self.side else None
        for move in now.moves_of(now.side):
            after = now.after(move)
            size = swing(self.goal.kind, now, after)
            wins = after.pentagons.count(now.side) >= now.setup.target
            if wins or (need is not None and size >= need > 0):
                sizes[move] = size
        return sorted(sizes, key=lambda move: -sizes[move])

    def threats(self) -> list[Move]:
        """The moves by which the side that is waiting could win, or reach the goal, at once."""
        passed = self.after(PASS)
        moves = passed.enough()
        return [m for m in moves if not self.counted or finish(passed.after(m).proof()).holds]
