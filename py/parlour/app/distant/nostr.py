"""One socket to a relay, in the words of NIP-01. It decides nothing, and trusts nothing."""

import asyncio
import itertools
import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from parlour.app.platform import Json, Relays, Unreachable
from parlour.core.text import brief, storable

KIND = 8078
PATIENCE = 8
"""Seconds of silence after which an answer is given up."""
MAX_FRAME = 70_000
MAX_EVENTS = 100
"""Of one answer, whatever the relay makes of its limit."""
MAX_WORDS = 120
PREFIXES = ("rate-limited", "blocked", "pow", "restricted", "auth-required", "invalid")


class Trouble(Exception):
    """`kind` is one of `PREFIXES`, "error" for any other refusal, or one of `NO_REFUSALS`.

    `words` are the relay's own.
    """

    NO_REFUSALS = ("unreachable", "silent", "forgets")

    def __init__(self, kind: str, words: str = "") -> None:
        self.kind, self.words = kind, brief(storable(words), MAX_WORDS)

    @classmethod
    def refusal(cls, reason: object) -> Self:
        words = reason if isinstance(reason, str) else ""
        # rust-nostr's relay puts "blocked:" before whatever its operator's policy says.
        found = re.match(rf"(?:blocked: *)?({'|'.join(PREFIXES)})(:|$)", words.strip().lower())
        return cls(found[1] if found else "error", words)


class Event(NamedTuple):
    """The outside of a seal. None of it is to be believed until the seal has been opened."""

    id: str
    author: str
    date: int
    topic: str
    sealed: str

    @classmethod
    def read(cls, sealed: str) -> Self | None:
        try:
            fields = json.loads(sealed)
            outside = fields["id"], fields["pubkey"], fields["created_at"], fields["tags"][0][1]
        except (ValueError, TypeError, LookupError, RecursionError):
            return None
        return cls(*outside, sealed) if [*map(type, outside)] == [str, str, int, str] else None


class Connection:
    """It is asked one thing at a time, with one filter, while one subscription stays open."""

    def __init__(self, heard: Callable[[Event], None], ended: Callable[[], None]) -> None:
        self._heard, self._ended = heard, ended
        self._numbers = map(str, itertools.count(1))
        self._live: list[str] = []
        self._asked = self._notice = self._ping = ""
        self._events: list[Event] = []
        self._answered = asyncio.Event()
        self._refusal: Trouble | None = None
        self.broken: Trouble | None = None
        self.last_heard = asyncio.get_event_loop().time()

    async def open(self, relays: Relays, url: str) -> None:
        try:
            self._socket = relays.connect(url, self._answered.set, self._receive, self._break)
        except Unreachable:
            raise Trouble("unreachable") from None
        try:
            await self._answer()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._socket.close()

    async def listen(self, topics: list[str]) -> None:
        """To whatever arrives from now on, however it is dated.

        nostr-rs-relay does not answer a limit of 0, and others take that for no limit.
        """
        self._live.append(name := next(self._numbers))
        await self._request(name, "REQ", name, {"kinds": [KIND], "#t": topics, "limit": 1})
        while len(self._live) > 1:
            self._send("CLOSE", self._live.pop(0))

    async def ask(self, filter: Json) -> list[Event]:
        """What the relay holds, newest first."""
        name = next(self._numbers)
        await self._request(name, "REQ", name, {"kinds": [KIND], **filter})
        self._send("CLOSE", name)
        return sorted(self._events, key=lambda event: -event.date)

    async def ping(self) -> None:
        """A page cannot send a socket's own ping, so it asks for what cannot exist."""
        self._ping = name = next(self._numbers)
        await self._request(name, "REQ", name, {"kinds": [KIND], "until": 1, "limit": 1})
        self._send("CLOSE", name)

    async def publish(self, event: Event) -> Trouble | None:
        """A refusal is returned, since the connection is none the worse for it."""
        await self._request(event.id, "EVENT", json.loads(event.sealed))
        return self._refusal

    def _send(self, *frame: object) -> None:
        if not self.broken:
            self._socket.send(json.dumps(frame, separators=(",", ":")))

    async def _request(self, name: str, *frame: object) -> None:
        self._asked, self._notice, self._events, self._refusal = name, "", [], None
        self._answered.clear()
        self._send(*frame)
        await self._answer()

    async def _answer(self) -> None:
        while not (self.broken or self._answered.is_set()):
            so_far = len(self._events)
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._answered.wait()
            except TimeoutError:
                if len(self._events) == so_far and not self._answered.is_set():
                    # strfry and nostr-rs-relay refuse some requests with a notice alone.
                    said = self._notice
                    raise (Trouble.refusal(said) if said else Trouble("silent")) from None
        if self.broken:
            raise self.broken

    def _break(self, trouble: Trouble | None = None) -> None:
        self.broken = self.broken or trouble or Trouble("unreachable")
        self._answered.set()
        self._ended()

    def _receive(self, text: str) -> None:
        self.last_heard = asyncio.get_event_loop().time()
        try:
            frame: Any = json.loads(text) if len(text) <= MAX_FRAME else None
            if frame[0] == "EVENT":  # In one spelling, whichever relay it came from.
                frame[2] = json.dumps(frame[2], separators=(",", ":"), sort_keys=True)
        except (ValueError, TypeError, LookupError, RecursionError):
            return
        match frame:
            case ["EVENT", str(name), str(sealed)]:
                event = Event.read(sealed)
                if event and name in self._live:
                    self._heard(event)
                elif event and name == self._asked and len(self._events) < MAX_EVENTS:
                    self._events.append(event)
            case ["EOSE", self._asked, *_]:
                self._finish()
            # nostr-relay leaves out the id of an event that it refuses.
            case ["OK", self._asked | "", accepted, *rest] if len(self._asked) == 64:
                reason = rest[0] if rest else ""
                has_it = accepted is True or str(reason).startswith("duplicate:")
                self._refusal = None if has_it else Trouble.refusal(reason)
                self._finish()
            case ["CLOSED", self._ping, *_] if self._ping == self._asked:
                self._finish()  # To refuse a ping is to answer it.
            case ["CLOSED", str(name), *rest] if name in (self._asked, *self._live):
                self._break(Trouble.refusal(rest[0] if rest else ""))
            case ["NOTICE", str(words), *_]:
                self._notice = words

    def _finish(self) -> None:
        self._asked = ""
        self._answered.set()
