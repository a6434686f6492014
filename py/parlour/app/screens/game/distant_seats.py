"""Seats at a distant table: having none, asking for one, and the creator's changes."""

import htpy as h

from parlour.app.distant import seat_keeping
from parlour.app.distant.remote_game import RemoteGame
from parlour.app.distant.seating import Request
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game.connection import check_button, not_sent
from parlour.core.language import msg, tr, trc, trn
from parlour.core.text import isolated, listed
from parlour.drawing.words import LEVEL_NAMES

PRIVACY = msg("Moves travel encrypted, through relays that Parlour does not run.")
STAND_IN_LEVEL = 3


def name_at(remote: RemoteGame, player: int) -> str:
    return remote.referee.names[remote.log.current.seat_of(player) - 1]


def _names(remote: RemoteGame, keys: list[str]) -> str:
    return listed(name_at(remote, remote.log.holders.index(key)) for key in keys)


# Without a seat


def _way_out() -> h.Node:
    return h.div(".row")[link("#", tr("Home")), link("#page=games", tr("My games"))]


def waiting(problem: str = "") -> h.Node:
    if problem:
        return [h.p(role="alert")[problem], _way_out()]
    return [h.p(role="status")[tr("Finding the table…")], h.p(".muted")[tr(PRIVACY)]]


def unseated(remote: RemoteGame) -> h.Node:
    log = remote.log
    request, former = log.seating.request_of(log.me), log.seating.former_player(log.me)
    take = action("take_seat", tr("Take the free seat"), kind="primary")
    if request and not log.holders[request.player]:
        return [h.h2(role="alert")[tr("The seat is free now.")], take, _way_out()]
    if request and not log.seating.is_refused(request):
        return [
            h.h2(role="status")[tr("You have asked for your seat.")],
            asking(remote),
            _way_out(),
        ]
    if request:
        said = tr("You were not given the seat.")
    elif former is not None:
        said = _how_it_went(remote, former)
    elif "" not in log.holders:
        said = tr("This table is full.")
    elif log.me in log.roster.out:
        said = tr("A seat is free.")
    else:
        cut_off = [h.p(role="alert")[tr("No relay is in reach.")], h.div(".row")[check_button()]]
        return [waiting(), remote.cut_off and cut_off]
    players = [former] if former is not None else range(len(log.holders))
    asks = [_ask(remote, player) for player in players if _can_be_asked_for(remote, player)]
    advice = tr(
        "If a seat here is yours, ask for it. Someone at the table must confirm that it is."
    )
    return [
        h.h2(role="alert")[said],
        bool(asks) and h.p[advice],
        h.div(".menu")["" in log.holders and take, asks],
        _way_out(),
    ]


def _how_it_went(remote: RemoteGame, player: int) -> str:
    log = remote.log
    host = name_at(remote, log.seating.host_players[0])
    if log.level(player):
        return tr("{name} has given your seat to a bot.", name=host)
    if not log.holders[player]:
        return tr("{name} has freed your seat.", name=host)
    return tr("Your seat is now played from another browser.")


def _can_be_asked_for(remote: RemoteGame, player: int) -> bool:
    log = remote.log
    return log.holders[player] not in ("", log.me) and log.seating.is_for_a_person(player)


def _ask(remote: RemoteGame, player: int) -> h.Node:
    text = tr("Ask for the seat of {name}", name=name_at(remote, player))
    return action(f"ask_for:{player}", text)


def asking(remote: RemoteGame) -> h.Node:
    """What this person's request waits for."""
    log = remote.log
    if not (request := log.seating.request_of(log.me)) or log.seating.is_refused(request):
        return None
    stuck = remote.delivery == "stuck"
    return [
        h.p(data_code=request.code)[_awaited(remote, request)],
        stuck and h.p(role="alert")[not_sent(remote)],
        h.div(".row")[
            stuck and action("send:move", tr("Send it as a link"), "share", kind="primary"),
            stuck and check_button(),
            action("stop_asking", tr("Stop asking")),
        ],
    ]


def _awaited(remote: RemoteGame, request: Request) -> str:
    seating = remote.log.seating
    deciders = seating.deciders(request.player, request.key)
    old = seat_keeping.too_old(remote.log, request)
    if not deciders:
        return tr(
            "Nobody else is at the table, so nobody can confirm it. Start a new game instead."
        )
    if old and request.player in seating.host_players:
        return trn(
            "This needs the latest Parlour, which has not been heard from {names}. "
            "Ask them to update it and open the game.",
            "This needs the latest Parlour, which has not been heard from {names}. "
            "Ask them to update it and open the game.",
            len(old),
            names=_names(remote, old),
        )
    if old:
        return trn(
            "{names} last played with an older Parlour, which cannot show your request. "
            "Ask them to choose Seats and free your seat; you can then take it here.",
            "{names} last played with an older Parlour, which cannot show your request. "
            "Ask them to choose Seats and free your seat; you can then take it here.",
            len(old),
            names=_names(remote, old),
        )
    consent = seating.consent(request.key)
    left = [key for key in deciders if consent not in seating.notes(key, "host")]
    return trn(
        "Waiting for {names} to open the game and confirm it. Tell them that your code is {code}.",
        "Waiting for {names} to open the game and confirm it. Tell them that your code is {code}.",
        len(left or deciders),
        names=_names(remote, left or deciders),
        code=request.code,
    )


# At the table


def request(remote: RemoteGame) -> h.Node:
    if own := asking(remote):
        return h.div(".notice.calm.request")[own]
    if (asked := seat_keeping.to_decide(remote.log)) is None:
        return None
    name = name_at(remote, asked.player)
    said = tr("Someone with code {code} asks for the seat of {who}.", code=asked.code, who=name)
    return h.div(".notice.calm.request", role="status", data_code=asked.code)[
        h.p[said],
        action(f"grant:{asked.code}", tr("Allow"), kind="primary"),
        action(f"refuse:{asked.code}", tr("Refuse")),
    ]


def seat_rows(remote: RemoteGame) -> h.Node:
    log = remote.log

    def row(seat: int) -> h.Node:
        player = log.current.player_at(seat)
        name = name_at(remote, player) if log.holders[player] else tr("A free seat")
        return h.div(".seat-row")[h.b[name], h.div(".row")[_changes(remote, player)]]

    return [row(seat) for seat in remote.referee.match.seats]


def _changes(remote: RemoteGame, player: int) -> h.Node:
    log, holder = remote.log, remote.log.holders[player]
    if log.me != log.host:
        # Someone who came back to a table with a free seat has been given that, not their own.
        new = not any(action.is_part for action in log.messages[log.me][-1].actions)
        mine = action(f"ask_for:{player}", tr("This is my seat"))
        return new and _can_be_asked_for(remote, player) and mine
    if holder == log.me or not log.seating.is_for_a_person(player):
        return None
    former = log.seating.former_holder(player)
    if name := isolated(log.name(former)):
        # Translators: "It" is a seat.
        give_back = tr("Give it back to {name}", name=name)
    else:
        # Translators: "It" is a seat.
        give_back = tr("Give it back to its last player")
    # Translators: A button beside a seat. {level} is a level's name, such as Steady.
    to_bot = tr("Give to a {level} bot", level=LEVEL_NAMES[STAND_IN_LEVEL])
    back = former and former not in log.holders and (log.level(player) or not holder)
    return [
        bool(back) and action(f"reseat:{player}:{former}", give_back),
        bool(holder) and action(f"ask:free:{player}", tr("Free the seat")),
        not log.level(player) and action(f"ask:bot:{player}", to_bot),
    ]


def change(remote: RemoteGame, kind: str, player: int) -> Dialog | None:
    """Asks before a seat is freed or given to a bot."""
    log, name = remote.log, name_at(remote, player)
    holder, by_bot = log.holders[player], log.level(player)
    if log.me != log.host or (by_bot if kind == "bot" else not holder):
        return None
    if kind == "bot":
        title = tr("Give this seat to a {level} bot?", level=LEVEL_NAMES[STAND_IN_LEVEL])
        said = tr("The bot plays on from here.")
        target, verb = f"reseat:{player}:bot{STAND_IN_LEVEL}", tr("Give it to the bot")
    else:
        title, said = tr("Free this seat?"), tr("Whoever opens the invitation next takes it.")
        target, verb = f"reseat:{player}", trc("a button: free a seat", "Free it")
    if holder and not by_bot:
        said += " " + tr("{name} is told, and you can give it back under Seats.", name=name)
    return Dialog(title, [h.p[said], h.div(".menu")[action(target, verb, kind="primary")]])
