"""What a bot is: a search that can be paused, handed one seat's view and nothing else."""

from collections.abc import Generator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

P = TypeVar("P", contravariant=True)
M = TypeVar("M")
T = TypeVar("T")

LEVELS = range(1, 7)

Thinking = Generator[float, None, T]
"""Work that yields its progress, 0 to 1, often enough for a browser to cancel it."""


class Advice(NamedTuple, Generic[M]):
    """The rest of a seat's part, and its worth to that seat: a win chance or a final score."""

    moves: tuple[M, ...]
    value: float


class Verdict(NamedTuple, Generic[M]):
    """The best part found, beside the worth of the one played, measured by the same search."""

    best: Advice[M]
    played: float


class Proof(NamedTuple, Generic[M]):
    """Whether a win is forced, and the best move of the side to move (None once it is over)."""

    holds: bool
    move: M | None


class Bot(Protocol[P, M]):
    """`history` is every position so far as the seat to move sees it; the last is the present."""

    def choose(
        self, history: Sequence[P], level: int, seed: int, seconds: float | None
    ) -> Thinking[Advice[M]]:
        """Plan the rest of this part, within the level's fixed work or else `seconds`."""

    def weigh(self, history: Sequence[P], played: Sequence[M]) -> Thinking[Verdict[M]]:
        """Compare a whole part with the best one, quickly enough to review a game."""

    def reason(self, position: P, moves: Sequence[M]) -> str:
        """Say what these moves do: "keeps your wall and takes two pentagons"."""


class Prover(Protocol[P, M]):
    """An exhaustive search, for `win` and `defend` puzzles."""

    def forced_win(self, history: Sequence[P], seat: int, turns: int) -> Thinking[Proof[M]]:
        """Can `seat` force a win within `turns` more moves of its own?"""


def finish(thinking: Thinking[T]) -> T:
    """Run a search to its end without pausing."""
    while True:
        try:
            next(thinking)
        except StopIteration as stop:
            result: T = stop.value
            return result
