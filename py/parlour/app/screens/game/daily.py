"""Today's game, and the days before it."""

import contextlib
import datetime
from collections.abc import Mapping

import htpy as h

from parlour.app import daily
from parlour.app.screens.base.controls import link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.local import LocalGame
from parlour.app.services import App
from parlour.app.session import Session
from parlour.app.storage import days
from parlour.core.errors import BadOption, Error
from parlour.records.links import fragment

RECENT = 14


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "daily" not in address:
        return PastDays(app)
    date = days.date_in(address["daily"]) if address["daily"] else days.today()
    if date > days.today():
        opens = daily.game()[1].not_open.format(date=daily.in_words(date))
        raise BadOption(f"{opens}, at midnight where you are")
    with contextlib.suppress(Error):
        if (name := days.Days(app.store).get(date).game).startswith("game:"):
            session = Session.open(app, name)
            if session.match.to_move or "again" not in address:
                return LocalGame(app, session)
    return LocalGame(app, Session.new(app, "game", daily.deal(date)))


class PastDays(Screen):
    title = daily.game()[1].name

    def view(self) -> h.Node:
        kept, today = days.Days(self.app.store), days.today()
        recent = (today - datetime.timedelta(back) for back in range(RECENT))

        def tile(date: datetime.date) -> h.Node:
            day = kept.get(date)
            target = daily.target(day)
            beside = f"Bot {target}" if day.counted and target else f"{date:%A}"[:3]
            return h.li[
                h.a(class_={"done": day.counted}, href=fragment(daily=date))[
                    h.small[f"{date.day} {date:%b}" + f" {date.year}" * (date.year != today.year)],
                    h.b[day.score if day.counted else "…" if day.game else "–"],
                    h.small[beside],
                ]
            ]

        verb = "See today’s result" if kept.get(today).counted else "Play today’s"
        return page(
            self.title,
            h.div(".lead")[
                h.h2[daily.streak_in_words(kept.streak())],
                link("#daily", verb, "play", "primary"),
            ],
            h.p(".muted")[
                "One solo deal a day, the same for everyone. Your first try without hints or undo "
                "counts. Earlier days can be played too, but do not add to the run."
            ],
            h.ol(".tiles")[map(tile, sorted({*recent, *kept.played()}, reverse=True))],
            kind="narrow",
        )
