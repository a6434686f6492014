"""How long a relay is left alone, after each thing that it may do."""

import asyncio
import contextlib
import math
from collections import deque
from typing import Any, NamedTuple

from parlour.app.distant.nostr import Trouble

MINUTE, HOUR = 60, 3600
WAITS = {
    "rate-limited": MINUTE,
    **dict.fromkeys(("blocked", "pow", "restricted", "auth-required"), HOUR),
}
FIRST_WAIT = 15
"""After any other refusal. It doubles with each in a row, up to an hour."""
GAP = 20
"""Seconds between posts for each time that a relay has said to slow down, up to a minute.

Two players at one address then post 6 a minute. It holds until an hour has passed without that.
"""
REPAIRS = 4
"""How many forgotten messages are given again in a minute, to leave room for moves."""
RETRY_NEEDED, RETRY_SPARE = 15, 600
"""The longest wait to connect again: while a game has no other relay, and while it has."""


def now() -> float:
    return asyncio.get_event_loop().time()


def reconnection(trouble: Trouble, failures: int, needed: bool) -> float:
    """Seconds to wait, after this many failures in a row."""
    longest = RETRY_NEEDED if needed and trouble.kind in Trouble.NO_REFUSALS else RETRY_SPARE
    return WAITS.get(trouble.kind) or min(1 << min(failures - 1, 10), longest)


class Wait(NamedTuple):
    trouble: Trouble
    began: float
    ends: float
    strikes: int = 1


class PostWaits:
    """When one relay may next be given an event. Reading it goes on regardless."""

    def __init__(self) -> None:
        self._waits: dict[str, Wait] = {}
        """By topic, for `invalid:`, which is about one table's event; or "" for all."""
        self._gap, self._slowed = 0, -math.inf
        self._repairs = deque([-math.inf] * REPAIRS, REPAIRS)
        self.last_accepted = -math.inf

    def wait(self, topic: str) -> Wait | None:
        waits = (self._waits.get(key) for key in ("", topic))
        return max((w for w in waits if w and w.ends > now()), key=lambda w: w.ends, default=None)

    def next_post(self, topic: str, repair: bool) -> float:
        wait, gap = self.wait(topic), self._gap * (now() < self._slowed + HOUR)
        paced = self._repairs[0] + MINUTE if repair else -math.inf
        return max(wait.ends if wait else -math.inf, self.last_accepted + gap, paced)

    def repairing(self) -> None:
        self._repairs.append(now())

    def accepted(self, topic: str) -> None:
        self.last_accepted = now()
        for key in ("", topic):
            self._waits.pop(key, None)

    def refused(self, topic: str, trouble: Trouble) -> None:
        key = topic if trouble.kind == "invalid" else ""
        strikes = self._waits[key].strikes + 1 if key in self._waits else 1
        seconds = WAITS.get(trouble.kind) or min(FIRST_WAIT << min(strikes - 1, 10), HOUR)
        if trouble.kind == "invalid" and strikes == 1:
            seconds = 0  # The clock has just been corrected.
        if trouble.kind == "rate-limited":
            self._gap = min(self._gap * (now() < self._slowed + HOUR) + GAP, MINUTE)
            self._slowed = now()
        self._waits[key] = Wait(trouble, now(), now() + seconds, strikes)

    def shorten(self) -> None:
        """A player has asked. However often they do, that costs one refusal a minute."""
        for key, wait in self._waits.items():
            if wait.began + MINUTE <= now():
                self._waits[key] = wait._replace(ends=now())

    def stored(self, date: float) -> list[object] | None:
        """What a reload must not forget. `date` is the device's time."""
        wait, offset = self._waits.get(""), date - now()
        slowed = round(self._slowed + offset) if now() < self._slowed + HOUR else 0
        if wait and wait.ends > now():
            times = round(wait.began + offset), math.ceil(wait.ends + offset)
            return [self._gap, slowed, wait.trouble.words, *times]
        return [self._gap, slowed] if slowed else None

    def restore(self, stored: Any, date: float) -> None:
        """The device's clock may have been put back since."""
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            gap, slowed, *wait = stored
            self._gap, self._slowed = min(int(gap), MINUTE), now() - max(date - int(slowed), 0)
            words, began, ends = wait
            start = now() - max(date - int(began), 0)
            seconds = min(int(ends) - int(began), HOUR)
            self._waits[""] = Wait(Trouble.refusal(words), start, start + seconds)
