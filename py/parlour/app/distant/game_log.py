"""From everyone's acts to one game. The same acts give the same game, whatever their order."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.app.distant.messages import REMATCH, Act
from parlour.core.base_match import end_by_tag
from parlour.core.errors import Error, IllegalMove
from parlour.core.parts import start_of
from parlour.core.tree import MAX_MOVES, AnyNode, Node
from parlour.match import AnyMatch, Match

Signed = Mapping[Act, Collection[str]]
"""Each act that counts, with the keys that signed it."""


class Step(NamedTuple):
    """How a game stands after some acts. Its nodes know their parents, but not their children."""

    id: str
    """A hash of all that led here. So a take-back leads to a new one: it raises the epoch."""
    node: AnyNode
    slot: str
    """What a part here is made for: `id`, or in an open turn the id at which that opened."""
    ending: str = ""
    """As the `Ended` tag has it."""
    taken_back: bool = False

    @property
    def to_move(self) -> int | None:
        return None if self.ending else self.node.to_move


class Way(NamedTuple):
    """One way on from a step."""

    acts: tuple[Act, ...]
    step: Step


class Round:
    """One game at the table."""

    def __init__(self, number: int, id: str, start: AnyMatch) -> None:
        self.number, self.id, self.start = number, id, start
        self.step = self._first = Step(id, Node(start.current), id)
        self.used: set[Act] = set()
        self.refused: dict[Act, str] = {}
        """Parts that came up in their turn and could not be played, with the reason."""
        self._signed: Signed = {}
        self._at: dict[str, list[Act]] = {}
        self._played: dict[tuple[str, Act], Step | str] = {}

    def chair_of(self, seat: int) -> int:
        return (seat - 1 + self.number) % len(self.start.seats)

    def seat_of(self, chair: int) -> int:
        return (chair - self.number) % len(self.start.seats) + 1

    def follow(self, signed: Signed) -> None:
        self._signed, self._at = signed, defaultdict(list)
        for act in sorted(signed):
            if act.round == self.number:
                self._at[act.at].append(act)
        self.step, self.used, self.refused = self._first, set(), {}
        while ways := self._ways(self.step):
            # Of rivals, the one that has been answered stands. They are already in order of hash.
            way = next((way for way in ways if len(ways) > 1 and self._answered(way)), ways[0])
            self.used.update(way.acts)
            self.step = way.step
        if self.step.to_move:
            for act in self._parts(self.step):
                self.refused[act] = str(self._play(self.step, act))

    def acts_at(self, id: str) -> Sequence[Act]:
        return self._at.get(id, ())

    def agreed(self, id: str) -> Iterator[tuple[str, tuple[Act, ...]]]:
        """The offers here that every chair has accepted, with those votes."""
        ayes = [act for act in self.acts_at(id) if act.text[0] == "+"]
        for offer in dict.fromkeys(act.offer for act in ayes):
            votes = tuple(act for act in ayes if act.offer == offer)
            if len({act.chair for act in votes}) == len(self.start.seats):
                yield offer, votes

    def _ways(self, step: Step) -> list[Way]:
        """An agreement or a resignation comes before a move that crossed with it."""
        if step.to_move is None:
            return []
        ways = []
        for offer, votes in self.agreed(step.id):
            if after := self._agree(step, offer):
                ways.append(Way(votes, after))
        for act in self.acts_at(step.id):
            if act.text == "resign":
                ending = f"resign {self.seat_of(act.chair)}"
                ways.append(Way((act,), step._replace(id=digest(step.id, ending), ending=ending)))
        played = ((act, self._play(step, act)) for act in self._parts(step))
        moves = [Way((act,), after) for act, after in played if isinstance(after, Step)]
        return ways + sorted(moves, key=lambda way: way.step.id)

    def _parts(self, step: Step) -> list[Act]:
        chair = self.chair_of(step.to_move or 0)
        acts = self.acts_at(step.slot)
        return [a for a in acts if a.chair == chair and not a.is_vote and a.text != "resign"]

    def _answered(self, way: Way) -> bool:
        """Has somebody else played on from it, knowing of it?"""
        makers = (
            {key for act in way.acts for key in self._signed[act]} if len(way.acts) == 1 else set()
        )
        step, since = way.step, {way.step.id}
        while ways := self._ways(step):
            acts, step = ways[0]
            if any(act.at in since and set(self._signed[act]) - makers for act in acts):
                return True
            since.add(step.id)
        return False

    def _agree(self, step: Step, offer: str) -> Step | None:
        kind, id = offer.partition(":")[0], digest(step.id, offer)
        if kind == "draw" and self.start.game.draws_by_agreement:
            return step._replace(id=id, ending="draw")
        seats = {f"back{seat}": seat for seat in self.start.seats}
        if kind in seats and (node := self.undo_point(step, seats[kind])):
            return Step(id, node, id, taken_back=True)
        return None

    def undo_point(self, step: Step, seat: int) -> AnyNode | None:
        """Where this seat's latest part began."""
        own = (node for node in step.node.back() if node.parent and node.seat == seat)
        return next(map(start_of, own), None)

    def _play(self, step: Step, act: Act) -> Step | str:
        if (step.id, act) not in self._played:
            try:
                self._played[step.id, act] = self._after(step, act)
            except Error as error:
                self._played[step.id, act] = str(error)
        return self._played[step.id, act]

    def _after(self, step: Step, act: Act) -> Step:
        game, node, seat = self.start.game, step.node, step.to_move
        for count, text in enumerate(act.text.split()):
            if (count and not node.position.mid_part) or node.ply >= MAX_MOVES:
                raise IllegalMove("the turn now ends before its last step")
            move = self.start.read(text)
            position, limit = node.position.play(move), game.repeats_to_draw
            repeated = (
                limit is not None and sum(n.position == position for n in node.back()) + 1 >= limit
            )
            node = Node(position, node, move, repeated)
        was_open, is_open = game.is_open(step.node.position), game.is_open(node.position)
        if node is step.node or (node.position.mid_part and (was_open or not is_open)):
            raise IllegalMove("the turn is not finished")
        id = digest(step.id, f"{seat} {act.text}")
        return step._replace(id=id, node=node, slot=step.slot if was_open and is_open else id)

    def rematch(self) -> "tuple[str, AnyMatch, tuple[Act, ...]] | None":
        """The next round's id and start, once all have asked. Of two deals, one with play."""
        votes = [
            vote
            for offer, ayes in self.agreed(self.id)
            for vote in ayes
            if offer.startswith(REMATCH)
        ]
        begun = {act.at for act in self._signed}
        deals = {digest(self.id, deal := vote.text.partition(" ")[2]): deal for vote in votes}
        for id in sorted(deals, key=lambda id: (id not in begun, id)):
            if start := self._dealt(deals[id]):
                return id, start, tuple(votes)
        return None

    def _dealt(self, deal: str) -> AnyMatch | None:
        """A vote may say how the cards fall and what day it is, but may change no rule."""
        game, old = self.start.game, self.start.rule_tags
        rules = game.undealt(old)
        try:
            given: Any = json.loads(deal)
            chance = {tag: str(given[tag]) for tag in (*(old.keys() - rules.keys()), "Date")}
            return Match(game, rules | chance)
        except (ValueError, TypeError, LookupError, RecursionError):
            return None

    def match(self) -> AnyMatch:
        match = self.start.at(0)
        for node in list(self.step.node.back())[-2::-1]:
            match.tree.copy_node(match.end, node)
        match.tags |= {"Id": self.id} | ({"Assisted": "yes"} if self.step.taken_back else {})
        if self.step.ending:
            end_by_tag(match, self.step.ending)
        return match


def digest(id: str, text: str) -> str:
    return hashlib.sha256(f"{id} {text}".encode()).hexdigest()[:10]
