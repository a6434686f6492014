"""A table's messages in their seals, and the dates that those bear."""

import asyncio
import re

from parlour.app.distant.invitation import Invitation
from parlour.app.distant.messages import Message
from parlour.app.distant.nostr import Event
from parlour.app.distant.shared_log import MAX_KEYS, SharedLog
from parlour.app.platform import Relays

EARLY = 30
"""Seconds by which dates start early, so that each of a burst can be later than the last."""
LIFE = 365 * 86_400
"""Seconds until a relay may delete an event. Only its author can renew it."""
FRESH = 60
"""Seconds for which one seal serves every relay."""
REMEMBERED = 200
"""How many opened seals are kept, since each relay gives the same ones."""


class Clock:
    """The device's, until a relay has called an event invalid."""

    def __init__(self, relays: Relays) -> None:
        self._relays, self._skew = relays, 0.0
        self._told: float | None = None
        self._asking = asyncio.Lock()
        self._asked = -float("inf")

    def now(self) -> int:
        return int(self._relays.now() + self._skew)

    async def correct(self) -> None:
        """By the site's server. A time that it gives twice is a cache's, and worth nothing."""
        async with self._asking:
            if (moment := asyncio.get_event_loop().time()) < self._asked + 10:
                return
            self._asked = moment
            if (told := await self._relays.host_time()) is not None:
                self._skew = 0 if told == self._told else told - self._relays.now()
                self._told = told


class Seals:
    def __init__(
        self, relays: Relays, clock: Clock, invitation: Invitation, key: str, log: SharedLog
    ) -> None:
        self._relays, self.clock, self._key, self.log = relays, clock, key, log
        self._secret, self.topic = invitation.secret, invitation.topic
        self.sealed: dict[Message, str] = {}
        self.sent: set[Message] = set()
        """Those that some relay has shown or accepted."""
        self.dates: dict[str, int] = {}
        """Of each author's latest event that is known to have left their device."""
        self._last_date = 0
        """Of this person's latest seal, which may have been refused."""
        self._fresh: dict[Message, tuple[Event, float]] = {}
        self._opened: dict[str, Message | None] = {}

    def messages(self) -> list[Message]:
        return [message for rivals in self.log.messages.values() for message in rivals]

    def own(self) -> list[Message]:
        return self.log.messages.get(self.log.me, [])

    def authors(self) -> list[str]:
        """The keys that have been heard from, and those that any message names."""
        log = self.log
        named = " ".join((log.host, *log.holders, *log.messages, *map(str, self.messages())))
        return [*dict.fromkeys(re.findall("[0-9a-f]{64}", named))][: 2 * MAX_KEYS]

    def restore(self, message: Message, sealed: str, sent: bool) -> None:
        """As it was stored, by another tab or on an earlier visit."""
        self.sent |= {message} if sent else set()
        if sealed and not self.sealed.get(message):
            self.sealed[message] = sealed
            if (event := Event.read(sealed)) and (sent or message.author != self.log.me):
                self.note_date(message.author, event.date)
            elif event:
                self._last_date = max(self._last_date, event.date)

    def prune(self) -> None:
        current = set(self.messages())
        self.sent &= current
        self.sealed = {m: sealed for m, sealed in self.sealed.items() if m in current}
        self._fresh = {m: fresh for m, fresh in self._fresh.items() if m in current}

    def note_date(self, author: str, date: int) -> None:
        self.dates[author] = max(date, self.dates.get(author, 0))

    def open(self, sealed: str) -> tuple[Message | None, bool]:
        """Take in what a relay or a link has brought. Also says whether it was news."""
        if sealed not in self._opened:
            found = self._relays.unseal(self._secret, self.topic, sealed)
            self._remember(sealed, Message.read(*found) if found else None)
        if (message := self._opened[sealed]) is None:
            return None, False
        is_news, event = self.log.receive([message]), Event.read(sealed)
        if is_news or (event and event.date > self.dates.get(message.author, 0)):
            self.sealed[message] = sealed
        if event:
            self.note_date(message.author, event.date)
        return message, is_news

    def _remember(self, sealed: str, message: Message | None) -> None:
        if len(self._opened) >= REMEMBERED:
            del self._opened[next(iter(self._opened))]
        self._opened[sealed] = message

    def event(self, message: Message) -> Event | None:
        """To give to a relay. Only its author can seal a message anew."""
        if message.author != self.log.me:
            return Event.read(self.sealed.get(message, ""))
        moment, last = asyncio.get_event_loop().time(), self.dates.get(self.log.me, 0)
        event, made = self._fresh.get(message, (None, 0))
        if event and moment < made + FRESH and event.date >= last:
            return event
        # Relays give an author's latest events by date, so dates must rise whatever the clock does.
        date = self._last_date = max(self.clock.now() - EARLY, last + 1, self._last_date + 1)
        sealed = self._relays.seal(
            self._secret, self._key, self.topic, message.text(), date, date + LIFE
        )
        self.sealed[message] = sealed
        self._remember(sealed, message)
        if event := Event.read(sealed):
            self._fresh[message] = event, moment
        return event

    async def redate(self, refused: Event) -> None:
        """After `invalid:`. A date that no relay has taken binds nobody."""
        await self.clock.correct()
        if any(event == refused for event, _ in self._fresh.values()):
            self._fresh.clear()
            self._last_date = min(self._last_date, self.clock.now() - EARLY)
