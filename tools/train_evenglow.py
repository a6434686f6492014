"""Learn Evenglow's general weights from self-play: `python -m tools.train_evenglow`.

Fitted TD(λ). Each generation plays games with the weights so far, and ridge regression fits each
state's value to its return.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.evenglow.bot import features
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.value import describe
from parlour.evenglow.bot.weights import STAGES, Weights, blend
from tools.bench.arena import ALL_CORES, parallel_map
from tools.evenglow_selfplay import KIT, Practice, play
from tools.weights_file import as_json

Matrix = NDArray[np.float64]

WEIGHTS_FILE = Path(__file__).parents[1] / "py/parlour/evenglow/bot/weights.json"
GENERATIONS = (50, 50, 80, 100, 100, 150, 150, 200, 200, 300, 300, 400, 400, 500, 600, 800, 1000)
"""Games in each. Early ones only have to move the play along; later ones settle the weights."""
FIRST_LAMBDA, LAST_LAMBDA = 0.95, 0.6  # long returns converge sooner, short ones are less noisy
MEMORY = 0.5  # what is left of a generation's samples in the next one's fit
# Of those tried on 350 games, penalties of about this size had the least error on 150 others.
RIDGE = 0.3
STAGE_SMOOTHING = 70.0
SCALE_SMOOTHING = 150.0
PRACTICE = Practice(seats=(1, 1, 1, 2, 2, 3, 4), oddness=1 / 8)
COLUMNS = len(features.NAMES) * len(STAGES)


class Sample(NamedTuple):
    turns: int
    amounts: list[tuple[int, int, int]]
    still_to_score: float


class Game(NamedTuple):
    seed: str
    weights: Weights
    trace: float
    """The λ of its returns."""


def samples_of(game: Game) -> list[Sample]:
    played = play(game.seed, PRACTICE, Lookahead(KIT, game.weights), game.trace)
    return [Sample(state.turns, list(describe(KIT, state)), to_score) for state, to_score in played]


def normal_equations(samples: Sequence[Sample]) -> tuple[Matrix, Matrix]:
    """XᵀX and Xᵀy. A sample touches only two stages, so each number of turns is a small block."""
    count = len(features.NAMES)
    gram, moments = np.zeros((COLUMNS, COLUMNS)), np.zeros(COLUMNS)
    for turns in sorted({sample.turns for sample in samples}):
        block = [sample for sample in samples if sample.turns == turns]
        amounts = np.zeros((len(block), count))
        for row, sample in zip(amounts, block, strict=True):
            for feature, _, amount in sample.amounts:
                row[feature] += amount
        shares = np.zeros(len(STAGES))
        for stage, share in blend(turns):
            shares[stage] = share
        gram += np.kron(amounts.T @ amounts, np.outer(shares, shares))
        moments += np.kron(amounts.T @ [sample.still_to_score for sample in block], shares)
    return gram, moments


def prior() -> Matrix:
    """The penalty on weights that are large, or that jump between stages or along a scale."""
    each_feature, each_stage = np.eye(len(features.NAMES)), np.eye(len(STAGES))
    bends = np.vstack([np.diff(each_feature[scale], n=2, axis=0) for scale in features.SCALES])
    steps = np.diff(each_stage, axis=0)
    each_feature[features.ALWAYS] *= 1e-4
    within = RIDGE * each_stage + STAGE_SMOOTHING * steps.T @ steps
    between = SCALE_SMOOTHING * bends.T @ bends
    penalty: Matrix = np.kron(each_feature, within) + np.kron(between, each_stage)
    return penalty


def fit(gram: Matrix, moments: Matrix) -> dict[str, list[float]]:
    """Rounding keeps one machine's last digits from sending the next games another way."""
    rows = np.linalg.solve(gram + prior(), moments).round(3).reshape(-1, len(STAGES)) + 0.0
    return dict(zip(features.NAMES, rows.tolist(), strict=True))


def train(seed: int, generations: Sequence[int], jobs: int) -> dict[str, list[float]]:
    gram, moments = np.zeros((COLUMNS, COLUMNS)), np.zeros(COLUMNS)
    by_name = {name: [0.0] * len(STAGES) for name in features.NAMES}
    for generation, count in enumerate(generations, 1):
        weights = Weights(by_name)
        trace = FIRST_LAMBDA + (LAST_LAMBDA - FIRST_LAMBDA) * generation / len(generations)
        games = [Game(f"{seed} {generation} {game}", weights, trace) for game in range(count)]
        played = parallel_map(samples_of, games, jobs, f"round {generation} of {len(generations)}")
        new_gram, new_moments = normal_equations([sample for game in played for sample in game])
        gram, moments = MEMORY * gram + new_gram, MEMORY * moments + new_moments
        by_name = fit(gram, moments)
    return by_name


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_evenglow", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--jobs", type=int, default=ALL_CORES, help="processes (default: all cores)"
    )
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    arguments = parser.parse_args()
    arguments.out.write_text(as_json(train(arguments.seed, GENERATIONS, arguments.jobs)))


if __name__ == "__main__":
    main()
