"""The screen of a distant game, and the one that waits to join it."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

import htpy as h

from parlour.app import sharing
from parlour.app.distant import seat_keeping
from parlour.app.distant.joining import Arrival, put_away, resume, with_new_key
from parlour.app.distant.referee import DistantReferee
from parlour.app.distant.relay_sync import LISTENING
from parlour.app.distant.remote_game import RemoteGame
from parlour.app.platform import Unreachable
from parlour.app.play.game import TAKE_BACK
from parlour.app.play.referee import Event, Job
from parlour.app.screens.base.controls import notice, page, tool
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.screens.game import distant_panels as panels
from parlour.app.screens.game import distant_seats as seats
from parlour.app.screens.game.connection import ConnectionCheck
from parlour.app.screens.game.game_screen import GameScreen
from parlour.app.services import App
from parlour.app.session import Session, address_of
from parlour.core.errors import BadRecord, Error
from parlour.core.language import msg, said, tr
from parlour.core.text import one_line, sentence

NAME_PAUSE = 1
"""Seconds without typing before a name is sent."""
_OVERRULED = msg("Your last move did not stand: the game had already gone another way.")
_BOT_FAILED = msg("The bot could not move, and will be asked again: {cause}")
# Translators: A part is what one player does in a turn. This one was made early and is now illegal.
_RETURNED = msg("Your part has come back: {cause}. Build it again.")


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "saved" not in address:
        return Joining(app, Arrival(app, address))
    name = f"game:{address['saved']}"
    if app.library.text(name) is None and name not in app.remote_games:
        Session.open(app, name)  # It says where the game has gone.
    if (remote := resume(app, name)) is None:
        raise BadRecord(msg("the seat for this game is damaged: open its invitation, or a backup"))
    return DistantGame(app, remote)


class Joining(Screen):
    title = msg("A game with a friend")

    def __init__(self, app: App, arrival: Arrival) -> None:
        super().__init__(app)
        self.arrival, self.problem = arrival, ""

    def opened(self) -> None:
        self.app.tasks.start("join", self._join())

    async def _join(self) -> None:
        while not self.successor:
            try:
                await self.app.relays.open()
                self.successor = DistantGame(self.app, self.arrival.join())
            except Unreachable:
                self.problem = tr("Part of Parlour did not download. It is still trying.")
                self.app.redraw()
                await asyncio.sleep(LISTENING)
            except Error as error:
                self.problem = sentence(tr(error))
                return

    def view(self) -> h.Node:
        return page(tr(self.title), seats.waiting(self.problem), kind="waiting")


class DistantGame(GameScreen):
    referee: DistantReferee
    overlays = False
    game_kind = "distant"

    def __init__(self, app: App, remote: RemoteGame) -> None:
        super().__init__(app)
        self.remote, self.referee = remote, remote.referee
        self.connection = ConnectionCheck(self, remote)
        self._name = self.fields["name"] = remote.log.name(remote.log.me)
        self.retitle()

    def retitle(self) -> None:
        named = str(self.app.library.about(self.remote.name)["name"])
        self.title = named or self.referee.match.game.name

    def before_draw(self) -> None:
        """The name may have been given in another tab, or taken from the settings."""
        super().before_draw()
        self.connection.try_new_relays()
        old, self._name = self._name, self.remote.log.name(self.remote.log.me)
        if old != self._name and one_line(self.fields["name"]) == old:
            self.fields["name"] = self._name

    def opened(self) -> None:
        self.remote.entry.shown = True
        if self.app.remote_games.get(self.remote.name) is self.remote:
            self.remote.sync()
        else:
            self.remote.start()
        self.remote.relay_sync.show()
        self.set_referee(self.referee)

    def left(self) -> None:
        self.referee.tell = lambda event: None
        put_away(self.remote)

    def address(self) -> str | None:
        """While it is not in the library, the address holds the seat, so a reload keeps that."""
        if self.app.library.text(self.remote.name) is None:
            return None
        saved = self.app.library.is_saved(self.remote.name)
        return address_of(self.remote.name) if saved else self.remote.seat_fragment()

    def jobs(self) -> list[Job]:
        """There are no hints, and the window runs the bots."""
        return []

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if event.kind == "offered":
            self.app.page.announce(panels.offer_in_words(self.referee))

    def do_answer(self, answer: str) -> None:
        self.referee.answer(answer == "yes")

    def do_reseat(self, change: str) -> None:
        player, _, holder = change.partition(":")
        self.open_dialog = ""
        self.referee.reseat(int(player), holder)

    def do_grant(self, code: str) -> None:
        self.referee.decide(code, granted=True)

    def do_refuse(self, code: str) -> None:
        self.referee.decide(code, granted=False)

    def do_ask_for(self, player: str) -> None:
        self.open_dialog, log = "", self.remote.log
        self._with_relays(partial(self._ask_for, int(player), log.me in log.seating.hosts))

    def _ask_for(self, player: int, as_new: bool) -> None:
        remote = self._start_afresh() if as_new else self.remote
        seat_keeping.ask(remote.log, player)
        remote.sync()

    def do_stop_asking(self) -> None:
        seat_keeping.stop_asking(self.remote.log)
        self.remote.sync()

    def do_take_seat(self) -> None:
        self._with_relays(self._start_afresh)

    def _start_afresh(self) -> RemoteGame:
        self.successor = DistantGame(self.app, remote := with_new_key(self.remote))
        return remote

    def _with_relays(self, work: Callable[[], object]) -> None:
        """Keys, seals and QR codes need a script that is fetched when it is first wanted."""

        async def working() -> None:
            try:
                await self.app.relays.open()
            except Unreachable:
                self.app.toast(tr("Part of Parlour has not downloaded yet. Try again when online."))
            else:
                work()

        self.app.tasks.start("send", working())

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
        if self.remote.log.seats and name != self.remote.log.name(self.remote.log.me):
            self.remote.log.rename(name)
            self.remote.sync()

    def do_send(self, what: str) -> None:
        self._with_relays(partial(self._send, what))

    def _send(self, what: str) -> None:
        """Every one of these lets the table be found, so it is kept from now on."""
        remote = self.remote
        remote.entry.unused = False
        remote.sync()
        if what == "move":
            sharing.share_text(self.app, tr("Your move!"), remote.mail_url())
        elif what == "seat":
            self.app.copy(
                self.app.base_url + remote.seat_fragment(), tr("Link to your seat copied.")
            )
        elif what == "copy":
            self.app.copy(remote.invitation_url(), tr("Invitation copied."))
        elif what == "invitation":
            text = tr("Play {game} with me.", game=self.match.game.name)
            sharing.share_text(self.app, text, remote.invitation_url())
        else:
            self.open_dialog = what.removeprefix("ask:")

    # Drawing

    def view(self) -> h.Node:
        remote, referee = self.remote, self.referee
        if not remote.log.seats:
            return page(self.title, seats.unseated(remote), kind="waiting")
        returned, failure = remote.log.returned(), referee.failure
        notices = [
            seats.request(remote),
            panels.delivery(remote),
            panels.invitation(remote),
            panels.offer(referee),
            referee.overruled and notice(tr(_OVERRULED)),
            failure and notice(tr(_BOT_FAILED, cause=failure)),
            returned and notice(tr(_RETURNED, cause=returned)),
        ]
        side = [
            self.field(
                "name",
                tr("Your name"),
                placeholder=tr("Optional"),
                maxlength=40,
                data_enter="rename",
            ),
            self.opponents(),
            self.record(bool(self.match.to_move)),
            h.p(".saved")[tr(seats.PRIVACY)],
        ]
        can_take_back = self.board.at_end and referee.can_propose(TAKE_BACK)
        tools = tool(f"offer:{TAKE_BACK}", tr("Take back"), "undo", can_take_back)
        tools += tool("ask:seats", tr("Seats"), "people") + tool("ask:menu", tr("More"), "more")
        status = self.game_status(address_of(remote.name, page="review", id=self.match.tags["Id"]))
        return self.layout(status, side, tools=tools, notices=notices)

    def status_in_play(self, kind: str, lead: str, text: str) -> h.Node:
        if not self.referee.people and self.board.at_end:
            host = seats.name_at(self.remote, self.remote.log.seating.host_players[0])
            lead = tr("Waiting for {name} to confirm your seat.", name=host)
            text = tr("Then your card is shown.")
        elif kind in ("waiting", "thinking"):
            log, text = self.remote.log, sentence(said(self.referee.waiting))
            free = not log.holders[log.current.player_at(self.match.to_move or 0)]
            lead = tr("Waiting for a friend to join.") if free else lead
        return self.status(lead, text, kind=kind)

    def dialog(self) -> Dialog | None:
        if self.open_dialog == "connection":
            return self.connection.dialog()
        seated = self.remote.log.seats
        return panels.dialog(self.open_dialog, self.remote, self.board) if seated else None
