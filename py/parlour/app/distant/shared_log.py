"""Everyone's messages, as one device has them: how the games stand, and signing what is new."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import quote, unquote

from parlour.app.distant.game_log import GameLog
from parlour.app.distant.messages import (
    ABILITIES,
    MAX_CHARACTERS,
    MAX_NAME,
    Action,
    Message,
    Roster,
    note,
    rank,
)
from parlour.app.distant.seating import Seating, level_of
from parlour.app.play.game import DRAW, REMATCH, TAKE_BACK, Offer
from parlour.core import parts
from parlour.core.errors import IllegalMove
from parlour.core.language import msg
from parlour.core.text import brief, storable
from parlour.match import AnyMatch

MAX_KEYS = 24
MAX_RIVAL_MESSAGES = 8
"""Of one key, none of which covers another. Each of a person's devices can leave one."""


class SharedLog:
    def __init__(self, id: str, start: AnyMatch, seats: Sequence[str], host: str, me: str) -> None:
        """`seats` are "human" for the creator's own, "friend", or a bot. The others are keys."""
        self._creator, self.me = host, me
        self._opening = Roster(0, tuple({"human": host, "friend": ""}.get(s, s) for s in seats))
        self.messages: dict[str, list[Message]] = {}
        self.games = [GameLog(0, id, start)]
        self.signed: dict[Action, set[str]] = {}
        self._has_hands = start.current.seen_by(None) != start.current
        self.lost = 0
        """How many times something that this person did has turned out not to stand."""
        self._work_out()

    # Receiving

    def receive(self, messages: Iterable[Message]) -> bool:
        """False if there was nothing new in them."""
        before = dict(self.messages)
        for new in messages:
            known = self.messages.get(new.author, [])
            crowded = not known and len(self.messages) >= MAX_KEYS and new.author != self.me
            covered = any(message == new or message.covers(new) for message in known)
            if covered or (crowded and new.author not in self.roster.holders):
                continue
            rivals = sorted((new, *(m for m in known if not new.covers(m))), key=lambda m: m.order)
            self.messages[new.author] = rivals[-MAX_RIVAL_MESSAGES:]
        if self.messages == before:
            return False
        standing, take_backs = self._standing(), self.current.state.take_backs
        self._work_out()
        game = self.current
        gone = (a for a in standing - self._standing() if not a.is_vote)
        gone = (a for a in gone if a.game_number == game.number)
        overruled = any(a not in game.refused and not game.is_withdrawn(a) for a in gone)
        self.lost += overruled and bool(self.seats) and game.state.take_backs <= take_backs
        return True

    def _standing(self) -> set[Action]:
        players, waiting = self.own_players, map(self.waiting, self.seats)
        own = (a for a in self.current.used if a.player in players)
        return {*own, *filter(None, waiting)}

    def _work_out(self) -> None:
        self.seating = seating = Seating(self.messages, self._creator, self._opening)
        self.host, self.roster, self.holders = seating.host, seating.roster, seating.holders
        signed = self.signed = defaultdict(set)
        for action in self.roster.kept:
            if action.player in range(len(self.holders)):
                signed[action].add("a former holder")
        for key in set(self.holders) & self.messages.keys():
            players = [n for n, holder in enumerate(self.holders) if holder == key or self.level(n)]
            for message in self.messages[key]:
                for action in message.actions:
                    if action.player in players and action.game_number >= 0:
                        signed[action].add(key)
        number = 0
        while True:
            self.games[number].follow(signed)
            if (rematch := self.games[number].rematch()) is None:
                break
            id, start = rematch
            number += 1
            if [later.id for later in self.games[number:][:1]] != [id]:
                self.games[number:] = [GameLog(number, id, start)]
        del self.games[number + 1 :]

    # How it stands

    @property
    def current(self) -> GameLog:
        return self.games[-1]

    @property
    def own_players(self) -> list[int]:
        return [player for player, key in enumerate(self.holders) if key == self.me]

    @property
    def seats(self) -> list[int]:
        return sorted(map(self.current.seat_of, self.own_players))

    @property
    def confirmed(self) -> bool:
        return self.me in self.roster.holders

    @property
    def playing(self) -> list[int]:
        """The seats that may be played here. A claim is not enough to be shown a hidden card."""
        return self.seats if self.confirmed or not self._has_hands else []

    def level(self, player: int) -> int | None:
        return level_of(self.holders[player])

    def name(self, key: str) -> str:
        return self.messages[key][-1].name if key in self.messages else ""

    def player_name(self, player: int) -> str:
        """A message's name is that of the first person at its device. Notes name the others."""
        if self.holders.index(key := self.holders[player]) == player:
            return self.name(key)
        notes = self.seating.notes(key, "name")
        return next((_as_name(unquote(n.text)) for n in notes if n.player == player), "")

    def lacking(self, ability: str) -> list[int]:
        """The other players whose builds have not announced this. A free seat has not."""
        people = (n for n, key in enumerate(self.holders) if key != self.me and not self.level(n))
        return [n for n in people if not self.seating.can(self.holders[n], ability)]

    @property
    def added_relays(self) -> list[str]:
        """As players gave them: they have yet to be checked."""
        keys = dict.fromkeys((*self.seating.hosts, *self.holders))
        return [*dict.fromkeys(n.text for key in keys for n in self.seating.notes(key, "relay"))]

    def match(self, number: int = -1) -> AnyMatch:
        self.tag(match := self.games[number].match(), number)
        return match

    def tag(self, match: AnyMatch, number: int = -1) -> None:
        """Give a game's match the tags that it has now."""
        self.games[number].tag(match)
        for seat in match.seats:
            player = self.games[number].player_at(seat)
            if level := self.level(player):
                match.tags[f"Bot{seat}"] = str(level)
            elif name := self.player_name(player):
                match.tags[f"Seat{seat}"] = name

    def position_for(self, seat: int) -> Any:
        """Where this seat can build a part now, if it can."""
        state = self.current.state
        if state.to_move in (seat, None):
            return state.to_move and state.node.position
        return self.current.start.game.ahead(state.node.position, seat)

    def waiting(self, seat: int) -> Action | None:
        """The part that this seat has made ahead of its turn."""
        state = self.current.state
        early = state.to_move != seat and self.position_for(seat)
        return next(iter(self.current.parts(state, seat)), None) if early else None

    def returned(self) -> str:
        """Why this person's part could not be played when its turn came."""
        refused = self.current.refused.items()
        return next((why for action, why in refused if action.player in self.own_players), "")

    def offer(self) -> Offer | None:
        """The one that nobody has declined. It lapses when the game moves on."""
        at = self._offers_at()
        votes = [action for action in self.current.actions_at(at) if action.is_vote]
        declined = {action.offer for action in votes if action.text[0] == "-"}
        kinds = (DRAW, TAKE_BACK) if self.current.state.to_move else (REMATCH,)
        for name in dict.fromkeys(action.offer for action in votes):
            accepted = {action.player for action in votes if action.offer == name}
            is_open = name not in declined and len(accepted) < len(self.holders)
            if is_open and name.startswith(kinds):
                seats = frozenset(map(self.current.seat_of, accepted))
                kind, seat = re.findall(r"([a-z]*)(\d?)", name)[0]
                return Offer(kind, seats, (at, name), int(seat or 0))
        return None

    def declined(self) -> int:
        """How many offers have been, since the game last moved."""
        actions = self.current.actions_at(self._offers_at())
        return len({action.offer for action in actions if action.text[0] == "-"})

    def _offers_at(self) -> str:
        return self.current.state.id if self.current.state.to_move else self.current.id

    def is_asked(self, offer: Offer | None) -> bool:
        """Has this person yet to answer it?"""
        return offer is not None and not offer.accepted.issuperset(self.playing)

    @property
    def awaited(self) -> bool:
        """Is there a move for this person to make, or an offer to answer?"""
        to_play = (self.position_for(seat) and not self.waiting(seat) for seat in self.playing)
        return self.is_asked(self.offer()) or any(to_play)

    # Signing

    def play(self, seat: int, moves: Sequence[Any]) -> None:
        """A whole part, or moves that open a turn. The rest of that is an action of its own."""
        game, position = self.current.start.game, self.position_for(seat)
        may_play = seat in self.seats or self.level(self.current.player_at(seat))
        if not (position and may_play) or self.waiting(seat):
            raise IllegalMove(msg("it is not your turn"))
        opens = not game.is_open(position) and game.is_open(position.play(moves[0]))
        parts.after(position, moves)
        text = " ".join(map(str, moves[:1] if opens else moves))
        log = self.current
        part = Action(log.number, log.state.slot, log.player_at(seat), text)
        # The same part, made again, is the same action: its withdrawal is itself withdrawn.
        self.sign([log.withdrawal(part) if log.is_withdrawn(part) else part])
        if opens and moves[1:]:
            self.play(seat, moves[1:])

    def withdraw(self, seat: int) -> None:
        """Take back a part that is waiting for its turn. Nobody has seen it, so nobody is asked."""
        if (part := self.waiting(seat)) and not self.lacking("withdraw"):
            self.sign([self.current.withdrawal(part)])

    def resign(self, seat: int) -> None:
        self._add(self.current.state.id, "resign", [seat])

    def propose(self, kind: str, date: str = "", seed: int = 0) -> None:
        """`kind` is "draw", "back" and a seat, or "again", which needs a date and a seed."""
        game, rules = self.current.start.game, self.current.start.rule_tags
        deal = game.redeal(rules, random.Random(seed)).items() - game.undealt(rules).items()
        terms = json.dumps(dict(sorted(deal)) | {"Date": date}) if kind == REMATCH else ""
        self._add(self._offers_at(), f"+{kind}:{self.declined()} {terms}".strip(), self.seats)

    def answer(self, accept: bool, seats: Sequence[int] = ()) -> None:
        if offer := self.offer():
            at, name = offer.id
            votes = (action.text for action in self.current.actions_at(at) if action.offer == name)
            self._add(at, min(votes) if accept else f"-{name}", seats or self.seats)

    def _add(self, at: str, text: str, seats: Sequence[int]) -> None:
        game = self.current
        self.sign([Action(game.number, at, game.player_at(seat), text) for seat in seats])

    def rename(self, name: str) -> None:
        self.sign(name=_as_name(name))

    def name_others(self, names: dict[int, str]) -> None:
        """By player, the others who share this device."""
        notes = [note("name", quote(_as_name(name)), n) for n, name in names.items() if name]
        if notes:
            self.sign(notes, forget="name")

    def add_relay(self, url: str) -> None:
        self.sign([note("relay", url)])

    def sign(self, actions: Iterable[Action] = (), forget: str = "", **changes: Any) -> None:
        """One message, which covers whatever any of this person's devices has said.

        It has the latest one's notes, but for those on the topic to `forget`.
        """
        own, since = self.messages.get(self.me, [Message(self.me)]), max(0, self.current.number - 1)
        done = {a for message in own for a in message.actions if a.matters_from(since)}
        done |= {a for a in own[-1].notes() if a.at not in (forget, "can")}
        done |= {*actions, note("can", " ".join(ABILITIES))}
        latest = own[-1]._replace(roster=max((m.roster for m in own), key=rank), since=since)
        changes |= {"serial": latest.serial + 1, "actions": tuple(sorted(done))}
        message = latest._replace(**changes)
        if len(message.text()) > MAX_CHARACTERS:
            raise IllegalMove(msg("this game has grown too long to be sent"))
        self.receive([message])


def _as_name(text: str) -> str:
    return brief(storable(text), MAX_NAME)
