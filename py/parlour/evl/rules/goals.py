"""What an EVL puzzle can ask for."""

from parlour.core.goal import Form, Goal
from parlour.core.text import count


def _win(goal: Goal, name: str) -> str:
    return f"{name} to play and win in {count(goal.number, 'move')}."


def _defend(goal: Goal, name: str) -> str:
    return f"{name} to play and stop a win next move."


GOALS = {"win": Form("win N", {"N": range(1, 4)}, _win), "defend": Form("defend", {}, _defend)}
