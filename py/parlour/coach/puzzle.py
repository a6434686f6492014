"""Answering tries at a puzzle. Any move that reaches the goal is accepted."""

from typing import Literal, NamedTuple

from parlour.core.bot import LEVELS, Thinking
from parlour.core.errors import BadOption
from parlour.core.goal import Goal
from parlour.core.text import count
from parlour.match import AnyMatch

_BYSTANDER_LEVEL = 3


class Answer(NamedTuple):
    state: Literal["solved", "onward", "wrong"]
    why: str = ""


def answer(match: AnyMatch) -> Thinking[Answer]:
    """Judge the solver's latest part, and play the other seats' reply into `match`."""
    goal, solver = _terms(match)
    if goal.kind == "score":
        while match.to_move not in (solver, None):
            yield from _play_part(match, _BYSTANDER_LEVEL)
        score = match.scores()[solver - 1]
        if match.to_move:
            return Answer("onward")
        if score >= goal.number:
            return Answer("solved")
        return Answer("wrong", f"That finishes on {score}, {goal.number - score} short.")

    if (winners := match.winners()) is not None:
        won = winners == [solver] if goal.kind == "win" else solver in winners
        return Answer("solved") if won else Answer("wrong", "That ends the game without a win.")
    assert match.to_move
    left = goal.number - (match.end.ply + 1) // 2
    if goal.kind == "win" and left <= 0:
        return Answer("wrong", "That does not win yet, and it was the last move allowed.")
    attacker, turns = (solver, left) if goal.kind == "win" else (match.to_move, 1)
    proof = yield from match.game.prover.forced_win(match.history(match.to_move), attacker, turns)
    if goal.kind == "defend" and not proof.holds:
        return Answer("solved")
    match.push(proof.move)
    if goal.kind == "defend":
        return Answer("wrong", f"The reply {proof.move} wins.")
    if proof.holds:
        return Answer("solved" if match.to_move is None else "onward")
    return Answer("wrong", f"After {proof.move} there is no win in {count(left, 'more move')}.")


def solve(puzzle: AnyMatch) -> Thinking[list[str] | None]:
    """A whole solution: the record's own if that works, else one found by search, else None.

    A win takes just as many moves as the best defence can make it take.
    """
    goal, solver = _terms(puzzle)
    start = puzzle.tree.root.position
    if goal.kind == "defend" and not (yield from puzzle.game.prover.threatened(start)):
        return None
    own = puzzle.tree.main[1:]
    if goal.kind == "win" and goal.number > 1:
        history = puzzle.at(0).history(solver)
        sooner = yield from puzzle.game.prover.forced_win(history, solver, goal.number - 1)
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
        yield from _play_best(line)
        state = (yield from answer(line)).state
    return line.moves if state == "solved" else None


def _terms(match: AnyMatch) -> tuple[Goal, int]:
    goal, solver = match.goal, match.tree.root.to_move
    if goal is None or solver is None:
        raise BadOption("a puzzle needs a Goal tag and a position with a move to play")
    return goal, solver


def _play_best(match: AnyMatch) -> Thinking[None]:
    goal, solver = _terms(match)
    if goal.kind == "score":
        yield from _play_part(match, LEVELS[-1])
        return
    opponent = solver % len(match.seats) + 1
    left = goal.number - match.end.ply // 2
    attacker, turns = (solver, left) if goal.kind == "win" else (opponent, 1)
    proof = yield from match.game.prover.forced_win(match.history(solver), attacker, turns)
    match.push(proof.move or next(match.current.legal_moves()))


def _play_part(match: AnyMatch, level: int) -> Thinking[None]:
    advice = yield from match.game.bot.choose(match.history(match.to_move), level, 0, None)
    for move in advice.moves:
        match.push(move)
