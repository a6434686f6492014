"""The rules pages and the list of stand-ins, from each game's `reference.toml`."""

from typing import Any

import htpy as h

from parlour.api import load
from parlour.app.screens.base.controls import bar, link
from parlour.drawing.scene import scene
from parlour.drawing.shapes import FONT
from parlour.drawing.words import names, players
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

UNOFFICIAL = "Parlour is unofficial, and is not endorsed by the games’ designers or publishers."

APP = "../index.html"
"""By its file's name, since some hosts give no index for a folder."""


def article(title: str, *content: h.Node) -> str:
    """A page one folder below the app, which needs no Python."""
    return str(
        h.html(lang="en")[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title[f"{title} · Parlour"],
                h.script(src="../theme.js"),
                h.link(rel="stylesheet", href="../app.css"),
                h.link(rel="icon", href="../icons/icon.svg"),
            ],
            h.body[bar(title, back=APP), h.main(".article")[content]],
        ]
    )


def rules_page(game: AnyGame) -> str:
    reference = game.course.reference
    return article(
        f"{game.name}: the rules",
        h.svg(".defs", aria_hidden="true")[h.defs[game.view.defs]],
        h.p[reference["lead"]],
        h.div(".row")[
            link(APP + fragment(page="learn", of=game.key), "Learn by doing", "learn", "primary"),
            link(APP + fragment(game=game.key), "Play", "play"),
        ],
        (_section(game, section) for section in reference["section"]),
        h.p(".credit")[
            f"{game.view.credit}. {reference['sources']} {UNOFFICIAL} ",
            h.a(href="stand-ins.html")["Every stand-in is listed on one page"],
            ".",
        ],
    )


def stand_ins_page() -> str:
    def rows(game: AnyGame) -> h.Node:
        return (
            h.tr[h.td[rule["text"]], h.td[rule.get("option", "None")]]
            for section in game.course.reference["section"]
            for rule in section.get("stand_in", ())
        )

    return article(
        "Stand-ins",
        h.p[
            "We could not get either game’s full rulebook. Where our sources were silent we made a "
            "ruling of our own, called a stand-in. If the official rules differ, they are right. "
            "Most options are under House rules when you set up a game."
        ],
        (
            [
                h.h2[h.a(href=f"{key}.html")[game.name]],
                h.table(".rulings")[
                    h.thead[h.tr[h.th(scope="col")["Our ruling"], h.th(scope="col")["Option"]]],
                    h.tbody[rows(game)],
                ],
            ]
            for key, game in GAMES.items()
        ),
        h.p(".credit")[UNOFFICIAL],
    )


def _section(game: AnyGame, section: dict[str, Any]) -> h.Node:
    return [
        h.h2[section["title"]],
        (h.p[paragraph] for paragraph in section["text"].strip().split("\n\n")),
        (_figure(game, figure) for figure in section.get("figure", ())),
        (
            h.p(".stand-in")[h.span(".badge")["Stand-in"], " ", rule["text"]]
            for rule in section.get("stand_in", ())
        ),
    ]


def _figure(game: AnyGame, figure: dict[str, str]) -> h.Node:
    match = load(figure["record"])
    shown = scene(match, match.end, names(game.view, players(match)))
    picture, alt = game.view.picture(shown), game.view.read_out(shown)
    box = f"0 0 {picture.width} {picture.height}"
    return h.figure[
        h.svg(viewBox=box, role="img", aria_label=alt, font_family=FONT)[picture.body],
        h.figcaption[figure["caption"]],
    ]
