"""Who sits where, worked out from everyone's messages. It is the same on every device."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from parlour.app.distant.messages import LASTING_NOTES, NOTE, Action, Message, Roster, note, rank

Messages = Mapping[str, Sequence[Message]]
"""By author, with the latest last."""


class Request(NamedTuple):
    """Someone asks for a seat that is not free."""

    key: str
    player: int
    serial: str
    """Of the message that first asked, so that it can be asked again after a refusal."""

    @property
    def code(self) -> str:
        """Both screens show it, so that friends can check who is asking."""
        return f"{int(self.key[:8].encode().hex(), 16) % 9973:04}"

    @property
    def refusal(self) -> Action:
        return note("no", f"{self.key} {self.serial}", self.player)


class Seating:
    def __init__(self, messages: Messages, creator: str, opening: Roster) -> None:
        self._messages, self._opening = messages, opening
        self.hosts = [creator]
        """The creator's keys. Each later one was given the seat by all the other players."""
        self.roster = self._latest_roster(opening)
        while heir := self._heir():
            inherited = self.reseated(self.host_players[0], heir, self._host_actions())
            self.hosts.append(heir)
            self.roster = self._latest_roster(inherited)
        self.holders = self._with_claims()

    @property
    def host(self) -> str:
        return self.hosts[-1]

    @property
    def host_players(self) -> list[int]:
        return [n for n, key in enumerate(self._opening.holders) if key == self.hosts[0]]

    def is_for_a_person(self, player: int) -> bool:
        players = range(len(self._opening.holders))
        return player in players and not level_of(self._opening.holders[player])

    def notes(self, key: str, topic: str) -> list[Action]:
        messages = self._messages.get(key, ())
        read = messages if topic in LASTING_NOTES else messages[-1:]
        return sorted({note for message in read for note in message.notes(topic)})

    def can(self, key: str, ability: str) -> bool:
        return any(ability in note.text.split() for note in self.notes(key, "can"))

    # The roster

    def _latest_roster(self, default: Roster) -> Roster:
        rosters = filter(None, (message.roster for message in self._messages.get(self.host, ())))
        fitting = (roster for roster in rosters if len(roster.holders) == len(default.holders))
        return max(fitting, key=rank, default=default)

    def _with_claims(self) -> list[str]:
        """Until the creator has spoken, a free seat goes to the lowest key that asks for it."""
        holders = list(self.roster.holders)
        for key, claim in self._claims().items():
            holders[claim] = holders[claim] or key
        return holders

    def _claims(self) -> dict[str, int]:
        roster = self.roster
        keys = sorted(self._messages.keys() - {*roster.holders, *roster.out})
        free = [player for player, holder in enumerate(roster.holders) if not holder]
        return {key: claim for key in keys if (claim := self._messages[key][-1].claim) in free}

    def reseated(self, player: int, holder: str, kept: set[Action]) -> Roster:
        """The roster with a new holder, who leaves any other seat. The creator's go as one."""
        old, players = self.roster, self.host_players if player in self.host_players else [player]
        others = ["" if key == holder and not level_of(key) else key for key in old.holders]
        holders = tuple(holder if n in players else key for n, key in enumerate(others))
        keys = {key for key in old.holders if key and not level_of(key)}
        out = tuple(sorted({*old.out, *keys} - set(holders)))
        return Roster(old.version + 1, holders, out, tuple(sorted({*old.kept, *kept})))

    def former_holder(self, player: int) -> str:
        """The last person that the creator put out of this seat."""
        notes = (note for key in self.hosts for note in self.notes(key, "was"))
        texts = [note.text for note in notes if note.player == player]
        return max(texts, default="").partition(" ")[2]

    def former_player(self, key: str) -> int | None:
        if key in self.hosts[:-1]:
            return self.host_players[0]
        had = [n for n in range(len(self.holders)) if self.former_holder(n) == key]
        claim = self._messages[key][-1].claim if key in self._messages else -1
        # Release 2 notes nothing, but it puts the key out.
        had += [claim] * (key in self.roster.out and self.is_for_a_person(claim))
        return next(iter(had), None)

    # Asking for a seat

    def request_of(self, key: str) -> Request | None:
        asked = (Request(key, note.player, note.text) for note in self.notes(key, "ask"))
        fitting = (request for request in asked if self.is_for_a_person(request.player))
        return next((r for r in fitting if self.roster.holders[r.player] != key), None)

    def requests(self) -> list[Request]:
        """Those that nobody has refused."""
        found = filter(None, map(self.request_of, sorted(self._messages.keys() - set(self.hosts))))
        return [request for request in found if not self.is_refused(request)]

    def is_refused(self, request: Request) -> bool:
        deciders = self.deciders(request.player, request.key)
        return any(request.refusal in self.notes(key, "no") for key in deciders)

    def deciders(self, player: int, asker: str) -> list[str]:
        """The creator; or for the creator's own seat, every other person at the table."""
        if player not in self.host_players:
            return [self.host]
        return self._guests(self.roster.holders, asker) or self._guests(self.holders, asker)

    def _guests(self, holders: Sequence[str], asker: str) -> list[str]:
        return [key for key in holders if key not in ("", self.host, asker) and not level_of(key)]

    def consent(self, key: str) -> Action:
        """The note by which a player gives this key the creator's seat."""
        return note("host", f"{self.host} {key}")

    def _heir(self) -> str:
        """If the creator had confirmed nobody, the word of anyone who claims a seat will do."""
        for key in sorted(self._messages.keys() - set(self.hosts)):
            agreed = {k for k in self._messages if self.consent(key) in self.notes(k, "host")}
            guests = self._guests(self.roster.holders, key)
            if agreed.issuperset(guests) if guests else (agreed - {key}) & self._claims().keys():
                return key
        return ""

    def _host_actions(self) -> set[Action]:
        holders = self.roster.holders
        players = [n for n, key in enumerate(holders) if key == self.host or level_of(key)]
        actions = (a for message in self._messages.get(self.host, ()) for a in message.actions)
        return {a for a in actions if a.game_number != NOTE and a.player in players}


def level_of(holder: str) -> int | None:
    bot = re.fullmatch("bot([1-6])", holder)
    return int(bot[1]) if bot else None
