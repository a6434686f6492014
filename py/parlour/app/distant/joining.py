"""Coming to a table: starting one, accepting an invitation, or going back to a stored place."""

import os
import time
from collections.abc import Mapping
from typing import Any

from parlour.app import addresses
from parlour.app.distant import relay_urls
from parlour.app.distant.invitation import Invitation, unpack_key
from parlour.app.distant.remote_game import Place
from parlour.app.services import App
from parlour.app.storage.library import TABLE
from parlour.core.errors import BadOption, BadRecord, Error
from parlour.records import links

WATCHED, WATCHED_DAYS = 8, 45
"""How many unfinished games are listened to from other screens, and for how long."""


class Arrival:
    """What an address asks for, checked at once. Sitting down has to wait for `Post.open`."""

    def __init__(self, app: App, address: Mapping[str, str]) -> None:
        self.app, self.name = app, ""
        self.key = unpack_key(address["key"], 32) if "key" in address else ""
        self.mail = links.unpack(address["mail"]) if "mail" in address else ""
        if "join" in address:
            self.invitation = Invitation.read(address, app.base_url)
            return
        seats = addresses.seats_in(address)
        if "human" not in seats or "game" not in address:
            raise BadOption("a game with a friend is a new game, with one seat that is human")
        match = addresses.match_in({**address, "seats": ",".join(seats).replace("friend", "human")})
        self.name = match.tags.get(f"Seat{seats.index('human') + 1}", "")
        match.tags = {"Date": time.strftime("%Y-%m-%d")}
        chosen = address.get("relay", app.settings.relays or " ".join(app.post.usual_relays()))
        urls = ",".join(relay_urls.read(chosen, app.base_url))
        self.invitation = Invitation(
            _new_key(), "", ",".join(seats), urls, links.pack(match.record())
        )

    def sit_down(self) -> Place:
        app, invitation, key = self.app, self.invitation, self.key or _new_key()
        me, creating = app.post.public_key(key), not invitation.host
        if not me:
            raise BadRecord("this link to a seat is damaged")
        invitation = invitation._replace(host=me) if creating else invitation
        name = TABLE + invitation.id
        if app.library.text(name) is None and (binned := app.library.bin.latest(name)):
            app.library.restore(binned)
        place = resume(app, name)
        if place and self.key and place.key != key and place.table.chairs:
            raise BadOption("this browser already has another seat at that table")
        if not (place and place.table.chairs):
            if place:
                place.stop()
            place = Place(app, invitation, key, me)
            place.listened = bool(self.mail)
            if creating:
                place.table.rename(self.name or app.settings.name)
        place.take_mail(self.mail or "[]")
        place.start()
        return place


def resume(app: App, name: str) -> Place | None:
    """None if no place is stored under this name, or if what is stored is damaged."""
    if name in app.tables:
        known: Place = app.tables[name]
        return known
    try:
        stored: Any = app.library.about(name)["table"]
        *fields, key, me = map(str, stored)
        invitation = Invitation(*fields)
        relay_urls.read(invitation.relays, app.base_url)
        place = Place(app, invitation, key, me)
    except (Error, LookupError, TypeError):
        return None
    return place if place.name == name else None


def watch(app: App) -> None:
    """Listen to the games in play, so that moves arrive and leave whichever screen is open."""
    oldest = 1000 * (time.time() - WATCHED_DAYS * 86_400)
    for name, about in app.library.tables()[:WATCHED]:
        if about["time"] > oldest and name not in app.tables and (place := resume(app, name)):
            place.start()


def _new_key() -> str:
    return os.urandom(32).hex()
