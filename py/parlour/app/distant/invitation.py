"""An invitation: all that a device needs to find a table, and to read what is said there."""

import base64
import hashlib
import re
from collections.abc import Mapping
from typing import NamedTuple, Self

from parlour.api import load_whole
from parlour.app.distant import relay_urls
from parlour.core.errors import BadRecord
from parlour.core.language import msg
from parlour.match import AnyMatch
from parlour.records import links

_CUT = msg("this invitation is cut short or damaged: ask for it again, or copy the whole of it")


class Invitation(NamedTuple):
    secret: str
    """The table's key. This and `host` are 32 bytes, in hex."""
    host: str
    """The creator's public key."""
    seats: str
    relays: str
    start: str
    """The packed record of the first game, before its first move."""

    @property
    def id(self) -> str:
        """It covers the terms too, so an invitation that has been altered is to another table."""
        return self.topic[:10]

    @property
    def topic(self) -> str:
        """What relays file its messages under."""
        terms = f"parlour {self.secret} {self.host} {self.seats} {self.start}"
        return hashlib.sha256(terms.encode()).hexdigest()

    def first_game(self) -> AnyMatch:
        match, seats = load_whole(links.unpack(self.start)).at(0), self.seats.split(",")
        known = all(re.fullmatch("human|friend|bot[1-6]", seat) for seat in seats)
        if not known or len(seats) != len(match.seats):
            raise BadRecord(_CUT)
        return match

    def fragment(self, **keys: object) -> str:
        join = pack_key(self.secret + self.host)
        return links.fragment(
            join=join, seats=self.seats, relay=self.relays, **keys, start=self.start
        )

    @classmethod
    def read(cls, address: Mapping[str, str], base_url: str) -> Self:
        keys, start = unpack_key(address["join"], 64), address.get("start")
        if not start:
            raise BadRecord(_CUT)
        urls = ",".join(relay_urls.read(address.get("relay", ""), base_url))
        packed = links.as_packed(start)  # One letter more or less would name another table.
        invitation = cls(keys[:64], keys[64:], address.get("seats", ""), urls, packed)
        invitation.first_game()
        return invitation


def pack_key(key: str) -> str:
    return base64.urlsafe_b64encode(bytes.fromhex(key)).decode().rstrip("=")


def unpack_key(text: str, length: int) -> str:
    if not re.fullmatch(rf"[\w-]{{{-(-length * 4 // 3)}}}", text, re.ASCII):
        raise BadRecord(_CUT)
    return base64.urlsafe_b64decode(text + "==").hex()
