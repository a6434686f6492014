"""What an Evenglow puzzle can ask for."""

from parlour.core.goal import Form, Goal
from parlour.core.text import amount


def _score(goal: Goal, name: str) -> str:
    return f"Finish on {amount(goal.number, 'point')} or more."


GOALS = {"score": Form("score N", {"N": range(1000)}, _score)}
