"""Learning from one's mistakes: each costly part of a review, set as a puzzle."""

from collections.abc import Mapping

import htpy as h

from parlour.app import addresses
from parlour.app.play import seats
from parlour.app.play.commands import Event
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.controls import action, link, progress
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.app.study import Study, session_at
from parlour.coach.review import Review
from parlour.core.errors import BadOption
from parlour.core.parts import part_to, start_of
from parlour.drawing.words import number


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    study = Study(session_at(app, address))
    review = Review(study.match, study.stored_review() or {})
    seat = addresses.number_in(address, "seat")
    if not review.costly(seat):
        raise BadOption("there is no mistake to learn from here: review the game first")
    return Mistakes(
        app, study, review, seat, addresses.item_in(address, review.costly(seat), "mistakes")
    )


class Mistakes(BoardScreen):
    has_winner = False
    steps = False

    def __init__(
        self, app: App, study: Study, review: Review, seat: int | None, place: int | None
    ) -> None:
        super().__init__(app)
        self.session, self.review, self.seat, self.place = study.session, review, seat, place or 1
        self.costly = review.costly(seat)
        self.mistake = self.costly[self.place - 1]
        self.title = f"Mistake {self.place} of {len(self.costly)}"
        self.do_again()

    def opened(self) -> None:
        self.app.warm()

    def do_again(self) -> None:
        self.app.tasks.cancel("check")
        match = self.review.match.line_to(start_of(self.mistake))
        self.sit(match, seats.only(match, self.mistake.seat))
        self.start, self.state, self.why = match.end, "trying", ""

    def do_show(self) -> None:
        self.do_again()
        self.board.start_gesture(self.review.better(self.mistake)[0], live=False)
        self.state, self.why = "shown", self.review.remedy(self.mistake)

    def heard(self, event: Event) -> None:
        if not self.match.current.mid_part:
            self.loop.pause("the puzzle is not waiting for a move")
            self.state = "checking"
            self.app.think("check", self._check, self._failed)

    async def _check(self) -> None:
        """Any part is right that loses less than half of what a review would mark."""
        tried, view = self.match.played[self.start.ply :], self.match.game.view
        if tried == self.review.better(self.mistake)[0]:
            self.state, self.why = "solved", self.review.remedy(self.mistake)
        elif tried == [node.move for node in part_to(self.mistake)]:
            self.state, self.why = (
                "wrong",
                f"That is what was played. {self.review.fault(self.mistake)}",
            )
        else:
            loss = (await self.app.ask("check", "weigh", self.match, start=self.start.ply))["loss"]
            self.state = "solved" if loss < view.costly / 2 else "wrong"
            worse = f"Its {view.value_name} is {view.value_text(loss)} below the best."
            self.why = worse if self.state == "wrong" else "That is as good as the coach’s choice."
        self.app.page.announce(self.why)
        self.app.sound("wrong" if self.state == "wrong" else "score")

    def _failed(self, reason: str) -> None:
        self.state, self.why = "failed", reason

    def _status(self) -> h.Node:
        if self.state == "trying":
            return self.status("", self.board.gesture.guidance if self.board.gesture else "")
        if self.state == "checking":
            return self.status("Checking…", "", progress("check", 0, "Checking"))
        if self.state in ("wrong", "failed"):
            lead = "Not quite." if self.state == "wrong" else "This could not be checked."
            again = action("again", "Try again", "undo", kind="primary")
            return self.status(lead, self.why, again, kind=self.state)
        lead = "Yes!" if self.state == "solved" else "Better:"
        return self.status(lead, self.why, self._onward("primary"), kind="solved")

    def _onward(self, kind: str = "") -> h.Node:
        if self.place == len(self.costly):
            return link(self.session.address(page="review"), "Back to the review", "check", kind)
        following = self.session.address(page="mistakes", seat=self.seat, n=self.place + 1)
        return link(following, "Next" if kind else "Skip", "next", kind)

    def view(self) -> h.Node:
        view, moves = self.match.game.view, [node.move for node in part_to(self.mistake)]
        played = view.label_part(self.start.position, moves)
        task = h.p(".task")[f"{number(view, self.mistake)}: ", played, " was played. Find better."]
        waiting = self.state not in ("solved", "shown")
        side = [
            waiting and h.div(".row")[action("show", "Show the answer", "eye"), self._onward()],
            self.reader(),
            self.typing(),
        ]
        return self.layout(
            self._status(), side, above=task, back=self.session.address(page="review")
        )
