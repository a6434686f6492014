"""Mine Evenglow's puzzles from solo games: `python -m tools.mine_evenglow`.

A puzzle is a turn of a game, made the last, with at most one potion left unused. The bot only
suggests them: each goal is proved by playing out every legal move in the rules.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import parlour
from parlour.core.bot import LEVELS, finish
from parlour.evenglow.bot.levels import Level
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.parts import Breadth
from parlour.evenglow.bot.planner import Planner
from parlour.evenglow.bot.translate import knowledge_of, moves_of
from parlour.evenglow.bot.weights import learned
from parlour.evenglow.rules.edition import POTIONS
from parlour.evenglow.rules.moves import Move, Plant, Swap, Transmute
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.rules.position import Position
from parlour.evenglow.rules.setup import position_tags
from parlour.match import Match
from tools.bench.arena import ALL_CORES, one_game, parallel_map
from tools.bench.evenglow import Player
from tools.puzzles import puzzles_file

PUZZLES_FILE = Path(__file__).parents[1] / "py/parlour/evenglow/content/puzzles.json"
WANTED = {"planting": 4, "harvest": 3, "undo": 2, "chaos": 2, "transmute": 2}
"""By theme: the best last turn, with no potion or one earned in it, or the potion in hand."""
SCOUT = Level(Breadth(12, 3, 2), blur=0.0)
FIRST_TURN = 4
LEAST_GAIN = 7
POTION_GAIN = 2  # over the best turn that leaves the potion alone
MOST_SOLUTIONS = 3
MOST_ENDINGS = 300_000  # an Undo needs most of these, and about 40 s to prove

Line = tuple[Move, ...]


class Solved(NamedTuple):
    score: int
    line: Line
    solutions: int
    """How many arrangements of plants reach the score, however their tiles are turned."""
    endings: int
    sober_score: int
    """The most that can be scored without drinking."""

    @property
    def difficulty(self) -> float:
        return self.endings / self.solutions


class Lead(NamedTuple):
    position: Position
    theme: str
    promise: int
    """Leads of one theme are tried from the most promising down."""


def endings(position: Position, line: Line = ()) -> Iterator[tuple[Line, Position]]:
    """Every way to play out a solo game."""
    if position.to_move is None:
        yield line, position
    for move in position.legal_moves():
        yield from endings(position.play(move), (*line, move))


def drinks(line: Line) -> bool:
    return any(isinstance(m, Swap | Transmute) or (isinstance(m, Plant) and m.chaos) for m in line)


def solve(position: Position) -> Solved | None:
    """The best final score by exhaustive search, or None if there are too many endings to try."""
    best = sober = -1
    lines: dict[object, Line] = {}
    count = 0
    for line, end in islice(endings(position), MOST_ENDINGS):
        count += 1
        score = end.scores()[0]
        if not drinks(line):
            sober = max(sober, score)
        if score > best:
            best, lines = score, {}
        if score == best:
            gardens = end.player.gardens
            lines.setdefault(tuple(t and t.plant for garden in gardens for t in garden.tiles), line)
    if count == MOST_ENDINGS:
        return None
    return Solved(best, min(lines.values(), key=len), len(lines), count, sober)


def scout(position: Position) -> tuple[int, bool]:
    """What a quick search gains in a last turn, and whether it drinks to do so."""
    knowledge = knowledge_of(position)._replace(rival=None)
    planner = Planner(knowledge, Lookahead(knowledge.kit, learned()), SCOUT, seed=0)
    (best, *_), _ = finish(planner.plan())
    return round(best.value) - position.scores()[0], drinks(moves_of(position, best))


def rough_size(position: Position) -> int:
    """The plantings of a turn, times the potion moves that can come before or after each."""
    size = 0
    for draft in position.legal_moves():
        kinds = Counter(map(type, position.play(draft).legal_moves()))
        size += kinds[Plant] * (1 + 2 * (kinds[Swap] + kinds[Transmute]))
    return size


def last_turn(position: Position, potion: str | None) -> Position:
    """The position with its card made the last, and every potion used but this one."""
    player = position.player
    used = tuple(
        count - (kind == potion) for kind, count in zip(POTIONS, player.earned, strict=True)
    )
    deck = position.deck[: position.turn + 1]
    return position._replace(deck=deck, players=(player._replace(used=used),))


def leads(seed: int) -> list[Lead]:
    """The turns of one game in which the bot finds much to gain, without a potion or with one."""
    match = one_game("evenglow", [Player(LEVELS[-2])], seed)
    found = []
    for plies in match.parts()[FIRST_TURN:]:
        position = match.positions[plies.start]
        puzzle = last_turn(position, None)
        plain, drank = scout(puzzle)
        if plain >= LEAST_GAIN:
            found.append(Lead(puzzle, "harvest" if drank else "planting", plain))
        for potion in compress(POTIONS, position.player.earned):
            puzzle = last_turn(position, potion)
            gain, _ = scout(puzzle)
            worthwhile = gain >= max(LEAST_GAIN, plain + POTION_GAIN)
            if worthwhile and (size := rough_size(puzzle)) < MOST_ENDINGS:
                found.append(Lead(puzzle, potion, -size))
    return found


def record(position: Position, title: str, solved: Solved) -> str:
    tags = {**position_tags(position), "Title": title, "Goal": f"score {solved.score}"}
    match = Match(parlour.new("evenglow").game, tags)
    for move in solved.line:
        match.push(move)
    return match.record()


def mine(games: int, jobs: int) -> list[str]:
    """The puzzles, easiest first, and no two from one game."""
    by_game = parallel_map(leads, range(games), jobs, "games")
    found = [(lead, game) for game, some in enumerate(by_game) for lead in some]
    wanted = dict(WANTED)
    proved: dict[int, tuple[Lead, Solved]] = {}
    for lead, game in sorted(
        found, key=lambda entry: (entry[0].theme not in POTIONS, -entry[0].promise)
    ):
        if game in proved or not wanted[lead.theme]:
            continue
        solved = solve(lead.position)
        if (
            solved
            and solved.solutions <= MOST_SOLUTIONS
            and (lead.theme not in POTIONS or solved.score >= solved.sober_score + POTION_GAIN)
        ):
            wanted[lead.theme] -= 1
            proved[game] = lead, solved
    if any(wanted.values()):
        raise SystemExit(f"{games} games leave puzzles to find, by theme: {wanted}")
    records = []
    so_far: Counter[str] = Counter()
    for lead, solved in sorted(proved.values(), key=lambda entry: entry[1].difficulty):
        name = POTION_NAMES.get(lead.theme, "last turn")
        so_far[name] += 1
        records.append(record(lead.position, f"The best {name} {so_far[name]}", solved))
    return records


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mine_evenglow", description=__doc__)
    parser.add_argument("--games", type=int, default=80)
    parser.add_argument(
        "--jobs", type=int, default=ALL_CORES, help="processes (default: all cores)"
    )
    parser.add_argument("--out", type=Path, default=PUZZLES_FILE)
    arguments = parser.parse_args()
    arguments.out.write_text(puzzles_file(mine(arguments.games, arguments.jobs)))


if __name__ == "__main__":
    main()
