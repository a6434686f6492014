"""PettingZoo's interface: its own tests, seeds, rewards, endings and refusals."""

import copy
import doctest
import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import parlour
from parlour.site.runtime import archives
from tests.environment.support import allowed, every_table, play, wander
from tests.support import FOLDER

ONE_FROM_WINNING = "-,-,-,-,-,-,-/-,-,-,-,-,-,-/-,b,-,-,-,-,-/-,bb,-,-,-,-,w ....../....../...... b"


def returns(env, seed=None):
    """What `last` gives each agent, summed over the rest of a game of random play."""
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agents:
        env.action_space(agent).seed(seed)
    for agent in env.agent_iter():
        seen, reward, over, cut_short, _ = env.last()
        totals[agent] += reward
        env.step(None if over or cut_short else env.action_space(agent).sample(seen["action_mask"]))
    return list(totals.values())


@every_table
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")  # At the end.
def test_pettingzoos_own_tests_pass(game, options):
    api_test(parlour.env(game, **options))
    seed_test(partial(parlour.env, game, **options), num_cycles=50)


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_pettingzoos_other_tests_pass_with_the_environments_own_options(game):
    api_test(parlour.env(game, reward="lead", max_moves=20))
    render_test(partial(parlour.env, game))


def test_the_examples_in_the_docs_run():
    page = FOLDER.parent / "docs" / "env.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_a_seed_fixes_this_deal_and_those_that_follow():
    def deals(env):
        for _ in range(3):
            yield env.unwrapped.match.record()
            env.reset()

    env = parlour.env("evenglow", players=3)
    env.reset(seed=np.int64(7))
    first = list(deals(env))
    assert first[0] == parlour.new("evenglow", players=3, seed=7).record()
    assert len(set(first)) == 3
    assert list(deals(parlour.env("evenglow", players=3, seed=7))) == first
    assert not set(deals(parlour.env("evenglow", players=3))) & set(first)


def test_a_win_is_1_and_a_loss_minus_1():
    env = play(parlour.env("evl", position=ONE_FROM_WINNING, target=1), "b1-a1")
    assert env.terminations == {"player_0": True, "player_1": True}
    assert returns(env) == [1, -1]


def test_a_draw_by_repetition_is_0():
    env = play(parlour.env("evl"), "a1 g4 a1 g4" + " a1-b1 g4-f4 b1-a1 f4-g4" * 2)
    assert env.match.repeated
    assert returns(env) == [0, 0]


@pytest.mark.parametrize(
    ("options", "rewards"),
    [
        ({"players": 3, "held2": "transmute* chaos* undo*"}, [-0.5, 1, -0.5]),
        ({"players": 4, "held1": "chaos*", "held4": "chaos*"}, [1 / 3, -1 / 3, -1 / 3, 1 / 3]),
        ({"players": 1, "held1": "transmute*"}, [1]),
        ({"players": 1, "rival_score": 9}, [-1]),
    ],
)
def test_winners_share_what_the_others_lose(options, rewards):
    """One card, whose plants cannot score alone, and give the rival 2."""
    env = parlour.env("evenglow", deck="1", components="cards NNNN" + " NNNN" * 20, **options)
    assert returns(env, 0) == pytest.approx(rewards)


@pytest.mark.parametrize("players", [1, 3])
def test_the_reward_lead_adds_up_to_the_final_lead(players):
    env = parlour.env("evenglow", players=players, reward="lead", seed=2)
    totals, scores = returns(env, 2), env.match.scores()
    assert totals == [scores[n] - max(scores[:n] + scores[n + 1 :]) for n in range(players)]
    assert any(totals)


def test_a_long_game_is_cut_short_and_then_takes_no_action():
    env = play(parlour.env("evl", max_moves=3), "a1 b1 c1")
    assert env.last()[1:4] == (0, False, True)
    with pytest.raises(parlour.IllegalMove, match="only action for player_1 is None"):
        env.step(5)
    assert returns(env) == [0, 0]
    with pytest.raises(parlour.IllegalMove, match="reset starts another"):
        env.step(None)


def test_render_gives_or_prints_the_board_after_each_move(capsys):
    env = play(parlour.env("evl", render_mode="ansi"), "c2")
    assert env.render() == str(env.match)
    assert not capsys.readouterr().out
    play(parlour.env("evl", render_mode="human"), "c2")
    assert capsys.readouterr().out == f"{env.match}\n\n"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_a_copy_plays_on_by_itself_from_the_middle_of_a_move(game, clone):
    env = parlour.env(game)
    steps = wander(env, 3)
    for _ in range(9):
        next(steps)
    before, other = (env.match.moves, allowed(env)), clone(env)
    returns(other, 1)
    assert (env.match.moves, allowed(env)) == before
    returns(env, 1)
    assert env.match.record() == other.match.record()


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("chess", {}, "not played here"),
        ("evl", {"colour": "red"}, 'no option "colour"'),
        ("evenglow", {"players": 5}, "Players must be"),
        ("evl", {"reward": "points"}, "reward must be result or lead, not 'points'"),
        ("evl", {"render_mode": "rgb_array"}, "render_mode must be ansi or human"),
        ("evl", {"max_moves": 0}, "max_moves must be from 1 to 20,000"),
        ("evl", {"max_moves": "9"}, "max_moves must be"),
        ("evl", {"seed": 1.5}, "seed must be a whole number"),
        ("evenglow", {"held1": "undo"}, "over before it starts"),
        ("evenglow", {"deck": "1 ? 3"}, "needs every card"),
    ],
)
def test_bad_options_are_refused(game, options, message):
    with pytest.raises(parlour.BadOption, match=message):
        parlour.env(game, **options)


def test_an_unknown_agent_is_refused():
    with pytest.raises(parlour.BadOption, match="only player_0 and player_1"):
        parlour.env("evl").observe("player_2")


def test_the_browser_gets_no_environment():
    sources = archives._sources(FOLDER.parent)
    assert "app/parlour/api.py" in sources
    assert not [name for name, data in sources.items() if b"import numpy" in data]


def test_without_the_extra_the_library_works_and_env_names_it():
    program = (
        "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)\n"
        "import parlour; print(parlour.best_move(parlour.new('evl'), 1)); parlour.env('evl')"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout.strip() in parlour.new("evl").legal_moves()
    assert 'pip install ".[env]"' in ran.stderr.splitlines()[-1]
