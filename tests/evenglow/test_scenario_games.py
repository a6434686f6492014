"""Every goal of every scenario is met by a stored game. `tools/scenarios.py` finds them."""

import json
from itertools import pairwise

import pytest

import parlour
from parlour.evenglow import GAME
from parlour.evenglow.scenarios import aim
from parlour.match import Match
from tests.support import FOLDER

PROOFS = json.loads((FOLDER / "fixtures" / "scenario-games.json").read_text("utf-8"))


def test_there_are_twelve_with_three_goals_each():
    assert [len(scenario.aims) for scenario in GAME.scenarios.values()] == [3] * 12


@pytest.mark.parametrize("id", GAME.scenarios)
def test_each_goal_is_unmet_at_the_start_and_met_by_its_game(id):
    scenario = GAME.scenarios[id]
    for goal, moves in zip(scenario.aims, PROOFS[id], strict=True):
        match = Match(GAME, dict(scenario.rule_tags))
        assert goal.at_most or not goal.is_met(match.current)
        for move in moves.split():
            match.play(move)
        assert match.to_move is None
        assert goal.is_met(match.current), goal.text
    assert parlour.load(match.record()).rule_tags == match.rule_tags


@pytest.mark.parametrize(
    ("of", "figure", "text"),
    [
        ("total", 24, "Score 5 in all."),
        ("lead", 17, "Beat the rival by 5 or more."),
        ("rival", 7, "Hold the rival to 5 or less."),
        ("potions", 9, "Score 5 with potions and sets."),
        ("kinds", 4, "Score with 5 different plants."),
        ("each", 0, "Score 5 or more with each of the six plants."),
        ("H", 6, "Score 5 with henbanes."),
        ("VL", 6, "Score 5 with vines and leaves."),
    ],
)
def test_a_goal_is_read_from_the_score_sheet(of, figure, text):
    tags = {
        "Moon1": "H,H,-,-/-,-,-,-,-/V0,V0,L1,-,-,-/-,-,-,-,-/N*,N*,N*,-",
        "Sun1": "-,-,-,-/-,H,H,-,-/-,-,-,-,-,-/-,-,-,-,-/V0,V0,-,-",
        "Held1": "undo chaos* transmute",
        "RivalScore": "7",
    }
    position = GAME.start(tags)[0]
    goal = aim(of, 5, position.edition)
    assert (goal.read(position), goal.text) == (figure, text)
    assert goal.is_met(position) == (figure >= 5 and of != "rival")


@pytest.mark.slow
def test_a_low_bot_earns_fewer_stars_from_each_three_scenarios_than_from_the_three_before():
    from tools.scenarios import PLAIN_LEVEL, play

    def stars(id):
        ends = (play(id, PLAIN_LEVEL, seed).current for seed in range(2000, 2020))
        return sum(goal.is_met(end) for end in ends for goal in GAME.scenarios[id].aims)

    earned = list(map(stars, GAME.scenarios))
    assert all(a > b for a, b in pairwise(sum(earned[n : n + 3]) for n in range(0, 12, 3)))
