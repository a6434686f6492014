"""Seats at a distant table: having none, asking for one, and the creator's changes."""

import htpy as h

from parlour.app.distant import seat_keeping
from parlour.app.distant.remote_game import RemoteGame
from parlour.app.distant.seating import Request
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Dialog
from parlour.app.screens.game.connection import check_button, not_sent
from parlour.core.text import isolated, listed
from parlour.drawing.words import LEVEL_NAMES

PRIVACY = "Moves travel encrypted, through relays that Parlour does not run."
STAND_IN_LEVEL = 3
_STAND_IN = f"a {LEVEL_NAMES[STAND_IN_LEVEL]} bot"
_WAY_OUT = h.div(".row")[link("#", "Home"), link("#page=games", "My games")]


def name_at(remote: RemoteGame, player: int) -> str:
    return remote.referee.names[remote.log.current.seat_of(player) - 1]


def _names(remote: RemoteGame, keys: list[str]) -> str:
    return listed(name_at(remote, remote.log.holders.index(key)) for key in keys)


# Without a seat


def waiting(problem: str = "") -> h.Node:
    if problem:
        return [h.p(role="alert")[problem], _WAY_OUT]
    return [h.p(role="status")["Finding the table…"], h.p(".muted")[PRIVACY]]


def unseated(remote: RemoteGame) -> h.Node:
    log = remote.log
    request, former = log.seating.request_of(log.me), log.seating.former_player(log.me)
    take = action("take_seat", "Take the free seat", kind="primary")
    if request and not log.holders[request.player]:
        return [h.h2(role="alert")["The seat is free now."], take, _WAY_OUT]
    if request and not log.seating.is_refused(request):
        return [h.h2(role="status")["You have asked for your seat."], asking(remote), _WAY_OUT]
    if request:
        said = "You were not given the seat."
    elif former is not None:
        said = _how_it_went(remote, former)
    elif "" not in log.holders:
        said = "This table is full."
    elif log.me in log.roster.out:
        said = "A seat is free."
    else:
        cut_off = [h.p(role="alert")["No relay is in reach."], h.div(".row")[check_button()]]
        return [waiting(), remote.cut_off and cut_off]
    players = [former] if former is not None else range(len(log.holders))
    asks = [_ask(remote, player) for player in players if _can_be_asked_for(remote, player)]
    advice = "If a seat here is yours, ask for it. Someone at the table must confirm that it is."
    return [
        h.h2(role="alert")[said],
        bool(asks) and h.p[advice],
        h.div(".menu")["" in log.holders and take, asks],
        _WAY_OUT,
    ]


def _how_it_went(remote: RemoteGame, player: int) -> str:
    log = remote.log
    host = name_at(remote, log.seating.host_players[0])
    if log.level(player):
        return f"{host} has given your seat to a bot."
    if not log.holders[player]:
        return f"{host} has freed your seat."
    return "Your seat is now played from another browser."


def _can_be_asked_for(remote: RemoteGame, player: int) -> bool:
    log = remote.log
    return log.holders[player] not in ("", log.me) and log.seating.is_for_a_person(player)


def _ask(remote: RemoteGame, player: int) -> h.Node:
    return action(f"ask_for:{player}", f"Ask for the seat of {name_at(remote, player)}")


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
            stuck and action("send:move", "Send it as a link", "share", kind="primary"),
            stuck and check_button(),
            action("stop_asking", "Stop asking"),
        ],
    ]


def _awaited(remote: RemoteGame, request: Request) -> str:
    seating = remote.log.seating
    deciders = seating.deciders(request.player, request.key)
    old = seat_keeping.too_old(remote.log, request)
    if not deciders:
        return "Nobody else is at the table, so nobody can confirm it. Start a new game instead."
    if old and request.player in seating.host_players:
        return (
            f"This needs the latest Parlour, which has not been heard from {_names(remote, old)}. "
            "Ask them to update it and open the game."
        )
    if old:
        return (
            f"{_names(remote, old)} last played with an older Parlour, which cannot show your "
            "request. Ask them to choose Seats and free your seat; you can then take it here."
        )
    consent = seating.consent(request.key)
    left = [key for key in deciders if consent not in seating.notes(key, "host")]
    return (
        f"Waiting for {_names(remote, left or deciders)} to open the game and confirm it. "
        f"Tell them that your code is {request.code}."
    )


# At the table


def request(remote: RemoteGame) -> h.Node:
    if own := asking(remote):
        return h.div(".notice.calm.request")[own]
    if (asked := seat_keeping.to_decide(remote.log)) is None:
        return None
    said = f"Someone with code {asked.code} asks for the seat of {name_at(remote, asked.player)}."
    return h.div(".notice.calm.request", role="status", data_code=asked.code)[
        h.p[said],
        action(f"grant:{asked.code}", "Allow", kind="primary"),
        action(f"refuse:{asked.code}", "Refuse"),
    ]


def seat_rows(remote: RemoteGame) -> h.Node:
    log = remote.log

    def row(seat: int) -> h.Node:
        player = log.current.player_at(seat)
        name = name_at(remote, player) if log.holders[player] else "A free seat"
        return h.div(".seat-row")[h.b[name], h.div(".row")[_changes(remote, player)]]

    return [row(seat) for seat in remote.referee.match.seats]


def _changes(remote: RemoteGame, player: int) -> h.Node:
    log, holder = remote.log, remote.log.holders[player]
    if log.me != log.host:
        # Someone who came back to a table with a free seat has been given that, not their own.
        new = not any(action.is_part for action in log.messages[log.me][-1].actions)
        mine = action(f"ask_for:{player}", "This is my seat")
        return new and _can_be_asked_for(remote, player) and mine
    if holder == log.me or not log.seating.is_for_a_person(player):
        return None
    former = log.seating.former_holder(player)
    to = isolated(log.name(former)) or "its last player"
    back = former and former not in log.holders and (log.level(player) or not holder)
    return [
        bool(back) and action(f"reseat:{player}:{former}", f"Give it back to {to}"),
        bool(holder) and action(f"ask:free:{player}", "Free the seat"),
        not log.level(player) and action(f"ask:bot:{player}", f"Give to {_STAND_IN}"),
    ]


def change(remote: RemoteGame, kind: str, player: int) -> Dialog | None:
    """Asks before a seat is freed or given to a bot."""
    log, name = remote.log, name_at(remote, player)
    holder, by_bot = log.holders[player], log.level(player)
    if log.me != log.host or (by_bot if kind == "bot" else not holder):
        return None
    if kind == "bot":
        title, said = f"Give this seat to {_STAND_IN}?", "The bot plays on from here."
        target, verb = f"reseat:{player}:bot{STAND_IN_LEVEL}", "Give it to the bot"
    else:
        title, said = "Free this seat?", "Whoever opens the invitation next takes it."
        target, verb = f"reseat:{player}", "Free it"
    if holder and not by_bot:
        said += f" {name} is told, and you can give it back under Seats."
    return Dialog(title, [h.p[said], h.div(".menu")[action(target, verb, kind="primary")]])
