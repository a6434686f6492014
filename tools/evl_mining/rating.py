"""Estimate a puzzle's rating from how often each level of bot solves it."""

import math
import random
from collections.abc import Mapping, Sequence
from functools import cache

from parlour.core.bot import finish
from parlour.core.ladder import expected
from parlour.evl.bot.levels import LEVELS
from parlour.evl.bot.player import search_of
from parlour.evl.bot.search import Budget
from parlour.evl.puzzles.aim import Aim
from parlour.evl.rules.position import Move
from parlour.match import AnyMatch

TRIES = {1: 6, 1.5: 6, 2: 6, 2.5: 3, 3: 3, 4: 2, 5: 1}
"""By level: the cheaper, the more."""
EXPECTED = {1: 900, 2: 1600, 3: 2000}
"""By the solver's moves. A network guesses what a person must work out, so length counts too."""
SPREAD = 300
RATINGS = range(400, 2800, 10)


def shares_solved(puzzle: AnyMatch) -> list[tuple[float, float]]:
    """For each level, the share of its tries that are right at each of the solution's turns."""
    whole, moves = Aim.of(puzzle), puzzle.played

    @cache
    def is_right(ply: int, move: Move) -> bool:
        return move == moves[ply] or finish(whole.at(ply).after(move).proof()).holds

    hopes = {ply: _hopes(whole.at(ply)) for ply in range(0, len(moves), 2)}

    def solves(level: float, seed: int) -> bool:
        return all(is_right(ply, _try(whole.at(ply), hopes[ply], level, seed)) for ply in hopes)

    return [
        (level, sum(solves(level, seed) for seed in range(tries)) / tries)
        for level, tries in TRIES.items()
    ]


def _hopes(aim: Aim) -> set[Move]:
    """A bot plays to win, so it is told of a gain by the moves that make or threaten it."""
    if not aim.counted:
        return set()
    steps = {move: aim.after(move) for move in aim.now.legal_moves()}
    return {
        move
        for move, step in steps.items()
        if step.need <= 0 or not step.now.to_move or (step.left and step.threats())
    }


def _try(aim: Aim, hopes: set[Move], level: float, seed: int) -> Move:
    """As the level plays, except that it can overlook a win in one as it would any other walk."""
    style = LEVELS[level]
    search = search_of(aim.history, Budget(style.nodes, style.depth))
    stacks = aim.now.stacks
    chance = random.Random(f"{seed} {level} {stacks}")
    biases = style.biases(list(search.first_scores), len("".join(stacks)), chance)
    hopeful = {route: bias for route, bias in biases.items() if Move(route.path) in hopes}
    return Move(finish(search.run(hopeful or biases))[0].route.path)


def rating(shares: Sequence[Sequence[float]], turns: int, ladder: Mapping[float, float]) -> int:
    """The likeliest, if each level played one game against the puzzle and scored its share."""

    def likelihood(guess: int) -> float:
        total = -(((guess - EXPECTED[turns]) / SPREAD) ** 2) / 2
        for level, share in shares:
            chance = expected(ladder[level] - guess)
            total += share * math.log(chance) + (1 - share) * math.log(1 - chance)
        return total

    return max(RATINGS, key=likelihood)
