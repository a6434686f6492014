"""`parlour.analyse` and `parlour.review`."""

from typing import NamedTuple

from parlour.api import check_request
from parlour.coach.review import Judgement, Review, judge
from parlour.coach.verdicts import annotate
from parlour.core.bot import EFFORTS, finish
from parlour.core.errors import BadOption, IllegalMove
from parlour.match import AnyMatch


class Analysis(NamedTuple):
    """One of the coach's lines."""

    moves: list[str]
    value: float
    """For the seat to move: a win chance from 0 to 1, or its own expected final score."""
    gift: float
    """The points that it gives the other seats, beyond the least that one could."""


def analyse(match: AnyMatch, lines: int = 3, seconds: float | None = None) -> list[Analysis]:
    """The best lines for the seat to move, from what that seat can see, the best first."""
    check_request(match, seconds)
    if type(lines) is not int or lines < 1:
        raise BadOption(f"lines must be a whole number from 1, not {lines!r}")
    if match.to_move is None:
        raise IllegalMove("the game is over")
    match.check_seen()
    history = match.history(match.to_move)
    found = finish(match.game.bot.analyse(history, lines, EFFORTS[-1], seconds))
    return [Analysis([*map(str, a.moves + a.sequel)], a.value, a.gift) for a in found]


def review(match: AnyMatch) -> AnyMatch:
    """A copy in which each costly move has ? or ??, a comment, and the better line beside it."""
    check_request(match)
    judged = {step.ply: step for step in judge(match, {}) if isinstance(step, Judgement)}
    copy = match.at(match.end.ply)
    annotate(Review(match, judged), copy)
    return copy
