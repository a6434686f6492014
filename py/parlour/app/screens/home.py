"""The home screen. The build draws it too, so that it shows before Python has started."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from parlour.app.languages import rules_page
from parlour.app.progress import mistakes
from parlour.app.progress.rating import Offer, first_game, next_game
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.ladder import offer_in_words
from parlour.app.screens.language_picker import WithLanguagePicker, language_button
from parlour.app.screens.today import daily_line, todays
from parlour.app.services import REDRAW_SECONDS, App
from parlour.app.session import address_of
from parlour.app.storage.library import is_unsettled
from parlour.app.storage.summary import Summary
from parlour.core.language import msg, said, tr, trn
from parlour.drawing.icons import icon
from parlour.drawing.markup import tr_html
from parlour.drawing.picture import figure
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

POST = "posts/walls-and-vines.html"
_NOTHING: Mapping[str, Any] = {}
_OFFLINE = {
    "preparing": msg("Getting ready to work offline…"),
    "ready": msg("Ready to work offline."),
}


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Home(app)


class Home(WithLanguagePicker):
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
            h.div[
                h.h1(tabindex=-1)["Parlour"], h.p[tr("Two fine board games, and a seat for you.")]
            ],
            h.nav(aria_label="Parlour")[
                link("#page=games", tr("My games"), "games", "quiet"),
                link("#page=progress", tr("Progress"), "chart", "quiet"),
                link("#page=analysis", tr("Analysis"), "pen", "quiet"),
                link("#page=settings", tr("Settings"), "settings", "quiet"),
            ],
            language_button("quiet language"),
        ],
        h.main(".home")[
            offline == "update"
            and h.div(".notice.calm", role="status", data_offline=offline)[
                h.p[tr("A new version is ready.")], action("update", tr("Update now"))
            ],
            bool(tables)
            and h.section(".tables", aria_label=tr("Games with friends"))[map(_table, tables)],
            bool(due) and h.div(".tables")[_mistakes(due)],
            (
                _game(game, latest.get(key), daily.get(key, ""), offers.get(key, first_game(game)))
                for key, game in GAMES.items()
            ),
        ],
        _colophon(offline),
    ]


def _colophon(offline: str) -> h.Node:
    status = h.p(data_offline=offline, role="status")[tr(_OFFLINE.get(offline, ""))]
    stand_ins = h.a(href=rules_page("stand-ins"))[tr("stand-ins")]
    post = h.a(href=POST)[tr("a post with live boards")]
    notices = h.a(href="THIRD-PARTY-NOTICES.txt")[tr("other people’s free software")]
    return h.footer(".colophon")[
        offline != "update" and status,
        (h.p[f"{game.name}: {said(game.view.credit)}."] for game in GAMES.values()),
        h.p[
            # Translators: The field is the link "stand-ins".
            tr_html("Parlour is unofficial, and some of its rules are {link}.", link=stand_ins),
            " ",
            # Translators: The field is the link "a post with live boards".
            tr_html("Writing about these games? See {link}.", link=post),
            " ",
            # Translators: The field is the link "other people’s free software".
            tr_html("It is built on {link}.", link=notices),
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
    words = (
        h.b[trn("Try one mistake again", "Try {n:words} mistakes again", due)],
        h.small[tr("From your own games")],
    )
    return h.a(".resume", href="#page=mistakes")[icon("puzzle"), h.span[words]]


def _introduction(game: AnyGame, offer: Offer) -> h.Node:
    """The tagline keeps its room, so that nothing moves when Python has started."""
    if offer == first_game(game):
        return h.p[said(game.view.tagline)]
    first: h.Node = tr("Your rating is {rating}.", rating=offer.rating)
    if not offer.rated:
        first = h.a(href=fragment(page="rules", of=game.key))[tr("House rules, unrated.")]
    tagline = h.span(aria_hidden="true")[said(game.view.tagline)]
    return h.p(".next")[tagline, h.span[first, " ", offer_in_words(game, offer)]]


def _art(game: AnyGame) -> Markup:
    return figure(game.view.thumbnail(game.start(game.view.showcase)[0]))


def _solo(game: AnyGame, daily: str) -> h.Node:
    today = todays(game, daily)
    scenarios = game.view.has_scenarios and link(
        "#page=scenarios", tr("Scenarios"), "flag", "quiet"
    )
    return (today or scenarios) and h.div(".alone")[today, scenarios]


def _game(game: AnyGame, unfinished: Summary | None, daily: str, offer: Offer) -> h.Node:
    counts = game.seat_counts
    players = f"{counts[0]}–{counts[-1]}" if len(counts) > 1 else counts[0]
    pages = {"learn": (tr("Learn"), "learn"), "puzzles": (tr("Puzzles"), "puzzle")}
    pages |= {"scorer": (tr("Scorer"), "sum")} if game.view.scoring else {}
    return h.section(class_=["game", f"game-{game.key}"], aria_labelledby=f"name-{game.key}")[
        h.div(".art")[
            _art(game),
            unfinished
            and h.a(".resume", href=address_of(unfinished.name))[
                icon("play"),
                h.span[h.b[tr("Continue")], h.small[f"{unfinished.heading} · {unfinished.state}"]],
            ],
        ],
        h.div(".about")[
            h.h2(id=f"name-{game.key}")[
                game.name, h.small[" ", tr("{counts} players", counts=players)]
            ],
            _introduction(game, offer),
            h.div(".row")[
                h.a(".button.primary", href=offer.address(game), data_next=game.key)[
                    icon("play"), h.span[tr("Play {game}", game=game.name)]
                ],
                link(fragment(page="setup", of=game.key), tr("Set up")),
                link(
                    fragment(game=game.key, seats="human,friend"),
                    tr("Play a friend"),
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
                link(rules_page(game.key), tr("Rules"), "book", "quiet"),
            ],
        ],
    ]
