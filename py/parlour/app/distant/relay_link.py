"""One relay, kept connected for all the tables that use it."""

import asyncio
import contextlib
import math
from collections.abc import Awaitable, Callable
from functools import partial

from parlour.app.distant import relay_waits
from parlour.app.distant.messages import Message
from parlour.app.distant.nostr import Connection, Event, Trouble
from parlour.app.distant.relay_copy import Copy, Reading
from parlour.app.distant.relay_waits import MINUTE, PostWaits, now
from parlour.app.platform import Relays

QUIET = 90
"""Seconds of silence before a ping. Cloudflare ends a socket that is idle for 100."""
ROUND = 1800
"""Seconds between asking for news that did not come by itself, and for one old message."""

Step = tuple[float, Callable[[], Awaitable[object]]]


class Link:
    def __init__(
        self, relays: Relays, url: str, waits: PostWaits, learnt: Callable[[], None]
    ) -> None:
        """`learnt` is called when there may be something new to store."""
        self._relays, self._url, self.waits, self._learnt = relays, url, waits, learnt
        self.copies: dict[str, Copy] = {}
        """By topic."""
        self.needed: Callable[[], bool] = lambda: True
        """Has some table no other relay?"""
        self._flushed = asyncio.Event()
        self._failure: Trouble | None = None
        self._failures, self._failed = 0, -math.inf
        self._hurry = False
        self._topics: set[str] = set()
        self._next_round = self._next_sample = math.inf

    def add(self, copy: Copy) -> None:
        self.copies[copy.seals.topic] = copy
        if self._failure and not self._may_hurry():
            copy.note(self._failure)
        self._hurry = True
        self.flush()

    def flush(self) -> None:
        """There may be something new to do."""
        self._flushed.set()

    def wake(self) -> None:
        """The device has woken or found a network. Asking for news also tries the socket."""
        self._hurry, self._next_round = True, now()
        self.flush()

    def check(self, copy: Copy) -> asyncio.Future[Trouble | None]:
        """Read, post and read back now, as far as the waits allow."""
        verdict = copy.check = copy.check or asyncio.get_event_loop().create_future()
        if self._failure and not self._may_hurry() and now() < self._failed + MINUTE:
            copy.end_check(self._failure)
        self.waits.shorten()
        self.flush()
        return verdict

    # Staying connected

    async def run(self) -> None:
        while True:
            began = now()
            try:
                connection = Connection(self._heard, self.flush)
                await connection.open(self._relays, self._url)
                with contextlib.closing(connection):
                    await self._serve(connection)
            except Trouble as trouble:
                self._failures = 1 if now() > began + MINUTE else self._failures + 1
                self._failure, self._failed, self._hurry = trouble, now(), False
                for copy in self.copies.values():
                    copy.note(trouble)
                    copy.end_check(trouble)
                await self._rest(trouble)
                self._failure = None

    def _may_hurry(self) -> bool:
        return not self._failure or self._failure.kind not in relay_waits.WAITS

    async def _rest(self, trouble: Trouble) -> None:
        while not (self._hurry and self._may_hurry()):
            ends = self._failed + relay_waits.reconnection(trouble, self._failures, self.needed())
            if now() >= ends or any(copy.check for copy in self.copies.values()):
                return
            await self._pause(ends)

    async def _pause(self, ends: float) -> None:
        self._flushed.clear()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(max(ends - now(), 0.001)):
                await self._flushed.wait()

    async def _serve(self, connection: Connection) -> None:
        self._topics = set()
        self._next_round = self._next_sample = -math.inf
        while not connection.broken:
            steps = self._steps(connection)
            self._report()
            if step := next((step for due, step in steps if due <= now()), None):
                await step()
                self._learnt()
            else:
                await self._pause(min(due for due, _ in steps))
        raise connection.broken

    def _steps(self, connection: Connection) -> list[Step]:
        """All that there is to do, the most pressing first, and when each may be done."""
        soon = -math.inf
        if self._next_round <= now():
            self._next_round = now() + ROUND
            for copy in self.copies.values():
                copy.want(Reading.NEWS)
        if self._topics != self.copies.keys():
            return [(soon, partial(self._listen, connection))]
        copies = sorted(self.copies.values(), key=lambda copy: (not copy.unposted(), -copy.due))
        moves: list[Step] = []
        repairs: list[Step] = []
        for copy in copies:
            # Reading comes first, to learn the date of this person's last event.
            for message, is_repair in () if copy.due else copy.owed():
                due = max(copy.not_before, self.waits.next_post(copy.seals.topic, is_repair))
                post = partial(self._post, connection, copy, message, is_repair)
                (repairs if is_repair else moves).append((due, post))
        return [
            *((soon, partial(self._check, connection, copy)) for copy in copies if copy.check),
            *moves,
            *((soon, partial(copy.read, connection)) for copy in copies if copy.due),
            *repairs,
            (self._next_sample, partial(self._sample, connection)),
            (min(connection.last_heard + QUIET, self._next_round), connection.ping),
        ]

    def _report(self) -> None:
        """A trouble lasts until the relay has been read, and has this person's message."""
        for topic, copy in self.copies.items():
            if not (copy.due or copy.unposted()):
                copy.note(None)
            elif not copy.due and (wait := self.waits.wait(topic)):
                copy.note(wait.trouble)

    # The steps

    async def _listen(self, connection: Connection) -> None:
        self._topics = set(self.copies)
        await connection.listen(sorted(self._topics))

    def _heard(self, event: Event) -> None:
        if (copy := self.copies.get(event.topic)) is None:
            return
        read_to, known = copy.read_to, len(copy.held)
        copy.take(event)
        if copy.due:  # Older news may be waiting behind this.
            copy.read_to = read_to
        elif len(copy.held) > known:
            self._sample_soon()
        self._learnt()

    def _sample_soon(self) -> None:
        self._next_sample = min(self._next_sample, now() + MINUTE)
        self.flush()

    async def _post(
        self, connection: Connection, copy: Copy, message: Message, is_repair: bool = False
    ) -> Trouble | None:
        seals, is_own = copy.seals, message.author == copy.seals.log.me
        if (event := seals.event(message)) is None:
            copy.forgotten.discard(message)
            return None
        if is_repair:
            self.waits.repairing()
        if (refusal := await connection.publish(event)) is None:
            self.waits.accepted(seals.topic)
            copy.holds(message, event)
            if not is_repair:
                self._sample_soon()
        elif refusal.kind == "invalid" and not is_own:
            copy.forgotten.discard(message)  # It has expired, or is too old for this relay.
        else:
            if refusal.kind == "invalid":
                await seals.redate(event)
            self.waits.refused(seals.topic, refusal)
        return refusal

    async def _sample(self, connection: Connection) -> None:
        """Ask for the message that has gone longest unseen. If it is gone, any may be."""
        self._next_sample = now() + ROUND
        held = [(copy, message) for copy in self.copies.values() for message in copy.held]
        current = [(copy, message) for copy, message in held if message in copy.seals.messages()]
        if current:
            copy, message = min(current, key=lambda pair: pair[0].held[pair[1]])
            if not await copy.shows(connection, message):
                for copy in self.copies.values():
                    copy.held = {}
                    copy.want(Reading.NEWS)

    async def _check(self, connection: Connection, copy: Copy) -> None:
        copy.want(Reading.LATEST)
        await copy.read(connection)
        topic, own = copy.seals.topic, copy.seals.own()
        is_proved = now() < self.waits.last_accepted + MINUTE
        for message in copy.unposted() if is_proved else own:
            while not self.waits.wait(topic) and await self._post(connection, copy, message):
                pass  # Only the first `invalid:` is followed by no wait.
        if wait := self.waits.wait(topic):
            copy.end_check(wait.trouble)
        elif own and not await copy.shows(connection, own[-1]):
            copy.end_check(Trouble("forgets"))
        else:
            copy.end_check(None)
