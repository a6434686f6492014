"""Tables to test the environments at, and random play in them."""

from random import Random

import pytest

from tests.support import TALL_OPTIONS, garden

BOTTLES = "undo undo chaos chaos transmute transmute"
PLANTED = {
    "moon1": garden({1: "N*", 2: "N*", 6: "N*", 12: "V1", 13: "L2"}),
    "sun1": garden({1: "H", 2: "M", 6: "E", 12: "L0", 13: "V0"}),
}
TABLES = {
    "evl": ("evl", {}),
    "evl, other rules": ("evl", {"corners": "open", "capture": "across", "target": 4}),
    "evl, few pieces": ("evl", {"pieces": 3}),
    "evl, a pass": (
        "evl",
        {
            "pieces": 3,
            "position": "b,-,-,-,-,-,b/-,-,-,-,-,-,-/-,-,-,ww,-,-,-/b,-,-,-,-,-,- "
            "....../....../...... b",
        },
    ),
    "solo": ("evenglow", {"players": 1, "rival": 3}),
    "two": ("evenglow", {}),
    "three, family": ("evenglow", {"players": 3, "variant": "family"}),
    "four, short supply": ("evenglow", {"players": 4, "supply": 8, "potions": 0}),
    "tall edition": ("evenglow", {"players": 3, **TALL_OPTIONS}),
    "garden that fills": ("evenglow", {"components": "rows 2 3; seeds 4:VNLN; vine 0"}),
    "potions": (
        "evenglow",
        {"held1": BOTTLES, "held2": BOTTLES, "deck": "3 9 1 14 20 7", "discards": "2", **PLANTED},
    ),
    "potions, short supply": (
        "evenglow",
        {
            "components": "rows 4 5 4; seeds 1:VHLH; cards VVHH VHVH VVVH HHHV; in-play 4 4 4 4",
            "supply": 8,
            "moon1": "V0,V1,V2,-/H,H,H,-,-/-,-,-,-",
            "sun1": "V0,V1,V2,-/H,H,H,-,-/-,-,-,-",
            "held1": BOTTLES,
            "held2": BOTTLES,
            "deck": "1 2 3 4",
        },
    ),
    "potions, no vine left": (
        "evenglow",
        {
            "supply": 8,
            "moon1": garden({1: "V0", 2: "V1", 3: "V2", 4: "V0", 5: "H"}),
            "sun1": garden({1: "V0", 2: "V1", 3: "V2", 4: "V0", 5: "M"}),
            "held1": BOTTLES,
            "deck": "1 2",
        },
    ),
}
every_table = pytest.mark.parametrize(("game", "options"), TABLES.values(), ids=TABLES)


def allowed(env):
    return env.observe(env.agent_selection)["action_mask"].nonzero()[0].tolist()


def in_play(env):
    return not (env.terminations[env.agent_selection] or env.truncations[env.agent_selection])


def wander(env, seed):
    """Play at random to the end, with a pause before each action."""
    rng = Random(seed)
    env.reset(seed=seed)
    while in_play(env):
        yield
        env.step(rng.choice(allowed(env)))


def play(env, moves):
    for move in moves.split():
        for action in env.actions_for(move):
            env.step(action)
    return env


def fields(env, agent):
    return env.unpack(env.observe(agent)["observation"])
