"""The rating's arithmetic, and how soon it finds a person's level."""

import random

import pytest

from parlour.app.progress import rating
from parlour.app.progress.glicko import Outcome, Rating, updated
from parlour.app.storage.journal import Rated
from parlour.core.ladder import expected
from parlour.games import GAMES


def test_the_worked_example_of_glickmans_paper():
    period = [Outcome(1400, 30, 1), Outcome(1550, 100, 0), Outcome(1700, 300, 0)]
    new = updated(Rating(1500, 200, 0.06), period)
    assert new[:2] == pytest.approx((1464.06, 151.52), abs=0.01)
    assert new.volatility == pytest.approx(0.05999, abs=0.00001)


def placed(ladder, strength, chance):
    """The level that is offered after twelve games, each against the level offered then."""
    games, level = [], rating.FIRST_LEVEL
    for number in range(12):
        edge = -ladder.edge if number % 2 else ladder.edge
        won = chance.random() < expected(strength + edge - ladder.ratings[level])
        games.append(Rated(str(number), number, level, 1 + number % 2, float(won)))
        level = rating.level_for(ladder, rating.against_bots(ladder, games)[-1].rating)
    return level


def placements(game, players):
    """For each rung, the share of such players who are offered one within a rung of it."""
    rungs, chance = list(game.ladder.ratings), random.Random(1)
    for place, (level, strength) in enumerate(game.ladder.ratings.items()):
        found = (rungs.index(placed(game.ladder, strength, chance)) for _ in range(players))
        yield level, sum(abs(other - place) <= 1 for other in found) / players


@pytest.mark.parametrize("players", [60, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_twelve_games_place_a_player_of_any_rung(game, players):
    shares = dict(placements(GAMES[game], players))
    print(shares)  # For docs/progress.md.
    assert min(shares.values()) >= 0.8


def test_a_win_without_the_first_seats_edge_is_worth_more():
    ladder = GAMES["evl"].ladder
    black, white = (rating.against_bots(ladder, [Rated("a", 1, 2, s, 1)])[-1] for s in (1, 2))
    assert white.rating > black.rating


@pytest.mark.parametrize("score", [0, 1])
def test_a_thousand_like_results_leave_a_sound_rating(score):
    ladder = GAMES["evl"].ladder
    games = [Rated(str(n), n, 1 + 5 * (not score), 1, score) for n in range(1000)]
    assert rating.LOWEST <= rating.against_bots(ladder, games)[-1].rating < 4000


def test_one_upset_does_not_carry_a_newcomer_far_past_that_bot():
    ladder = GAMES["evl"].ladder
    after = rating.against_bots(ladder, [Rated("a", 1, 4, 1, 1)])[-1].rating
    assert 4 <= rating.level_for(ladder, after) <= 5
