"""Games, studies and score sheets. Each is a plain record, stored as `KIND:KEY`.

Beside it, `about:KIND:KEY` holds what is its owner's alone and is never compared or sent, and
`summary:KIND:KEY` caches what a list shows, so that 500 games need not be replayed.
"""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from parlour.api import load
from parlour.app.storage import versions
from parlour.app.storage.bin import Bin, Binned
from parlour.app.storage.store import REVIEW, Store, as_json, object_in, typed
from parlour.app.storage.summary import NOUNS, Summary
from parlour.core.errors import Error, NewerFormat
from parlour.core.language import msg
from parlour.core.text import checksum
from parlour.match import AnyMatch

KINDS = tuple(NOUNS)
REPLAYED = 20
"""How many of the latest games Home replays, if their summaries have given up their room."""
LAST_DATE = 253_402_000_000_000
"""The end of the year 9999, in milliseconds."""


class Entry:
    """A record as one tab has it."""

    def __init__(self, name: str, text: str, known: str | None) -> None:
        self.name, self.text = name, text
        self.known = known
        """What the store held when this tab last read or wrote it."""


class Library:
    def __init__(self, store: Store, tell: Callable[[str], None] = lambda news: None) -> None:
        """`tell` is told "stored" and "forked"."""
        self.store, self.bin, self._tell = store, Bin(store), tell
        held = store.held("unsaved")
        self.unsaved = {name: Entry(name, *texts) for name, texts in held.items()}
        """What has found no room, and is only in this tab."""
        self._written = {name: entry.text for name, entry in self.unsaved.items()}
        """The text that each of those last had."""
        self._export = ""
        self._summaries: dict[str, Summary] = {}
        self._clock = 0

    @property
    def trouble(self) -> str:
        """Why not everything is saved, as a `Message`; or "" if it is."""
        if self.store.blocked:
            return msg("this browser blocks storage")
        return msg("this browser’s storage is full") if self.unsaved or self.store.waiting else ""

    def is_saved(self, name: str) -> bool:
        return name not in self.unsaved and f"about:{name}" not in self.store.waiting

    # Reading

    def names(self, *kinds: str) -> list[str]:
        kinds = kinds or KINDS
        waiting = (name for name in self.unsaved if kind_of(name) in kinds)
        return list(dict.fromkeys((*self.store.names(*kinds), *waiting)))

    def text(self, name: str) -> str | None:
        return self.unsaved[name].text if name in self.unsaved else self.store.get(name)

    def open(self, name: str) -> Entry | None:
        if (text := self.text(name)) is None:
            return None
        return self.unsaved.get(name) or Entry(name, text, text)

    def about(self, name: str) -> dict[str, Any]:
        """`time` and `name` are always there. Screens keep fields of their own in it too."""
        fields = self.store.fields(f"about:{name}")
        if "time" not in fields:
            fields["time"] = self.store.fields(_card(name)).get("time")
        fields |= typed(fields, {"time": 0, "name": ""})
        return fields if 0 <= fields["time"] < LAST_DATE else fields | {"time": 0}

    def latest(self, *kinds: str) -> Iterator[Summary]:
        """The readable records, latest first. Each is replayed only if its summary is stale."""
        return (found for found in map(self.summary, self.by_time(*kinds)) if not found.fault)

    def by_time(self, *kinds: str) -> list[str]:
        return sorted(self.names(*kinds), key=lambda name: (-self.about(name)["time"], name))

    def unfinished(self) -> dict[str, Summary]:
        """For each game, the latest that has begun and is still in play."""
        found: dict[str, Summary] = {}
        for place, name in enumerate(self.by_time("game")):
            summary = self.cached_summary(name)
            # Release 1's card says whether a game is over, which spares replaying those that are.
            if (
                not summary
                and place < REPLAYED
                and not self.store.fields(_card(name)).get("winners")
            ):
                summary = self.summary(name)
            if summary and summary.to_move and summary.moves and not is_distant(name):
                found.setdefault(summary.game, summary)
        return found

    def distant_games(self) -> list[tuple[str, dict[str, Any]]]:
        """Those that are not yet settled, and then the others; the latest of each first."""
        found = ((name, self.about(name)) for name in self.names("game") if is_distant(name))
        return sorted(found, key=lambda item: (not is_unsettled(item[1]), -item[1]["time"]))

    def cached_summary(self, name: str) -> Summary | None:
        wanted = checksum(record := self.text(name) or "")
        summary = self._summaries.get(name)
        if not (summary and summary.checksum == wanted):
            summary = Summary.read(name, self.store.get(f"summary:{name}") or "", record)
        if not (summary and summary.checksum == wanted):
            return None
        self._summaries[name] = summary
        return summary.filed(self.about(name))

    def summary(self, name: str) -> Summary:
        if summary := self.cached_summary(name):
            return summary
        self._index(summary := summarise(name, self.text(name) or ""))
        return summary.filed(self.about(name))

    def _index(self, summary: Summary) -> None:
        self._summaries[summary.name] = summary
        # A fault is not stored: a later version may be able to read the record.
        if not (summary.fault or summary.name in self.unsaved):
            self.store.put_if_room(f"summary:{summary.name}", as_json(summary.facts()))

    # Writing

    def free_name(self, wanted: str) -> str:
        taken = self.text(wanted) is not None
        return f"{wanted.partition('-')[0]}-{os.urandom(4).hex()}" if taken else wanted

    def add(self, kind: str, match: AnyMatch, about: Mapping[str, Any] | None = None) -> Entry:
        entry = Entry(self.free_name(name_for(kind, match)), match.record(), None)
        self.write(entry, match, about)
        return entry

    def write(
        self, entry: Entry, match: AnyMatch | None = None, about: Mapping[str, Any] | None = None
    ) -> None:
        """Store an entry's text, which is the record of `match`, and date it now."""
        old, name = self._written.get(entry.name, entry.known), entry.name
        self._put(entry)
        fields = {"time": self.now(), **(about or {})}
        if old not in (None, entry.text) and not is_distant(name):
            fields |= self._past(versions.RECORD, self.about(entry.name), old or "", entry.text)
        self.set_about(entry.name, fields)
        if match:
            self._index(Summary.of(entry.name, checksum(entry.text), match))

    def set_about(self, name: str, fields: Mapping[str, Any]) -> None:
        key, fields = f"about:{name}", dict(fields)
        for part in fields.keys() & versions.SIDE_PARTS:
            about = self.about(name)
            if (old := about.get(part, "")) != fields[part]:
                fields |= self._past(part, about, str(old), str(fields[part]))
        self.store.set_fields(key, fields)
        waiting = self.store.waiting.get(key, ())
        if "analysis" in waiting and "over" not in waiting:
            self.store.set_fields(key, {"over": versions.digest(self._stored_analysis(key))})

    def replace(
        self, name: str, text: str, about: dict[str, Any], match: AnyMatch | None = None
    ) -> bool:
        """Store a record with all that is beside it, now or not at all."""
        old = self.store.get(name)
        if self.store.blocked:
            self._put(Entry(name, text, None))
            self.store.set_fields(f"about:{name}", about)
            return True
        if not self.is_saved(name) or not self.store.put(name, text):
            return False
        if not self.store.put_fields(f"about:{name}", about):
            self.store.remove(name) if old is None else self.store.put(name, old)
            return False
        if match:
            self._index(Summary.of(name, checksum(text), match))
        self._tell("stored")
        return True

    def keep_as_study(self, analysis: str) -> None:
        """One that is about to be written over, by a tab that has not seen it."""
        if self.text(name := f"study:{versions.digest(analysis)}") is None:
            self.write(Entry(name, analysis, None))
        self._tell("forked")

    def _stored_analysis(self, key: str) -> str:
        return str(object_in(self.store.get(key)).get("analysis", ""))

    # Versions

    def note_export(self) -> None:
        """Whatever is here may now be elsewhere too, so its next version must remember it."""
        mark = os.urandom(2).hex()
        self._export = "" if self.store.put("export", mark) else mark

    def _past(self, part: str, about: Mapping[str, Any], old: str, new: str) -> dict[str, str]:
        export = self._export or "".join((self.store.get("export") or "0").split())
        return {versions.field(part): versions.after_change(part, about, old, new, export)}

    # Room

    def _put(self, entry: Entry) -> None:
        """The one rule for two tabs: write only over what was read, and otherwise beside it."""
        self._release(entry.name)
        stored, known = self.store.get(entry.name), entry.known
        if stored not in (None, known, entry.text):
            about = self.about(entry.name)
            entry.name, entry.known = self.free_name(entry.name), None
            self.store.set_fields(f"about:{entry.name}", about)
            self._tell("forked")
        elif stored is None and known is not None:
            entry.known = None
            if binned := self.bin.latest(entry.name):  # Another tab deleted it.
                self.store.set_fields(f"about:{entry.name}", binned.about)
                if binned.text in (entry.text, known):
                    self.bin.discard(binned.id)
        if self.store.put(entry.name, entry.text):
            entry.known = entry.text
            self._tell("stored")
        else:
            self.unsaved[entry.name], self._written[entry.name] = entry, entry.text
            self.store.hold("unsaved", entry.name, [entry.text, entry.known])

    def _release(self, name: str) -> None:
        self.unsaved.pop(name, None)
        self._written.pop(name, None)
        self.store.hold("unsaved", name, None)

    def retry(self) -> None:
        """Give any room that there is now to what has been waiting for it."""
        for entry in list(self.unsaved.values()):
            self._put(entry)
        for key, fields in list(self.store.waiting.items()):
            stored = self._stored_analysis(key) if "over" in fields else ""
            if stored and versions.digest(stored) != fields["over"]:
                fields["over"] = versions.digest(stored)
                self.keep_as_study(stored)
        self.store.retry()

    def now(self) -> int:
        self._clock = max(round(time.time() * 1000), self._clock + 1)
        return self._clock

    # The bin

    def delete(self, name: str) -> Binned:
        text, about = self.text(name) or "", self.about(name)
        self.forget(name)
        about.pop(REVIEW, None)
        binned = self.bin.add(name, text, about, self.now())
        self.retry()
        return binned

    def forget(self, name: str) -> None:
        """Remove a record without a trace."""
        self._release(name)
        self._summaries.pop(name, None)
        for stored in (name, f"about:{name}", f"summary:{name}", _card(name)):
            self.store.remove(stored)

    def set_aside(self, name: str, text: str) -> bool:
        """Put a version of a record that is being replaced into the bin, if that has room."""
        about = {field: self.about(name)[field] for field in ("time", "name")}
        return self.bin.has(self.bin.add(name, text, about, self.now()))

    def restore(self, binned: Binned) -> str:
        """Gives the name that it has now."""
        self.bin.discard(binned.id)
        if self.text(binned.name) == binned.text:
            return binned.name
        entry = Entry(self.free_name(binned.name), binned.text, None)
        self.write(entry)
        self.store.set_fields(f"about:{entry.name}", binned.about)
        return entry.name


def kind_of(name: str) -> str:
    return name.partition(":")[0]


def distant_name(id: str) -> str:
    return f"game:t{id}"


def is_distant(name: str) -> bool:
    """An address has only a record's key, so that says it too: every other key is hexadecimal."""
    return name.startswith(distant_name(""))


def is_unsettled(about: Mapping[str, Any]) -> bool:
    """Of a distant game: is this person playing it, or is there news of it?"""
    playing = about.get("live") and about.get("seats") != []
    news = about["news"] if "news" in about else about.get("unsent")
    return bool(playing or news) and not about.get("unused")


def name_after_rematch(id: str) -> str:
    """Where a finished distant game goes when its entry is needed for the next."""
    return _name_of_id("game", id)


def holds_game(record: str, id: str) -> bool:
    return f'[Id "{id}"]' in record


def name_for(kind: str, match: AnyMatch) -> str:
    """Records with one `Id` have names that start alike. An `Id` is anyone's text, so is hashed."""
    return _name_of_id(kind, match.tags.get("Id", ""))


def _name_of_id(kind: str, id: str) -> str:
    return f"{kind}:{checksum(id):08x}"


def stamp(match: AnyMatch) -> None:
    """Give a match an identity of its own, dated today."""
    match.tags |= {"Id": os.urandom(5).hex(), "Date": time.strftime("%Y-%m-%d")}


def summarise(name: str, text: str) -> Summary:
    try:
        return Summary.of(name, checksum(text), load(text))
    except Error as error:
        fault = "newer" if isinstance(error, NewerFormat) else "damaged"
        return Summary(name, checksum(text), fault=fault, why=error.message)


def _card(name: str) -> str:
    """Where release 1 kept the time of a game's last move."""
    return f"card:{name.removeprefix('game:')}"
