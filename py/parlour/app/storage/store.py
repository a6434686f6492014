"""Text under Parlour's own keys in local storage."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol

PREFIX = "parlour:"
BIN = "bin"
"""Entries of this kind give up their room, in the order of their names."""
SUMMARY, REVIEW = "summary", "review"
"""A kind of entry and a field of `about` that can be worked out again, and so give way first."""


class Disk(Protocol):
    @property
    def spare(self) -> "Disk | None":
        """Room of this tab's own, which outlasts a reload."""

    def fullness(self) -> float:
        """From 0 to 1."""

    def keys(self) -> Iterable[str]: ...

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> bool:
        """False if there was no room."""

    def remove(self, key: str) -> None: ...


class Store:
    """There is no disk where storage is blocked, or in an embed.

    Fields and marks are merged into whatever is stored at the time, so no tab undoes another's
    change. Those that find no room wait in this tab.
    """

    def __init__(self, disk: Disk | None, evicted: Callable[[], None] = lambda: None) -> None:
        self._disk, self._evicted = disk, evicted
        self._spare = disk.spare if disk is not None else None
        self._spared = set(self._spare.keys() if self._spare is not None else ())
        self.waiting: dict[str, Any] = {
            name: held if isinstance(held, dict) else set(held)
            for name, held in self.held("waiting").items()
        }
        """What has found no room: fields as a dictionary, or marks as a set."""
        self._reviews: dict[str, Any] = {}
        """Those that have no room on the disk, by the name of their `about`."""
        self._no_review_stored = False

    @property
    def blocked(self) -> bool:
        return self._disk is None

    def fullness(self) -> float:
        return self._disk.fullness() if self._disk is not None else 0

    def names(self, *kinds: str) -> list[str]:
        """Every name that is "kind" or "kind:…", for these kinds."""
        keys = self._disk.keys() if self._disk is not None else ()
        stored = (key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX))
        names = dict.fromkeys((*stored, *self.waiting))
        return [name for name in names if name.partition(":")[0] in kinds]

    # Text, which is written now or not at all

    def get(self, name: str) -> str | None:
        return self._disk.get(PREFIX + name) if self._disk is not None else None

    def put_if_room(self, name: str, text: str) -> bool:
        return self._disk is not None and self._disk.set(PREFIX + name, text)

    def put(self, name: str, text: str, use_bin: bool = True) -> bool:
        """False if there is no room even without the bin, which is then left as it was."""
        if self.put_if_room(name, text) or any(
            self.put_if_room(name, text) for _ in self._drop_caches()
        ):
            return True
        binned = {}
        for id in sorted(self.names(BIN)) if use_bin else ():
            binned[id] = self.get(id) or ""
            self.remove(id)
            if self.put_if_room(name, text):
                self._evicted()
                return True
        for id, kept in binned.items():
            self.put_if_room(id, kept)
        return False

    def _drop_caches(self) -> Iterator[None]:
        """One at a time."""
        for name in self.names(SUMMARY):
            self.remove(name)
            yield
        for name in () if self._no_review_stored else self.names("about"):
            if f'"{REVIEW}":' in (text := self.get(name) or "") and REVIEW in object_in(text):
                fields = object_in(text)
                self._reviews[name] = fields.pop(REVIEW)
                self.put_if_room(name, as_json(fields))
                yield
        self._no_review_stored = True

    def remove(self, name: str) -> None:
        self.waiting.pop(name, None)
        self._reviews.pop(name, None)
        self.hold("waiting", name, None)
        if self._disk is not None:
            self._disk.remove(PREFIX + name)

    # What has no room, kept through a reload

    def hold(self, shelf: str, name: str, value: object) -> None:
        """With None, it is held no longer."""
        key = f"{PREFIX}{shelf}:{name}"
        if self._spare is not None and value is not None:
            self._spared.add(key)
            self._spare.set(key, json.dumps(value, default=sorted))
        elif self._spare is not None and key in self._spared:
            self._spared.remove(key)
            self._spare.remove(key)

    def held(self, shelf: str) -> dict[str, Any]:
        start, spare = f"{PREFIX}{shelf}:", self._spare
        keys = sorted(key for key in self._spared if key.startswith(start))
        texts = {key.removeprefix(start): spare and spare.get(key) for key in keys}
        return {name: json.loads(text) for name, text in texts.items() if text}

    # Fields and marks

    def fields(self, name: str) -> dict[str, Any]:
        """A stored JSON object. A damaged one is empty."""
        review = {REVIEW: self._reviews[name]} if name in self._reviews else {}
        return {**object_in(self.get(name)), **review, **self.waiting.get(name, {})}

    def set_fields(self, name: str, fields: Mapping[str, object]) -> None:
        self.waiting.setdefault(name, {}).update(fields)
        self._merge(name)

    def put_fields(self, name: str, fields: dict[str, Any]) -> bool:
        """In place of those that are there, now or not at all. A review takes only idle room."""
        made = {key: value for key, value in fields.items() if key != REVIEW}
        self._reviews.pop(name, None)
        if REVIEW in fields:
            if self.put_if_room(name, as_json(fields)):
                self._no_review_stored = False
                return True
            self._reviews[name] = fields[REVIEW]
        kind, _, record = name.partition(":")
        return self.put(name, as_json(made), kind != "about" or self.get(record) is not None)

    def marks(self, name: str) -> set[str]:
        return {*(self.get(name) or "").split(), *self.waiting.get(name, ())}

    def add_marks(self, name: str, marks: Iterable[str]) -> None:
        self.waiting.setdefault(name, set()).update(marks)
        self._merge(name)

    def retry(self) -> None:
        self._no_review_stored = False
        for name in list(self.waiting):
            self._merge(name)

    def _merge(self, name: str) -> None:
        if isinstance(self.waiting[name], set):
            stored = self.put(name, " ".join(sorted(self.marks(name))))
        else:
            stored = self.put_fields(name, self.fields(name))
        if stored:
            del self.waiting[name]
        self.hold("waiting", name, self.waiting.get(name))


def as_json(fields: Mapping[str, object]) -> str:
    return json.dumps(fields, separators=(",", ":"))


def object_in(text: str | bytes | None) -> dict[str, Any]:
    try:
        found = json.loads(text or "{}")
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def typed(fields: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Whatever is missing or of the wrong type takes its default."""
    return {
        key: fields[key] if type(fields.get(key)) is type(default) else default
        for key, default in defaults.items()
    }
