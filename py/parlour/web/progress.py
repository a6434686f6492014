"""Which lessons and puzzles have been done."""

from parlour.web.saves import checksum
from parlour.web.store import Store


class Progress:
    """Each is remembered by a checksum of its text, so a list can grow or be reordered."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, f"done:{name}"

    def marks(self) -> set[str]:
        return set((self._store.get(self._name) or "").split())

    def finish(self, text: str) -> None:
        self._store.set(self._name, " ".join(sorted(self.marks() | {mark(text)})))


def mark(text: str) -> str:
    return f"{checksum(text):08x}"
