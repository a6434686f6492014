"""An EVL network in floating point, and how it is fitted to examples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.evl.bot.network import (
    BIAS,
    GENERAL,
    INPUTS,
    LOGIT,
    NEEDS,
    USUAL_CORNERS,
    Input,
    Network,
    Weights,
)
from parlour.evl.bot.state import CELLS, PENTAGONS, STACKS, State, height
from tools.adam import Adam

Floats = NDArray[np.float32]
Indices = NDArray[np.int16]

PENTAGON_GUESS = 0.25
STACK_GUESSES = (0, 0.05, 0.2, 0.35, 0.7)
"""Where the general network starts, in log-odds by height: a wall counts most of all."""


class Examples(NamedTuple):
    """For each position, its inputs and the chance that the side which has just moved wins."""

    inputs: Indices
    labels: Floats

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))


INDEX = {fact: index for index, fact in enumerate(INPUTS)}
NO_INPUT = len(INPUTS)


def encode(states: list[State], target: int) -> Indices:
    """The indices of the inputs of each position, padded with NO_INPUT."""

    def indices(kind: str, places: range, values: range) -> Indices:
        rows = [[INDEX.get(Input(kind, p, value), NO_INPUT) for value in values] for p in places]
        return np.array(rows, dtype=np.int16)

    seen = [state.passed() for state in states]
    stacks = np.frombuffer(b"".join(state.stacks for state in seen), dtype=np.uint8)
    columns = [indices("stack", CELLS, range(STACKS.stop))[CELLS, stacks.reshape(-1, len(CELLS))]]
    masks = np.array([(state.their_pentagons, state.our_pentagons) for state in seen])
    for ours in (0, 1):
        held = masks[:, ours, None] >> np.array(PENTAGONS) & 1
        need = np.minimum(target - held.sum(axis=1, keepdims=True), NEEDS[-1])
        columns.append(np.where(held, indices("pentagon", PENTAGONS, range(2))[:, ours], NO_INPUT))
        columns.append(indices("need", range(2), NEEDS)[ours, need])
    columns.append(np.full((len(states), 1), INDEX[BIAS], dtype=np.int16))
    return np.hstack(columns)


def first_guess(fact: Input) -> float:
    if fact.kind == "stack":
        return STACK_GUESSES[height(fact.value)]
    return PENTAGON_GUESS if fact.kind == "pentagon" else 0


def kin(row: str) -> str:
    """The same name for stacks that differ only under their top piece."""
    kind, place, bits = row.split()
    return f"{place} {len(bits)} {bits[-1]}" if kind == "stack" else row


class Learner:
    """Fitted by Adam to the cross-entropy of its win chances.

    An expert's row is the sum of its own and one that its `kin` share, so a rare stack learns from
    the common ones.
    """

    def __init__(self, network: Network, generator: np.random.Generator) -> None:
        wires = network.wiring(USUAL_CORNERS)
        self._network = network
        self._generator = generator
        self._names = network.row_names()
        rows = {name: row for row, name in enumerate(self._names)}
        parts = [list(rows.values())]
        if network != GENERAL:
            _, families = np.unique(list(map(kin, self._names)), return_inverse=True)
            parts.append((len(rows) + families).tolist())
        self._parts = np.array(parts)[:, :, None] * network.row + np.arange(network.row)
        wired = np.array([[rows[name] for name in wires[fact]] for fact in INPUTS])
        self._shared = self._parts[:, wired].reshape(len(parts), len(INPUTS), -1)
        self._signs = np.resize(np.array([1, -1], dtype=np.float32), self._shared.shape[2])
        parameters = generator.normal(0, 0.02, self._parts.max() + 1)
        if network == GENERAL:
            # The last anchor's first unit adds up what is ours, and its second what is theirs.
            for fact, names in wires.items():
                if guess := first_guess(fact):
                    parameters[rows[names[-1]] * network.row + 1 - fact.value % 2] = guess
        self._adam = Adam(parameters, least=1e-6)

    def weights(self) -> Weights:
        rows = self._adam.parameters[self._parts].sum(axis=0) * LOGIT / self._network.step
        return dict(zip(self._names, np.rint(rows).astype(int).tolist(), strict=True))

    def fit(self, examples: Examples, learning_rate: float, minibatch: int) -> None:
        """One pass, with the rate falling to nothing so that the weights settle."""
        order = self._generator.permutation(len(examples.labels))
        for start in range(0, len(order), minibatch):
            chosen = order[start : start + minibatch]
            gradient = self._gradient(examples.inputs[chosen], examples.labels[chosen])
            self._adam.step(gradient, learning_rate * (1 - start / len(order)))

    def _gradient(self, inputs: Indices, labels: Floats) -> NDArray[np.float64]:
        padded = np.zeros((len(labels), NO_INPUT + 1), dtype=np.float32)
        np.put_along_axis(padded, inputs, 1, axis=1)
        facts = padded[:, :NO_INPUT]
        units = facts @ self._adam.parameters.astype(np.float32)[self._shared].sum(axis=0)
        chances = (1 + np.tanh(np.maximum(units, 0) @ self._signs / 2)) / 2
        errors = (chances - labels)[:, None] * self._signs * (units > 0) / len(labels)
        slopes = np.broadcast_to(facts.T @ errors, self._shared.shape)
        return np.bincount(self._shared.ravel(), slopes.ravel()).astype(np.float64)
