"""An observation holds what its seat can see: all of that, and nothing else."""

from random import Random

import numpy as np
import pytest

import parlour
from tests.environment.support import TABLES, allowed, every_table, fields, in_play, play, wander


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_another_deal_looks_the_same_until_a_seat_meets_a_card_that_differs(players):
    """Turn k plays card k, which its seat has held since the end of turn k - players."""
    rng = Random(players)
    for shared in (0, 1, 2, 4):
        cards = rng.sample(range(1, 22), 21)
        decks = cards[:8], cards[:shared] + cards[8 + shared : 16]
        one, other = (
            parlour.env("evenglow", players=players, deck=" ".join(map(str, deck)), seed_card=2)
            for deck in decks
        )
        told = set()
        while True:
            position = one.match.current
            for seat, agent in enumerate(one.agents):
                holds = any(k % players == seat for k in range(shared, position.turn + players))
                assert same(one.observe(agent), other.observe(agent)) != holds
                told |= {agent} if holds else set()
            if position.phase == "draft" and position.turn == shared:
                break
            action = rng.choice(allowed(one))
            one.step(action)
            other.step(action)
        assert told == set(one.agents)


def test_only_the_seat_to_move_has_a_mask_and_sees_its_half_made_move():
    env = parlour.env("evenglow", seed_card=1)
    before = env.observe("player_1")
    env.step(action := env.action_names.index("plant:12"))
    assert fields(env, "player_0")["chosen"].nonzero()[0].tolist() == [action]
    assert same(env.observe("player_1"), before)
    assert not before["action_mask"].any()


@every_table
def test_observations_fit_their_space_and_tell_apart_what_a_seat_can(game, options):
    env, met = parlour.env(game, max_moves=40, **options), {}
    for _ in wander(env, 1):
        for seat, agent in enumerate(env.agents, 1):
            seen = env.observe(agent)
            assert env.observation_space(agent).contains(seen)
            text = env.match.position(seat)
            assert met.setdefault((seat, seen["observation"].tobytes()), text) == text
    assert all(env.observation_space(agent).contains(env.observe(agent)) for agent in env.agents)
    assert not in_play(env)
    assert not allowed(env)


def test_an_observation_is_the_callers_to_change():
    env = parlour.env("evenglow", seed=1)
    first, second = env.observe("player_0"), env.observe("player_0")
    for array in first.values():
        array[:] = 0
    assert same(env.observe("player_0"), second)
    assert second["action_mask"].any()


def test_evl_is_seen_from_each_side():
    position = "-,-,-,-,-,-,-/-,-,-,wwb,-,-,-/-,-,b,-,-,-,-/-,-,-,-,-,-,- ....../..b.../w..... w"
    env = parlour.env("evl", position=position, pieces=20)
    black, white = fields(env, "player_0"), fields(env, "player_1")
    assert black["stacks"][2, 3].tolist() == [[0, 1], [0, 1], [1, 0], [0, 0]]
    assert np.argwhere(black["control"]).tolist() == [[1, 2, 0], [2, 3, 0]]
    assert np.argwhere(black["pentagons"]).tolist() == [[0, 0, 1], [1, 2, 0]]
    assert black["to_move"].tolist() == [0, 1]
    assert fields(play(env, "a1"), "player_0")["reserves"].tolist() == [18, 17]
    assert all(np.array_equal(black[name], white[name][..., ::-1]) for name in black)


def test_evenglow_is_seen_from_each_seat():
    env = play(parlour.env("evenglow", **TABLES["potions"][1]), "draft:VH chaos:24:V2/E")
    seen = fields(env, "player_1")
    gardens = seen.pop("gardens")
    assert not gardens[0].any()
    moon = [[0, 10], [0, 13], [1, 10], [1, 13], [5, 10], [5, 13], [11, 1], [12, 5], [23, 2]]
    assert np.argwhere(gardens[1, 0]).tolist() == moon
    assert gardens[1, 1, 23].nonzero()[0].tolist() == [12]
    assert seen.pop("cards_seen").nonzero()[0].tolist() == [1, 2, 8]
    assert seen.pop("hand").argmax(axis=1).tolist() == [0, 5, 2, 4]  # Card 9 is VEHM.
    assert not seen.pop("chosen").any()
    assert {name: array.tolist() for name, array in seen.items()} == {
        "potions": [[[2, 2, 2], [0, 0, 0]], [[2, 1, 2], [0, 1, 0]]],
        "scores": env.match.scores()[::-1],
        "supply": [33, 34, 35, 33, 35, 34],
        "stock": [2, 2, 2],
        "kept": [1, 0, 1, 0, 0, 0],
        "passed": [0, 1, 0, 0, 0, 1],
        "seed_card": [0, 0, 0, 0],
        "turns_left": [6],
        "phase": [0, 0, 1, 0, 0],
        "to_move": [1, 0],
        "active": [0, 1],
        "drank": [0],
        "exhausted": [0],
    }


def test_a_score_past_a_byte_is_shown_as_the_greatest():
    env = parlour.env("evenglow", players=1, rival_score=300, deck="1 2")
    assert fields(env, "player_0")["scores"].tolist() == [0, 255]


def test_a_batch_unpacks():
    env = parlour.env("evl")
    batch = np.stack([env.observe(agent)["observation"] for agent in env.agents])
    assert env.unpack(batch)["to_move"].tolist() == [[1, 0], [0, 1]]
