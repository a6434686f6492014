"""The coach beside a game in play: hints, and the live evaluation."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from parlour.core.match import AnyMatch
    from parlour.web.app import App
    from parlour.web.table import Table

HINT_LEVEL = 6
JUDGE_LEVEL = 5


def spoken(moves: Iterable[str]) -> str:
    """A part's notation, as the coach names it."""
    return " ".join(move for move in moves if move != "done")


class Coach:
    def __init__(self, app: App, helped: Callable[[], None]) -> None:
        self.app = app
        self.helped = helped
        """Called whenever the coach has said something about a game that is not over."""
        self.advice = ""
        self.evaluating = False
        self.chance: float | None = None

    def look(self, table: Table) -> None:
        """Drop what was said of another position, and evaluate this one if that is on."""
        for task in ("hint", "value"):
            self.app.cancel(task)
        self.advice = ""
        if self.evaluating and table.to_move:
            self.app.think("value", self._evaluate(table))
        else:
            self.chance = None

    async def hint(self, table: Table) -> None:
        shown = table.match.at(table.ply)
        advice = await self.app.ask("hint", "advise", shown, level=HINT_LEVEL, explain=True)
        table.offer(advice["moves"])
        table.animate = False
        self.advice = f"{spoken(advice['moves'])} {advice['reason']}."
        self.app.announce(f"Hint: {self.advice}")
        self.helped()

    async def first_seats_chance(self, task: str, match: AnyMatch) -> float:
        value: float = (await self.app.ask(task, "advise", match, level=JUDGE_LEVEL))["value"]
        return value if match.to_move == 1 else 1 - value

    async def _evaluate(self, table: Table) -> None:
        self.chance = await self.first_seats_chance("value", table.match.at(table.ply))
        if table.match.to_move:
            self.helped()

    def evaluation(self, names: tuple[str, ...]) -> h.Node:
        if self.chance is None:
            return None
        share = round(100 * self.chance)
        return h.div(".evaluation")[
            h.div(aria_hidden="true")[h.i(style=f"width:{share}%")],
            h.p[h.span[f"{names[0]} {share}%"], h.span[f"{names[1]} {100 - share}%"]],
        ]
