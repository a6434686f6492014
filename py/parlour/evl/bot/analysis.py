"""The coach's lines, and its verdict on a move."""

from collections.abc import Sequence
from itertools import islice

from parlour.core.bot import Advice, Thinking, Verdict
from parlour.evl.bot.levels import LEVELS
from parlour.evl.bot.player import search_of
from parlour.evl.bot.search import Budget, Result, Search
from parlour.evl.rules.position import Move, Position

NODES_BY_EFFORT = (6_000, 70_000, LEVELS[6].nodes)
REVIEW = Budget(nodes=30_000, expert=True)
LONGEST_SEQUEL = 5
CANDIDATES = 3
DOUBT = 0.04
"""A review looks again at any move that seems better than the one played by this much."""
OPENING_DOUBT = (0.45,) * 4 + (0.2,) * 4
"""By pieces down. The network has its habits there, so a move this close to its own is sound."""


def analyse(
    history: Sequence[Position], count: int, effort: int, seconds: float | None
) -> Thinking[list[Advice[Move]]]:
    search = search_of(history, Budget(NODES_BY_EFFORT[effort], seconds=seconds, expert=True))
    results = yield from search.run(count=count)
    return [_advice(search, result) for result in results]


def weigh(
    history: Sequence[Position], played: Sequence[Move], later: float | None
) -> Thinking[Verdict[Move]]:
    """The move played is worth what was found after it. A rival must hold up to as deep a look."""
    own = Advice((played[0],), 1 - (later or 0))
    if later is None:
        own = yield from _followed(history, played[0])
    search, best = search_of(history, REVIEW), own
    others = {route: 0 for route in search.first_scores if route.path != played[0].path}
    for result in (yield from search.run(others, CANDIDATES)) if others else ():
        rival = _advice(search, result)
        if rival.value > best.value + DOUBT:
            rival = yield from _followed(history, rival.moves[0])
        best = rival if rival.value > best.value else best
    pieces = len("".join(history[-1].stacks))
    if pieces < len(OPENING_DOUBT) and best.value < own.value + OPENING_DOUBT[pieces]:
        best = own
    return Verdict(best, own, best.value - own.value)


def _followed(history: Sequence[Position], move: Move) -> Thinking[Advice[Move]]:
    """One move, with a whole budget spent on what follows it."""
    search = search_of(history, REVIEW)
    [result] = yield from search.run({r: 0 for r in search.first_scores if r.path == move.path})
    return _advice(search, result)


def _advice(search: Search, result: Result) -> Advice[Move]:
    sequel = tuple(Move(route.path) for route in islice(search.sequel(result), LONGEST_SEQUEL))
    chance = search.evaluator.win_chance(result.score)
    return Advice((Move(result.route.path),), chance, sequel=sequel)
