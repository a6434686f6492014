"""Answering tries at a puzzle. Any part that reaches the goal is accepted."""

import parlour.evenglow.bot as bot
from parlour.core.bot import LEVELS, Thinking
from parlour.evenglow.puzzles import facts
from parlour.evenglow.puzzles.effects import Effects
from parlour.evenglow.puzzles.search import Search
from parlour.evenglow.rules.goals import reached
from parlour.evenglow.rules.moves import Move
from parlour.evenglow.rules.position import Position
from parlour.puzzler import Answer, Line, terms

_BYSTANDER_LEVEL = 3
_PARTS_BETWEEN_YIELDS = 250
_USUAL_PARTS = 10_000
"""Of a turn with a Swap or Change potion."""


def answer(match: Line) -> Thinking[Answer]:
    goal, solver = terms(match)
    while match.to_move not in (solver, None):
        for move in (yield from _bot_part(match, _BYSTANDER_LEVEL)):
            match.play(move)
    tried = _last_try(match)
    if tried is None or not _decides(match, tried.before):
        return Answer("onward")
    if (number := _reached(match, tried.after.standings()[solver - 1])) >= goal.number:
        return Answer("solved", facts.merits(goal, tried))
    right = yield from _search(match, tried.before)
    better = Effects.of(tried.before, right) if right else None
    return Answer("wrong", facts.refutation(goal, number, tried, better))


def solve(puzzle: Line) -> Thinking[list[str] | None]:
    _, solver = terms(puzzle)
    for node in puzzle.tree.main[1:]:
        if node.seat == solver and not node.position.mid_part:
            line = puzzle.line_to(node)
            if (state := (yield from answer(line)).state) == "solved":
                return line.moves
            if state != "onward":
                break
    line, state = puzzle.at(0), "onward"
    while state == "onward" and (part := (yield from next_part(line))):
        for move in part:
            line.play(move)
        state = (yield from answer(line)).state
    return line.moves if state == "solved" else None


def next_part(match: Line) -> Thinking[list[str]]:
    if not _decides(match, match.current):
        return (yield from _bot_part(match, LEVELS[-1]))
    return [*map(str, (yield from _search(match, match.current)))]


def _last_try(match: Line) -> Effects | None:
    """The solver's latest part, if it is whole."""
    _, solver = terms(match)
    nodes = [node for node in match.tree.main[1:] if node.seat == solver]
    if not nodes or nodes[-1].position.mid_part:
        return None
    part = [node for node in nodes if node.part == nodes[-1].part]
    return Effects.of(match.node(part[0].ply - 1).position, [node.move for node in part])


def _decides(match: Line, position: Position) -> bool:
    """With no card unseen, only the seed card's planting can come before the last turn."""
    return terms(match)[0].kind != "score" or position.phase != "seed"


def _reached(match: Line, standing: tuple[int, ...]) -> int:
    goal, solver = terms(match)
    return reached(goal.kind, match.tree.root.position.standings()[solver - 1], standing)


def _search(match: Line, position: Position) -> Thinking[list[Move]]:
    """The rest of a part that reaches the goal, with no potion unless it takes one."""
    (goal, solver), search = terms(match), Search(position)
    start = match.tree.root.position.standings()[solver - 1]
    for count, part in enumerate(search.parts(), 1):
        standing = (0, sum(part.earned)) if goal.kind == "earn" else search.standing(part)
        if reached(goal.kind, start, standing) >= goal.number:
            return search.moves(part)
        if count % _PARTS_BETWEEN_YIELDS == 0:
            yield count / (count + _USUAL_PARTS)
    return []


def _bot_part(match: Line, level: int) -> Thinking[list[str]]:
    advice = yield from bot.choose(match.history(match.to_move), level, 0, None)
    return [*map(str, advice.moves)]
