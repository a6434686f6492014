"""Saved games. Each is a plain record under `game:KEY`.

Beside it, `card:KEY` caches what the list shows, so that 500 games need not be replayed. A card
holds nothing but the time of the last move that cannot be made again from its record.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from parlour.api import load
from parlour.core.errors import Error, NewerFormat
from parlour.core.match import AnyMatch
from parlour.core.scene import names, outcome, people
from parlour.web.store import Store


class Card(NamedTuple):
    key: str
    checksum: int = 0
    time: int = 0
    """Milliseconds since 1970."""
    game: str = ""
    title: str = ""
    state: str = ""
    """How the game stands; for one that cannot be read, why not."""
    moves: int = 0
    levels: tuple[int, ...] = ()
    """By seat, with 0 for a person."""
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    assisted: bool = False
    resigned: bool = False
    table: tuple[tuple[str, str], ...] = ()
    """Rule tags that give the present position, for a thumbnail."""
    fault: Literal["", "damaged", "newer"] = ""


_BLANK_CARD: dict[str, Any] = json.loads(json.dumps(Card("")._asdict()))


class Adoption(NamedTuple):
    key: str
    match: AnyMatch
    how: Literal["new", "same", "extended", "behind", "beside"]


def stamp(match: AnyMatch) -> None:
    """Give a match an identity of its own, dated today."""
    match.tags |= {"Id": os.urandom(5).hex(), "Date": time.strftime("%Y-%m-%d")}


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


class Saves:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.deleted: list[tuple[Card, str]] = []
        """What can still be restored. It is kept in memory, so that deleting does make room."""

    def all_keys(self) -> list[str]:
        return self.store.names("game")

    def text(self, key: str) -> str | None:
        return self.store.get(f"game:{key}")

    def trouble(self, key: str) -> str:
        return self.store.trouble(f"game:{key}")

    def add(self, match: AnyMatch) -> str:
        """Save under a key that nothing has yet."""
        key = self._free_key(_family(match))
        self.write(key, match)
        return key

    def write(self, key: str, match: AnyMatch) -> None:
        self.update(key, match, self.text(key))

    def update(self, key: str, match: AnyMatch, known: str | None) -> str:
        """Save over the text `known`. If another tab has changed that, save beside it instead."""
        text = match.record()
        if self.text(key) not in (None, known, text):
            key = self._free_key(key)
        self.store.set(f"game:{key}", text)
        self._keep(_card(key, text, match)._replace(time=round(time.time() * 1000)))
        return key

    def adopt(self, match: AnyMatch) -> Adoption:
        """Take in a link. It extends a saved game that it continues, and never shortens one."""
        anonymous = "Id" not in match.tags
        kin = self._kin(match)
        for key, saved in kin:
            if _continues(match, saved) and _continues(saved, match):
                return Adoption(key, saved, "same")
        if anonymous and kin:
            stamp(match)
            return Adoption(self.add(match), match, "new")
        for key, saved in kin:
            if _continues(saved, match):
                return Adoption(key, saved, "behind")
        for key, saved in kin:
            if _continues(match, saved, notes=False):
                match.tags = match.tags | saved.tags
                match.notes = saved.notes | match.notes
                self.write(key, match)
                return Adoption(key, match, "extended")
        return Adoption(self.add(match), match, "beside" if kin else "new")

    def bring_in(self, match: AnyMatch) -> str | None:
        """Import a game, never over another. None if exactly this one is here already."""
        kin = self._kin(match)
        return (
            None if any(saved.record() == match.record() for _, saved in kin) else self.add(match)
        )

    def delete(self, key: str) -> None:
        if (text := self.text(key)) is not None:
            self.deleted.append((self.card(key), text))
        self.store.remove(f"card:{key}")
        self.store.remove(f"game:{key}")

    def restore(self) -> None:
        """Bring back the game deleted last."""
        card, text = self.deleted.pop()
        key = self._free_key(card.key)
        self.store.set(f"game:{key}", text)
        self._keep(card._replace(key=key))

    def cached_card(self, key: str) -> Card | None:
        card = self._stored_card(key)
        return card if card.checksum == checksum(self.text(key) or "") and card.state else None

    def recent(self) -> list[Card]:
        """The games that have a card, latest first. None is replayed."""
        cards = filter(None, map(self.cached_card, self.all_keys()))
        return sorted(cards, key=lambda card: -card.time)

    def card(self, key: str) -> Card:
        """Replays the record if its card is missing or stale."""
        if card := self.cached_card(key):
            return card
        text, saved_at = self.text(key) or "", self._stored_card(key).time
        try:
            card = _card(key, text, load(text))._replace(time=saved_at)
        except Error as error:
            # Not kept: a later version may be able to read it.
            fault: Literal["newer", "damaged"] = (
                "newer" if isinstance(error, NewerFormat) else "damaged"
            )
            return Card(key, checksum(text), saved_at, state=str(error), fault=fault)
        self._keep(card)
        return card

    def _stored_card(self, key: str) -> Card:
        fields = self.store.fields(f"card:{key}", _BLANK_CARD) | {"key": key}
        return Card(**{name: _frozen(value) for name, value in fields.items()})

    def _keep(self, card: Card) -> None:
        self.store.set_fields(f"card:{card.key}", card._asdict())

    def _free_key(self, key: str) -> str:
        return key if self.text(key) is None else f"{key.partition('-')[0]}-{os.urandom(3).hex()}"

    def _kin(self, match: AnyMatch) -> list[tuple[str, AnyMatch]]:
        """Saved games with this one's `Id`, longest first. Its checksum serves if it has none."""
        identity = match.tags.setdefault("Id", f"{checksum(match.record()):08x}")
        kin = [(k, s) for k, s in self._family(_family(match)) if s.tags.get("Id") == identity]
        return sorted(kin, key=lambda found: -len(found[1].played))

    def _family(self, family: str) -> Iterator[tuple[str, AnyMatch]]:
        for key in self.all_keys():
            try:
                yield from [(key, load(self.text(key) or ""))] if key.startswith(family) else []
            except Error:
                continue  # An unreadable entry stays as it is, and is no one's kin.


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _family(match: AnyMatch) -> str:
    """Games with one `Id` have keys that start alike. An `Id` is anyone's text, so it is hashed."""
    return f"{checksum(match.tags.get('Id', '')):08x}"


def _continues(later: AnyMatch, earlier: AnyMatch, notes: bool = True) -> bool:
    """Does `later` hold all of `earlier`? Without `notes`, comments need only not conflict."""
    ending = earlier.resigned, earlier.draw_agreed
    same_end = later.played == earlier.played and ending == (later.resigned, later.draw_agreed)
    return (
        (later.game, later.rule_tags) == (earlier.game, earlier.rule_tags)
        and all(later.level(seat) == earlier.level(seat) for seat in later.seats)
        and later.played[: len(earlier.played)] == earlier.played
        and (same_end or not any(ending))
        and all(
            later.notes.get(n, None if notes else note) == note for n, note in earlier.notes.items()
        )
    )


def _card(key: str, text: str, match: AnyMatch) -> Card:
    humans = people(match)
    called = names(match, humans[0] if len(humans) == 1 else None)
    score = "–".join(map(str, match.scores()))
    return Card(
        key,
        checksum(text),
        game=match.game.key,
        title=match.tags.get("Title") or " v ".join(called),
        state=f"{called[match.to_move - 1]} to move, {score}"
        if match.to_move
        else outcome(match, called),
        moves=len(match.played),
        levels=tuple(match.level(seat) or 0 for seat in match.seats),
        scores=tuple(match.scores()),
        winners=tuple(match.winners() or ()),
        assisted="Assisted" in match.tags,
        resigned=match.resigned is not None,
        table=tuple(match.game.tags_at(match.current).items()),
    )
