"""Mine Evenglow's puzzles from solo games: `python -m tools.mine_evenglow`.

A puzzle is a turn of a game as it stood, without the cards to come. Its goal is the most that an
exhaustive search can gain or earn in it. Bots only play the games and estimate the ratings.
A run that is stopped carries on from where it was.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

import parlour
from parlour.core.bot import finish
from parlour.evenglow import GAME
from parlour.evenglow.bot import search_for
from parlour.evenglow.bot.levels import LEVELS
from parlour.evenglow.bot.planner import Planner
from parlour.evenglow.bot.translate import knowledge_of, moves_of
from parlour.evenglow.puzzles.effects import Effects
from parlour.evenglow.puzzles.search import Part, Search
from parlour.evenglow.puzzles.themes import themes_of
from parlour.evenglow.rules.goals import reached
from parlour.evenglow.rules.position import Position
from parlour.evenglow.rules.setup import position_tags
from parlour.match import AnyMatch, Match
from parlour.puzzler import terms
from tools.bench.arena import one_game
from tools.bench.evenglow import Player
from tools.ledger import Ledger, OutOfTime
from tools.puzzles import puzzle_id, read_puzzles, tagged, write_puzzles

ROOT = Path(__file__).parents[1]
PUZZLES_FILE = ROOT / "py/parlour/evenglow/content/puzzles.json"

PLAYERS = (5, 4, 5, 2)
"""The levels that play the games, in turn."""
FIRST_TURN = 4
LONG_SEARCHES = {"undo": 1, "transmute": 1, "brews": 1}
"""How many turns of a game are searched that hold a Swap or a Change potion, or can earn one."""
LEAST_GAIN = 5
POTION_GAIN = 2  # over the best turn that drinks nothing
MOST_SOLUTIONS = 3

WANTED = {
    ("earn 2", ""): 16,
    ("earn 1", "change"): 7,
    ("earn 1", "swap"): 9,
    ("earn 1", "bridge"): 5,
    ("earn 1", "brew"): 11,
    ("score", ""): 10,
    ("gain", "mix"): 12,
    ("gain", "sacrifice"): 10,
    ("gain", "swap"): 10,
    ("gain", "change"): 8,
    ("gain", "chain"): 10,
    ("gain", "bridge"): 12,
    ("gain", "stems"): 14,
    ("gain", "twin"): 30,
}
"""By how the goal begins, and the first theme if that matters."""

TRIES = {1: 24, 2: 24, 3: 24, 4: 16, 5: 12, 6: 1}
"""By level. The top one hardly varies with its seed."""
LOOKS = 3
"""A bot does not know the goal. A person does, and is taken to have this many of its tries."""


# Proof


class Solved(NamedTuple):
    number: int
    """The greatest that a goal of this kind can have."""
    part: Part
    """One that reaches it, without drinking if that can be done."""
    solutions: int
    """For points, the arrangements of plants that do. For potions, the groups harvested."""
    sober: int
    """The greatest without drinking."""


def prove(search: Search, parts: Sequence[Part], kind: str) -> Solved:
    start = search.position.standings()[search.position.seat - 1]
    numbers = [reached(kind, start, search.standing(part)) for part in parts]
    most = max(numbers)
    best = [part for part, number in zip(parts, numbers, strict=True) if number == most]
    solutions = len({part.layout for part in best})
    if kind == "earn":
        solutions = len({tuple(bed.locked for bed in part.beds) for part in best})
    sober = max(number for part, number in zip(parts, numbers, strict=True) if not part.drinks)
    return Solved(most, best[0], solutions, sober)


def likeness(position: Position) -> str:
    """The same for gardens that are mirror images or exchanged, however their tiles are turned."""
    places = position.edition.coordinates
    last_row = places[-1][1]
    images = []
    for across, upturned in (1, False), (-1, False), (1, True), (-1, True):
        order = [places.index((x * across, last_row - y if upturned else y)) for x, y in places]
        gardens = (
            "".join(str(garden.tiles[space] or "-")[0] for space in order)
            for garden in position.player.gardens
        )
        images.append("/".join(sorted(gardens)))
    return min(images)


def themes(puzzle: AnyMatch) -> list[str]:
    return themes_of(puzzle.positions[0], puzzle.played, terms(puzzle)[0].kind != "earn")


# Finding


def _holds_much(position: Position) -> bool:
    return bool(position.player.unused("undo") or position.player.unused("transmute"))


def _why_long(position: Position) -> str:
    for potion in "undo", "transmute":
        if position.player.unused(potion):
            return potion
    return "brews" * any(len(part.actions) > 1 for part in Search(position).parts())


def puzzles_at(position: Position) -> Iterator[AnyMatch]:
    """Those that this turn makes: it must have few solutions, and a need for a potion in hand."""
    last = position.turn + 1 == len(position.deck)
    position = position._replace(deck=position.deck[: position.turn + 1])
    search = Search(position)
    parts = list(search.parts())
    for kind in "earn", "score" if last else "gain":
        number, part, solutions, sober = prove(search, parts, kind)
        gain = search.standing(part)[0] - position.scores()[0]
        worthwhile = number > 0 if kind == "earn" else gain >= LEAST_GAIN
        if part.drinks:
            worthwhile &= kind == "earn" or number >= sober + POTION_GAIN
        else:
            worthwhile &= not _holds_much(position)
        if worthwhile and solutions <= MOST_SOLUTIONS:
            puzzle = Match(GAME, {**position_tags(position), "Goal": f"{kind} {number}"})
            for move in search.moves(part):
                puzzle.push(move)
            yield puzzle


def leads(seed: int) -> list[str]:
    """The puzzles of one game, as records."""
    match = one_game("evenglow", [Player(PLAYERS[seed % len(PLAYERS)])], seed)
    turns = [match.positions[plies.start] for plies in match.parts()[FIRST_TURN:]]
    Random(seed).shuffle(turns)
    left, found = Counter(LONG_SEARCHES), []
    for position in turns:
        if not (reason := _why_long(position)) or left[reason] > 0:
            left[reason] -= 1
            found += [puzzle.record() for puzzle in puzzles_at(position)]
    return found


def pick(games: Iterable[Sequence[str]], kept: Iterable[AnyMatch]) -> list[AnyMatch]:
    """As `WANTED` asks, the scarcest kind first, and no two from one game or alike."""
    found: dict[tuple[str, str], list[tuple[int, AnyMatch]]] = {kind: [] for kind in WANTED}
    for game, records in enumerate(games):
        for puzzle in map(parlour.load, records):
            for goal, theme in WANTED if (first := themes(puzzle)[:1]) else ():
                if puzzle.tags["Goal"].startswith(goal) and theme in ("", *first):
                    found[goal, theme].append((game, puzzle))
    seen = {likeness(puzzle.positions[0]) for puzzle in kept}
    picked: dict[int, AnyMatch] = {}
    left = Counter(WANTED)
    for kind in sorted(WANTED, key=lambda kind: len(found[kind]) / WANTED[kind]):
        for game, puzzle in found[kind]:
            if (
                left[kind]
                and game not in picked
                and (like := likeness(puzzle.positions[0])) not in seen
            ):
                seen.add(like)
                picked[game] = puzzle
                left[kind] -= 1
    if +left:
        raise SystemExit(f"More --games are needed. These are still to find: {dict(+left)}")
    return [picked[game] for game in sorted(picked)]


# Rating


def solves(puzzle: AnyMatch, level: int, seed: int) -> bool:
    """The bot is not told of the rival, who is nothing to a puzzle."""
    (goal, _), start = terms(puzzle), puzzle.positions[0]
    knowledge = knowledge_of(start)._replace(rival=None)
    planner = Planner(knowledge, search_for(start, LEVELS[level]), LEVELS[level], seed)
    (best, *_), _ = finish(planner.plan())
    end = Effects.of(start, moves_of(start, best)).after
    return reached(goal.kind, start.standings()[0], end.standings()[0]) >= goal.number


def shares(puzzle: AnyMatch) -> list[float]:
    """For each level, the share of its tries that solve the puzzle."""
    return [sum(solves(puzzle, level, n) for n in range(k)) / k for level, k in TRIES.items()]


def rating(solved: Sequence[float], ladder: Sequence[float]) -> int:
    """That at which Elo's formula expects the levels to solve it as often as they do.

    A quarter each of a success and a failure is mixed in, so that it is finite when all or none do.
    """
    successes = sum(1 - (1 - share) ** LOOKS for share in solved)
    successes = 0.25 + successes * (len(ladder) - 0.5) / len(ladder)

    def surprise(guess: int) -> float:
        return abs(successes - sum(1 / (1 + 10 ** ((guess - level) / 400)) for level in ladder))

    return min(range(0, 3000, 10), key=surprise)


# Running


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mine_evenglow", description=__doc__)
    parser.add_argument("--games", type=int, default=220)
    parser.add_argument("--rate", action="store_true", help="only rate and tag what is in the file")
    parser.add_argument("--state", type=Path, default=ROOT / "build/mine-evenglow")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    parser.add_argument("--out", type=Path, default=PUZZLES_FILE)
    arguments = parser.parse_args(argv)
    until = monotonic() + arguments.seconds
    games = Ledger(arguments.state / "games.jsonl", until)
    tries = Ledger(arguments.state / f"tries-of-bot-{GAME.bot_version}.jsonl", until)

    puzzles = read_puzzles(arguments.out if arguments.out.exists() else PUZZLES_FILE)
    ladder, records = [GAME.ladder.ratings[level] for level in TRIES], {}
    try:
        if not arguments.rate:
            found = [games.get(seed, partial(leads, seed)) for seed in range(arguments.games)]
            puzzles = {key: puzzle for key, puzzle in puzzles.items() if "Title" in puzzle.tags}
            puzzles |= {puzzle_id(puzzle): puzzle for puzzle in pick(found, puzzles.values())}
        for key, puzzle in puzzles.items():
            solved = tries.get(key, partial(shares, puzzle))
            records[key] = tagged(puzzle, key, rating(solved, ladder), themes(puzzle))
    except OutOfTime as stop:
        raise SystemExit(f"{stop} Run again.") from None
    write_puzzles(arguments.out, records)
    print(f"{len(records)} puzzles: {games.seconds:.0f} s to find, {tries.seconds:.0f} s to rate")


if __name__ == "__main__":
    main()
