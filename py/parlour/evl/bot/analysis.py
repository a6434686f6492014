"""The coach's lines, and its verdict on a move."""

from collections.abc import Sequence
from itertools import islice

from parlour.core.bot import LINES, Advice, Thinking, Verdict
from parlour.core.chances import odds_lost
from parlour.evl.bot.levels import LEVELS, OPENING_PIECES
from parlour.evl.bot.player import search_of
from parlour.evl.bot.search import Budget, Result, Search
from parlour.evl.rules.position import Move, Position

NODES_BY_EFFORT = (6_000, 70_000, LEVELS[6].nodes)
REVIEW = Budget(nodes=30_000, expert=True)
SECOND_LOOK = Budget(nodes=120_000, expert=True)
LONGEST_SEQUEL = 5
CANDIDATES = 3
DOUBT = 0.25
"""A review looks again at any move that seems better than the one played by this, in log-odds."""
OPENING_DOUBT = 0.5
"""The network has its habits in the opening, so this much of a loss is forgiven there."""
BORDERLINE = (0.5, 2.5)
"""A loss between these would earn a mark, but could be the noise of a short search."""


def analyse(
    history: Sequence[Position], count: int, effort: int, seconds: float | None
) -> Thinking[list[Advice[Move]]]:
    if not any(history[-1].stacks):
        return (yield from _first_moves(history, count))
    search = search_of(history, Budget(NODES_BY_EFFORT[effort], seconds=seconds, expert=True))
    results = yield from search.run(count=count)
    return [_advice(search, result) for result in results]


def weigh(
    history: Sequence[Position], played: Sequence[Move], later: float | None
) -> Thinking[Verdict[Move]]:
    """The move played is worth what was found after it. A rival must hold up to as deep a look.

    A borderline mistake gets a second look, and the milder verdict stands.
    """
    own = Advice((played[0],), 1 - (later or 0))
    if later is None:
        own = yield from followed(history, played[0])
    if not any(history[-1].stacks):
        [best] = yield from _first_moves(history, 1)
        own = best if own.moves == best.moves else own._replace(value=min(own.value, best.value))
        return _verdict(history[-1], best, own)
    first = _verdict(history[-1], (yield from _best_beside(history, own)), own)
    if not BORDERLINE[0] <= first.loss < BORDERLINE[1]:
        return first
    rival = yield from followed(history, first.best.moves[0], SECOND_LOOK)
    own = yield from followed(history, played[0], SECOND_LOOK)
    second = _verdict(history[-1], rival if rival.value > own.value else own, own)
    return second if second.loss < first.loss else first


def _verdict(position: Position, best: Advice[Move], own: Advice[Move]) -> Verdict[Move]:
    return Verdict(best, own, loss_of(position, best.value, own.value))


def loss_of(position: Position, best: float, played: float) -> float:
    """In log-odds, from two win chances."""
    opening = len("".join(position.stacks)) < OPENING_PIECES
    return max(0, odds_lost(best, played) - OPENING_DOUBT * opening)


def followed(
    history: Sequence[Position], move: Move, budget: Budget = REVIEW
) -> Thinking[Advice[Move]]:
    """One move, with a whole budget spent on what follows it."""
    search = search_of(history, budget)
    [result] = yield from search.run({r: 0 for r in search.first_scores if r.path == move.path})
    return _advice(search, result)


def _best_beside(history: Sequence[Position], own: Advice[Move]) -> Thinking[Advice[Move]]:
    search, best = search_of(history, REVIEW), own
    others = {route: 0 for route in search.first_scores if route.path != own.moves[0].path}
    for result in (yield from search.run(others, CANDIDATES)) if others else ():
        rival = _advice(search, result)
        if odds_lost(rival.value, best.value) > DOUBT:
            rival = yield from followed(history, rival.moves[0])
        best = rival if rival.value > best.value else best
    return best


def _first_moves(history: Sequence[Position], count: int) -> Thinking[list[Advice[Move]]]:
    """The empty board gets the same search whoever asks, so that it always reads the same."""
    search = search_of(history, REVIEW)
    results = yield from search.run(count=max(count, LINES))
    return [_advice(search, result) for result in results[:count]]


def _advice(search: Search, result: Result) -> Advice[Move]:
    sequel = tuple(Move(route.path) for route in islice(search.sequel(result), LONGEST_SEQUEL))
    chance = search.evaluator.win_chance(result.score)
    return Advice((Move(result.route.path),), chance, sequel=sequel)
