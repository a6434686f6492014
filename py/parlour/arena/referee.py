"""One game between players: how it starts, the loop that plays it, and forfeits."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from parlour.api import new
from parlour.core.errors import Error
from parlour.core.note import Note
from parlour.games import find
from parlour.match import AnyMatch

OPENING_PLIES = 4
MAX_PLIES = 400
"""A game that could go on for ever is drawn here."""


class Fault(Exception):
    """A player has no move to give. Its arguments are the `cause` and `trace` of a `Forfeit`."""


class Forfeit(NamedTuple):
    seat: int
    cause: str
    """One line, to follow the player's name: "took more than 2 s"."""
    trace: str = ""
    """The traceback, if it raised."""


class Player(ABC):
    """Its `str` is its name."""

    limit: float | None = None
    """The seconds for a move, past which it forfeits."""

    def sit(self, seed: int, seat: int) -> None:  # noqa: B027
        """Get ready for a new game."""

    def tags(self, seat: int) -> dict[str, str]:
        """What a record says of it."""
        return {f"Seat{seat}": str(self)}

    @abstractmethod
    def moves(self, match: AnyMatch, seed: int) -> Sequence[object]:
        """The next move or more of its part, each with its notation as its `str`."""


def start(game: str, seats: int, seed: int, options: Mapping[str, object] = {}) -> AnyMatch:
    """The deal of a seed; or a random opening, in a game with no deal and no `Position`."""
    rules, chance = find(game), Random(seed)
    match = new(game, seed=seed, **{**rules.seating(seats), **options})
    varies = rules.deal({}, Random(seed)) or "Position" in match.rule_tags
    while not varies and match.to_move and match.end.ply < OPENING_PLIES:
        match.play(chance.choice(match.legal_moves()))
    return match


def play_out(match: AnyMatch, players: Sequence[Player], seed: int) -> Forfeit | None:
    """Play to the end, with a player for each seat. A forfeit is a resignation, with a comment."""
    try:
        for seat, player in enumerate(players, 1):
            player.sit(seed, seat)
        while match.to_move:
            seat = match.to_move
            if match.end.ply >= MAX_PLIES and match.game.draws_by_agreement:
                match.agree_draw()
            else:
                _play(match, players[seat - 1].moves(match, seed))
    except Fault as fault:
        forfeit = Forfeit(seat, *fault.args)
        # In a comment, "[%" would start a drawing.
        comment = f"Seat {seat} forfeits: it {forfeit.cause}".replace("[%", "[ %")
        match.notes[match.end.ply] = Note(comment)
        match.resign(seat)
        return forfeit
    return None


def result(winners: Sequence[int] | None, seat: int) -> float:
    """A game is worth 1, which its winners share."""
    return (seat in winners) / len(winners) if winners else 0


def _play(match: AnyMatch, moves: Sequence[object]) -> None:
    if not moves:
        raise Fault("gave no move")
    try:
        for move in moves:
            match.play(str(move))
    except Error as error:
        raise Fault(f"played an illegal move: {error}") from None
