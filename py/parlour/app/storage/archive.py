"""Records as files and pasted text: what they are called, and what is in them."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from functools import partial

from parlour.api import load_whole
from parlour.core.errors import BadRecord
from parlour.core.language import msg
from parlour.match import AnyMatch
from parlour.records import collection, links
from parlour.records.limits import MAX_BYTES, MAX_RECORDS

MAX_ZIP_BYTES = 50_000_000
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|Thumbs\.db$|$)")


def file_name(title: str, suffix: str) -> str:
    """Letters with their vowel signs, and digits."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in title.lower()[:200])
    return f"{'-'.join(''.join(kept).split())[:60] or 'game'}.{suffix}"


def game_in(text: str) -> AnyMatch:
    """The game in a pasted record or link."""
    address = links.address_in(text)
    return load_whole((address and links.record_in(address)) or text)


def records_in(text: str) -> list[str]:
    """One text for each game, so that a bad one spoils no other."""
    found = collection.split(text)
    if len(found) > MAX_RECORDS:
        raise BadRecord(msg("a file may hold at most {most:,} records", most=MAX_RECORDS))
    return found


def files_in(data: bytes) -> dict[str, Callable[[int], bytes]]:
    """The files of a zip, each as a function that reads it to one byte past a limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadRecord(msg("this zip is damaged or cut short")) from None
    entries = [entry for entry in archive.infolist() if not _is_clutter(entry)]
    if not 0 < len(entries) <= MAX_RECORDS + 1:
        raise BadRecord(msg("a zip must hold from 1 to {most:,} records", most=MAX_RECORDS))
    return {entry.filename: partial(_read, archive, entry) for entry in entries}


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, limit: int = MAX_BYTES) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(limit + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise BadRecord(msg("this entry is damaged, locked or packed in an unusual way")) from None


def _is_clutter(entry: zipfile.ZipInfo) -> bool:
    return entry.is_dir() or bool(_CLUTTER.search(entry.filename.replace("\\", "/")))
