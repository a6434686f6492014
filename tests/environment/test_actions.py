"""Legal actions lead to exactly the positions that the rules allow."""

from collections import Counter

import numpy as np
import pytest

import parlour
from tests.environment.support import TABLES, allowed, every_table, play, wander
from tests.support import EMPTY_BOARD


def fork(env):
    """An environment to try one action in: `deepcopy`, for what a step changes, but quick."""
    other = object.__new__(type(env))
    vars(other).update(vars(env), match=env.match.line_to(env.match.end))
    for name in ("_chosen", "_views", "rewards", "_cumulative_rewards"):
        setattr(other, name, getattr(env, name).copy())
    return other


def stepped_to(env):
    """Every move that the masks lead to, with the position that `step` then gives."""
    actions = allowed(env)
    assert actions, "a dead end"
    for action in actions:
        other = fork(env)
        other.step(action)
        if other.match.end.ply > env.match.end.ply:
            yield other.match.end.move, other.match.current
        else:
            assert other.agent_selection == env.agent_selection
            yield from stepped_to(other)


def spelled(encoding, position, chosen=()):
    """The same without playing, which is quick enough for every position of a game."""
    actions = encoding.legal(position, chosen)
    assert actions, "a dead end"
    for action in actions:
        longer = [*chosen, action]
        if (move := encoding.move(longer)) is None:
            yield from spelled(encoding, position, longer)
        else:
            assert encoding.actions(move) == longer
            yield move


def starts_of_moves(env, seed):
    ply = None
    for _ in wander(env, seed):
        if ply != (ply := env.match.end.ply):
            yield env.match.current


@every_table
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3))])
def test_each_legal_move_is_one_run_of_legal_actions_and_there_is_no_other(game, options, seed):
    env = parlour.env(game, max_moves=150, **options)
    for position in starts_of_moves(env, seed):
        assert env.agent_selection == f"player_{position.to_move - 1}"
        assert Counter(spelled(env._encoding, position)) == Counter(position.legal_moves())


@every_table
def test_stepping_reaches_exactly_the_positions_that_the_rules_allow(game, options):
    moves = 12 if game == "evl" else 2 if "held1" in options else 5  # Potions give thousands.
    env = parlour.env(game, max_moves=moves, **options)
    for position in starts_of_moves(env, 5):
        ruled = Counter((move, position.play(move)) for move in position.legal_moves())
        assert Counter(stepped_to(env)) == ruled


def test_the_tables_bring_up_every_kind_of_move_and_a_substitute():
    kinds, substitutes = set(), 0
    for game, options in TABLES.values():
        env = parlour.env(game, max_moves=150, **options)
        for position in starts_of_moves(env, 0):
            kinds |= {env.action_names[action].partition(":")[0] for action in allowed(env)}
            if game == "evenglow" and position.can_plant():
                substitutes += position.pairs() != [position.owed()]
    assert kinds >= {"pass", "draft", "plant", "chaos", "swap", "transmute", "done"}
    assert substitutes


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (28, r"player_0 cannot take action 28 \(a1-b1\) now: .* allows 0 \(a1\), .* and 24 more"),
        (-1, r"a whole number from 0 to \d+, not -1"),
        (9999, "not 9999"),
        (None, "not None"),
        (1.0, "not 1.0"),
        ("c2", "not 'c2'"),
        (np.array([1, 2]), "a whole number"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, message):
    env = parlour.env("evl")
    with pytest.raises(parlour.IllegalMove, match=message):
        env.step(action)
    env.step(np.int64(9))
    assert env.unwrapped.match.moves == ["c2"]


def test_a_refusal_keeps_the_half_made_move():
    env = parlour.env("evenglow", seed_card=1)
    number = env.action_names.index
    env.step(number("plant:12"))
    env.step(number("tile:H"))
    with pytest.raises(parlour.IllegalMove, match=r"\(tile:V0\), \d+ \(tile:V1\) and .*V2\)$"):
        env.step(number("tile:H"))
    env.step(number("tile:V1"))
    assert env.match.moves == ["plant:12:H/V1"]


def test_actions_for_refuses_as_the_rules_do_and_plays_nothing():
    env = play(parlour.env("evl"), "c2 e3 c2 e3")
    assert [env.action_names[action] for action in env.actions_for("C2 – D2")] == ["c2-d2"]
    with pytest.raises(parlour.IllegalMove, match="c2-c3: c2 and c3 are not linked"):
        env.actions_for("c2-c3")
    assert env.match.tree.size == 4


@pytest.mark.parametrize("meddle", [lambda m: m.play("a1"), lambda m: m.resign(1), "undo"])
def test_a_match_changed_behind_the_environments_back_is_noticed(meddle):
    env = play(parlour.env("evl"), "c2 e3")
    env.match.undo() if meddle == "undo" else meddle(env.match)
    with pytest.raises(parlour.Error, match="changed outside step"):
        env.step(1)
    env.reset()
    assert env.match.position().startswith(EMPTY_BOARD)
