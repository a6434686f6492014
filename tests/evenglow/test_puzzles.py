"""Every puzzle's goal is the most that the rules allow, and the collection is as it should be."""

import re
from functools import cache
from random import Random

import pytest

import parlour
from parlour.core.bot import finish
from parlour.evenglow import GAME
from parlour.evenglow.puzzles.search import Search
from parlour.evenglow.puzzles.words import ROOM
from parlour.evenglow.rules.goals import reached
from tests.evenglow.test_puzzle_search import check
from tools import mine_evenglow as miner
from tools.ledger import Ledger, OutOfTime
from tools.puzzles import puzzle_id

TEXTS = GAME.course.puzzles
PUZZLER = GAME.puzzler
SAMPLE = Random(0).sample(sorted(TEXTS), 5)
FEW_PARTS = 600
"""Up to this many, playing every legal move takes less than a second or so."""


@cache
def puzzles():
    return {key: parlour.load(text) for key, text in TEXTS.items()}


def test_each_has_its_tags_and_reaches_its_goal():
    for key, puzzle in puzzles().items():
        assert puzzle.tags["Puzzle"] == key
        assert "Title" in puzzle.tags or key == puzzle_id(puzzle)
        assert 300 <= int(puzzle.tags["Rating"]) <= 2600
        assert puzzle.tags["Themes"].split() == miner.themes(puzzle) != []
        state, why = finish(PUZZLER.answer(puzzle))
        assert state == "solved"
        said = PUZZLER.explain(puzzle, why).text
        assert 0 < len(said) <= ROOM
        if puzzle.goal.kind != "earn":
            figures = [*map(int, re.findall(r"\d+", said))]
            gained = puzzle.current.scores()[0] - puzzle.positions[0].scores()[0]
            assert gained == (figures[0] if "in all" in said else sum(figures))


def test_no_two_are_mirror_images():
    assert len({miner.likeness(p.positions[0]) for p in puzzles().values()}) == len(TEXTS)


def test_mirrored_and_exchanged_gardens_are_alike():
    def likeness(moon, sun):
        return miner.likeness(parlour.new("evenglow", moon1=moon, sun1=sun).current)

    rest = "-,-,-,-,-/-,-,-,-,-,-/-,-,-,-,-"
    one = likeness(f"V0,H,-,-/{rest}/-,-,-,-", f"E,M,-,-/{rest}/-,-,-,-")
    assert one == likeness(f"-,-,-,-/{rest}/-,-,M,E", f"-,-,-,-/{rest}/-,-,H,V1")
    assert one != likeness(f"V0,H,-,-/{rest}/-,-,-,-", f"M,E,-,-/{rest}/-,-,-,-")


@pytest.mark.parametrize(
    "key", [k if k in SAMPLE else pytest.param(k, marks=pytest.mark.slow) for k in TEXTS]
)
def test_the_goal_is_the_most_possible_and_tries_are_judged_by_it(key):
    puzzle = puzzles()[key]
    search = Search(puzzle.positions[0])
    parts = list(search.parts())
    solved = miner.prove(search, parts, puzzle.goal.kind)
    assert solved.number == puzzle.goal.number
    assert solved.solutions <= miner.MOST_SOLUTIONS
    if len(parts) <= FEW_PARTS and key not in SAMPLE:
        check(search.position)
    part, line = Random(key).choice(parts), puzzle.at(0)
    for move in search.moves(part):
        line.push(move)
    state, why = finish(PUZZLER.answer(line))
    number = reached(puzzle.goal.kind, search.position.standings()[0], search.standing(part))
    assert (state == "solved") == (number == solved.number)
    assert 0 < len(PUZZLER.explain(line, why).text) <= ROOM


def test_a_rating_rises_as_fewer_levels_solve_it():
    ladder = [800, 1100, 1250, 1400, 1650, 2000]
    ratings = [miner.rating([0] * n + [1] * (6 - n), ladder) for n in range(7)]
    assert ratings == sorted(set(ratings))
    assert ratings[0] < 800 < 1250 < ratings[3] < 1400 < 2000 < ratings[-1]


def test_stopped_work_carries_on_and_drops_half_a_line(tmp_path):
    path = tmp_path / "work.jsonl"
    assert Ledger(path, float("inf")).get(1, "a".upper) == "A"
    path.write_text(path.read_text() + '[2, "')
    stopped = Ledger(path, 0)
    assert stopped.get(1, "other".upper) == "A"
    with pytest.raises(OutOfTime):
        stopped.get(2, "b".upper)
    Ledger(path, float("inf")).get(2, "b".upper)
    assert Ledger(path, 0)._values == {1: "A", 2: "B"}
    with pytest.raises(SystemExit, match="Run again"):
        miner.main(["--state", str(tmp_path), "--seconds", "0"])
