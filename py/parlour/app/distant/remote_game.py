"""A distant game as this tab keeps it: stored, and connected to its relays."""

import asyncio
import contextlib
import json
from typing import Literal

from parlour.app.distant.invitation import Invitation, pack_key
from parlour.app.distant.referee import DistantReferee
from parlour.app.distant.relay_sync import RelaySync
from parlour.app.distant.seat_keeping import keep_seats
from parlour.app.distant.shared_log import SharedLog
from parlour.app.distant.table_entry import TableEntry
from parlour.app.progress.results import note_result
from parlour.app.services import App
from parlour.app.storage.library import distant_name
from parlour.records import links

MAX_MAIL = 40


class RemoteGame:
    def __init__(self, app: App, invitation: Invitation, key: str, me: str) -> None:
        """`key` is this person's secret, and `me` its public half."""
        self.app, self.invitation, self.key = app, invitation, key
        self.name = distant_name(invitation.id)
        seats, start = invitation.seats.split(","), invitation.first_game()
        self.log = SharedLog(invitation.id, start, seats, invitation.host, me)
        self.relay_sync = RelaySync(app, invitation, key, self.log, self._sync_soon)
        self.entry = TableEntry(app.library, self.name)
        self.moved_here = False
        """It came by a link to a seat, so it claims none before it has heard the creator."""
        self._due = False
        self._merge_stored()
        self.referee = DistantReferee(self.log, self.sync)
        self.referee.on_finished = self._note_result

    # Running

    def start(self) -> None:
        self.app.remote_games[self.name] = self
        self.relay_sync.start()
        self.sync()

    def stop(self) -> None:
        self.app.remote_games.pop(self.name, None)
        self.relay_sync.stop()

    def _sync_soon(self) -> None:
        """A relay gives many messages at once, and they are taken in together."""

        def change() -> None:
            self._due = False
            if self.app.remote_games.get(self.name) is self:
                self.sync()
                self.app.redraw()

        if not self._due:
            self._due = True
            asyncio.get_event_loop().call_later(0.01, change)

    def sync(self) -> None:
        """After anything that may have changed the log."""
        if self.entry.deleted:
            self.stop()
            return
        log, name = self.log, self.app.settings.name
        self._merge_stored()
        keep_seats(log, self.listened and (log.host in log.messages or not self.moved_here))
        if log.own_players and name and not log.name(log.me):
            log.rename(name)
        self.referee.follow()
        table, rows = [*self.invitation, self.key, log.me], self.relay_sync.rows()
        self.entry.write(log, self.referee.match, table, rows, unsent=self.delivery != "sent")
        self.relay_sync.flush()
        if self.referee.ends_here_first(self.app.library, self.name):
            self.referee.on_finished()
        if self.entry.bin_if_left():
            self.stop()

    def _note_result(self) -> None:
        if seat := self.referee.you:
            match = self.referee.match
            note_result(self.app.journal, match, seat, "Assisted" in match.tags)

    @property
    def listened(self) -> bool:
        """Has there been a chance to hear who is at the table?"""
        return self.relay_sync.listened

    @listened.setter
    def listened(self, listened: bool) -> None:
        self.relay_sync.listened = listened

    @property
    def delivery(self) -> Literal["sent", "sending", "stuck"]:
        """Of the last thing that this person did."""
        if self.relay_sync.all_sent:
            return "sent"
        return "stuck" if self.cut_off else "sending"

    @property
    def cut_off(self) -> bool:
        return self.relay_sync.cut_off

    # Links

    def _fragment(self, **keys: object) -> str:
        return self.invitation._replace(relays=self.relay_sync.for_links).fragment(**keys)

    def invitation_url(self) -> str:
        return self.app.base_url + self._fragment()

    def seat_fragment(self) -> str:
        """Whoever opens this is this person."""
        return self._fragment(key=pack_key(self.key))

    def mail_url(self) -> str:
        """The invitation with everyone's sealed messages in it, for when no relay is in reach."""
        return self.app.base_url + self._fragment(mail=links.pack(self.mail()))

    def mail(self) -> str:
        sealed = map(self.relay_sync.sealed, self.relay_sync.messages())
        return json.dumps([text for text in sealed if text])

    def receive_mail(self, mail: str) -> None:
        with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
            for sealed in json.loads(mail)[:MAX_MAIL]:
                self.relay_sync.receive_sealed(str(sealed))

    def _merge_stored(self) -> None:
        stored = self.entry.messages()
        for message, sealed, sent in stored:
            self.relay_sync.restore(message, sealed, sent)
        self.log.receive(message for message, _, _ in stored)
