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
from parlour.drawing.markup import render
from parlour.drawing.scene import scene
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.site import example, reference


def shell(house: House) -> str:
    """What `index.html` shows before Python has started, and the app's fixed furniture."""
    rules = HouseRules(Store(None), house)
    offers = {key: first_game(game, rules.are_rated(game)) for key, game in GAMES.items()}
    return render(
        h.svg(".defs", aria_hidden="true")[h.defs[(game.view.defs for game in GAMES.values())]],
        h.div("#app")[home({}, offers=offers)],
        h.dialog("#dialog", aria_labelledby="dialog-title"),
        h.div("#toast", role="status"),
        h.div("#announcer.unseen", role="log"),
        (h.template(data_poster=key)[_poster(game, house)] for key, game in GAMES.items()),
        (
            h.template(data_poster=f"{key} open")[_open_poster(game, house)]
            for key, game in GAMES.items()
            if game.view.first_piece
        ),
        h.template(data_poster="")[
            h.main(".page.waiting")[h.h1["Parlour"], h.p["Setting the table…"]]
        ],
    )


def files() -> dict[str, str]:
    """The site's other pages, by path."""
    return reference.files({}) | example.files()


def _poster(game: AnyGame, house: House) -> h.Node:
    """A board that cannot be played yet."""
    return _screen(
        game,
        h.p[h.b["Setting the table…"]],
        h.div(".table.poster", inert=True)[_table(game, house)],
    )


def _open_poster(game: AnyGame, house: House) -> h.Node:
    """One that takes a first tap, which static/js/posters.js keeps for Python."""
    piece = render(h.g(".early")[h.use(href=game.view.first_piece)])
    table = re.sub(r'(?=<polygon class="hit")', piece, _table(game, house), count=1)
    said = [
        h.p(".before")[h.b["Your turn."], " Tap where you would like to start."],
        h.p(".after")[h.b["Got it."], " Your move will be played in a moment."],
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
