"""Mine EVL puzzles from the last moves of bot games, prove each one, and write the puzzle file."""

import argparse
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import parlour
from parlour.core.bot import Proof, finish
from parlour.evl.bot.player import search_of
from parlour.evl.bot.proof import forced_win
from parlour.evl.bot.search import Budget
from parlour.evl.rules.notation import write_position
from parlour.evl.rules.position import SIDE_NAMES, SIDES, Move, Position
from tools.bench.arena import ALL_CORES, parallel_map
from tools.bench.evl import Player, against_itself
from tools.puzzles import puzzles_file

PUZZLES_FILE = Path(__file__).parents[1] / "py/parlour/evl/content/puzzles.json"
GOALS = {
    "win 1": "wins in one",
    "defend": "defends",
    "win 2": "wins in two",
    "win 3": "wins in three",
}
"""From the easiest kind to the hardest, each with the end of its title."""
PUZZLES_PER_GOAL = 18
MOST_SOLUTIONS = 2
FEWEST_MOVES = 20
LAST_PLIES = 9
GAMES_PER_ROUND = 8
PLAYER = Player(level=4)


class Puzzle(NamedTuple):
    goal: str
    start: Position
    line: list[Move]
    difficulty: tuple[int, ...]


def prove(history: list[Position], seat: int, turns: int) -> Proof[Move]:
    return finish(forced_win(history, seat, turns))


def solutions(start: Position, goal: str) -> Iterator[Move]:
    """Every first move that meets the goal."""
    seat = 1 + SIDES.index(start.side)
    for move in start.legal_moves():
        history = [start, start.play(move)]
        if goal == "defend":
            if not prove(history, 3 - seat, 1).holds:
                yield move
        elif prove(history, seat, int(goal[-1]) - 1).holds:
            yield move


def goal_of(start: Position, wanted: frozenset[str]) -> str | None:
    """The quickest forced win, or "defend" if there is none and the opponent threatens to win."""
    seat = 1 + SIDES.index(start.side)
    for turns in (1, 2, 3) if "win 3" in wanted else (1, 2):
        if prove([start], seat, turns).holds:
            return f"win {turns}"
    waiting = start._replace(side=SIDES[2 - seat])
    return "defend" if prove([waiting], 3 - seat, 1).holds else None


def winning_line(start: Position, turns: int) -> list[Move]:
    """The quickest win against the longest resistance."""
    seat, history, line = 1 + SIDES.index(start.side), [start], []
    while move := prove(history, seat, turns - len(history) // 2).move:
        line.append(move)
        history.append(history[-1].play(move))
    return line


def puzzle_at(start: Position, goal: str) -> Puzzle | None:
    found = list(solutions(start, goal))
    if not 1 <= len(found) <= (1 if goal == "defend" else MOST_SOLUTIONS):
        return None
    seat = 1 + SIDES.index(start.side)
    # A defence that only puts off the loss by a move would be a poor answer.
    if goal == "defend" and prove([start, start.play(found[0])], 3 - seat, 2).holds:
        return None
    line = found if goal == "defend" else winning_line(start, int(goal[-1]))
    return Puzzle(goal, start, line, difficulty(start, goal, found))


def difficulty(start: Position, goal: str, found: list[Move]) -> tuple[int, ...]:
    """The kind of goal, then how many moves look better at a glance, then how much must be seen."""
    search = search_of([start], Budget(nodes=1))
    ranked = [Move(route.path) for route in search.first_scores]
    decoys = min(map(ranked.index, found))
    steps = min(len(move.path) for move in found)
    return list(GOALS).index(goal), decoys, -len(found), steps, len(ranked)


def mine_game(task: tuple[int, frozenset[str]]) -> Puzzle | None:
    """The hardest wanted puzzle near the end of a game. One a game, so that no two look alike."""
    seed, wanted = task
    puzzles = []
    for start in against_itself(PLAYER, seed).positions[-LAST_PLIES:]:
        if len(list(start.legal_moves())) >= FEWEST_MOVES:
            goal = goal_of(start, wanted)
            if goal and goal in wanted and (puzzle := puzzle_at(start, goal)):
                puzzles.append(puzzle)
    return max(puzzles, key=lambda puzzle: puzzle.difficulty, default=None)


def mine(seed: int, jobs: int) -> list[Puzzle]:
    found: dict[str, list[Puzzle]] = {goal: [] for goal in GOALS}
    for first in count(seed, GAMES_PER_ROUND):
        wanted = frozenset(goal for goal in GOALS if len(found[goal]) < PUZZLES_PER_GOAL)
        if not wanted:
            break
        tasks = [(first + game, wanted) for game in range(GAMES_PER_ROUND)]
        label = ", ".join(f"{goal}: {len(found[goal])}" for goal in GOALS)
        for puzzle in filter(None, parallel_map(mine_game, tasks, jobs, label)):
            found[puzzle.goal].append(puzzle)
    kept = [puzzle for puzzles in found.values() for puzzle in puzzles[:PUZZLES_PER_GOAL]]
    return sorted(kept, key=lambda puzzle: puzzle.difficulty)


def record(number: int, puzzle: Puzzle) -> str:
    title = f"Puzzle {number}: {SIDE_NAMES[puzzle.start.side]} {GOALS[puzzle.goal]}"
    match = parlour.new("evl", position=write_position(puzzle.start), goal=puzzle.goal, title=title)
    for move in puzzle.line:
        match.push(move)
    return match.record()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mine_evl", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=ALL_CORES)
    parser.add_argument("--output", type=Path, default=PUZZLES_FILE)
    arguments = parser.parse_args()
    puzzles = mine(arguments.seed, arguments.jobs)
    records = [record(number, puzzle) for number, puzzle in enumerate(puzzles, start=1)]
    arguments.output.write_text(puzzles_file(records))


if __name__ == "__main__":
    main()
