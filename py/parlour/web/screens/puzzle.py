"""One puzzle, in the app or in someone else's page."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import htpy as h

from parlour.core import scene
from parlour.core.errors import BadOption
from parlour.core.markup import joined
from parlour.web import routes
from parlour.web.board_screen import BoardScreen
from parlour.web.screen import Screen, action, link, progress
from parlour.web.table import Table

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from parlour.core.match import AnyMatch
    from parlour.web.app import App


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Puzzle(app, routes.match_in(address))


class Puzzle(BoardScreen):
    def __init__(
        self,
        app: App,
        puzzle: AnyMatch,
        on_solved: Callable[[], None] | None = None,
        back: str = "#",
        onward: str = "",
    ) -> None:
        goal, solver = puzzle.goal, puzzle.positions[0].to_move
        if goal is None or solver is None:
            raise BadOption('a puzzle needs a tag such as [Goal "win 2"], and a move to play')
        super().__init__(app, Table(puzzle.at(0), app.settings, [solver]))
        self.puzzle, self.solver = puzzle, solver
        self.on_solved, self.back, self.onward = on_solved, back, onward
        self.title = puzzle.tags.get("Title") or f"{puzzle.game.name} puzzle"
        self.task = goal.task(scene.names(puzzle)[solver - 1])
        self.state, self.why = "onward", ""
        self.tried_from = 0

    @property
    def steps(self) -> bool:
        return self.state in ("solved", "shown")

    def opened(self) -> None:
        self.looked()
        self.app.warm()

    def looked(self) -> None:
        if self.state == "onward" and self.table.at_end and self.match.to_move == self.solver:
            self.table.offer()

    def commit(self, moves: Sequence[Any]) -> None:
        start = len(self.match.played)
        if not self.match.current.mid_part:
            self.tried_from = start
        self.app.moved(self.match, start, self.table.play(moves))
        if self.match.current.mid_part:
            self.looked()
        else:
            self.state = "checking"
            self.app.think("check", self._check(), self._failed)

    async def _check(self) -> None:
        answer = await self.app.ask("check", "answer", self.match)
        if answer["reply"]:
            start = len(self.match.played)
            said = self.table.play([*map(self.match.read, answer["reply"])])
            self.app.moved(self.match, start, said)
        self.state, self.why = answer["state"], answer["why"]
        self.app.announce(" ".join(self._words()))
        self.app.sound({"solved": "win", "wrong": "wrong"}.get(self.state, "score"))
        if self.state == "solved" and self.on_solved:
            self.on_solved()
        self.looked()

    def _failed(self, reason: str) -> None:
        self.state, self.why = "failed", reason

    def do_again(self) -> None:
        """Take back a wrong try; or, after anything else, start over."""
        self.app.cancel("check")
        ply = self.tried_from if self.state in ("wrong", "failed") else 0
        self._show(self.match.at(ply), "onward")

    def do_solution(self) -> None:
        self.state = "checking"
        self.app.think("check", self._solve(), self._failed)

    async def _solve(self) -> None:
        line = self.puzzle
        if not line.played:
            moves = (await self.app.ask("check", "solve", line))["moves"]
            if moves is None:
                self._failed("No solution was found.")
                return
            line = line.at(0)
            for move in moves:
                line.play(move)
        self._show(line, "shown")
        self.do_goto(line.parts()[0].stop)

    def _show(self, match: AnyMatch, state: str) -> None:
        self.table, self.state, self.refusal = (
            Table(match, self.app.settings, [self.solver]),
            state,
            "",
        )
        self.looked()

    def why_no_move(self) -> str:
        return "the puzzle is not waiting for a move"

    def _words(self) -> tuple[str, str]:
        guidance = self.table.gesture.guidance if self.table.gesture else ""
        return {
            "onward": (
                "Good. Carry on." if self.tried_from < len(self.match.played) else self.task,
                guidance,
            ),
            "checking": ("Checking…", ""),
            "wrong": ("Not quite.", self.why),
            "failed": ("This could not be checked.", self.why),
            "solved": ("Solved!", "That reaches the goal."),
            "shown": ("The solution.", self.table.last_move()),
        }[self.state]

    def view(self) -> h.Node:
        extra: h.Node = None
        if self.state == "checking":
            extra = progress("check", self.app.progress.get("check", 0), "Checking")
        elif self.state in ("wrong", "failed"):
            extra = action("again", "Try again", "undo", kind="primary")
        elif self.steps and self.onward:
            extra = link(self.onward, "Next puzzle", "next", "primary")
        buttons = [action("solution", "Show the solution", "eye")] if self.state != "shown" else []
        if self.match.played and self.state not in ("wrong", "failed"):
            buttons.append(action("again", "Start over", "turn"))
        caption = self.puzzle.tags.get("Caption")
        side = [
            caption and h.p(".muted")[caption],
            self.comment(),
            h.div(".row")[joined(buttons)],
            self.steps and self.move_list(),
            self.reader(),
            not self.app.embedded and not self.steps and self.typing(),
        ]
        status = self.status(*self._words(), extra, kind=self.state)
        return self.layout(status, side, back=self.back)
