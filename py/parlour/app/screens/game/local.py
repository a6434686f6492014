"""A game in play, against bots or people."""

import asyncio
import contextlib
import random
from collections.abc import Mapping
from functools import partial

import htpy as h
from markupsafe import Markup

from parlour.api import load
from parlour.app import addresses
from parlour.app.play import seats
from parlour.app.play.commands import (
    Advised,
    AskHint,
    Event,
    Failed,
    Job,
    OfferDraw,
    Part,
    Redo,
    Resign,
    Retry,
    Undo,
)
from parlour.app.play.status import status
from parlour.app.screens.base.controls import action, deleted_notice, link, notice, progress, tool
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.screens.game.game_screen import GameScreen
from parlour.app.screens.game.solo_panel import Solo
from parlour.app.services import App
from parlour.app.session import Session, branch
from parlour.app.storage.library import checksum
from parlour.core.bot import LIGHTEST_LEVELS, LINES
from parlour.core.errors import Error
from parlour.core.note import BLANK
from parlour.core.seating import first_seat
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined, render
from parlour.match import AnyMatch, Match

_SAVED = render(h.p(".saved")["Saved on this device. ", h.a(href="#page=games")["Back up"]])


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "saved" in address and not app.embedded:
        session = Session.at(app, "game", address)
        return Play(app, session, addresses.node_in(address, session.match))
    match = addresses.match_in(address)
    node = addresses.node_in(address, match)
    if match.goal and "seats" not in address and not app.embedded:
        from parlour.app.screens.learn.puzzle import Puzzle

        return Puzzle(app, match)
    if app.embedded:
        return Play(app, Session.new(app, "game", match.up_to(node)))
    session = Session.new(app, "game", match) if "game" in address else Session.adopt(app, match)
    play = Play(app, session)
    if "at" in address:
        play.loop.look_at(session.match.node(node.ply), playable=True)
    return play


class Play(GameScreen):
    def __init__(self, app: App, session: Session, node: AnyNode | None = None) -> None:
        super().__init__(app)
        self._take_up(session, node)
        self._running: list[Job] = []
        self._opened_at: AnyNode | None = None
        self._unwritten = ""
        """Why the game has no record, if it has outgrown one."""

    def _take_up(self, session: Session, node: AnyNode | None = None) -> None:
        self.session, self.open_dialog, match = session, "", session.match
        self.sit(match, seats.as_recorded(match), node)
        about, self.solo = session.about, Solo(session)
        self.title = str(about["name"]) or match.tags.get("Title") or match.game.name
        self._undone = about.get("undone")
        self._helped = bool(about.get("helped") and match.to_move)
        """The game has been on the analysis board, which changes no record."""
        with contextlib.suppress(Error):
            if self._undone:
                self.loop.offer_redo(load(str(self._undone)))

    def opened(self) -> None:
        self._opened_at = None if self.board.at_end else self.board.node
        if any((self.match.level(seat) or 0) > LIGHTEST_LEVELS for seat in self.match.seats):
            self.app.warm()

    def address(self) -> str:
        there = self.board.node is self._opened_at and not self.board.at_end
        return self.session.address(at=self.board.node.ply if there else None)

    def _save(self) -> None:
        """A game joins the library with a person's first move."""
        people, undone = self.loop.people, self.loop.undone
        begun = any(node.seat in people or not people for node in self.match.tree.main[1:])
        if self._helped:
            self.match.mark_assisted()
        try:
            text = undone.record() if undone else ""
            self.session.save(begun, **{"undone": text} if text or self._undone else {})
            self._undone, self._unwritten = text, ""
        except Error as error:
            self._unwritten = f"Not saving: {error}."

    # Running the loop

    def before_draw(self) -> None:
        wanted, tasks = [] if self.session.deleted else self.loop.jobs(), self.app.tasks
        for job in self._running:
            if job not in wanted:
                tasks.cancel(job.purpose)
        for job in wanted:
            if not tasks.busy(job.purpose):
                self.app.think(job.purpose, partial(self._work, job), partial(self._failed, job))
        self._running = wanted
        self.solo.before_draw()
        super().before_draw()

    async def _work(self, job: Job) -> None:
        clock, moving = asyncio.get_event_loop(), job.purpose == "move"
        due = clock.time() + self.match.game.view.pace * (moving and self.app.moving)
        line, seed = self.match.line_to(job.node), checksum(self.match.tags.get("Id", ""))
        if job.purpose == "hint":
            found = await self.app.ask("hint", "analyse", line, effort=job.level, count=LINES)
            advice = found["lines"][0]
        else:
            seed = seed + job.node.ply if moving else 0
            advice = await self.app.ask(job.purpose, "advise", line, level=job.level, seed=seed)
        await asyncio.sleep(due - clock.time())
        self.loop.submit(Advised(job, advice))

    def _failed(self, job: Job, reason: str) -> None:
        self.loop.submit(Failed(job, reason))

    def heard(self, event: Event) -> None:
        match event.kind:
            case "declined":
                why = "it is too early" if self.loop.early else "it thinks it is ahead"
                self.app.toast(f"The bot declines the draw: {why}.")
            case "lapsed":
                self.app.toast(event.reason or "The game moved on, so the offer has lapsed.")
            case "failed":
                self.app.toast(event.reason)
            case "hinted":
                self._save()
                self.app.page.announce(f"Hint: {self.board.hint}")
            case "valued":
                self._save()
            case _:
                self._set_aside(event.abandoned)
                self._save()
                self.make_known(event)
                self.solo.changed()

    def _set_aside(self, old: AnyMatch | None) -> None:
        """Redo ends with a different move. A result or a note that would go with it is kept."""
        if old is None or self.app.embedded or old.record() == self.match.record():
            return
        dropped = old.tree.main[self.match.end.ply :]
        if old.to_move is None or any(node.note != BLANK or node.alternatives for node in dropped):
            self.app.library.set_aside(self.session.entry.name, old.record())
            self.app.toast("The game as it was before Undo is in the bin, in My games.")

    def commit(self, part: Part) -> None:
        """A link can open an earlier position, and a move there starts a game of its own."""
        if not self.board.at_end:
            self.do_branch()
            part = part._replace(node=self.match.end)
        super().commit(part)

    def do_undo(self) -> None:
        self.loop.submit(Undo(self.board.node))

    def do_redo(self) -> None:
        self.loop.submit(Redo(self.board.node))

    def do_restore(self) -> None:
        self._save()

    def do_retry(self) -> None:
        self.loop.submit(Retry(self.match.end))

    def do_resign(self, seat: str) -> None:
        self.open_dialog = ""
        self.loop.submit(Resign(self.match.end, int(seat)))

    def do_draw(self) -> None:
        self.open_dialog = ""
        self.loop.submit(OfferDraw(self.match.end, self.loop.people[0]))

    def do_hint(self) -> None:
        if not (self.loop.hinting and self.board.hint):
            self.loop.submit(AskHint(self.board.node))

    def do_evaluate(self) -> None:
        self.loop.evaluating, self.open_dialog = not self.loop.evaluating, ""

    # Other games

    def stored_elsewhere(self, name: str) -> None:
        if self.session.follow(name):
            self._change_to(self.session)
        elif name == f"about:{self.session.entry.name}":
            undone = self.session.about.get("undone")
            self._helped = bool(self.session.about.get("helped") and self.match.to_move)
            if undone != self._undone:
                self._change_to(self.session)

    def _change_to(self, session: Session) -> None:
        evaluating = self.loop.evaluating
        self._take_up(session)
        self.loop.evaluating = evaluating

    def do_branch(self) -> None:
        """Play on from the position shown, as a new game."""
        self._change_to(Session.new(self.app, "game", branch(self.match, self.board.node)))
        self.app.toast("This is a new game from that position. The old one is unchanged.")

    def do_rematch(self) -> None:
        """The same players and rules, with a new deal and the next seat starting."""
        old, game = self.match, self.match.game
        match: AnyMatch = Match(game, game.redeal(old.rule_tags, random.Random()))
        for seat in old.seats:
            source = first_seat(seat, 1, len(old.seats))
            for tag in ("Seat", "Bot"):
                if value := old.tags.get(f"{tag}{source}"):
                    match.tags[f"{tag}{seat}"] = value
            if source in self.loop.people and self.board.you is None and game.view.numbered_seats:
                match.tags[f"Seat{seat}"] = self.board.names[source - 1]
        session = Session.new(self.app, "game", match)
        if self.app.embedded:
            self._change_to(session)
        else:
            self.app.page.go(session.address())

    # Sharing

    def do_boast(self) -> None:
        self.solo.share_result()

    def do_challenge(self) -> None:
        self.solo.share_challenge()

    # Drawing

    def view(self) -> h.Node:
        above = [deleted_notice(self.session), notice(self._unwritten)]
        side = [
            self.solo.view(),
            self._evaluation(),
            self.opponents(),
            self.listed,
            self.reader(),
        ]
        if self.match.to_move or self.board.live:
            side.append(self.typing())
        if self.session.saved and not self._unwritten:
            side.append(_SAVED)
        return self.layout(self._status(), side, tools=self._tools(), above=above)

    def _status(self) -> h.Node:
        kind, lead, text = status(self.loop)
        extra: h.Node = None
        task = {"thinking": "move", "offer": "draw"}.get(kind, "hint" * self.loop.hinting)
        if task:
            extra = progress(task, self.app.tasks.progress.get(task, 0), lead)
        elif kind == "looking":
            extra = action("branch", "Play on from here", enabled=bool(self.board.node.to_move))
        elif kind == "counting":
            extra = action("skip", "Skip")
        elif kind == "failed":
            extra = action("retry", "Try again")
        elif kind == "result":
            review = link(self.session.address(page="review"), "Review", "chart")
            extra = h.div(".row")[
                bool(self.match.end.parent) and not self.app.embedded and review,
                self.solo.way_on()
                or (
                    self.match.tree.root.to_move
                    and action("rematch", "Rematch", "turn", kind="primary")
                ),
            ]
            text = f"{text} {self.solo.verdict()}".strip()
        return self.status(lead, text, extra, kind=kind)

    def _evaluation(self) -> h.Node:
        """The last figure stays, dimmed, until this position has its own."""
        chances, names = self.loop.chances, self.board.names
        if not (self.loop.evaluating and self.board.to_move and chances):
            return None
        share = round(100 * next(iter(chances.values())))
        return h.div(".evaluation", aria_busy=str(self.board.node not in chances).lower())[
            h.div(aria_hidden="true")[h.i(style=f"width:{share}%")],
            h.p[h.span[f"{names[0]} {share}%"], h.span[f"{names[1]} {100 - share}%"]],
        ]

    def _tools(self) -> Markup:
        hint = (
            ("Cancel", "close") if self.loop.hinting and not self.board.hint else ("Hint", "hint")
        )
        return joined(
            [
                # Redo comes and goes on the left, where it moves no other button.
                *([tool("redo", "Redo", "redo", self.board.at_end)] if self.loop.undone else []),
                tool("undo", "Undo", "undo", self.board.at_end and bool(self.loop.undo_point())),
                tool("hint", *hint, self.loop.can_hint),
                *([] if self.app.embedded else [tool("ask:share", "Share", "share")]),
                tool("ask:menu", "More", "more"),
            ]
        )

    def dialog(self) -> Dialog:
        from parlour.app.screens.game.dialogs import DIALOGS

        return DIALOGS[self.open_dialog](self.loop, self.session)
