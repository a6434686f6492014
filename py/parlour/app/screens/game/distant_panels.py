"""What surrounds the board in a game with friends: the invitation, offers, delivery and dialogs."""

import htpy as h

from parlour.app.distant.remote_game import RemoteGame
from parlour.app.languages import rules_page
from parlour.app.play.controller import Controller
from parlour.app.play.game import DRAW, REMATCH, GameReferee, Offer
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game import connection, distant_seats
from parlour.app.screens.game.dialogs import endings, resign, rules_in_force
from parlour.app.screens.game.distant_seats import PRIVACY
from parlour.core.base_match import parts_of
from parlour.core.language import You, tr, trc, trn
from parlour.core.parts import take_back_point
from parlour.core.text import listed


def invitation(remote: RemoteGame) -> h.Node:
    free, url = remote.log.holders.count(""), remote.invitation_url()
    return (
        bool(free and remote.log.playing)
        and h.div(".notice.calm.invitation", data_invite=url)[
            h.p[
                h.b[trn("One seat free.", "{n:Words} seats free.", free), " "], h.small[tr(PRIVACY)]
            ],
            h.div(".row")[
                action("send:invitation", tr("Invite"), kind="primary"),
                action("send:ask:invite", "", "qr", name=tr("Show the link and its QR code")),
            ],
        ]
    )


def offer_in_words(referee: GameReferee) -> str:
    if (offer := referee.offer) is None or not referee.people:
        return ""
    if offer.accepted.issuperset(referee.people):
        asked = _asked_for(referee, offer, You(trc("the reader’s seat", "You")), 1)
        return asked + " " + tr("Waiting for an answer.")
    people = (seat for seat in sorted(offer.accepted) if not referee.match.level(seat))
    names = [referee.names[seat - 1] for seat in people]
    return _asked_for(referee, offer, listed(names), len(names))


def _asked_for(referee: GameReferee, offer: Offer, who: str, people: int) -> str:
    """`who` names that many `people`, for the verb to agree with. A take-back says its reach."""
    match, turn = referee.match, referee.match.game.view.turn_name
    if offer.kind == DRAW:
        return tr("{who} would like a draw.", who=who)
    if offer.kind == REMATCH:
        return trn("{who} would like a rematch.", "{who} would like a rematch.", people, who=who)
    if (point := take_back_point(match.end, [offer.seat])) is None:
        return trn(
            "{who} would like a take-back.", "{who} would like a take-back.", people, who=who
        )
    first, *later = parts_of(match.tree.main[point.ply + 1 :])
    # Translators: "…take back move 12." The plural is for several people.
    asked = trn(
        "{who} would like to take back {turn} {number}.",
        "{who} would like to take back {turn} {number}.",
        people,
        who=who,
        turn=turn,
        number=first[0].turn,
    )
    if not later:
        return asked
    # Translators: It follows "Ann would like to take back move 12."
    reach = trn(
        "The {turn} after it would go too.",
        "The {n:words} {turn:many} after it would go too.",
        len(later),
        turn=turn,
    )
    return f"{asked} {reach}"


def offer(referee: GameReferee) -> h.Node:
    asked = referee.offer is not None and not referee.offer.accepted.issuperset(referee.people)
    answers = [
        action("answer:yes", tr("Accept"), kind="primary"),
        action("answer:no", tr("Decline")),
    ]
    said = offer_in_words(referee)
    return said and h.div(".notice.calm.offer")[h.p[said], asked and h.div(".row")[answers]]


def delivery(remote: RemoteGame) -> h.Node:
    state, log = remote.delivery, remote.log
    if state == "stuck":
        send = action("send:move", tr("Send my move"))
        return h.div(".notice", data_delivery=state, role="status")[
            h.p[connection.not_sent(remote)],
            h.div(".row")[connection.check_button(brief=True), send],
        ]
    acted = any(m.actions != tuple(m.notes()) for m in log.messages.get(log.me, ()))
    said = [
        tr("Sending…") if state == "sending" else tr("Sent.") * acted,
        tr("No relay is in reach.") * remote.cut_off,
        tr("Seat not yet confirmed.") * bool(log.playing and not log.confirmed),
    ]
    return h.p(".delivery", data_delivery=state, role="status")[" ".join(filter(None, said))]


def dialog(name: str, remote: RemoteGame, board: Controller) -> Dialog | None:
    if name == "resign":
        return resign(board, remote.referee)
    if name == "invite":
        if "" not in remote.log.holders:
            return None
        said, url = tr("Whoever opens this takes a free seat."), remote.invitation_url()
        return Dialog(tr("Invite a friend"), _link(remote, said, url, tr("The invitation"), "copy"))
    if name == "move":
        said = tr("Open this on your other device. Anyone who has it can play as you.")
        url = remote.app.base_url + remote.seat_fragment()
        return Dialog(
            tr("Move your seat"), _link(remote, said, url, tr("The link to your seat"), "seat")
        )
    kind, _, player = name.partition(":")
    if kind in ("free", "bot"):
        return distant_seats.change(remote, kind, int(player))
    return (_seats if name == "seats" else _menu)(remote, board)


def _link(remote: RemoteGame, said: str, url: str, label: str, copy: str) -> h.Node:
    return [
        h.p[said],
        _qr(remote, url),
        h.input("#link", readonly=True, value=url, aria_label=label),
        h.div(".menu")[action(f"send:{copy}", tr("Copy the link"), kind="primary")],
    ]


def _qr(remote: RemoteGame, url: str) -> h.Node:
    rows = remote.app.relays.qr_code(url)
    dots = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    box = f"0 0 {len(rows)} {len(rows)}"
    code = h.svg(".qr", viewBox=box, role="img", aria_label=tr("QR code"))[h.path(d="".join(dots))]
    return code if rows else None


def _seats(remote: RemoteGame, board: Controller) -> Dialog:
    return Dialog(
        tr("Seats"),
        [
            distant_seats.seat_rows(remote),
            h.div(".menu")[
                action("send:ask:move", tr("Move my seat to another device"), "qr"),
                action("send:move", tr("Send my move as a link"), "share"),
                connection.check_button(),
            ],
            h.p(".muted")[f"{connection.summary(remote)} {tr(PRIVACY)}"],
        ],
    )


def _menu(remote: RemoteGame, board: Controller) -> Dialog:
    game, in_play = board.match.game, bool(board.match.to_move)
    items = [
        endings(remote.referee, f"offer:{DRAW}"),
        not in_play and action("share:game", tr("Share the game"), "share"),
        not in_play and action("download", tr("Download the record"), "download"),
        link(rules_page(game.key), tr("Rules"), "book"),
    ]
    waits = in_play and h.p(".muted")[tr("Hints, analysis and export wait until the game is over.")]
    return Dialog(
        tr("This game"), [h.div(".menu")[items], waits, rules_in_force(remote.app, board.match)]
    )
