"""Every EVL puzzle is what its goal and its tags say it is, and together they are varied."""

import gzip
import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import parlour
from parlour.core.bot import finish
from parlour.evl import GAME, puzzles
from parlour.evl.bot.proof import forced_win
from parlour.evl.puzzles.aim import Aim
from parlour.evl.puzzles.themes import themes_of
from tests.support import release_2
from tools import mine_evl
from tools.evl_mining.choosing import biggest_captures, likeness
from tools.evl_mining.finding import MOST_SOLUTIONS, in_middle_game
from tools.evl_mining.rating import TRIES, rating
from tools.puzzles import puzzle_id, read_puzzles

RECORDS = GAME.course.puzzles
OLD = release_2("courses")["evl"]["puzzles"]


@cache
def collection():
    return [parlour.load(record) for record in RECORDS.values()]


@cache
def right_moves(key):
    return finish(Aim.of(parlour.load(RECORDS[key]).at(0)).right_moves())


def check(key):
    puzzle = parlour.load(RECORDS[key])
    whole, goal, right = Aim.of(puzzle), puzzle.goal, right_moves(key)
    assert puzzle.played[0] in right
    assert len(right) <= (1 if goal.kind == "defend" else MOST_SOLUTIONS)
    assert len(puzzle.moves) == 2 * whole.at(0).left - 1
    assert all(finish(whole.at(ply).proof()).holds for ply in range(3, len(puzzle.moves), 2))
    assert finish(puzzles.answer(puzzle.copy())).state == "solved"
    if goal.kind == "win":
        sooner = forced_win(puzzle.positions[:1], puzzle.at(0).to_move, goal.number - 1)
        assert not finish(sooner).holds
    if goal.moves > 1:
        assert not finish(Aim(replace(goal, moves=1), puzzle.positions[:1]).proof()).holds
    assert puzzle.tags["Themes"].split() == themes_of(puzzle, right)


def test_a_sample_is_proved():
    for key in random.Random(0).sample(list(RECORDS), 40):
        check(key)


@pytest.mark.slow
@pytest.mark.parametrize("key", RECORDS)
def test_each_is_proved(key):
    check(key)


def test_by_the_rules_alone_only_one_move_defends():
    def defends(start, move):
        after = start.play(move)
        scores = (after.after(reply).scores() for reply in after.legal_moves())
        return all(score[2 - start.to_move] < start.setup.target for score in scores)

    defences = [puzzle for puzzle in collection() if puzzle.goal.kind == "defend"]
    for puzzle in random.Random(0).sample(defences, 5):
        start = puzzle.positions[0]
        assert [move for move in start.legal_moves() if defends(start, move)] == puzzle.played


def test_those_of_release_2_come_first_and_are_as_they_were():
    assert list(RECORDS)[: len(OLD)] == list(OLD)
    for puzzle, record in zip(collection(), OLD.values(), strict=False):
        bare = puzzle.copy()
        for tag in ("Title", "Puzzle", "Rating", "Themes"):
            del bare.tags[tag]
        assert bare.record() == parlour.load(record).record()


def test_each_has_its_id_a_rating_and_themes():
    for key, puzzle in zip(RECORDS, collection(), strict=True):
        assert puzzle.tags["Puzzle"] == key
        assert key in OLD or (key == puzzle_id(puzzle) and "Title" not in puzzle.tags)
        assert 400 <= int(puzzle.tags["Rating"]) <= 2800
        assert set() < set(puzzle.tags["Themes"].split()) <= set(puzzles.THEMES)


def share(holds):
    return sum(map(holds, collection())) / len(RECORDS)


def test_there_are_600_in_a_small_file():
    assert len(RECORDS) >= 600
    assert len(gzip.compress(mine_evl.PUZZLES_FILE.read_bytes())) <= 55_000


def test_a_third_are_from_the_middle_game_and_half_are_for_white():
    assert share(lambda puzzle: in_middle_game(puzzle.positions[0])) >= 1 / 3
    assert share(lambda puzzle: puzzle.positions[0].side == "w") >= 1 / 2


def test_a_fifth_start_with_a_placement_and_few_with_the_biggest_capture():
    assert share(lambda puzzle: len(puzzle.played[0].path) == 1) >= 1 / 5
    assert share(lambda puzzle: puzzle.played[0] in biggest_captures(puzzle.positions[0])) <= 0.4


@pytest.mark.slow
def test_the_first_moves_are_as_varied_when_every_right_one_counts():
    def right(puzzle):
        return set(right_moves(puzzle.tags["Puzzle"]))

    assert share(lambda puzzle: all(len(move.path) == 1 for move in right(puzzle))) >= 1 / 5
    assert share(lambda puzzle: bool(right(puzzle) & biggest_captures(puzzle.positions[0]))) <= 0.4


def test_the_ratings_are_spread_and_fill_the_daily_pool():
    ratings = [int(puzzle.tags["Rating"]) for puzzle in collection()]
    assert sum(1000 <= rating < 2000 for rating in ratings) >= 200
    bands = Counter(rating // 200 * 200 for rating in ratings)
    assert min(bands[band] for band in range(600, 2200, 200)) >= 10


def test_each_theme_has_enough_for_a_row():
    counts = Counter(theme for puzzle in collection() for theme in puzzle.tags["Themes"].split())
    assert 8 <= len(puzzles.THEMES) <= 12
    assert min(counts[theme] for theme in puzzles.THEMES) >= 20


def test_no_two_are_mirror_images():
    assert len({likeness(puzzle.positions[0]) for puzzle in collection()}) == len(RECORDS)


def test_a_mirror_image_is_known_in_either_colour():
    start = collection()[0].positions[0]
    rows = [start.stacks[first : first + 7] for first in (0, 7, 14, 21)]
    for image in (rows[::-1], [row[::-1] for row in rows], [row[::-1] for row in rows[::-1]]):
        stacks = [stack.translate(str.maketrans("bw", "wb")) for row in image for stack in row]
        assert likeness(start._replace(stacks=tuple(stacks))) == likeness(start)


def test_a_rating_rises_with_each_level_that_fails():
    ratings = [
        rating([(level, level > weakest) for level in TRIES], 2, GAME.ladder.ratings)
        for weakest in (0, *TRIES)
    ]
    assert ratings == sorted(set(ratings))


def test_the_miner_carries_on_and_keeps_what_the_file_has(tmp_path, monkeypatch):
    monkeypatch.setattr(mine_evl, "SEARCHES", [(mine_evl.finds_in, 2, 1)])
    output, first = tmp_path / "puzzles.json", next(iter(OLD))
    output.write_text(json.dumps({first: OLD[first]}))
    words = ["--rounds", "1", "--state", str(tmp_path), "--output", str(output)]
    assert mine_evl.main([*words, "--seconds", "0"]) == mine_evl.UNFINISHED
    (tmp_path / "games.jsonl").write_text('["2", [[')
    assert mine_evl.main(words) == 0
    mined = output.read_text()
    kept, *added = read_puzzles(output).items()
    assert (kept[0], bool(added)) == (first, True)
    assert mine_evl.main([*words, "--seconds", "0"]) == 0
    assert output.read_text() == mined
