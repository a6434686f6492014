"""The home screen. The build draws it too, so that it shows before Python has started."""

import asyncio
from collections.abc import Mapping, Sequence

import htpy as h
from markupsafe import Markup

from parlour.app.addresses import DEFAULT_BOT
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.services import REDRAW_SECONDS, App
from parlour.app.session import address_of
from parlour.app.storage import days
from parlour.app.storage.library import is_unsettled
from parlour.app.storage.summary import Summary
from parlour.drawing.icons import icon
from parlour.drawing.picture import figure
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

POST = "posts/walls-and-vines.html"
_DAILY = "One solo deal a day"
_OFFLINE = {
    "preparing": "Getting ready to work offline…",
    "ready": "Ready to work offline.",
}


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Home(app)


class Home(Screen):
    def opened(self) -> None:
        self.latest = self.app.library.unfinished()

    catch_up = opened

    def stored_elsewhere(self, name: str) -> None:
        async def looking_again() -> None:
            await asyncio.sleep(REDRAW_SECONDS)  # An import in another tab stores thousands.
            self.opened()

        self.app.tasks.start("latest", looking_again())

    def do_update(self) -> None:
        self.app.offline.apply_update()

    def view(self) -> h.Node:
        library = self.app.library
        tables = [
            summary
            for name, about in library.distant_games()
            if is_unsettled(about) and not (summary := library.summary(name)).fault
        ]
        return home(self.latest, self.app.offline.status(), self._daily(), tables)

    def _daily(self) -> str:
        kept = days.Days(self.app.store)
        today, streak = kept.get(days.today()), kept.streak()
        run = f" · {streak} days in a row" * (streak > 1)
        return f"You scored {today.score}{run}" if today.counted else _DAILY + run


def home(
    latest: Mapping[str, Summary],
    offline: str = "unavailable",
    daily: str = _DAILY,
    tables: Sequence[Summary] = (),
) -> h.Node:
    return [
        h.header(".masthead")[
            h.div[h.h1(tabindex=-1)["Parlour"], h.p["Two fine board games, and a seat for you."]],
            h.nav(aria_label="Parlour")[
                link("#page=games", "My games", "games", "quiet"),
                link("#page=analysis", "Analysis", "pen", "quiet"),
                link("#page=settings", "Settings", "settings", "quiet"),
            ],
        ],
        h.main(".home")[
            offline == "update"
            and h.div(".notice.calm", role="status", data_offline=offline)[
                h.p["A new version is ready."], action("update", "Update now")
            ],
            bool(tables)
            and h.section(".tables", aria_label="Games with friends")[map(_table, tables)],
            (_game(game, latest.get(key), daily) for key, game in GAMES.items()),
        ],
        h.footer(".colophon")[
            offline != "update" and h.p(data_offline=offline, role="status")[_OFFLINE.get(offline)],
            (h.p[f"{game.name}: {game.view.credit}."] for game in GAMES.values()),
            h.p[
                "Parlour is unofficial, and some of its rules are ",
                h.a(href="rules/stand-ins.html")["stand-ins"],
                ". Writing about these games? See ",
                h.a(href=POST)["a post with live boards"],
                ". It is built on ",
                h.a(href="THIRD-PARTY-NOTICES.txt")["other people’s free software"],
                ".",
            ],
        ],
    ]


def _table(summary: Summary) -> h.Node:
    first, *more = summary.states
    which = " · ".join([*more, f"{GAMES[summary.game].name}: {summary.heading}"])
    kind = ".resume" + ".awaited" * summary.wants_attention
    return h.a(kind, href=address_of(summary.name))[
        icon("people"), h.span[h.b[first], h.small[which]]
    ]


def _art(game: AnyGame) -> Markup:
    return figure(game.view.thumbnail(game.start(game.view.showcase)[0]))


def _game(game: AnyGame, unfinished: Summary | None, daily: str) -> h.Node:
    counts = game.seat_counts
    players = f"{counts[0]}–{counts[-1]}" if len(counts) > 1 else counts[0]
    pages = {"learn": ("Learn", "learn"), "puzzles": ("Puzzles", "puzzle")}
    pages |= {"scorer": ("Scorer", "sum")} if game.view.scoring else {}
    return h.section(class_=["game", f"game-{game.key}"], aria_labelledby=f"name-{game.key}")[
        h.div(".art")[
            _art(game),
            unfinished
            and h.a(".resume", href=address_of(unfinished.name))[
                icon("play"),
                h.span[h.b["Continue"], h.small[f"{unfinished.heading} · {unfinished.state}"]],
            ],
        ],
        h.div(".about")[
            h.h2(id=f"name-{game.key}")[game.name, h.small[f" {players} players"]],
            h.p[game.view.tagline],
            h.div(".row")[
                link(
                    fragment(game=game.key, seats=f"human,{DEFAULT_BOT}"),
                    f"Play {game.name}",
                    "play",
                    "primary",
                ),
                link(fragment(page="setup", of=game.key), "Set up"),
                link(
                    fragment(game=game.key, seats="human,friend"),
                    "Play a friend",
                    "people",
                    "friend",
                ),
            ],
            game.view.daily
            and h.a(".today", href="#daily")[
                icon("calendar"), h.span[h.b[game.view.daily.name], h.small[daily]]
            ],
            h.div(".more")[
                (
                    link(fragment(page=page, of=game.key), *words, "quiet")
                    for page, words in pages.items()
                ),
                link(f"rules/{game.key}.html", "Rules", "book", "quiet"),
            ],
        ],
    ]
