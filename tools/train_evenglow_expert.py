"""Train Evenglow's expert network by self-play, and write its weights file.

Each round plays games with the network so far, then fits it to the returns of the last few rounds.
The general weights play the first. The result does not depend on the number of processes.
"""

import os

# One thread adds in one order, so that a seed gives the same weights however many cores there are.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parlour.evenglow.bot.expert import Expert, Network
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.network import Learned
from parlour.evenglow.bot.weights import learned
from tools.bench.arena import ALL_CORES, parallel_map
from tools.evenglow_learner import MINIBATCH, Examples, Learner
from tools.evenglow_selfplay import KIT, Practice, play
from tools.weights_file import as_json

WEIGHTS_FILE = Path(__file__).parents[1] / "py/parlour/evenglow/bot/expert.json"
ROUNDS = (500,) * 60
"""Games in each."""
BATCHES = 8
REMEMBERED_ROUNDS = 10
PASSES = 8
"""A round's fit draws this many times as many examples as the round added."""
FIRST_RATE, LAST_RATE = 0.001, 0.0002
TRACE = 0.6
PRACTICE = Practice(seats=(1, 1, 2), oddness=0)


class Batch(NamedTuple):
    """Games for one process to play. With no weights, the general ones play."""

    weights: Learned | None
    seeds: Sequence[str]


def play_batch(batch: Batch) -> Examples:
    network = Network(batch.weights) if batch.weights else None
    played = []
    for seed in batch.seeds:
        search = Expert(KIT, network) if network else Lookahead(KIT, learned())
        played += play(seed, PRACTICE, search, TRACE)
    return Examples.of(KIT, played)


def train(seed: int, rounds: Sequence[int], jobs: int) -> Learned:
    learner = Learner(np.random.default_rng(seed))
    recent: list[Examples] = []
    for number, games in enumerate(rounds):
        seeds = [f"{seed} {number} {game}" for game in range(games)]
        weights = learner.weights() if number else None
        batches = [Batch(weights, seeds[first::BATCHES]) for first in range(min(BATCHES, games))]
        played = parallel_map(play_batch, batches, jobs, f"round {number + 1} of {len(rounds)}")
        recent = [*recent, Examples.joined(played)][-REMEMBERED_ROUNDS:]
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * number / len(rounds)
        steps = 1 + PASSES * len(recent[-1].to_score) // MINIBATCH
        learner.fit(Examples.joined(recent), steps, rate)
    return learner.weights()


def main() -> None:
    prog = "python -m tools.train_evenglow_expert"
    parser = argparse.ArgumentParser(prog=prog, description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=ALL_CORES)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    given = parser.parse_args()
    given.out.write_text(as_json(train(given.seed, ROUNDS, given.jobs)))


if __name__ == "__main__":
    main()
