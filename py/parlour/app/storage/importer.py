"""Bringing files, text and links into the library. Nothing is lost, and nothing is doubled."""

import contextlib
import datetime
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from parlour import games
from parlour.api import load
from parlour.app.storage import archive, backup, origin
from parlour.app.storage.adoption import adopt, continues, extend, identify
from parlour.app.storage.library import Library, is_distant, kind_of, name_for
from parlour.app.storage.merging import Copy, Merger, NoRoom, Outcome
from parlour.core.errors import Error
from parlour.core.language import Message, msg
from parlour.core.text import brief
from parlour.match import AnyMatch
from parlour.records import label, rules_file
from parlour.records.limits import MAX_BYTES, MAX_TEXT_BYTES, decode

_ADOPTED: dict[str, Outcome] = {"new": "added", "beside": "forked", "extended": "updated"}


class Importer:
    """Files are queued, and then each `step` takes one record, at a cost that does not grow."""

    def __init__(self, library: Library, sync: Callable[[str], None] = lambda name: None) -> None:
        """`sync` works a distant game out again, from the messages that are stored for it."""
        self._library, self._merger, self._sync = library, Merger(library), sync
        self._here = {(kind_of(name), library.text(name)) for name in library.names()}
        self._before = {text for _, text in self._here}
        self._queue: deque[tuple[str, Callable[[], Outcome | None]]] = deque()
        self._loose: list[backup.Contents] = []
        """The lists that came as files of their own."""
        self._binned = len(library.bin.ids())
        self.done, self.outcomes = 0, Counter[Outcome]()
        self.refusals: list[Message] = []
        self.rules_files: list[str] = []
        """They are no records, and change nothing until they are accepted."""
        self.restored = False
        """A backup's settings and progress have been taken in."""
        self.stopped_at = ""
        """The record that found no room."""

    @property
    def total(self) -> int:
        return self.done + len(self._queue)

    @property
    def evicted(self) -> int:
        """How many records have left the bin to make room."""
        return max(0, self._binned - len(self._library.bin.ids()))

    @contextlib.contextmanager
    def reading(self, called: str) -> Iterator[None]:
        """A refusal spoils nothing but what it is about."""
        try:
            yield
        except Error as error:
            self.refusals.append(msg("{file}: {cause}.", file=quoted(called), cause=error.message))

    # Queueing

    def add_file(self, file: str, data: bytes) -> None:
        """What a file is depends on what is in it."""
        if data.startswith(b"PK"):
            self._add_zip(data)
        elif backup.is_list(file, data):
            self._loose.append(self._read_list(data))
        else:
            self.add_text(file, decode(data, MAX_TEXT_BYTES))

    def add_text(
        self, file: str, text: str, lists: list[backup.Contents] | None = None, dated: bool = False
    ) -> None:
        """One game is news, and is dated now. Several are a collection, and keep their dates."""
        if self._set_aside(text):
            return
        records, lists = archive.records_in(text), self._loose if lists is None else lists
        for number, record in enumerate(records, 1):
            called = file
            if len(records) > 1:
                called = msg("{file}, game {number}", file=quoted(file), number=number)
            work = partial(self._take, called, record, lists, dated or len(records) > 1)
            self._queue.append((called, work))

    def _set_aside(self, text: str) -> bool:
        found = rules_file.is_one(text, games.find)
        self.rules_files += [text] * found
        return found

    def add_link(self, called: str, open_match: Callable[[], AnyMatch]) -> None:
        """As opening it would."""

        def take() -> Outcome:
            return _ADOPTED.get(adopt(self._library, open_match()).how, "skipped")

        self._queue.append((called, take))

    def _add_zip(self, data: bytes) -> None:
        files, lists = archive.files_in(data), []
        for file in [file for file in files if not file.endswith(".txt")]:
            with self.reading(file):
                read = files.pop(file)
                if backup.is_list(file, read(99)):
                    lists.append(self._read_list(read(archive.MAX_ZIP_BYTES)))
                else:
                    files[file] = read
        # Forks go first, and leave the names that they had to those that have them now.
        for file in sorted(files, key=partial(backup.listed_name, lists), reverse=True):
            self._queue.append((file, partial(self._unzip, file, files[file], lists)))

    def _read_list(self, data: bytes) -> backup.Contents:
        contents = backup.Contents(decode(data, archive.MAX_ZIP_BYTES))
        contents.restore_preferences(self._library.store)
        self.restored = True
        return contents

    # One record

    def step(self) -> bool:
        """False once there is nothing more to do, or no room to do it in."""
        if self.stopped_at or not self._queue:
            return False
        called, work = self._queue[0]
        try:
            with self.reading(called):
                if outcome := work():
                    self.outcomes[outcome] += 1
        except NoRoom:
            self.stopped_at = called
            return False
        self._queue.popleft()
        self.done += 1
        return True

    def _unzip(
        self, file: str, read: Callable[[int], bytes], lists: list[backup.Contents]
    ) -> Outcome | None:
        text = decode(read(MAX_BYTES))
        listed = backup.listed_name(lists, file)
        if not listed and self._set_aside(text):
            return None
        if listed or len(archive.records_in(text)) == 1:
            return self._take(file, text, lists, dated=True)
        self.add_text(file, text, lists, dated=True)
        self.done -= 1  # Its records are counted instead.
        return None

    def _take(self, file: str, text: str, lists: list[backup.Contents], dated: bool) -> Outcome:
        """What a backup lists comes back exactly as it was, even if it cannot be read."""
        name, text = label.split(text)
        match, fault = None, None
        try:
            match = archive.game_in(text)
        except Error as error:
            fault = error
        if match and (mended := label.take(match)):
            name, text = mended, match.record()
        if listed := backup.find(lists, file, name, text):
            return self._restore(Copy(listed[0], text, listed[1]), match, labelled=bool(name))
        if match is None:
            raise fault or Error()
        if kind_of(name) in ("", "game") or ":" not in name:
            identify(match)
        day = _date_of(match) if dated else 0
        about: dict[str, Any] = {"time": day + self.done if day else self._library.now()}
        kind, named = kind_of(name) or "game", ":" in name and not is_distant(name)
        about |= {origin.FIELD: origin.ELSEWHERE} if kind == "game" else {}
        new = Copy(name if named else name_for(kind, match), match.record(), about)
        if (kind, new.text) in self._here or self._outgrown(new, match):
            return "skipped"
        self._here.add((kind, new.text))
        if name and self._extends(new, match):
            return "updated"
        return self._merger.merge(new, match, renames=False)

    def _restore(self, new: Copy, match: AnyMatch | None, labelled: bool) -> Outcome:
        """An older backup says nothing of versions, so it changes no record that is here."""
        kin = self._merger.kin(new.name)
        if is_distant(new.name) and kin and "messages" in new.about:
            return self._merge_messages(kin[0], new)
        unrelated = (kind_of(new.name), new.text) in self._here and not kin
        if not labelled and (unrelated or (match and self._outgrown(new, match))):
            return "skipped"
        return self._merger.merge(new, match, renames=labelled)

    def _merge_messages(self, old: Copy, new: Copy) -> Outcome:
        """The seat that is here stays. The record follows from the messages."""
        ours, theirs = _messages(old.about), _messages(new.about)
        joined = self._merger.joined(old, new._replace(text=old.text))
        own = {field: old.about[field] for field in ("table", "seats") if field in old.about}
        about = joined.about | own | {"messages": list((theirs | ours).values())}
        changed = self._merger.keep(old._replace(about=about), [old])
        self._sync(old.name)
        now = _messages(self._library.about(old.name))
        return "updated" if changed or now.keys() - ours.keys() else "skipped"

    def _saved_game(self, new: Copy) -> AnyMatch | None:
        """The game that had this name before the import began."""
        text = self._library.text(new.name)
        with contextlib.suppress(Error):
            if kind_of(new.name) == "game" and text is not None and text in self._before:
                return load(text)
        return None

    def _outgrown(self, new: Copy, match: AnyMatch) -> bool:
        saved = self._saved_game(new)
        further = saved and saved.record() != new.text and continues(saved, match)
        return bool(saved and further and saved.tags.items() >= match.tags.items())

    def _extends(self, new: Copy, match: AnyMatch) -> bool:
        """As a link would, unless its moves are known to have been taken back here."""
        saved, entry = self._saved_game(new), self._library.open(new.name)
        if not (saved and entry and continues(match, saved, notes=False)) or continues(
            saved, match
        ):
            return False
        if any(old.version().follows(new.version()) for old in self._merger.kin(new.name)):
            return False
        extend(self._library, entry, saved, match)
        return True


def quoted(called: str) -> str:
    """A file's name is cut short. What Parlour calls something stays a `Message`."""
    return called if isinstance(called, Message) else brief(called)


def _date_of(match: AnyMatch) -> int:
    """Noon on its `Date`, in milliseconds; or 0."""
    with contextlib.suppress(ValueError, OverflowError, OSError):
        day = datetime.datetime.fromisoformat(match.tags.get("Date", "").replace(".", "-"))
        return round(day.replace(hour=12).timestamp() * 1000)
    return 0


def _messages(about: Mapping[str, Any]) -> dict[str, Any]:
    """By author and text. What is damaged is left for the game itself to ignore."""
    stored = about.get("messages")
    messages = stored if isinstance(stored, list) else []
    return {str(m[:2]): m for m in messages if isinstance(m, list) and len(m) == 4}
