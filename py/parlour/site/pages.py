"""The markup that is rendered at build time, by the same code that draws the running app."""

import re

import htpy as h
from markupsafe import Markup

from parlour.api import new_under
from parlour.app.progress.rating import first_game
from parlour.app.screens.base.controls import bar
from parlour.app.screens.home import home
from parlour.app.storage.house import HouseRules
from parlour.app.storage.store import Store
from parlour.core.house import House
from parlour.core.language import tr
from parlour.core.text import listed
from parlour.drawing.markup import render
from parlour.drawing.scene import scene
from parlour.game import AnyGame
from parlour.games import GAMES

OLDEST = ("Chrome 112", "Firefox 121", "Safari 16.4")
"""Pyodide's own minimum, but for Firefox, which had no `:has()` before."""


def shell(house: House) -> str:
    """What `index.html` shows before Python has started, and the app's fixed furniture."""
    boot, app, *posters = worded_parts(house).values()
    return render(
        boot,
        h.svg(".defs", aria_hidden="true")[h.defs[(game.view.defs for game in GAMES.values())]],
        app,
        h.dialog("#dialog", aria_labelledby="dialog-title"),
        h.div("#toast", role="status"),
        h.div("#announcer.unseen", role="log"),
        posters,
    )


def worded_parts(house: House) -> dict[str, Markup]:
    """The parts of the shell that another language replaces, by their selectors."""
    posters = {key: _poster(game, house) for key, game in GAMES.items()}
    posters |= {
        f"{k} open": _open_poster(game, house) for k, game in GAMES.items() if game.view.first_piece
    }
    posters[""] = h.main(".page.waiting")[h.h1["Parlour"], h.p[tr("Setting the table…")]]
    rules = HouseRules(Store(None), house)
    offers = {key: first_game(game, rules.are_rated(game)) for key, game in GAMES.items()}
    app = h.div("#app")[home({}, offers=offers)]
    return {"#boot": render(boot_panel()), "#app": render(app)} | {
        f'[data-poster="{name}"]': render(h.template(data_poster=name)[poster])
        for name, poster in posters.items()
    }


def boot_panel() -> h.Node:
    """`static/js/panel.js` fills it in, with the words in its `data-` attributes."""
    words = {
        "loading": tr("Loading the games…"),
        "starting": tr("Starting…"),
        "unready": tr("Not ready yet…"),
        "download": tr("Part of it did not download. Check your connection and try again."),
        "stall": tr("Nothing has arrived for a while. It is still trying; check your connection."),
        "runtime": tr(
            "This browser could not run Python. It may be out of date or short of memory."
        ),
        "outdated": tr("This browser is too old."),
        "oldest": tr("Parlour needs {browsers}, or newer.", browsers=listed(OLDEST, "or")),
        "app": tr("It ran into an error of its own."),
    }
    no_script = tr("Parlour needs JavaScript to play. Please turn it on for this site.")
    return h.aside("#boot", {f"data-{k}": v for k, v in words.items()}, aria_label=tr("Start-up"))[
        h.noscript[h.p(".boot-panel")[no_script]],
        h.div("#boot-progress", hidden=True)[
            h.progress(max=1, value=0, aria_labelledby="boot-stage"),
            h.p("#boot-stage", role="status"),
        ],
        h.div("#boot-failure.boot-panel", role="alert", hidden=True)[
            h.p[h.strong[tr("Parlour could not start.")], " ", h.span("#boot-reason")],
            h.p("#boot-detail"),
            h.button(type="button")[tr("Retry")],
        ],
    ]


def _poster(game: AnyGame, house: House) -> h.Node:
    """A board that cannot be played yet."""
    return _screen(
        game,
        h.p[h.b[tr("Setting the table…")]],
        h.div(".table.poster", inert=True)[_table(game, house)],
    )


def _open_poster(game: AnyGame, house: House) -> h.Node:
    """One that takes a first tap, which static/js/posters.js keeps for Python."""
    piece = render(h.g(".early")[h.use(href=game.view.first_piece)])
    table = re.sub(r'(?=<polygon class="hit")', piece, _table(game, house), count=1)
    said = [
        h.p(".before")[h.b[tr("Your turn.")], " ", tr("Tap where you would like to start.")],
        h.p(".after")[h.b[tr("Got it.")], " ", tr("Your move will be played in a moment.")],
    ]
    # The keyboard waits for Python, so these cells do not offer themselves to it.
    table = re.sub(r' (tabindex|role|aria-label)="[^"]*"', "", table)
    return _screen(game, said, h.div(".table", aria_hidden="true")[Markup(table)])


def _table(game: AnyGame, house: House) -> Markup:
    """It has none of the page hooks of a board that Python runs."""
    match = new_under(house, game.key, 0, {})
    picture = game.view.table(scene(match, match.end, game.view.seat_names(len(match.seats))))
    return render(picture).replace("data-cell=", "data-unready=")


def _screen(game: AnyGame, status: h.Node, table: h.Node) -> h.Node:
    return [
        bar(game.name),
        h.main(class_=["play", f"{game.key}-play"])[
            h.div(".stage")[h.div(".prompt")[h.div(".status.opening")[status]], table],
            h.div(".side"),
        ],
    ]
