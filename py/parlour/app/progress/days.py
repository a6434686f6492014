"""How each day's game went, and runs of days."""

import contextlib
import datetime
import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from parlour.app import dates
from parlour.app.storage.journal import DailyScore, Journal
from parlour.app.storage.store import SUMMARY, as_json, typed
from parlour.core.errors import BadOption
from parlour.games import GAMES

KIND = "day"
"""What is kept of a day beside the journal."""
GRACE = 2 * 3600
"""A try that runs past midnight is on time if it takes no more seconds than this."""


class Day(NamedTuple):
    game: str = ""
    """What the latest try is stored as."""
    best: int = -1
    """The top bot's score."""
    bot: int = 0
    """The version of that bot."""
    score: int = -1
    """That of the first try that was played to the end here without help."""

    @property
    def counted(self) -> bool:
        return self.score >= 0


class Days:
    def __init__(self, journal: Journal, game: str) -> None:
        self._journal, self._game, self._store = journal, game, journal.store

    def get(self, date: datetime.date) -> Day:
        day = Day(**typed(self._store.fields(f"{KIND}:{date}"), Day()._asdict()))
        counted = self._journal.entries(DailyScore, self._game).get(str(date))
        return day._replace(score=counted.score if counted else -1)

    def target(self, date: datetime.date) -> int | None:
        """The top bot's score, if today's bot made it."""
        day = self.get(date)
        return day.best if day.best >= 0 and day.bot == GAMES[self._game].bot_version else None

    def bots_ending(self, date: datetime.date) -> dict[str, str]:
        """The rule tags in which the top bot's game ended otherwise than it began, if known."""
        tags = self._store.fields(_ending(date))
        return tags if all(isinstance(text, str) for text in tags.values()) else {}

    def note_bot(self, date: datetime.date, score: int, ending: Mapping[str, str]) -> None:
        """The ending can be worked out again, so it takes only idle room, and is in no backup."""
        self.update(date, best=score, bot=GAMES[self._game].bot_version)
        self._store.put_if_room(_ending(date), as_json(ending))

    def update(self, date: datetime.date, **fields: object) -> None:
        self._store.set_fields(f"{KIND}:{date}", fields)

    def count(self, date: datetime.date, score: int, began: int) -> None:
        """`began` is the time of the try's first move."""
        ran_over = 0 <= time.time() - began <= GRACE and datetime.date.fromtimestamp(began) == date
        on_time = date == dates.today() or ran_over
        self._journal.add(self._game, DailyScore(str(date), score=score, on_time=on_time))

    def played(self) -> set[datetime.date]:
        found, begun = set(), (name.partition(":")[2] for name in self._store.names(KIND))
        for text in (*begun, *self._journal.entries(DailyScore, self._game)):
            with contextlib.suppress(BadOption):
                found.add(dates.date_in(text))
        return found

    def on_time(self) -> set[str]:
        return {d.id for d in self._journal.entries(DailyScore, self._game).values() if d.on_time}

    def streak(self) -> int:
        return streak(self.on_time())

    def at_a_glance(self) -> tuple[int, int]:
        """Today's score, or -1, and the streak."""

        def work() -> dict[str, int]:
            return {"score": self.get(dates.today()).score, "streak": self.streak()}

        kept = self._journal.cached("today", self._game, [DailyScore], work, dates.today())
        return kept["score"], kept["streak"]


def _ending(date: datetime.date) -> str:
    return f"{SUMMARY}:bot:{date}"


def streak(played: Collection[str]) -> int:
    """Days in a row, up to now. Today does not break it until it is over."""
    today = dates.today()
    length, last = 0, today - datetime.timedelta(str(today) not in played)
    while str(last - datetime.timedelta(length)) in played:
        length += 1
    return length


def longest_streak(played: Collection[str]) -> int:
    runs: dict[int, int] = {}
    for text in sorted(played):
        with contextlib.suppress(BadOption):
            day = dates.date_in(text).toordinal()
            runs[day] = runs.get(day - 1, 0) + 1
    return max(runs.values(), default=0)
