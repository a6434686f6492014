"""What a lesson, a puzzle and a past mistake share: try, check, explain, try again."""

import htpy as h

from parlour.app.play.exercise import ExerciseReferee, Task
from parlour.app.play.referee import Event
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.controls import action, progress
from parlour.app.services import App
from parlour.core.language import msg, msgc, said, tr

_LEADS = {
    "checking": msg("Checking…"),
    "wrong": msg("Not quite."),
    "failed": msg("This could not be checked."),
}


class ExerciseScreen(BoardScreen):
    has_winner = False
    solved, shown = msgc("an answer is correct", "Right!"), msgc("before a better move", "Better:")
    """How the status begins."""

    def __init__(self, app: App, task: Task) -> None:
        super().__init__(app)
        self.referee = ExerciseReferee(task)
        self.set_referee(self.referee)

    @property
    def state(self) -> str:
        return self.referee.verdict.state

    @property
    def steps(self) -> bool:
        return False

    def on_event(self, event: Event) -> None:
        if event.kind == "moved":
            self.app.moved(self.match, event.nodes, self.board.narrate(*event.nodes))
        elif event.kind == "judged":
            self.app.page.announce(" ".join(self.words()).strip())
            if self.state in ("solved", "wrong"):
                self.app.sound("score" if self.state == "solved" else "wrong")

    def do_again(self) -> None:
        self.referee.again()
        self.app.page.reveal_board()

    def do_show(self) -> None:
        self.referee.show()
        self.app.page.reveal_board()

    def words(self) -> tuple[str, str]:
        if self.state == "trying":
            return "", self.board.gesture.guidance if self.board.gesture else ""
        leads = _LEADS | {"solved": self.solved, "shown": self.shown}
        return tr(leads[self.state]), said(self.referee.verdict.why)

    def exercise_status(self, onward: h.Node, quiet: bool = False) -> h.Node:
        """`onward` is offered once it is solved or shown."""
        again = action("again", tr("Try again"), "undo", kind="primary")
        checking = progress("check", self.app.progress.get("check", 0), tr("Checking"))
        extras = {"trying": None, "checking": checking, "wrong": again, "failed": again}
        kind = "aside" if quiet and self.state == "trying" else self.state
        kind += " stepping" * self.steps
        return self.status(*self.words(), extras.get(self.state, onward), kind=kind)
