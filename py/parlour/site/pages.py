"""The markup that is rendered at build time, by the same code that draws the running app."""

import htpy as h

from parlour.api import new
from parlour.core.game import AnyGame
from parlour.core.markup import frozen
from parlour.core.scene import scene
from parlour.games import GAMES
from parlour.site import post, reference
from parlour.web.screen import bar
from parlour.web.screens.home import home


def shell() -> str:
    """What `index.html` shows before Python has started, and the app's fixed furniture."""
    return frozen(
        h.svg(".defs", aria_hidden="true")[h.defs[(game.look.defs for game in GAMES.values())]],
        h.div("#app")[home({})],
        h.dialog("#dialog", aria_labelledby="dialog-title"),
        h.div("#toast", role="status"),
        h.div("#announcer.unseen", role="log"),
        (h.template(data_poster=key)[_poster(game)] for key, game in GAMES.items()),
        h.template(data_poster="")[
            h.main(".page.waiting")[h.h1["Parlour"], h.p["Setting the table…"]]
        ],
    )


def files() -> dict[str, str]:
    """The site's other pages, by path."""
    rules = {f"rules/{key}.html": reference.rules_page(game) for key, game in GAMES.items()}
    return rules | {"rules/stand-ins.html": reference.stand_ins_page()} | post.files()


def _poster(game: AnyGame) -> h.Node:
    """A board that cannot be played yet. It has none of the page hooks of one that can."""
    picture = game.look.table(scene(new(game.key, seed=0)))
    inert = frozen(picture).replace("data-cell=", "data-unready=")
    return [
        bar(game.name),
        h.main(class_=["play", f"{game.key}-play"])[
            h.div(".stage")[
                h.div(".status")[h.p[h.b["Setting the table…"]]],
                h.div(".table.poster", inert=True)[inert],
            ],
            h.div(".side"),
        ],
    ]
