"""Today's game, and the days before it."""

import contextlib
import datetime
from collections.abc import Mapping

import htpy as h

from parlour.app import daily, dates
from parlour.app.progress.days import Days
from parlour.app.screens.base.controls import link, page
from parlour.app.screens.base.problem import Problem
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.local import LocalGame
from parlour.app.services import App
from parlour.app.session import Session
from parlour.core.errors import Error
from parlour.core.language import msg, tr, trc
from parlour.core.text import sentence
from parlour.records.links import fragment

RECENT = 14


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "daily" not in address:
        return PastDays(app)
    date = dates.date_in(address["daily"]) if address["daily"] else dates.today()
    if date > dates.today():
        return NotYet(app, date)
    with contextlib.suppress(Error):
        if (name := _days(app).get(date).game).startswith("game:"):
            session = Session.open(app, name)
            if session.match.to_move or "again" not in address:
                return LocalGame(app, session)
    return LocalGame(app, Session.new(app, "game", daily.deal(date)))


def _days(app: App) -> Days:
    return Days(app.journal, daily.game()[0].key)


class NotYet(Problem):
    """A link from a friend whose day has begun sooner. It gives way to the game at midnight."""

    title = msg("That day has not begun here")

    def __init__(self, app: App, date: datetime.date) -> None:
        opens = sentence(tr(daily.game()[1].not_open, date=dates.in_words(date)))
        super().__init__(app, opens + " " + tr("The day begins at midnight where you are."))
        self.date = date

    def catch_up(self) -> None:
        if self.date <= dates.today():
            self.successor = open_screen(self.app, {"daily": str(self.date)})

    def ways_on(self) -> h.Node:
        return h.div(".row")[_way_to_today(self.app), link("#", tr("Home"))]


def _way_to_today(app: App) -> h.Node:
    counted = _days(app).get(dates.today()).counted
    text = tr("See today’s result") if counted else trc("a button: today’s deal", "Play today’s")
    return link("#daily", text, "play", "primary")


class PastDays(Screen):
    title = daily.game()[1].name

    def view(self) -> h.Node:
        kept, today = _days(self.app), dates.today()
        recent = (today - datetime.timedelta(back) for back in range(RECENT))

        def tile(date: datetime.date) -> h.Node:
            day = kept.get(date)
            target = kept.target(date)
            # Translators: The top bot's score, on a small tile.
            beside = tr("Bot {score}", score=target) if day.counted and target else ""
            return h.li[
                h.a(class_={"done": day.counted}, href=fragment(daily=date))[
                    h.small[tr(dates.short(date, year=date.year != today.year))],
                    h.b[day.score if day.counted else "…" if day.game else "–"],
                    h.small[beside or tr(dates.weekday(date))],
                ]
            ]

        return page(
            tr(self.title),
            h.div(".lead")[h.h2[daily.streak_in_words(kept.streak())], _way_to_today(self.app)],
            h.p(".muted")[
                tr(
                    "One solo deal a day, the same for everyone. The first try that you finish "
                    "without help counts. Earlier days can be played too, but do not "
                    "add to the run."
                )
            ],
            h.ol(".tiles")[map(tile, sorted({*recent, *kept.played()}, reverse=True))],
            kind="narrow",
        )
