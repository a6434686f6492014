"""The file that the miners write."""

import re

import parlour
from parlour.games import GAMES
from tools.puzzles import puzzle_id, read_puzzles, tagged, write_puzzles


def first_two(game):
    return map(parlour.load, list(GAMES[game].course.puzzles.values())[:2])


def test_an_id_depends_on_the_position_and_the_goal_alone():
    for game, other_goal in (("evl", "win 3"), ("evenglow", "score 1")):
        one, two = first_two(game)
        bare = one.at(0)
        bare.tags = {"Goal": one.tags["Goal"].upper()}
        assert re.fullmatch("[0-9a-f]{8}", puzzle_id(one))
        assert puzzle_id(bare) == puzzle_id(one)
        bare.tags["Goal"] = two.tags["Goal"] = other_goal
        assert len({puzzle_id(one), puzzle_id(bare), puzzle_id(two)}) == 3


def test_the_file_keeps_its_order_and_its_tags(tmp_path):
    one, two = first_two("evl")
    path = tmp_path / "puzzles.json"
    write_puzzles(path, {"b": tagged(one, "b", 900, ["x", "y"]), "a": tagged(two, "a", 800, "z")})
    read = read_puzzles(path)
    assert (list(read), read["b"].moves) == (["b", "a"], one.moves)
    assert [read["b"].tags[tag] for tag in ("Puzzle", "Rating", "Themes")] == ["b", "900", "x y"]
