"""A writer's lesson, in a post or from a link."""

from collections.abc import Mapping
from typing import cast

from parlour.app import addresses
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.scripted.screen import ScriptedLesson
from parlour.app.services import App
from parlour.core.errors import BadRecord
from parlour.core.language import Message, msg
from parlour.publish.lesson import Script


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    match = addresses.match_in(address, app.rules, bots=False)
    if match.warnings:
        cause = cast(Message, match.warnings[0]).fields["cause"]
        raise BadRecord(msg("{cause}, so its side line cannot be taught", cause=cause))
    start = addresses.node_in({"at": "0", **address}, match)
    to = addresses.number_in(address, "to")
    return ScriptedLesson(app, Script(match, start, to, address.get("reader", "")))
