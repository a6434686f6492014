"""Answering tries at a puzzle. Any move that reaches the goal is accepted."""

from parlour.core.bot import Thinking
from parlour.evl.bot.proof import forced_win, threatened
from parlour.evl.puzzles.aim import Aim
from parlour.evl.puzzles.verdicts import why_right, why_wrong
from parlour.evl.rules.goals import swing
from parlour.evl.rules.position import SIDES, Move
from parlour.puzzler import Answer, Line, terms


def answer(line: Line) -> Thinking[Answer]:
    """Judge the solver's latest part, and play the other seat's reply into `line`."""
    goal, solver = terms(line)
    aim, reply = Aim.of(line), None
    if (winners := line.winners()) is not None:
        right = solver in winners if goal.kind == "defend" else winners == [solver]
    elif goal.kind == "win" and not aim.left:
        right, reply = False, (yield from _telling_reply(aim))
    else:
        right, reply = yield from aim.proof()
        if right and goal.kind == "defend":
            reply = None
        elif not right and reply and aim.counted and not aim.left:
            after = aim.now.after(reply)
            reply = reply if swing(goal.kind, aim.now, after) > 0 or not after.to_move else None
    if reply:
        line.push(reply)
    if not right:
        return Answer("wrong", why_wrong(Aim.of(line), line.played, bool(line.to_move)))
    if reply and line.to_move:
        return Answer("onward")
    return Answer("solved", (yield from why_right(Aim.of(line), line.played)))


def _telling_reply(aim: Aim) -> Thinking[Move | None]:
    """After a win was missed: a reply that wins, or else one that spoils the chance."""
    solver = SIDES.index(aim.side) + 1
    loses, reply = yield from forced_win(aim.history, 3 - solver, 1)
    if loses:
        return reply
    still, reply = yield from forced_win(aim.history, solver, 1)
    return reply if aim.threats() and not still else None


def solve(puzzle: Line) -> Thinking[list[str] | None]:
    """A whole solution: the record's own if that works, else one found by search, else None.

    A win takes just as many moves as the best defence can make it take.
    """
    goal, solver = terms(puzzle)
    start = puzzle.tree.root.position
    if goal.kind == "defend" and not (yield from threatened(start)):
        return None
    own = puzzle.tree.main[1:]
    if goal.kind == "win" and goal.number > 1:
        history = puzzle.at(0).history(solver)
        sooner = yield from forced_win(history, solver, goal.number - 1)
        own = [] if sooner.holds else own
    for node in own[::2]:
        line = puzzle.line_to(node)
        state = (yield from answer(line)).state
        hasty = goal.kind == "win" and (line.end.ply + 1) // 2 < goal.number
        if state == "solved" and not hasty:
            return line.moves
        if state != "onward":
            break

    line, state = puzzle.at(0), "onward"
    while state == "onward" and (part := (yield from next_part(line))):
        line.play(*part)
        state = (yield from answer(line)).state
    return line.moves if state == "solved" else None


def next_part(line: Line) -> Thinking[list[str]]:
    holds, move = yield from Aim.of(line).proof()
    return [str(move)] if holds and move else []
