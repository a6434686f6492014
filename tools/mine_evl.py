"""Add proved puzzles from bot games to EVL's puzzle file, and give all their themes and ratings.

Those in the file stay, in their order. A run that is stopped carries on where it was.
"""

import argparse
import math
import sys
import time
from functools import partial
from pathlib import Path

import parlour
from parlour.core.bot import finish
from parlour.evl import GAME
from parlour.evl.puzzles import solve
from parlour.evl.puzzles.aim import Aim
from parlour.evl.puzzles.themes import themes_of
from parlour.evl.rules.notation import read_move
from parlour.match import AnyMatch
from tools.evl_mining.choosing import Candidate, choose
from tools.evl_mining.finding import (
    Find,
    defences_in,
    finds_in,
    placements_in,
    quick_finds_in,
    walls_in,
)
from tools.evl_mining.rating import rating, shares_solved
from tools.ledger import Ledger, OutOfTime
from tools.puzzles import puzzle_id, read_puzzles, tagged, write_puzzles

ROOT = Path(__file__).parents[1]
PUZZLES_FILE = ROOT / "py/parlour/evl/content/puzzles.json"
ROUNDS = 100
SEARCHES = (
    (finds_in, 0, 1),
    (quick_finds_in, 100_000, 4),
    (placements_in, 200_000, 11),
    (defences_in, 300_000, 4),
    (walls_in, 400_000, 5),
)
"""Each with its first seed, and the games that it plays in a round."""
UNFINISHED = 3
"""The exit status of a run that ran out of time."""


class Mine:
    def __init__(self, state: Path, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        self.games, self.proofs, self.tries = (
            Ledger(state / f"{name}.jsonl", deadline) for name in ("games", "proofs", "tries")
        )

    @property
    def seconds(self) -> float:
        return self.games.seconds + self.proofs.seconds + self.tries.seconds

    def finds(self, rounds: int) -> list[Find]:
        return [
            Find(*find)
            for done in range(rounds)
            for search, first, each in SEARCHES
            for seed in range(first + done * each, first + (done + 1) * each)
            for find in self.games.get(str(seed), partial(search, seed))
        ]

    def candidate(self, puzzle: AnyMatch) -> Candidate:
        aim = Aim.of(puzzle).at(0)
        key = f"right {puzzle_id(puzzle)}"
        right = self.proofs.get(key, lambda: [*map(str, finish(aim.right_moves()))])
        return Candidate(aim.now, aim.goal, [*map(read_move, right)])

    def solved(self, find: Find) -> AnyMatch:
        puzzle = parlour.new("evl", position=find.position, goal=find.goal)
        key = puzzle_id(puzzle)
        self.proofs.get(f"right {key}", lambda: find.right)
        for move in self.proofs.get(f"line {key}", lambda: finish(solve(puzzle))):
            puzzle.play(move)
        return puzzle

    def suits(self, find: Find) -> bool:
        """It has a theme, and if it asks for a gain it is not a win in disguise."""
        puzzle = self.solved(find)
        disguised = Aim.of(puzzle).counted and not puzzle.to_move
        return not disguised and bool(self.themes(puzzle))

    def themes(self, puzzle: AnyMatch) -> list[str]:
        return themes_of(puzzle, self.candidate(puzzle).right)

    def rating(self, puzzle: AnyMatch) -> int:
        shares = self.tries.get(puzzle_id(puzzle), partial(shares_solved, puzzle))
        return rating(shares, (len(puzzle.moves) + 1) // 2, GAME.ladder.ratings)

    def fill(self, path: Path, rounds: int) -> int:
        puzzles = read_puzzles(path) if path.exists() else {}
        finds = self.finds(rounds)
        kept = [self.candidate(puzzle) for puzzle in puzzles.values()] if finds else []
        for puzzle in map(self.solved, choose(kept, finds, self.suits)):
            puzzles[puzzle_id(puzzle)] = puzzle
        ratings = {key: self.rating(puzzle) for key, puzzle in puzzles.items()}
        write_puzzles(
            path, {key: tagged(p, key, ratings[key], self.themes(p)) for key, p in puzzles.items()}
        )
        return len(puzzles)


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mine_evl", description=__doc__)
    add = parser.add_argument
    add("--rounds", type=int, default=ROUNDS, help="of 25 games each")
    add("--rate", action="store_true", help="add none: only renew the ratings and themes")
    add("--seconds", type=float, default=math.inf, help=f"then stop, with status {UNFINISHED}")
    add("--state", type=Path, default=ROOT / "build/mine-evl", help="where work done is kept")
    add("--output", type=Path, default=PUZZLES_FILE)
    arguments = parser.parse_args(words)
    mine = Mine(arguments.state, arguments.seconds)
    rounds = 0 if arguments.rate else arguments.rounds
    try:
        print(f"{mine.fill(arguments.output, rounds)} puzzles are in {arguments.output}.")
    except OutOfTime:
        print("Out of time. Run it again to carry on.")
        return UNFINISHED
    finally:
        print(f"The work kept so far took {mine.seconds / 60:.1f} core-minutes.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
