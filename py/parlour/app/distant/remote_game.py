"""A person's place at one table, as this tab keeps it: stored, connected, and running its bots."""

import asyncio
import contextlib
import json
from collections.abc import Callable, Iterable
from typing import Any, Literal

from parlour.app.distant.invitation import Invitation, pack_key
from parlour.app.distant.messages import Message
from parlour.app.distant.relay_sync import Courier
from parlour.app.distant.shared_log import Table
from parlour.app.platform import Unreachable, WorkerFailed
from parlour.app.services import App
from parlour.app.storage.library import TABLE, Entry, checksum
from parlour.core.errors import Error
from parlour.match import AnyMatch
from parlour.records import links

LISTENING = 4
"""Seconds that a guest waits to hear who is there, before asking for a chair regardless."""
STANDING_IN = 6
"""Seconds before somebody else runs a bot whose own runner may be asleep."""
MAX_MAIL = 40


class Place:
    def __init__(self, app: App, invitation: Invitation, key: str, me: str) -> None:
        """`key` is this person's secret, and `me` its public half."""
        self.app, self.invitation, self.key = app, invitation, key
        self.name = TABLE + invitation.id
        seats, start = invitation.seats.split(","), invitation.first_game()
        self.table = Table(invitation.id, start, seats, invitation.host, me)
        self.courier = Courier(app.post, invitation.topic, me, self, self._couriered)
        self.match = self.table.match()
        self.listened = False
        self.trouble = ""
        self.on_change: Callable[[], None] = lambda: None
        self._sealed: dict[Message, str] = {}
        self._sent: set[Message] = set()
        self._due = False
        self._kept = False
        self._thinking_for = ""
        self.take_up_stored()

    # Running

    def start(self) -> None:
        self.app.tables[self.name] = self
        self.app.lasting_tasks.start(self.name, self._run())
        self.changed()

    def stop(self) -> None:
        self.app.tables.pop(self.name, None)
        for task in (self.name, f"{self.name} bot"):
            self.app.lasting_tasks.cancel(task)

    async def _run(self) -> None:
        while True:
            try:
                await self.app.post.open()
                break
            except Unreachable:
                self.courier.working = dict.fromkeys(self.relays, False)
                self.app.redraw()
                await asyncio.sleep(LISTENING)
        self.courier.working = {}
        asyncio.get_event_loop().call_later(LISTENING, self._stop_listening)
        await self.courier.run(self.relays)

    @property
    def relays(self) -> list[str]:
        return self.invitation.relays.split(",")

    def _stop_listening(self) -> None:
        self.listened = True
        self._changed_soon()

    def _couriered(self) -> None:
        working = self.courier.working
        heard_host = self.table.host in self.table.messages and any(working.values())
        self.listened |= heard_host or len(working) == len(self.relays)
        self._changed_soon()

    def _changed_soon(self) -> None:
        """A relay gives many messages at once, and they are taken in together."""

        def change() -> None:
            self._due = False
            if self.app.tables.get(self.name) is self:
                self.changed()
                self.app.redraw()

        if not self._due:
            self._due = True
            asyncio.get_event_loop().call_later(0.01, change)

    def changed(self) -> None:
        """After anything that may have changed the table."""
        if self._kept and self.app.library.text(self.name) is None:
            self.stop()  # It has been deleted.
            return
        self.take_up_stored()
        self.table.attend(self.listened)
        if (
            self.table.chairs
            and (name := self.app.settings.name)
            and not self.table.name(self.table.me)
        ):
            self.table.rename(name)
        old, self.match = self.match, self.table.match()
        self._store(old)
        self.courier.stir()
        self._run_bot()
        self.on_change()

    # What the courier carries

    def messages(self) -> list[Message]:
        return [message for rivals in self.table.messages.values() for message in rivals]

    def sealed(self, message: Message, afresh: bool) -> str:
        """Only its author can seal a message. Doing so afresh gives it the right time."""
        if message.author == self.table.me and (afresh or not self._sealed.get(message)):
            secret, topic = self.invitation.secret, self.invitation.topic
            self._sealed[message] = self.app.post.seal(secret, self.key, topic, message.text())
        return self._sealed.get(message, "")

    def opened(self, sealed: str) -> Message | None:
        found = self.app.post.unseal(self.invitation.secret, self.invitation.topic, sealed)
        message = Message.read(*found) if found else None
        if message and self.table.receive([message]):
            self._sealed[message] = sealed
            self._changed_soon()
        return message

    @property
    def delivery(self) -> Literal["sent", "sending", "stuck"]:
        """Of the last thing that this person did."""
        if self._sent.issuperset(self.table.messages.get(self.table.me, ())):
            return "sent"
        return "stuck" if self.cut_off else "sending"

    @property
    def cut_off(self) -> bool:
        working = self.courier.working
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

    def take_mail(self, mail: str) -> None:
        with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
            for sealed in json.loads(mail)[:MAX_MAIL]:
                self.opened(str(sealed))

    # The library

    def take_up_stored(self) -> None:
        """Whatever another tab, or an earlier visit, has heard or done."""
        stored: Any = self.app.library.about(self.name).get("messages")
        found = []
        with contextlib.suppress(ValueError, TypeError):
            for author, text, sealed, sent in stored:
                if message := Message.read(str(author), text):
                    found.append(message)
                    self._sealed[message] = self._sealed.get(message) or str(sealed)
                    self._sent |= {message} if sent is True else set()
        self.table.receive(found)

    def _store(self, old: AnyMatch) -> None:
        """The record is worked out from the messages, so it is always written over."""
        library, table, current = self.app.library, self.table, self.messages()
        self._sent = self._sent.union(*self.courier.held.values()).intersection(current)
        self._sealed = {m: self._sealed.get(m, "") for m in current}
        if not (table.chairs or self._kept):
            return
        own = [m for m in current if m.author == table.me]
        about = {
            "table": [*self.invitation, self.key, table.me],
            "messages": [
                [m.author, m.text(), self._sealed[m], m in own and m in self._sent] for m in current
            ],
            "seats": table.seats,
            "turn": table.awaited,
            "live": bool(table.chairs and self.match.to_move),
            "unsent": self.delivery != "sent",
        }
        if len(table.rounds) > 1 and old.tags["Id"] == table.rounds[-2].id:
            self._shelve(table.match(table.rounds[-2]))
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
        round = self.table.round
        level = round.step.to_move and self.table.level(round.chair_of(round.step.to_move))
        wanted = round.step.id if level and self.table.chairs else ""
        if wanted != self._thinking_for:
            self._thinking_for, self.trouble = wanted, ""
            self.app.lasting_tasks.cancel(f"{self.name} bot")
            if wanted and level:
                self.app.lasting_tasks.start(f"{self.name} bot", self._think(level))

    async def _think(self, level: int) -> None:
        """The nearest person before its seat runs it. Anyone else's answer would be the same."""
        table, match = self.table, self.match
        seat, count = match.to_move or 0, len(match.seats)
        before = ((table.round.chair_of(seat) - back) % count for back in range(1, count))
        runner = next(chair for chair in before if table.holders[chair] and not table.level(chair))
        await asyncio.sleep(
            match.game.view.pace * self.app.moving if runner in table.chairs else STANDING_IN
        )
        while True:
            try:
                seed = checksum(match.tags["Id"]) + match.end.ply
                advice = await self.app.ask("bot", "advise", match, level=level, seed=seed)
                if self._thinking_for == table.round.step.id:
                    table.play(seat, [*map(match.read, advice["moves"])])
                self._changed_soon()
                return
            except (WorkerFailed, Error) as failure:
                self.trouble = f"The bot could not move, and will be asked again: {failure}"
                self.app.redraw()
                await asyncio.sleep(STANDING_IN)


def _gist(about: dict[str, Any], fields: Iterable[str]) -> object:
    """Two tabs may hold one message under different seals, which is no reason to write."""
    with contextlib.suppress(ValueError, TypeError):
        heard = sorted(
            (key, text, bool(seal), sent) for key, text, seal, sent in about.get("messages", ())
        )
        return [heard if field == "messages" else about.get(field) for field in fields]
    return None
