"""The six levels. The lower five differ in what they notice, not in what they value."""

from typing import NamedTuple

from parlour.evenglow.bot.parts import Breadth


class Level(NamedTuple):
    breadth: Breadth
    sight: float = 1.0
    """The share of its empty spaces that it looks at."""
    blur: float = 0.1
    """The most points by which it misjudges a part, which also makes its games differ."""
    widths: tuple[int, ...] = ()
    """How many parts it searches one turn on, then two, and so on; the last number repeats."""
    work: int = 60_000
    """The terms of the value that it may compute."""
    expert: bool = False
    """Whether it values gardens by the network, in the games that the network has practised."""


LEVELS: dict[float, Level] = {
    1: Level(Breadth(8, 0, 0), sight=0.14, blur=1.5),
    2: Level(Breadth(8, 0, 0), sight=0.27, blur=1.0),
    3: Level(Breadth(8, 1, 1), sight=0.27, blur=1.0),
    4: Level(Breadth(8, 1, 2), sight=0.47, blur=0.6),
    5: Level(Breadth(8, 1, 3), sight=0.88, blur=0.35),
    6: Level(Breadth(32, 8, 4, 4), widths=(40, 10, 4), work=100_000, expert=True),
}

REVIEW = Level(Breadth(20, 3, 3, 2), blur=0.0, widths=(20, 4, 2), work=30_000, expert=True)
COACH = (REVIEW._replace(widths=(), expert=False), REVIEW, LEVELS[6]._replace(blur=0.0))
"""By effort. The first answer does not wait for the network to be built."""
