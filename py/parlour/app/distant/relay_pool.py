"""This tab's relays: one link to each, and what is worth knowing of them on the next visit."""

import asyncio
from collections.abc import Callable
from typing import Any

from parlour.app.distant.nostr import Trouble
from parlour.app.distant.relay_copy import Copy, mark
from parlour.app.distant.relay_link import Link
from parlour.app.distant.relay_waits import PostWaits
from parlour.app.distant.seals import Clock, Seals
from parlour.app.services import App
from parlour.app.storage.store import as_json, typed

NOTES = "relays"
"""In the store: the waits, and which messages each relay holds. Losing it costs some reading."""
SAVE_PAUSE = 1


class Pool:
    def __init__(self, app: App) -> None:
        self._app, self.clock = app, Clock(app.relays)
        self.links: dict[str, Link] = {}
        self._waits: dict[str, PostWaits] = {}
        self._tables: dict[str, dict[str, Copy]] = {}
        """By a game's name in the library, and by relay."""
        self._saving: asyncio.TimerHandle | None = None

    @classmethod
    def of(cls, app: App) -> "Pool":
        pool: Pool = app.relay_pool or cls(app)
        app.relay_pool = pool
        return pool

    def join(self, name: str, url: str, seals: Seals, changed: Callable[[], None]) -> Copy:
        notes, app = self._notes(), self._app
        if url not in self._waits:
            self._waits[url] = PostWaits()
            self._waits[url].restore(notes["waits"].get(url), app.relays.now())
        if url not in self.links:
            link = self.links[url] = Link(app.relays, url, self._waits[url], self._save_soon)
            link.needed = lambda: self._is_needed(url)
            app.lasting_tasks.start(url, link.run())
        held = notes["held"].get(name)
        marks = str(held.get(url, "")).split() if isinstance(held, dict) else []
        copy = self._tables.setdefault(name, {})[url] = Copy(seals, marks, changed)
        self.links[url].add(copy)
        return copy

    def leave(self, name: str) -> None:
        for url, copy in self._tables.pop(name, {}).items():
            link = self.links[url]
            del link.copies[copy.seals.topic]
            copy.end_check(Trouble("unreachable"))
            link.flush()
            if not link.copies:
                del self.links[url]
                self._app.lasting_tasks.cancel(url)
        asyncio.get_event_loop().call_soon(self._save)

    def _is_needed(self, url: str) -> bool:
        tables = (copies for copies in self._tables.values() if url in copies)
        return any(all(copy.trouble for copy in copies.values()) for copies in tables)

    def _notes(self) -> dict[str, Any]:
        return typed(self._app.store.fields(NOTES), {"waits": {}, "held": {}})

    def _save_soon(self) -> None:
        if not self._saving:
            self._saving = asyncio.get_event_loop().call_later(SAVE_PAUSE, self._save)

    def _save(self) -> None:
        """Over what other tabs have noted of the same relays and games, and beside the rest."""
        self._saving, store, notes = None, self._app.store, self._notes()
        date, games = self._app.relays.now(), set(store.names("game"))
        waits = {url: waits.stored(date) for url, waits in self._waits.items()}
        held = {name: marks for name, copies in self._tables.items() if (marks := _marks(copies))}
        notes = {
            "waits": {url: wait for url, wait in (notes["waits"] | waits).items() if wait},
            "held": {name: of for name, of in (notes["held"] | held).items() if name in games},
        }
        if not any(notes.values()):
            store.remove(NOTES)
        elif (text := as_json(notes)) != store.get(NOTES):
            store.put_if_room(NOTES, text)


def _marks(copies: dict[str, Copy]) -> dict[str, str]:
    """None of a table that nobody else has come to, which must leave nothing behind."""
    shared = ((url, copy) for url, copy in copies.items() if len(copy.seals.log.messages) > 1)
    return {url: " ".join(sorted(map(mark, copy.held))) for url, copy in shared}
