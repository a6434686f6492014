"""A distant game as this tab keeps it: stored, and connected to its relays."""

import asyncio
import contextlib
import json
from collections.abc import Iterable
from typing import Any, Literal

from parlour.app.distant.invitation import Invitation, pack_key
from parlour.app.distant.messages import Message
from parlour.app.distant.referee import DistantReferee
from parlour.app.distant.relay_sync import RelaySync
from parlour.app.distant.seat_keeping import keep_seats
from parlour.app.distant.shared_log import SharedLog
from parlour.app.services import App
from parlour.app.storage.library import Entry, distant_name
from parlour.core.text import checksum
from parlour.match import AnyMatch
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
        self._due = self._kept = False
        self._merge_stored()
        self.referee = DistantReferee(self.log, self.sync)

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
        if self._kept and self.app.library.text(self.name) is None:
            self.stop()  # It has been deleted.
            return
        log, name, old = self.log, self.app.settings.name, self.referee.match
        self._merge_stored()
        keep_seats(log, self.listened)
        if log.own_players and name and not log.name(log.me):
            log.rename(name)
        self.referee.follow()
        self._store(old)
        self.relay_sync.flush()
        if self.referee.ends_here_first(self.app.library, self.name):
            self.referee.on_finished()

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

    def invitation_url(self) -> str:
        return self.app.base_url + self.invitation.fragment()

    def seat_fragment(self) -> str:
        """Whoever opens this is this person."""
        return self.invitation.fragment(key=pack_key(self.key))

    def mail_url(self) -> str:
        """The invitation with everyone's sealed messages in it, for when no relay is in reach."""
        sealed = map(self.relay_sync.sealed, self.relay_sync.messages())
        mail = links.pack(json.dumps([text for text in sealed if text]))
        return self.app.base_url + self.invitation.fragment(mail=mail)

    def receive_mail(self, mail: str) -> None:
        with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
            for sealed in json.loads(mail)[:MAX_MAIL]:
                self.relay_sync.receive_sealed(str(sealed))

    # The library

    def _merge_stored(self) -> None:
        """Whatever another tab, or an earlier visit, has received or done."""
        stored: Any = self.app.library.about(self.name).get("messages")
        found = []
        with contextlib.suppress(ValueError, TypeError):
            for author, text, sealed, sent in stored:
                if message := Message.read(str(author), text):
                    found.append(message)
                    self.relay_sync.restore(message, str(sealed), sent is True)
        self.log.receive(found)

    def _store(self, old: AnyMatch) -> None:
        """The record is worked out from the messages, so it is always written over."""
        library, log = self.app.library, self.log
        if not (log.own_players or self._kept):
            return
        match = self.referee.match
        about = {
            "table": [*self.invitation, self.key, log.me],
            "messages": self.relay_sync.rows(),
            "seats": log.seats,
            "turn": log.awaited,
            "live": bool(log.own_players and match.to_move),
            "unsent": self.delivery != "sent",
        }
        if len(log.games) > 1 and old.tags["Id"] == log.games[-2].id:
            self._shelve(log.match(-2))
        if (text := match.record()) != library.text(self.name):
            library.write(Entry(self.name, text, library.store.get(self.name)), match, about)
        elif _gist(library.about(self.name), about) != _gist(about, about):
            library.set_about(self.name, about)
        self._kept = True

    def _shelve(self, match: AnyMatch) -> None:
        """A finished game becomes a plain one, and this entry goes on to the rematch."""
        name = f"game:{checksum(match.tags['Id']):08x}"
        if self.app.library.text(name) is None:
            self.app.library.write(Entry(name, match.record(), None), match)


def _gist(about: dict[str, Any], fields: Iterable[str]) -> object:
    """Two tabs may hold one message under different seals, which is no reason to write."""
    with contextlib.suppress(ValueError, TypeError):
        messages = about.get("messages", ())
        received = sorted((key, text, bool(seal), sent) for key, text, seal, sent in messages)
        return [received if field == "messages" else about.get(field) for field in fields]
    return None
