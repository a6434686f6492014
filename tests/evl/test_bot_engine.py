"""The bot's fast representation and its packed network agree with their plain counterparts."""

import json
import random
from collections.abc import Iterator
from itertools import product

import numpy as np
import pytest

from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import ROOM, WIN, trained_evaluator
from parlour.evl.bot.network import EXPERTS, GENERAL, INPUTS, trained_weights
from parlour.evl.bot.state import State
from parlour.evl.rules.position import Move, Position, Setup
from tools.evl_learner import encode
from tools.train_evl import FOLDER, written

TILINGS = list(product(["opposite", "across"], ["linked", "open"]))


def random_game(setup: Setup, chance: random.Random, plies: int) -> Iterator[Position]:
    position = Position(setup)
    for _ in range(plies):
        yield position
        if position.to_move is None:
            return
        position = position.play(chance.choice(list(position.legal_moves())))


@pytest.mark.parametrize(("capture", "corners"), TILINGS)
@pytest.mark.parametrize(("target", "pieces"), [(10, 28), (18, 56), (1, 2), (3, 7)])
def test_engine_equals_the_rules(target: int, pieces: int, capture: str, corners: str) -> None:
    setup = Setup(target, pieces, capture, corners)
    engine = Engine(setup)
    for position in random_game(setup, random.Random(str(setup)), plies=90):
        state = State.of(position)
        if position.to_move is None:
            black, white = position.scores()
            lead = black - white if position.side == "b" else white - black
            assert engine.outcome(state) == np.sign(lead)
            continue
        assert engine.outcome(state) is None
        routes = engine.moves(state)
        assert sorted(Move(route.path) for route in routes) == sorted(position.legal_moves())
        for route in routes:
            assert engine.play(state, route) == State.of(position.after(Move(route.path)))


@pytest.mark.parametrize("pieces", [5, 28])
def test_likely_moves_come_first_and_only_if_they_are_legal(pieces: int) -> None:
    setup = Setup(18, pieces, "opposite", "linked")
    engine, met = Engine(setup), {}
    for position in random_game(setup, random.Random(pieces), plies=60):
        state = State.of(position)
        legal = engine.moves(state)
        first = [route for route in met if route in legal and route.path]
        assert list(engine.moves_from(list(met), state)) == first + legal
        met |= dict.fromkeys(legal)


@pytest.mark.parametrize(
    ("network", "corners", "target"),
    [
        (GENERAL, "linked", 10),
        (GENERAL, "open", 18),
        *((n, "linked", 12) for n in EXPERTS.values()),
    ],
)
def test_packed_network_equals_the_trained_one(network, corners: str, target: int) -> None:
    weights, wires = trained_weights(network), network.wiring(corners)
    zeros = [0] * network.row
    rows = [np.ravel([weights.get(name, zeros) for name in wires[fact]]) for fact in INPUTS]
    matrix = network.step * np.array([*rows, 0 * rows[0]])
    setup = Setup(target, 56, "opposite", corners)
    engine, evaluator = Engine(setup), trained_evaluator(corners, target, network)
    crowded = [
        Position(setup, (stack,) * 14 + ("",) * 14, "b" * 9 + "." * 9, "w")
        for stack in ("bbbb", "wwww", "bbb")
    ]
    for position in [*random_game(setup, random.Random(1), plies=60), *crowded]:
        state = State.of(position)
        if engine.outcome(state) is not None:
            continue
        for score, route in evaluator.scores(state, engine.moves(state)[::9]):
            child = engine.play(state, route)
            if engine.outcome(child) is not None:
                assert score == WIN
                continue
            units = matrix[encode([child], target)[0]].sum(axis=0)
            active = np.maximum(units, 0)
            assert score == active[::2].sum() - active[1::2].sum() == -evaluator.score(child)
            assert abs(units).max() < ROOM


@pytest.mark.parametrize("capture", EXPERTS)
def test_an_expert_values_a_mirrored_board_the_same(capture: str) -> None:
    setup = Setup(10, 28, capture, "linked")
    evaluator = trained_evaluator("linked", 10, EXPERTS[capture])
    scores = set()
    for position in random_game(setup, random.Random(2), plies=40):
        stacks, pentagons = (
            np.reshape(position.stacks, (4, 7)),
            np.reshape([*position.pentagons], (3, 6)),
        )
        score = evaluator.score(State.of(position))
        scores.add(score)
        for axis in (0, 1):
            flipped = (np.flip(grid, axis).ravel().tolist() for grid in (stacks, pentagons))
            mirrored = Position(setup, tuple(next(flipped)), "".join(next(flipped)), position.side)
            assert evaluator.score(State.of(mirrored)) == score
    assert len(scores) > 20


@pytest.mark.parametrize("network", [GENERAL, *EXPERTS.values()])
def test_the_trainer_writes_the_file_that_the_bot_reads(network):
    text = written(network, trained_weights(network))
    assert json.loads(text) == json.loads((FOLDER / network.file).read_text())
