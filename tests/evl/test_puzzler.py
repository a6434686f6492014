"""Tries at EVL puzzles: how they are judged, and what is said of them."""

import random

import pytest

import parlour
from parlour.core.bot import finish
from parlour.evl import GAME, puzzles
from tests.evl.test_bot_gains import crowded

RECORDS = list(GAME.course.puzzles.values())


def tried(puzzle, *moves):
    """The verdict on the last of the solver's moves, its words, and the line with the replies."""
    goal, position = puzzle
    line = parlour.new("evl", position=position, goal=goal)
    for move in moves:
        line.play(move)
        state, why = finish(puzzles.answer(line))
    return state, puzzles.explain(line, why), line


GAIN = (
    "gain 3 in 1",
    (
        "-,-,-,b,-,w,-/bb,-,-,wwww,-,-,-/-,ww,-,bw,bwww,b,-/w,-,-,-,bwbb,bbbb,- "
        "....../...w../w..bbb w"
    ),
)
PARTNER = (
    "gain 6 in 2",
    "-,-,-,-,-,-,ww/-,wwb,-,bbbb,-,ww,-/-,b,-,-,bwwb,w,-/w,-,-,-,-,w,- .....w/...b../....ww b",
)
REACH = (
    "gain 2 in 2",
    "-,w,b,-,w,-,-/-,-,-,-,-,-,-/b,-,-,-,b,-,-/-,w,-,-,-,b,w ....../....../...... b",
)
COVER = (
    "cover in 1",
    (
        "-,-,bbw,bbw,bbw,w,bw/-,-,w,-,-,-,bbw/-,-,www,b,bbwb,wb,-/-,-,-,-,-,-,- "
        "..w..w/.wwwwb/...... b"
    ),
)
WIN = (
    "win 1",
    (
        "-,-,-,-,w,w,-/-,bbbw,-,wbwb,wbb,w,-/wwww,wwwb,wwwb,-,w,b,-/-,-,-,-,-,-,- "
        ".bbb../wbbbb./...wb. b"
    ),
)
DEFEND = (
    "defend",
    (
        "-,w,-,w,b,-,-/b,bbw,b,-,w,-,bb/w,-,bbww,bbbw,bbww,bbwb,-/-,-,-,wwwb,ww,b,- "
        "wwww../wwww.b/..bw.. b"
    ),
)
VERDICTS = [
    (GAIN, "d3-c3-b3-a3-a4", "solved", "White takes four pentagons, and leads by 2 after the best"),
    (GAIN, "b2-b3-a3", "wrong", "That leaves White 3 short of the goal. Black answers f1-g1-g2-"),
    (PARTNER, "d3-e3-f3-g3-g4 e2-f2-g2-g1-f1", "solved", "put a partner for fg2 on g3."),
    (REACH, "e2 e2-f2", "solved", "Building up e2 let that stack walk to f2. Black takes ef1 and"),
    (REACH, "e3", "wrong", "That does not threaten to gain enough."),
    (COVER, "e2-d2-c2-b2", "wrong", "covers the stack on f2. That leaves Black no stack ahead."),
    (WIN, "e3-f3-f2-g2", "wrong", "two pentagons short of a win. White answers f3-e3 and takes"),
    (DEFEND, "f2-f3-e3-e4-d4", "solved", "win with d2-d3-e3. Now e3 is too high for that walk."),
    (DEFEND, "d1-c1-b1", "wrong", "That stops c2-c1, but not every threat. White wins with e1-d1."),
]


@pytest.mark.parametrize(("puzzle", "moves", "state", "words"), VERDICTS)
def test_a_try_is_told_why(puzzle, moves, state, words):
    verdict, said, _ = tried(puzzle, *moves.split())
    assert verdict == state
    assert words in said.text


def test_a_refutation_is_played_and_drawn():
    _, said, line = tried(DEFEND, "d1-c1-b1")
    assert (line.moves[1:], line.winners()) == (["e1-d1"], [2])
    assert {(("c2", "c1"), "gold", ""), (("e1", "d1"), "red", "")} <= set(said.shapes)


def test_the_task_is_the_score_to_reach_in_the_moves_that_are_left():
    line = tried(PARTNER, "d3-e3-f3-g3-g4")[2]
    wanted = "Black to play and lead by 4 or more in {}, even after the best reply."
    assert puzzles.task(line.at(0), "Black") == wanted.format("two moves")
    assert puzzles.task(line, "Black") == wanted.format("one move")


def test_a_hint_does_not_give_a_placement_away():
    line = parlour.new("evl", goal=REACH[0], position=REACH[1])
    assert puzzles.pointer(line, ["e2"]).text == "Place a piece on e2, f1, f2 or g2."
    assert puzzles.pointer(line, ["e2-f2"]).text == "Walk the stack on e2."


def test_a_goal_out_of_reach_has_no_right_move():
    for goal in ("win 2", "gain 1 in 2", "cover in 2"):
        assert finish(puzzles.next_part(parlour.new("evl", goal=goal))) == []
        assert finish(puzzles.solve(parlour.new("evl", goal=goal))) is None


@pytest.mark.parametrize("goal", ["gain 0 in 1", "gain 2 in 3", "gain 2", "cover in 0", "cover 1"])
def test_a_goal_beyond_the_horizon_or_misspelt_is_refused(goal):
    with pytest.raises(parlour.BadOption, match="Goal"):
        parlour.new("evl", goal=goal)


def play_at_random(line, chance):
    """Right moves and wrong ones, until there is a verdict. Each is worded, and drawn."""
    state = "onward"
    while state == "onward":
        assert len(puzzles.task(line, "Black")) <= 110
        right = finish(puzzles.next_part(line))
        hint = puzzles.pointer(line, [*map(line.read, right)]) if right else None
        assert right or not line.moves
        if hint and right != ["pass"]:
            assert (right[0][:2],) in [shape.cells for shape in hint.shapes]
            assert "-" in right[0] or len(hint.shapes) > 1
        follows = right and chance.random() < 0.5
        line.play(right[0] if follows else chance.choice(line.legal_moves()))
        state, why = finish(puzzles.answer(line))
        assert state != "wrong" or not follows
    text, shapes = puzzles.explain(line, why)
    assert 10 < len(text) <= 115, text
    assert all(cell in line.cells for shape in shapes for cell in shape.cells)


@pytest.mark.parametrize("size", [20, pytest.param(400, marks=pytest.mark.slow)])
def test_any_try_is_answered_in_few_words(size):
    chance = random.Random(size)
    for record in chance.choices([text for text in RECORDS if "win 3" not in text], k=size):
        play_at_random(parlour.load(record).at(0), chance)


@pytest.mark.parametrize("size", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_a_writers_puzzle_may_pass_draw_or_run_out_of_moves(size):
    chance = random.Random(size)
    for line in filter(lambda line: line.to_move, map(crowded, range(size))):
        goals = ["win 1", "win 2", "defend", "gain 1 in 1", "gain 2 in 2", "cover in 2"]
        line.tags["Goal"] = chance.choice(goals)
        play_at_random(line, chance)
