"""The question that comes before help spoils a rated game, or a try at a day or a scenario."""

from collections.abc import Callable

import htpy as h

from parlour.app.progress.stakes import FREE_TURNS, Stakes
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.problem import Problem
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.session import Session
from parlour.core.language import msg, tr, trc

COSTS = {
    "unrated": msg("With help this game will not count towards your rating."),
    "loss": msg("With help your rating takes this game as a loss. You can still play it out."),
    "day": msg("With help this try will not count for the day."),
    "stars": msg("With help this try will earn no stars. You can start again at any time."),
}
_QUESTIONS = {
    "hint": (msg("Take a hint?"), msg("Show the hint")),
    "undo": (msg("Take the move back?"), msg("Take it back")),
    "evaluate": (msg("Show the evaluation?"), msg("Show the evaluation")),
}


def question(stakes: Stakes, kind: str) -> Dialog | None:
    """Its first button calls `do_accept`."""
    if not (risk := stakes.at_risk):
        return None
    title, yes = map(tr, _QUESTIONS[kind])
    # Translators: A button: without the hint, the undo or the evaluation.
    no = tr("Play on without")
    ways = [action(f"accept:{kind}", yes, kind="primary"), action("ask", no)]
    return Dialog(title, [h.p[tr(COSTS[risk])], h.div(".menu")[ways]])


def resigning(stakes: Stakes) -> str:
    """What that would cost."""
    return {
        "unrated": trc(
            "of resigning",
            "In the first {turns} turns it does not change your rating.",
            turns=FREE_TURNS,
        ),
        "loss": trc("of resigning", "Your rating takes it as a loss, even if you undo it."),
        "day": tr("This try will not count for the day."),
        "stars": tr("This try will earn no stars, even if you undo it."),
    }.get(stakes.at_risk, "")


class BeforeAnalysis(Problem):
    title = msg("This game is still in play")

    def __init__(self, game: Session, analysis: Callable[[], Screen]) -> None:
        why, cost = tr("The analysis board is a help."), tr(COSTS[Stakes(game).at_risk])
        super().__init__(game.app, f"{why} {cost}")
        self.game, self._analysis = game, analysis

    def do_analyse(self) -> None:
        self.successor = self._analysis()

    def ways_on(self) -> h.Node:
        back = link(self.game.address(), tr("Back to the game"), kind="primary")
        return h.div(".row")[
            back, action("analyse", trc("a button: analyse the game", "Analyse it"))
        ]
