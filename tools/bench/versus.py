"""Play the working tree's bot against a commit's, until a sequential test can tell them apart."""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from parlour.arena import referee
from parlour.arena.estimates import mean
from parlour.match import AnyMatch
from tools.bench.arena import ALL_CORES, one_game
from tools.bench.sprt import BOUND, Test
from tools.history import RELEASE_1, ROOT, check_out

MATCH_TEST, SOLO_TEST = Test(0.5, 0.55), Test(0, 0.5)
"""On the share of a pair of games won, and on the points gained on a deal."""


class Terms(NamedTuple):
    game: str
    options: dict[str, str]
    level: int
    seconds: float | None
    sources: tuple[Path, Path]
    """The challenger's and the defender's."""

    @property
    def solo(self) -> bool:
        return self.options.get("players") == "1"


@cache
def _process(source: Path) -> "subprocess.Popen[str]":
    """It ends with this one, when its input closes."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("player.py"))]
    environment = os.environ | {"PYTHONPATH": str(source)}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)


@dataclass(frozen=True)
class Commit(referee.Player):
    """It is sent the whole record, since a release before 3 cannot read one with unseen cards."""

    terms: Terms
    source: Path

    def moves(self, match: AnyMatch, seed: int) -> list[str]:
        player, seat = _process(self.source), match.to_move or 0
        assert player.stdin
        assert player.stdout
        request = [match.record(), self.terms.level, 2 * seed + seat, self.terms.seconds]
        print(json.dumps(request), file=player.stdin, flush=True)
        return player.stdout.readline().split()


def play(terms: Terms, seed: int, sources: tuple[Path, ...]) -> AnyMatch:
    """The working tree's rules referee."""
    return one_game(terms.game, [Commit(terms, source) for source in sources], seed, terms.options)


def pair(terms: Terms, seed: int) -> tuple[float, float]:
    """What the test is run on, and the challenger's mean score."""
    if terms.solo:
        new, old = (play(terms, seed, (source,)).scores()[0] for source in terms.sources)
        return new - old, new
    won = scored = 0.0
    for seat, sources in ((1, terms.sources), (2, terms.sources[::-1])):
        match = play(terms, seed, sources)
        won += referee.result(match.winners(), seat) / 2
        scored += match.scores()[seat - 1] / 2
    return won, scored


def run(terms: Terms, seeds: range, jobs: int, stop_early: bool) -> str:
    test = SOLO_TEST if terms.solo else MATCH_TEST
    samples: list[float] = []
    scores = []
    with multiprocessing.Pool(jobs) as pool:
        results = pool.imap(partial(pair, terms), seeds)
        for sample, score in tqdm(results, total=len(seeds), leave=False, disable=None):
            samples.append(sample)
            scores.append(score)
            if stop_early and abs(test.ratio(samples)) >= BOUND:
                break
    result = f"gains {mean(samples):+.2f}" if terms.solo else f"scores {mean(samples):.1%}"
    return (
        f"Over {len(samples)} pairs the working tree {result}, with {mean(scores).value:.1f} "
        f"points a game. The test {test.verdict(samples) or 'is undecided'}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.versus", description=__doc__)
    parser.add_argument("game", choices=("evl", "evenglow"))
    parser.add_argument("options", nargs="*", metavar="option=value", help="such as players=1")
    parser.add_argument("--commit", default=RELEASE_1, help="default: release 1")
    parser.add_argument("--level", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=0.1, help="0 is the level's fixed work")
    parser.add_argument("--pairs", type=int, help="play this many, whatever the test says")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=ALL_CORES)
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        check_out(given.commit, Path(folder))
        options = dict(option.partition("=")[::2] for option in given.options)
        sources = ROOT / "py", Path(folder) / "py"
        terms = Terms(given.game, options, given.level, given.seconds or None, sources)
        seeds = range(given.first_seed, given.first_seed + (given.pairs or 2000))
        print(run(terms, seeds, given.jobs, stop_early=not given.pairs))


if __name__ == "__main__":
    main()
