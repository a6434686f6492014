"""The search's private form of a position agrees with the rules."""

from random import Random

import pytest

import parlour
from parlour.core.bot import finish
from parlour.evenglow import bot
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.parts import Drafter
from parlour.evenglow.bot.state import changed
from parlour.evenglow.bot.translate import actions_of, card_of, knowledge_of, state_of
from parlour.evenglow.bot.value import describe, score
from parlour.evenglow.bot.weights import learned
from parlour.evenglow.rules.moves import Draft
from tools import train_evenglow

TABLES = {
    "solo": {"players": 1},
    "two seats": {"players": 2},
    "family": {"players": 1, "variant": "family"},
    "scarce": {"players": 3, "supply": 9, "potions": 1},
    "four seats": {"players": 4, "supply": 8},
    "short": {"players": 2, "deck": "3 1 2"},
    "other stems": {
        "players": 1,
        "edition": "other",
        "components": "rows 3 4 5 4 3; vine 0 2 4; leaf 0 1 3; points 9 0 4; seeds 10:VLNM",
    },
    "tiny": {"players": 2, "edition": "tiny", "components": "rows 2 1; seeds 1:NNNN"},
    "twin plants": {
        "players": 1,
        "edition": "twins",
        "components": "cards NNNN MMEE EEEE MMMM NNVV EENN MMNN EEMM; in-play 8 8 8 8",
    },
}


def steps(options, seed):
    """Each position of a game and its move: the bot's, to earn potions, or else a random one."""
    random = Random(seed)
    position = parlour.new("evenglow", seed=seed, **options).current
    while position.to_move:
        if random.random() < 0.75:
            move = finish(bot.choose([position], 4, seed, None)).moves[0]
        else:
            move = random.choice(list(position.legal_moves()))
        yield position, move
        position = position.play(move)


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 9))]
)
@pytest.mark.parametrize("name", TABLES)
def test_moves_change_the_state_as_they_change_the_position(name, seed):
    for position, move in steps(TABLES[name], seed):
        if isinstance(move, Draft):
            continue
        knowledge = knowledge_of(position)
        if position.can_plant():
            allowed = {card_of(plants) for plants in position.pairs()}
            assert set(knowledge.supply.pairs(knowledge.offers[0].kept)) == allowed
        drafter = Drafter(Lookahead(knowledge.kit, learned()), knowledge, lambda _: 0.0)
        part = drafter.start(knowledge.offers[0])
        for action in actions_of([move]):
            part = drafter.extended(part, action)
        after = position.effect(move)
        expected = state_of(after, position.seat)
        assert (part.state.empty, part.state.cabinet) == (expected.empty, expected.cabinet)
        for bed, rebuilt in zip(part.state.beds, expected.beds, strict=True):
            assert bed._replace(trellis=None) == rebuilt._replace(trellis=None)
            assert sorted(bed.trellis[0]) == sorted(rebuilt.trellis[0])
        assert part.supply == (after.supply, after.exhausted)
        assert score(knowledge.kit, part.state) == after.scores()[position.seat - 1]


def test_training_search_and_survey_give_a_state_one_value():
    for position, _ in steps({"players": 1}, 3):
        knowledge = knowledge_of(position)
        state = knowledge.horizon(knowledge.state, knowledge.supply, knowledge.offers[0])
        search = Lookahead(knowledge.kit, learned())
        weights = learned().at(state.turns)
        prospects = sum(
            weights[feature] * amount for feature, _, amount in describe(knowledge.kit, state)
        )
        assert search.value(state) == pytest.approx(score(knowledge.kit, state) + prospects)
        for estimate, planting in search.survey(state).ranked(knowledge.offers[0].kept, 5):
            child = changed(knowledge.kit, state, planting)
            if child.cabinet == state.cabinet:
                assert search.value(child) == pytest.approx(estimate)


def test_training_repeats_from_its_seed():
    first, again, other = (train_evenglow.train(seed, (2,), jobs=1) for seed in (1, 1, 2))
    assert first == again != other
