"""What one device signs about seats: claiming, asking, confirming, refusing and giving away."""

from parlour.app.distant.messages import note
from parlour.app.distant.seating import Request, level_of
from parlour.app.distant.shared_log import SharedLog


def keep_seats(log: SharedLog, listened: bool) -> None:
    """What a device does unasked. A guest claims a free seat only once it has `listened`."""
    seating = log.seating
    if log.me == log.host and log.me != seating.hosts[0] and not log.messages[log.me][-1].roster:
        _take_over(log)
    if log.me == log.host and tuple(log.holders) != log.roster.holders:
        version = log.roster.version + 1
        log.sign(roster=log.roster._replace(version=version, holders=tuple(log.holders)))
    request = log.seating.request_of(log.me)
    if log.seating.notes(log.me, "ask") and not request:
        log.sign(forget="ask")  # It has been granted.
    if log.own_players and log.seating.requests() and not log.seating.can(log.me, "seats"):
        log.sign()  # Its last message is an older build's, which announced nothing.
    unseated = not (log.own_players or request or log.me in log.roster.out)
    if listened and unseated and "" in log.holders:
        log.sign(claim=log.holders.index(""))


def _take_over(log: SharedLog) -> None:
    """The creator's new key signs the roster as its own, and keeps the names at that seat."""
    names = log.seating.notes(log.seating.hosts[-2], "name")
    log.sign(names, forget="ask", roster=log.roster)


def reseat(log: SharedLog, player: int, holder: str) -> None:
    """The creator frees a seat, or gives it to a bot or a key. What was played from it stands."""
    old, leaving = log.holders[player], {log.holders[player], holder}
    used = {action for game in log.games[-2:] for action in game.used}
    used |= {action for game in log.games for action in game.used if action.is_vote}
    used |= {vote for game in log.games[:-1] for vote in game.rematch_votes()}
    kept = {action for action in used if action.player == player or leaving & log.signed[action]}
    roster = log.seating.reseated(player, holder, kept)
    # Whoever once lost a race for this seat must not get it now by that old claim.
    out = tuple(sorted({*roster.out, *log.messages} - set(roster.holders)))
    was = [note("was", f"{roster.version:06} {old}", player)] * bool(old and not level_of(old))
    log.sign(was, roster=roster._replace(out=out))


def ask(log: SharedLog, player: int) -> None:
    """A browser that has forgotten its seat has forgotten its name too."""
    own = log.messages.get(log.me)
    serial, former = own[-1].serial + 1 if own else 1, log.seating.former_holder(player)
    name = log.name(log.me) or log.player_name(player) or log.name(former)
    log.sign([note("ask", str(serial), player)], forget="ask", name=name)


def stop_asking(log: SharedLog) -> None:
    log.sign(forget="ask")


def to_decide(log: SharedLog) -> Request | None:
    """The first request that waits for this person's answer."""
    seating = log.seating
    for request in seating.requests():
        answered = seating.consent(request.key) in seating.notes(log.me, "host")
        decides = log.me in seating.deciders(request.player, request.key)
        if decides and not (answered or too_old(log, request)):
            return request
    return None


def too_old(log: SharedLog, request: Request) -> list[str]:
    """The keys that would have to decide, and whose builds have not announced that they can."""
    deciders = log.seating.deciders(request.player, request.key)
    return [key for key in deciders if not log.seating.can(key, "seats")]


def decide(log: SharedLog, request: Request, granted: bool) -> None:
    if not granted:
        asking = {other.refusal for other in map(log.seating.request_of, log.messages) if other}
        still = asking.intersection(log.seating.notes(log.me, "no"))
        log.sign([*still, request.refusal], forget="no")
    elif request.player in log.seating.host_players:
        log.sign([log.seating.consent(request.key)])
    else:
        reseat(log, request.player, request.key)
