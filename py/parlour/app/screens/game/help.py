"""The question that comes before help spoils a rated game, or a try at a day or a scenario."""

from collections.abc import Callable

import htpy as h

from parlour.app.progress.stakes import FREE_TURNS, Stakes
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.problem import Problem
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.session import Session

COSTS = {
    "unrated": "With help this game will not count towards your rating.",
    "loss": "With help your rating takes this game as a loss. You can still play it out.",
    "day": "With help this try will not count for the day.",
    "stars": "With help this try will earn no stars. You can start again at any time.",
}
_QUESTIONS = {
    "hint": ("Take a hint?", "Show the hint"),
    "undo": ("Take the move back?", "Take it back"),
    "evaluate": ("Show the evaluation?", "Show the evaluation"),
}


def question(stakes: Stakes, kind: str) -> Dialog | None:
    """Its first button calls `do_accept`."""
    if not (risk := stakes.at_risk):
        return None
    title, yes = _QUESTIONS[kind]
    ways = [action(f"accept:{kind}", yes, kind="primary"), action("ask", "Play on without")]
    return Dialog(title, [h.p[COSTS[risk]], h.div(".menu")[ways]])


def resigning(stakes: Stakes) -> str:
    """What that would cost."""
    return {
        "unrated": f"In the first {FREE_TURNS} turns it does not change your rating.",
        "loss": "Your rating takes it as a loss, even if you undo it.",
        "day": "This try will not count for the day.",
        "stars": "This try will earn no stars, even if you undo it.",
    }.get(stakes.at_risk, "")


class BeforeAnalysis(Problem):
    title = "This game is still in play"

    def __init__(self, game: Session, analysis: Callable[[], Screen]) -> None:
        super().__init__(game.app, f"The analysis board is a help. {COSTS[Stakes(game).at_risk]}")
        self.game, self._analysis = game, analysis

    def do_analyse(self) -> None:
        self.successor = self._analysis()

    def ways_on(self) -> h.Node:
        back = link(self.game.address(), "Back to the game", kind="primary")
        return h.div(".row")[back, action("analyse", "Analyse it")]
