"""Joining a distant game: starting one, accepting an invitation, or resuming a stored one."""

import os
import time
from collections.abc import Mapping
from typing import Any

from parlour.app import addresses
from parlour.app.distant import relay_urls
from parlour.app.distant.invitation import Invitation, unpack_key
from parlour.app.distant.remote_game import RemoteGame
from parlour.app.services import App
from parlour.app.storage.library import distant_name
from parlour.core.errors import BadOption, BadRecord, Error
from parlour.records import links

WATCHED, WATCHED_DAYS = 8, 45
"""How many unfinished games are listened to from other screens, and for how long."""


class Arrival:
    """What an address asks for, checked at once. Joining has to wait for `Relays.open`."""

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
        chosen = address.get("relay", app.settings.relays or " ".join(app.relays.usual_relays()))
        urls = ",".join(relay_urls.read(chosen, app.base_url))
        self.invitation = Invitation(
            _new_key(), "", ",".join(seats), urls, links.pack(match.record())
        )

    def join(self) -> RemoteGame:
        app, invitation, key = self.app, self.invitation, self.key or _new_key()
        me, creating = app.relays.public_key(key), not invitation.host
        if not me:
            raise BadRecord("this link to a seat is damaged")
        invitation = invitation._replace(host=me) if creating else invitation
        name = distant_name(invitation.id)
        if app.library.text(name) is None and (binned := app.library.bin.latest(name)):
            app.library.restore(binned)
        remote = resume(app, name)
        if remote and self.key and remote.key != key and remote.log.own_players:
            raise BadOption("this browser already has another seat at that table")
        if not (remote and remote.log.own_players):
            if remote:
                remote.stop()
            remote = RemoteGame(app, invitation, key, me)
            remote.listened = bool(self.mail)
            if creating:
                remote.log.rename(self.name or app.settings.name)
        remote.receive_mail(self.mail or "[]")
        remote.start()
        return remote


def resume(app: App, name: str) -> RemoteGame | None:
    """None if no game is stored under this name, or if what is stored is damaged."""
    if name in app.remote_games:
        known: RemoteGame = app.remote_games[name]
        return known
    try:
        stored: Any = app.library.about(name)["table"]
        *fields, key, me = map(str, stored)
        invitation = Invitation(*fields)
        relay_urls.read(invitation.relays, app.base_url)
        remote = RemoteGame(app, invitation, key, me)
    except (Error, LookupError, TypeError):
        return None
    return remote if remote.name == name else None


def watch(app: App) -> None:
    """Listen to the games in play, so that moves arrive and leave whichever screen is open."""
    oldest = 1000 * (time.time() - WATCHED_DAYS * 86_400)
    for name, about in app.library.distant_games()[:WATCHED]:
        due = about["time"] > oldest and name not in app.remote_games
        if due and (remote := resume(app, name)):
            remote.start()


def _new_key() -> str:
    return os.urandom(32).hex()
