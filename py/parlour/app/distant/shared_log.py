"""Everyone's messages, as one device has them: who sits where, and how the games stand."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from parlour.app.distant.game_log import GameLog
from parlour.app.distant.messages import MAX_CHARACTERS, MAX_NAME, Action, Message, Roster, rank
from parlour.app.play.game import DRAW, REMATCH, TAKE_BACK, Offer
from parlour.core import parts
from parlour.core.errors import IllegalMove
from parlour.core.text import brief, storable
from parlour.match import AnyMatch

MAX_KEYS = 24
MAX_RIVAL_MESSAGES = 8
"""Of one key, none of which covers another. Each of a person's devices can leave one."""


class SharedLog:
    def __init__(self, id: str, start: AnyMatch, seats: Sequence[str], host: str, me: str) -> None:
        """`seats` are "human" for the creator's own, "friend", or a bot. The others are keys."""
        self.host, self.me = host, me
        self._opening = Roster(0, tuple({"human": host, "friend": ""}.get(s, s) for s in seats))
        self.messages: dict[str, list[Message]] = {}
        self.games = [GameLog(0, id, start)]
        self._signed: dict[Action, set[str]] = {}
        self.lost = 0
        """How many times something that this person did has turned out not to stand."""
        self._work_out()

    # Receiving

    def receive(self, messages: Iterable[Message]) -> bool:
        """False if there was nothing new in them."""
        before, standing = dict(self.messages), self._standing()
        for new in messages:
            known = self.messages.get(new.author, [])
            crowded = not known and len(self.messages) >= MAX_KEYS and new.author != self.me
            covered = any(message.covers(new) for message in known)
            if covered or (crowded and new.author not in self.roster.holders):
                continue
            rivals = sorted((new, *(m for m in known if not new.covers(m))), key=lambda m: m.order)
            self.messages[new.author] = rivals[-MAX_RIVAL_MESSAGES:]
        if self.messages == before:
            return False
        self._work_out()
        gone = {a for a in standing - self._standing() if a.game_number == self.current.number}
        self.lost += bool(gone - self.current.refused.keys())
        return True

    def _standing(self) -> set[Action]:
        players, waiting = self.own_players, map(self.waiting, self.seats)
        own = (a for a in self.current.used if a.player in players and not a.is_vote)
        return {*own, *filter(None, waiting)}

    def _work_out(self) -> None:
        rosters = [m.roster for m in self.messages.get(self.host, ()) if self._fits(m.roster)]
        self.roster: Roster = max(filter(None, rosters), key=rank, default=self._opening)
        self.holders = self._with_claims(self.roster)
        signed = self._signed = defaultdict(set)
        for action in self.roster.kept:
            if action.player in range(len(self.holders)):
                signed[action].add("a former holder")
        for key in set(self.holders) & self.messages.keys():
            players = [n for n, holder in enumerate(self.holders) if holder == key or self.level(n)]
            for message in self.messages[key]:
                for action in message.actions:
                    if action.player in players:
                        signed[action].add(key)
        number = 0
        while True:
            self.games[number].follow(signed)
            if (rematch := self.games[number].rematch()) is None:
                break
            id, start, votes = rematch
            self.games[number].used.update(votes)
            number += 1
            if [later.id for later in self.games[number:][:1]] != [id]:
                self.games[number:] = [GameLog(number, id, start)]
        del self.games[number + 1 :]

    def _fits(self, roster: Roster | None) -> bool:
        return bool(roster and len(roster.holders) == len(self._opening.holders))

    def _with_claims(self, roster: Roster) -> list[str]:
        """Until the creator has spoken, a free seat goes to the lowest key that asks for it."""
        holders = list(roster.holders)
        for key in sorted(self.messages.keys() - {*roster.holders, *roster.out}):
            claim = self.messages[key][-1].claim
            if claim in range(len(holders)) and not holders[claim]:
                holders[claim] = key
        return holders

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

    def level(self, player: int) -> int | None:
        bot = re.fullmatch("bot([1-6])", self.holders[player])
        return int(bot[1]) if bot else None

    def name(self, key: str) -> str:
        return self.messages[key][-1].name if key in self.messages else ""

    def match(self, number: int = -1) -> AnyMatch:
        match = self.games[number].match()
        for seat in match.seats:
            player = self.games[number].player_at(seat)
            if level := self.level(player):
                match.tags[f"Bot{seat}"] = str(level)
            elif name := self.name(self.holders[player]):
                match.tags[f"Seat{seat}"] = name
        return match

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
                return Offer(re.split(r"[\d:]", name)[0], seats, (at, name))
        return None

    def declined(self) -> int:
        """How many offers have been, since the game last moved."""
        actions = self.current.actions_at(self._offers_at())
        return len({action.offer for action in actions if action.text[0] == "-"})

    def _offers_at(self) -> str:
        return self.current.state.id if self.current.state.to_move else self.current.id

    @property
    def awaited(self) -> bool:
        """Is there something for this person to do?"""
        offer = self.offer()
        asked = offer is not None and not offer.accepted.issuperset(self.seats)
        return asked or any(self.position_for(s) and not self.waiting(s) for s in self.seats)

    # Signing

    def play(self, seat: int, moves: Sequence[Any]) -> None:
        """A whole part, or moves that open a turn. The rest of that is an action of its own."""
        game, position = self.current.start.game, self.position_for(seat)
        may_play = seat in self.seats or self.level(self.current.player_at(seat))
        if not (position and may_play) or self.waiting(seat):
            raise IllegalMove("it is not your turn")
        opens = not game.is_open(position) and game.is_open(position.play(moves[0]))
        parts.after(position, moves)
        text = " ".join(map(str, moves[:1] if opens else moves))
        self._add(self.current.state.slot, text, [seat])
        if opens and moves[1:]:
            self.play(seat, moves[1:])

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
        self._sign([Action(game.number, at, game.player_at(seat), text) for seat in seats])

    def rename(self, name: str) -> None:
        self._sign(name=brief(storable(name), MAX_NAME))

    def reseat(self, player: int, holder: str) -> None:
        """The creator frees a seat, or gives it to a bot. What was played from it stands."""
        roster, old = self.roster, self.holders[player]
        used = {action for game in self.games[-2:] for action in game.used}
        used |= {action for game in self.games for action in game.used if action.is_vote}
        kept = {*roster.kept, *(action for action in used if old in self._signed[action])}
        holders = (*self.holders[:player], holder, *self.holders[player + 1 :])
        out = {*roster.out, old, *self.messages} - {*holders, "", self.host}
        changed = Roster(roster.version + 1, holders, tuple(sorted(out)), tuple(sorted(kept)))
        self._sign(roster=changed)

    def keep_seats(self, listened: bool) -> None:
        """The creator confirms claims. A guest asks for a seat only once it has `listened`."""
        if self.me == self.host and tuple(self.holders) != self.roster.holders:
            version = self.roster.version + 1
            self._sign(roster=self.roster._replace(version=version, holders=tuple(self.holders)))
        unseated = not self.own_players and self.me not in self.roster.out
        if listened and unseated and "" in self.holders:
            self._sign(claim=self.holders.index(""))

    def _sign(self, actions: Sequence[Action] = (), **changes: Any) -> None:
        """One message, which covers whatever any of this person's devices has said."""
        own, since = self.messages.get(self.me, [Message(self.me)]), max(0, self.current.number - 1)
        done = {a for message in own for a in message.actions if a.matters_from(since)}
        latest = own[-1]._replace(roster=max((m.roster for m in own), key=rank), since=since)
        changes |= {"serial": latest.serial + 1, "actions": tuple(sorted({*done, *actions}))}
        message = latest._replace(**changes)
        if len(message.text()) > MAX_CHARACTERS:
            raise IllegalMove("this game has grown too long to be sent")
        self.receive([message])
