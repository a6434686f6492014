"""The journal of someone who plays a great deal."""

import datetime

from parlour.app.storage.journal import (
    DailyScore,
    DailyStep,
    Finished,
    Journal,
    MistakeTry,
    PuzzleSolved,
    PuzzleTry,
    Rated,
    Reviewed,
)
from parlour.app.storage.store import Disk, Store


class Memory(dict[str, str]):
    """Local storage that holds five million characters."""

    spare = None

    def fullness(self) -> float:
        return sum(len(key) + len(text) for key, text in self.items()) / (5 * 2**20)

    def set(self, key: str, text: str) -> bool:
        self[key] = text
        return True

    def remove(self, key: str) -> None:
        self.pop(key, None)


def write_a_year(disk: Disk) -> None:
    """Five rated games a day, one of them reviewed, with ten puzzles and the daily game."""
    journal, first = Journal(Store(disk)), datetime.datetime(2026, 1, 1).timestamp()
    games = [(f"{n * 2_345_677:08x}", int(first) + n * 17_280) for n in range(5 * 365)]
    puzzles = [(f"{n * 1_134_567:08x}", int(first) + n * 8_640) for n in range(10 * 365)]
    for notes in (
        (Finished(*game, 2.5, 1, 2, "w", 10) for game in games),
        (Rated(*game, 2.5, 1, n % 2) for n, game in enumerate(games)),
        (Reviewed(*game, 80, "11.21.31") for game in games[::5]),
        (MistakeTry(f"{id}.{ply}.0", at, True) for id, at in games[::5] for ply in (11, 21, 31)),
        (PuzzleTry(*puzzle, bool(n % 2), 1500) for n, puzzle in enumerate(puzzles)),
        (PuzzleSolved(*puzzle) for puzzle in puzzles[::2]),
        (DailyStep(f"{n:010}.{n % 2}", at, "m") for n, (_, at) in enumerate(puzzles[::5])),
    ):
        journal.add_dated("evl", notes)
    days = (DailyScore(str(datetime.date.fromtimestamp(at)), at, 60, True) for _, at in games[::5])
    journal.add_dated("evenglow", days)
