"""Lessons and puzzles."""

import pytest

import parlour
from parlour.games import GAMES

PUZZLES = [*map(parlour.load, list(GAMES["evl"].course.puzzles.values())[:72])]
WIN_IN_TWO = next(n for n, puzzle in enumerate(PUZZLES, 1) if str(puzzle.goal) == "win 2")


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_takes_the_whole_course(visit, game):
    tab, exercises = visit(page="learn", of=game), GAMES[game].course.exercises
    tab.press("Start")
    tab.tap(*(["g1"] if game == "evl" else ["keep:0", "1m1", "end"]))
    why = (
        exercises[0].otherwise if game == "evl" else "That space would do, but not with that pair."
    )
    assert tab.status.startswith(f"Not quite. {why}")
    tab.press("Try again")
    for exercise in exercises:
        assert exercise.title in tab.text("h1")
        tab.press("Show me")
        tab.tap("play" if game == "evl" else "end")
        assert tab.status == f"Right! {exercise.praise}"
        tab.click(tab.all("#status .primary")[0])
    assert tab.played == 0
    tab.reload()
    tab.go(page="learn", of=game)
    assert len(tab.all(".contents .done")) == len(exercises)


def test_a_longer_puzzle_is_answered_move_by_move_and_remembered(visit):
    tab = visit(page="puzzles", of="evl", n=WIN_IN_TWO)
    tab.type(PUZZLES[WIN_IN_TWO - 1].moves[0], "a1")
    assert tab.status == "Checking… a1: the puzzle is not waiting for a move."
    tab.wait()
    assert (tab.played, tab.all(".refusal")) == (2, [])
    tab.type(parlour.best_move(tab.match, level=4))
    tab.wait()
    assert tab.status.startswith("Solved!")
    tab.press("Back")
    [done] = tab.all(".tiles .done")
    assert done["href"] == f"#puzzle={PUZZLES[WIN_IN_TWO - 1].tags['Puzzle']}"


def test_a_wrong_try_is_taken_back_and_the_solution_can_be_stepped_through(visit):
    tab = visit(page="puzzles", of="evl", n=WIN_IN_TWO)
    tab.type(tab.match.legal_moves()[0])
    tab.wait()
    assert tab.status.startswith("Not quite.")
    tab.press("Try again")
    assert tab.played == 0
    tab.press("Show the solution")
    tab.wait()
    tab.press("Latest")
    assert (tab.played, tab.match.winners()) == (3, [tab.match.tree.root.to_move])


def test_starting_over_drops_the_answer_to_the_last_try(visit):
    tab = visit(page="puzzles", of="evl", n=WIN_IN_TWO)
    tab.type(PUZZLES[WIN_IN_TWO - 1].moves[0])
    tab.press("Start over")
    tab.wait()
    assert (tab.played, "win in two moves" in tab.status) == (0, True)


def test_after_a_wrong_second_move_the_task_is_what_is_left(visit):
    tab = visit(page="puzzles", of="evl", n=WIN_IN_TWO)
    assert tab.text("h1") == "EVL puzzle"
    tab.type(PUZZLES[WIN_IN_TWO - 1].moves[0])
    tab.wait()
    tab.type(next(move for move in tab.match.legal_moves() if "-" not in move))
    tab.wait()
    tab.press("Try again")
    assert (tab.played, "win in one move." in tab.status) == (2, True)


def test_a_failed_evenglow_puzzle_has_no_winner(visit):
    tab = visit(page="puzzles", of="evenglow", n=1)
    while tab.match.to_move:
        tab.type(tab.match.legal_moves()[0])
    tab.wait()
    assert (tab.status.startswith("Not quite."), "Winner" in tab.text(".sheet")) == (True, False)
