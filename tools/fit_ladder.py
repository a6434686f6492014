"""Play each level of a game against the one below, and fit the game's ladder.json to the results.

Each game is kept as it ends, so a run that is stopped carries on when it is started again.
"""

import argparse
import csv
import json
import math
import statistics
import time
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from parlour.arena.contest import Contest, Played
from parlour.arena.estimates import share
from parlour.arena.players import Level
from parlour.arena.ratings import Scored, fit
from parlour.core.ladder import FILE, Ladder
from parlour.core.levels import span
from parlour.games import GAMES
from tools.bench.arena import ALL_CORES, check, table

ROOT = Path(__file__).parent.parent
SEED = 1
USUAL_GAMES = 200
SLOW_GAMES = 50
SLOW_ABOVE = 5
"""The levels above this one play fewer games, since they think for so long."""


class Outcome(NamedTuple):
    """One game, for the higher of its two levels."""

    level: float
    number: int
    seat: int
    score: float
    points: int
    other_points: int


def games_of(level: float) -> int:
    return SLOW_GAMES if level > SLOW_ABOVE else USUAL_GAMES


def read(log: Path) -> list[Outcome]:
    return [Outcome(*map(json.loads, row)) for row in csv.reader(log.read_text().splitlines())]


def play(game: str, low: float, high: float, log: Path, jobs: int, until: float) -> None:
    """The games of `parlour match GAME levelHIGH levelLOW --seed 1` that the log lacks."""
    done = {outcome.number for outcome in read(log) if outcome.level == high}
    wanted = [number for number in range(1, games_of(high) + 1) if number not in done]

    def keep(played: Played) -> None:
        check(played.forfeit)
        points = (played.scores[seat - 1] for seat in played.seats)
        seat = played.seats[0]
        with log.open("a", newline="") as file:
            csv.writer(file).writerow((high, played.number, seat, played.result(seat), *points))

    contest = Contest(game, (Level(high), Level(low)), games=games_of(high), seed=SEED)
    contest.run(jobs, keep, takewhile(lambda _: time.monotonic() < until, wanted))


def report(rungs: Mapping[float, Sequence[Outcome]], ladder: Ladder) -> str:
    rows: list[Sequence[object]] = [(1, ladder.ratings[1], "", "", "")]
    for level, games in rungs.items():
        own = statistics.fmean(game.points for game in games)
        other = statistics.fmean(game.other_points for game in games)
        score = f"{share([game.score for game in games]):.1%}"
        rows.append((level, ladder.ratings[level], score, len(games), f"{own:.0f}–{other:.0f}"))
    headings = ("level", "rating", "against the one below", "games", "mean points")
    return f"{table(headings, rows)}\n\nThe first seat's edge is {ladder.edge}."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fit_ladder", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--jobs", type=int, default=ALL_CORES, help="default: all cores")
    parser.add_argument("--seconds", type=float, default=math.inf, help="start no game after this")
    parser.add_argument(
        "--again",
        type=float,
        nargs="+",
        default=[],
        metavar="LEVEL",
        help="forget the games of these levels, whose play has changed",
    )
    arguments = parser.parse_args()
    game, until = GAMES[arguments.game], time.monotonic() + arguments.seconds
    if arguments.jobs < 1 or not set(arguments.again) <= set(game.levels):
        parser.error(f"--jobs must be at least 1, and a level must be from {span(game)}")

    log = ROOT / "build" / "ladder" / f"{game.key}.csv"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.touch()
    pairs = list(pairwise(game.levels))
    stale = {high for low, high in pairs if low in arguments.again or high in arguments.again}
    kept = [outcome for outcome in read(log) if outcome.level not in stale]
    with log.open("w", newline="") as file:
        csv.writer(file).writerows(kept)
    print(f"Carrying on from {len(kept):,} games in {log}.\n")

    for low, high in pairs:
        play(game.key, low, high, log, arguments.jobs, until)
    outcomes = read(log)
    if left := sum(games_of(high) for _, high in pairs) - len(outcomes):
        print(f"{left:,} games are still to play: run this again, without --again.")
        return
    rungs = {high: [each for each in outcomes if each.level == high] for _, high in pairs}
    ladder = fit({n: [Scored(each.seat, each.score) for each in rungs[n]] for n in rungs})
    (ROOT / "py" / "parlour" / game.key / FILE).write_text(ladder.written())
    print(report(rungs, ladder))


if __name__ == "__main__":
    main()
