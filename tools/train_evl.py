"""Train an EVL network from random weights by self-play, and write its weights file.

Each round plays games with the current network, then fits the network to where those games led
(temporal differences, as in TD-Gammon). The result does not depend on the number of processes.
The players look one ply ahead: in the same time, deeper ones teach hardly any better.
"""

import os

# One thread adds in one order, so that a seed gives the same weights however many cores there are.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parlour.evl.bot.engine import Engine
from parlour.evl.bot.evaluation import Evaluator, chance_of
from parlour.evl.bot.network import EXPERTS, GENERAL, Network, Weights, trained_weights
from parlour.evl.bot.search import by_score
from parlour.evl.bot.state import State
from parlour.evl.rules.notation import read_tags
from parlour.evl.rules.position import Position
from tools.bench.arena import ALL_CORES, parallel_map
from tools.evl_learner import Examples, Learner, encode
from tools.weights_file import as_json

FOLDER = Path(__file__).parents[1] / "py/parlour/evl/bot"
STANDARD = read_tags({}).setup
TARGETS = (10, 10, 10, 10, 10, 12, 12, 7)
MAX_PLIES = 160
EXPLORATION = 0.08
TRACE_DECAY = 0.6
"""TD's lambda: how much of a position's label comes from later in the game than the next search."""


class Stage(NamedTuple):
    rounds: int
    games: int
    learning_rate: float
    taught: bool = False
    """The general network plays these games."""


class Course(NamedTuple):
    stages: tuple[Stage, ...]
    remembered_rounds: int
    minibatch: int


GENERAL_COURSE = Course(
    (Stage(20, 240, 0.01), Stage(20, 800, 0.008), Stage(8, 2400, 0.005)),
    remembered_rounds=5,
    minibatch=256,
)
EXPERT_COURSE = Course(
    (
        Stage(3, 4000, 0.002, taught=True),
        Stage(10, 2000, 0.0018),
        Stage(10, 4000, 0.0013),
        Stage(6, 8000, 0.0009),
    ),
    remembered_rounds=3,
    minibatch=2048,
)


class Batch(NamedTuple):
    """Games for one process to play."""

    network: Network
    weights: Weights
    capture: str
    target: int
    games: int
    seed: int


def play_batch(batch: Batch) -> Examples:
    chance = random.Random(batch.seed)
    start = Position(STANDARD._replace(target=batch.target, capture=batch.capture))
    engine = Engine(start.setup)
    evaluator = Evaluator(batch.network, batch.weights, STANDARD.corners, batch.target)
    states: list[State] = []
    labels: list[float] = []
    for _ in range(batch.games):
        state = State.of(start)
        random_plies = chance.randrange(7)
        steps: list[tuple[State, float, bool]] = []
        while len(steps) < MAX_PLIES and engine.outcome(state) is None:
            score, route = max(evaluator.scores(state, engine.moves(state)), key=by_score)
            explores = len(steps) < random_plies or chance.random() < EXPLORATION
            if explores:
                route = chance.choice(engine.moves(state))
            steps.append((state, chance_of(score), explores))
            state = engine.play(state, route)
        later = steps[-1][1]
        for state, searched, explores in reversed(steps):
            # What follows a random move says nothing about the position before it.
            value = searched if explores else searched + TRACE_DECAY * (later - searched)
            later = 1 - value
            states.append(state)
            labels.append(later)
    return Examples(encode(states, batch.target), np.array(labels, dtype=np.float32))


def train(network: Network, capture: str, seed: int, jobs: int) -> Weights:
    generator = np.random.default_rng(seed)
    learner = Learner(network, generator)
    course = GENERAL_COURSE if network == GENERAL else EXPERT_COURSE
    rounds = [stage for stage in course.stages for _ in range(stage.rounds)]
    recent: list[Examples] = []
    for number, stage in enumerate(rounds, start=1):
        player = (
            (GENERAL, trained_weights(GENERAL)) if stage.taught else (network, learner.weights())
        )
        games = stage.games // len(TARGETS)
        batches = [
            Batch(*player, capture, target, games, int(generator.integers(1 << 62)))
            for target in TARGETS
        ]
        played = parallel_map(play_batch, batches, jobs, f"round {number} of {len(rounds)}")
        recent = [*recent, Examples.joined(played)][-course.remembered_rounds :]
        learner.fit(Examples.joined(recent), stage.learning_rate, course.minibatch)
    return learner.weights()


def written(network: Network, weights: Weights) -> str:
    """As `trained_weights` reads it."""
    return as_json(weights if network == GENERAL else list(weights.values()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_evl", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=ALL_CORES)
    parser.add_argument("--output", type=Path, help="default: in place of the bot's own")
    parser.add_argument("--expert", choices=EXPERTS, help="its capture rule; default: the general")
    given = parser.parse_args()
    network = EXPERTS.get(given.expert, GENERAL)
    rows = train(network, given.expert or STANDARD.capture, given.seed, given.jobs)
    (given.output or FOLDER / network.file).write_text(written(network, rows))


if __name__ == "__main__":
    main()
