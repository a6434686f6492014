"""The referee of a distant game: a part is signed, and stands when the shared log says so."""

import contextlib
import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from parlour.app.distant import seat_keeping
from parlour.app.distant.messages import Action
from parlour.app.distant.shared_log import SharedLog
from parlour.app.play.game import DRAW, REMATCH, TAKE_BACK, GameReferee
from parlour.app.play.referee import Event, Job, Turn
from parlour.core import parts
from parlour.core.base_match import end_by_tag, parts_of
from parlour.core.errors import Error, IllegalMove
from parlour.core.language import msg, tr
from parlour.core.text import listed
from parlour.core.tree import AnyNode

STANDING_IN = 6
"""Seconds before somebody else runs a bot whose own runner may be asleep, or a bot tries again."""
# Translators: A part is what one player does in a turn, which may be made ahead of time.
_TOO_LATE = msg("It is too late to withdraw your part: it has been played.")
_SEAT_FREE = msg("A part that waits for its turn can be taken back once every seat is taken.")
_TOO_OLD = msg(
    "A part that waits for its turn cannot be taken back here: an older Parlour is in use by "
    "{names}. You can ask for a take-back once it has been played."
)


class DistantReferee(GameReferee):
    distant = True
    _withdrawn: Action | None = None

    def __init__(self, log: SharedLog, sync: Callable[[], None]) -> None:
        """`sync` takes in what another tab has stored, calls `follow`, then stores and sends."""
        super().__init__(log.match(), log.playing)
        self.log, self._sync, self._lost = log, sync, log.lost
        self._state = log.current.state
        """That of the match. The log is ahead of it until `follow` has been called."""

    @property
    def overruled(self) -> bool:
        """Has something that this person did turned out not to stand, since they last moved?"""
        return self.log.lost != self._lost

    # Following the log

    def follow(self) -> None:
        """Under protocol 1 a bot accepts every offer but a draw, and any device may say so."""
        self._follow()
        if self.offer and self.people and (bots := self.bots_awaited):
            self.log.answer(self.offer.kind != DRAW, bots)
            self._follow()

    def _follow(self) -> None:
        match, start, log = self.match, self.match.end, self.log
        old, state = self._state, log.current.state
        self._state = state
        same = (log.current.id, log.playing) == (match.tags["Id"], self.people)
        added = list(islice(state.node.back(), max(0, state.node.ply - start.ply) + 1))[::-1]
        if same and added[0] is old.node and (match.to_move or state == old):
            log.tag(match)
            for part in parts_of(added[1:]):
                self.tell(self._push(node.move for node in part))
            if state.ending and not old.ending:
                end_by_tag(match, state.ending)
                self.tell(Event("ended", [match.end]))
        else:
            self.match, self.people = log.match(), log.playing
            undone = same and self.match.end.ply < start.ply
            self.tell(Event("undone" if undone else "replaced", [self.match.end]))
        if self.match.end is not start:
            self.failure = ""
        resigned = match is self.match and match.resigned
        lapsed = bool(resigned or match.end is not start)
        declined = tr("The offer is declined.") if self.log.declined() else ""
        self._set_offer(self.log.offer(), declined, lapsed)
        withdrawn, game = self._withdrawn, self.log.current
        late = withdrawn is not None and withdrawn in game.used and game.is_withdrawn(withdrawn)
        self._withdrawn = None if late else withdrawn
        self.tell(Event("changed", news=tr(_TOO_LATE) if late else ""))

    # Playing

    def turn_at(self, node: AnyNode) -> Turn | None:
        """A part may be built ahead of its turn. It then stays on show, and takes no more taps."""
        if not (self.you and node is self.match.end and self.match.to_move not in (self.you, None)):
            return super().turn_at(node)
        position = self.match.game.ahead(node.position, self.you)
        if not (position and (waiting := self.log.waiting(self.you))):
            return Turn(position) if position else None
        with contextlib.suppress(Error):  # If it has become illegal, it comes back in its turn.
            parts.after(position, moves := [*map(self.match.read, waiting.text.split())])
            return Turn(position, moves, live=False)
        return None

    @property
    def waiting(self) -> str:
        made = self.you and self.log.waiting(self.you)
        return msg("your part has been made, and waits for its turn") if made else ""

    def why_not(self, node: AnyNode) -> str:
        return self.waiting or super().why_not(node)

    def is_whole(self, before: Any, after: Any) -> bool:
        """Nobody else could do anything with half a part, unless it opens the turn to them."""
        game = self.match.game
        return not after.mid_part or (game.is_open(after) and not game.is_open(before))

    @contextlib.contextmanager
    def _acting(self) -> Iterator[None]:
        """On top of whatever another tab has done."""
        self._sync()
        try:
            yield
        finally:
            self._sync()

    def _play(self, node: AnyNode, seat: int, moves: Sequence[Any]) -> None:
        slot = self._state.slot
        with self._acting():
            if self._state.slot != slot:
                raise IllegalMove(msg("the game has moved on"))
            self._lost = self.log.lost if seat in self.people else self._lost
            self.log.play(seat, moves)

    def resign(self, seat: int) -> None:
        with self._acting():
            self.log.resign(seat)

    def reseat(self, player: int, holder: str) -> None:
        with self._acting():
            if self.log.me == self.log.host:
                seat_keeping.reseat(self.log, player, holder)

    def decide(self, code: str, granted: bool) -> None:
        """On the request that was shown, unless another tab has."""
        with self._acting():
            if (request := seat_keeping.to_decide(self.log)) and request.code == code:
                seat_keeping.decide(self.log, request, granted)

    def jobs(self) -> list[Job]:
        """The nearest person before its seat runs a bot. Anyone else's answer would be the same."""
        log, count = self.log, len(self.match.seats)
        if not (self.people and self.match.to_move):
            return []
        before = (log.current.player_at(self.match.to_move - back) for back in range(1, count))
        runner = next((n for n in before if log.holders[n] and not log.level(n)), None)
        prompt = runner in log.own_players and not self.failure
        return self._bot_move(f"move-{log.current.id}", 0 if prompt else STANDING_IN)

    # Offers

    def can_propose(self, kind: str) -> bool:
        if kind == TAKE_BACK and self.waiting:
            return True
        in_play = bool(self.match.to_move)
        return not self.offer and in_play != (kind == REMATCH) and super().can_propose(kind)

    def propose(self, kind: str) -> None:
        """Two people who ask for the same thing at once have agreed."""
        early = kind == TAKE_BACK and self.waiting
        with self._acting():
            if early:
                self._withdraw()
            elif self.can_propose(kind):
                point = self.take_back_point() if kind == TAKE_BACK else None
                name = f"{kind}{point.to_move if point else ''}"
                self.log.propose(name, time.strftime("%Y-%m-%d"), random.getrandbits(64))
            elif self.offer and self.offer.kind == kind:
                self.log.answer(True)

    def _withdraw(self) -> None:
        """An offer would reach back past a part that is not yet in the game."""
        log, seat = self.log, self.you
        if not (seat and log.waiting(seat)):
            self.tell(Event("changed", news=tr(_TOO_LATE)))
        elif lacking := log.lacking("withdraw"):
            names = listed(self.names[log.current.seat_of(player) - 1] for player in lacking)
            free = any(not log.holders[player] for player in lacking)
            news = tr(_SEAT_FREE) if free else tr(_TOO_OLD, names=names)
            self.tell(Event("changed", news=news))
        else:
            self._withdrawn = log.waiting(seat)
            log.withdraw(seat)

    def answer(self, accept: bool) -> None:
        shown = self.offer
        with self._acting():
            if shown and self.offer and shown.id == self.offer.id:
                self.log.answer(accept)
