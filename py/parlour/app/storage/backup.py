"""A backup: a zip with one plain record for each entry, and a list that holds everything else."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from parlour.app.storage.archive import file_name
from parlour.app.storage.library import KINDS, Library, kind_of
from parlour.app.storage.store import Store, as_json, object_in, typed
from parlour.app.storage.versions import RECORD, digest, field
from parlour.core.errors import BadRecord, NewerFormat
from parlour.core.language import ENGLISH, msg, speaking
from parlour.records import label

LIST = "parlour-backup.json"
FORMAT = 1
_FIELDS = ("settings", "rules", "box", "setup", "day", "daily")
_MARKS = ("journal", "done")


def backup(library: Library) -> bytes:
    """Its files have the same names in every language."""
    store, buffer, records = library.store, io.BytesIO(), {}
    with speaking(ENGLISH), zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, name in enumerate(reversed(library.by_time()), 1):
            summary = library.cached_summary(name)
            title = f"{summary.game} {summary.heading}" if summary else kind_of(name)
            file = file_name(f"{number:03} {title}", "txt")
            text = label.split(library.text(name) or "")[1]
            archive.writestr(file, label.add(name, text).encode(errors="replace"))
            records[file] = {"name": name, "about": library.about(name), "hash": digest(text)}
        fields = {name: store.fields(name) for name in store.names(*_FIELDS)}
        marks = {name: " ".join(sorted(store.marks(name))) for name in store.names(*_MARKS)}
        contents = {"format": FORMAT, "records": records, "fields": fields, "marks": marks}
        archive.writestr(LIST, as_json(contents))
    library.note_export()
    return buffer.getvalue()


def is_list(file: str, data: bytes) -> bool:
    """By how it begins. Its name only tells one that is damaged from a damaged record."""
    return bool(re.match(rb'\W*"format"\s*:', data[:99])) or _base_name(file) == LIST


class Listed(NamedTuple):
    name: str
    about: dict[str, Any]
    hash: str


class Contents:
    """A backup's list."""

    def __init__(self, text: str) -> None:
        blank: dict[str, Any] = {"format": 0, "records": {}, "fields": {}, "marks": {}}
        format, records, self.fields, self.marks = typed(object_in(text), blank).values()
        if format > FORMAT:
            raise NewerFormat(
                msg("this backup needs a newer Parlour, so only its records are read")
            )
        if format != FORMAT:
            raise BadRecord(msg("this list is damaged, so only the records are read"))
        self.by_file: dict[str, Listed] = {}
        for file, fields in records.items():
            entry = fields if isinstance(fields, Mapping) else {}
            listed = Listed(**typed(entry, Listed("", {}, "")._asdict()))
            if kind_of(listed.name) in KINDS and 0 < len(listed.name.partition(":")[2]) <= 300:
                self.by_file[_file_key(file)] = listed
        self.by_name = {listed.name: listed for listed in self.by_file.values()}

    def restore_preferences(self, store: Store) -> None:
        """Progress is added to what is here, and a choice that has been made here stays."""
        for name, fields in self.fields.items():
            if kind_of(name) in _FIELDS and isinstance(fields, dict):
                store.set_fields(name, fields | store.fields(name))
        for name, marks in self.marks.items():
            if kind_of(name) in _MARKS and isinstance(marks, str):
                store.add_marks(name, marks.split())


def find(
    lists: Sequence[Contents], file: str, name: str, text: str
) -> tuple[str, dict[str, Any]] | None:
    """What a record was stored as, and what was kept beside it. Older ones go by their files."""
    found = [c.by_name.get(name) if name else c.by_file.get(_file_key(file)) for c in lists]
    for listed in filter(None, found):
        if listed.hash == digest(text):
            return listed[:2]
    # It has been edited since, so nothing is known of where this version came from.
    edited = next(filter(None, found), None)
    return edited and (edited.name, edited.about | {field(RECORD): ""})


def listed_name(lists: Sequence[Contents], file: str) -> str:
    found = (contents.by_file.get(_file_key(file)) for contents in lists)
    return next((listed.name for listed in found if listed), "")


def _base_name(file: str) -> str:
    return re.split(r"[/\\]", file)[-1]


def _file_key(file: str) -> str:
    """Unzipping may spoil any letter outside ASCII, and leaves the file's number."""
    name = _base_name(file)
    return name if name.isascii() else name.partition("-")[0]
