"""One puzzle, in the app or in someone else's page."""

from collections.abc import Mapping
from functools import partial

import htpy as h

from parlour.app import addresses
from parlour.app.platform import Json
from parlour.app.play.exercise import Question, Verdict
from parlour.app.play.referee import Event
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.exercise_screen import ExerciseScreen
from parlour.app.services import App
from parlour.core.bot import Fact
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined
from parlour.drawing.words import names, players, tell
from parlour.match import AnyMatch
from parlour.puzzler import terms


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Puzzle(app, addresses.match_in(address))


class PuzzleTask:
    noun = "puzzle"

    def __init__(self, puzzle: AnyMatch) -> None:
        self.puzzle, self.start = puzzle, puzzle.at(0)

    def judge(self, match: AnyMatch, since: AnyNode) -> Question:
        return Question("answer", {}, partial(self._answered, match))

    def _answered(self, match: AnyMatch, answer: Json) -> Verdict:
        if answer["state"] == "onward":
            return Verdict("trying", reply=answer["reply"])
        line = match.copy()
        for move in answer["reply"]:
            line.play(move)
        said = match.game.puzzler.explain(line, [*map(Fact.read, answer["why"])])
        return Verdict(answer["state"], said.text, answer["reply"])

    def solution(self) -> Verdict | Question:
        if self.puzzle.end.parent:
            return Verdict("shown", line=self.puzzle)
        return Question("solve", {}, self._solved)

    def _solved(self, answer: Json) -> Verdict:
        if answer["moves"] is None:
            return Verdict("failed", "No solution was found.")
        line = self.puzzle.at(0)
        for move in answer["moves"]:
            line.play(move)
        return Verdict("shown", line=line)


class Puzzle(ExerciseScreen):
    solved = "Solved!"

    def __init__(self, app: App, puzzle: AnyMatch, back: str = "#", onward: str = "") -> None:
        goal, solver = terms(puzzle)
        super().__init__(app, PuzzleTask(puzzle))
        self.goal, self.solver, self.back, self.onward = goal, solver, back, onward
        self.title = puzzle.tags.get("Title") or f"{puzzle.game.name} puzzle"

    @property
    def steps(self) -> bool:
        return self.state in ("solved", "shown")

    def opened(self) -> None:
        self.app.warm()

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if event.kind == "judged" and self.state in ("solved", "wrong"):
            self.app.tell_host("puzzle", solved=self.state == "solved")

    def sent_to(self, node: AnyNode) -> None:
        """Going back takes the tries back, unless there is a solution to step through."""
        if self.steps and node.parent:
            self.look_at(node)
        elif node is not self.match.end:
            self.referee.again(next(n for n in node.back() if n.to_move == self.solver))

    def words(self) -> tuple[str, str]:
        lead, text = super().words()
        if self.state == "shown":
            return "The solution.", tell(self.match.game.view, self.board.node, self.board.names)
        if self.state != "trying":
            return lead, text
        if self.referee.tried_from is not self.match.end:
            return "Good. Carry on.", text
        name = names(self.match.game.view, players(self.match))[self.solver - 1]
        return self.match.game.puzzler.task(self.match, name), text

    def view(self) -> h.Node:
        buttons = [action("show", "Show the solution", "eye")] if self.state != "shown" else []
        if self.match.end.parent and self.state not in ("wrong", "failed"):
            buttons.append(action("again", "Start over", "turn"))
        caption = self.match.tags.get("Caption")
        side = [
            caption and h.p(".muted")[caption],
            not self.steps and self.comment(),
            h.div(".row")[joined(buttons)],
            self.steps and self.moves(),
            self.reader(),
            not self.app.embedded and not self.steps and self.typing(),
        ]
        onward = self.onward and link(self.onward, "Next puzzle", "next", "primary")
        return self.layout(self.exercise_status(onward), side, back=self.back)
