"""What one relay holds of one table, and the least that can be asked to find out."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Collection
from enum import IntEnum
from functools import lru_cache

from parlour.app.distant.messages import Message
from parlour.app.distant.nostr import Connection, Event, Trouble
from parlour.app.distant.relay_waits import now
from parlour.app.distant.seals import Seals
from parlour.app.platform import Json
from parlour.core.text import checksum

PAGE, MAX_PAGES = 50, 40
SHORT_PAGE = 10
"""Relays cap a limit, but none so low: a shorter page is the last."""
LATEST = 3
"""How many of an author's events are read, since two devices may each have left one."""


class Reading(IntEnum):
    NONE = 0
    NEWS = 1
    """Only what is dated after all that is known."""
    LATEST = 2
    """Also everyone's latest events, in case a wrong clock has hidden one from `NEWS`."""
    ALL = 3
    """For a newcomer, who does not know whose messages to ask for."""


@lru_cache(maxsize=128)
def mark(message: Message) -> str:
    return f"{checksum(message.author + message.text()):08x}"


class Copy:
    def __init__(self, seals: Seals, marks: Collection[str], changed: Callable[[], None]) -> None:
        """`marks` are of the messages that the relay held on an earlier visit."""
        self.seals, self._changed = seals, changed
        self.held = {m: -math.inf for m in seals.messages() if mark(m) in marks}
        """When the relay last showed or accepted each."""
        self.forgotten: set[Message] = set()
        """What it was asked for, and lacked."""
        self.due = Reading.NEWS if seals.dates else Reading.ALL
        self.read_to = max(seals.dates.values(), default=0)
        self.not_before = -math.inf
        """Nothing is posted until then."""
        self.was_read = False
        self.trouble: Trouble | None = None
        self.check: asyncio.Future[Trouble | None] | None = None

    def want(self, reading: Reading) -> None:
        self.due = max(self.due, reading)

    def note(self, trouble: Trouble | None) -> None:
        old, self.trouble = self.trouble, trouble
        if (old and old.kind) != (trouble and trouble.kind):
            self._changed()

    def end_check(self, trouble: Trouble | None) -> None:
        if self.check:
            self.check.set_result(trouble)
        self.check = None

    def prune(self) -> None:
        current = set(self.seals.messages())
        self.held = {message: seen for message, seen in self.held.items() if message in current}
        self.forgotten &= current

    # What it lacks

    def unposted(self) -> list[Message]:
        """This person's. The log keeps only their latest, so no backlog builds up."""
        return [message for message in self.seals.own() if message not in self.held]

    def owed(self) -> list[tuple[Message, bool]]:
        """Each with whether it is a repair. Others post their own, unless the relay forgot."""
        own, sent = self.unposted(), self.seals.sent
        theirs = (m for m in self.seals.messages() if m in self.forgotten and m not in own)
        repairs = [(message, True) for message in theirs]
        return [(m, m in self.forgotten and m in sent) for m in own] + repairs

    def holds(self, message: Message, event: Event) -> None:
        is_first = message not in self.seals.sent
        self.held[message] = now()
        self.forgotten.discard(message)
        self.read_to = max(self.read_to, event.date)
        self.seals.note_date(message.author, event.date)
        if message in self.seals.log.messages.get(message.author, ()):
            self.seals.sent.add(message)
            if is_first and message.author == self.seals.log.me:
                self._changed()

    def take(self, event: Event) -> Message | None:
        message, is_news = self.seals.open(event.sealed)
        if message:
            self.holds(message, event)
        if is_news:
            self._changed()
        return message

    # Reading

    async def read(self, connection: Connection) -> None:
        reading, known, read_to = self.due, self.seals.messages(), self.read_to
        self.due = Reading.NONE
        try:
            await self._read(connection, reading)
        except Trouble:
            self.want(reading)
            self.read_to = read_to
            raise
        self.forgotten = {message for message in known if message not in self.held}
        if not self.was_read:
            self.was_read = True
            self._changed()

    async def shows(self, connection: Connection, message: Message) -> bool:
        """Does the relay still give it, or else a later message that has made it needless?"""
        rivals = self.seals.log.messages.get(message.author, ())
        shown = await self._ask(connection, {"authors": [message.author], "limit": len(rivals)})
        return message in shown or message not in self.seals.messages()

    async def _read(self, connection: Connection, reading: Reading) -> None:
        seals = self.seals
        since = 0 if reading is Reading.ALL else min(self.read_to + 1, seals.clock.now())
        asked = await self._read_back_to(connection, since)
        if reading is Reading.LATEST:
            self.held = {}
            await self._ask(connection, {"limit": 2 * LATEST})
        if reading is not Reading.ALL:
            asked.clear()
        while author := next((key for key in seals.authors() if key not in asked), ""):
            asked.add(author)
            rivals, after = seals.log.messages.get(author, []), seals.dates.get(author, 0) + 1
            if reading is Reading.LATEST and rivals and not rivals[-1].notes("can"):
                # After a reload, release 2 may date a move before many of its earlier ones.
                await self._ask(connection, {"authors": [author], "limit": PAGE})
            elif reading is Reading.LATEST or not rivals:
                await self._ask(connection, {"authors": [author], "limit": LATEST})
            elif any(message not in self.held for message in rivals):
                await self._ask(connection, {"authors": [author], "limit": len(rivals)})
            elif after < since:  # Their clock may be behind the others'.
                await self._ask(connection, {"authors": [author], "since": after, "limit": LATEST})

    async def _read_back_to(self, connection: Connection, since: int) -> set[str]:
        """Page by page, opening at most a page of each author's. Returns the authors."""
        opened, seen = Counter[str](), set[str]()
        filter: Json = {"#t": [self.seals.topic], "limit": PAGE}
        filter |= {"since": since} if since else {}
        for _ in range(MAX_PAGES):
            page = await connection.ask(filter)
            for event in page:
                if event.id not in seen and opened[event.author] < PAGE and self.take(event):
                    opened[event.author] += 1
                    seen.add(event.id)
            if len(page) < SHORT_PAGE:
                break
            # The oldest second may have been cut short, so it is asked for again.
            filter["until"] = min(page[-1].date, filter.get("until", math.inf) - 1)
        return set(opened)

    async def _ask(self, connection: Connection, filter: Json) -> list[Message | None]:
        events = await connection.ask({"#t": [self.seals.topic], **filter})
        return [self.take(event) for event in events[: filter["limit"]]]
