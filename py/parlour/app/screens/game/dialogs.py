"""The dialogs of a game in play: its menu, sharing, resigning and agreeing a draw."""

import htpy as h

from parlour.app import sharing
from parlour.app.languages import rules_page
from parlour.app.play.controller import Controller
from parlour.app.play.game import DRAW, REMATCH, GameReferee
from parlour.app.play.local import EARLY_TURNS, LocalReferee
from parlour.app.screens.base.controls import action, link, stand_in_note
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game import ladder
from parlour.app.screens.game.help import resigning
from parlour.app.services import App
from parlour.core.house import differences
from parlour.core.language import msg, said, tr, trc
from parlour.match import AnyMatch
from parlour.records.links import fragment

_BOTS_TERMS = msg(
    "In the first {moves} moves the bot declines, unless it is behind and all but beaten. "
    "After that, it declines if it thinks it is ahead.",
    moves=EARLY_TURNS,
)
# Translators: Said to someone about to resign. The creator is whoever started the game.
_INSTEAD = msg("So that the others can play on, its creator can give a seat to a bot instead.")


def _menu(board: Controller, referee: LocalReferee) -> Dialog:
    game, session = board.match.game, referee.session
    switch = "off" if board.evaluating else "on"
    items: list[h.Node] = [
        game.view.overlay
        and action("overlay", said(game.view.overlay), "eye", pressed=session.app.settings.overlay),
        game.view.value_is_chance
        and action(f"evaluate:{switch}", tr("Live evaluation"), "chart", pressed=board.evaluating),
        endings(referee, "ask:draw"),
        bool(ladder.way_on(referee.stakes)) and action(f"offer:{REMATCH}", tr("Rematch"), "turn"),
    ]
    if session.app.embedded:
        items.append(
            h.a(".button", href=sharing.url(session.app, board.match), target="_blank")[
                tr("Open in Parlour")
            ]
        )
    else:
        items += [
            link(rules_page(game.key), tr("Rules"), "book"),
            link(session.address(page="analysis"), tr("Analysis board"), "chart"),
            link(fragment(page="settings", back=session.address()[1:]), tr("Settings"), "settings"),
        ]
    return Dialog(
        tr("This game"), [h.div(".menu")[items], rules_in_force(session.app, board.match)]
    )


def endings(referee: GameReferee, draw: str) -> h.Node:
    offer = action(draw, tr("Offer a draw"), "exchange", enabled=referee.can_propose(DRAW))
    return referee.can_resign and [
        referee.match.game.draws_by_agreement and offer,
        action("ask:resign", tr("Resign"), "flag"),
    ]


def rules_in_force(app: App, match: AnyMatch) -> h.Node:
    game, values = match.game, match.game.house_values(match.rule_tags)
    options = [o for o in game.options if o.is_offered(len(match.seats), match.rule_tags)]
    changes = differences(game, values, {})
    components = (
        trc("of the components", "Changed")
        if changes.keys() & {*game.edition_tags}
        else trc("of the components", "Standard")
    )
    foreign = changes and values != app.rules.values(game) and not app.embedded
    rows = (
        h.div[
            h.dt[said(option.label) + "\u00a0*" * option.stand_in],
            h.dd[said(option.shown(match.rule_tags[option.tag]))],
        ]
        for option in options
    )
    return [
        h.h3[tr("Rules in force")],
        h.dl(".rules")[
            rows,
            bool(game.edition_tags) and h.div[h.dt[tr("Components"), "\u00a0*"], h.dd[components]],
        ],
        bool(foreign)
        and h.p[
            h.a(href=sharing.rules_address(app, {game.key: values}))[tr("Compare with my rules")]
        ],
        any(option.stand_in for option in options) and stand_in_note(),
    ]


def _share(board: Controller, referee: LocalReferee) -> Dialog:
    app = referee.session.app
    sheet, url = app.device.can_share(), sharing.url(app, board.match)
    position = tr("Share this position") if sheet else tr("Copy a link to this position")
    return Dialog(
        tr("Share"),
        [
            h.p[
                tr("The link holds the whole game, and whoever opens it can play on for any seat."),
                " ",
                said(board.match.game.view.link_warning),
            ],
            h.input("#link", readonly=True, value=url, aria_label=tr("Link to this game")),
            h.div(".menu")[
                sheet and action("share:game", tr("Share the game"), "share", kind="primary"),
                action("copy", tr("Copy the link"), kind="" if sheet else "primary"),
                action("share:position", position),
                action("download", tr("Download the record"), "download"),
            ],
        ],
    )


def resign(board: Controller, referee: GameReferee) -> Dialog | None:
    if not referee.can_resign:
        return None

    def button(seat: int) -> h.Node:
        text = (
            tr("Resign")
            if seat == referee.you
            else tr("{name} resigns", name=board.names[seat - 1])
        )
        return action(f"resign:{seat}", text, "flag", kind="primary")

    way_back = tr("It cannot be undone.") if referee.distant else tr("Undo brings it back.")
    everyone = len(board.match.seats) > 2
    ends = tr("This ends the game for everyone.") if everyone else tr("This ends the game.")
    words = [ends, way_back]
    if isinstance(referee, LocalReferee):
        words.append(resigning(referee.stakes))
    if everyone and referee.distant:
        words.append(tr(_INSTEAD))
    text = " ".join(filter(None, words))
    return Dialog(tr("Resign?"), [h.p[text], h.div(".menu")[map(button, referee.people)]])


def _draw(board: Controller, referee: LocalReferee) -> Dialog | None:
    if not referee.can_propose(DRAW):
        return None
    if referee.you:
        words, verb = tr(_BOTS_TERMS), tr("Offer the draw")
    else:
        words, verb = tr("Both players must agree."), tr("We agree")
    return Dialog(
        tr("A draw?"), [h.p[words], h.div(".menu")[action(f"offer:{DRAW}", verb, kind="primary")]]
    )


DIALOGS = {"menu": _menu, "share": _share, "resign": resign, "draw": _draw}
