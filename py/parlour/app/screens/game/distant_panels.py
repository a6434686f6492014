"""What surrounds the board in a game with friends: the invitation, offers, delivery and dialogs."""

import htpy as h

from parlour.app.distant.remote_game import RemoteGame
from parlour.app.play.board import BoardState
from parlour.app.play.loop import GameLoop
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game.dialogs import rules_in_force
from parlour.core.text import count, listed
from parlour.drawing.words import LEVEL_NAMES

PRIVACY = "Moves travel encrypted, through relays that Parlour does not run."
STAND_IN_LEVEL = 3
_OFFERS = {"draw": "a draw", "back": "to take a move back", "again": "a rematch"}


def unseated(remote: RemoteGame | None, problem: str) -> h.Node:
    way_out = h.div(".row")[link("#", "Home", kind="primary"), link("#page=games", "My games")]
    if problem:
        return [h.p(role="alert")[problem], way_out]
    if remote and remote.log.me in remote.log.roster.out:
        said = "The person who started this game has freed your seat."
        return [
            h.p(role="alert")[said, " Their invitation lets you take any that is free."],
            way_out,
        ]
    if remote and "" not in remote.log.holders:
        advice = (
            "If one of its seats is yours, open the game where you first did and choose Seats, to "
            "move it here. Or ask whoever invited you to free it."
        )
        return [h.h2(role="alert")["This table is full."], h.p[advice], way_out]
    return [h.p(role="status")["Finding the table…"], h.p(".muted")[PRIVACY]]


def invitation(remote: RemoteGame) -> h.Node:
    free, url = remote.log.holders.count(""), remote.invitation_url()
    return (
        bool(free)
        and h.div(".notice.calm.invitation", data_invite=url)[
            h.p[h.b[f"{count(free, 'seat').capitalize()} free. "], h.small[PRIVACY]],
            action("send:invitation", "Invite", kind="primary"),
            action("send:ask:invite", "", "qr", name="Show the link and its QR code"),
        ]
    )


def offer_in_words(remote: RemoteGame, board: BoardState) -> str:
    log, offer = remote.log, remote.log.offer()
    if offer is None:
        return ""
    if offer.accepted.issuperset(log.own_players):
        return f"You would like {_OFFERS[offer.kind]}. Waiting for an answer."
    people = (player for player in sorted(offer.accepted) if not log.level(player))
    names = listed(board.names[log.current.seat_of(player) - 1] for player in people)
    return f"{names} would like {_OFFERS[offer.kind]}."


def offer(remote: RemoteGame, board: BoardState) -> h.Node:
    found = remote.log.offer()
    asked = found is not None and not found.accepted.issuperset(remote.log.own_players)
    answers = [action("answer:yes", "Accept", kind="primary"), action("answer:no", "Decline")]
    said = offer_in_words(remote, board)
    return said and h.div(".notice.calm.offer")[h.p[said], asked and answers]


def delivery(remote: RemoteGame) -> h.Node:
    state, log = remote.delivery, remote.log
    if state == "stuck":
        said = "Not sent: no relay has taken it. Still trying."
        send = action("send:move", "Send my move", "share")
        return h.div(".notice", data_delivery=state, role="status")[h.p[said], send]
    acted = any(message.actions for message in log.messages.get(log.me, ()))
    said = "Sending…" if state == "sending" else "Sent." * acted
    said += " No relay is in reach." * remote.cut_off
    said += " Seat not yet confirmed." * (not log.confirmed)
    return h.p(".delivery", data_delivery=state, role="status")[said.strip()]


def dialog(name: str, remote: RemoteGame, loop: GameLoop) -> Dialog:
    dialogs = {"invite": _invite, "seats": _seats, "move": _move, "menu": _menu, "resign": _resign}
    return dialogs[name](remote, loop)


def _invite(remote: RemoteGame, loop: GameLoop) -> Dialog:
    url = remote.invitation_url()
    return Dialog(
        "Invite a friend",
        [
            h.p["Whoever opens this takes a free seat."],
            _qr(remote, url),
            h.input("#link", readonly=True, value=url, aria_label="The invitation"),
            h.div(".menu")[action("send:copy", "Copy the link", kind="primary")],
        ],
    )


def _move(remote: RemoteGame, loop: GameLoop) -> Dialog:
    url = remote.app.base_url + remote.seat_fragment()
    return Dialog(
        "Move your seat",
        [
            h.p["Open this on your other device. Anyone who has it can play as you."],
            _qr(remote, url),
            h.input("#link", readonly=True, value=url, aria_label="The link to your seat"),
            h.div(".menu")[action("send:seat", "Copy the link", kind="primary")],
        ],
    )


def _qr(remote: RemoteGame, url: str) -> h.Node:
    rows = remote.app.relays.qr_code(url)
    dots = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    box = f"0 0 {len(rows)} {len(rows)}"
    return (
        bool(rows)
        and h.svg(".qr", viewBox=box, role="img", aria_label="QR code")[h.path(d="".join(dots))]
    )


def _seats(remote: RemoteGame, loop: GameLoop) -> Dialog:
    log = remote.log

    def row(seat: int) -> h.Node:
        player = log.current.player_at(seat)
        holder, theirs = (
            log.holders[player],
            player not in log.own_players and not log.level(player),
        )
        bot = f"Give to a {LEVEL_NAMES[STAND_IN_LEVEL]} bot"
        changes = [
            holder and action(f"reseat:{player}", "Free the seat"),
            action(f"reseat:{player}:bot{STAND_IN_LEVEL}", bot),
        ]
        name = loop.board.names[seat - 1] if holder else "A free seat"
        return h.div(".row")[h.b[name], theirs and log.me == log.host and changes]

    working = sum(remote.relay_sync.working.values())
    return Dialog(
        "Seats",
        [
            map(row, loop.match.seats),
            h.div(".menu")[
                action("send:ask:move", "Move my seat to another device", "qr"),
                action("send:move", "Send my move as a link", "share"),
            ],
            h.p(".muted")[f"Relays in reach: {working} of {len(remote.relays)}. {PRIVACY}"],
        ],
    )


def _menu(remote: RemoteGame, loop: GameLoop) -> Dialog:
    game, in_play = loop.match.game, bool(loop.match.to_move)
    free = remote.log.offer() is None
    items = [
        in_play
        and game.draws_by_agreement
        and action("offer:draw", "Offer a draw", "exchange", enabled=free),
        in_play and action("ask:resign", "Resign", "flag"),
        not in_play and action("share:game", "Share the game", "share"),
        not in_play and action("download", "Download the record", "download"),
        link(f"rules/{game.key}.html", "Rules", "book"),
    ]
    waits = in_play and h.p(".muted")["Hints, analysis and export wait until the game is over."]
    return Dialog("This game", [h.div(".menu")[items], waits, rules_in_force(loop.match)])


def _resign(remote: RemoteGame, loop: GameLoop) -> Dialog:
    buttons = (
        action(
            f"resign:{seat}",
            "Resign" if loop.board.you else f"{loop.board.names[seat - 1]} resigns",
            "flag",
            kind="primary",
        )
        for seat in loop.people
    )
    return Dialog("Resign?", [h.p["This ends the game, for good."], h.div(".menu")[buttons]])
