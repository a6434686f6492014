"""Keeping one game's messages on its relays, whatever those do."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import Protocol

from parlour.app.distant.messages import Message
from parlour.app.platform import Connection, Relays, Unreachable

RETRY = (1, 2, 4, 8, 15)
REFRESH = 60
"""Seconds before a relay is asked afresh, in case it has forgotten or gone deaf."""


class MessageStore(Protocol):
    def messages(self) -> list[Message]: ...
    def sealed(self, message: Message, afresh: bool) -> str: ...
    def receive_sealed(self, sealed: str) -> Message | None:
        """Take in whatever a relay has sent."""


class RelaySync:
    def __init__(
        self, relays: Relays, topic: str, me: str, store: MessageStore, changed: Callable[[], None]
    ) -> None:
        self._relays, self._topic, self._me = relays, topic, me
        self._store, self._changed = store, changed
        self.held: dict[str, set[Message]] = {}
        """What each relay has shown or accepted."""
        self.working: dict[str, bool] = {}
        """For each relay that has been tried, whether it did all that it was last asked to."""
        self._flushed = asyncio.Event()
        self._reconnections = 0

    async def run(self, urls: Sequence[str]) -> None:
        await asyncio.gather(*map(self._serve, urls))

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
            if message := self._store.receive_sealed(sealed):
                held.add(message)

        authors = sorted({message.author for message in self._store.messages()})
        connection = await self._relays.connect(url, self._topic, authors, received)
        with contextlib.closing(connection):
            self.held[url], clock = held, asyncio.get_event_loop()
            due = clock.time() + REFRESH
            await self._send_own(url, connection)
            for message in self._store.messages():
                if message not in held and (sealed := self._store.sealed(message, afresh=False)):
                    with contextlib.suppress(Unreachable):  # It may be too old for this relay.
                        await connection.publish(sealed)
            while clock.time() < due and reconnections == self._reconnections:
                await self._send_own(url, connection)
                await self._pause(1)
                if connection.closed:
                    raise Unreachable

    async def _send_own(self, url: str, connection: Connection) -> None:
        held = self.held[url]
        while own := [m for m in self._store.messages() if m.author == self._me and m not in held]:
            await connection.publish(self._store.sealed(own[0], afresh=True))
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
