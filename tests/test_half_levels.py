"""EVL's half levels, wherever a level is written; and the whole levels, which they leave alone."""

import pytest

import parlour
from parlour.evl import GAME
from parlour.evl.bot.levels import LEVELS

OPENING = '[Game "EVL"] c2 e3 c2 e3 d2 d3'
RELEASE_2 = {
    1: "c2 d3 c2-d2 d3-e3 f3 b1 c3 g2 d1 d4 c2 e1 a3 e4 d1 g3",
    2: "c2 d3 c2-d2-d3-e3 d4 d2 d4 d3-c3-c4-d4 c4 d2-d3-c3-c4 f2 c4 b2 d3 f2 e3-f3-f2 b2",
    3: "d2 e4 d2-d3-e3 e4 e3 e1 a2 d2 e2 b3 d3-d2 d4 c2 c3 c2 f3",
    4: "d2 e4 d2-c2 e3-e4-f4 c2-d2-d3-e3-e4 f4 e4-e3 b3 d2 f4 d3-d2 b3 d2-c2-b2-b3 d3",
    5: "c2 e3-f3-g3 c2-d2-d3 a4 d2 a4 f2 a4",
    6: "c2",
}
"""How each level of release 2 went on from there against itself, with seed 7."""


@pytest.mark.parametrize(("level", "moves"), RELEASE_2.items(), ids=RELEASE_2)
def test_a_whole_level_plays_as_it_did(level, moves):
    match = parlour.load(OPENING)
    for move in moves.split():
        assert parlour.best_move(match, level, seed=7) == move
        match.play(move)


def test_every_level_has_a_style_and_a_rating():
    assert GAME.levels == tuple(LEVELS) == tuple(GAME.ladder.ratings)


def test_a_half_level_is_neither_of_its_neighbours():
    match = parlour.load(OPENING)
    moves = {
        level: tuple(parlour.best_move(match, level, seed=seed) for seed in range(8))
        for level in (2, 2.5, 3, 3.0)
    }
    assert len(set(moves.values())) == 3


@pytest.mark.parametrize(
    ("game", "level", "message"),
    [
        ("evl", 2.25, "level must be from 1 to 6 in steps of 0.5, not 2.25"),
        ("evl", 6.5, "level must be from 1 to 6 in steps of 0.5, not 6.5"),
        ("evl", "2.5", "level must be from 1 to 6 in steps of 0.5, not '2.5'"),
        ("evenglow", 2.5, "level must be from 1 to 6 (Evenglow has no half levels), not 2.5"),
    ],
)
def test_a_level_that_the_game_lacks_is_refused(game, level, message):
    with pytest.raises(parlour.BadOption) as error:
        parlour.best_move(parlour.new(game), level)
    assert str(error.value) == message


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        ("2.5", 2.5),
        ("2,5", 2.5),
        (" 2.50", 2.5),
        ("\uff12\uff0e\uff15", 2.5),
        ("2.0", 2),
        ("02", 2),
    ],
)
def test_a_record_takes_a_level_as_it_is_typed_and_writes_it_one_way(typed, level):
    match = parlour.load(f'[Game "EVL"] [Bot2 "{typed}"] c2')
    assert repr(match.level(2)) == repr(level)
    assert f'[Bot2 "{level}"]' in match.record()


@pytest.mark.parametrize("typed", ["0.5", "2.4", "2.", "2½", "1e0", "nan", "", "2.5.5"])
def test_a_record_with_no_such_level_says_which_there_are(typed):
    with pytest.raises(parlour.Error, match=r"Bot2 must be from 1 to 6 in steps of 0\.5, not"):
        parlour.load(f'[Game "EVL"] [Bot2 "{typed}"] c2')


def test_evenglow_refuses_a_half_level_in_a_record():
    with pytest.raises(parlour.Error, match="Evenglow has no half levels"):
        parlour.new("evenglow", bot2=2.5)
