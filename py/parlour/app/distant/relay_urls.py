"""Which relays may be used."""

import contextlib
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.text import brief, plain

MAX_RELAYS = 8
"""In an invitation. Release 2 refuses one with more."""
MAX_ADDED = 4
_LOOPBACK = ("localhost", "127.0.0.1")
_URL = re.compile(
    r"(wss?)://([a-z0-9.-]{1,253})(?::(\d{1,5}))?(/[\w./~%-]{0,200})?", re.I | re.ASCII
)


def read(text: str, base_url: str) -> list[str]:
    """From addresses with commas or white space between them."""
    local = urlsplit(base_url).hostname in _LOOPBACK
    urls = list(dict.fromkeys(plain(text).replace(",", " ").split()))
    for url in urls:
        found = _URL.fullmatch(url)
        secure = found and (found[1].lower() == "wss" or (local and found[2] in _LOOPBACK))
        if not (found and secure) or int(found[3] or 0) > 65535:
            raise BadOption(
                msg('"{text}" is not a relay: its address must start with wss://', text=brief(url))
            )
    if not 0 < len(urls) <= MAX_RELAYS:
        raise BadOption(msg("a game needs from 1 to {most} relays", most=MAX_RELAYS))
    return urls


def of_game(first: Sequence[str], added: Sequence[str], base_url: str) -> list[str]:
    """The invitation's, and the first few that players have added which may be used."""
    urls = dict.fromkeys(map(canonical, first))
    room = len(urls) + MAX_ADDED
    for text in added:
        with contextlib.suppress(BadOption):
            urls |= dict.fromkeys(map(canonical, read(text, base_url)))
    return list(urls)[:room]


def to_add(text: str, urls: Sequence[str], base_url: str) -> str:
    """One address as a player gave it, with or without its scheme."""
    if len(text.replace(",", " ").split()) != 1:
        raise BadOption(msg("give the address of one relay"))
    is_name = "://" not in text and re.search(r"\.[A-Za-z]{2}", text)
    url = canonical(read(f"wss://{text.strip()}" if is_name else text, base_url)[0])
    if url in urls:
        raise BadOption(msg("this game already uses that relay"))
    return url


def canonical(url: str) -> str:
    """One spelling for each relay, so that games share its socket."""
    scheme, _, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host}".lower() + (slash + path if path else "")


def name(url: str) -> str:
    return url.partition("://")[2]
