"""Find the positions of a bot game that would make puzzles, and prove them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from parlour.arena import referee
from parlour.core.bot import finish
from parlour.core.goal import Goal
from parlour.evl.bot.network import LOGIT
from parlour.evl.bot.player import choose, search_of
from parlour.evl.bot.search import Budget
from parlour.evl.puzzles.aim import Aim
from parlour.evl.rules.goals import GOALS
from parlour.evl.rules.notation import write_position
from parlour.evl.rules.position import WALL, Move, Position, other

LEVELS = (2, 2.5, 3, 3.5)
"""The games take turns. Better players leave too little to find."""
EARLY_PIECES, EARLY_PLIES = 7, 16
PLIES_APART = 4
"""Closer positions of one game hold the same idea."""
MOST_SOLUTIONS = 2
FEWEST_MOVES = 20
FEWEST_PIECES = 14
MIDDLE_SCORE = 6
LAST_PLIES = 9
DEEP_STRIDE = 3
"""A win in three is costly, so it is sought in one game in so many."""
OPINION = Budget(nodes=12_000, expert=True)
MOST_LOSS = 0.3 * LOGIT
WORST_PLIGHT = -1 * LOGIT


class Find(NamedTuple):
    game: int
    ply: int
    position: str
    goal: str
    right: list[str]
    """Every first move that reaches the goal."""


def in_middle_game(position: Position) -> bool:
    """The opening is over, and neither side is within three pentagons of the target of ten."""
    pieces = len("".join(position.stacks))
    return pieces >= FEWEST_PIECES and max(position.scores()) <= MIDDLE_SCORE


def finds_in(game: int) -> list[Find]:
    """Puzzles of every kind."""
    positions = _positions(LEVELS[game % len(LEVELS)], game)
    finds: list[Find] = []
    wins: dict[int, list[str]] = {}
    for ply, start in reversed(list(enumerate(positions))):
        goals = []
        if len(start.moves_of(start.side)) < FEWEST_MOVES:
            continue
        if ply >= len(positions) - LAST_PLIES:
            deep = game % DEEP_STRIDE == 0 and wins.get(ply + 2) == ["win 2"]
            goals = wins[ply] = list(_end_goals(start, 3 if deep else 2))
        if not goals and in_middle_game(start):
            goals = list(_middle_goals(start, least=2))
        finds += _proved(game, ply, start, goals)
    return finds


def quick_finds_in(game: int) -> list[Find]:
    """At a third of the cost: a quick level, no win in three, and only what is far enough apart."""
    positions = _positions(LEVELS[0], game)
    finds: list[Find] = []
    for ply, start in reversed(list(enumerate(positions))):
        near = finds and finds[-1].ply - ply < PLIES_APART
        if near or len(start.moves_of(start.side)) < FEWEST_MOVES:
            continue
        if in_middle_game(start):
            goals = [goal for goal in _middle_goals(start, least=2) if goal != "cover in 1"]
        else:
            goals = list(_end_goals(start, 2)) if ply >= len(positions) - LAST_PLIES else []
            goals = [goal for goal in goals if goal != "win 1"]
        finds += islice(_proved(game, ply, start, goals[::-1]), 1)
    return finds


def placements_in(game: int) -> list[Find]:
    """Puzzles that a placement solves. Late in a game there is seldom time for one."""
    return list(_placed(game, _positions(LEVELS[game % len(LEVELS)], game, EARLY_PLIES), 0))


def walls_in(game: int) -> list[Find]:
    """Puzzles that placing a fourth piece solves. Those moves are so few that any ply is cheap."""
    return list(_placed(game, _positions(LEVELS[0], game), WALL - 1))


def defences_in(game: int) -> list[Find]:
    """A threat seldom has just one answer, so these games are of a quick level."""
    finds: list[Find] = []
    for ply, start in list(enumerate(_positions(LEVELS[0], game)))[-LAST_PLIES:]:
        if len(start.moves_of(start.side)) >= FEWEST_MOVES and "defend" in _end_goals(start, 1):
            finds += _proved(game, ply, start, ["defend"])
    return finds


def _positions(level: float, game: int, plies: int = referee.MAX_PLIES) -> list[Position]:
    """Those in which a move was made, in a game from a random opening."""
    match = referee.start("evl", 2, game)
    while match.to_move and match.end.ply < plies:
        match.push(finish(choose(match.positions, level, game, None)).moves[0])
    return match.positions[:-1]


def _proved(game: int, ply: int, start: Position, goals: list[str]) -> Iterator[Find]:
    for goal in goals:
        if right := _few_solutions(_aim(start, goal)):
            yield Find(game, ply, write_position(start), goal, [*map(str, right)])


def _placed(game: int, positions: list[Position], lowest: int) -> Iterator[Find]:
    """Puzzles that are solved by placing on a stack of at least this height."""
    for ply, start in enumerate(positions):
        places = (move for move in start.legal_moves() if len(move.path) == 1)
        moves = [move for move in places if len(start.stacks[move.path[0]]) >= lowest]
        if not moves or len("".join(start.stacks)) < EARLY_PIECES or _holds(start, "gain 3 in 1"):
            continue
        at_once = sum(_holds(start, f"gain {number} in 1") for number in (1, 2))
        if hopes := _reached(start, moves, ["cover in 2", f"gain {at_once + 1} in 2"]):
            kinds = {hope.split()[0] for hope in hopes}
            goals = [g for g in _middle_goals(start, least=1) if g.split()[0] in kinds]
            yield from _proved(game, ply, start, _reached(start, moves, goals))


def _reached(start: Position, moves: list[Move], goals: list[str]) -> list[str]:
    """The goals that one of these moves reaches."""
    return [g for g in goals if any(finish(_aim(start, g).after(m).proof()).holds for m in moves)]


def _aim(start: Position, goal: str) -> Aim:
    return Aim(Goal.read(goal, GOALS), [start])


def _holds(start: Position, goal: str) -> bool:
    return finish(_aim(start, goal).proof()).holds


def _end_goals(start: Position, deepest: int) -> Iterator[str]:
    """The quickest win, or else a defence if the opponent threatens to win."""
    for turns in range(1, deepest + 1):
        if _holds(start, f"win {turns}"):
            yield f"win {turns}"
            return
    if _holds(start._replace(side=other(start.side)), "win 1"):
        yield "defend"


def _middle_goals(start: Position, least: int) -> Iterator[str]:
    """The most that can be gained, each time with no move to spare. `least` is for two moves."""
    most = 0
    for turns in (1, 2):
        sooner = most = max(most, least - 1) if turns > 1 else 0
        while most < GOALS["gain"].limits["N"][-1] and _holds(start, f"gain {most + 1} in {turns}"):
            most += 1
        if most > sooner:
            yield f"gain {most} in {turns}"
    for turns in (1, 2):
        if _holds(start, f"cover in {turns}"):
            yield f"cover in {turns}"
            return


def _few_solutions(aim: Aim) -> list[Move]:
    """Every right move, or none if that would make a poor puzzle."""
    right: list[Move] = []
    for move in aim.now.legal_moves():
        if finish(aim.after(move).proof()).holds:
            right.append(move)
            if len(right) > (1 if aim.goal.kind == "defend" else MOST_SOLUTIONS):
                return []
    # A defence that only puts off the loss by a move would be a poor answer.
    if aim.goal.kind == "defend" and right and _holds(aim.now.after(right[0]), "win 2"):
        return []
    return right if not aim.counted or _is_good_play(aim.now, right) else []


def _is_good_play(start: Position, right: list[Move]) -> bool:
    """A gain that spoils the game would teach the wrong thing. The bot only rejects puzzles."""
    [best] = finish(search_of([start], OPINION).run())
    found = best
    if Move(best.route.path) not in right:
        search = search_of([start], OPINION)
        [found] = finish(search.run({r: 0 for r in search.first_scores if Move(r.path) in right}))
    return found.score >= max(best.score - MOST_LOSS, WORST_PLIGHT)
