"""Wald's sequential probability ratio test, in the normal form that chess engines use."""

import math
from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple

ERROR = 0.05
BOUND = math.log((1 - ERROR) / ERROR)
FEWEST = 12
"""Samples that it takes to know their variance well enough."""


class Test(NamedTuple):
    """Between a true mean of `level`, which is no gain, and one of `gain`."""

    level: float
    gain: float

    def ratio(self, samples: Sequence[float]) -> float:
        """The logarithm of how much likelier these are with the gain than without."""
        if len(samples) < FEWEST:
            return 0
        step, middle = self.gain - self.level, (self.gain + self.level) / 2
        return len(samples) * step * (fmean(samples) - middle) / max(variance(samples), step**2)

    def verdict(self, samples: Sequence[float]) -> str:
        """At the first sample that settled it, if one has."""
        for count in range(FEWEST, len(samples) + 1):
            if abs(ratio := self.ratio(samples[:count])) >= BOUND:
                return f"{'passes' if ratio > 0 else 'fails'} after {count} pairs"
        return ""
