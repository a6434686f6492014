"""The daily game: each day's deal, and its words; and the titles that Parlour gives to games."""

import contextlib
import datetime
from collections.abc import Mapping

from parlour.app import dates
from parlour.core.errors import BadOption
from parlour.core.language import ENGLISH, tr, trn
from parlour.drawing.view import Daily
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.match import AnyMatch, Match


def game() -> tuple[AnyGame, Daily]:
    return next((game, game.view.daily) for game in GAMES.values() if game.view.daily)


def deal(date: datetime.date) -> AnyMatch:
    rules = game()[0]
    return Match(rules, rules.daily(str(date)) | {"Daily": str(date), "Title": _title(date)})


def _title(date: datetime.date) -> str:
    """As it is stored, and so in English."""
    return game()[1].title.said(ENGLISH, date=dates.in_words(date))


def shown_title(tags: Mapping[str, str]) -> str:
    """The `Title` of a daily game or a scenario, translated; or "" if it is someone's own."""
    title = tags.get("Title")
    if title and "Daily" in tags:
        with contextlib.suppress(BadOption):
            if title == _title(date := dates.date_in(tags["Daily"])):
                return tr(game()[1].title, date=dates.in_words(date))
    if title and "Scenario" in tags:
        for each in GAMES.values():
            if (scenario := each.scenarios.get(tags["Scenario"])) and title == scenario.name:
                return tr(scenario.name)
    return ""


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
