"""The dialogs of a game in play: its menu, sharing, resigning and agreeing a draw."""

import htpy as h

from parlour.app import sharing
from parlour.app.play.loop import GameLoop
from parlour.app.screens.base.controls import action, link, stand_in_note
from parlour.app.screens.base.screen import Dialog
from parlour.app.session import Session
from parlour.match import AnyMatch
from parlour.records.links import fragment


def _menu(loop: GameLoop, session: Session) -> Dialog:
    game = loop.match.game
    in_play = bool(loop.match.to_move and loop.people)
    items: list[h.Node] = [
        game.view.overlay
        and action("overlay", game.view.overlay, "eye", pressed=session.app.settings.overlay),
        game.view.value_is_chance
        and action("evaluate", "Live evaluation", "chart", pressed=loop.evaluating),
        in_play and game.draws_by_agreement and action("ask:draw", "Offer a draw", "exchange"),
        in_play and action("ask:resign", "Resign", "flag"),
    ]
    if session.app.embedded:
        items.append(
            h.a(".button", href=sharing.url(session.app, loop.match), target="_blank")[
                "Open in Parlour"
            ]
        )
    else:
        items += [
            link(f"rules/{game.key}.html", "Rules", "book"),
            link(session.address(page="analysis"), "Analysis board", "chart"),
            link(fragment(page="settings", back=session.address()[1:]), "Settings", "settings"),
        ]
    return Dialog("This game", [h.div(".menu")[items], rules_in_force(loop.match)])


def rules_in_force(match: AnyMatch) -> h.Node:
    options = [
        option
        for option in match.game.options
        if option.is_offered(len(match.seats), match.rule_tags)
    ]
    rows = (
        h.div[
            h.dt[option.label + " *" * option.stand_in],
            h.dd[option.shown(match.rule_tags[option.tag])],
        ]
        for option in options
    )
    return [
        h.h3["Rules in force"],
        h.dl(".rules")[rows],
        any(option.stand_in for option in options) and stand_in_note(),
    ]


def _share(loop: GameLoop, session: Session) -> Dialog:
    sheet = session.app.device.can_share()
    return Dialog(
        "Share",
        [
            h.p[
                "The link holds the whole game, and whoever opens it can play on for any seat. "
                + loop.match.game.view.link_warning
            ],
            h.input(
                "#link",
                readonly=True,
                value=sharing.url(session.app, loop.match),
                aria_label="Link to this game",
            ),
            h.div(".menu")[
                sheet and action("share:game", "Share the game", "share", kind="primary"),
                action("copy", "Copy the link", kind="" if sheet else "primary"),
                action("share:position", f"{'Share' if sheet else 'Copy a link to'} this position"),
                action("download", "Download the record", "download"),
            ],
        ],
    )


def _resign(loop: GameLoop, session: Session) -> Dialog:
    called = {seat: loop.board.names[seat - 1] for seat in loop.people}
    buttons = (
        action(
            f"resign:{seat}",
            "Resign" if loop.board.is_you(seat) else f"{name} resigns",
            "flag",
            kind="primary",
        )
        for seat, name in called.items()
    )
    return Dialog(
        "Resign?", [h.p["This ends the game. Undo brings it back."], h.div(".menu")[buttons]]
    )


def _draw(loop: GameLoop, session: Session) -> Dialog:
    if loop.board.you:
        words, verb = "The bot declines early in a game, or if it is ahead.", "Offer the draw"
    else:
        words, verb = "Both players must agree.", "We agree"
    return Dialog("A draw?", [h.p[words], h.div(".menu")[action("draw", verb, kind="primary")]])


DIALOGS = {"menu": _menu, "share": _share, "resign": _resign, "draw": _draw}
