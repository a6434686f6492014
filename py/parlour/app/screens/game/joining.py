"""A game with friends elsewhere."""

from collections.abc import Mapping

from parlour.app.distant.joining import Arrival, resume
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.distant import Friend
from parlour.app.services import App
from parlour.app.session import Session
from parlour.core.errors import BadRecord


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "saved" not in address:
        return Friend(app, Arrival(app, address))
    name = f"game:{address['saved']}"
    if app.library.text(name) is None:
        Session.open(app, name)  # It says where the game has gone.
    if (remote := resume(app, name)) is None:
        raise BadRecord("the seat for this game is damaged: open its invitation, or a backup")
    return Friend(app, remote)
