"""The screen of such a game. The table decides what is played, and the game loop follows it."""

import asyncio
import random
import time
from collections.abc import Callable
from functools import reduce
from typing import Any

import htpy as h
from markupsafe import Markup

from parlour.app import sharing
from parlour.app.distant.joining import Arrival
from parlour.app.distant.messages import REMATCH
from parlour.app.distant.remote_game import LISTENING, Place
from parlour.app.platform import Unreachable
from parlour.app.play import seats
from parlour.app.play.commands import Event, Part
from parlour.app.play.status import status
from parlour.app.screens.base.controls import action, link, notice, page, tool
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game import distant_panels as panels
from parlour.app.screens.game.game_screen import GameScreen
from parlour.app.services import App
from parlour.app.session import address_of
from parlour.core.base_match import parts_of
from parlour.core.errors import Error, IllegalMove
from parlour.core.text import one_line, sentence
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined

NAME_PAUSE = 1
"""Seconds without typing before a name is sent."""


class Friend(GameScreen):
    title = "A game with a friend"
    overlays = False

    def __init__(self, app: App, arriving: Arrival | Place) -> None:
        super().__init__(app)
        self._arriving = arriving
        self.place: Place | None = None
        self.problem = ""
        self._sitting: object = None
        self._typed: list[Any] = []
        """The first moves of a part that is being typed."""

    @property
    def steps(self) -> bool:
        return self._sitting is not None

    def opened(self) -> None:
        if isinstance(self._arriving, Place):
            if self._arriving.name not in self.app.tables:
                self._arriving.start()
            self._take(self._arriving)
        else:
            self.app.tasks.start("arrive", self._arrive(self._arriving))

    async def _arrive(self, arrival: Arrival) -> None:
        while not self.place:
            try:
                await self.app.post.open()
                self._take(arrival.sit_down())
            except Unreachable:
                self.problem = "Part of Parlour did not download. It is still trying."
                self.app.redraw()
                await asyncio.sleep(LISTENING)
            except Error as error:
                self.problem = sentence(str(error))
                return

    def _take(self, place: Place) -> None:
        self.place, self.problem, place.on_change = place, "", self._follow
        self._lost, self._offer = place.table.lost, place.table.offer()
        self.title = str(self.app.library.about(place.name)["name"]) or place.match.game.name
        self.fields["name"] = place.table.name(place.table.me)
        if not place.table.chairs:
            self.app.toast(panels.PRIVACY)
        self._follow()

    def left(self) -> None:
        if place := self.place:
            place.on_change = lambda: None
            if not place.table.chairs:
                place.stop()

    def address(self) -> str | None:
        """While it is not in the library, the address holds the seat, so a reload keeps that."""
        if not (self.place and self.place.table.chairs):
            return None
        saved = self.app.library.is_saved(self.place.name)
        return address_of(self.place.name) if saved else self.place.seat_fragment()

    # Following the table

    def _follow(self) -> None:
        assert self.place
        table, match = self.place.table, self.place.match
        sitting = table.round.id, table.seats
        if sitting != self._sitting or match.played[: self.match.end.ply] != self.match.played:
            self._sit_again(sitting)
        self.match.tags = dict(match.tags)
        for part in parts_of(match.tree.main[self.match.end.ply + 1 :]):
            self.loop.submit(Part(self.match.end, part[0].seat, [node.move for node in part]))
        if (self.match.resigned, self.match.draw_agreed) != (match.resigned, match.draw_agreed):
            self._sit_again(sitting)
            self.make_known(Event("resigned"))
        self._show_waiting()
        self._tell_news()

    def _sit_again(self, sitting: object) -> None:
        assert self.place
        match, own = self.place.match, self.place.table.seats
        if self._sitting == sitting and match.end.ply < self.match.end.ply:
            self.app.page.announce("Taken back.")
        self._sitting, self._typed = sitting, []
        self.sit(match.at(match.end.ply), seats.only(match, *own), distant=True)

    def _show_waiting(self) -> None:
        """A part made ahead of its turn stays on show, and takes no more taps."""
        assert self.place
        table, you = self.place.table, self.board.you
        act = table.waiting(you) if you else None
        paused = "your part has been made, and waits for its turn" if act else ""
        if paused != self.loop.paused:
            self.loop.pause(paused)
        if you and act and self.board.at_end and not self.board.gesture:
            try:
                moves, position = [*map(self.match.read, act.text.split())], table.position_for(you)
                reduce(lambda before, move: before.play(move), moves, position)
                self.board.start_gesture(moves, live=False, ahead=position)
            except Error:
                pass  # It has become illegal, and will come back in its turn.

    def look_at(self, node: AnyNode) -> None:
        super().look_at(node)
        self._show_waiting()

    def _tell_news(self) -> None:
        assert self.place
        table, offer = self.place.table, self.place.table.offer()
        if table.lost != self._lost and table.chairs:
            self.problem = "Your last move did not stand: the game had already gone another way."
        if self._offer and not offer and table.declined():
            self.app.toast("The offer is declined.")
        elif offer and not self._offer:
            self.app.page.announce(panels.offer_in_words(self.place, self.board))
        self._lost, self._offer = table.lost, offer

    def heard(self, event: Event) -> None:
        self.make_known(event)

    # Doing

    def _do(self, deed: Callable[[Place], object]) -> None:
        """On top of whatever another tab has done."""
        if place := self.place:
            self.asking = self.problem = ""
            place.changed()
            try:
                deed(place)
            finally:
                place.changed()

    def commit(self, part: Part) -> None:
        """Half a part is kept here, since nobody else could do anything with it."""
        board, game = self.board, self.match.game
        step = self.place and self.place.table.round.step
        moves, position = part.moves, board.ahead or board.node.position
        after = reduce(lambda before, move: before.play(move), moves, position)
        if after.mid_part and (game.is_open(position) or not game.is_open(after)):
            self._typed = list(moves)
            board.start_gesture(moves, ahead=board.ahead)
            return

        def play(place: Place) -> None:
            if step and place.table.round.step.slot != step.slot:
                raise IllegalMove("the game has moved on")
            place.table.play(part.seat, moves)

        self._typed = []
        self._do(play)

    def do_type(self) -> None:
        board, text = self.board, self.fields.get("move", "")
        try:
            if self._typed and board.live and board.acting:
                self.commit(Part(board.node, board.acting, [*self._typed, self.match.read(text)]))
                self.fields["move"] = ""
            else:
                super().do_type()
        except Error as error:
            self.refuse(error)

    def tap(self, target: str) -> None:
        self._typed = []
        super().tap(target)

    def do_resign(self, seat: str) -> None:
        self._do(lambda place: place.table.resign(int(seat)))

    def do_offer(self, kind: str) -> None:
        def offer(place: Place) -> None:
            over = place.match.to_move is None
            if (open_offer := place.table.offer()) is None and over == (kind == REMATCH):
                place.table.propose(kind, time.strftime("%Y-%m-%d"), random.getrandbits(64))
            elif open_offer and open_offer.kind == kind:
                place.table.answer(True)

        self._do(offer)

    def do_answer(self, answer: str) -> None:
        shown = self._offer

        def reply(place: Place) -> None:
            if shown and (now := place.table.offer()) and shown[:2] == now[:2]:
                place.table.answer(answer == "yes")

        self._do(reply)

    def do_reseat(self, change: str) -> None:
        chair, _, holder = change.partition(":")
        self._do(lambda place: place.table.reseat(int(chair), holder))

    def changed(self, name: str) -> bool:
        async def renaming() -> None:
            await asyncio.sleep(NAME_PAUSE)
            self.do_rename()

        if name == "name":
            self.app.lasting_tasks.start("rename", renaming())
        return False

    def do_rename(self) -> None:
        name = one_line(self.fields["name"])
        self.app.change_setting("name", name)
        if (
            (place := self.place)
            and place.table.chairs
            and name != place.table.name(place.table.me)
        ):
            place.table.rename(name)
            place.changed()

    def do_send(self, what: str) -> None:
        async def sending(place: Place) -> None:
            try:
                await self.app.post.open()
            except Unreachable:
                self.app.toast("Part of Parlour has not downloaded yet. Try again when online.")
                return
            if what == "move":
                sharing.share_text(self.app, "Your move!", place.mail_url())
            elif what == "seat":
                self.app.copy(self.app.base_url + place.seat_fragment(), "The link to your seat")
            elif what == "copy":
                self.app.copy(place.invitation_url(), "Invitation")
            elif what == "invitation":
                text = f"Play {place.match.game.name} with me."
                sharing.share_text(self.app, text, place.invitation_url())
            else:
                self.asking = what.removeprefix("ask:")

        if self.place:
            self.app.tasks.start("send", sending(self.place))

    # Drawing

    def settle(self) -> None:
        if self.steps:
            super().settle()

    def key(self, name: str) -> bool:
        return self.steps and super().key(name)

    def view(self) -> h.Node:
        place = self.place
        if not (place and place.table.chairs):
            return page(self.title, panels.unseated(place, self.problem), kind="waiting")
        returned = place.table.returned()
        above = [
            panels.invitation(place),
            panels.offer(place, self.board),
            notice(self.problem or place.trouble),
            returned and notice(f"Your part has come back, since {returned}. Build it again."),
        ]
        side = [
            self.field(
                "name", "Your name", placeholder="Optional", maxlength=40, data_enter="rename"
            ),
            self.opponents(),
            self.listed,
            self.reader(),
            bool(self.match.to_move) and self.typing(),
            h.p(".saved")[panels.PRIVACY],
        ]
        return self.layout(
            [self._status(place), panels.delivery(place)],
            side,
            tools=self._tools(place),
            above=above,
        )

    def _status(self, place: Place) -> h.Node:
        kind, lead, text = status(self.loop)
        extra: h.Node = None
        if kind == "waiting":
            chair = place.table.round.chair_of(self.match.to_move or 0)
            lead = lead if place.table.holders[chair] else "Waiting for a friend to join."
            text = sentence(self.loop.paused)
        elif kind == "counting":
            extra = action("skip", "Skip")
        elif kind == "result":
            review = link(address_of(place.name, page="review"), "Review", "chart")
            again = action("offer:again", "Rematch", "turn", kind="primary")
            extra = h.div(".row")[bool(self.match.end.parent) and review, not self._offer and again]
        return self.status(lead, text, extra, kind=kind)

    def _tools(self, place: Place) -> Markup:
        round, free = place.table.round, self.board.at_end and not self._offer
        moved = [node.seat for node in self.match.end.back() if node.parent]
        seat = next((seat for seat in moved if seat in self.loop.people), 0)
        in_play = round.step.to_move is not None
        return joined(
            [
                tool(f"offer:back{seat}", "Take back", "undo", bool(seat) and free and in_play),
                tool("ask:seats", "Seats", "people"),
                tool("ask:menu", "More", "more"),
            ]
        )

    def dialog(self) -> Dialog | None:
        place = self.place
        return (
            panels.dialog(self.asking, place, self.loop) if place and place.table.chairs else None
        )
