"""What a bot is: a search that can be paused, handed one seat's view and nothing else."""

from collections.abc import Callable, Generator, Sequence
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

P = TypeVar("P", contravariant=True)
M = TypeVar("M")
T = TypeVar("T")

LEVELS = range(1, 7)
"""Those that every game has. `Rules.levels` may add half levels."""
LIGHTEST_LEVELS = 4
"""These think so briefly that they need not wait for a worker to start."""
JUDGE_LEVEL = 5
"""The level that weighs a draw."""

Thinking = Generator[float, None, T]
"""Work that yields its progress, 0 to 1, often enough for a browser to cancel it."""


class OutOfTime(Exception):
    """Thrown into `choose` or `analyse`, which then answers with the best that it has found."""


LINES = 3
"""How many the coach shows. A hint is the first of them."""
EFFORTS = range(3)
"""How hard the coach looks. The first takes no time to speak of, and the last is level 6's."""
LIVE_EFFORT = 1
"""That of the live evaluation."""


class Advice(NamedTuple, Generic[M]):
    """The rest of a seat's part, and its worth to that seat: a win chance or a final score."""

    moves: tuple[M, ...]
    value: float
    gift: float = 0
    """The points that it gives the other seats, beyond the least that it could."""
    sequel: tuple[M, ...] = ()
    """How play is expected to go on, where that can be known."""


class Verdict(NamedTuple, Generic[M]):
    """A part that was played, beside the best one, which is worth no less to its own seat."""

    best: Advice[M]
    played: Advice[M]
    loss: float
    """All that the difference comes to, with what each gives away: points, or else log-odds."""


class Sense(StrEnum):
    """How a fact bears on a part."""

    MERIT = "merit"
    PLAIN = "plain"
    FAULT = "fault"


class Fact(NamedTuple):
    """One thing that a part does. The game's view has a sentence for each `kind`."""

    kind: str
    sense: Sense = Sense.MERIT
    cells: tuple[str, ...] = ()
    number: int = 0
    """How much. Of two facts with one kind and subject, the greater number does more."""
    subject: str = ""
    """Which plant or potion."""

    @classmethod
    def read(cls, fields: Any) -> Self:
        """From JSON."""
        kind, sense, cells, number, subject = fields
        return cls(kind, Sense(sense), tuple(cells), number, subject)


class Proof(NamedTuple, Generic[M]):
    """Whether a win is forced, and the best move of the side to move (None once it is over)."""

    holds: bool
    move: M | None


class Bot(Protocol[P, M]):
    """`history` is every position so far as the seat to move sees it; the last is the present."""

    def choose(
        self, history: Sequence[P], level: float, seed: int, seconds: float | None
    ) -> Thinking[Advice[M]]:
        """Plan the rest of this part, within the level's fixed work or else `seconds`."""

    def analyse(
        self, history: Sequence[P], count: int, effort: int, seconds: float | None
    ) -> Thinking[list[Advice[M]]]:
        """Up to `count` different parts, the best first."""

    def weigh(
        self, history: Sequence[P], played: Sequence[M], later: float | None
    ) -> Thinking[Verdict[M]]:
        """Compare a whole part with the best one, quickly enough to review a game.

        `later` is the best value that has been found for the part after it, if there is one.
        """

    def reason(self, position: P, moves: Sequence[M]) -> list[Fact]:
        """What these moves do, the most telling first. At least one is not a fault."""


def finish(thinking: Generator[object, None, T]) -> T:
    """Run a search to its end without pausing."""
    while True:
        try:
            next(thinking)
        except StopIteration as stop:
            result: T = stop.value
            return result


def scaled(thinking: Thinking[T], done: int, total: int) -> Thinking[T]:
    """One of several searches, with its progress as a share of them all."""
    while True:
        try:
            yield (done + next(thinking)) / total
        except StopIteration as stop:
            result: T = stop.value
            return result


def hurried(thinking: Thinking[T], seconds: float, clock: Callable[[], float]) -> Thinking[T]:
    """A search that stops early if its fixed work would take longer than this."""
    started = clock()
    try:
        progress = next(thinking)
        while (spent := (clock() - started) / seconds) < 1:
            yield max(progress, spent)
            progress = next(thinking)
        while True:
            thinking.throw(OutOfTime)
    except StopIteration as stop:
        result: T = stop.value
        return result
