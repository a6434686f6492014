"""The jobs that the page gives its worker. Each is JSON: a `kind`, a `record` and its terms.

A bot is only ever handed `match.history(seat)`, which has lost other hands and the deck's order.
"""

from collections.abc import Generator, Mapping, Sequence
from time import monotonic
from typing import Any

from parlour.api import load
from parlour.coach.review import Judgement, good_enough, judge
from parlour.core.base_match import Seen
from parlour.core.bot import LEVELS, LIGHTEST_LEVELS, Thinking, hurried, scaled
from parlour.match import AnyMatch

Json = dict[str, Any]


LONGEST = 4.2
"""Seconds of search, which leaves room within five to set one up and to answer."""

Job = Generator[float | Json, None, Json]
"""It yields its progress, and any findings that are of use before it has finished."""


def run(job: Mapping[str, Any]) -> Job:
    terms = {key: value for key, value in job.items() if key not in ("kind", "record")}
    kinds: list[Any] = [advise, analyse, review, weigh, answer, solve, next_part, play_out]
    work = {kind.__name__: kind for kind in kinds}[job["kind"]]
    result: Json = yield from work(load(job["record"]), **terms)
    return result


def advise(match: AnyMatch, level: float, seed: int = 0) -> Thinking[Json]:
    """The part that a bot would play now, and its worth to the seat to move."""
    thinking = match.game.bot.choose(match.history(match.to_move), level, seed, None)
    advice = yield from hurried(thinking, LONGEST, monotonic)
    return {"moves": list(map(str, advice.moves)), "value": advice.value}


def analyse(match: AnyMatch, effort: int, count: int) -> Thinking[Json]:
    history, bot = match.history(match.to_move), match.game.bot
    found = yield from hurried(bot.analyse(history, count, effort, None), LONGEST, monotonic)
    lines = [
        advice._replace(
            moves=tuple(map(str, advice.moves)), sequel=tuple(map(str, advice.sequel))
        )._asdict()
        | {"reason": bot.reason(history[-1], advice.moves)}
        for advice in found
    ]
    return {"lines": lines}


def review(match: AnyMatch, known: list[Any], seat: int | None) -> Job:
    judged = {found.ply: found for found in map(Judgement.read, known)}
    for step in judge(match, judged, seat):
        yield {"judgement": step} if isinstance(step, Judgement) else step
    return {}


def weigh(match: AnyMatch, start: int, instead: Sequence[str] = ()) -> Thinking[Json]:
    """What the moves from `start` to the end, which are one part, lose beside the best.

    `old_loss` is what the part that was played `instead` loses, by the same search.
    """
    history = Seen(match.tree.main, start)
    verdict = yield from match.game.bot.weigh(history, match.played[start:], None)
    found = {"loss": verdict.loss, "value": verdict.played.value, "best": verdict.best.value}
    if instead and good_enough(match.game, verdict.loss):
        old = yield from match.game.bot.weigh(history, [*map(match.read, instead)], None)
        found["old_loss"] = old.loss
    return found


def answer(match: AnyMatch) -> Thinking[Json]:
    tried = match.end.ply
    state, why = yield from match.game.puzzler.answer(match)
    return {"state": state, "why": why, "reply": match.moves[tried:]}


def solve(match: AnyMatch) -> Thinking[Json]:
    return {"moves": (yield from match.game.puzzler.solve(match))}


def next_part(match: AnyMatch) -> Thinking[Json]:
    return {"moves": (yield from match.game.puzzler.next_part(match))}


def is_light(job: Mapping[str, Any]) -> bool:
    """Does it take so little time that the page may as well do it, if the worker is not ready?"""
    return job.get("effort") == 0 or job.get("level", LEVELS[-1]) <= LIGHTEST_LEVELS


def play_out(match: AnyMatch, turns: int) -> Thinking[Json]:
    """The top bot's solo game of about this many turns, at its full fixed work.

    It gives the score, and the rule tags in which the end differs from the start.
    """
    while match.to_move:
        thinking = match.game.bot.choose(match.history(1), LEVELS[-1], 0, None)
        advice = yield from scaled(thinking, min(match.end.turn, turns - 1), turns)
        for move in advice.moves:
            match.push(move)
    ending = match.game.tags_at(match.current)
    changed = {tag: text for tag, text in ending.items() if match.rule_tags.get(tag) != text}
    return {"score": match.scores()[0], "ending": changed}
