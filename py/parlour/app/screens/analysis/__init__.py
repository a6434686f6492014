"""The analysis board, on which games are explored, reviewed, annotated and published."""

from collections.abc import Mapping

from parlour.app import addresses
from parlour.app.analysis import GameAnalysis, session_at
from parlour.app.progress.stakes import Stakes
from parlour.app.screens.analysis import choices
from parlour.app.screens.analysis.cover import Cover
from parlour.app.screens.analysis.screen import Analysis
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.help import BeforeAnalysis
from parlour.app.services import App
from parlour.app.session import Session
from parlour.publish import pasted


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    session = session_at(app, address)
    if isinstance(session, GameAnalysis) and Stakes(session.game).at_risk:
        return BeforeAnalysis(session.game, lambda: _board(session_at(app, address), address))
    return _board(session, address)


def _board(session: Session, address: Mapping[str, str]) -> Screen:
    app = session.app
    if isinstance(session, GameAnalysis):
        Stakes(session.game).give_up()
    placed = address.keys() & {"at", "then"}
    screen = Analysis(app, session, addresses.node_in(address, session.match) if placed else None)
    if "saved" in address:
        game, start = screen.study.game, session.match.at(0)
        screen.cover = Cover(lambda: game.match if game else start)
    if address.keys() & {"kind", "garden"}:
        _show_figure(screen, address)
    if panel := {"review": "review", "studio": "publish"}.get(address.get("page", "")):
        screen.state.panel = panel
    if not (session.kept or address.keys() - {"page", "theme"}):
        screen.open_dialog = "source"
    screen.reviewing.wanted = address.get("page") == "review"
    return screen


def _show_figure(screen: Analysis, address: Mapping[str, str]) -> None:
    """A figure's link opens with its caption, on its garden, and with its settings in Publish."""
    block, node = pasted.block_in(address, screen.match), screen.board.node
    choices.adopt(screen, block)
    screen.heading = screen.study.legends.at(node).caption
    if detail := screen.match.game.view.details(node.position).get(block.garden):
        screen.board.tap(f"focus:{detail.seat}")
