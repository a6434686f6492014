"""Learning from mistakes: those of one review, or a person's own that have come back."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import htpy as h

from parlour.api import load_whole
from parlour.app import addresses
from parlour.app.analysis import session_at, stored_review
from parlour.app.platform import Json
from parlour.app.play.exercise import Question, Verdict
from parlour.app.progress import mistakes
from parlour.app.screens.base.controls import action, link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.exercise_screen import ExerciseScreen
from parlour.app.services import App
from parlour.app.session import Session
from parlour.coach.review import Review, good_enough
from parlour.coach.verdicts import difference, difference_shapes
from parlour.core import parts
from parlour.core.chances import percentages
from parlour.core.errors import BadOption, Error
from parlour.core.language import msg, tr
from parlour.core.tree import AnyNode
from parlour.drawing.markup import tr_html
from parlour.drawing.scene import Scene
from parlour.drawing.words import number
from parlour.match import AnyMatch
from parlour.records.links import fragment

_BACK_IN = {7: msg("This one comes back in a week."), 30: msg("This one comes back in a month.")}


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if not address.keys() & {"saved", "study", "r", "record", "game"}:
        return _returning(app, address.get("mistake", ""))
    session, seat = session_at(app, address), addresses.number_in(address, "seat")
    review = Review(session.match, stored_review(session) or {})
    seats = [seat] if seat else session.match.seats
    lessons = sorted((n for each in seats for n in review.lessons(each)), key=lambda n: n.ply)
    if not lessons:
        raise BadOption(msg("there is no mistake to learn from here: review the game first"))
    place = addresses.item_in(address, lessons, "mistakes") or 1
    task = MistakeTask(session.match, lessons[place - 1], review.better(lessons[place - 1])[0])
    return Reviewed(session, task, seat, place, len(lessons))


def _returning(app: App, wanted: str) -> Screen:
    due = mistakes.due(app.journal, app.library)
    for mistake in sorted(due, key=lambda mistake: mistake.name != wanted):
        if not (kept := mistake.kept(app.library)):
            continue
        name, fields = kept
        with contextlib.suppress(Error, LookupError, TypeError, AttributeError):
            line = load_whole(app.library.text(name) or "").at(0)
            for move in fields["moves"].split():
                line.play(move)
            better = [*map(line.read, fields["better"][str(mistake.ply)].split())]
            return Returning(app, MistakeTask(line, line.node(mistake.ply), better), mistake, due)
        app.library.set_about(name, {mistakes.FIELD: ""})  # It is damaged, and is not asked again.
    return NoneDue(app)


class MistakeTask:
    noun = "puzzle"

    def __init__(self, match: AnyMatch, mistake: AnyNode, better: Sequence[Any]) -> None:
        self.mistake, self.better = mistake, list(better)
        self.start = match.line_to(parts.start_of(mistake))
        self.played = [node.move for node in parts.part_to(mistake)]
        self.parts = self.start, self.start.end, self.played, self.better
        self.why = difference(*self.parts)

    def judge(self, match: AnyMatch, since: AnyNode) -> Verdict | Question:
        if match.current == parts.after(since.position, self.better):
            return Verdict("solved", self.why)
        if match.current == self.mistake.position:
            return Verdict("wrong", tr("That is what was played."))
        terms = {"start": since.ply, "instead": [*map(str, self.played)]}
        return Question("weigh", terms, self._weighed)

    def _weighed(self, answer: Json) -> Verdict:
        if good_enough(self.start.game, answer["loss"]):
            # A loser's costliest move may itself have lost little.
            if 2 * answer["loss"] > answer["old_loss"]:
                return Verdict("wrong", tr("That is little or no better than what was played."))
            return Verdict("solved", tr("That is as good as the coach’s choice."))
        if self.start.game.view.value_is_chance:
            best, tried = percentages(answer["best"], answer["value"])
            why = tr(
                "Its win chance is {tried}, below the best move’s {best}.", tried=tried, best=best
            )
            return Verdict("wrong", why)
        points = self.start.game.view.value_text(answer["loss"])
        why = tr("It is expected to score {points} less than the best turn.", points=points)
        return Verdict("wrong", why)

    def solution(self) -> Verdict:
        return Verdict("shown", self.why, drawn=self.better)


class Mistake(ExerciseScreen):
    solved, back = msg("Yes!"), "#"

    def __init__(self, app: App, task: MistakeTask) -> None:
        self.task = task
        super().__init__(app, task)

    def opened(self) -> None:
        self.app.warm()

    def onward(self, kind: str = "") -> h.Node:
        raise NotImplementedError

    def scene(self) -> Scene[Any, Any]:
        """A try is looked at as its seat's, though another is to move by then."""
        scene, task = super().scene()._replace(resting=not self.board.gesture), self.task
        if self.state == "shown" or self.match.played[task.start.end.ply :] == task.better:
            return scene._replace(shapes=tuple(difference_shapes(*task.parts)))
        return scene

    def remark(self) -> str:
        return ""

    def view(self) -> h.Node:
        view, mistake = self.match.game.view, self.task.mistake
        played = view.label_part(self.task.start.current, self.task.played)
        # Translators: {turn} says when, such as "Move 12".
        task = tr_html(
            "{turn}: {move} was played. Find better.", turn=number(view, mistake), move=played
        )
        waiting = self.state not in ("solved", "shown")
        side = [
            waiting and h.div(".row")[action("show", tr("Show the answer"), "eye"), self.onward()],
            self.remark() and h.p(".muted")[self.remark()],
            self.reader(),
            self.typing(),
        ]
        status = self.exercise_status(self.onward("primary"))
        return self.layout(status, side, task=task, back=self.back)


class Reviewed(Mistake):
    """Its answer has just been seen, so the journal takes no notice."""

    def __init__(
        self, session: Session, task: MistakeTask, seat: int | None, place: int, total: int
    ) -> None:
        super().__init__(session.app, task)
        self.title = tr("Mistake {number} of {total}", number=place, total=total)
        self.back = session.address(page="review")
        self._next = session.address(page="mistakes", seat=seat, n=place + 1) * (place < total)

    def onward(self, kind: str = "") -> h.Node:
        if not self._next:
            return link(self.back, tr("Back to the review"), "check", kind)
        return link(self._next, tr("Next") if kind else tr("Skip"), "next", kind)


class Returning(Mistake):
    title = msg("From one of your games")

    def __init__(
        self, app: App, task: MistakeTask, mistake: mistakes.Due, due: list[mistakes.Due]
    ) -> None:
        super().__init__(app, task)
        place = due.index(mistake)
        self.mistake, self._others = mistake, due[place + 1 :] + due[:place]
        self.referee.on_first_try = lambda right: mistake.tried(app.journal, right)

    def address(self) -> str:
        return fragment(page="mistakes", mistake=self.mistake.name)

    def remark(self) -> str:
        if self.referee.first_try is None:
            return ""
        if self.mistake.was_solved(self.app.journal):
            return tr("You solved it at the first try, so it will not come back.")
        return tr(_BACK_IN[mistakes.wait_after(self.mistake.misses + 1)])

    def onward(self, kind: str = "") -> h.Node:
        if not self._others:
            return bool(kind) and link("#page=progress", tr("Done"), "check", kind)
        following = fragment(page="mistakes", mistake=self._others[0].name)
        return link(following, tr("Next") if kind else tr("Skip"), "next", kind)


class NoneDue(Screen):
    title = msg("Your mistakes")

    def view(self) -> h.Node:
        said = tr(
            "When you review one of your games, its costliest moves come back here the next day."
        )
        return page(
            tr(self.title),
            h.div(".bare")[
                h.p[tr("There is nothing to try again today.")],
                h.small(".muted")[said],
                link("#page=progress", tr("See your progress"), "chart", "primary"),
            ],
        )
