"""Learning from one's mistakes: each costly part of a review, set as a puzzle."""

from collections.abc import Mapping
from typing import Any

import htpy as h

from parlour.app import addresses
from parlour.app.analysis import session_at, stored_review
from parlour.app.platform import Json
from parlour.app.play.exercise import Question, Verdict
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.exercise_screen import ExerciseScreen
from parlour.app.services import App
from parlour.app.session import Session
from parlour.coach.review import Review, good_enough
from parlour.coach.verdicts import difference_shapes, fault, remedy
from parlour.core.errors import BadOption
from parlour.core.parts import part_to, start_of
from parlour.core.tree import AnyNode
from parlour.drawing.scene import Scene
from parlour.drawing.words import number
from parlour.match import AnyMatch


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    session, seat = session_at(app, address), addresses.number_in(address, "seat")
    review = Review(session.match, stored_review(session) or {})
    if not (costly := review.costly(seat)):
        raise BadOption("there is no mistake to learn from here: review the game first")
    return Mistake(app, session, review, seat, addresses.item_in(address, costly, "mistakes") or 1)


class MistakeTask:
    """Any part is right that loses less than half of what a review would mark."""

    noun = "puzzle"

    def __init__(self, review: Review, mistake: AnyNode) -> None:
        self.review, self.mistake = review, mistake
        self.start = review.match.line_to(start_of(mistake))
        self.played = [node.move for node in part_to(mistake)]

    def judge(self, match: AnyMatch, since: AnyNode) -> Verdict | Question:
        tried = match.played[since.ply :]
        if tried == self.review.better(self.mistake)[0]:
            return Verdict("solved", remedy(self.review, self.mistake))
        if tried == self.played:
            return Verdict("wrong", f"That is what was played. {fault(self.review, self.mistake)}")
        return Question("weigh", {"start": since.ply}, self._weighed)

    def _weighed(self, answer: Json) -> Verdict:
        view, loss = self.start.game.view, answer["loss"]
        if good_enough(self.start.game, loss):
            return Verdict("solved", "That is as good as the coach’s choice.")
        return Verdict("wrong", f"Its {view.value_name} is {view.value_text(loss)} below the best.")

    def solution(self) -> Verdict:
        better = self.review.better(self.mistake)[0]
        return Verdict("shown", remedy(self.review, self.mistake), drawn=better)


class Mistake(ExerciseScreen):
    solved = "Yes!"

    def __init__(
        self, app: App, session: Session, review: Review, seat: int | None, place: int
    ) -> None:
        self.session, self.seat, self.place, self.costly = session, seat, place, review.costly(seat)
        self.task = MistakeTask(review, self.costly[place - 1])
        super().__init__(app, self.task)
        self.title = f"Mistake {place} of {len(self.costly)}"

    def opened(self) -> None:
        self.app.warm()

    def scene(self) -> Scene[Any, Any]:
        """A try is looked at as its seat's, though another is to move by then."""
        scene, task = super().scene()._replace(resting=not self.board.gesture), self.task
        better = task.review.better(task.mistake)[0]
        if self.state == "shown" or self.match.played[task.start.end.ply :] == better:
            shapes = difference_shapes(task.start, task.start.end, task.played, better)
            return scene._replace(shapes=tuple(shapes))
        return scene

    def _onward(self, kind: str = "") -> h.Node:
        if self.place == len(self.costly):
            return link(self.session.address(page="review"), "Back to the review", "check", kind)
        following = self.session.address(page="mistakes", seat=self.seat, n=self.place + 1)
        return link(following, "Next" if kind else "Skip", "next", kind)

    def view(self) -> h.Node:
        view, mistake = self.match.game.view, self.task.mistake
        played = view.label_part(self.task.start.current, self.task.played)
        task: h.Node = [f"{number(view, mistake)}: ", played, " was played. Find better."]
        waiting = self.state not in ("solved", "shown")
        side = [
            waiting and h.div(".row")[action("show", "Show the answer", "eye"), self._onward()],
            self.reader(),
            self.typing(),
        ]
        status = self.exercise_status(self._onward("primary"))
        return self.layout(status, side, task=task, back=self.session.address(page="review"))
