"""Relays that speak NIP-01 and misbehave to order, and sealing that only pretends.

`e2e/relays.py` serves the same `Relay` on loopback.
"""

import asyncio
import hashlib
import json
from collections import defaultdict

RELAYS = ["wss://one.invalid", "wss://two.invalid"]
LAG = 0.01
"""Seconds that a frame takes, either way."""
EPOCH = 1_800_000_000
MAX_FILTERS = 3


def true_time():
    return EPOCH + asyncio.get_event_loop().time()


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def fields_of(sealed):
    try:
        return json.loads(sealed)
    except ValueError:
        return {}


def fits(event, filter):
    return (
        bool(event)
        and event["pubkey"] in filter.get("authors", [event["pubkey"]])
        and event["tags"][0][1] in filter.get("#t", [event["tags"][0][1]])
        and filter.get("since", 0) <= event["created_at"] <= filter.get("until", 2**40)
    )


class Throttle:
    """So many posts a minute from one address, counted as strfry's plugin noteguard counts them.

    The tenth refusal is a ban, however long ago the others were.
    """

    def __init__(self, a_minute=8):
        self.a_minute = self.tokens = a_minute
        self.last, self.refusals = None, 0

    @property
    def banned(self):
        return self.refusals >= 10

    def __call__(self, event, now):
        if self.banned:
            return "blocked: banned for too many refusals"
        if self.last is not None:
            earned = int(min(now - self.last, 60)) * self.a_minute // 60
            self.tokens = max(0, min(self.tokens + earned - 1, self.a_minute - 1))
        if not self.tokens:
            self.refusals += 1
            return "rate-limited: slow down"
        self.last = now
        return ""


def on_time(event, now):
    return "invalid: the date is too far off" * (not -600 < event["created_at"] - now < 3)


class Relay:
    def __init__(self, now=true_time):
        self.now, self.events, self.connections = now, [], []
        """`connections` has all that there have been."""
        self.fault = ""
        """One of down, hangs, refuses, drops, deaf, repeats and reverses."""
        self.policy = lambda event, now: ""
        """The reason to refuse a post, if there is one."""
        self.closes = ""
        """The reason to refuse every subscription."""
        self.max_limit = 500
        self.posts, self.requests, self.bytes = [], [], 0

    def go_down(self):
        self.fault = "down"
        for connection in self.connections:
            connection.drop()

    def take(self, sealed):
        self.events.append(sealed)
        event, times = fields_of(sealed), {"repeats": 2, "deaf": 0}.get(self.fault, 1)
        for connection in self.connections * times:
            for name, filters in connection.subscriptions.items():
                if not event or any(fits(event, filter) for filter in filters):
                    self.tell(connection, "EVENT", name, event or sealed)

    def tell(self, connection, *frame):
        text = json.dumps(frame, separators=(",", ":"))
        self.bytes += len(text) + 4
        connection.deliver(text)

    def hear(self, connection, text):
        self.bytes += len(text) + 8
        if self.fault == "down":
            connection.drop()
        match json.loads(text) if self.fault not in ("down", "hangs") else None:
            case ["EVENT", event]:
                self.tell(connection, "OK", event["id"], *self._post(event))
            case ["REQ", name, *filters]:
                self._request(connection, name, filters)
            case ["CLOSE", name]:
                connection.subscriptions.pop(name, None)

    def _post(self, event):
        self.posts.append(event)
        if any(fields_of(held).get("id") == event["id"] for held in self.events):
            return True, "duplicate: have it"
        reason = "error: broken" if self.fault == "refuses" else self.policy(event, self.now())
        if not reason and self.fault != "drops":
            self.take(json.dumps(event))
        return not reason, reason

    def _request(self, connection, name, filters):
        self.requests.append(filters)
        if reason := self.closes or "error: too many filters" * (len(filters) > MAX_FILTERS):
            self.tell(connection, "CLOSED", name, reason)
            return
        connection.subscriptions[name] = filters
        for filter in filters:
            found = [event for event in map(fields_of, self.events) if fits(event, filter)]
            found.sort(key=lambda event: (-event["created_at"], event["id"]))
            found = found[: min(filter.get("limit", self.max_limit), self.max_limit)]
            for event in found[:: -1 if self.fault == "reverses" else 1]:
                self.tell(connection, "EVENT", name, event)
        self.tell(connection, "EOSE", name)


class Socket:
    def __init__(self, relay, opened, received, closed):
        self.relay, self._received, self._closed = relay, received, closed
        self.subscriptions, self.closed = {}, False
        self.dead = False
        """Nothing passes, and neither end is told."""
        self._up, self._down = [], []
        if relay.fault != "hangs":
            self._later(opened)

    def _later(self, act):
        asyncio.get_event_loop().call_later(LAG, lambda: self.closed or self.dead or act())

    def send(self, text):
        self._up.append(text)
        self._later(lambda: self.relay.hear(self, self._up.pop(0)))

    def deliver(self, text):
        self._down.append(text)
        self._later(lambda: self._received(self._down.pop(0)))

    def drop(self):
        if not self.closed:
            asyncio.get_event_loop().call_later(LAG, self._closed)
        self.close()

    def close(self):
        self.closed, self.subscriptions = True, {}


def network():
    return defaultdict(Relay)


class FakeRelays:
    """One device's way to the relays."""

    def __init__(self, relays):
        self.relays, self.sockets, self._asleep = relays, [], False
        self.clock_error = 0
        self.host_date, self.times_asked = true_time, 0
        self._last_date = 0

    @property
    def asleep(self):
        return self._asleep

    @asleep.setter
    def asleep(self, asleep):
        self._asleep = asleep
        for socket in self.sockets * asleep:
            socket.drop()

    def usual_relays(self):
        return RELAYS

    async def open(self):
        await asyncio.sleep(LAG)

    def now(self):
        return true_time() + self.clock_error

    async def host_time(self):
        self.times_asked += 1
        await asyncio.sleep(LAG)
        return self.host_date()

    def public_key(self, key):
        return digest(key)

    def seal(self, secret, key, topic, text, date=None, expiry=None):
        """A test may leave out the times."""
        self._last_date = date = date or max(int(self.now()) - 30, self._last_date + 1)
        signed = [digest(key), text]
        tags = [["t", topic], *[["expiration", str(expiry)]] * bool(expiry)]
        event = {"pubkey": digest(key), "created_at": date, "kind": 8078, "tags": tags}
        mark = digest(str([secret, topic, signed]))
        # NIP-44 and base64 make a text about half as long again.
        event |= {"content": text, "sig": mark * 2, "filling": "." * (len(text) // 3 + 90)}
        return json.dumps({"id": digest(str(event)), **event})

    def unseal(self, secret, topic, sealed):
        match fields_of(sealed):
            case {"sig": str(sig), "pubkey": author, "content": text}:
                mark = sig[:64]
            case [mark, author, text]:  # As the fixtures have them.
                pass
            case _:
                return None
        return (author, text) if mark == digest(str([secret, topic, [author, text]])) else None

    def connect(self, url, opened, received, closed):
        assert url.endswith(".invalid"), f"a test named a real relay: {url}"
        relay = self.relays[url]
        self.sockets.append(socket := Socket(relay, opened, received, closed))
        if self.asleep or relay.fault == "down":
            socket.drop()
        else:
            relay.connections.append(socket)
        return socket

    def qr_code(self, text):
        return [[True, False], [False, True]]
