"""Iterative-deepening alpha-beta, as a generator that pauses to report its progress."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from parlour.core.bot import OutOfTime, Thinking
from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import WIN, Evaluator
from parlour.evl.bot.routes import Route
from parlour.evl.bot.state import State

DRAW = 0
PLY = 1 << 20
"""What a win loses for each ply of delay: more than any bias, so the quickest is preferred."""
DECIDED = WIN // 2
INFINITY = WIN + PLY
MAX_DEPTH = 40
NODES_PER_PAUSE = 8000
"""About 50 ms in Pyodide. A node is one move scored."""
NODES_PER_EXPANSION = 8
"""Playing a move and listing the replies takes as long as scoring this many."""
TABLE_LIMIT = 50_000
BIG_CAPTURE = 2
"""Replies past the horizon are tried if they win or take this many."""
LATE_RANKS = (2, 6, 16)
"""A move is first searched one ply less deeply for each of these ranks that it reaches."""
REDUCTIONS = [sum(rank >= step for step in LATE_RANKS) for rank in range(LATE_RANKS[-1] + 1)]
KEPT = 12
"""The moves of a position that an expert remembers, and tries unless they all lose."""
WIN_REACH = 3
"""An expert looks past the horizon only when the opponent is this near the target."""

by_score = itemgetter(0)


@dataclass(frozen=True)
class Budget:
    """A search ends at `depth`, or after `seconds` if there is a clock and `nodes` if not."""

    nodes: int
    depth: int = MAX_DEPTH
    seconds: float | None = None
    expert: bool = False
    """It has the capture rule's own network, and trusts it to narrow the search."""
    started: float = field(default_factory=time.perf_counter)

    def spent(self, nodes: int) -> float:
        if self.seconds:
            return (time.perf_counter() - self.started) / self.seconds
        return nodes / self.nodes


class Result(NamedTuple):
    route: Route
    score: int


class Bounds(NamedTuple):
    """What an earlier visit proved about a position: its score lies between the bounds."""

    depth: int
    lower: int
    upper: int
    route: Route


def _is_final(results: Sequence[Result], depth: int) -> bool:
    """Does every line end the game within the depth searched?"""
    return min(abs(result.score) for result in results) >= WIN - depth * PLY


class Search:
    """One search of the last position of a history. Nothing is kept from one search to the next."""

    def __init__(
        self, engine: Engine, evaluator: Evaluator, history: Sequence[State], budget: Budget
    ) -> None:
        self.nodes = 0
        self._engine = engine
        self.evaluator = evaluator
        self._budget = budget
        self._next_pause = 0
        self._root = history[-1]
        self._drawn = {state for state, count in Counter(history).items() if count > 1}
        self._drawn.add(self._root)
        self._table: dict[State, Bounds] = {}
        self._rankings: dict[State, list[tuple[int, Route]]] = {}
        self._killers: list[list[Route]] = [[] for _ in range(MAX_DEPTH + 1)]
        moves = engine.moves(self._root)
        self.first_scores = dict(sorted(map(self._first_look, moves), key=lambda pair: -pair[1]))
        """Every legal move with its score at a glance, the best first."""

    def run(
        self, biases: Mapping[Route, int] | None = None, count: int = 1
    ) -> Thinking[list[Result]]:
        """Find the `count` best moves, each with its exact score.

        With `biases`, only those moves are tried, each compared with its bias added.
        """
        first_scores = self.first_scores
        likings = biases or dict.fromkeys(first_scores, 0)

        def liking(result: Result) -> int:
            return result.score + likings[result.route]

        best = sorted((Result(r, first_scores[r]) for r in likings), key=liking, reverse=True)
        routes, best, depth = [result.route for result in best], best[:count], 1
        with suppress(OutOfTime):
            while depth < self._budget.depth and not _is_final(best, depth):
                depth += 1
                leaders: list[Result] = []
                for rank, route in enumerate(routes.copy()):
                    full = len(leaders) == count
                    alpha = liking(leaders[-1]) - likings[route] if full else -INFINITY
                    score = yield from self._try(self._root, route, rank, depth, alpha, INFINITY, 0)
                    if score > alpha:
                        found = [*leaders, Result(route, score)]
                        leaders = sorted(found, key=liking, reverse=True)[:count]
                        routes = list(dict.fromkeys((*(r.route for r in leaders), *routes)))
                    # The old leaders come first, so even an unfinished round improves on them.
                    best = leaders if len(leaders) == len(best) else best
        return best

    def sequel(self, result: Result) -> Iterator[Route]:
        """The replies that the search expects, as far as its table has them, or to a sure end."""
        state, seen = self._engine.play(self._root, result.route), {self._root}
        plies_to_end = (WIN - abs(result.score)) // PLY if abs(result.score) > DECIDED else 0
        while state not in seen and self._engine.outcome(state) is None:
            entry = self._table.get(state)
            if not (entry or len(seen) == 1 or len(seen) < plies_to_end):
                return
            seen.add(state)
            _, route = next(self._ranked(state, entry and entry.route))
            yield route
            state = self._engine.play(state, route)

    def _first_look(self, route: Route) -> tuple[Route, int]:
        self.nodes += NODES_PER_EXPANSION
        child = self._engine.play(self._root, route)
        ending = self._ending(child, 1)
        return route, -(self.evaluator.score(child) if ending is None else ending)

    def _ending(self, state: State, ply: int) -> int | None:
        """The score of a finished game. Coming back to a position of this line counts as a draw."""
        if state in self._drawn:
            return DRAW
        outcome = self._engine.outcome(state)
        return None if outcome is None else outcome * (WIN - ply * PLY)

    def _try(
        self,
        state: State,
        route: Route,
        rank: int,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
    ) -> Thinking[int]:
        """Score a move, looking less far the later it ranks unless it then seems best."""
        if rank and alpha > -DECIDED:
            reduced = depth - 1 - REDUCTIONS[min(rank, LATE_RANKS[-1])]
            score = yield from self._after(state, route, max(reduced, 1), alpha, alpha + 1, ply)
            if score <= alpha or (score >= beta and max(reduced, 1) == depth - 1):
                return score
        return (yield from self._after(state, route, depth - 1, alpha, beta, ply))

    def _after(
        self, state: State, route: Route, depth: int, alpha: int, beta: int, ply: int
    ) -> Thinking[int]:
        """The mover's score for a route, with `depth` plies searched beyond it."""
        progress = self._budget.spent(self.nodes)
        if progress >= 1:
            raise OutOfTime
        if self.nodes >= self._next_pause:
            self._next_pause = self.nodes + NODES_PER_PAUSE
            yield progress
        self.nodes += NODES_PER_EXPANSION
        child = self._engine.play(state, route)
        ending = self._ending(child, ply + 1)
        if ending is not None:
            return -ending
        if depth == 1:
            return -self._horizon(child, -beta, -alpha, ply + 1)
        self._drawn.add(child)
        score = yield from self._interior(child, depth, -beta, -alpha, ply + 1)
        self._drawn.remove(child)
        return -score

    def _interior(self, state: State, depth: int, alpha: int, beta: int, ply: int) -> Thinking[int]:
        entry = self._table.get(state)
        if entry and entry.depth >= depth:
            if entry.lower >= beta:
                return entry.lower
            if entry.upper <= alpha:
                return entry.upper
        best, best_route = -INFINITY, None
        for rank, (static, route) in enumerate(self._ranked(state, entry and entry.route)):
            if static == WIN:
                return WIN - (ply + 1) * PLY
            floor = max(alpha, best)
            too_late = REDUCTIONS[min(rank, LATE_RANKS[-1])] >= depth - 1
            if hopeless := too_late and static <= floor > -DECIDED:
                score = static
            else:
                score = yield from self._try(state, route, rank, depth, floor, beta, ply)
            if score > best:
                best, best_route = score, route
            enough = self._budget.expert and rank + 1 >= KEPT and best > -DECIDED
            if best >= beta or hopeless or enough:
                break
        if best_route and len(self._table) < TABLE_LIMIT:
            # A win's score depends on its distance from the root, so only its move is reused.
            self._table[state] = Bounds(
                depth if abs(best) < DECIDED else 0,
                best if best > alpha else -INFINITY,
                best if best < beta else INFINITY,
                best_route,
            )
        return best

    def _ranked(self, state: State, first: Route | None) -> Iterator[tuple[int, Route]]:
        """The table's move, which often suffices, and then the rest by their static scores."""
        if first:
            yield -INFINITY, first
        known = self._rankings.get(state, [])
        yield from (pair for pair in known if pair[1] is not first)
        routes = self._engine.moves(state)
        self.nodes += len(routes) - bool(first)
        ranking = sorted(self.evaluator.scores(state, routes), key=by_score, reverse=True)
        if self._budget.expert and len(self._rankings) < TABLE_LIMIT:
            self._rankings[state] = ranking[:KEPT]
        yield from (pair for pair in ranking[len(known) :] if pair[1] is not first)

    def _horizon(self, state: State, alpha: int, beta: int, ply: int) -> int:
        """The last full ply. Only a move that seems best is played, to look for captures."""
        killers, best = self._killers[ply], -INFINITY
        needed = self._engine.target - state.their_pentagons.bit_count()
        calm = self._budget.expert and needed > WIN_REACH
        known = self._rankings.get(state) if calm else None
        routes = self._engine.moves_from(killers, state)
        for score, route in known or self.evaluator.scores(state, routes):
            self.nodes += 1
            if score <= best:
                continue
            if score == WIN:
                best = WIN - (ply + 1) * PLY
            elif score > alpha and not calm:
                best = max(best, self._after_captures(state, route, score, ply))
            else:
                best = score
            if best >= beta:
                if route not in killers:
                    killers[:] = [route, *killers[:1]]
                break
        return best

    def _after_captures(self, state: State, route: Route, static: int, ply: int) -> int:
        """A move's static score, or less if a capture in reply wins or takes much."""
        child = self._engine.play(state, route)
        total = min(self._engine.target, child.our_pentagons.bit_count() + BIG_CAPTURE)
        captures = self._engine.captures(child, total)
        self.nodes += 2 * NODES_PER_EXPANSION + len(captures)
        if not captures:
            return static
        reply = max(score for score, _ in self.evaluator.scores(child, captures))
        return (ply + 2) * PLY - WIN if reply == WIN else min(static, -reply)
