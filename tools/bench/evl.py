"""The EVL suites. Every game is refereed by the rules and starts from a random opening."""

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from parlour.arena import referee
from parlour.arena.estimates import mean, share
from parlour.core.bot import LEVELS, Thinking, finish
from parlour.evl import bot
from parlour.evl.bot import levels
from parlour.evl.bot.network import EXPERTS, GENERAL
from parlour.evl.bot.player import search_of
from parlour.evl.bot.proof import forced_win
from parlour.evl.bot.search import Budget
from parlour.evl.rules.position import Move
from parlour.match import AnyMatch
from tools.bench import evl_baseline
from tools.bench.arena import Suite, one_game, parallel_map, rotated, table
from tools.bench.pyodide import in_both

TARGET_SECONDS = 0.2
SPEED_BUDGET = Budget(nodes=50_000, expert=True)
CALIBRATION_NODES = levels.LEVELS[5].nodes
"""Each search of a review has as many."""


@dataclass(frozen=True)
class Player(referee.Player):
    level: int | None
    """None is the baseline."""
    seconds: float | None = None

    def __str__(self) -> str:
        clock = f" at {self.seconds} s" if self.seconds else ""
        return "baseline" if self.level is None else f"level {self.level}{clock}"

    def moves(self, match: AnyMatch, seed: int) -> Sequence[Move]:
        if self.level is None:
            return [evl_baseline.choose(match.positions, seed)]
        return finish(bot.choose(match.positions, self.level, seed, self.seconds)).moves


class Outcome(NamedTuple):
    black_points: float
    plies: int


def against_itself(player: Player, seed: int) -> AnyMatch:
    return one_game("evl", (player, player), seed)


def outcome(player: Player, seed: int) -> Outcome:
    match = against_itself(player, seed)
    return Outcome(referee.result(match.winners(), 1), len(match.played))


FACTS = ("Black scores", "draws", "plies")


def facts_of(outcomes: Sequence[Outcome]) -> list[str]:
    return [
        f"{share([game.black_points for game in outcomes]):.0%}",
        f"{sum(game.black_points == 0.5 for game in outcomes)}",
        f"{mean([game.plies for game in outcomes]):.0f}",
    ]


def duels(matches: Sequence[tuple[Player, Player, int]], jobs: int) -> str:
    """A row for each (challenger, opponent, games), with each opening played from both sides."""
    rows = []
    for challenger, opponent, games in matches:
        played = rotated("evl", (challenger, opponent), games, jobs)
        points = [game.result(game.seats[0]) for game in played]
        outcomes = [Outcome(game.result(1), game.plies) for game in played]
        rows.append([challenger, opponent, games, f"{share(points):.0%}", *facts_of(outcomes)])
    return table(["player", "opponent", "games", "score", *FACTS], rows)


def target(games: int, jobs: int) -> str:
    return duels([(Player(LEVELS[-1], TARGET_SECONDS), Player(None), games)], jobs)


def facts(games: int, jobs: int) -> str:
    """Equal players, as a first-player advantage is hidden where one side is stronger."""
    player = Player(4)
    outcomes = parallel_map(partial(outcome, player), range(games), jobs, f"{player} v itself")
    lengths = [game.plies for game in outcomes]
    row = [player, games, *facts_of(outcomes), min(lengths), max(lengths)]
    return table(["both sides", "games", *FACTS, "shortest", "longest"], [row])


def measure_speed(positions: int) -> dict[str, str]:
    """Time each kind of thinking on positions spread through one game."""
    match = against_itself(Player(3), seed=0)
    plies = [len(match.played) * step // (positions + 1) for step in range(1, positions + 1)]
    histories = [match.positions[: ply + 1] for ply in plies]
    pauses: list[float] = []

    def timed(works: Sequence[Thinking[object]]) -> list[float]:
        durations = []
        for work in works:
            times = [time.perf_counter(), *(time.perf_counter() for _ in work), time.perf_counter()]
            pauses.extend(later - earlier for earlier, later in pairwise(times))
            durations.append(times[-1] - times[0])
        return durations

    searches = [search_of(history, SPEED_BUDGET) for history in histories]
    seconds = sum(timed([search.run() for search in searches]))
    figures = {"nodes a second": f"{sum(search.nodes for search in searches) / seconds:,.0f}"}
    tasks: dict[str, list[Thinking[object]]] = {
        f"level {level}": [bot.choose(history, level, 0, None) for history in histories]
        for level in LEVELS
    }
    tasks["weigh a move"] = [
        bot.weigh(match.positions[: ply + 1], [match.played[ply]], None) for ply in plies
    ]
    tasks["check a try at a win in 3"] = [
        forced_win(history, 1 + len(history) % 2, 2) for history in histories
    ]
    for name, works in tasks.items():
        durations = timed(works)
        figures[name] = f"{statistics.fmean(durations):.3f} s, at most {max(durations):.3f} s"
    figures["between pauses"] = f"{statistics.median(pauses):.3f} s, at most {max(pauses):.3f} s"
    return figures


def speed(positions: int, jobs: int) -> str:
    """Always one process: a second would slow the first."""
    columns = in_both(measure_speed, positions)
    names = next(iter(columns.values()))
    rows = [[name, *(column[name] for column in columns.values())] for name in names]
    return table(["measure", *columns], rows)


class Forecaster(referee.Player):
    """A search that notes its seat and its win chance at each move."""

    def __init__(self, expert: bool) -> None:
        self.budget = Budget(CALIBRATION_NODES, expert=expert)
        self.said: list[tuple[int, float]] = []

    def moves(self, match: AnyMatch, seed: int) -> list[Move]:
        search = search_of(match.positions, self.budget)
        [result] = finish(search.run())
        self.said.append((match.to_move or 0, search.evaluator.win_chance(result.score)))
        return [Move(result.route.path)]


def predictions(capture: str, expert: bool, seed: int) -> list[tuple[float, float]]:
    """Each win chance in one game of a search against itself, and the mover's final points."""
    player = Forecaster(expert)
    winners = one_game("evl", (player, player), seed, {"capture": capture}).winners()
    return [(chance, referee.result(winners, seat)) for seat, chance in player.said]


def calibrated(capture: str, expert: bool, games: int, jobs: int) -> list[str]:
    name = f"expert, {capture}" if expert else "general"
    played = parallel_map(partial(predictions, capture, expert), range(games), jobs, name)
    pairs = [pair for game in played for pair in game]
    fifths = []
    for fifth in range(5):
        inside = [pair for pair in pairs if min(int(5 * pair[0]), 4) == fifth]
        means = (f"{statistics.fmean(column):.0%}" for column in zip(*inside, strict=True))
        fifths.append(" v ".join(means))

    def surprise(power: float) -> float:
        chances = ((p**power / (p**power + (1 - p) ** power), won) for p, won in pairs)
        return -sum(math.log(max(1e-4, 1 - abs(won - chance))) for chance, won in chances)

    sureness = (EXPERTS[capture] if expert else GENERAL).sureness
    best = sureness * min((step / 50 for step in range(15, 150)), key=surprise)
    return [name, *fifths, f"{sureness} ({best:.2f})"]


def calibration(games: int, jobs: int) -> str:
    players = (*((capture, True) for capture in EXPERTS), ("opposite", False))
    fifths = (f"{20 * fifth}–{20 * fifth + 20}%" for fifth in range(5))
    rows = [calibrated(*player, games, jobs) for player in players]
    return table(["predicted v observed", *fifths, "sureness (best fit)"], rows)


SUITES = {
    "calibration": Suite(calibration, games=100),
    "target": Suite(target, games=100),
    "facts": Suite(facts, games=200),
    "speed": Suite(speed, games=6),
}
