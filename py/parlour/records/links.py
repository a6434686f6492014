"""Links: a fragment written as a query string, which may hold a packed record."""

import base64
import contextlib
import re
import zlib
from collections.abc import Mapping
from itertools import islice
from urllib.parse import parse_qsl, quote, unquote, urlencode

from parlour.core.errors import BadRecord, NewerFormat
from parlour.core.language import msg
from parlour.records.limits import MAX_BYTES, MAX_RECORDS, check_size
from parlour.records.link_ends import trimmed

PACKING = "1"

# Part of packing 1: links already sent depend on every byte, so it can never change.
_DICTIONARY = (
    b'[Goal "win [Caption "[Title "[Position "-,-,-,-,-,-,-/-,-,-,-,-,-,- ....../....../...... '
    b'[Ended "resign [Assisted "yes"]\n[%arrow [%mark transmute:m swap:m chaos: done draft: plant:'
    b'[Game "Evenglow"]\n[Format "1"]\n[Edition "parlour-1"]\n[Players "2"]\n[Variant "standard"]\n'
    b'[Rival "1"]\n[Supply "36"]\n[Potions "6"]\n[Deck "[SeedCard "'
    b'[Game "EVL"]\n[Format "1"]\n[Target "10"]\n[Pieces "28"]\n[Capture "opposite"]\n'
    b'[Corners "linked"]\n[Id "[Date "20[Seat1 "[Seat2 "[Bot2 "\n\n1. '
)
_CUT = msg("this link is cut short or damaged: ask for it again, or copy the whole of it")
_PACKED_KEYS = ("r", "start", "mail")
_KEY_LENGTHS = {"join": 86, "key": 43}
"""Of the secrets in an invitation, in base64."""
TRACKING = r"utm_\w+|fbclid|gclid|msclkid|twclid|ttclid|igshid|igsh|mibextid|mc_cid|mc_eid|si|_"
"""Keys that other sites add to a link."""


def pack(record: str) -> str:
    packer = zlib.compressobj(9, zdict=_DICTIONARY)
    return _as_text(packer.compress(record.encode(errors="replace")) + packer.flush())


def unpack(text: str) -> str:
    """The record in a packed link. Line breaks within it and words after it do no harm."""
    return _inflate(text)[0].decode(errors="replace")


def as_packed(text: str) -> str:
    """Exactly what `pack` gave, whatever has been put in it or after it on the way."""
    return _as_text(_inflate(text)[1])


def _as_text(packed: bytes) -> str:
    # It ends in a letter, since chat apps leave a final - or _ out of the link.
    return PACKING + base64.urlsafe_b64encode(packed + b"\0").decode().rstrip("=")


def _letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "", text.replace("\u2014", "--").replace("\u2013", "-"))


def _inflate(text: str) -> tuple[bytes, bytes]:
    """The record, and the bytes that held it."""
    check_size(len(text) // 2)  # Even a record that will not compress packs into less.
    text = _letters(text)
    if text[:1] != PACKING:
        raise (
            NewerFormat(msg("this link needs a newer Parlour"))
            if text[:1].isdigit()
            else BadRecord(_CUT)
        )
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        packed = base64.urlsafe_b64decode(text[1:] + "A" * (-len(text[1:]) % 4))
        record = unpacker.decompress(packed, MAX_BYTES + 1)
    except zlib.error:
        raise BadRecord(_CUT) from None
    check_size(len(record))
    if not unpacker.eof:
        raise BadRecord(_CUT)
    return record, packed.removesuffix(unpacker.unused_data)


def fragment(**keys: object) -> str:
    """`fragment(game="evl", at=None)` is "#game=evl"."""
    given = {key: str(value) for key, value in keys.items() if value is not None}
    query = urlencode(given, safe=",", errors="replace", quote_via=quote)
    # A final stop or comma would be taken for the sentence's.
    return "#" + query[:-1] + query[-1:].replace(".", "%2E").replace(",", "%2C")


def read_fragment(text: str) -> dict[str, str]:
    """An address's keys, without what sentences, chat apps and mail have done to it."""
    check_size(len(text) // 4)  # Quoting makes at most three characters of a byte.
    try:
        fields = parse_qsl(
            _query(text), keep_blank_values=True, errors="strict", max_num_fields=100
        )
    except ValueError:
        raise BadRecord(_CUT) from None
    if fields and not fields[-1][1]:
        last = trimmed("", fields.pop()[0])
        fields += [(last, "")] * any(map(str.isalnum, last))
    fields = [(key, value) for key, value in fields if not re.fullmatch(TRACKING, key)]
    return {
        key.strip(): _mended(key, value, last=place == len(fields))
        for place, (key, value) in enumerate(fields, 1)
    }


def _query(text: str) -> str:
    query = text.encode(errors="replace").decode().lstrip("#").removeprefix("%23")
    query = query.partition(":~:text=")[0]  # A link to a highlight, which a browser takes off.
    if "%" in query and (quoted := re.match(r"\w++%3[Dd][^&=]*+(?!=)", query)):
        query = unquote(quoted[0])  # A redirect quotes the whole link, and adds keys of its own.
    if ";" in query or "%3B" in query:
        query = re.sub(r"&(?:(?:amp|#0?38|#x26)(?:;|%3B))++", "&", query)
    if "?" in query:
        query = re.sub(rf"\?(?=(?:{TRACKING})=(?:[\w.+-]|%20)*+(?:&|$))", "&", query)
    return query


def _mended(key: str, value: str, last: bool) -> str:
    if key in _KEY_LENGTHS:
        whole = len(letters := _letters(value)) == _KEY_LENGTHS[key]
        return letters if whole else trimmed(key, value)
    if key not in _PACKED_KEYS:
        return trimmed(key, value) if last else value
    if value != _letters(value) or value.endswith("_"):
        with contextlib.suppress(BadRecord):  # Whoever unpacks it gives the reason.
            return as_packed(value)
    return value


def record_in(address: Mapping[str, str]) -> str | None:
    return unpack(address["r"]) if "r" in address else address.get("record")


def addresses_in(text: str) -> list[dict[str, str]]:
    """Every link in a message, as opening it would read it. A record's own links do not count."""
    found = _fragments_in(text)
    return [] if None in found else [_read_or_cut(link) for link in found if link]


def address_in(text: str) -> dict[str, str] | None:
    """The first link to a record in a message, unless a record comes before it."""
    found = (_read_or_cut(link) for link in _fragments_in(text) if link)
    return next((address for address in found if address.keys() & {"r", "record"}), None)


def _fragments_in(text: str) -> list[str | None]:
    from parlour.records.link_search import fragments_in  # Slow to load, and only for pasting.

    found = list(islice(fragments_in(text), MAX_RECORDS + 1))
    if len(found) > MAX_RECORDS:
        raise BadRecord(msg("a text may hold at most {most:,} links", most=MAX_RECORDS))
    return found


def _read_or_cut(link: str) -> dict[str, str]:
    """One that cannot be read spoils no other: it becomes a link that is refused as damaged."""
    try:
        return read_fragment(link)
    except BadRecord:
        return {"r": ""}
