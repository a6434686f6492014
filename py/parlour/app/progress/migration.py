"""Releases 1 and 2 had no journal. What they knew of a person's progress is written into it.

An entry depends only on what was stored, so doing this twice, or on two devices, adds nothing.
"""

import asyncio
import contextlib
import datetime
import re
from collections.abc import Iterable

from parlour.app import daily, dates
from parlour.app.progress import results
from parlour.app.progress.days import Days
from parlour.app.services import App
from parlour.app.session import Session
from parlour.app.storage import origin
from parlour.app.storage.journal import DailyScore, Finished, Journal, LessonDone, PuzzleSolved
from parlour.app.storage.library import Library, is_distant, kind_of
from parlour.app.storage.store import typed
from parlour.app.storage.summary import Summary
from parlour.core.errors import BadOption
from parlour.core.text import checksum
from parlour.games import GAMES

OLD_KINDS = ("done", "daily")
_DONE: dict[str, type[LessonDone | PuzzleSolved]] = {"lessons": LessonDone, "puzzles": PuzzleSolved}
_DAY = 86_400


def migrate_marks(journal: Journal) -> None:
    """An old key is removed only once all that it held is stored."""
    store = journal.store
    names = store.names(*OLD_KINDS)
    for name in names:
        kind, what, game, *_ = (*name.split(":"), "", "")
        if kind == "done" and what in _DONE:
            journal.add_dated(game, map(_DONE[what], store.marks(name)))
    scores = [_day(journal, name) for name in names if kind_of(name) == "daily"]
    journal.add_dated(daily.game()[0].key, filter(None, scores))
    for name in names if not store.waiting.keys() - names else ():
        store.remove(name)


def _day(journal: Journal, name: str) -> DailyScore | None:
    """A score that was on time is dated on its day, and so comes before a late one."""
    fields = journal.store.fields(name)
    score, on_time = typed(fields, {"score": -1, "on_time": False}).values()
    with contextlib.suppress(BadOption):
        date, days = dates.date_in(name.partition(":")[2]), Days(journal, daily.game()[0].key)
        kept = journal.store.fields(f"day:{date}")
        days.update(date, **{k: fields[k] for k in ("game", "best", "bot") if k in fields} | kept)
        start = max(0, (date - datetime.date(1970, 1, 2)).days * _DAY)
        if score >= 0:
            return DailyScore(str(date), start + 2 * _DAY * (not on_time), score, on_time)
    return None


def migrate_all(app: App) -> None:
    """It must come before results are shown. A game without a summary is replayed meanwhile."""

    async def replaying(names: list[str]) -> None:
        for name in names:
            migrate_games(app.journal, library, [library.summary(name)])
            await asyncio.sleep(0)

    library = app.library
    old = (name for name in library.names("game") if _is_old(library, name))
    cached = {name: library.cached_summary(name) for name in old}
    migrate_games(app.journal, library, filter(None, cached.values()))
    if missing := [name for name, summary in cached.items() if not summary]:
        app.tasks.start("migrate", replaying(missing))


def migrate_games(journal: Journal, library: Library, summaries: Iterable[Summary]) -> None:
    """Those of one person that are finished become results, unrated."""
    found = [(summary.game, _result(library, summary)) for summary in summaries]
    for key in GAMES:
        journal.add_dated(key, (result for game, result in found if result and game == key))


def migrate_opened(session: Session) -> None:
    """Before an old game can be undone, or played on."""
    library, journal = session.app.library, session.app.journal
    migrate_games(journal, library, [library.summary(session.entry.name)])
    session.remember(**{origin.FIELD: origin.BEFORE})


def _result(library: Library, summary: Summary) -> Finished | None:
    name, result, levels = summary.name, summary.result, summary.levels
    if not (result and summary.kind == "game" and summary.moves and levels.count(0) == 1):
        return None
    if not _is_old(library, name):
        return None
    # Two versions of a game, kept side by side, were two results.
    id = re.findall(r'^\[Id "(.*)"\]', library.text(name) or "", re.MULTILINE)[:1] or [name]
    which = f"{checksum(f'{id[0]} {summary.moves} {tuple(result)}'):08x}"
    found = results.entry(which, result, levels, levels.index(0) + 1, summary.assisted)
    return found._replace(time=summary.time // 1000)


def _is_old(library: Library, name: str) -> bool:
    """A game with friends elsewhere, which has `seats`, was never among the results."""
    return not (is_distant(name) or library.about(name).keys() & {origin.FIELD, "seats"})
