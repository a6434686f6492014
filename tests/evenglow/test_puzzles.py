"""Every puzzle's goal is the best score that the rules allow."""

import pytest

import parlour
from parlour.evenglow.rules.moves import Plant, Swap, Transmute
from parlour.evenglow.rules.position import UNSEEN
from parlour.games import GAMES
from tools.mine_evenglow import MOST_SOLUTIONS, solve

TEXTS = list(GAMES["evenglow"].course.puzzles.values())
PUZZLES = [parlour.load(text) for text in TEXTS]
NUMBERS = range(len(PUZZLES))
SMALL = range(5)
"""Each of the others has more than 5,000 endings."""


def prove(puzzle):
    solved = solve(puzzle.positions[0])
    assert solved.score == puzzle.goal.number
    assert solved.solutions <= MOST_SOLUTIONS
    return solved.difficulty


def test_there_are_a_dozen_with_their_own_titles():
    assert len({puzzle.tags["Title"] for puzzle in PUZZLES}) == len(PUZZLES) >= 12


def test_each_potion_solves_one():
    moves = [move for puzzle in PUZZLES for move in puzzle.played]
    assert any(isinstance(move, Swap) for move in moves)
    assert any(isinstance(move, Transmute) for move in moves)
    assert any(isinstance(move, Plant) and move.chaos for move in moves)


@pytest.mark.parametrize("number", NUMBERS)
def test_the_moves_reach_the_goal_with_no_card_unseen(number):
    puzzle = PUZZLES[number]
    assert UNSEEN not in puzzle.history(1)[0].deck
    assert puzzle.to_move is None
    assert puzzle.scores()[0] == puzzle.goal.number
    assert puzzle.record() == TEXTS[number]


@pytest.mark.parametrize("number", SMALL)
def test_the_small_ones_are_proved(number):
    prove(PUZZLES[number])


@pytest.mark.slow
def test_all_are_proved_and_in_order_of_difficulty():
    difficulties = [prove(puzzle) for puzzle in PUZZLES]
    assert difficulties == sorted(difficulties)
