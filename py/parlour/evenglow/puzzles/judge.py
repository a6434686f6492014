"""Answering tries at a puzzle. Any part that reaches the goal is accepted."""

import parlour.evenglow.bot as bot
from parlour.core.bot import LEVELS, Fact, Sense, Thinking
from parlour.puzzler import Answer, Line, terms

_BYSTANDER_LEVEL = 3


def answer(match: Line) -> Thinking[Answer]:
    goal, solver = terms(match)
    while match.to_move not in (solver, None):
        for move in (yield from _part(match, _BYSTANDER_LEVEL)):
            match.play(move)
    if match.to_move:
        return Answer("onward")
    if (short := goal.number - match.score(solver)) <= 0:
        return Answer("solved")
    return Answer("wrong", [Fact("short", Sense.FAULT, number=short)])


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
    while state == "onward":
        for move in (yield from next_part(line)):
            line.play(move)
        state = (yield from answer(line)).state
    return line.moves if state == "solved" else None


def next_part(match: Line) -> Thinking[list[str]]:
    return _part(match, LEVELS[-1])


def _part(match: Line, level: int) -> Thinking[list[str]]:
    advice = yield from bot.choose(match.history(match.to_move), level, 0, None)
    return [*map(str, advice.moves)]
