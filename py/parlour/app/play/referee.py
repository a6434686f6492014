"""A referee: it alone says whether a part stands, and what follows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from parlour.app.platform import Json
from parlour.core.errors import BadRecord, IllegalMove
from parlour.core.language import msg
from parlour.core.tree import MAX_MOVES, TOO_MANY_MOVES, AnyNode
from parlour.drawing import words
from parlour.match import AnyMatch


class Turn(NamedTuple):
    """Where a part can be built, for the position's seat to move, and what is drawn there."""

    position: Any
    moves: Sequence[Any] = ()
    live: bool = True


class Event(NamedTuple):
    """`moved` has the new nodes. With any other kind, `nodes` is the one to show, or empty."""

    kind: str
    """moved, undone, redone, ended, replaced, rematch, judged, hinted, offered or changed."""
    nodes: Sequence[AnyNode] = ()
    news: str = ""
    """What the player is to be told, beyond what the board shows."""


class Job(NamedTuple):
    """One of `coach.jobs`, about a node. Its answer is dropped unless it is still wanted."""

    name: str
    match: AnyMatch
    node: AnyNode
    kind: str
    terms: Json
    done: Callable[[Json], None]
    failed: Callable[[str], None]
    wait: float = 0
    """Seconds before it is begun."""
    paced: bool = False
    """The answer is held back until the last move has been seen."""
    found: Callable[[Json], None] = lambda finding: None


class Referee:
    """This one takes no move, which is all that a replay needs."""

    explores = False
    """Any seat may be played at any node, and no hand is hidden."""
    distant = False
    shared = True
    """Each seat in `people` is another person, who may not see the others' cards."""

    def __init__(self, match: AnyMatch, people: Iterable[int] = ()) -> None:
        self.match, self.people = match, list(people)
        """The seats of the people at this screen."""
        self.shown = match.end
        """The node on the board, which the controller keeps up to date."""
        self.tell: Callable[[Event], None] = lambda event: None
        self.on_finished: Callable[[], None] = lambda: None
        """Called once for a game or an exercise, whatever is reloaded, undone or redone."""

    @property
    def you(self) -> int | None:
        return self.people[0] if len(self.people) == 1 else None

    @property
    def names(self) -> tuple[str, ...]:
        return words.names(self.match.game.view, words.players(self.match), self.you)

    def turn_at(self, node: AnyNode) -> Turn | None:
        due = node is self.match.end and self.match.to_move in self.people
        return Turn(node.position) if due else None

    def why_not(self, node: AnyNode) -> str:
        """Why no part is taken at a node, as a `Message`."""
        return msg("this board only shows a game")

    def is_whole(self, before: Any, after: Any) -> bool:
        """Will it take the moves between these positions without the rest of their part?"""
        return True

    def submit(self, node: AnyNode, moves: Sequence[Any]) -> None:
        """Take a person's moves; or raise the reason why not, and change nothing."""
        if not ((turn := self.turn_at(node)) and turn.live):
            raise IllegalMove(self.why_not(node))
        self._check(turn.position, moves)
        self._play(node, turn.position.to_move, moves)

    def jobs(self) -> list[Job]:
        """What it wants worked out. It waits for nothing itself."""
        return []

    def helped(self) -> None:
        """A hint or an evaluation has been shown."""

    def stored_elsewhere(self, name: str) -> None:
        """Another tab changed this entry in the store."""

    def _play(self, node: AnyNode, seat: int, moves: Sequence[Any]) -> None:
        raise NotImplementedError

    def _check(self, position: Any, moves: Sequence[Any]) -> None:
        if self.match.tree.size + len(moves) > MAX_MOVES:
            raise BadRecord(TOO_MANY_MOVES)
        if not moves:
            raise IllegalMove(msg("a part has at least one move"))
        seat = position.to_move
        for move in moves:
            if position.to_move != seat:
                raise IllegalMove(msg("it is not seat {seat}’s move", seat=seat))
            position = position.play(move)

    def _push(self, moves: Iterable[Any]) -> Event:
        start = self.match.end.ply
        for move in moves:
            self.match.push(move)
        return Event("moved", self.match.tree.main[start + 1 :])
