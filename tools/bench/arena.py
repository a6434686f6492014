"""What every benchmark shares: a parallel map, paired seeds, confidence intervals and tables."""

import math
import multiprocessing
import os
import statistics
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

Task = TypeVar("Task")
Result = TypeVar("Result")

ALL_CORES = os.cpu_count() or 1
Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Suite(NamedTuple):
    """`run(games, jobs)` returns Markdown; `games` is the default size of each of its matches."""

    run: Callable[[int, int], str]
    games: int


class Estimate(NamedTuple):
    """A measured value with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        """`f"{estimate:.0%}"` reads "93% (86% to 97%)"."""
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def parallel_map(
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, label: str
) -> list[Result]:
    """Map in order under a progress bar. The function and its tasks must be picklable."""

    def collect(results: Iterable[Result]) -> list[Result]:
        return list(tqdm(results, desc=label, total=len(tasks), leave=False, disable=None))

    if jobs == 1:
        return collect(map(function, tasks))
    with multiprocessing.Pool(jobs) as pool:
        return collect(pool.imap(function, tasks))


def paired_seeds(games: int, first_seed: int = 0) -> list[tuple[int, int]]:
    """A (seed, challenger's seat) for each game: every seed is played once from each seat."""
    return [(first_seed + game // 2, 1 + game % 2) for game in range(games)]


def mean(samples: Sequence[float]) -> Estimate:
    """The mean, with a normal interval. One sample bounds nothing."""
    centre = statistics.fmean(samples)
    if len(samples) < 2:
        return Estimate(centre, -math.inf, math.inf)
    margin = Z_95 * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(centre, centre - margin, centre + margin)


def share(points: Sequence[float]) -> Estimate:
    """The score of games worth 0, 0.5 or 1, with Wilson's interval, which holds near 100%."""
    count, score = len(points), statistics.fmean(points)
    prior = Z_95**2 / count
    centre = (score + prior / 2) / (1 + prior)
    margin = Z_95 * math.sqrt((score * (1 - score) + prior / 4) / count) / (1 + prior)
    return Estimate(score, max(0.0, centre - margin), min(1.0, centre + margin))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
