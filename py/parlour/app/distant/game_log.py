"""From everyone's actions to one game. The same actions give the same game, in any order."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from parlour.app.distant.messages import Action
from parlour.app.play.game import REMATCH
from parlour.core.base_match import end_by_tag
from parlour.core.errors import Error, IllegalMove
from parlour.core.language import msg
from parlour.core.parts import take_back_point
from parlour.core.seating import first_seat
from parlour.core.tree import MAX_MOVES, AnyNode, Tree
from parlour.match import AnyMatch, Match

Signed = Mapping[Action, Collection[str]]
"""Each action that counts, with the keys that signed it."""


class State(NamedTuple):
    """How a game stands after some actions. Its nodes know their parents, but have no children."""

    id: str
    """A hash of all that led here. So a take-back leads to a new one: it raises the epoch."""
    node: AnyNode
    slot: str
    """What a part here is made for: `id`, or in an open turn the id at which that opened."""
    ending: str = ""
    """As the `Ended` tag has it."""
    take_backs: int = 0

    @property
    def to_move(self) -> int | None:
        return None if self.ending else self.node.to_move


class Continuation(NamedTuple):
    actions: tuple[Action, ...]
    state: State


class Step(NamedTuple):
    before: State
    actions: tuple[Action, ...]
    contested: bool
    """What stands here may depend on what is played later."""


class GameLog:
    """One game of a series: the first, or a rematch."""

    def __init__(self, number: int, id: str, start: AnyMatch) -> None:
        self.number, self.id, self.start = number, id, start
        self._tree: Tree[Any, Any] = Tree(start.current, start.game.repeats_to_draw)
        self.state = State(id, self._tree.root, id)
        self._trail: list[Step] = []
        self.used: set[Action] = set()
        self.refused: dict[Action, str] = {}
        """Parts that came up in their turn and could not be played, with the reason."""
        self._signed: Signed = {}
        self._at: dict[str, list[Action]] = {}
        self._played: dict[tuple[str, Action], State | str] = {}

    def player_at(self, seat: int) -> int:
        return first_seat(seat, self.number, len(self.start.seats)) - 1

    def seat_of(self, player: int) -> int:
        return first_seat(player + 1, -self.number, len(self.start.seats))

    def follow(self, signed: Signed) -> None:
        """The trail is walked again only from the first step that may have changed."""
        changed = {action.at for action in signed.keys() ^ self._signed.keys()}
        self._signed, self._at = signed, defaultdict(list)
        for action in signed:
            if action.game_number == self.number:
                self._at[action.at].append(action)
        for place, (state, _, contested) in enumerate(self._trail):
            if contested or state.id in changed or state.slot in changed:
                self.state = state
                self.used.difference_update(*(step.actions for step in self._trail[place:]))
                del self._trail[place:]
                break
        while found := self._continuations(self.state):
            # Of rivals, the one that has been answered stands. They are already in order of hash.
            chosen = next((c for c in found if len(found) > 1 and self._answered(c)), found[0])
            contested = len(found) > 1 or any(a.text[0] == "~" for a in self._at[self.state.slot])
            self._trail.append(Step(self.state, chosen.actions, contested))
            self.used.update(chosen.actions)
            self.state = chosen.state
        self.refused = {}
        if self.state.to_move:
            for action in self.parts(self.state, self.state.to_move):
                if isinstance(why := self._play(self.state, action), str):
                    self.refused[action] = why

    def actions_at(self, id: str) -> Sequence[Action]:
        return sorted(self._at.get(id, ()))

    def agreed(self, id: str) -> Iterator[tuple[str, tuple[Action, ...]]]:
        """The offers here that every player has accepted, with those votes."""
        ayes = [action for action in self.actions_at(id) if action.text[0] == "+"]
        for offer in dict.fromkeys(action.offer for action in ayes):
            votes = tuple(action for action in ayes if action.offer == offer)
            if len({action.player for action in votes}) == len(self.start.seats):
                yield offer, votes

    def _continuations(self, state: State) -> list[Continuation]:
        """An agreement or a resignation comes before a move that crossed with it."""
        if state.to_move is None:
            return []
        found = []
        for offer, votes in self.agreed(state.id):
            if after := self._agree(state, offer):
                found.append(Continuation(votes, after))
        for action in self.actions_at(state.id):
            if action.text == "resign":
                ending = f"resign {self.seat_of(action.player)}"
                ended = state._replace(id=digest(state.id, ending), ending=ending)
                found.append(Continuation((action,), ended))
        made = self._made(state, state.to_move)
        played = ((part, self._play(state, part)) for part in made)
        moves = [Continuation((part,), after) for part, after in played if isinstance(after, State)]
        return found + sorted(filter(self._holds, moves), key=lambda move: move.state.id)

    def _holds(self, move: Continuation) -> bool:
        """A withdrawal comes too late if the part has ended the game, or been played on from."""
        withdrawn = self.is_withdrawn(move.actions[0])
        return not withdrawn or move.state.to_move is None or self._answered(move)

    def parts(self, state: State, seat: int) -> list[Action]:
        """Those that a seat has made for this state and not withdrawn, legal or not."""
        return [part for part in self._made(state, seat) if not self.is_withdrawn(part)]

    def _made(self, state: State, seat: int) -> list[Action]:
        player = self.player_at(seat)
        return [a for a in self.actions_at(state.slot) if a.player == player and a.is_part]

    def is_withdrawn(self, part: Action) -> bool:
        return self._withdrawals(part) % 2 == 1

    def withdrawal(self, part: Action) -> Action:
        """The action that withdraws a part; or if it is withdrawn, puts it back."""
        return part._replace(text=f"~{self._withdrawals(part)} {digest(part.at, part.text)}")

    def _withdrawals(self, part: Action) -> int:
        own = (a.text for a in self.actions_at(part.at) if a.player == part.player)
        return sum(text[0] == "~" and text.endswith(digest(part.at, part.text)) for text in own)

    def _answered(self, rival: Continuation) -> bool:
        """Has somebody else played on from it, knowing of it?"""
        makers = set(self._signed[rival.actions[0]] if len(rival.actions) == 1 else ())
        state, since = rival.state, {rival.state.id}
        while found := self._continuations(state):
            actions, state = found[0]
            if any(action.at in since and set(self._signed[action]) - makers for action in actions):
                return True
            since.add(state.id)
        return False

    def _agree(self, state: State, offer: str) -> State | None:
        kind, id = offer.partition(":")[0], digest(state.id, offer)
        if kind == "draw" and self.start.game.draws_by_agreement:
            return state._replace(id=id, ending="draw")
        seats = {f"back{seat}": seat for seat in self.start.seats}
        if kind in seats and (node := take_back_point(state.node, [seats[kind]])):
            return State(id, node, id, take_backs=state.take_backs + 1)
        return None

    def _play(self, state: State, action: Action) -> State | str:
        if (state.id, action) not in self._played:
            try:
                self._played[state.id, action] = self._after(state, action)
            except Error as error:
                self._played[state.id, action] = error.message
        return self._played[state.id, action]

    def _after(self, state: State, action: Action) -> State:
        game, node, seat = self.start.game, state.node, state.to_move
        for count, text in enumerate(action.text.split()):
            if (count and not node.position.mid_part) or node.ply >= MAX_MOVES:
                raise IllegalMove(msg("the turn now ends before its last step"))
            node = self._tree.after(node, self.start.read(text))
        was_open, is_open = game.is_open(state.node.position), game.is_open(node.position)
        if node is state.node or (node.position.mid_part and (was_open or not is_open)):
            raise IllegalMove(msg("the turn is not finished"))
        id = digest(state.id, f"{seat} {action.text}")
        return state._replace(id=id, node=node, slot=state.slot if was_open and is_open else id)

    def rematch(self) -> tuple[str, AnyMatch] | None:
        """The next game's id and start, once all have asked. Of two deals, one with play."""
        votes = self.rematch_votes()
        deals = {digest(self.id, deal := vote.text.partition(" ")[2]): deal for vote in votes}
        begun = {action.at for action in self._signed} if deals else set()
        for id in sorted(deals, key=lambda id: (id not in begun, id)):
            if start := self._dealt(deals[id]):
                return id, start
        return None

    def rematch_votes(self) -> list[Action]:
        agreed = (ayes for offer, ayes in self.agreed(self.id) if offer.startswith(REMATCH))
        return [vote for ayes in agreed for vote in ayes]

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
        for node in list(self.state.node.back())[-2::-1]:
            match.tree.copy_node(match.end, node)
        if self.state.ending:
            end_by_tag(match, self.state.ending)
        return match

    def tag(self, match: AnyMatch) -> None:
        match.tags = self.start.tags | {"Id": self.id}
        if self.state.take_backs:
            match.mark_assisted()


def digest(id: str, text: str) -> str:
    return hashlib.sha256(f"{id} {text}".encode()).hexdigest()[:10]
