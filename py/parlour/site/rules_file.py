"""The rules file that a site or a post is built with."""

from pathlib import Path

from parlour import games
from parlour.core.errors import about
from parlour.core.house import House
from parlour.records import rules_file
from parlour.records.limits import MAX_BYTES, decode
from parlour.site.errors import SiteError


def read_rules(file: str | Path | None) -> House:
    if not file:
        return {}
    try:
        with Path(file).open("rb") as source:
            data = source.read(MAX_BYTES + 1)
    except OSError as error:
        raise SiteError(f"{file}: {error.strerror}") from None
    with about(str(file)):
        return rules_file.read(decode(data), games.find)
