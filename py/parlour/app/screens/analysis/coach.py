"""The coach's best lines at the node shown, which deepen for as long as it stays."""

from collections.abc import Iterator

import htpy as h

from parlour.app.platform import Json
from parlour.app.play.referee import Job
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, notice, progress
from parlour.core.bot import EFFORTS, LINES, Fact
from parlour.core.language import tr
from parlour.core.note import Shape
from parlour.core.tree import AnyNode

PAUSE = 0.08
"""Seconds before it starts, so that stepping quickly asks for nothing."""
REMEMBERED = 200


class Coach:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen, self.app = screen, screen.app
        self.found: dict[AnyNode, tuple[int, list[Json]]] = {}
        """For each node, the effort made and the lines that it gave."""
        self.failures: dict[AnyNode, str] = {}
        self.shown = True

    @property
    def lines(self) -> list[Json]:
        return self.found.get(self.screen.board.node, (0, []))[1] if self.app.settings.coach else []

    @property
    def _effort(self) -> int:
        return self.found.get(self.screen.board.node, (-1, []))[0]

    @property
    def finished(self) -> bool:
        return self._effort == EFFORTS[-1]

    def jobs(self) -> list[Job]:
        node = self.screen.board.node
        wanted = self.shown and self.app.settings.coach and node.to_move
        if not wanted or self.finished or node in self.failures:
            return []
        terms = {"effort": self._effort + 1, "count": LINES}
        answers, wait = (self._found, self._failed), PAUSE * (node not in self.found)
        return [Job("coach", self.screen.match, node, "analyse", terms, *answers, wait)]

    def _found(self, answer: Json) -> None:
        self.found = dict(list(self.found.items())[-REMEMBERED:])
        self.found[self.screen.board.node] = self._effort + 1, answer["lines"]

    def _failed(self, reason: str) -> None:
        self.failures = {self.screen.board.node: reason}

    def do_switch(self) -> None:
        self.app.change_setting("coach", not self.app.settings.coach)
        self.failures = {}

    def do_line(self, moves: str) -> None:
        match = self.screen.match
        self.screen.study.add(self.screen.board.node, [*map(match.read, moves.split())])
        self.app.page.reveal_board()

    def shapes(self) -> Iterator[Shape]:
        """Each line as an arrow, with its rank where it ends."""
        match = self.screen.match
        ranks: dict[str, str] = {}
        for rank, line in enumerate(self.lines, 1):
            moves = [*map(match.read, line["moves"])]
            for cells in match.game.view.cells_of(self.screen.board.node.position, moves):
                yield from [Shape(cells, "coach")] * (len(cells) > 1)
                ranks[cells[-1]] = f"{ranks.get(cells[-1], '')} {rank}".strip()
        yield from (Shape((cell,), "coach", label) for cell, label in ranks.items())

    def view(self, remark: str) -> h.Node:
        board, on = self.screen.board, self.app.settings.coach
        seat = board.node.to_move
        heading = self._heading(seat) if on and seat else tr("Best lines")
        thinking = bool(self.jobs())
        return h.section(".coach", aria_label=tr("The coach"), aria_busy=str(thinking).lower())[
            h.div(".heading")[
                h.span[heading], action("coach.switch", tr("Coach"), "hint", pressed=on)
            ],
            on
            and bool(seat)
            and h.ol(".lines")[(self._line(*ranked) for ranked in enumerate(self.lines, 1))],
            on and remark and h.p(".muted")[remark],
            notice(self.failures.get(board.node, "")),
            thinking and progress("coach", self.app.progress.get("coach", 0), tr("Thinking")),
        ]

    def _heading(self, seat: int) -> str:
        board, value = self.screen.board, self.screen.match.game.view.value_name
        if board.is_you(seat):
            return tr("{value:Name} for you", value=value)
        return tr("{value:Name} for {name}", value=value, name=board.names[seat - 1])

    def _line(self, rank: int, line: Json) -> h.Node:
        match, position = self.screen.match, self.screen.board.node.position
        view, moves = match.game.view, [*map(match.read, line["moves"])]
        if view.speaks_notation or self.app.settings.notation:
            what: h.Node = [h.b[" ".join(line["moves"])], " ", " ".join(line["sequel"][:3])]
        else:
            what = [view.label_part(position, moves)]
        gift = round(line["gift"])
        facts = [*map(Fact.read, line["reason"])]
        given = tr(view.gift, points=gift) if gift > 0 else ""
        said = f"{view.explain(position, facts)} {given}".strip()
        return h.li[
            h.button(
                id=f"line-{rank}",
                type="button",
                data_do=f"coach.line:{' '.join(line['moves'])}",
                title=view.advise(position, moves, facts),
            )[h.i[rank], h.span[what, h.small[said]], h.b[view.value_text(line["value"])]]
        ]
