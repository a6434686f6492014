"""The format's version, and the one check of a record's size."""

from parlour.core.errors import BadRecord
from parlour.core.language import msg

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_TEXT_BYTES = 10_000_000
"""Of a text that holds several records."""
MAX_RECORDS = 10_000
"""In one text, and as many links."""
MAX_ASIDES = 100_000
"""Tags, comments, brackets and glyphs: five for each move that a record may have."""
MOST_GROWTH = 8
"""A record that is written out has fewer than this many bytes for each character that was read."""


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        most = limit // 1_000_000
        if limit == MAX_BYTES:
            raise BadRecord(msg("a record may be at most {most} MB", most=most))
        raise BadRecord(msg("this kind of file may be at most {most} MB", most=most))


def decode(data: bytes, limit: int = MAX_BYTES) -> str:
    """The text of a file. Its reader need fetch no more than one byte past the limit."""
    check_size(len(data), limit)
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise BadRecord(msg("this is not UTF-8 text: save it again as UTF-8")) from None
