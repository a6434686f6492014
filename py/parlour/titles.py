"""What a game is called. The titles that Parlour gives are stored in English."""

import contextlib
import datetime
from collections.abc import Mapping

from parlour.core import dates
from parlour.core.errors import BadOption
from parlour.core.language import ENGLISH, tr
from parlour.drawing import words
from parlour.drawing.view import Daily
from parlour.games import GAMES
from parlour.match import AnyMatch


def title(match: AnyMatch) -> str:
    return shown_title(match.tags) or words.title(match.game.view, match)


def daily_title(daily: Daily, date: datetime.date) -> str:
    """As it is stored."""
    return daily.title.said(ENGLISH, date=dates.in_words(date))


def shown_title(tags: Mapping[str, str]) -> str:
    """The `Title` of a daily game or a scenario, translated; or "" if it is someone's own."""
    given = tags.get("Title")
    for game in GAMES.values() if given else ():
        if "Daily" in tags and (daily := game.view.daily):
            with contextlib.suppress(BadOption):
                if given == daily_title(daily, date := dates.date_in(tags["Daily"])):
                    return tr(daily.title, date=dates.in_words(date))
        scenario = game.scenarios.get(tags["Scenario"]) if "Scenario" in tags else None
        if scenario and given == scenario.name:
            return tr(scenario.name)
    return ""
