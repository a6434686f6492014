"""Evenglow's expert network in floating point, and how it is fitted to examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.evenglow.bot import features, network
from parlour.evenglow.bot.network import IMAGES, POINT, ROW, Learned
from parlour.evenglow.bot.state import Kit, State
from parlour.evenglow.bot.value import describe
from parlour.evenglow.bot.weights import STAGES, blend, learned
from tools.adam import Adam, Array

Floats = NDArray[np.float32]

MINIBATCH = 512
DECAY = 0.1
"""How fast the hidden weights shrink, for each unit of learning rate."""
WIRING = network.wiring()
INDEX = {fact: index for index, fact in enumerate(WIRING)}
SIGNS = np.resize(np.array([1, -1], dtype=np.float32), ROW * IMAGES)


class Examples(NamedTuple):
    """A row for each state."""

    amounts: NDArray[np.int8]
    """Of each feature, in both gardens together."""
    inputs: NDArray[np.int8]
    shares: Floats
    """Of each stage."""
    to_score: Floats

    @classmethod
    def of(cls, kit: Kit, played: Sequence[tuple[State, float]]) -> "Examples":
        found = cls(
            np.zeros((len(played), len(features.NAMES)), np.int8),
            np.zeros((len(played), len(INDEX)), np.int8),
            np.zeros((len(played), len(STAGES)), np.float32),
            np.array([to_score for _, to_score in played], np.float32),
        )
        for (state, _), amounts, inputs, shares in zip(played, *found[:3], strict=True):
            for feature, garden, amount in describe(kit, state):
                amounts[feature] += amount
                if (fact := network.feature_input(feature, garden)) in INDEX:
                    inputs[INDEX[fact]] += amount
            facts = (*network.time_inputs(state), *network.place_inputs(state))
            inputs[[INDEX[fact] for fact in facts]] = 1
            for stage, share in blend(state.turns):
                shares[stage] = share
        return found

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))


class Learner:
    """It starts from the general weights and minimises the squared error.

    It predicts with the hidden weights rounded as the bot has them, so it learns to allow for that.
    """

    def __init__(self, generator: np.random.Generator) -> None:
        self._generator = generator
        wired = np.array(list(WIRING.values()))
        self._shared = (wired[:, :, None] * ROW + np.arange(ROW)).reshape(len(WIRING), -1)
        # Units start in equal pairs, which cancel out.
        pairs = generator.normal(0, 0.01, (wired.max() + 1) * ROW // 2)
        self._hidden = Adam(pairs.repeat(2), least=1e-3)
        self._terms = Adam(np.array(learned().rows), least=1e-3)

    def weights(self) -> Learned:
        def whole(parameters: Array) -> list[list[int]]:
            rounded: list[list[int]] = np.rint(parameters * POINT).astype(int).tolist()
            return rounded

        rows = self._hidden.parameters.reshape(-1, ROW)
        return {"terms": whole(self._terms.parameters), "rows": whole(rows)}

    def fit(self, examples: Examples, steps: int, learning_rate: float) -> None:
        """The rate falls to nothing, so that the weights settle."""
        for step in range(steps):
            chosen = self._generator.integers(len(examples.to_score), size=MINIBATCH)
            amounts, inputs, shares, to_score = (c[chosen].astype(np.float32) for c in examples)
            predicted, active = self.predict(amounts, inputs, shares)
            errors = (predicted - to_score)[:, None] / MINIBATCH
            slopes = inputs.T @ (errors * SIGNS * active)
            rate = learning_rate * (1 - step / steps)
            self._hidden.step(np.bincount(self._shared.ravel(), slopes.ravel()).astype(float), rate)
            self._hidden.parameters *= 1 - DECAY * rate
            self._terms.step(amounts.T @ (errors * shares), 2 * rate)

    def predict(
        self, amounts: Floats, inputs: Floats, shares: Floats
    ) -> tuple[Floats, NDArray[np.bool_]]:
        """The points still to score, and which units are active."""
        hidden = (np.rint(self._hidden.parameters * POINT) / POINT).astype(np.float32)
        units = inputs @ hidden[self._shared]
        terms = (amounts @ self._terms.parameters.astype(np.float32) * shares).sum(axis=1)
        return terms + np.maximum(units, 0) @ SIGNS, units > 0
