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
from parlour.app.storage.library import distant_name, is_unsettled
from parlour.core.errors import BadOption, BadRecord, Error
from parlour.core.language import msg
from parlour.core.seating import players_of
from parlour.records import links

WATCHED = 20
"""How many games are listened to from other screens."""
WATCHED_DAYS, FINISHED_DAYS, UNUSED_DAYS = 45, 14, 1
"""For how long after its last move: a game in play, one that may get a rematch, and a table that
nobody was invited to and whose tab was closed."""


class Arrival:
    """What an address asks for, checked at once. Joining has to wait for `Relays.open`."""

    def __init__(self, app: App, address: Mapping[str, str]) -> None:
        self.app, self.names = app, dict[int, str]()
        self.key = unpack_key(address["key"], 32) if "key" in address else ""
        self.mail = links.unpack(address["mail"]) if "mail" in address else ""
        if "join" in address:
            self.invitation = Invitation.read(address, app.base_url)
            return
        seats = addresses.seats_in(address)
        if "human" not in seats or "game" not in address:
            raise BadOption(msg("a game with a friend is a new game, with one seat that is human"))
        as_here = {**address, "seats": ",".join(seats).replace("friend", "human")}
        match = addresses.match_in(as_here, app.rules)
        spelled = zip(seats, players_of(match), strict=True)
        seats = [seat if seat == "friend" else player for seat, player in spelled]
        people = (player for player, seat in enumerate(seats) if seat == "human")
        self.names = {player: match.tags.get(f"Seat{player + 1}", "") for player in people}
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
            raise BadRecord(msg("this link to a seat is damaged"))
        invitation = invitation._replace(host=me) if creating else invitation
        name = distant_name(invitation.id)
        if app.library.text(name) is None and (binned := app.library.bin.latest(name)):
            app.library.restore(binned)
        remote = resume(app, name)
        if remote and self.key and remote.key != key and remote.log.own_players:
            raise BadOption(msg("this browser already has another seat at that table"))
        if not (remote and _is_kept(remote, self.key)):
            if remote:
                remote.stop()
            remote = RemoteGame(app, invitation, key, me)
            remote.listened, remote.moved_here = bool(self.mail), bool(self.key)
        if creating:
            self._sit_down(remote)
        remote.receive_mail(self.mail or "[]")
        remote.start()
        return remote

    def _sit_down(self, remote: RemoteGame) -> None:
        (_, name), *others = self.names.items()
        if name:
            self.app.change_setting("name", name)
        remote.entry.unused = True
        remote.log.rename(self.app.settings.name)
        remote.log.name_others(dict(others))


def _is_kept(remote: RemoteGame, offered_key: str) -> bool:
    """A key with no seat may be asking for one, or be given its own back."""
    log = remote.log
    if log.own_players or offered_key:
        return bool(log.own_players) or offered_key == remote.key
    request = log.seating.request_of(log.me)
    return "" not in log.holders or bool(request and log.holders[request.player])


def with_new_key(remote: RemoteGame) -> RemoteGame:
    """One that has been put out of a seat can claim no other, and a creator's cannot come back."""
    app, key = remote.app, _new_key()
    fresh = RemoteGame(app, remote.invitation, key, app.relays.public_key(key))
    fresh.receive_mail(remote.mail())
    fresh.listened = True
    remote.stop()
    return fresh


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
    for name, about in app.library.distant_games()[:WATCHED]:
        days = (time.time() - about["time"] / 1000) / 86_400
        if name in app.remote_games:
            continue
        wanted = days < (WATCHED_DAYS if is_unsettled(about) else FINISHED_DAYS)
        if about.get("unused") and days > UNUSED_DAYS:
            app.library.forget(name)
        elif wanted and (remote := resume(app, name)):
            remote.start()


def put_away(remote: RemoteGame) -> None:
    """Its screen has been left. The latest unused table stays in memory, for Back and Forward."""
    app, remote.entry.shown = remote.app, False
    if remote.entry.unused:
        for other in list(app.remote_games.values()):
            if other is not remote and other.entry.unused and not app.library.text(other.name):
                other.stop()
        remote.entry.forget()
    elif app.library.text(remote.name) is None:
        remote.stop()


def resign_and_delete(app: App, name: str) -> None:
    """The game goes to the bin once a relay has the resignation."""
    if remote := resume(app, name):
        app.library.set_about(name, {"leaving": True})
        if remote.log.seats and remote.referee.match.to_move:
            remote.log.resign(remote.log.seats[0])
        if name in app.remote_games:
            remote.sync()
        else:
            remote.start()


def _new_key() -> str:
    return os.urandom(32).hex()
