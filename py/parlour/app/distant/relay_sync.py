"""Keeping one game's messages on its relays, whatever those do."""

import asyncio
import contextlib
from collections.abc import Callable

from parlour.app.distant.invitation import Invitation
from parlour.app.distant.messages import Message
from parlour.app.distant.shared_log import SharedLog
from parlour.app.platform import Connection, Unreachable
from parlour.app.services import App

LISTENING = 4
"""Seconds that a guest waits to hear who is there, before asking for a seat regardless."""
RETRY = (1, 2, 4, 8, 15)
REFRESH = 60
"""Seconds before a relay is asked afresh, in case it has forgotten or gone deaf."""


class RelaySync:
    def __init__(
        self,
        app: App,
        invitation: Invitation,
        key: str,
        log: SharedLog,
        changed: Callable[[], None],
    ) -> None:
        self._app, self._invitation, self._key, self._log = app, invitation, key, log
        self._relays, self._topic, self._me = app.relays, invitation.topic, log.me
        self._tell = changed
        self.urls = invitation.relays.split(",")
        self.listened = False
        self.held: dict[str, set[Message]] = {}
        """What each relay has shown or accepted."""
        self.working: dict[str, bool] = {}
        """For each relay that has been tried, whether it did all that it was last asked to."""
        self._sealed: dict[Message, str] = {}
        self._sent: set[Message] = set()
        self._flushed = asyncio.Event()
        self._reconnections = 0

    # The messages

    def messages(self) -> list[Message]:
        return [message for rivals in self._log.messages.values() for message in rivals]

    def sealed(self, message: Message, afresh: bool = False) -> str:
        """Only its author can seal a message. Doing so afresh gives it the right time."""
        if message.author == self._me and (afresh or not self._sealed.get(message)):
            secret = self._invitation.secret
            self._sealed[message] = self._relays.seal(
                secret, self._key, self._topic, message.text()
            )
        return self._sealed.get(message, "")

    def receive_sealed(self, sealed: str) -> Message | None:
        found = self._relays.unseal(self._invitation.secret, self._topic, sealed)
        message = Message.read(*found) if found else None
        if message and self._log.receive([message]):
            self._sealed[message] = sealed
            self._tell()
        return message

    def rows(self) -> list[list[object]]:
        """To store: each message's author, text and seal, and whether it is ours and sent."""
        current = self.messages()
        self._sent = self._sent.union(*self.held.values()).intersection(current)
        self._sealed = {m: self._sealed.get(m, "") for m in current}
        return [
            [m.author, m.text(), self._sealed[m], m.author == self._me and m in self._sent]
            for m in current
        ]

    def restore(self, message: Message, sealed: str, sent: bool) -> None:
        """One of `rows`, from another tab or an earlier visit."""
        self._sealed[message] = self._sealed.get(message) or sealed
        self._sent |= {message} if sent else set()

    @property
    def all_sent(self) -> bool:
        sent = self._sent.union(*self.held.values())
        return sent.issuperset(self._log.messages.get(self._me, ()))

    @property
    def cut_off(self) -> bool:
        return len(self.working) == len(self.urls) and not any(self.working.values())

    # The relays

    def start(self) -> None:
        self._app.lasting_tasks.start(self._topic, self._run())

    def stop(self) -> None:
        self._app.lasting_tasks.cancel(self._topic)

    async def _run(self) -> None:
        while True:
            try:
                await self._relays.open()
                break
            except Unreachable:
                self.working = dict.fromkeys(self.urls, False)
                self._app.redraw()
                await asyncio.sleep(LISTENING)
        self.working = {}
        asyncio.get_event_loop().call_later(LISTENING, self._stop_listening)
        await asyncio.gather(*map(self._serve, self.urls))

    def _stop_listening(self) -> None:
        self.listened = True
        self._tell()

    def _changed(self) -> None:
        found_host = self._log.host in self._log.messages and any(self.working.values())
        self.listened |= found_host or len(self.working) == len(self.urls)
        self._tell()

    def flush(self) -> None:
        """There may be something new to send."""
        self._flushed.set()
        self._flushed = asyncio.Event()

    def reconnect(self) -> None:
        """The device has woken or found a network, so no connection can be trusted."""
        self._reconnections += 1
        self.flush()

    async def _serve(self, url: str) -> None:
        failures = 0
        while True:
            try:
                await self._visit(url)
                failures = 0
            except Unreachable:
                self._note(url, working=False)
                await self._pause(RETRY[min(failures, len(RETRY) - 1)])
                failures += 1

    async def _visit(self, url: str) -> None:
        held, reconnections = set[Message](), self._reconnections

        def received(sealed: str) -> None:
            if message := self.receive_sealed(sealed):
                held.add(message)

        authors = sorted({message.author for message in self.messages()})
        connection = await self._relays.connect(url, self._topic, authors, received)
        with contextlib.closing(connection):
            self.held[url], clock = held, asyncio.get_event_loop()
            due = clock.time() + REFRESH
            await self._send_own(url, connection)
            for message in self.messages():
                if message not in held and (sealed := self.sealed(message, afresh=False)):
                    with contextlib.suppress(Unreachable):  # It may be too old for this relay.
                        await connection.publish(sealed)
            while clock.time() < due and reconnections == self._reconnections:
                await self._send_own(url, connection)
                await self._pause(1)
                if connection.closed:
                    raise Unreachable

    async def _send_own(self, url: str, connection: Connection) -> None:
        held = self.held[url]
        while own := [m for m in self.messages() if m.author == self._me and m not in held]:
            await connection.publish(self.sealed(own[0], afresh=True))
            held.add(own[0])
            self._changed()
        self._note(url, working=True)

    def _note(self, url: str, working: bool) -> None:
        if self.working.get(url) != working:
            self.working[url] = working
            self._changed()

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._flushed.wait(), seconds)
