"""Keeping one table's messages on its relays, whatever those do."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import Protocol

from parlour.app.distant.messages import Message
from parlour.app.platform import Connection, Post, Unreachable

RETRY = (1, 2, 4, 8, 15)
REFRESH = 60
"""Seconds before a relay is asked afresh, in case it has forgotten or gone deaf."""


class Mailbag(Protocol):
    def messages(self) -> list[Message]: ...
    def sealed(self, message: Message, afresh: bool) -> str: ...
    def opened(self, sealed: str) -> Message | None:
        """Take in whatever a relay has sent."""


class Courier:
    def __init__(
        self, post: Post, topic: str, me: str, bag: Mailbag, changed: Callable[[], None]
    ) -> None:
        self._post, self._topic, self._me, self._bag, self._changed = post, topic, me, bag, changed
        self.held: dict[str, set[Message]] = {}
        """What each relay has shown or accepted."""
        self.working: dict[str, bool] = {}
        """For each relay that has been tried, whether it did all that it was last asked to."""
        self._stirred = asyncio.Event()
        self._roused = 0

    async def run(self, urls: Sequence[str]) -> None:
        await asyncio.gather(*map(self._serve, urls))

    def stir(self) -> None:
        """There may be something new to send."""
        self._stirred.set()
        self._stirred = asyncio.Event()

    def rouse(self) -> None:
        """The device has woken or found a network, so no connection can be trusted."""
        self._roused += 1
        self.stir()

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
        held, roused = set[Message](), self._roused

        def heard(sealed: str) -> None:
            if message := self._bag.opened(sealed):
                held.add(message)

        authors = sorted({message.author for message in self._bag.messages()})
        connection = await self._post.connect(url, self._topic, authors, heard)
        with contextlib.closing(connection):
            self.held[url], clock = held, asyncio.get_event_loop()
            due = clock.time() + REFRESH
            await self._send_own(url, connection)
            for message in self._bag.messages():
                if message not in held and (sealed := self._bag.sealed(message, afresh=False)):
                    with contextlib.suppress(Unreachable):  # It may be too old for this relay.
                        await connection.publish(sealed)
            while clock.time() < due and roused == self._roused:
                await self._send_own(url, connection)
                await self._pause(1)
                if connection.closed:
                    raise Unreachable

    async def _send_own(self, url: str, connection: Connection) -> None:
        held = self.held[url]
        while own := [m for m in self._bag.messages() if m.author == self._me and m not in held]:
            await connection.publish(self._bag.sealed(own[0], afresh=True))
            held.add(own[0])
            self._changed()
        self._note(url, working=True)

    def _note(self, url: str, working: bool) -> None:
        if self.working.get(url) != working:
            self.working[url] = working
            self._changed()

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._stirred.wait(), seconds)
