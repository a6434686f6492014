"""The expert's packed network agrees with its plain counterpart, and plays only what it knows."""

import json
from functools import cache

import numpy as np
import pytest

import parlour
from parlour.core.bot import finish
from parlour.evenglow import bot
from parlour.evenglow.bot import network
from parlour.evenglow.bot.expert import Expert, Network, trained_network
from parlour.evenglow.bot.levels import COACH, LEVELS
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.state import changed
from parlour.evenglow.bot.value import score
from parlour.evenglow.bot.weights import learned
from tools import train_evenglow_expert
from tools.evenglow_learner import Examples, Learner
from tools.evenglow_selfplay import KIT, Practice, play


@cache
def played(seats):
    return play("test", Practice((seats,), 0), Lookahead(KIT, learned()), 0.5)


@pytest.mark.parametrize("seats", [1, 2])
def test_the_bot_values_a_state_as_the_learner_does(seats):
    learner, examples = Learner(np.random.default_rng(0)), Examples.of(KIT, played(seats))
    untrained, _ = learner.predict(*examples[:3])
    learner.fit(examples, steps=8, learning_rate=0.01)
    predicted, active = learner.predict(*examples[:3])
    assert active.any()
    assert abs(predicted - untrained).max() > 1
    expert = Expert(KIT, Network(learner.weights()))
    values = [expert.value(state) - score(KIT, state) for state, _ in played(seats)]
    # The bot rounds each feature's own weight, and the learner does not.
    assert values == pytest.approx(predicted, abs=0.3)


@pytest.mark.parametrize("seats", [1, 2])
def test_a_survey_gives_each_planting_its_value(seats):
    expert, compared = Expert(KIT, trained_network()), 0
    for state, _ in played(seats):
        ahead = state.next_turn(own_draft=True)
        survey = expert.survey(ahead)
        for pair in (0, 1), (0, 0), (1, 4), (2, 3), (3, 5):
            ranked = survey.ranked(pair, 6)
            assert ranked[0][0] == survey.best(pair)
            for estimate, planting in ranked:
                child = changed(KIT, ahead, planting)
                if child.cabinet == ahead.cabinet:
                    assert expert.value(child) == estimate
                    compared += 1
    assert compared > 400


def test_the_weights_file_has_a_row_for_each_in_the_wiring():
    stored = json.loads(train_evenglow_expert.WEIGHTS_FILE.read_text())
    untrained = Learner(np.random.default_rng(0)).weights()
    for part, rows in untrained.items():
        assert np.shape(stored[part]) == np.shape(rows)


def test_the_gardens_are_worth_the_same_either_way_round():
    expert = Expert(KIT, trained_network())
    for state, _ in played(1):
        assert expert.value(state._replace(beds=state.beds[::-1])) == expert.value(state)


def test_the_images_are_the_symmetries_of_the_standard_garden():
    mirrors = network.mirrors()
    assert len(set(map(tuple, mirrors))) == 4
    for mirror in mirrors:
        for cell, ring in enumerate(KIT.layout.neighbours):
            images = {mirror[other] for other in ring if other is not None}
            assert images == set(KIT.layout.neighbours[mirror[cell]]) - {None}


@pytest.mark.parametrize(
    ("options", "practised"),
    [
        ({"players": 1}, True),
        ({"players": 1, "rival": 3}, True),
        ({"players": 2}, True),
        ({"players": 3}, False),
        ({"players": 1, "variant": "family"}, False),
        ({"players": 1, "deck": "3 1 2"}, False),
        ({"players": 2, "supply": 12}, False),
        ({"players": 1, "potions": 1}, False),
        ({"players": 1, "edition": "other", "components": "points 9 0 4"}, False),
    ],
)
def test_the_top_level_and_the_coach_are_expert_in_the_games_practised(options, practised):
    position = parlour.new("evenglow", seed=1, **options).current
    while position.to_move:
        for level in LEVELS[6], *COACH[1:]:
            assert isinstance(bot.search_for(position, level), Expert) == practised
        for level in LEVELS[5], COACH[0]:
            assert not isinstance(bot.search_for(position, level), Expert)
        position = position.play(finish(bot.choose([position], 3, 0, None)).moves[0])


def test_the_expert_expects_to_be_passed_the_worse_sides():
    worths = [4, 1, 3, 2]
    expert, general = Expert(KIT, trained_network()), Lookahead(KIT, learned())
    assert sum(expert.passing) == pytest.approx(1)
    assert expert.drafted(worths, own=False) < general.drafted(worths, own=False) == 2.5
    assert expert.drafted(worths, own=True) == 4


def test_training_repeats_from_its_seed():
    first, again, other = (train_evenglow_expert.train(seed, (1, 1), jobs=1) for seed in (1, 1, 2))
    assert first == again != other
