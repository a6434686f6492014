"""The analysis board, on which games are explored, reviewed, annotated and published."""

from collections.abc import Mapping

from parlour.app import addresses
from parlour.app.analysis import session_at
from parlour.app.screens.analysis.screen import Analysis
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    session = session_at(app, address)
    placed = address.keys() & {"at", "then"}
    screen = Analysis(app, session, addresses.node_in(address, session.match) if placed else None)
    if panel := {"review": "review", "studio": "publish"}.get(address.get("page", "")):
        screen.state.panel = panel
    if not (session.kept or address.keys() - {"page", "theme"}):
        screen.open_dialog = "source"
    screen.reviewing.wanted = address.get("page") == "review"
    return screen
