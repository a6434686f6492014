"""Choose a move: the search, in the terms of the rules."""

import random
from collections.abc import Sequence
from dataclasses import replace

from parlour.core.bot import Advice, Thinking
from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import trained_evaluator
from parlour.evl.bot.levels import LEVELS
from parlour.evl.bot.network import EXPERTS, GENERAL, USUAL_CORNERS, USUAL_TARGETS
from parlour.evl.bot.search import DECIDED, Budget, Search
from parlour.evl.bot.state import repeatable_states
from parlour.evl.rules.position import Move, Position


def search_of(history: Sequence[Position], budget: Budget) -> Search:
    setup = history[-1].setup
    if setup.corners != USUAL_CORNERS or setup.target not in USUAL_TARGETS:
        budget = replace(budget, expert=False)
    network = EXPERTS[setup.capture] if budget.expert else GENERAL
    evaluator = trained_evaluator(setup.corners, setup.target, network)
    return Search(Engine(setup), evaluator, repeatable_states(history), budget)


def choose(
    history: Sequence[Position], level: float, seed: int, seconds: float | None
) -> Thinking[Advice[Move]]:
    """Play at a level. A clock replaces its node count; its depth limit and its errors remain."""
    style = LEVELS[level]
    search = search_of(history, Budget(style.nodes, style.depth, seconds, style.expert))
    # With the ply mixed in, a caller that keeps one seed gets fresh likings at each move.
    chance = random.Random(f"{seed} {len(history)}")
    routes = list(search.first_scores)
    wins = [route for route in routes if search.first_scores[route] > DECIDED]
    pieces = len("".join(history[-1].stacks))
    [result] = yield from search.run(style.biases(wins or routes, pieces, chance))
    return Advice((Move(result.route.path),), search.evaluator.win_chance(result.score))
