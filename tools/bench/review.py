"""How well an EVL review teaches: who gets marks, whether they hold, and whether figures agree.

Each game's findings are kept in a folder, so a run can be stopped and taken up again.
"""

import argparse
import json
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any, NamedTuple

import parlour
from parlour.coach.review import ALWAYS_SHOWN, Judgement, Review, judge
from parlour.core.bot import EFFORTS, LINES, LIVE_EFFORT, finish
from parlour.core.tree import AnyNode
from parlour.evl import bot
from parlour.evl.bot.analysis import REVIEW, followed, loss_of
from parlour.evl.bot.search import Budget
from parlour.match import AnyMatch
from tools.bench.arena import ALL_CORES, parallel_map, table

DEEPER = Budget(10 * REVIEW.nodes, expert=True)
Findings = dict[str, Any]


class Pairing(NamedTuple):
    weak: int
    strong: int
    games: int


LEARNER, EXPERTS = Pairing(2, 4, 40), Pairing(5, 6, 4)


def weak_seat(number: int) -> int:
    return 1 + number % 2


def lost_game(pairing: Pairing, number: int) -> AnyMatch:
    """The first of this number's seeds with which the weaker level loses."""
    seat, seed = weak_seat(number), number
    while True:
        match = parlour.new("evl")
        while match.to_move:
            level = pairing.weak if match.to_move == seat else pairing.strong
            match.play(parlour.best_move(match, level, seed=seed))
        if match.winners() == [3 - seat]:
            return match
        seed += pairing.games


def deeper_loss(review: Review, node: AnyNode) -> float:
    """What the move played loses beside the review's better one, each searched afresh."""
    history = review.match.positions[: node.ply]
    moves = review.better(node)[0][0], node.move
    better, played = (finish(followed(history, move, DEEPER)) for move in moves)
    return loss_of(history[-1], better.value, played.value)


def figures(review: Review, ply: int) -> dict[str, float]:
    """One position's win chance, wherever it is shown."""
    history = review.match.positions[: ply + 1]

    def look(count: int, effort: int) -> float:
        return finish(bot.analyse(history, count, effort, None))[0].value

    return {
        "graph": review.values(1 + ply % 2)[ply],
        "live": look(1, LIVE_EFFORT),
        "coach at first": look(LINES, EFFORTS[0]),
        "coach": look(LINES, EFFORTS[-1]),
    }


def examine(pairing: Pairing, number: int) -> Findings:
    match, started = lost_game(pairing, number), time.process_time()
    review = Review(match, {j.ply: j for j in judge(match, {}) if isinstance(j, Judgement)})
    found: Findings = {"record": match.record(), "judged": list(review.judged.values())}
    found["seconds"] = time.process_time() - started
    if pairing == LEARNER:
        found["deeper"] = [deeper_loss(review, n) for n in review.costly(weak_seat(number))]
        found["figures"] = figures(review, 1 + number * 7 % (match.end.ply * 2 // 3))
    return found


def findings(folder: Path, until: float, task: tuple[Pairing, int]) -> Findings | None:
    pairing, number = task
    file = folder / f"{pairing.weak}-{pairing.strong}-{number}.json"
    if not file.exists() and time.time() < until:
        file.write_text(json.dumps(examine(pairing, number)))
    return json.loads(file.read_text()) if file.exists() else None


def review_in(found: Findings) -> Review:
    judged = {j.ply: j for j in map(Judgement.read, found["judged"])}
    return Review(parlour.load(found["record"]), judged)


def marks(name: str, seats: Sequence[tuple[Review, int]]) -> list[object]:
    counts = [len(review.costly(seat)) for review, seat in seats]
    moves = sum(node.seat == seat for r, seat in seats for node in r.match.tree.main[1:])
    return [
        name,
        f"{sum(map(bool, counts))} of {len(counts)}",
        f"{sum(len(review.lessons(seat)) >= ALWAYS_SHOWN for review, seat in seats)}",
        f"{mean(counts):.1f}",
        f"{sum(counts) / moves:.0%}",
        f"{mean(review.accuracy(seat) or 0 for review, seat in seats):.0f}",
    ]


def gaps(games: Sequence[Findings], one: str, other: str) -> list[object]:
    points = [100 * abs(game["figures"][one] - game["figures"][other]) for game in games]
    spread = median(points), quantiles(points, n=10)[-1], max(points)
    return [f"{one}, {other}", *(f"{gap:.1f}" for gap in spread)]


def report(results: dict[Pairing, list[Findings]]) -> str:
    rows = []
    for pairing, games in results.items():
        losers = [(review_in(found), weak_seat(n)) for n, found in enumerate(games)]
        rows += [
            marks(f"level {pairing.weak}, losing as Black", losers[::2]),
            marks(f"level {pairing.weak}, losing as White", losers[1::2]),
            marks(f"level {pairing.strong}, winning", [(r, 3 - seat) for r, seat in losers]),
        ]
    games, costly = results[LEARNER], parlour.new("evl").game.view.costly
    losses = [loss for game in games for loss in game["deeper"]]
    upheld = [sum(loss >= least for loss in losses) for least in (costly, costly / 2)]
    pairs = ("graph", "coach"), ("live", "coach"), ("graph", "live"), ("coach at first", "coach")
    heads = [
        "player",
        "games with a mark",
        "with 3 lessons",
        "marks a game",
        "of moves",
        "accuracy",
    ]
    return "\n\n".join(
        [
            table(heads, rows),
            f"Of {len(losses)} marks, ten times the nodes would mark {upheld[0]} again. "
            f"{upheld[1]} lose at least half as much as earns a mark.",
            table(["points apart", "median", "9 in 10", "most"], [gaps(games, *p) for p in pairs]),
            f"The median review takes {median(game['seconds'] for game in games):.1f} s.",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.review", description=__doc__)
    parser.add_argument("folder", type=Path, help="empty it after any change to the review")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="then start no game")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    work = partial(findings, arguments.folder, time.time() + arguments.seconds)
    results = {}
    for pairing in (LEARNER, EXPERTS):
        tasks = [(pairing, number) for number in range(pairing.games)]
        results[pairing] = [*filter(None, parallel_map(work, tasks, ALL_CORES, "games"))]
    left = sum(pairing.games - len(games) for pairing, games in results.items())
    print(f"{left} games are left: run it again." if left else report(results))


if __name__ == "__main__":
    main()
