"""Answering tries at a puzzle. Any move that reaches the goal is accepted."""

from parlour.core.bot import Fact, Sense, Thinking
from parlour.evl.bot.proof import forced_win, threatened
from parlour.puzzler import Answer, Line, terms


def _wrong(kind: str, number: int = 0) -> Answer:
    return Answer("wrong", [Fact(kind, Sense.FAULT, number=number)])


def answer(match: Line) -> Thinking[Answer]:
    """Judge the solver's latest part, and play the other seats' reply into `match`."""
    goal, solver = terms(match)
    if (winners := match.winners()) is not None:
        won = winners == [solver] if goal.kind == "win" else solver in winners
        return Answer("solved") if won else _wrong("ends")
    assert match.to_move
    left = goal.number - (match.end.ply + 1) // 2
    if goal.kind == "win" and left <= 0:
        return _wrong("late")
    attacker, turns = (solver, left) if goal.kind == "win" else (match.to_move, 1)
    proof = yield from forced_win(match.history(match.to_move), attacker, turns)
    if goal.kind == "defend" and not proof.holds:
        return Answer("solved")
    match.push(proof.move)
    if goal.kind == "defend":
        return _wrong("loses")
    if proof.holds:
        return Answer("solved" if match.to_move is None else "onward")
    return _wrong("refuted", left)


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
    for node in own:
        if node.seat == solver and not node.position.mid_part:
            line = puzzle.line_to(node)
            state = (yield from answer(line)).state
            hasty = goal.kind == "win" and (line.end.ply + 1) // 2 < goal.number
            if state == "solved" and not hasty:
                return line.moves
            if state != "onward":
                break

    line, state = puzzle.at(0), "onward"
    while state == "onward":
        line.play(*(yield from next_part(line)))
        state = (yield from answer(line)).state
    return line.moves if state == "solved" else None


def next_part(match: Line) -> Thinking[list[str]]:
    goal, solver = terms(match)
    left = goal.number - match.end.ply // 2
    attacker, turns = (solver, left) if goal.kind == "win" else (3 - solver, 1)
    proof = yield from forced_win(match.history(solver), attacker, turns)
    return [str(proof.move or next(match.current.legal_moves()))]
