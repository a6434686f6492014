"""Prove or refute a forced win by trying every move. The network only orders the tries."""

from collections import Counter
from collections.abc import Iterator, Sequence

from parlour.core.bot import Proof, Thinking
from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import trained_evaluator
from parlour.evl.bot.network import GENERAL
from parlour.evl.bot.routes import Route
from parlour.evl.bot.search import by_score
from parlour.evl.bot.state import EMPTY, State, repeatable_states
from parlour.evl.rules.position import SIDES, WALL, Move, Position, other

REPEATS_TO_DRAW = 3
POSITIONS_PER_PAUSE = 1200
POSITIONS_PER_RANKING = 10
"""Ranking the moves of a position takes as long as visiting this many."""


def forced_win(history: Sequence[Position], seat: int, turns: int) -> Thinking[Proof[Move]]:
    """Can `seat` force a win within `turns` more moves of its own?

    The move is the quickest win, or the best-looking try if there is none. If the other seat is to
    move, it is a refutation, or the longest resistance if there is none.
    """
    return Solver(history, seat).prove(turns)


def threatened(position: Position) -> Thinking[bool]:
    waiting = other(position.side)
    proof = yield from forced_win([position._replace(side=waiting)], SIDES.index(waiting) + 1, 1)
    return proof.holds


def cannot_deadlock(state: State) -> bool:
    """True if the next two moves leave room to place, so only the target can end the game.

    An unstack frees a heptagon, so the worst case is one that fills four and then a placement.
    """
    return state.our_reserve + state.their_reserve > 2 and state.stacks.count(EMPTY) > WALL


class Solver:
    """There is no table of positions, since with repetition a result depends on the way there."""

    def __init__(self, history: Sequence[Position], seat: int) -> None:
        setup = history[-1].setup
        self._engine = Engine(setup)
        self._evaluator = trained_evaluator(setup.corners, setup.target, GENERAL)
        self._root = State.of(history[-1])
        self._occurrences = dict(Counter(repeatable_states(history)))
        self._black_attacks = SIDES[seat - 1] == "b"
        self._killers: dict[tuple[bool, int], Route] = {}
        self._positions = 0
        self._progress = 0.0

    def prove(self, turns: int) -> Thinking[Proof[Move]]:
        root = self._root
        won = self._result(root)
        if won is not None:
            return Proof(won, None)
        attacking = self._attacks(root)
        routes = list(self._ordered(root, turns))
        for allowed in range(int(attacking), turns + 1):
            survivors = []
            for done, route in enumerate(routes):
                if allowed == turns:
                    self._progress = done / len(routes)
                holds = yield from self._holds_after(root, route, allowed)
                if holds == attacking and (attacking or allowed == turns):
                    return Proof(holds, Move(route.path))
                if not holds:
                    survivors.append(route)
            if not survivors:
                return Proof(True, Move(routes[0].path))
            routes = survivors
        return Proof(False, Move(routes[0].path))

    def _attacks(self, state: State) -> bool:
        return state.black_to_move == self._black_attacks

    def _result(self, state: State) -> bool | None:
        """Whether the attacker has won, if the game is over."""
        if self._occurrences[state] >= REPEATS_TO_DRAW:
            return False
        outcome = self._engine.outcome(state)
        return None if outcome is None else outcome == (1 if self._attacks(state) else -1)

    def _holds_after(self, state: State, route: Route, turns: int) -> Thinking[bool]:
        """Is the win forced once `route` is played? `turns` counts it if it is the attacker's."""
        self._positions += 1
        if self._positions >= POSITIONS_PER_PAUSE:
            self._positions = 0
            yield self._progress
        child = self._engine.play(state, route)
        before = self._occurrences.get(child, 0)
        self._occurrences[child] = before + 1
        holds = self._result(child)
        if holds is None:
            holds = yield from self._holds(child, turns - self._attacks(state))
        if before:
            self._occurrences[child] = before
        else:
            del self._occurrences[child]
        return holds

    def _holds(self, state: State, turns: int) -> Thinking[bool]:
        attacking = self._attacks(state)
        if not turns and (attacking or cannot_deadlock(state)):
            return False
        if attacking and turns == 1 and cannot_deadlock(state):
            return self._reaches_target(state)
        for route in self._ordered(state, turns):
            if (yield from self._holds_after(state, route, turns)) == attacking:
                self._killers[attacking, turns] = route
                return attacking
        return not attacking

    def _reaches_target(self, state: State) -> bool:
        engine = self._engine
        return any(
            engine.pentagons_after(state, route).bit_count() >= engine.target
            for route in engine.unstacks(state)
        )

    def _ordered(self, state: State, turns: int) -> Iterator[Route]:
        """Every legal move: first the last one to succeed at this depth, then the best-looking."""
        routes = self._engine.moves(state)
        killer = self._killers.get((self._attacks(state), turns))
        if killer and killer in routes:
            routes.remove(killer)
            yield killer
        self._positions += POSITIONS_PER_RANKING
        for _, route in sorted(self._evaluator.scores(state, routes), key=by_score, reverse=True):
            yield route
