"""What a person signs. All of it comes from outside, so reading it checks every field."""

import json
import re
from functools import lru_cache
from itertools import starmap, takewhile
from typing import Any, NamedTuple, Self

from parlour.app.play.game import REMATCH
from parlour.core.text import brief, storable

VERSION = 1
MAX_CHARACTERS = 40_000
MAX_NAME = 40
NOTE = -1
"""The game number of an action that is about the table. Release 2 passes over these."""
LASTING_NOTES = ("host", "relay", "was")
"""Topics that pile up as moves do. On any other, a person's latest message has the last word."""
ABILITIES = ("seats", "withdraw")


class Action(NamedTuple):
    """Moves, `resign`, a vote on an offer, the withdrawal of a part, or a note.

    Votes are `+draw:0`, `-back2:0` and `+again:0 {the new deal}`. A withdrawal is `~0 {hash}`.
    """

    game_number: int
    """Which game of the series, from 0."""
    at: str
    """The id of the state that it was made for; or a note's topic."""
    player: int
    """From 0. A person is the same player from game to game, while the seats move round."""
    text: str

    @property
    def is_vote(self) -> bool:
        return self.text[0] in "+-"

    @property
    def is_part(self) -> bool:
        return self.text[0] not in "+-~" and self.text != "resign" and self.game_number != NOTE

    @property
    def offer(self) -> str:
        return self.text[1:].partition(" ")[0] if self.is_vote else ""

    def matters_from(self, game_number: int) -> bool:
        if self.game_number == NOTE:
            return self.at in LASTING_NOTES
        return self.game_number >= game_number or self.offer.startswith(REMATCH)


def note(topic: str, text: str, player: int = -1) -> Action:
    return Action(NOTE, topic, player, text)


class Roster(NamedTuple):
    """Who sits where. Only the creator's counts."""

    version: int
    holders: tuple[str, ...]
    """For each player: a public key, a bot such as "bot3", or "" while it is free."""
    out: tuple[str, ...] = ()
    """Keys that may not take a seat."""
    kept: tuple[Action, ...] = ()
    """What those keys did while they had one."""


class Message(NamedTuple):
    author: str
    serial: int = 0
    name: str = ""
    claim: int = -1
    """The player that its author asks to be."""
    since: int = 0
    """The moves of earlier games have been left out."""
    actions: tuple[Action, ...] = ()
    roster: Roster | None = None

    def text(self) -> str:
        return json.dumps([VERSION, *self[1:]], separators=(",", ":"))

    @classmethod
    @lru_cache(maxsize=64)
    def read(cls, author: str, text: str) -> Self | None:
        """None for anything that is not a message of this version."""
        try:
            version, serial, name, claim, since, actions, roster = json.loads(text[:MAX_CHARACTERS])
            _check([version, serial, claim, since], int)
            _check([name], str)
            if version != VERSION or len(text) > MAX_CHARACTERS:
                return None
            name = brief(storable(name), MAX_NAME)
            return cls(author, serial, name, claim, since, _actions(actions), _roster(roster))
        except (ValueError, TypeError, RecursionError):
            return None

    def notes(self, topic: str | None = None) -> list[Action]:
        """They sort before all other actions."""
        notes = takewhile(lambda action: action.game_number == NOTE, self.actions)
        return [action for action in notes if topic in (None, action.at)]

    def covers(self, other: "Message") -> bool:
        """Does it make another message of the same author needless?"""
        if self.order < other.order or rank(self.roster) < rank(other.roster):
            return False
        return not any(a.matters_from(self.since) for a in set(other.actions) - set(self.actions))

    @property
    def order(self) -> tuple[object, ...]:
        return self.serial, self.name, self.claim, self.since, self.actions


def rank(roster: Roster | None) -> tuple[object, ...]:
    """The creator may have two devices, so rosters need an order that all agree on."""
    return roster or (-1,)


def _check(values: Any, kind: type) -> None:
    if type(values) is not list or any(type(value) is not kind for value in values):
        raise TypeError


def _actions(fields: Any) -> tuple[Action, ...]:
    _check(fields, list)
    return tuple(starmap(_action, fields))


@lru_cache(maxsize=4096, typed=True)
def _action(game_number: Any, at: Any, player: Any, text: Any) -> Action:
    """Each message repeats all that its author has done, so nearly every action is known."""
    _check([game_number, player], int)
    _check([at, text], str)
    if not re.fullmatch("[ -~]{1,1000}", text):
        raise ValueError
    return Action(game_number, at, player, text)


def _roster(fields: Any) -> Roster | None:
    if fields is None:
        return None
    version, holders, out, kept = fields
    _check([version], int)
    _check(holders, str)
    _check(out, str)
    return Roster(version, tuple(holders), tuple(out), _actions(kept))
