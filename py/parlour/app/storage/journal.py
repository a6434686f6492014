"""What this person did, as small entries that are only ever added.

Each kind of entry has one set of marks for each game, so tabs, devices and backups merge by union.
An id says what an entry is about, and of two with one id the earlier counts.
"""

import contextlib
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from parlour.app.storage.store import SUMMARY, Store, as_json
from parlour.core.text import checksum

KIND = "journal"
LAST_SECOND = 253_402_000_000
"""The end of the year 9999."""


class Finished(NamedTuple):
    """A game in which this person had one seat."""

    id: str = ""
    time: int = 0
    """Seconds since 1970, or 0 if that is not known."""
    level: float = 0.0
    """The strongest bot's, or 0 in a solo game or against people."""
    seat: int = 0
    seats: int = 0
    outcome: str = ""
    """w, d or l; or r, for resigned."""
    points: int = 0
    helped: bool = False


class Rated(NamedTuple):
    """What the rating takes from a game, which may be settled before the game is."""

    id: str = ""
    time: int = 0
    level: float = 0.0
    seat: int = 0
    score: float = 0.0


class Begun(NamedTuple):
    """A game against one bot, while house rules keep games from being rated."""

    id: str = ""
    time: int = 0
    level: float = 0.0
    seat: int = 0


class DailyScore(NamedTuple):
    """Its id is the date."""

    id: str = ""
    time: int = 0
    score: int = 0
    on_time: bool = False


class LessonDone(NamedTuple):
    id: str = ""
    time: int = 0


class PuzzleTry(NamedTuple):
    """The first."""

    id: str = ""
    time: int = 0
    right: bool = False
    rating: int = 0
    """The puzzle's, at the time."""


class PuzzleSolved(NamedTuple):
    """One that no first try accounts for."""

    id: str = ""
    time: int = 0


class DailyStep(NamedTuple):
    """Of a day's puzzle. Its id is the date; with "." and a number, for all but the last step."""

    id: str = ""
    time: int = 0
    what: str = ""


class Reviewed(NamedTuple):
    id: str = ""
    time: int = 0
    accuracy: int = 0
    plies: str = ""
    """Where the mistakes are that will come back, with "." between."""
    key: str = ""
    """The game's in the library, unless that is its id."""


class MistakeTry(NamedTuple):
    """Its id is the game's, the ply and the number of the try, with "." between."""

    id: str = ""
    time: int = 0
    right: bool = False


class Star(NamedTuple):
    """Its id is the scenario's and the number of the goal, with "." between."""

    id: str = ""
    time: int = 0
    game: str = ""
    """The id of the game that earned it."""


Note = (
    Finished
    | Rated
    | Begun
    | DailyScore
    | LessonDone
    | PuzzleTry
    | PuzzleSolved
    | DailyStep
    | Reviewed
    | MistakeTry
    | Star
)
N = TypeVar("N", bound=Note)

_STORED_AS: dict[type[Note], str] = {
    Finished: "results",
    Rated: "rated",
    Begun: "begun",
    DailyScore: "days",
    LessonDone: "lessons",
    PuzzleTry: "tries",
    PuzzleSolved: "solved",
    DailyStep: "steps",
    Reviewed: "reviews",
    MistakeTry: "mistakes",
    Star: "stars",
}


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._read: dict[str, tuple[set[str], dict[str, Any]]] = {}

    def entries(self, kind: type[N], game: str) -> Mapping[str, N]:
        """By id, earliest first. A damaged one is passed over, and stays in the store."""
        marks = self.store.marks(name := _name(kind, game))
        if name not in self._read or self._read[name][0] != marks:
            found: dict[str, Any] = {}
            notes = filter(None, (_read(kind, mark) for mark in marks))
            for note in sorted(notes, key=lambda note: (note.time, note)):
                found.setdefault(note.id, note)
            self._read[name] = marks, found
        return self._read[name][1]

    def add(self, game: str, note: Note) -> None:
        """Dated now. Those of one second stay in the order in which they came."""
        now, earlier = int(time.time()), self.entries(type(note), game).values()
        just_now = (other.time + 1 for other in earlier if now <= other.time < now + 3600)
        self.add_dated(game, [note._replace(time=max(just_now, default=now))])

    def add_dated(self, game: str, notes: Iterable[Note]) -> None:
        """They are of one kind. Nothing is added about what the journal already has."""
        notes = list(notes)
        known = self.entries(type(notes[0]), game) if notes else {}
        if new := [note for note in notes if note.id not in known]:
            self.store.add_marks(_name(type(new[0]), game), map(_written, new))

    def cached(
        self,
        label: str,
        game: str,
        kinds: Iterable[type[Note]],
        work: Callable[[], dict[str, Any]],
        given: object = "",
    ) -> dict[str, Any]:
        """What `work` makes of these kinds, kept so that Home need not read a year of them.

        `given` is whatever else that depends on.
        """
        name = f"{SUMMARY}:{label}:{game}"
        sizes = [len(self.store.marks(_name(kind, game))) for kind in kinds]

        def check(fields: dict[str, Any]) -> int:
            """The journal only grows, so its sizes tell whether it has changed."""
            return checksum(f"{given} {sizes} {as_json(fields)}")

        fields = self.store.fields(name)
        if fields.pop("check", None) != check(fields):
            fields = work()
            if any(sizes):
                self.store.put_if_room(name, as_json(fields | {"check": check(fields)}))
        return fields


def _name(kind: type, game: str) -> str:
    return f"{KIND}:{_STORED_AS[kind]}:{game}"


def _written(note: Note) -> str:
    fields = (f"{value:g}" if isinstance(value, bool | float) else str(value) for value in note)
    return ",".join(fields).rstrip(",")


def _read(kind: type[N], mark: str) -> N | None:
    """Fields that a later version has added are left out, and missing text is empty."""
    texts = mark.split(",") + [""] * len(kind._fields)
    with contextlib.suppress(ValueError):
        pairs = zip(kind._field_defaults.values(), texts, strict=False)
        values = [bool(int(text)) if blank is False else type(blank)(text) for blank, text in pairs]
        sound = all(abs(value) < LAST_SECOND for value in values if type(value) is not str)
        if sound and values[0] and values[1] >= 0:
            return cast(N, kind._make(values))
    return None
