"""Deleted records. They stay until they are restored, or the store needs their room."""

import os
from typing import Any, NamedTuple

from parlour.app.storage.store import BIN, Store, as_json, object_in, typed
from parlour.app.storage.summary import NOUNS


class Binned(NamedTuple):
    id: str
    name: str
    """What it was stored as."""
    text: str
    about: dict[str, Any]


class Bin:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, name: str, text: str, about: dict[str, Any], time: int) -> Binned:
        """What is returned can be restored even after its room has gone."""
        binned = Binned(f"{BIN}:{time:015}{os.urandom(2).hex()}", name, text, about)
        self._store.put(binned.id, as_json({"name": name, "text": text, "about": about}))
        return binned

    def has(self, binned: Binned) -> bool:
        return self._store.get(binned.id) is not None

    def ids(self) -> list[str]:
        """Latest first."""
        return sorted(self._store.names(BIN), reverse=True)

    def get(self, id: str) -> Binned:
        stored = self._store.get(id) or ""
        whole: dict[str, Any] = {"name": "game:damaged", "text": stored, "about": {}}
        binned = Binned(id, **typed(object_in(stored), whole))
        return binned if binned.name.partition(":")[0] in NOUNS else Binned(id, **whole)

    def latest(self, name: str) -> Binned | None:
        return next((binned for binned in map(self.get, self.ids()) if binned.name == name), None)

    def discard(self, id: str) -> None:
        self._store.remove(id)
