"""What surrounds the board in a game with friends: the invitation, offers, delivery and dialogs."""

import htpy as h

from parlour.app.distant.remote_game import RemoteGame
from parlour.app.play.controller import Controller
from parlour.app.play.game import DRAW, GameReferee
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game.dialogs import endings, resign, rules_in_force
from parlour.core.text import count, listed
from parlour.drawing.words import LEVEL_NAMES

PRIVACY = "Moves travel encrypted, through relays that Parlour does not run."
STAND_IN_LEVEL = 3
_OFFERS = {"draw": "a draw", "back": "to take a move back", "again": "a rematch"}


def unseated(remote: RemoteGame | None, problem: str = "") -> h.Node:
    way_out = h.div(".row")[link("#", "Home", kind="primary"), link("#page=games", "My games")]
    if problem:
        return [h.p(role="alert")[problem], way_out]
    if remote and remote.log.me in remote.log.roster.out:
        said = "The person who started this game has freed your seat."
        advice = " Their invitation lets you take any that is free."
        return [h.p(role="alert")[said, advice], way_out]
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
            h.div(".row")[
                action("send:invitation", "Invite", kind="primary"),
                action("send:ask:invite", "", "qr", name="Show the link and its QR code"),
            ],
        ]
    )


def offer_in_words(referee: GameReferee) -> str:
    if (offer := referee.offer) is None:
        return ""
    if offer.accepted.issuperset(referee.people):
        return f"You would like {_OFFERS[offer.kind]}. Waiting for an answer."
    people = (seat for seat in sorted(offer.accepted) if not referee.match.level(seat))
    return f"{listed(referee.names[seat - 1] for seat in people)} would like {_OFFERS[offer.kind]}."


def offer(referee: GameReferee) -> h.Node:
    asked = referee.offer is not None and not referee.offer.accepted.issuperset(referee.people)
    answers = [action("answer:yes", "Accept", kind="primary"), action("answer:no", "Decline")]
    said = offer_in_words(referee)
    return said and h.div(".notice.calm.offer")[h.p[said], asked and h.div(".row")[answers]]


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


def dialog(name: str, remote: RemoteGame, board: Controller) -> Dialog | None:
    if name == "resign":
        return resign(board, remote.referee)
    if name == "invite":
        if "" not in remote.log.holders:
            return None
        said, url = "Whoever opens this takes a free seat.", remote.invitation_url()
        return Dialog("Invite a friend", _link(remote, said, url, "The invitation", "copy"))
    if name == "move":
        said = "Open this on your other device. Anyone who has it can play as you."
        url = remote.app.base_url + remote.seat_fragment()
        return Dialog("Move your seat", _link(remote, said, url, "The link to your seat", "seat"))
    return (_seats if name == "seats" else _menu)(remote, board)


def _link(remote: RemoteGame, said: str, url: str, label: str, copy: str) -> h.Node:
    return [
        h.p[said],
        _qr(remote, url),
        h.input("#link", readonly=True, value=url, aria_label=label),
        h.div(".menu")[action(f"send:{copy}", "Copy the link", kind="primary")],
    ]


def _qr(remote: RemoteGame, url: str) -> h.Node:
    rows = remote.app.relays.qr_code(url)
    dots = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    box = f"0 0 {len(rows)} {len(rows)}"
    code = h.svg(".qr", viewBox=box, role="img", aria_label="QR code")[h.path(d="".join(dots))]
    return code if rows else None


def _seats(remote: RemoteGame, board: Controller) -> Dialog:
    log = remote.log

    def row(seat: int) -> h.Node:
        player = log.current.player_at(seat)
        holder, theirs = log.holders[player], seat not in log.seats and not log.level(player)
        bot = f"Give to a {LEVEL_NAMES[STAND_IN_LEVEL]} bot"
        changes = [
            holder and action(f"reseat:{player}", "Free the seat"),
            action(f"reseat:{player}:bot{STAND_IN_LEVEL}", bot),
        ]
        name = board.names[seat - 1] if holder else "A free seat"
        return h.div(".row")[h.b[name], theirs and log.me == log.host and changes]

    working, named = sum(remote.relay_sync.working.values()), len(remote.relay_sync.urls)
    return Dialog(
        "Seats",
        [
            map(row, board.match.seats),
            h.div(".menu")[
                action("send:ask:move", "Move my seat to another device", "qr"),
                action("send:move", "Send my move as a link", "share"),
            ],
            h.p(".muted")[f"Relays in reach: {working} of {named}. {PRIVACY}"],
        ],
    )


def _menu(remote: RemoteGame, board: Controller) -> Dialog:
    game, in_play = board.match.game, bool(board.match.to_move)
    items = [
        endings(remote.referee, f"offer:{DRAW}"),
        not in_play and action("share:game", "Share the game", "share"),
        not in_play and action("download", "Download the record", "download"),
        link(f"rules/{game.key}.html", "Rules", "book"),
    ]
    waits = in_play and h.p(".muted")["Hints, analysis and export wait until the game is over."]
    return Dialog("This game", [h.div(".menu")[items], waits, rules_in_force(board.match)])
