"""The home screen. The build draws it too, so that it shows before Python has started."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from parlour.app.progress import mistakes
from parlour.app.progress.rating import Offer, first_game, next_game
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.ladder import offer_in_words
from parlour.app.screens.today import daily_line, todays
from parlour.app.services import REDRAW_SECONDS, App
from parlour.app.session import address_of
from parlour.app.storage.library import is_unsettled
from parlour.app.storage.summary import Summary
from parlour.core.text import count
from parlour.drawing.icons import icon
from parlour.drawing.picture import figure
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

POST = "posts/walls-and-vines.html"
_NOTHING: Mapping[str, Any] = {}
_OFFLINE = {
    "preparing": "Getting ready to work offline…",
    "ready": "Ready to work offline.",
}


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Home(app)


class Home(Screen):
    def opened(self) -> None:
        app = self.app
        self.latest, self.due = (
            app.library.unfinished(),
            len(mistakes.due(app.journal, app.library)),
        )
        self.offers = {key: next_game(app.journal, game, app.rules) for key, game in GAMES.items()}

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
        daily = {key: daily_line(self.app.journal, game) for key, game in GAMES.items()}
        return home(self.latest, self.app.offline.status(), daily, tables, self.offers, self.due)


def home(
    latest: Mapping[str, Summary],
    offline: str = "unavailable",
    daily: Mapping[str, str] = _NOTHING,
    tables: Sequence[Summary] = (),
    offers: Mapping[str, Offer] = _NOTHING,
    due: int = 0,
) -> h.Node:
    return [
        h.header(".masthead")[
            h.div[h.h1(tabindex=-1)["Parlour"], h.p["Two fine board games, and a seat for you."]],
            h.nav(aria_label="Parlour")[
                link("#page=games", "My games", "games", "quiet"),
                link("#page=progress", "Progress", "chart", "quiet"),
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
            bool(due) and h.div(".tables")[_mistakes(due)],
            (
                _game(game, latest.get(key), daily.get(key, ""), offers.get(key, first_game(game)))
                for key, game in GAMES.items()
            ),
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


def _mistakes(due: int) -> h.Node:
    said = h.b[f"Try {count(due, 'mistake')} again"], h.small["From your own games"]
    return h.a(".resume", href="#page=mistakes")[icon("puzzle"), h.span[said]]


def _introduction(game: AnyGame, offer: Offer) -> h.Node:
    """The tagline keeps its room, so that nothing moves when Python has started."""
    if offer == first_game(game):
        return h.p[game.view.tagline]
    said: h.Node = f"Your rating is {offer.rating}. {offer_in_words(game, offer)}"
    if not offer.rated:
        house = h.a(href=fragment(page="rules", of=game.key))["House rules, unrated."]
        said = [house, " ", offer_in_words(game, offer)]
    return h.p(".next")[h.span(aria_hidden="true")[game.view.tagline], h.span[said]]


def _art(game: AnyGame) -> Markup:
    return figure(game.view.thumbnail(game.start(game.view.showcase)[0]))


def _solo(game: AnyGame, daily: str) -> h.Node:
    today = todays(game, daily)
    scenarios = game.view.has_scenarios and link("#page=scenarios", "Scenarios", "flag", "quiet")
    return (today or scenarios) and h.div(".alone")[today, scenarios]


def _game(game: AnyGame, unfinished: Summary | None, daily: str, offer: Offer) -> h.Node:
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
            _introduction(game, offer),
            h.div(".row")[
                h.a(".button.primary", href=offer.address(game), data_next=game.key)[
                    icon("play"), h.span[f"Play {game.name}"]
                ],
                link(fragment(page="setup", of=game.key), "Set up"),
                link(
                    fragment(game=game.key, seats="human,friend"),
                    "Play a friend",
                    "people",
                    "friend",
                ),
            ],
            _solo(game, daily),
            h.div(".more")[
                (
                    link(fragment(page=page, of=game.key), *words, "quiet")
                    for page, words in pages.items()
                ),
                link(f"rules/{game.key}.html", "Rules", "book", "quiet"),
            ],
        ],
    ]
