"""The format's version, and the one check of a record's size."""

from parlour.core.errors import BadRecord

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
        what = "a record" if limit == MAX_BYTES else "this kind of file"
        raise BadRecord(f"{what} may be at most {limit // 1_000_000} MB")


def decode(data: bytes, limit: int = MAX_BYTES) -> str:
    """The text of a file. Its reader need fetch no more than one byte past the limit."""
    check_size(len(data), limit)
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise BadRecord("this is not UTF-8 text: save it again as UTF-8") from None
