"""The EVL suites. Every game is refereed by the rules and starts from a random opening."""

import math
import random
import statistics
import time
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import parlour
from parlour.core.bot import LEVELS, Thinking, finish
from parlour.evl import bot
from parlour.evl.bot import levels
from parlour.evl.bot.network import EXPERTS, GENERAL
from parlour.evl.bot.player import search_of
from parlour.evl.bot.proof import forced_win
from parlour.evl.bot.search import Budget
from parlour.evl.rules.position import Move, Position
from parlour.match import Match
from tools.bench import evl_baseline
from tools.bench.arena import Suite, mean, paired_seeds, parallel_map, share, table
from tools.bench.pyodide import in_both

OPENING_PLIES = 4
MAX_PLIES = 400
"""A game that lasts this long is stopped and counted as a draw."""
TARGET_SECONDS = 0.2
GAMES_BY_LEVEL = {2: 8, 3: 8, 4: 4, 5: 2, 6: 1}
"""The quick steps of the ladder play this many times the games of the slowest."""
SPEED_BUDGET = Budget(nodes=50_000, expert=True)
CALIBRATION_NODES = levels.LEVELS[5].nodes
"""Each search of a review has as many."""


class Player(NamedTuple):
    level: int | None
    """None is the baseline."""
    seconds: float | None = None

    def __str__(self) -> str:
        clock = f" at {self.seconds} s" if self.seconds else ""
        return "baseline" if self.level is None else f"level {self.level}{clock}"

    def move(self, history: Sequence[Position], seed: int) -> Move:
        if self.level is None:
            return evl_baseline.choose(history, seed)
        return finish(bot.choose(history, self.level, seed, self.seconds)).moves[0]


class Pairing(NamedTuple):
    black: Player
    white: Player
    seed: int


class Outcome(NamedTuple):
    black_points: float
    plies: int


def opened(seed: int, capture: str = "opposite") -> Match[Position, Move]:
    match: Match[Position, Move] = parlour.new("evl", capture=capture)
    opening = random.Random(seed)
    for _ in range(OPENING_PLIES):
        match.play(opening.choice(match.legal_moves()))
    return match


def play(pairing: Pairing) -> Match[Position, Move]:
    match = opened(pairing.seed)
    while match.to_move and len(match.played) < MAX_PLIES:
        player = pairing.black if match.to_move == 1 else pairing.white
        match.push(player.move(match.history(match.to_move), pairing.seed))
    return match


def outcome(pairing: Pairing) -> Outcome:
    match = play(pairing)
    winners = match.winners() or [1, 2]
    return Outcome((1 in winners) / len(winners), len(match.played))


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
        seeds = paired_seeds(games)
        pairings = [
            Pairing(challenger, opponent, seed)
            if seat == 1
            else Pairing(opponent, challenger, seed)
            for seed, seat in seeds
        ]
        outcomes = parallel_map(outcome, pairings, jobs, f"{challenger} v {opponent}")
        points = [
            game.black_points if seat == 1 else 1 - game.black_points
            for game, (_, seat) in zip(outcomes, seeds, strict=True)
        ]
        rows.append([challenger, opponent, games, f"{share(points):.0%}", *facts_of(outcomes)])
    return table(["player", "opponent", "games", "score", *FACTS], rows)


def target(games: int, jobs: int) -> str:
    return duels([(Player(LEVELS[-1], TARGET_SECONDS), Player(None), games)], jobs)


def ladder(games: int, jobs: int) -> str:
    steps = [
        (Player(high), Player(low), games * GAMES_BY_LEVEL[high]) for low, high in pairwise(LEVELS)
    ]
    return duels(steps, jobs)


def facts(games: int, jobs: int) -> str:
    """Equal players, as a first-player advantage is hidden where one side is stronger."""
    player = Player(4)
    pairings = [Pairing(player, player, seed) for seed in range(games)]
    outcomes = parallel_map(outcome, pairings, jobs, f"{player} v itself")
    lengths = [game.plies for game in outcomes]
    row = [player, games, *facts_of(outcomes), min(lengths), max(lengths)]
    return table(["both sides", "games", *FACTS, "shortest", "longest"], [row])


def measure_speed(positions: int) -> dict[str, str]:
    """Time each kind of thinking on positions spread through one game."""
    match = play(Pairing(Player(3), Player(3), seed=0))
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


def predictions(capture: str, expert: bool, seed: int) -> list[tuple[float, float]]:
    """Each win chance in one game of a search against itself, and the mover's final points."""
    match, said = opened(seed, capture), []
    while match.to_move and len(match.played) < MAX_PLIES:
        search = search_of(match.history(match.to_move), Budget(CALIBRATION_NODES, expert=expert))
        [result] = finish(search.run())
        said.append((match.to_move, search.evaluator.win_chance(result.score)))
        match.push(Move(result.route.path))
    winners = match.winners() or [1, 2]
    return [(chance, (seat in winners) / len(winners)) for seat, chance in said]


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
    "ladder": Suite(ladder, games=24),
    "facts": Suite(facts, games=200),
    "speed": Suite(speed, games=6),
}
