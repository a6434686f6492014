"""What an Evenglow puzzle can ask for."""

from parlour.core.goal import Form, Goal
from parlour.core.language import trn


def _score(goal: Goal, name: str) -> str:
    return trn("Finish on {n} point or more.", "Finish on {n} points or more.", goal.number)


def _gain(goal: Goal, name: str) -> str:
    return trn(
        "Gain {n} point or more this turn.", "Gain {n} points or more this turn.", goal.number
    )


def _earn(goal: Goal, name: str) -> str:
    return trn("Earn a potion this turn.", "Earn {n:words} potions this turn.", goal.number)


GOALS = {
    "score": Form("score N", {"N": range(1000)}, _score),
    "gain": Form("gain N", {"N": range(1, 1000)}, _gain),
    "earn": Form("earn N", {"N": range(1, 10)}, _earn),
}


def reached(kind: str, before: tuple[int, ...], after: tuple[int, ...]) -> int:
    """What a goal's number is held against. Each standing is a score, then the potions earned."""
    if kind == "earn":
        return after[1] - before[1]
    return after[0] - before[0] * (kind == "gain")
