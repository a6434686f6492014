"""One puzzle, in the app or in someone else's page."""

from collections.abc import Callable, Mapping

import htpy as h

from parlour.app import addresses
from parlour.app.play import seats
from parlour.app.play.commands import Event, Part
from parlour.app.screens.base.board_screen import BoardScreen
from parlour.app.screens.base.controls import action, link, progress
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.core.base_match import parts_of
from parlour.core.errors import BadOption
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined
from parlour.drawing.words import names, players
from parlour.match import AnyMatch


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Puzzle(app, addresses.match_in(address))


class Puzzle(BoardScreen):
    has_winner = False

    def __init__(
        self,
        app: App,
        puzzle: AnyMatch,
        on_solved: Callable[[], None] | None = None,
        back: str = "#",
        onward: str = "",
    ) -> None:
        goal, solver = puzzle.goal, puzzle.tree.root.to_move
        if goal is None or solver is None:
            raise BadOption('a puzzle needs a tag such as [Goal "win 2"], and a move to play')
        super().__init__(app)
        self.puzzle, self.solver = puzzle, solver
        self.on_solved, self.back, self.onward = on_solved, back, onward
        self.title = puzzle.tags.get("Title") or f"{puzzle.game.name} puzzle"
        self.goal, self.solver_name = goal, names(puzzle.game.view, players(puzzle))[solver - 1]
        self._show(puzzle.at(0), "onward")

    @property
    def steps(self) -> bool:
        return self.state in ("solved", "shown")

    def opened(self) -> None:
        self.app.warm()

    def _enter(self, state: str, why: str = "") -> None:
        self.state, self.why = state, why
        self.loop.pause("" if state == "onward" else "the puzzle is not waiting for a move")

    def heard(self, event: Event) -> None:
        self.app.moved(self.match, event.nodes, self.board.narrate(*event.nodes))
        if self.state == "onward" and not self.match.current.mid_part:
            self.tried_from = next(n for n in self.match.end.back() if n.part < self.match.end.part)
            self._enter("checking")
            self.app.think("check", self._check, self._failed)

    async def _check(self) -> None:
        answer = await self.app.ask("check", "answer", self.match)
        for move in answer["reply"]:
            self.loop.submit(Part(self.match.end, self.match.to_move or 0, [self.match.read(move)]))
        self._enter(answer["state"], answer["why"])
        self.app.page.announce(" ".join(self._words()))
        self.app.sound({"solved": "win", "wrong": "wrong"}.get(self.state, "score"))
        if self.state != "onward":
            self.app.tell_host("puzzle", solved=self.state == "solved")
        if self.state == "solved" and self.on_solved:
            self.on_solved()

    def _failed(self, reason: str) -> None:
        self._enter("failed", reason)

    def do_again(self) -> None:
        """Take back a wrong try; or, after anything else, start over."""
        self.app.tasks.cancel("check")
        node = self.tried_from if self.state in ("wrong", "failed") else self.match.tree.root
        self._show(self.match.line_to(node), "onward")

    def sent_to(self, node: AnyNode) -> None:
        """Going back takes the tries back, unless there is a solution to step through."""
        if self.steps and node.parent:
            self.look_at(node)
        elif node is not self.match.end:
            self.app.tasks.cancel("check")
            self._show(
                self.match.line_to(next(n for n in node.back() if n.to_move == self.solver)),
                "onward",
            )

    def do_solution(self) -> None:
        self._enter("checking")
        self.app.think("check", self._solve, self._failed)

    async def _solve(self) -> None:
        line = self.puzzle
        if not line.end.parent:
            moves = (await self.app.ask("check", "solve", line))["moves"]
            if moves is None:
                self._failed("No solution was found.")
                return
            line = line.at(0)
            for move in moves:
                line.play(move)
        self._show(line, "shown")
        self.look_at(parts_of(line.tree.main[1:])[0][-1])

    def _show(self, match: AnyMatch, state: str) -> None:
        self.sit(match, seats.only(match, self.solver))
        self.tried_from = match.end
        self._enter(state)

    def _task(self) -> str:
        """What is left to do from here."""
        made = self.match.end.ply // len(self.match.seats) * (self.goal.kind == "win")
        return self.goal._replace(number=self.goal.number - made).task(self.solver_name)

    def _words(self) -> tuple[str, str]:
        guidance = self.board.gesture.guidance if self.board.gesture else ""
        return {
            "onward": (
                "Good. Carry on." if self.tried_from is not self.match.end else self._task(),
                guidance,
            ),
            "checking": ("Checking…", ""),
            "wrong": ("Not quite.", self.why),
            "failed": ("This could not be checked.", self.why),
            "solved": ("Solved!", "That reaches the goal."),
            "shown": ("The solution.", self.board.tell()),
        }[self.state]

    def view(self) -> h.Node:
        extra: h.Node = None
        if self.state == "checking":
            extra = progress("check", self.app.tasks.progress.get("check", 0), "Checking")
        elif self.state in ("wrong", "failed"):
            extra = action("again", "Try again", "undo", kind="primary")
        elif self.steps and self.onward:
            extra = link(self.onward, "Next puzzle", "next", "primary")
        buttons = [action("solution", "Show the solution", "eye")] if self.state != "shown" else []
        if self.match.end.parent and self.state not in ("wrong", "failed"):
            buttons.append(action("again", "Start over", "turn"))
        caption = self.puzzle.tags.get("Caption")
        side = [
            caption and h.p(".muted")[caption],
            not self.steps and self.comment(),
            h.div(".row")[joined(buttons)],
            self.steps and self.moves(),
            self.reader(),
            not self.app.embedded and not self.steps and self.typing(),
        ]
        status = self.status(*self._words(), extra, kind=self.state)
        return self.layout(status, side, back=self.back)
