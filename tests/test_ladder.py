"""The bots' ratings."""

import pytest

from parlour.core.ladder import ANCHOR, Ladder
from parlour.games import GAMES


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_ratings_rise_with_the_level_from_the_anchor(game):
    levels, ratings = zip(*game.ladder.ratings.items(), strict=True)
    assert list(levels) == sorted(levels)
    assert list(ratings) == sorted(set(ratings))
    assert ratings[0] == ANCHOR
    assert [level for level in levels if type(level) is int] == [1, 2, 3, 4, 5, 6]
    assert Ladder.read(game.ladder.written()) == game.ladder
