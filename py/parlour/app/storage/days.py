"""How each day's game went."""

import contextlib
import datetime
import re
from typing import NamedTuple

from parlour.app.storage.store import Store, typed
from parlour.core.errors import BadOption
from parlour.core.text import brief, plain
from parlour.match import AnyMatch

KIND = "daily"


class Day(NamedTuple):
    game: str = ""
    """What the latest try is stored as."""
    score: int = -1
    """That of the first try that was finished without help."""
    on_time: bool = False
    best: int = -1
    """The top bot's score."""
    bot: int = 0
    """The version of that bot."""

    @property
    def counted(self) -> bool:
        return self.score >= 0


def today() -> datetime.date:
    return datetime.date.today()


def seconds_left() -> float:
    """Until midnight."""
    now = datetime.datetime.now()
    return 86_400 - (now - now.replace(hour=0, minute=0, second=0, microsecond=0)).total_seconds()


def date_in(text: str) -> datetime.date:
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written := plain(text).strip()):
            return datetime.date.fromisoformat(written)
    raise BadOption(f'daily must be a date such as 2026-12-25, not "{brief(text)}"')


class Days:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, date: datetime.date) -> Day:
        return Day(**typed(self._store.fields(f"{KIND}:{date}"), Day()._asdict()))

    def update(self, date: datetime.date, **fields: object) -> None:
        self._store.set_fields(f"{KIND}:{date}", fields)

    def finish(self, date: datetime.date, match: AnyMatch) -> None:
        if not (self.get(date).counted or "Assisted" in match.tags):
            on_time = str(date) in (match.tags.get("Date"), str(today()))
            self.update(date, score=match.scores()[0], on_time=on_time)

    def played(self) -> list[datetime.date]:
        """Latest first."""
        dates = []
        for name in self._store.names(KIND):
            with contextlib.suppress(BadOption):
                dates.append(date_in(name.partition(":")[2]))
        return sorted(dates, reverse=True)

    def streak(self) -> int:
        """Days in a row that were played on the day. Today does not break it until it is over."""
        length, last = 0, today() - datetime.timedelta(not self.get(today()).on_time)
        while self.get(last - datetime.timedelta(length)).on_time:
            length += 1
        return length
