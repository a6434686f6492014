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
from parlour.app.distant.remote_game import LISTENING, RemoteGame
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

    def __init__(self, app: App, arriving: Arrival | RemoteGame) -> None:
        super().__init__(app)
        self._arriving = arriving
        self.remote: RemoteGame | None = None
        self.problem = ""
        self._sitting: object = None
        self._typed: list[Any] = []
        """The first moves of a part that is being typed."""

    @property
    def steps(self) -> bool:
        return self._sitting is not None

    def opened(self) -> None:
        if isinstance(self._arriving, RemoteGame):
            if self._arriving.name not in self.app.remote_games:
                self._arriving.start()
            self._take(self._arriving)
        else:
            self.app.tasks.start("arrive", self._arrive(self._arriving))

    async def _arrive(self, arrival: Arrival) -> None:
        while not self.remote:
            try:
                await self.app.relays.open()
                self._take(arrival.join())
            except Unreachable:
                self.problem = "Part of Parlour did not download. It is still trying."
                self.app.redraw()
                await asyncio.sleep(LISTENING)
            except Error as error:
                self.problem = sentence(str(error))
                return

    def _take(self, remote: RemoteGame) -> None:
        self.remote, self.problem, remote.on_change = remote, "", self._follow
        self._lost, self._offer = remote.log.lost, remote.log.offer()
        self.title = str(self.app.library.about(remote.name)["name"]) or remote.match.game.name
        self.fields["name"] = remote.log.name(remote.log.me)
        if not remote.log.own_players:
            self.app.toast(panels.PRIVACY)
        self._follow()

    def left(self) -> None:
        if remote := self.remote:
            remote.on_change = lambda: None
            if not remote.log.own_players:
                remote.stop()

    def address(self) -> str | None:
        """While it is not in the library, the address holds the seat, so a reload keeps that."""
        if not (self.remote and self.remote.log.own_players):
            return None
        saved = self.app.library.is_saved(self.remote.name)
        return address_of(self.remote.name) if saved else self.remote.seat_fragment()

    # Following the table

    def _follow(self) -> None:
        assert self.remote
        log, match = self.remote.log, self.remote.match
        sitting = log.current.id, log.seats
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
        assert self.remote
        match, own = self.remote.match, self.remote.log.seats
        if self._sitting == sitting and match.end.ply < self.match.end.ply:
            self.app.page.announce("Taken back.")
        self._sitting, self._typed = sitting, []
        self.sit(match.at(match.end.ply), seats.only(match, *own), distant=True)

    def _show_waiting(self) -> None:
        """A part made ahead of its turn stays on show, and takes no more taps."""
        assert self.remote
        log, you = self.remote.log, self.board.you
        act = log.waiting(you) if you else None
        paused = "your part has been made, and waits for its turn" if act else ""
        if paused != self.loop.paused:
            self.loop.pause(paused)
        if you and act and self.board.at_end and not self.board.gesture:
            try:
                moves, position = [*map(self.match.read, act.text.split())], log.position_for(you)
                reduce(lambda before, move: before.play(move), moves, position)
                self.board.start_gesture(moves, live=False, ahead=position)
            except Error:
                pass  # It has become illegal, and will come back in its turn.

    def look_at(self, node: AnyNode) -> None:
        super().look_at(node)
        self._show_waiting()

    def _tell_news(self) -> None:
        assert self.remote
        log, offer = self.remote.log, self.remote.log.offer()
        if log.lost != self._lost and log.own_players:
            self.problem = "Your last move did not stand: the game had already gone another way."
        if self._offer and not offer and log.declined():
            self.app.toast("The offer is declined.")
        elif offer and not self._offer:
            self.app.page.announce(panels.offer_in_words(self.remote, self.board))
        self._lost, self._offer = log.lost, offer

    def heard(self, event: Event) -> None:
        self.make_known(event)

    # Doing

    def _do(self, deed: Callable[[RemoteGame], object]) -> None:
        """On top of whatever another tab has done."""
        if remote := self.remote:
            self.open_dialog = self.problem = ""
            remote.changed()
            try:
                deed(remote)
            finally:
                remote.changed()

    def commit(self, part: Part) -> None:
        """Half a part is kept here, since nobody else could do anything with it."""
        board, game = self.board, self.match.game
        state = self.remote and self.remote.log.current.state
        moves, position = part.moves, board.ahead or board.node.position
        after = reduce(lambda before, move: before.play(move), moves, position)
        if after.mid_part and (game.is_open(position) or not game.is_open(after)):
            self._typed = list(moves)
            board.start_gesture(moves, ahead=board.ahead)
            return

        def play(remote: RemoteGame) -> None:
            if state and remote.log.current.state.slot != state.slot:
                raise IllegalMove("the game has moved on")
            remote.log.play(part.seat, moves)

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
        self._do(lambda remote: remote.log.resign(int(seat)))

    def do_offer(self, kind: str) -> None:
        def offer(remote: RemoteGame) -> None:
            over = remote.match.to_move is None
            if (open_offer := remote.log.offer()) is None and over == (kind == REMATCH):
                remote.log.propose(kind, time.strftime("%Y-%m-%d"), random.getrandbits(64))
            elif open_offer and open_offer.kind == kind:
                remote.log.answer(True)

        self._do(offer)

    def do_answer(self, answer: str) -> None:
        shown = self._offer

        def reply(remote: RemoteGame) -> None:
            if shown and (now := remote.log.offer()) and shown[:2] == now[:2]:
                remote.log.answer(answer == "yes")

        self._do(reply)

    def do_reseat(self, change: str) -> None:
        player, _, holder = change.partition(":")
        self._do(lambda remote: remote.log.reseat(int(player), holder))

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
            (remote := self.remote)
            and remote.log.own_players
            and name != remote.log.name(remote.log.me)
        ):
            remote.log.rename(name)
            remote.changed()

    def do_send(self, what: str) -> None:
        async def sending(remote: RemoteGame) -> None:
            try:
                await self.app.relays.open()
            except Unreachable:
                self.app.toast("Part of Parlour has not downloaded yet. Try again when online.")
                return
            if what == "move":
                sharing.share_text(self.app, "Your move!", remote.mail_url())
            elif what == "seat":
                self.app.copy(self.app.base_url + remote.seat_fragment(), "The link to your seat")
            elif what == "copy":
                self.app.copy(remote.invitation_url(), "Invitation")
            elif what == "invitation":
                text = f"Play {remote.match.game.name} with me."
                sharing.share_text(self.app, text, remote.invitation_url())
            else:
                self.open_dialog = what.removeprefix("ask:")

        if self.remote:
            self.app.tasks.start("send", sending(self.remote))

    # Drawing

    def before_draw(self) -> None:
        if self.steps:
            super().before_draw()

    def key(self, name: str) -> bool:
        return self.steps and super().key(name)

    def view(self) -> h.Node:
        remote = self.remote
        if not (remote and remote.log.own_players):
            return page(self.title, panels.unseated(remote, self.problem), kind="waiting")
        returned = remote.log.returned()
        above = [
            panels.invitation(remote),
            panels.offer(remote, self.board),
            notice(self.problem or remote.trouble),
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
            [self._status(remote), panels.delivery(remote)],
            side,
            tools=self._tools(remote),
            above=above,
        )

    def _status(self, remote: RemoteGame) -> h.Node:
        kind, lead, text = status(self.loop)
        extra: h.Node = None
        if kind == "waiting":
            player = remote.log.current.player_at(self.match.to_move or 0)
            lead = lead if remote.log.holders[player] else "Waiting for a friend to join."
            text = sentence(self.loop.paused)
        elif kind == "counting":
            extra = action("skip", "Skip")
        elif kind == "result":
            review = link(address_of(remote.name, page="review"), "Review", "chart")
            again = action("offer:again", "Rematch", "turn", kind="primary")
            extra = h.div(".row")[bool(self.match.end.parent) and review, not self._offer and again]
        return self.status(lead, text, extra, kind=kind)

    def _tools(self, remote: RemoteGame) -> Markup:
        round, free = remote.log.current, self.board.at_end and not self._offer
        moved = [node.seat for node in self.match.end.back() if node.parent]
        seat = next((seat for seat in moved if seat in self.loop.people), 0)
        in_play = round.state.to_move is not None
        return joined(
            [
                tool(f"offer:back{seat}", "Take back", "undo", bool(seat) and free and in_play),
                tool("ask:seats", "Seats", "people"),
                tool("ask:menu", "More", "more"),
            ]
        )

    def dialog(self) -> Dialog | None:
        remote = self.remote
        return (
            panels.dialog(self.open_dialog, remote, self.loop)
            if remote and remote.log.own_players
            else None
        )
