"""The analysis board's dialogs."""

from itertools import islice

import htpy as h

from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, link, notice
from parlour.app.screens.base.screen import Dialog
from parlour.app.session import address_of
from parlour.core import editing
from parlour.core.language import tr
from parlour.drawing.markup import tr_html
from parlour.drawing.words import number
from parlour.games import GAMES

RECENT = 4


def _line(screen: StudyBoard) -> Dialog:
    node, view = screen.board.node, screen.match.game.view
    fork = editing.fork_of(node)
    nested = fork and fork.parent and editing.fork_of(fork.parent)
    items = [
        bool(node.parent)
        and action("replace", tr("Replace this {turn}", turn=view.turn_name), "exchange"),
        bool(nested) and action("promote", tr("Promote this line"), "up"),
        bool(fork) and action("promote:main", tr("Make this the main line"), "up"),
        bool(node.parent) and action("delete", tr("Delete from here"), "bin"),
        bool(node.to_move) and action("again", tr("Play from here against a bot"), "play"),
        action("position.edit", tr("Edit this position"), "pen"),
    ]
    kept = tr("Changing the main line makes a study. The game stays as it was played.")
    return Dialog(
        number(view, node) if node.parent else tr("The start"),
        [h.div(".menu")[items], bool(screen.study.game) and h.p(".muted")[kept]],
    )


def _share(screen: StudyBoard) -> Dialog:
    opens = tr("The link opens this position, with every side line and note.")
    return Dialog(
        tr("Share"),
        [
            h.p[f"{opens} {tr(screen.match.game.view.link_warning)}"],
            h.div(".menu")[
                action("share", tr("Share a link"), "share", kind="primary"),
                action("download", tr("Download the record"), "download"),
                action("panel:publish", tr("Make a figure for a post"), "pen"),
            ],
        ],
    )


def _source(screen: StudyBoard) -> Dialog:
    blanks = (
        action(f"blank:{key}", tr("A new {game} board", game=g.name), "plus")
        for key, g in GAMES.items()
    )
    recent = (
        link(address_of(s.name, page="analysis"), f"{GAMES[s.game].name}: {s.heading}", "games")
        for s in islice(screen.app.library.latest("game"), RECENT)
        if not s.live
    )
    library = h.a(href="#page=games")[tr("My games")]
    label = tr("A record, a link, a block or a snippet")
    return Dialog(
        tr("Start from"),
        [
            h.div(".menu")[blanks, recent],
            screen.field("paste", label, rows=4, spellcheck="false"),
            notice(screen.study.problem),
            h.div(".menu")[action("paste", tr("Use the pasted text"), kind="primary")],
            h.p(".muted")[tr_html("Your other studies are in {my_games}.", my_games=library)],
        ],
    )


DIALOGS = {"line": _line, "share": _share, "source": _source}
