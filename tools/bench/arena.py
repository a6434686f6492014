"""What every benchmark shares: games without forfeits, a parallel map and tables."""

import multiprocessing
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from parlour.arena import referee
from parlour.arena.contest import Contest, Played
from parlour.arena.referee import Player
from parlour.match import AnyMatch

Task = TypeVar("Task")
Result = TypeVar("Result")

ALL_CORES = os.cpu_count() or 1


class Suite(NamedTuple):
    """`run(games, jobs)` returns Markdown; `games` is the default size of each of its matches."""

    run: Callable[[int, int], str]
    games: int


def one_game(
    game: str, players: Sequence[Player], seed: int, options: Mapping[str, object] = {}
) -> AnyMatch:
    """In this process, with the players seated as they are given."""
    match = referee.start(game, len(players), seed, options)
    check(referee.play_out(match, players, seed))
    return match


def rotated(
    game: str, players: Sequence[Player], games: int, jobs: int, **options: object
) -> list[Played]:
    """As `parlour match` plays them: each deal or opening from every seat."""
    contest = Contest(game, players, games=games, options=options)
    contest.run(jobs, lambda played: check(played.forfeit))
    return contest.played


def check(forfeit: referee.Forfeit | None) -> None:
    if forfeit:
        raise RuntimeError(f"The player in seat {forfeit.seat} {forfeit.cause}\n{forfeit.trace}")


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


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
