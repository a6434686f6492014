"""The Evenglow suites. Every game is refereed by the rules, and a bot sees only its seat's view."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import parlour
from parlour.arena import referee
from parlour.arena.estimates import mean, share
from parlour.core.bot import LEVELS, Thinking, finish
from parlour.evenglow import bot
from parlour.evenglow.bot import levels
from parlour.evenglow.bot.knowledge import Turn
from parlour.evenglow.bot.planner import Planner
from parlour.evenglow.bot.translate import card_of, knowledge_of, moves_of
from parlour.evenglow.rules.edition import POTIONS
from parlour.evenglow.rules.moves import Move
from parlour.evenglow.rules.position import Position
from parlour.match import AnyMatch, Match
from tools.bench import evenglow_baseline
from tools.bench.arena import Suite, one_game, parallel_map, rotated, table
from tools.bench.pyodide import in_both

TARGET_SECONDS = 0.5
QUICK_GAMES = 6
"""Levels that do not look ahead play this many times the games of level 6."""
RIVALS = (1, 2, 3)


@dataclass(frozen=True)
class Player(referee.Player):
    level: int | None
    """None is the one-move player."""
    seconds: float | None = None
    drinks: bool = False
    """Whether the one-move player uses its potions."""

    def __str__(self) -> str:
        if self.level is None:
            return "one-move player" + " that drinks" * self.drinks
        return f"level {self.level}" + (f" at {self.seconds} s" if self.seconds else "")

    def moves(self, match: AnyMatch, seed: int) -> tuple[Move, ...]:
        seat = match.to_move or 0
        history = match.history(seat)
        if self.level is None:
            return evenglow_baseline.choose(history[-1], self.drinks)
        return finish(bot.choose(history, self.level, 2 * seed + seat, self.seconds)).moves


class Result(NamedTuple):
    """One seat's game. `points` is 1 for a win, 0.5 for a shared one and 0 for a loss."""

    points: float
    score: int
    other_score: int
    earned: tuple[int, ...]
    used: tuple[int, ...]


BASELINES = Player(None), Player(None, drinks=True)
CHAMPION = Player(LEVELS[-1], TARGET_SECONDS)


def results(match: AnyMatch) -> list[Result]:
    """By seat, for a solo or a 2-seat game."""
    winners, scores = match.winners(), match.scores()
    return [
        Result(referee.result(winners, seat), scores[seat - 1], scores[2 - seat], *player[1:])
        for seat, player in enumerate(match.current.players, 1)
    ]


def against_itself(player: Player, seed: int) -> list[Result]:
    return results(one_game("evenglow", (player, player), seed))


def first_players(
    players: Sequence[Player], games: int, jobs: int, **options: object
) -> list[Result]:
    """The first player's result in each game, whichever seat it had."""
    played = rotated("evenglow", players, games, jobs, **options)
    return [results(parlour.load(game.record))[game.seats[0] - 1] for game in played]


def solos(player: Player, rival: int, games: int, jobs: int) -> list[Result]:
    return first_players([player], games, jobs, rival=rival)


def duels(pairs: Sequence[tuple[Player, Player, int]], jobs: int) -> str:
    """For each challenger, defender and number of games: every deal from both seats."""
    rows = []
    for challenger, defender, games in pairs:
        own = first_players((challenger, defender), games, jobs)
        rows.append(
            [
                challenger,
                defender,
                games,
                f"{share([result.points for result in own]):.0%}",
                f"{statistics.fmean(result.score for result in own):.1f}",
                f"{statistics.fmean(result.other_score for result in own):.1f}",
            ]
        )
    return table(["player", "against", "games", "score (95% CI)", "mean points", "theirs"], rows)


def potions(played: Sequence[Result]) -> list[str]:
    """Of each kind, how many a seat drinks and how many it earns in a game."""
    return [
        f"{statistics.fmean(result.used[kind] for result in played):.2f} of "
        f"{statistics.fmean(result.earned[kind] for result in played):.2f}"
        for kind in range(len(POTIONS))
    ]


def target(games: int, jobs: int) -> str:
    """Solo scores of the best level on the clock, and of the one-move players."""
    rows = []
    for player in (CHAMPION, *BASELINES):
        played = solos(player, RIVALS[0], games, jobs)
        scores = [result.score for result in played]
        rows.append(
            [player, games, f"{mean(scores):.1f}", min(scores), max(scores), *potions(played)]
        )
    drunk = [f"{potion} drunk" for potion in POTIONS]
    return table(["player", "deals", "solo mean (95% CI)", "least", "most", *drunk], rows)


def duel(games: int, jobs: int) -> str:
    """The best level on the clock against the one-move players."""
    return duels([(CHAMPION, baseline, games) for baseline in BASELINES], jobs)


def games_for(level: int, games: int) -> int:
    return games if levels.LEVELS[level].widths else games * QUICK_GAMES


def rivals(games: int, jobs: int) -> str:
    """Each level's solo wins against each rival board, with its mean points and the rival's."""
    rows = []
    for level in LEVELS:
        row: list[object] = [level, games_for(level, games)]
        for rival in RIVALS:
            played = solos(Player(level), rival, games_for(level, games), jobs)
            own = statistics.fmean(result.score for result in played)
            other = statistics.fmean(result.other_score for result in played)
            row.append(f"{share([result.points for result in played]):.0%}, {own:.0f}–{other:.0f}")
        rows.append(row)
    return table(["level", "games each", *(f"rival {rival}" for rival in RIVALS)], rows)


def facts(games: int, jobs: int) -> str:
    """What 2-seat games between equals show, at the best level that is quick to play."""
    player = Player(LEVELS[-2])
    played = parallel_map(partial(against_itself, player), range(games), jobs, f"{player} v itself")
    first = [seats[0] for seats in played]
    drunk = potions([result for seats in played for result in seats])
    return table(
        [f"{games} games of {player} against itself", "measured (95% CI)"],
        [
            ["first seat's score", f"{share([result.points for result in first]):.0%}"],
            ["first seat's lead", f"{mean([r.score - r.other_score for r in first]):+.1f}"],
            ["level on points", f"{share([r.score == r.other_score for r in first]):.1%}"],
            ["shared wins", f"{share([result.points == 0.5 for result in first]):.1%}"],
            *([f"{potion} drunk by a seat", n] for potion, n in zip(POTIONS, drunk, strict=True)),
        ],
    )


def _timed(thinking: Thinking[object]) -> tuple[float, float]:
    """The seconds that a search takes, and the longest that it goes without a pause."""
    times = [time.perf_counter()]
    times += [time.perf_counter() for _ in thinking]
    times.append(time.perf_counter())
    return times[-1] - times[0], max(later - earlier for earlier, later in pairwise(times))


def timings(games: int) -> list[list[str]]:
    """Time every third part of some 2-seat games. A node is one term of the value computed."""
    parts = []
    for seed in range(games):
        match = one_game("evenglow", [Player(LEVELS[-2])] * 2, seed)
        for plies in match.parts()[::3]:
            position = match.positions[plies.start]
            parts.append((position.seen_by(position.seat), match.played[plies.start : plies.stop]))

    def row(name: str, timed: Sequence[tuple[float, float]], nodes: int = 0) -> list[str]:
        seconds, pauses = zip(*timed, strict=True)
        rate = f"{nodes / sum(seconds):,.0f}" if nodes else ""
        figures = statistics.fmean(seconds), max(seconds), max(pauses)
        return [name, *(f"{figure:.3f}" for figure in figures), rate]

    rows = []
    searches = {f"level {number}": level for number, level in levels.LEVELS.items()}
    searches["level 6, general weights"] = levels.LEVELS[6]._replace(expert=False)
    for name, level in searches.items():
        timed, nodes = [], 0
        for position, _ in parts:
            planner = Planner(knowledge_of(position), bot.search_for(position, level), level, 0)
            timed.append(_timed(planner.plan()))
            nodes += planner.search.work
        rows.append(row(name, timed, nodes))
    return [*rows, row("review", [_timed(bot.weigh([at], played, None)) for at, played in parts])]


def speed(games: int, jobs: int) -> str:
    """Seconds for a whole part, in each interpreter. It uses one core whatever `jobs` is."""
    rows = [[name, *row] for name, rows in in_both(timings, games).items() for row in rows]
    return table(["interpreter", "search", "mean s", "most s", "longest pause s", "nodes/s"], rows)


class Seer(referee.Player):
    """Level 6, which may be shown every card to come."""

    def __init__(self, shown: bool) -> None:
        self.shown = shown

    def moves(self, match: Match[Position, Move], seed: int) -> tuple[Move, ...]:
        position, level = match.current, levels.LEVELS[LEVELS[-1]]
        knowledge = knowledge_of(position)
        if self.shown:
            turns = range(len(position.deck) - len(knowledge.future), len(position.deck))
            future = [Turn(True, card_of(position.ring(turn))) for turn in turns]
            knowledge = knowledge._replace(future=future)
        planner = Planner(knowledge, bot.search_for(position, level), level, seed)
        return moves_of(position, finish(planner.plan())[0][0])


def ceiling_pair(seed: int) -> tuple[int, int]:
    """Level 6's solo score on one deal: as usual, and when it is shown the deck."""
    usual, shown = (one_game("evenglow", [Seer(shown)], seed) for shown in (False, True))
    return usual.scores()[0], shown.scores()[0]


def ceiling(games: int, jobs: int) -> str:
    pairs = parallel_map(ceiling_pair, range(games), jobs, "shown the deck")
    columns = (*zip(*pairs, strict=True), [shown - usual for usual, shown in pairs])
    row = [games, *(f"{mean(column):.1f}" for column in columns)]
    return table(["deals", "as usual", "shown the deck", "gain"], [row])


SUITES = {
    "ceiling": Suite(ceiling, 40),
    "target": Suite(target, 100),
    "duel": Suite(duel, 50),
    "rivals": Suite(rivals, 12),
    "facts": Suite(facts, 200),
    "speed": Suite(speed, 2),
}
