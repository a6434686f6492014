"""Run benchmark suites of one game and print their results as Markdown tables."""

import argparse
import importlib
import time
from collections.abc import Mapping

from tools.bench.arena import ALL_CORES, Suite

GAMES = ("evl", "evenglow")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("suites", nargs="+", metavar="suite", help="such as target, facts, speed")
    parser.add_argument("--games", type=int, help="games in each match (default: the suite's own)")
    parser.add_argument(
        "--jobs", type=int, default=ALL_CORES, help="processes (default: all cores)"
    )
    arguments = parser.parse_args()

    suites: Mapping[str, Suite] = importlib.import_module(f"tools.bench.{arguments.game}").SUITES
    for name in arguments.suites:
        if name not in suites:
            parser.error(f"{arguments.game} has no suite {name!r}: choose from {', '.join(suites)}")
    if arguments.jobs < 1 or (arguments.games is not None and arguments.games < 1):
        parser.error("--games and --jobs must be at least 1")

    for name in arguments.suites:
        started = time.perf_counter()
        report = suites[name].run(arguments.games or suites[name].games, arguments.jobs)
        print(f"### {arguments.game} {name}\n\n{report}\n")
        print(f"Took {time.perf_counter() - started:.0f} s.\n", flush=True)


if __name__ == "__main__":
    main()
