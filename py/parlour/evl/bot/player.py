"""Choose and weigh moves: the search, in the terms of the rules."""

import random
from collections.abc import Sequence

from parlour.core.bot import Advice, Thinking, Verdict
from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import trained_evaluator, win_chance
from parlour.evl.bot.levels import LEVELS
from parlour.evl.bot.search import Budget, Search
from parlour.evl.bot.state import State
from parlour.evl.rules import Move, Position

REVIEW = Budget(nodes=60_000)


def search_of(history: Sequence[Position], budget: Budget) -> Search:
    setup = history[-1].setup
    evaluator = trained_evaluator(setup.corners, setup.target)
    return Search(Engine(setup), evaluator, [State.of(position) for position in history], budget)


def choose(
    history: Sequence[Position], level: int, seed: int, seconds: float | None
) -> Thinking[Advice[Move]]:
    """Play at a level. A clock replaces its node count; its depth limit and its errors remain."""
    position, style = history[-1], LEVELS[level]
    search = search_of(history, Budget(style.nodes, style.depth, seconds))
    # The move number is mixed in, or a caller that keeps one seed would get one fixed set of likings.
    chance = random.Random(f"{seed} {len(history)}")
    biases = style.biases(search.moves, len("".join(position.stacks)), chance)
    result = yield from search.run(dict.fromkeys(search.wins, 0) or biases)
    return Advice((Move(result.route.path),), win_chance(result.score))


def weigh(history: Sequence[Position], played: Sequence[Move]) -> Thinking[Verdict[Move]]:
    """Score the move played and the best one at the same depth. A tie goes to the one played."""
    search = search_of(history, REVIEW)
    rival = {route.path: route for route in search.moves}[played[0].path]
    result = yield from search.run(dict.fromkeys(search.moves, 0), rival)
    best = Advice((Move(result.route.path),), win_chance(result.score))
    return Verdict(best, win_chance(result.rival_score))
