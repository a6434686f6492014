"""The referee of an exercise: a part is judged, explained, and answered or taken back."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from parlour.app.platform import Json
from parlour.app.play.referee import Event, Job, Referee, Turn
from parlour.core.language import msg
from parlour.core.note import Shape
from parlour.core.parts import start_of
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch

_NOT_WAITING = {
    "lesson": msg("the lesson is not waiting for a move"),
    "exercise": msg("the exercise is not waiting for a move"),
    "puzzle": msg("the puzzle is not waiting for a move"),
}


class Verdict(NamedTuple):
    state: Literal["trying", "checking", "wrong", "failed", "solved", "shown"]
    why: str = ""
    reply: Sequence[str] = ()
    """What the other seats play."""
    drawn: Sequence[Any] = ()
    """A part that is put on the board unplayed."""
    line: AnyMatch | None = None
    """A whole solution, to step through."""
    shapes: Sequence[Shape] = ()
    """What `why` points to."""
    taken_as: AnyNode | None = None
    """The end of a part that comes to the same as the try, and that the reply was written for."""


class Question(NamedTuple):
    """For the worker, about the moves so far."""

    kind: str
    terms: Json
    read: Callable[[Json], Verdict]


class Task(Protocol):
    """What tells a lesson, a puzzle and a past mistake apart."""

    noun: str
    """A key of `_NOT_WAITING`."""
    start: AnyMatch

    def judge(self, match: AnyMatch, since: AnyNode) -> Verdict | Question: ...
    def solution(self) -> Verdict | Question: ...


class ExerciseReferee(Referee):
    shared = False

    def __init__(self, task: Task) -> None:
        super().__init__(task.start.line_to(task.start.end), [task.start.current.to_move])
        self.task, self._done = task, False
        self.verdict, self.tried_from = Verdict("trying"), self.match.end
        self._question: Question | None = None
        self.first_try: bool | None = None
        """Whether it was right, once there has been one. Asking for the answer is a wrong one."""
        self.on_first_try: Callable[[bool], None] = lambda right: None

    def turn_at(self, node: AnyNode) -> Turn | None:
        trying, drawn = self.verdict.state == "trying", self.verdict.drawn
        due = (trying or drawn) and super().turn_at(node)
        return Turn(node.position, drawn, trying) if due else None

    def why_not(self, node: AnyNode) -> str:
        return _NOT_WAITING[self.task.noun]

    def _play(self, node: AnyNode, seat: int, moves: Sequence[Any]) -> None:
        self.verdict = Verdict("trying")
        self.tell(self._push(moves))
        if not self.match.current.mid_part:
            self.tried_from = start_of(self.match.end)
            self._conclude(self.task.judge(self.match, self.tried_from))

    def again(self, node: AnyNode | None = None) -> None:
        """Go back to a node. By default that takes a wrong try back, or else starts over."""
        wrong = self.verdict.state in ("wrong", "failed")
        node = node or (self.tried_from if wrong else self.match.node(self.task.start.end.ply))
        self.match, self.verdict, self._question = self.match.line_to(node), Verdict("trying"), None
        self.tried_from = self.match.end
        self.tell(Event("replaced", [self.match.end]))

    def _tried(self, right: bool) -> None:
        if self.first_try is None:
            self.first_try = right
            self.on_first_try(right)

    def show(self) -> None:
        self._tried(False)
        self.again(self.match.node(self.task.start.end.ply))
        self._conclude(self.task.solution())

    def hint(self, found: Verdict | Question) -> None:
        """Its verdict is "trying", with words."""
        self._conclude(found)

    def jobs(self) -> list[Job]:
        if not (question := self._question):
            return []
        here = self.match, self.match.end
        return [Job("check", *here, question.kind, question.terms, self._answered, self._failed)]

    def _answered(self, answer: Json) -> None:
        assert self._question
        self._conclude(self._question.read(answer))

    def _failed(self, reason: str) -> None:
        self._conclude(Verdict("failed", reason))

    def _conclude(self, found: Verdict | Question) -> None:
        if isinstance(found, Question):
            self.verdict, self._question = Verdict("checking"), found
            self.tell(Event("changed"))
            return
        if found.taken_as:
            self.match = self.match.line_to(found.taken_as)
            self.tell(Event("replaced", [self.match.end]))
        for move in found.reply:
            self.tell(self._push([self.match.read(move)]))
        self.verdict, self._question, self.match = found, None, found.line or self.match
        if found.state in ("solved", "wrong"):
            self._tried(found.state == "solved")
        first = (n for n in self.match.tree.main[1:] if not (n.position.mid_part and n.children))
        self.tell(Event("judged", [next(first)] if found.line else ()))
        if found.state == "solved" and not self._done:
            self._done = True
            self.on_finished()
