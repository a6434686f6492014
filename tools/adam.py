"""The Adam optimiser, which both games' networks learn by."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Adam:
    """A gradient much smaller than `least` moves its parameter in proportion, not at full rate."""

    def __init__(self, parameters: Array, least: float) -> None:
        self.parameters = parameters
        self._least = least
        self._momentum = np.zeros_like(parameters)
        self._variance = np.zeros_like(parameters)
        self._steps = 0

    def step(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        self._momentum += 0.1 * (gradient - self._momentum)
        self._variance += max(0.002, 1 / self._steps) * (gradient**2 - self._variance)
        self.parameters -= rate * self._momentum / (np.sqrt(self._variance) + self._least)
