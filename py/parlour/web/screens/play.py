"""A game in play, against bots or people."""

from __future__ import annotations

import asyncio
import random
import time
from typing import TYPE_CHECKING, Any

import htpy as h

from parlour.core import scene
from parlour.core.links import fragment
from parlour.core.markup import frozen, joined
from parlour.core.match import Match
from parlour.web import routes, session
from parlour.web.board_screen import BoardScreen
from parlour.web.coaching import Coach
from parlour.web.saves import checksum, stamp
from parlour.web.screen import Dialog, Screen, action, link, notice, progress
from parlour.web.session import Session
from parlour.web.table import Table

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from markupsafe import Markup

    from parlour.core.match import AnyMatch
    from parlour.web.app import App

AHEAD = 0.55
"""A bot counts itself ahead above this win chance."""
PACE = 0.75
"""Seconds before a bot's move lands, at the least, so that the last one can be seen."""
LIST_LAG = 0.05
"""Seconds by which the move list follows a tapped move, so that the board need not wait for it."""


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "saved" in address and not app.embedded:
        kept = Session.resume(app, address["saved"])
        return Play(app, kept, routes.ply_in(address, kept.match))
    match = routes.match_in(address)
    ply = routes.ply_in(address, match)
    if match.goal and "seats" not in address and not app.embedded:
        from parlour.web.screens.puzzle import Puzzle

        return Puzzle(app, match)
    if app.embedded:
        return Play(app, Session.begin(app, match.at(ply)))
    kept = Session.begin(app, match) if "game" in address else Session.adopt(app, match)
    return Play(app, kept, ply if "at" in address else None, branching=True)


class Play(BoardScreen):
    def __init__(
        self, app: App, kept: Session, ply: int | None = None, branching: bool = False
    ) -> None:
        super().__init__(app, Table(kept.match, app.settings, scene.people(kept.match), ply))
        self.session = kept
        self.branching = branching
        """A link opened an earlier position, so a move there starts a game of its own."""
        self.coach = Coach(app, self._assisted)
        self.failure = ""
        self._listed: h.Node = None
        self.title = kept.match.tags.get("Title") or kept.match.game.name

    def opened(self) -> None:
        self.session.readdress(None if self.table.at_end else self.table.ply)
        self._carry_on()
        if len(self.table.people) < len(self.match.seats):
            self.app.warm()

    # Moves

    def commit(self, moves: Sequence[Any]) -> None:
        if not self.table.at_end:
            self.do_branch()
        self._play(moves)

    def _play(self, moves: Sequence[Any]) -> None:
        start = len(self.match.played)
        self._changed(start, self.table.play(moves))

    def _changed(self, start: int, said: str) -> None:
        """The match has moved on or back: keep it, tell of it, and see who is next."""
        self.session.save()
        seat, names = self.match.to_move, self.table.names
        if seat is None:
            said += " " + scene.outcome(self.match, names)
        elif seat in self.table.people and not self.match.current.mid_part:
            said += " " + self._turn(seat)
        self.app.moved(self.match, start, said)
        self._carry_on()

    def _carry_on(self) -> None:
        """Drop whatever was being thought about the old position, and start on this one."""
        for task in ("bot", "draw"):
            self.app.cancel(task)
        self.failure = ""
        self.looked()
        seat = self.match.to_move
        if seat and seat not in self.table.people:
            self.app.think("bot", self._bot(self.match.level(seat) or 1), self._bot_failed)

    def looked(self) -> None:
        table = self.table
        if table.to_move in table.people and (table.at_end or self.branching):
            table.offer()
        self.coach.look(table)

    def do_goto(self, ply: int | str) -> None:
        self.branching = False
        super().do_goto(ply)

    async def _bot(self, level: int) -> None:
        due = time.monotonic() + PACE * self.app.moving
        seed = checksum(self.match.tags["Id"]) + len(self.match.played)
        advice = await self.app.ask("bot", "advise", self.match, level=level, seed=seed)
        await asyncio.sleep(due - time.monotonic())
        self._play([*map(self.match.read, advice["moves"])])
        self.app.redraw()

    def _bot_failed(self, reason: str) -> None:
        self.failure = reason

    def do_retry(self) -> None:
        self._carry_on()

    def _undo_point(self) -> int | None:
        """Where a person's latest part began."""
        positions = self.match.positions
        starts = (n for n in reversed(range(len(self.match.played))) if not positions[n].mid_part)
        return next((n for n in starts if positions[n].to_move in self.table.people), None)

    def do_undo(self) -> None:
        if self.match.resigned or self.match.draw_agreed:
            self.match.undo()
        elif (start := self._undo_point()) is not None:
            while len(self.match.played) > start:
                self.match.undo()
        self.match.tags["Assisted"] = "yes"
        self.table.look_at(len(self.match.played))
        self._changed(len(self.match.played), "Taken back.")

    def stored_elsewhere(self, name: str) -> None:
        if self.session.follow(name):
            self._seat(self.session)

    def _seat(self, kept: Session) -> None:
        overlay, self.session = self.table.overlay, kept
        self.table = Table(kept.match, self.app.settings, scene.people(kept.match))
        self.table.overlay, self.asking = overlay, ""
        self._carry_on()

    # Other games

    def do_branch(self) -> None:
        """Play on from the position shown, as a new game."""
        self._seat(Session.begin(self.app, session.branch(self.match, self.table.ply)))
        self.session.readdress()
        self.app.toast("This is a new game from that position. The old one is unchanged.")

    def do_rematch(self) -> None:
        """The same players and rules, with a new deal and the next seat starting."""
        old, game = self.match, self.match.game
        match: AnyMatch = Match(game, game.deal(game.undealt(old.rule_tags), random.Random()))
        for seat in old.seats:
            for tag in ("Seat", "Bot"):
                if value := old.tags.get(f"{tag}{seat % len(old.seats) + 1}"):
                    match.tags[f"{tag}{seat}"] = value
        stamp(match)
        if self.app.embedded:
            self._seat(Session.begin(self.app, match))
        else:
            self.app.go(fragment(saved=self.app.saves.add(match)))

    # Endings

    def do_resign(self, seat: str) -> None:
        if self.match.to_move:
            self.match.resign(int(seat))
            self._ended()

    def do_draw(self) -> None:
        self.asking = ""
        if self.table.you:
            self.app.think("draw", self._offer_draw(self.table.you))
        elif self.match.to_move:
            self.match.agree_draw()
            self._ended()

    async def _offer_draw(self, you: int) -> None:
        chance = await self.coach.first_seats_chance("draw", self.match)
        if (1 - chance if you == 1 else chance) > AHEAD:
            self.app.toast("The bot declines the draw: it thinks it is ahead.")
        else:
            self.match.agree_draw()
            self._ended()
            self.app.redraw()

    def _ended(self) -> None:
        self.asking = ""
        self.table.look_at(len(self.match.played))
        self._changed(len(self.match.played), "")

    # The coach

    def do_hint(self) -> None:
        if self.app.busy("hint"):
            self.app.cancel("hint")
        else:
            self.app.think("hint", self.coach.hint(self.table))

    def tap(self, target: str) -> None:
        self.coach.advice, ply = "", self.table.ply
        super().tap(target)
        if self.table.ply != ply:
            self.app.spawn("list", asyncio.sleep(LIST_LAG))

    def do_overlay(self) -> None:
        self.table.overlay, self.asking = not self.table.overlay, ""

    def do_evaluate(self) -> None:
        self.coach.evaluating, self.asking = not self.coach.evaluating, ""
        self.coach.look(self.table)

    def _assisted(self) -> None:
        self.match.tags["Assisted"] = "yes"
        self.session.save()

    # Sharing

    def do_share(self, what: str) -> None:
        self.session.share(self.table.ply if what == "position" else None)

    def do_copy(self) -> None:
        self.app.copy(self.session.url(), "Link")

    def do_download(self) -> None:
        self.session.download()

    # Drawing

    def view(self) -> h.Node:
        trouble = "" if self.app.embedded else self.session.trouble
        above = [
            notice(trouble, action("download", "Download", "download")),
            notice(self.failure, action("retry", "Try again")),
        ]
        if not self.app.busy("list"):
            self._listed = frozen(self.move_list())
        side = [
            self.coach.evaluation(self.table.names),
            self.comment(),
            self._listed,
            self.reader(),
        ]
        if self.match.to_move or self.table.live:
            side.append(self.typing())
        if not (trouble or self.app.embedded):
            side.append(h.p(".saved")["Saved on this device."])
        return self.layout(self._status(), side, tools=self._tools(), above=above)

    def _turn(self, seat: int) -> str:
        name = self.table.names[seat - 1]
        return "Your turn." if name == scene.YOU else f"{name} to move."

    def _status(self) -> h.Node:
        table, seat = self.table, self.table.to_move
        if self.app.busy("hint"):
            bar = progress("hint", self.app.progress.get("hint", 0), "Looking for a hint")
            return self.status("Looking for a hint…", "", bar)
        if self.coach.advice:
            return self.status("Hint:", self.coach.advice, kind="hinting")
        if seat and table.gesture:
            return self.status(self._turn(seat), table.gesture.guidance)
        if not table.at_end:
            place = f"Move {table.ply} of {len(self.match.played)}."
            return self.status(place, table.last_move(), action("branch", "Play on from here"))
        if seat:
            bar = progress("bot", self.app.progress.get("bot", 0), "The bot is thinking")
            return self.status(f"{table.names[seat - 1]} is thinking…", "", bar)
        review = link(fragment(page="review", saved=self.session.key), "Review", "chart")
        buttons = h.div(".row")[
            bool(self.match.played) and not self.app.embedded and review,
            self.match.positions[0].to_move
            and action("rematch", "Rematch", "turn", kind="primary"),
        ]
        return self.status(scene.outcome(self.match, table.names), "", buttons, kind="result")

    def _tools(self) -> Markup:
        def tool(target: str, text: str, symbol: str, enabled: bool = True) -> Markup:
            return action(target, text, symbol, kind="quiet brief", name=text, enabled=enabled)

        ended = bool(self.match.resigned or self.match.draw_agreed)
        hint = ("Cancel", "close") if self.app.busy("hint") else ("Hint", "hint")
        return joined(
            [
                tool("undo", "Undo", "undo", ended or self._undo_point() is not None),
                tool("hint", *hint, self.table.live),
                *([] if self.app.embedded else [tool("ask:share", "Share", "share")]),
                tool("ask:menu", "More", "more"),
            ]
        )

    def dialog(self) -> Dialog | None:
        from parlour.web.screens import play_dialogs

        return play_dialogs.dialog(self)
