"""Choose among the finds, so that the whole collection is varied."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from parlour.core.goal import Goal
from parlour.core.text import checksum
from parlour.evl.puzzles.motifs import haul
from parlour.evl.rules.board import COLUMNS
from parlour.evl.rules.goals import GOALS, swing
from parlour.evl.rules.notation import read_move, read_tags
from parlour.evl.rules.position import Move, Position
from tools.evl_mining.finding import FEWEST_PIECES, PLIES_APART, Find

SIZE = 624
MOST = {
    "Black": 0.48,
    "biggest": 0.36,
    "walks": 0.78,
    "opening": 0.2,
    "win 1": 0.07,
    "win 2": 0.18,
    "gain 1": 0.18,
    "gain 2": 0.36,
    "cover 1": 0.05,
    "cover 2": 0.14,
}
"""The greatest share of the collection that may have each trait. Goals go by their moves."""
MOST_FROM_A_GAME = 3


class Candidate(NamedTuple):
    start: Position
    goal: Goal
    right: Sequence[Move]

    @classmethod
    def of(cls, find: Find) -> "Candidate":
        start = read_tags({"Position": find.position})
        return cls(start, Goal.read(find.goal, GOALS), [*map(read_move, find.right)])

    def traits(self) -> list[str]:
        has = {
            f"{self.goal.kind} {self.goal.moves or self.goal.number}": True,
            "Black": self.start.side == "b",
            "biggest": not biggest_captures(self.start).isdisjoint(self.right),
            "opening": len("".join(self.start.stacks)) < FEWEST_PIECES,
            "walks": any(len(move.path) > 1 for move in self.right),
        }
        return [trait for trait, holds in has.items() if holds]


def biggest_captures(start: Position) -> set[Move]:
    """The moves that take the most pentagons, and those that change the lead most."""
    hauls = {move: size for move in start.legal_moves() if (size := haul(start, move))}
    swings = {move: swing("gain", start, start.after(move)) for move in hauls}
    return {move for by in (hauls, swings) for move in by if by[move] == max(by.values())}


def likeness(start: Position) -> tuple[str, ...]:
    """The same for boards that are mirror images, with the colours as they are or exchanged."""
    images = []
    for across, down, colours in product((1, -1), (1, -1), ("bw", "wb")):
        rows = [start.stacks[n : n + COLUMNS] for n in range(0, len(start.stacks), COLUMNS)]
        table = str.maketrans("bw", colours)
        images.append(tuple(s.translate(table) for row in rows[::down] for s in row[::across]))
    return min(images)


def choose(
    kept: Sequence[Candidate], finds: Iterable[Find], suits: Callable[[Find], bool]
) -> list[Find]:
    """The finds to add to the puzzles that there are. `suits` has the last word on each."""
    counts = Counter(trait for puzzle in kept for trait in puzzle.traits())
    seen = {likeness(puzzle.start) for puzzle in kept}
    starts = {puzzle.start for puzzle in kept}
    plies: dict[int, list[int]] = defaultdict(list)
    pool = []
    for find in finds:
        candidate = Candidate.of(find)
        if candidate.start not in starts:
            pool.append((find, candidate.traits(), likeness(candidate.start)))
        elif find.ply not in plies[find.game]:
            plies[find.game].append(find.ply)

    chosen: list[Find] = []
    for find, traits, board in sorted(pool, key=lambda entry: _precedence(*entry[:2])):
        others = plies[find.game]
        if (
            len(kept) + len(chosen) < SIZE
            and board not in seen
            and len(others) < MOST_FROM_A_GAME
            and all(abs(ply - find.ply) >= PLIES_APART for ply in others)
            and all(counts[trait] + 1 <= MOST.get(trait, 1) * SIZE for trait in traits)
            and suits(find)
        ):
            chosen.append(find)
            counts.update(traits)
            seen.add(board)
            others.append(find.ply)
    return sorted(chosen, key=_shuffled)


def _precedence(find: Find, traits: list[str]) -> tuple[int, ...]:
    """First come placements, fuller boards, the scarce goals and those with one solution."""
    late = "walks" in traits, "opening" in traits, traits[0] in MOST
    return *late, len(find.right), _shuffled(find)


def _shuffled(find: Find) -> int:
    return checksum(f"{find.position} {find.goal}")
