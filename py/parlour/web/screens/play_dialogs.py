"""The dialogs of a game in play: its menu, sharing, resigning and agreeing a draw."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from parlour.core import scene
from parlour.core.links import fragment
from parlour.web.screen import Dialog, action, link

if TYPE_CHECKING:
    from parlour.web.screens.play import Play


def dialog(play: Play) -> Dialog:
    return {"menu": _menu, "share": _share, "resign": _resign, "draw": _draw}[play.asking](play)


def _menu(play: Play) -> Dialog:
    game, table = play.match.game, play.table
    in_play = bool(play.match.to_move and table.people)
    items: list[h.Node] = [
        game.look.overlay and action("overlay", game.look.overlay, "eye", pressed=table.overlay),
        game.look.value_is_chance
        and action("evaluate", "Live evaluation", "chart", pressed=play.coach.evaluating),
        in_play and game.draws_by_agreement and action("ask:draw", "Offer a draw", "exchange"),
        in_play and action("ask:resign", "Resign", "flag"),
    ]
    if play.app.embedded:
        items.append(h.a(".button", href=play.session.url(), target="_blank")["Open in Parlour"])
    else:
        items += [
            link(f"rules/{game.key}.html", "Rules", "book"),
            link(fragment(page="studio", saved=play.session.key), "Open in the studio", "pen"),
            link("#page=settings", "Settings", "settings"),
        ]
    return Dialog("This game", h.div(".menu")[items])


def _share(play: Play) -> Dialog:
    sheet = play.app.browser.can_share()
    return Dialog(
        "Share",
        [
            h.p[
                "The link holds the whole game. To play by message, send it after each of your "
                f"moves. {play.match.game.look.link_warning}"
            ],
            h.input(
                "#link", readonly=True, value=play.session.url(), aria_label="Link to this game"
            ),
            h.div(".menu")[
                sheet and action("share:game", "Share the game", "share", kind="primary"),
                action("copy", "Copy the link", kind="" if sheet else "primary"),
                action("share:position", f"{'Share' if sheet else 'Copy a link to'} this position"),
                action("download", "Download the record", "download"),
            ],
        ],
    )


def _resign(play: Play) -> Dialog:
    called = {seat: play.table.names[seat - 1] for seat in play.table.people}
    buttons = (
        action(
            f"resign:{seat}",
            "Resign" if name == scene.YOU else f"{name} resigns",
            "flag",
            kind="primary",
        )
        for seat, name in called.items()
    )
    return Dialog(
        "Resign?", [h.p["This ends the game. Undo brings it back."], h.div(".menu")[buttons]]
    )


def _draw(play: Play) -> Dialog:
    if play.table.you:
        words, verb = "The bot agrees unless it thinks it is ahead.", "Offer the draw"
    else:
        words, verb = "Both players must agree.", "We agree"
    return Dialog("A draw?", [h.p[words], h.div(".menu")[action("draw", verb, kind="primary")]])
