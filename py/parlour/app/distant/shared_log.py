"""One person's view of a table: who sits where, how the game stands, and what they may do."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from parlour.app.distant.game_log import Round
from parlour.app.distant.messages import (
    MAX_CHARACTERS,
    MAX_NAME,
    REMATCH,
    Act,
    Message,
    Roster,
    rank,
)
from parlour.core.errors import IllegalMove
from parlour.core.text import brief, storable
from parlour.match import AnyMatch

MAX_KEYS = 24
MAX_RIVAL_MESSAGES = 8
"""Of one key, none of which covers another. Each of a person's devices can leave one."""


class Offer(NamedTuple):
    name: str
    """Its kind and how many have been declined here before: "draw:0"."""
    at: str
    accepted: frozenset[int]
    """By these chairs."""

    @property
    def kind(self) -> str:
        return re.split(r"[\d:]", self.name)[0]


class Table:
    def __init__(self, id: str, start: AnyMatch, seats: Sequence[str], host: str, me: str) -> None:
        """`seats` are "human" for the creator's own, "friend", or a bot. The others are keys."""
        self.host, self.me = host, me
        self._opening = Roster(0, tuple({"human": host, "friend": ""}.get(s, s) for s in seats))
        self.messages: dict[str, list[Message]] = {}
        self.rounds = [Round(0, id, start)]
        self._signed: dict[Act, set[str]] = {}
        self.lost = 0
        """How many times something that this person did has turned out not to stand."""
        self._work_out()

    # Hearing

    def receive(self, messages: Iterable[Message]) -> bool:
        """False if there was nothing new in them."""
        before, standing = dict(self.messages), self._standing()
        for new in messages:
            known = self.messages.get(new.author, [])
            crowded = not known and len(self.messages) >= MAX_KEYS and new.author != self.me
            if (crowded and new.author not in self.roster.holders) or any(
                m.covers(new) for m in known
            ):
                continue
            rivals = sorted((new, *(m for m in known if not new.covers(m))), key=lambda m: m.order)
            self.messages[new.author] = rivals[-MAX_RIVAL_MESSAGES:]
        if self.messages == before:
            return False
        self._work_out()
        gone = {act for act in standing - self._standing() if act.round == self.round.number}
        self.lost += bool(gone - self.round.refused.keys())
        return True

    def _standing(self) -> set[Act]:
        waiting = (self.waiting(self.round.seat_of(chair)) for chair in self.chairs)
        own = (act for act in self.round.used if act.chair in self.chairs and not act.is_vote)
        return {*own, *filter(None, waiting)}

    def _work_out(self) -> None:
        rosters = [m.roster for m in self.messages.get(self.host, ()) if self._fits(m.roster)]
        self.roster: Roster = max(filter(None, rosters), key=rank, default=self._opening)
        self.holders = self._with_claims(self.roster)
        self._signed = defaultdict(set)
        signed = self._signed
        for act in self.roster.kept:
            if act.chair in range(len(self.holders)):
                signed[act].add("a former holder")
        for key in set(self.holders) & self.messages.keys():
            chairs = [n for n, holder in enumerate(self.holders) if holder == key or self.level(n)]
            for message in self.messages[key]:
                for act in message.acts:
                    if act.chair in chairs:
                        signed[act].add(key)
        number = 0
        while True:
            self.rounds[number].follow(signed)
            if (rematch := self.rounds[number].rematch()) is None:
                break
            id, start, votes = rematch
            self.rounds[number].used.update(votes)
            number += 1
            if [later.id for later in self.rounds[number:][:1]] != [id]:
                self.rounds[number:] = [Round(number, id, start)]
        del self.rounds[number + 1 :]

    def _fits(self, roster: Roster | None) -> bool:
        return bool(roster and len(roster.holders) == len(self._opening.holders))

    def _with_claims(self, roster: Roster) -> list[str]:
        """Until the creator has spoken, a free chair goes to the lowest key that asks for it."""
        holders = list(roster.holders)
        for key in sorted(self.messages.keys() - {*roster.holders, *roster.out}):
            claim = self.messages[key][-1].claim
            if claim in range(len(holders)) and not holders[claim]:
                holders[claim] = key
        return holders

    # How it stands

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def chairs(self) -> list[int]:
        """This person's."""
        return [chair for chair, key in enumerate(self.holders) if key == self.me]

    @property
    def seats(self) -> list[int]:
        return sorted(map(self.round.seat_of, self.chairs))

    @property
    def settled(self) -> bool:
        return self.me in self.roster.holders

    def level(self, chair: int) -> int | None:
        return (
            int(self.holders[chair][3]) if re.fullmatch("bot[1-6]", self.holders[chair]) else None
        )

    def name(self, key: str) -> str:
        return self.messages[key][-1].name if key in self.messages else ""

    def match(self, round: Round | None = None) -> AnyMatch:
        round = round or self.round
        match = round.match()
        for seat in match.seats:
            chair = round.chair_of(seat)
            if level := self.level(chair):
                match.tags[f"Bot{seat}"] = str(level)
            elif name := self.name(self.holders[chair]):
                match.tags[f"Seat{seat}"] = name
        return match

    def position_for(self, seat: int) -> Any:
        """Where this seat can build a part now, if it can."""
        step = self.round.step
        if step.to_move in (seat, None):
            return step.to_move and step.node.position
        return self.round.start.game.ahead(step.node.position, seat)

    def waiting(self, seat: int) -> Act | None:
        """The part that this seat has made ahead of its turn."""
        round = self.round
        if round.step.to_move == seat or not self.position_for(seat):
            return None
        own = (act for act in round.acts_at(round.step.slot) if act.chair == round.chair_of(seat))
        return next((act for act in own if not act.is_vote and act.text != "resign"), None)

    def returned(self) -> str:
        """Why this person's part could not be played when its turn came."""
        return next(
            (why for act, why in self.round.refused.items() if act.chair in self.chairs), ""
        )

    def offer(self) -> Offer | None:
        """The one that nobody has declined. It lapses when the game moves on."""
        at = self._offers_at()
        votes = [act for act in self.round.acts_at(at) if act.is_vote]
        declined = {act.offer for act in votes if act.text[0] == "-"}
        kinds = ("draw", "back") if self.round.step.to_move else (REMATCH,)
        for name in dict.fromkeys(act.offer for act in votes):
            accepted = frozenset(act.chair for act in votes if act.offer == name)
            if (
                name not in declined
                and name.startswith(kinds)
                and len(accepted) < len(self.holders)
            ):
                return Offer(name, at, accepted)
        return None

    def declined(self) -> int:
        """How many offers have been, since the game last moved."""
        return len({a.offer for a in self.round.acts_at(self._offers_at()) if a.text[0] == "-"})

    def _offers_at(self) -> str:
        return self.round.step.id if self.round.step.to_move else self.round.id

    @property
    def awaited(self) -> bool:
        """Is there something for this person to do?"""
        offer = self.offer()
        asked = offer is not None and not offer.accepted.issuperset(self.chairs)
        return asked or any(self.position_for(s) and not self.waiting(s) for s in self.seats)

    # Doing

    def play(self, seat: int, moves: Sequence[Any]) -> None:
        """A whole part, or moves that open a turn. The rest of that is an act of its own."""
        round, game = self.round, self.round.start.game
        chair, position = round.chair_of(seat), self.position_for(seat)
        if not position or self.waiting(seat) or not (chair in self.chairs or self.level(chair)):
            raise IllegalMove("it is not your turn")
        opens = not game.is_open(position) and game.is_open(position.play(moves[0]))
        for move in moves:
            position = position.play(move)
        text = " ".join(map(str, moves[:1] if opens else moves))
        self._say(acts=[Act(round.number, round.step.slot, chair, text)])
        if opens and moves[1:]:
            self.play(seat, moves[1:])

    def resign(self, seat: int) -> None:
        round = self.round
        self._say(acts=[Act(round.number, round.step.id, round.chair_of(seat), "resign")])

    def propose(self, kind: str, date: str = "", seed: int = 0) -> None:
        """`kind` is "draw", "back" and a seat, or "again", which needs a date and a seed."""
        game, rules = self.round.start.game, self.round.start.rule_tags
        deal = (
            game.deal(game.undealt(rules), random.Random(seed)).items()
            - game.undealt(rules).items()
        )
        terms = json.dumps(dict(sorted(deal)) | {"Date": date}) if kind == REMATCH else ""
        self._vote(self._offers_at(), f"+{kind}:{self.declined()} {terms}".strip(), self.chairs)

    def answer(self, accept: bool, chairs: Sequence[int] = ()) -> None:
        if offer := self.offer():
            proposal = min(a.text for a in self.round.acts_at(offer.at) if a.offer == offer.name)
            self._vote(offer.at, proposal if accept else f"-{offer.name}", chairs or self.chairs)

    def _vote(self, at: str, text: str, chairs: Sequence[int]) -> None:
        self._say(acts=[Act(self.round.number, at, chair, text) for chair in chairs])

    def rename(self, name: str) -> None:
        self._say(name=brief(storable(name), MAX_NAME))

    def reseat(self, chair: int, holder: str) -> None:
        """The creator frees a chair, or gives it to a bot. What was played from it stands."""
        roster, old = self.roster, self.holders[chair]
        used = {act for round in self.rounds[-2:] for act in round.used}
        used |= {act for round in self.rounds for act in round.used if act.is_vote}
        kept = {*roster.kept, *(act for act in used if old in self._signed[act])}
        holders = (*self.holders[:chair], holder, *self.holders[chair + 1 :])
        out = {*roster.out, old, *self.messages} - {*holders, "", self.host}
        self._say(
            roster=Roster(roster.version + 1, holders, tuple(sorted(out)), tuple(sorted(kept)))
        )

    def attend(self, listened: bool) -> None:
        """Do what needs nobody's say. A guest asks for a chair only once it has `listened`."""
        if self.me == self.host and tuple(self.holders) != self.roster.holders:
            version = self.roster.version + 1
            self._say(roster=self.roster._replace(version=version, holders=tuple(self.holders)))
        if listened and not self.chairs and "" in self.holders and self.me not in self.roster.out:
            self._say(claim=self.holders.index(""))
        offer = self.offer() if self.chairs else None
        bots = [
            n
            for n in range(len(self.holders))
            if offer and self.level(n) and n not in offer.accepted
        ]
        if offer and bots:
            self.answer(offer.kind != "draw", bots)

    def _say(self, acts: Sequence[Act] = (), **changes: Any) -> None:
        """One message, which covers whatever any of this person's devices has said."""
        own, since = self.messages.get(self.me, [Message(self.me)]), max(0, self.round.number - 1)
        done = {act for message in own for act in message.acts if act.matters_from(since)}
        latest = own[-1]._replace(roster=max((m.roster for m in own), key=rank), since=since)
        message = latest._replace(
            serial=latest.serial + 1, acts=tuple(sorted({*done, *acts})), **changes
        )
        if len(message.text()) > MAX_CHARACTERS:
            raise IllegalMove("this game has grown too long to be sent")
        self.receive([message])
