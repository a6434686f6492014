"""What an Evenglow puzzle can ask for."""

from parlour.core.goal import Form, Goal
from parlour.core.text import amount, count


def _score(goal: Goal, name: str) -> str:
    return f"Finish on {amount(goal.number, 'point')} or more."


def _gain(goal: Goal, name: str) -> str:
    return f"Gain {amount(goal.number, 'point')} or more this turn."


def _earn(goal: Goal, name: str) -> str:
    if goal.number == 1:
        return "Earn a potion this turn."
    return f"Earn {count(goal.number, 'potion')} this turn."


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
