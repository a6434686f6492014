"""The daily game: each day's deal, and its words."""

import contextlib
import datetime

from parlour.app import dates
from parlour.core.errors import BadOption
from parlour.core.language import tr, trn
from parlour.drawing.view import Daily
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.match import AnyMatch, Match
from parlour.titles import daily_title


def game() -> tuple[AnyGame, Daily]:
    return next((game, game.view.daily) for game in GAMES.values() if game.view.daily)


def deal(date: datetime.date) -> AnyMatch:
    rules, daily = game()
    tags = {"Daily": str(date), "Title": daily_title(daily, date)}
    return Match(rules, rules.daily(str(date)) | tags)


def date_of(match: AnyMatch) -> datetime.date | None:
    """The day whose deal this is, if it says so and is right."""
    with contextlib.suppress(BadOption):
        date = dates.date_in(match.tags.get("Daily", ""))
        return date if deal(date).rule_tags == match.rule_tags else None
    return None


def streak_in_words(streak: int) -> str:
    if not streak:
        # Translators: A run is of days in a row.
        return tr("Start a run today")
    return trn("One day in a row", "{n:Words} days in a row", streak)
