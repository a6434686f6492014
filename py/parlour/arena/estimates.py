"""Measured values, with 95% confidence intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        """`f"{estimate:.0%}"` reads "93% (86% to 97%)"."""
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def mean(samples: Sequence[float]) -> Estimate:
    """The mean, with a normal interval. One sample bounds nothing."""
    centre = statistics.fmean(samples)
    if len(samples) < 2:
        return Estimate(centre, -math.inf, math.inf)
    margin = Z_95 * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(centre, centre - margin, centre + margin)


def share(results: Sequence[float]) -> Estimate:
    """The score of games worth from 0 to 1, with Wilson's interval, which holds near 100%."""
    count, score = len(results), statistics.fmean(results)
    prior = Z_95**2 / count
    centre = (score + prior / 2) / (1 + prior)
    margin = Z_95 * math.sqrt((score * (1 - score) + prior / 4) / count) / (1 + prior)
    return Estimate(score, centre - margin if score else 0.0, centre + margin if score < 1 else 1.0)
