"""Random play in moves a second, beside python-chess and PettingZoo's own games."""

import argparse
import cProfile
import pstats
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

import chess
import pettingzoo

import parlour

Games = Iterator[int]
"""Plays one whole game at each step, and gives its number of moves."""


def evl_match() -> Games:
    rng = Random(0)
    while True:
        match = parlour.new("evl")
        while match.to_move:
            match.play(rng.choice(match.legal_moves()))
        yield match.end.ply


def python_chess() -> Games:
    rng = Random(0)
    while True:
        board = chess.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        yield board.ply()


def episodes(env: Any) -> Games:
    """PettingZoo's usual loop, which gives each game's number of actions."""
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    for seed in count():
        env.reset(seed=seed)
        actions = 0
        for agent in env.agent_iter():
            seen, _, over, cut_short, _ = env.last()
            live = not (over or cut_short)
            env.step(env.action_space(agent).sample(seen["action_mask"]) if live else None)
            actions += live
        yield actions


def ours(game: str) -> Games:
    env = parlour.env(game)
    return (env.match.end.ply for _ in episodes(env))


def theirs(game: str, wrapped: bool = True) -> Games:
    """In these a move is one action."""
    env = pettingzoo.make("aec", f"classic/{game}")
    return episodes(env if wrapped else env.unwrapped)


PLAYERS: dict[str, Callable[[], Games]] = {
    "EVL match": evl_match,
    "python-chess": python_chess,
    "EVL environment": partial(ours, "evl"),
    "connect_four_v3": partial(theirs, "connect_four-v3"),
    "connect_four_v3, unwrapped": partial(theirs, "connect_four-v3", wrapped=False),
    "Evenglow environment": partial(ours, "evenglow"),
    "chess_v6": partial(theirs, "chess-v6"),
    "chess_v6, unwrapped": partial(theirs, "chess-v6", wrapped=False),
}
RATIOS = (
    ("EVL match", "python-chess", 0.5),
    ("EVL environment", "connect_four_v3", 0.5),
    ("EVL environment", "connect_four_v3, unwrapped", None),
    ("Evenglow environment", "chess_v6", 1.5),
    ("Evenglow environment", "chess_v6, unwrapped", None),
)


def rate(games: Games, seconds: float) -> float:
    """Moves a second, over whole games."""
    moves, started = 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < seconds or not moves:
        moves += next(games)
    return moves / spent


def table(rounds: int, seconds: float) -> str:
    """All take turns in each round, so that a machine that drifts slows them alike."""
    playing = {name: start() for name, start in PLAYERS.items()}
    for games in playing.values():
        next(games)  # Imports and tables are not play.
    rates = [{name: rate(games, seconds) for name, games in playing.items()} for _ in range(rounds)]
    rows = [
        "| random play | moves a second | beside | moves a second | ratio (range) | target |",
        "|---|---|---|---|---|---|",
    ]
    for one, other, target in RATIOS:
        ratios = [each[one] / each[other] for each in rates]
        speeds = (f"{name} | {median(each[name] for each in rates):,.0f}" for name in (one, other))
        spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        verdict = f"{target}: {'met' if median(ratios) >= target else 'missed'}" if target else ""
        rows.append(f"| {' | '.join(speeds)} | {spread} | {verdict} |")
    return "\n".join(rows)


def profile(name: str, seconds: float) -> None:
    games = PLAYERS[name]()
    next(games)
    with cProfile.Profile() as profiler:
        rate(games, seconds)
    pstats.Stats(profiler).strip_dirs().sort_stats("cumulative").print_stats(30)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.speed", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each, in each round")
    parser.add_argument("--profile", choices=PLAYERS, help="say where the time of one goes")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or not arguments.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    if arguments.profile:
        profile(arguments.profile, arguments.rounds * arguments.seconds)
    else:
        print(table(arguments.rounds, arguments.seconds))


if __name__ == "__main__":
    main()
