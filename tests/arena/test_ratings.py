"""Ratings from results: the levels' own, and a visiting bot's."""

import json
import math
import random

import pytest

from parlour.arena import report
from parlour.arena.contest import Contest, Played
from parlour.arena.estimates import share
from parlour.arena.ratings import Scored, fit, rating
from tools import fit_ladder


def games(first, second, each):
    """So many wins from each seat."""
    return [
        Scored(seat, int(n < wins))
        for seat, wins in enumerate((first, second), 1)
        for n in range(each)
    ]


def elo(score):
    return 400 * math.log10(score / (1 - score))


def test_with_no_edge_a_rating_is_wilsons_interval_on_elos_scale():
    played = [*games(16, 13, 20), Scored(1, 0.5)]
    scores = share([game.score for game in played])
    assert rating(played, 1000, 0) == pytest.approx([1000 + elo(s) for s in scores], abs=0.01)


def test_the_first_seats_edge_is_taken_off():
    assert rating([Scored(1, 0.5)], 1000, 130).value == pytest.approx(870, abs=0.01)
    assert rating([Scored(2, 0.5)], 1000, 130).value == pytest.approx(1130, abs=0.01)


def test_the_interval_holds_the_true_rating_about_19_times_in_20():
    chance, held = random.Random(1), 0
    for _ in range(200):
        odds = {1: 10 ** (330 / 400), 2: 10 ** (70 / 400)}
        played = [Scored(s, chance.random() < odds[s] / (1 + odds[s])) for s in (1, 2) * 15]
        _, low, high = rating(played, 1000, 130)
        held += low < 1200 < high
    assert 183 <= held <= 197


def test_a_fit_finds_the_steps_and_the_edge_that_give_the_results():
    """An edge of 2 to 1, with steps of 2 to 1 and 4 to 1."""
    ladder = fit({1.5: games(8, 5, 10), 2: games(8, 6, 9)})
    assert ladder == ({1: 800, 1.5: 920, 2: 1161}, 120)
    with pytest.raises(ValueError, match="won or lost every game"):
        fit({2: games(5, 5, 5)})


def ended(players, scores, game="evl", **terms):
    """A contest in which the first player has had these scores."""
    contest = Contest(game, players, games=len(scores) or 1, **terms)
    for n, score in enumerate(scores):
        seats = (1 + n % 2, 2 - n % 2)
        contest.played.append(Played(n + 1, seats, [seats[1 - score]], [0, 0], 9, "", None))
    return contest


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_a_visitor_that_holds_a_level_has_its_rating(game):
    contest = ended(["level3", "random"], [1, 0, 0, 1], game)
    level, found = contest.game.ladder.ratings[3], json.loads(report.as_json(contest))["rating"]
    low, high = found["interval"]
    assert (found["player"], found["value"], low < level < high) == (1, level, True)
    assert "not been measured against people" in found["note"]
    line = f"random has a rating (95%) of {level} ({low} to {high}).\n{found['note']}\n"
    assert report.as_text(contest).endswith(line)


@pytest.mark.parametrize(("score", "verb", "side"), [(1, "won", "above"), (0, "lost", "below")])
def test_all_wins_or_all_losses_give_only_a_bound(score, verb, side):
    contest = ended(["random", "level2.5"], [score] * 20)
    found = json.loads(report.as_json(contest))["rating"]
    bound = found["interval"][1 - score]
    assert (found["value"], found["interval"][score]) == (None, None)
    assert 280 < (bound - contest.game.ladder.ratings[2.5]) * (2 * score - 1) < 400
    line = f"random {verb} every game, so its rating has only a bound (95%): {side} {bound}."
    assert line in report.as_text(contest)


@pytest.mark.parametrize(
    ("players", "scores", "options"),
    [
        (["random", "level2"], [1, 0], {"target": 7}),
        (["random", "level2"], [], {}),
        (["level1", "level2"], [1, 0], {}),
        (["random", "random"], [1, 0], {}),
    ],
)
def test_there_is_no_rating_without_a_visitor_a_level_and_the_usual_rules(players, scores, options):
    contest = ended(players, scores, options=options)
    assert json.loads(report.as_json(contest))["rating"] is None
    assert "rating" not in report.as_text(contest)


def test_a_usual_rule_that_is_spelled_out_is_rated_and_a_clock_is_warned_of():
    contest = ended(["random", "level2"], [1, 0], options={"target": "10"}, seconds=1)
    assert "may be too high" in report.as_text(contest)


def test_the_fitting_tool_carries_on_with_the_games_that_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr(fit_ladder, "USUAL_GAMES", 3)
    log = tmp_path / "evl.csv"
    log.write_text("1.5,2,2,0.5,0,0\n")
    fit_ladder.play("evl", 1, 1.5, log, jobs=1, until=0)
    assert len(fit_ladder.read(log)) == 1
    fit_ladder.play("evl", 1, 1.5, log, jobs=1, until=math.inf)
    assert [(game.number, game.seat) for game in fit_ladder.read(log)] == [(2, 2), (1, 1), (3, 1)]
