"""A distant game's entry in the library: its record, everyone's messages, and its news."""

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from parlour.app.distant import seat_keeping
from parlour.app.distant.messages import NOTE, Message
from parlour.app.distant.seating import level_of
from parlour.app.distant.shared_log import SharedLog
from parlour.app.storage import versions
from parlour.app.storage.library import Entry, Library, holds_game, name_after_rematch
from parlour.app.storage.store import REVIEW
from parlour.match import AnyMatch

_OF_ONE_GAME = ("analysis", versions.field("analysis"), REVIEW, "view", "mistakes")
"""The fields of `about` that go with a finished game when its rematch begins."""


class Stored(NamedTuple):
    message: Message
    sealed: str
    sent: bool
    """It is this person's own, and a relay has taken it."""


class TableEntry:
    def __init__(self, library: Library, name: str) -> None:
        self._library, self.name = library, name
        self.unused = library.about(name).get("unused") is True
        """Nobody has been invited, and nothing played. It is stored only while it is shown."""
        self.shown = False
        self._kept = False
        self._record: tuple[object, str] = None, ""
        """The record last written, and how the match then stood."""

    @property
    def deleted(self) -> bool:
        return self._kept and not self.unused and self._library.text(self.name) is None

    def messages(self) -> list[Stored]:
        """Whatever another tab, or an earlier visit, has received or done."""
        about = self._library.about(self.name)
        self.unused &= about.get("unused") is not False
        found = []
        with contextlib.suppress(ValueError, TypeError):
            for author, text, sealed, sent in about.get("messages", ()):
                if message := Message.read(str(author), text):
                    found.append(Stored(message, str(sealed), sent is True))
        return found

    def forget(self) -> None:
        self._library.forget(self.name)

    def write(
        self, log: SharedLog, match: AnyMatch, table: list[str], rows: object, unsent: bool
    ) -> None:
        """The record is worked out from the messages, so it is always written over."""
        library, name = self._library, self.name
        old, stored = library.about(name), library.text(name)
        self.unused &= log.messages.keys() <= {log.me} and not _has_played(log)
        involved = log.own_players or log.seating.request_of(log.me) or stored is not None
        if not involved or (self.unused and not self.shown):
            return
        rematched = len(log.games) > 1 and holds_game(stored or "", log.games[-2].id)
        ended = bool(old.get("live")) and not match.to_move
        unseated = bool(old.get("seats")) and not log.seats
        unseen = not self.shown and (old.get("unseen") is True or rematched or ended or unseated)
        about = {
            "table": table,
            "messages": rows,
            "seats": log.seats,
            "turn": log.awaited,
            "live": bool(match.to_move),
            "company": any(key not in ("", log.me) and not level_of(key) for key in log.holders),
            "unsent": unsent,
            "unused": self.unused,
            "unseen": unseen,
            "news": _news(log, unsent, unseen),
        }
        if rematched:
            self._shelve(log.match(-2), old)
        standing = match.end, match.resigned, match.draw_agreed, dict(match.tags)
        if standing != self._record[0]:
            self._record = standing, match.record()
        if (text := self._record[1]) != stored:
            library.write(Entry(name, text, library.store.get(name)), match, about)
        elif _gist(old, about) != _gist(about, about):
            library.set_about(name, about)
        self._kept = True

    def bin_if_left(self) -> bool:
        """Someone who resigned in order to delete it has waited for that to be sent."""
        about = self._library.about(self.name)
        if left := bool(about.get("leaving")) and not about.get("unsent"):
            self._library.set_about(self.name, {"leaving": False, "unseen": False, "news": ""})
            self._library.delete(self.name)
        return left

    def _shelve(self, match: AnyMatch, about: Mapping[str, Any]) -> None:
        """A finished game becomes a plain one, and this entry goes on to the rematch."""
        library, name = self._library, name_after_rematch(match.tags["Id"])
        moved = {field: about[field] for field in _OF_ONE_GAME if about.get(field)}
        if library.text(name) is None:
            library.write(Entry(name, match.record(), None), match, {"seats": about.get("seats")})
        elif "analysis" in moved and library.about(name).get("analysis"):
            library.keep_as_study(moved.pop("analysis"))
        library.set_about(name, moved)
        library.set_about(self.name, {field: "" for field in _OF_ONE_GAME if about.get(field)})


def _has_played(log: SharedLog) -> bool:
    actions = (action for message in log.messages.get(log.me, ()) for action in message.actions)
    return any(a.game_number != NOTE and a.player in log.own_players for a in actions)


def _news(log: SharedLog, unsent: bool, unseen: bool) -> str:
    """What matters most beyond whose move it is, as a key of `summary.NEWS`."""
    offer, request = log.offer(), log.seating.request_of(log.me)
    facts = {
        "request": seat_keeping.to_decide(log),
        offer.kind if offer else "": log.is_asked(offer),
        "unsent": unsent and (log.me != log.host or _has_played(log)),
        "asking": request and not log.seating.is_refused(request),
        "refused": request,
        "unseated": unseen and not log.seats,
        "result": unseen and not log.current.state.to_move,
        "rematch": unseen,
        "unconfirmed": log.seats and not log.playing,
        "free": log.seats and "" in log.holders and log.current.state.to_move,
        "offered": offer and log.playing,
    }
    return next((news for news, true in facts.items() if true), "")


def _gist(about: Mapping[str, Any], fields: Iterable[str]) -> object:
    """Two tabs may hold one message under different seals, which is no reason to write."""
    with contextlib.suppress(ValueError, TypeError):
        messages = about.get("messages", ())
        received = sorted((key, text, bool(seal), sent) for key, text, seal, sent in messages)
        return [received if field == "messages" else about.get(field) for field in fields]
    return None
