"""Prove or refute a forced gain by trying every move. The network only orders the tries.

A gain is counted after each reply. Winning the game reaches it, and any other ending misses it.
"""

from collections.abc import Iterator

from parlour.core.bot import Proof, Thinking
from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import trained_evaluator
from parlour.evl.bot.network import GENERAL
from parlour.evl.bot.proof import cannot_deadlock
from parlour.evl.bot.routes import Route
from parlour.evl.bot.search import by_score
from parlour.evl.bot.state import STACKS, State, height
from parlour.evl.rules.position import SIDES, WALL, Move, Position

DECISIVE = 1000
"""The swing of a move that reaches the target: more than any need."""
_WALLED = {
    (stack, pile): (pile & 1) - (stack & 1)
    for stack in STACKS
    for pile in STACKS
    if 1 < height(stack) < WALL == height(stack) + height(pile)
}
"""1 where a pile wins the mover a stack, and -1 where it gives one away."""


def forced_gain(
    position: Position, seat: int, kind: str, need: int, turns: int
) -> Thinking[Proof[Move]]:
    """Can `seat` gain `need` more, as `goals.swing` counts, within `turns` more moves of its own?

    The game is not over. The move is the quickest way, or None if there is none. If the other seat
    is to move, it is a refutation, or else a reply that delays the gain, or None if none does.
    """
    solver, state = _Solver(position, kind), State.of(position)
    if position.side == SIDES[seat - 1]:
        return solver.attack(state, need, turns)
    return solver.resist(state, need, turns)


class _Solver:
    def __init__(self, position: Position, kind: str) -> None:
        setup = position.setup
        self._engine = Engine(setup)
        self._evaluator = trained_evaluator(setup.corners, setup.target, GENERAL)
        self._counts_walls = kind == "cover"
        self._killer: Route | None = None

    def attack(self, state: State, need: int, turns: int) -> Thinking[Proof[Move]]:
        routes = self._ranked(state)
        for allowed in range(1, turns + 1):
            for done, route in enumerate(routes):
                if allowed > 1:
                    yield done / len(routes)
                if self._works(state, route, need, allowed):
                    return Proof(True, Move(route.path))
        return Proof(False, None)

    def resist(self, state: State, need: int, turns: int) -> Thinking[Proof[Move]]:
        routes, delay = self._ranked(state), None
        if not turns:
            routes.sort(key=lambda route: -self._swing(state, route))
        for done, route in enumerate(routes):
            if turns:
                yield done / len(routes)
            if self._refutes(state, route, need, turns):
                return Proof(False, Move(route.path))
            if not delay and self._refutes(state, route, need, 0):
                delay = Move(route.path)
        return Proof(True, delay)

    def _works(self, state: State, route: Route, need: int, turns: int) -> bool:
        """Does the attacker's move force the gain? `turns` counts it."""
        need -= self._swing(state, route)
        child = self._engine.play(state, route)
        if (outcome := self._engine.outcome(child)) is not None:
            return outcome == -1
        if turns == 1 and child.our_reserve and cannot_deadlock(child):
            # The reply can be a placement, which leaves the count as it is.
            replies = self._engine.unstacks(child)
            return need <= 0 and all(need + self._swing(child, reply) <= 0 for reply in replies)
        for reply in self._replies(child):
            if self._refutes(child, reply, need, turns - 1):
                self._killer = reply
                return False
        return True

    def _refutes(self, state: State, reply: Route, need: int, turns: int) -> bool:
        need += self._swing(state, reply)
        child = self._engine.play(state, reply)
        if (outcome := self._engine.outcome(child)) is not None:
            return outcome != 1
        if need <= 0 or not turns:
            return need > 0
        if turns == 1 and child.their_reserve and cannot_deadlock(child):
            routes = [r for r in self._engine.unstacks(child) if self._swing(child, r) >= need]
        else:
            routes = self._ranked(child)
        return not any(self._works(child, route, need, turns) for route in routes)

    def _swing(self, state: State, route: Route) -> int:
        held = self._engine.pentagons_after(state, route)
        if held.bit_count() >= self._engine.target:
            return DECISIVE
        if self._counts_walls:
            return sum(_WALLED.get((state.stacks[c], pile), 0) for c, pile in route.drops)
        return (held ^ state.our_pentagons).bit_count() + (held & state.their_pentagons).bit_count()

    def _replies(self, state: State) -> Iterator[Route]:
        """Every legal move, after the last one that refuted anything."""
        if self._killer and self._killer in self._engine.moves(state):
            yield self._killer
        yield from self._ranked(state)

    def _ranked(self, state: State) -> list[Route]:
        scores = self._evaluator.scores(state, self._engine.moves(state))
        return [route for _, route in sorted(scores, key=by_score, reverse=True)]
