"""The benchmark of random play counts what it says it does. Its figures are not tested."""

import parlour
from tools.bench import speed


def test_an_evenglow_game_is_counted_in_moves_and_not_in_actions():
    env = parlour.env("evenglow")
    actions = next(speed.episodes(env))
    assert next(speed.ours("evenglow")) == len(env.match.moves) < actions


def test_a_ratio_is_the_median_of_its_rounds_and_a_miss_is_called_one(monkeypatch):
    rates = {"ours": iter([0, 10, 90, 30]), "theirs": iter([0, 100, 100, 50])}
    monkeypatch.setattr(speed, "PLAYERS", {name: rates[name].__iter__ for name in rates})
    monkeypatch.setattr(speed, "RATIOS", [("ours", "theirs", 0.5), ("theirs", "ours", 2)])
    monkeypatch.setattr(speed, "rate", lambda games, seconds: next(games))
    assert speed.table(rounds=3, seconds=1).splitlines()[2:] == [
        "| ours | 30 | theirs | 100 | 0.60 (0.10 to 0.90) | 0.5: met |",
        "| theirs | 100 | ours | 30 | 1.67 (1.11 to 10.00) | 2: missed |",
    ]
