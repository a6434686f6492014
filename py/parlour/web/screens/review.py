"""The review of a finished game: a graph, the costly moves, and what was better."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from parlour.core import scene
from parlour.core.errors import IllegalMove
from parlour.core.links import fragment
from parlour.web import session
from parlour.web.board_screen import BoardScreen
from parlour.web.coaching import spoken
from parlour.web.graph import graph
from parlour.web.saves import stamp
from parlour.web.screen import Screen, action, choice, progress
from parlour.web.session import Session
from parlour.web.table import Table

if TYPE_CHECKING:
    from collections.abc import Mapping

    from parlour.web.app import App


class Judgement(NamedTuple):
    """One part, and the best that the coach found in its place, as worth to the seat that moved."""

    part: range
    seat: int
    played: float
    best: float
    better: list[str]
    reason: str


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    kept = Session.resume(app, address.get("saved", ""))
    if kept.match.to_move is not None:
        raise IllegalMove("a game can be reviewed once it is over")
    return Review(app, kept)


class Review(BoardScreen):
    def __init__(self, app: App, kept: Session) -> None:
        super().__init__(app, Table(kept.match, app.settings, scene.people(kept.match)))
        self.key_saved, self.look = kept.key, kept.match.game.look
        self.title = f"{kept.match.game.name} review"
        self.seat = next(iter(self.table.people), 1)
        """Whose game the graph shows."""
        self.judged: dict[int, Judgement] = {}
        """By the ply at which the part starts."""
        self.showing: Judgement | None = None

    @property
    def parts(self) -> list[range]:
        """A win chance needs both sides' moves; an expected score, only this seat's."""
        positions = self.match.positions
        return [
            part
            for part in self.match.parts()
            if not positions[part.stop].mid_part
            and (self.look.value_is_chance or positions[part.start].to_move == self.seat)
        ]

    @property
    def judgements(self) -> list[Judgement]:
        return [self.judged[part.start] for part in self.parts if part.start in self.judged]

    def opened(self) -> None:
        self.do_resume()

    def do_resume(self) -> None:
        self.app.think("review", self._judge())

    def do_stop(self) -> None:
        self.app.cancel("review")

    def do_whose(self, seat: str) -> None:
        self.seat = int(seat)
        self.do_resume()

    async def _judge(self) -> None:
        for part in self.parts:
            if part.start not in self.judged:
                upto = self.match.at(part.stop)
                verdict = await self.app.ask("part", "weigh", upto, start=part.start)
                self.judged[part.start] = Judgement(
                    part, self.match.positions[part.start].to_move, **verdict
                )
                self.app.redraw_soon()
        self.app.announce("The review is ready.")

    def costly(self) -> list[Judgement]:
        return [
            j
            for j in self.judgements
            if j.seat == self.seat and j.best - j.played >= self.look.costly
        ]

    def looked(self) -> None:
        self.showing = None
        self.table.focus = self.seat
        self.fields["graph"] = str(self.table.ply)

    def changed(self, name: str) -> bool:
        self.do_goto(self.fields["graph"])
        return True

    def do_better(self, start: str) -> None:
        judgement = self.judged[int(start)]
        self.do_goto(judgement.part.start)
        self.table.offer(judgement.better, live=False)
        self.table.animate, self.showing = False, judgement
        self.app.announce(" ".join(self._verdict(judgement)))

    def do_again(self, ply: str) -> None:
        match = session.branch(self.match, int(ply))
        stamp(match)
        self.app.go(fragment(saved=self.app.saves.add(match)))

    def why_no_move(self) -> str:
        return "the game is over"

    def _amount(self, value: float) -> str:
        return f"{100 * value:.0f}%" if self.look.value_is_chance else f"{value:.0f}"

    def _verdict(self, judgement: Judgement) -> tuple[str, str]:
        worth = f"{self._amount(judgement.best)} rather than {self._amount(judgement.played)}"
        return (
            f"Better was {spoken(judgement.better)}.",
            f"It {judgement.reason}: {self.look.value_name} {worth}.",
        )

    def _status(self) -> h.Node:
        ply = self.table.ply
        if self.showing:
            again = action(f"again:{ply}", "Try again from here", kind="primary")
            return self.status(*self._verdict(self.showing), again, kind="hinting")
        for judgement in self.costly():
            if judgement.part.start < ply <= judgement.part.stop:
                lost = self._amount(judgement.best - judgement.played)
                loss = f"The {self.look.value_name} fell by {lost}."
                better = action(
                    f"better:{judgement.part.start}", "Show better", "hint", kind="primary"
                )
                return self.status(
                    f"{self._named(judgement)} was costly.", loss, better, kind="wrong"
                )
        if self.table.at_end:
            return self.looking_status()
        again = action(f"again:{ply}", "Try again from here")
        return self.status(f"Move {ply}.", self.table.last_move(), again)

    def _named(self, judgement: Judgement) -> str:
        return spoken(self.match.moves[judgement.part.start : judgement.part.stop])

    def _graph(self) -> h.Node:
        chance = self.look.value_is_chance
        values = {
            j.part.stop: 1 - j.played if j.seat != self.seat else j.played for j in self.judgements
        }
        name = self.table.names[self.seat - 1]
        whose = "Your" if name == scene.YOU else f"{name}’s"
        marked = [judgement.part.stop for judgement in self.costly()]
        label = f"{whose} {self.look.value_name}"
        return graph(label, values, marked, self.table.ply, len(self.match.played), chance)

    def _summary(self) -> h.Node:
        done, total = len(self.judgements), len(self.parts)
        if self.app.busy("review"):
            bar = progress("review", done / max(1, total), "Reviewing")
            return h.div(".working")[h.span[f"{done} of {total}"], bar, action("stop", "Stop")]
        if done < total:
            return h.div(".working")[
                h.span[f"Stopped at {done} of {total}."], action("resume", "Go on")
            ]
        return None if self.costly() else h.p(".muted")["The coach found no costly move."]

    def view(self) -> h.Node:
        seats = {str(seat): self.table.names[seat - 1] for seat in self.match.seats}
        worst = sorted(self.costly(), key=lambda j: j.played - j.best)[:3]
        costly = (
            h.button(
                ".button",
                id=f"costly-{j.part.start}",
                type="button",
                data_do=f"better:{j.part.start}",
            )[
                h.span[f"Move {j.part.start + 1}: {self._named(j)}"],
                h.b[f"−{self._amount(j.best - j.played)}"],
            ]
            for j in worst
        )
        side = [
            self._graph(),
            self._summary(),
            bool(worst) and h.div(".costly", role="group", aria_label="Costliest moves")[costly],
            len(seats) > 1 and choice("whose", "Review for", seats, str(self.seat)),
            self.move_list({judgement.part.stop: "?" for judgement in self.costly()}),
            self.reader(),
        ]
        return self.layout(self._status(), side, back=fragment(saved=self.key_saved))
