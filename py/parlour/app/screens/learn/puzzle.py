"""One puzzle, in the app or in someone else's page."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import htpy as h

from parlour.app import addresses
from parlour.app.platform import Json
from parlour.app.play.exercise import Question, Verdict
from parlour.app.play.referee import Event
from parlour.app.screens.base.controls import action, tool
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.exercise_screen import ExerciseScreen
from parlour.app.services import App
from parlour.core.bot import Fact
from parlour.core.language import msg, tr
from parlour.core.parts import end_of, part_to
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined
from parlour.drawing.scene import Scene
from parlour.drawing.words import names, players, tell
from parlour.match import AnyMatch
from parlour.puzzler import Theme, terms

IDEA, PIECE, MOVE = range(3)
"""The steps in which hints come."""


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Puzzle(app, addresses.match_in(address, app.rules))


class PuzzleTask:
    noun = "puzzle"

    def __init__(self, puzzle: AnyMatch) -> None:
        self.puzzle, self.start = puzzle, puzzle.at(0)

    @property
    def themes(self) -> list[Theme]:
        known = self.puzzle.game.puzzler.THEMES
        return [known[id] for id in self.puzzle.tags.get("Themes", "").split() if id in known]

    @property
    def idea(self) -> str:
        return next((tr(theme.idea) for theme in self.themes), "")

    def judge(self, match: AnyMatch, since: AnyNode) -> Question:
        return Question("answer", {}, partial(self._answered, match))

    def _answered(self, match: AnyMatch, answer: Json) -> Verdict:
        if answer["state"] == "onward":
            return Verdict("trying", reply=answer["reply"])
        line = match.copy()
        for move in answer["reply"]:
            line.play(move)
        said = match.game.puzzler.explain(line, [*map(Fact.read, answer["why"])])
        return Verdict(answer["state"], said.text, answer["reply"], shapes=said.shapes)

    def hint(self, match: AnyMatch, step: int) -> Verdict | Question:
        """The idea, the piece or the move, for the solver's next part."""
        if step == IDEA:
            return Verdict("trying", self.idea)
        ply, own = match.end.ply, self.puzzle.tree.main
        if ply < len(own) - 1 and self.puzzle.played[:ply] == match.played:
            return _pointed(match, step, [n.move for n in part_to(end_of(own[ply + 1]))])
        return Question(
            "next_part", {}, lambda found: _pointed(match, step, [*map(match.read, found["moves"])])
        )

    def solution(self) -> Verdict | Question:
        if self.puzzle.end.parent:
            return Verdict("shown", line=self.puzzle)
        return Question("solve", {}, self._solved)

    def _solved(self, answer: Json) -> Verdict:
        if answer["moves"] is None:
            return Verdict("failed", tr("No solution was found."))
        line = self.puzzle.at(0)
        for move in answer["moves"]:
            line.play(move)
        return Verdict("shown", line=line)


def _pointed(match: AnyMatch, step: int, part: Sequence[Any]) -> Verdict:
    if not part:
        return Verdict("trying", tr("No way to reach the goal was found from here."))
    if step == PIECE:
        said = match.game.puzzler.pointer(match, part)
        return Verdict("trying", said.text, shapes=said.shapes)
    return Verdict("trying", match.game.view.instruction(match.current, part), drawn=part)


class Puzzle(ExerciseScreen):
    solved = msg("Solved!")

    def __init__(self, app: App, puzzle: AnyMatch, back: str = "#") -> None:
        (_, self.solver), self.task = terms(puzzle), PuzzleTask(puzzle)
        super().__init__(app, self.task)
        self.back = back
        self.title = puzzle.tags.get("Title") or tr("{game} puzzle", game=puzzle.game.name)
        self._hinted: dict[tuple[str, ...], int] = {}
        """The last step that was given, by the moves that lead to where."""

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

    def do_hint(self) -> None:
        """After a wrong try it takes that back first."""
        if self.state != "trying":
            self.referee.again()
        line = tuple(self.match.moves)
        first = IDEA if self.task.idea and not line else PIECE
        step = self._hinted[line] = min(MOVE, self._hinted.get(line, first - 1) + 1)
        self.board.look_at(self.match.end)
        self.referee.hint(self.task.hint(self.match, step))

    def scene(self) -> Scene[Any, Any]:
        scene, shapes = super().scene(), self.referee.verdict.shapes
        shown = shapes and self.board.at_end and not self.board.touched
        return scene._replace(shapes=(*scene.shapes, *shapes)) if shown else scene

    def words(self) -> tuple[str, str]:
        lead, text = super().words()
        if self.state == "shown":
            return tr("The solution."), tell(
                self.match.game.view, self.board.node, self.board.names
            )
        if self.state != "trying":
            return lead, text
        if (hint := self.referee.verdict.why) and not self.board.touched:
            return self._still_to_do(), hint
        if self.referee.tried_from is not self.match.end:
            return tr("Good. Carry on."), text if self.board.touched else self._still_to_do()
        return self._still_to_do(), text

    def _still_to_do(self) -> str:
        name = names(self.match.game.view, players(self.match))[self.solver - 1]
        return self.match.game.puzzler.task(self.match, name)

    def onward(self) -> h.Node:
        """What is offered once it is solved or shown."""
        return None

    def standing(self) -> h.Node:
        """What it has come to for this person."""
        return None

    def view(self) -> h.Node:
        buttons = [action("show", tr("Show the solution"), "eye")] if self.state != "shown" else []
        if self.match.end.parent and self.state not in ("wrong", "failed"):
            buttons.append(action("again", tr("Start over"), "turn"))
        caption = self.match.tags.get("Caption")
        side = [
            self.standing(),
            caption and h.p(".muted")[caption],
            not self.steps and self.comment(),
            h.div(".row")[joined(buttons)],
            self.steps and self.moves(),
            self.reader(),
            not self.app.embedded and not self.steps and self.typing(),
        ]
        hint = tool("hint", tr("Hint"), "hint", self.state in ("trying", "wrong"))
        return self.layout(self.exercise_status(self.onward()), side, tools=hint, back=self.back)
