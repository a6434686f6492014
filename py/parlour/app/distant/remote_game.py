"""A distant game as this tab keeps it: stored, and connected to its relays."""

import asyncio
import contextlib
import json
from collections.abc import Callable, Iterable
from typing import Any, Literal

from parlour.app.distant.invitation import Invitation, pack_key
from parlour.app.distant.messages import Message
from parlour.app.distant.relay_sync import RelaySync
from parlour.app.distant.shared_log import SharedLog
from parlour.app.platform import Unreachable, WorkerFailed
from parlour.app.services import App
from parlour.app.storage.library import TABLE, Entry, checksum
from parlour.core.errors import Error
from parlour.match import AnyMatch
from parlour.records import links

LISTENING = 4
"""Seconds that a guest waits to hear who is there, before asking for a seat regardless."""
STANDING_IN = 6
"""Seconds before somebody else runs a bot whose own runner may be asleep."""
MAX_MAIL = 40


class RemoteGame:
    def __init__(self, app: App, invitation: Invitation, key: str, me: str) -> None:
        """`key` is this person's secret, and `me` its public half."""
        self.app, self.invitation, self.key = app, invitation, key
        self.name = TABLE + invitation.id
        seats, start = invitation.seats.split(","), invitation.first_game()
        self.log = SharedLog(invitation.id, start, seats, invitation.host, me)
        self.relay_sync = RelaySync(app.relays, invitation.topic, me, self, self._relays_changed)
        self.match = self.log.match()
        self.listened = False
        self.trouble = ""
        self.on_change: Callable[[], None] = lambda: None
        self._sealed: dict[Message, str] = {}
        self._sent: set[Message] = set()
        self._due = False
        self._kept = False
        self._thinking_for = ""
        self.merge_stored()

    # Running

    def start(self) -> None:
        self.app.remote_games[self.name] = self
        self.app.lasting_tasks.start(self.name, self._run())
        self.changed()

    def stop(self) -> None:
        self.app.remote_games.pop(self.name, None)
        for task in (self.name, f"{self.name} bot"):
            self.app.lasting_tasks.cancel(task)

    async def _run(self) -> None:
        while True:
            try:
                await self.app.relays.open()
                break
            except Unreachable:
                self.relay_sync.working = dict.fromkeys(self.relays, False)
                self.app.redraw()
                await asyncio.sleep(LISTENING)
        self.relay_sync.working = {}
        asyncio.get_event_loop().call_later(LISTENING, self._stop_listening)
        await self.relay_sync.run(self.relays)

    @property
    def relays(self) -> list[str]:
        return self.invitation.relays.split(",")

    def _stop_listening(self) -> None:
        self.listened = True
        self._changed_soon()

    def _relays_changed(self) -> None:
        working = self.relay_sync.working
        heard_host = self.log.host in self.log.messages and any(working.values())
        self.listened |= heard_host or len(working) == len(self.relays)
        self._changed_soon()

    def _changed_soon(self) -> None:
        """A relay gives many messages at once, and they are taken in together."""

        def change() -> None:
            self._due = False
            if self.app.remote_games.get(self.name) is self:
                self.changed()
                self.app.redraw()

        if not self._due:
            self._due = True
            asyncio.get_event_loop().call_later(0.01, change)

    def changed(self) -> None:
        """After anything that may have changed the log."""
        if self._kept and self.app.library.text(self.name) is None:
            self.stop()  # It has been deleted.
            return
        self.merge_stored()
        self.log.keep_seats(self.listened)
        if (
            self.log.own_players
            and (name := self.app.settings.name)
            and not self.log.name(self.log.me)
        ):
            self.log.rename(name)
        old, self.match = self.match, self.log.match()
        self._store(old)
        self.relay_sync.flush()
        self._run_bot()
        self.on_change()

    # What the relays carry

    def messages(self) -> list[Message]:
        return [message for rivals in self.log.messages.values() for message in rivals]

    def sealed(self, message: Message, afresh: bool) -> str:
        """Only its author can seal a message. Doing so afresh gives it the right time."""
        if message.author == self.log.me and (afresh or not self._sealed.get(message)):
            secret, topic = self.invitation.secret, self.invitation.topic
            self._sealed[message] = self.app.relays.seal(secret, self.key, topic, message.text())
        return self._sealed.get(message, "")

    def receive_sealed(self, sealed: str) -> Message | None:
        found = self.app.relays.unseal(self.invitation.secret, self.invitation.topic, sealed)
        message = Message.read(*found) if found else None
        if message and self.log.receive([message]):
            self._sealed[message] = sealed
            self._changed_soon()
        return message

    @property
    def delivery(self) -> Literal["sent", "sending", "stuck"]:
        """Of the last thing that this person did."""
        if self._sent.issuperset(self.log.messages.get(self.log.me, ())):
            return "sent"
        return "stuck" if self.cut_off else "sending"

    @property
    def cut_off(self) -> bool:
        working = self.relay_sync.working
        return len(working) == len(self.relays) and not any(working.values())

    # Links

    def invitation_url(self) -> str:
        return self.app.base_url + self.invitation.fragment()

    def seat_fragment(self) -> str:
        """Whoever opens this is this person."""
        return self.invitation.fragment(key=pack_key(self.key))

    def mail_url(self) -> str:
        """The invitation with everyone's sealed messages in it, for when no relay is in reach."""
        sealed = [self.sealed(message, afresh=False) for message in self.messages()]
        mail = links.pack(json.dumps([text for text in sealed if text]))
        return self.app.base_url + self.invitation.fragment(mail=mail)

    def receive_mail(self, mail: str) -> None:
        with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
            for sealed in json.loads(mail)[:MAX_MAIL]:
                self.receive_sealed(str(sealed))

    # The library

    def merge_stored(self) -> None:
        """Whatever another tab, or an earlier visit, has heard or done."""
        stored: Any = self.app.library.about(self.name).get("messages")
        found = []
        with contextlib.suppress(ValueError, TypeError):
            for author, text, sealed, sent in stored:
                if message := Message.read(str(author), text):
                    found.append(message)
                    self._sealed[message] = self._sealed.get(message) or str(sealed)
                    self._sent |= {message} if sent is True else set()
        self.log.receive(found)

    def _store(self, old: AnyMatch) -> None:
        """The record is worked out from the messages, so it is always written over."""
        library, log, current = self.app.library, self.log, self.messages()
        self._sent = self._sent.union(*self.relay_sync.held.values()).intersection(current)
        self._sealed = {m: self._sealed.get(m, "") for m in current}
        if not (log.own_players or self._kept):
            return
        own = [m for m in current if m.author == log.me]
        about = {
            "table": [*self.invitation, self.key, log.me],
            "messages": [
                [m.author, m.text(), self._sealed[m], m in own and m in self._sent] for m in current
            ],
            "seats": log.seats,
            "turn": log.awaited,
            "live": bool(log.own_players and self.match.to_move),
            "unsent": self.delivery != "sent",
        }
        if len(log.games) > 1 and old.tags["Id"] == log.games[-2].id:
            self._shelve(log.match(-2))
        text, stored = self.match.record(), library.about(self.name)
        if text != library.text(self.name):
            library.write(Entry(self.name, text, library.store.get(self.name)), self.match, about)
        elif _gist(stored, about) != _gist(about, about):
            library.set_about(self.name, about)
        self._kept = True

    def _shelve(self, match: AnyMatch) -> None:
        """A finished game becomes a plain one, and the table's entry goes on to the rematch."""
        name = f"game:{checksum(match.tags['Id']):08x}"
        if self.app.library.text(name) is None:
            self.app.library.write(Entry(name, match.record(), None), match)

    # Bots

    def _run_bot(self) -> None:
        current = self.log.current
        level = current.state.to_move and self.log.level(current.player_at(current.state.to_move))
        wanted = current.state.id if level and self.log.own_players else ""
        if wanted != self._thinking_for:
            self._thinking_for, self.trouble = wanted, ""
            self.app.lasting_tasks.cancel(f"{self.name} bot")
            if wanted and level:
                self.app.lasting_tasks.start(f"{self.name} bot", self._think(level))

    async def _think(self, level: int) -> None:
        """The nearest person before its seat runs it. Anyone else's answer would be the same."""
        log, match = self.log, self.match
        seat, count = match.to_move or 0, len(match.seats)
        before = ((log.current.player_at(seat) - back) % count for back in range(1, count))
        runner = next(player for player in before if log.holders[player] and not log.level(player))
        await asyncio.sleep(
            match.game.view.pace * self.app.moving if runner in log.own_players else STANDING_IN
        )
        while True:
            try:
                seed = checksum(match.tags["Id"]) + match.end.ply
                advice = await self.app.ask("bot", "advise", match, level=level, seed=seed)
                if self._thinking_for == log.current.state.id:
                    log.play(seat, [*map(match.read, advice["moves"])])
                self._changed_soon()
                return
            except (WorkerFailed, Error) as failure:
                self.trouble = f"The bot could not move, and will be asked again: {failure}"
                self.app.redraw()
                await asyncio.sleep(STANDING_IN)


def _gist(about: dict[str, Any], fields: Iterable[str]) -> object:
    """Two tabs may hold one message under different seals, which is no reason to write."""
    with contextlib.suppress(ValueError, TypeError):
        received = sorted(
            (key, text, bool(seal), sent) for key, text, seal, sent in about.get("messages", ())
        )
        return [received if field == "messages" else about.get(field) for field in fields]
    return None
