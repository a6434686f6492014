"""Relays in memory, and sealing that only pretends, for tests of all that lies above them."""

import asyncio
import hashlib
import json
from collections import defaultdict

from parlour.app.platform import Unreachable

RELAYS = ["wss://one.invalid", "wss://two.invalid"]
LAG, PATIENCE = 0.02, 5


class Relay:
    def __init__(self):
        self.events, self.connections = [], []
        self.fault = ""
        """One of down, hangs, refuses, repeats and reverses."""

    def go_down(self):
        self.fault = "down"
        for connection in self.connections:
            connection.close()

    async def answer(self):
        await asyncio.sleep(PATIENCE if self.fault == "hangs" else LAG)
        if self.fault in ("down", "hangs"):
            raise Unreachable

    def take(self, sealed):
        self.events.append(sealed)
        for connection in self.connections * (2 if self.fault == "repeats" else 1):
            asyncio.get_event_loop().call_later(LAG, connection.hear, sealed)


class Connection:
    def __init__(self, relay, post, hear):
        self.relay, self.post, self._hear, self.closed = relay, post, hear, False

    def hear(self, sealed):
        if not (self.closed or self.post.asleep):
            self._hear(sealed)

    async def publish(self, sealed):
        await self.relay.answer()
        if self.closed or self.post.asleep or self.relay.fault == "refuses":
            raise Unreachable
        self.relay.take(sealed)

    def close(self):
        self.closed = True


def network():
    return defaultdict(Relay)


class FakeRelays:
    def __init__(self, relays):
        self.relays, self.asleep = relays, False

    def usual_relays(self):
        return RELAYS

    async def open(self):
        await asyncio.sleep(LAG)

    def public_key(self, key):
        return hashlib.sha256(key.encode()).hexdigest()

    def seal(self, secret, key, topic, text):
        signed = [self.public_key(key), text]
        return json.dumps([self.public_key(str([secret, topic, signed])), *signed])

    def unseal(self, secret, topic, sealed):
        try:
            mark, *signed = json.loads(sealed)
        except ValueError:
            return None
        return tuple(signed) if mark == self.public_key(str([secret, topic, signed])) else None

    async def connect(self, url, topic, authors, heard):
        assert url.endswith(".invalid"), f"a test named a real relay: {url}"
        relay = self.relays[url]
        await relay.answer()
        if self.asleep:
            raise Unreachable
        relay.connections.append(connection := Connection(relay, self, heard))
        for sealed in relay.events[:: -1 if relay.fault == "reverses" else 1]:
            heard(sealed)
        return connection

    def qr_code(self, text):
        return [[True, False], [False, True]]
