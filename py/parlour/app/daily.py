"""The daily game: each day's deal, and its words."""

import contextlib
import datetime

from parlour.app.dates import date_in
from parlour.core.errors import BadOption
from parlour.core.text import count
from parlour.drawing.view import Daily
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.match import AnyMatch, Match


def game() -> tuple[AnyGame, Daily]:
    return next((game, game.view.daily) for game in GAMES.values() if game.view.daily)


def deal(date: datetime.date) -> AnyMatch:
    rules, words = game()
    tags = {"Daily": str(date), "Title": words.title.format(date=in_words(date))}
    return Match(rules, rules.daily(str(date)) | tags)


def date_of(match: AnyMatch) -> datetime.date | None:
    """The day whose deal this is, if it says so and is right."""
    with contextlib.suppress(BadOption):
        date = date_in(match.tags.get("Daily", ""))
        return date if deal(date).rule_tags == match.rule_tags else None
    return None


def in_words(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def streak_in_words(streak: int) -> str:
    return f"{count(streak, 'day').capitalize()} in a row" if streak else "Start a run today"
