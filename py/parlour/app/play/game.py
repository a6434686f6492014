"""What the referees of a local game and a distant one share: bots, offers and the ending."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.app.platform import Json
from parlour.app.play.referee import Event, Job, Referee
from parlour.app.storage.library import Library
from parlour.core.errors import about
from parlour.core.language import msg, tr
from parlour.core.parts import take_back_point
from parlour.core.text import checksum
from parlour.core.tree import AnyNode

DRAW, TAKE_BACK, REMATCH = "draw", "back", "again"


class Offer(NamedTuple):
    kind: str
    accepted: frozenset[int]
    """By these seats."""
    id: tuple[str, str] = ("", "")
    """In a shared log, where it was made and its name there."""
    seat: int = 0
    """Whose latest part a take-back reaches."""


class GameReferee(Referee, ABC):
    offer: Offer | None = None
    failure = ""
    """Why the bot to move has not."""

    @abstractmethod
    def propose(self, kind: str) -> None:
        """Offer a draw, a take-back or a rematch, for the people here."""

    @abstractmethod
    def resign(self, seat: int) -> None: ...

    @property
    def can_resign(self) -> bool:
        return bool(self.match.to_move and self.people)

    def can_propose(self, kind: str) -> bool:
        if kind == TAKE_BACK:
            return self.take_back_point() is not None
        if kind == DRAW:
            return self.can_resign and self.match.game.draws_by_agreement
        return bool(self.match.tree.root.to_move and not self.match.to_move)

    def take_back_point(self) -> AnyNode | None:
        return take_back_point(self.match.end, self.people)

    def why_not(self, node: AnyNode) -> str:
        at_end = node is self.match.end
        if not (self.match if at_end else node).to_move:
            return msg("the game is over")
        return msg("it is not your turn") if at_end else msg("this is an earlier position")

    @property
    def bots_awaited(self) -> list[int]:
        """Those that have yet to answer the offer."""
        seats = set(self.match.seats) - self.offer.accepted if self.offer else ()
        return sorted(filter(self.match.level, seats))

    def _set_offer(self, offer: Offer | None, declined: str = "", lapsed: bool = False) -> None:
        old, self.offer = self.offer, offer
        if offer and not old:
            self.tell(Event("offered"))
        elif old and not offer:
            news = declined or tr("The game moved on, so the offer has lapsed.") * lapsed
            self.tell(Event("changed", news=news))

    def _bot_move(self, name: str, wait: float = 0) -> list[Job]:
        """Its seed is the game's, so a bot plays the same on any device and after any reload."""
        match = self.match
        if not (level := match.to_move and match.level(match.to_move)):
            return []
        terms = {"level": level, "seed": checksum(match.tags.get("Id", "")) + match.end.ply}
        answers = self._bot_moved, self._bot_failed
        return [Job(name, match, match.end, "advise", terms, *answers, wait, paced=True)]

    def _bot_moved(self, advice: Json) -> None:
        with about(msg("the bot’s answer could not be played")):
            moves: Sequence[Any] = [*map(self.match.read, advice["moves"])]
            self._check(self.match.current, moves)
        self._play(self.match.end, self.match.current.to_move, moves)

    def _bot_failed(self, reason: str) -> None:
        self.failure = reason

    def ends_here_first(self, library: Library, name: str) -> bool:
        """True the first time that this game is found to be over, in any tab or visit."""
        id, over = self.match.tags.get("Id", ""), not self.match.to_move and library.text(name)
        if first := bool(over) and library.about(name).get("finished") != id:
            library.set_about(name, {"finished": id})
        return first
