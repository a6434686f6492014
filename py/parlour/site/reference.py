"""The rules pages and the list of stand-ins, from each game's `reference.toml`."""

import contextlib
from typing import Any

import htpy as h

from parlour.api import load, load_under
from parlour.app.screens.base.controls import bar, link
from parlour.core.errors import Error
from parlour.core.house import House, Tags
from parlour.drawing.changes import change_list, changes
from parlour.drawing.scene import scene
from parlour.drawing.shapes import FONT
from parlour.drawing.widgets import folded
from parlour.drawing.words import names, players
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

UNOFFICIAL = "Parlour is unofficial, and is not endorsed by the games’ designers or publishers."
_HOUSE_RULES = (
    "This site has house rules, which this page gives and new games use. Daily games, lessons, "
    "puzzles, scenarios and rated games keep the standard rules."
)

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


class Reference:
    """A game's rules, with a site's values in them."""

    def __init__(self, game: AnyGame, site: Tags) -> None:
        self.game, self.source, self.site = game, game.course.reference, site
        self.house, self.components = game.house_values(site), game.view.components()
        self.changes = changes(game, game.view, site, {})
        self.changed = {change.part for change in self.changes}
        self.fields: dict[str, object] = {
            option.tag: option.shown(self.house[option.tag]) for option in game.options
        }
        self.fields |= self.components.fields(self.house) if self.components else {}

    def page(self) -> str:
        game, listed = self.game, change_list("more", self.changes)
        learn, play = fragment(page="learn", of=game.key), fragment(game=game.key)
        return article(
            f"{game.name}: the rules",
            h.svg(".defs", aria_hidden="true")[h.defs[game.view.defs]],
            h.p[self.source["lead"].format_map(self.fields)],
            h.div(".row")[
                link(APP + learn, "Learn by doing", "learn", "primary"),
                link(APP + play, "Play", "play"),
            ],
            bool(self.changes)
            and [h.p[_HOUSE_RULES], folded("changes", "What this site changes", listed)],
            map(self._section, self.source["section"]),
            h.p(".credit")[
                f"{game.view.credit}. {self.source['sources']} {UNOFFICIAL} ",
                h.a(href="stand-ins.html")["Every stand-in is listed on one page"],
                ".",
            ],
        )

    def rows(self) -> h.Node:
        return (
            h.tr[
                h.td[self._is_changed(rule) and [self._badge(rule), " "], self._text(rule)],
                h.td[self._way(rule)],
            ]
            for section in self.source["section"]
            for rule in section.get("stand_in", ())
        )

    def _is_changed(self, rule: dict[str, str]) -> bool:
        return rule.get("rule") in self.changed

    def _badge(self, rule: dict[str, str]) -> h.Node:
        return h.span(".badge")["House rule" if self._is_changed(rule) else "Stand-in"]

    def _text(self, rule: dict[str, str]) -> str:
        text = rule.get("changed", rule["text"]) if self._is_changed(rule) else rule["text"]
        return text.format_map(self.fields)

    def _way(self, rule: dict[str, str]) -> h.Node:
        """To the place on the House rules screen."""
        if "rule" not in rule:
            return h.small["Cannot be changed."]
        address = APP + fragment(page="rules", of=self.game.key, rule=rule["rule"])
        return h.a(href=address)["Change it"]

    def _section(self, section: dict[str, Any]) -> h.Node:
        paragraphs = section["text"].strip().format_map(self.fields).split("\n\n")
        return [
            h.h2[section["title"]],
            (h.p[paragraph] for paragraph in paragraphs),
            map(self._figure, section.get("figure", ())),
            map(self._stand_in, section.get("stand_in", ())),
        ]

    def _stand_in(self, rule: dict[str, str]) -> h.Node:
        shown = self._is_changed(rule) and self.components
        return h.div(".stand-in")[
            h.p[self._badge(rule), " ", self._text(rule), " ", self._way(rule)],
            shown.shown(self.house, rule["rule"]) if shown else None,
        ]

    def _figure(self, figure: dict[str, str]) -> h.Node:
        view, match, caption = self.game.view, load(figure["record"]), figure["caption"]
        if self.changed.intersection(self.source["picture"]):
            caption += " This picture shows the standard rules."
        else:
            with contextlib.suppress(Error):  # The site may have too few pieces for it.
                match = load_under({self.game.key: self.site}, figure["record"])
        shown = scene(match, match.end, names(view, players(match)))
        picture, alt = view.picture(shown), view.read_out(shown)
        box = f"0 0 {picture.width} {picture.height}"
        return h.figure[
            h.svg(viewBox=box, role="img", aria_label=alt, font_family=FONT)[picture.body],
            h.figcaption[caption],
        ]


def files(house: House) -> dict[str, str]:
    """The rules pages, by path."""
    references = {key: Reference(game, house.get(key, {})) for key, game in GAMES.items()}
    pages = {f"rules/{key}.html": reference.page() for key, reference in references.items()}
    return pages | {"rules/stand-ins.html": _stand_ins(references)}


def _stand_ins(references: dict[str, Reference]) -> str:
    heads = h.th(scope="col")["Ruling"], h.th(scope="col")["House rules"]
    return article(
        "Stand-ins",
        h.p[
            "We could not get either game’s full rulebook. Where our sources were silent we made a "
            "ruling of our own, called a stand-in. If the official rules differ, they are right, "
            "and House rules can correct many of ours for all your games."
        ],
        any(reference.changes for reference in references.values())
        and h.p["This site has changed those that are marked as a house rule."],
        (
            [
                h.h2[h.a(href=f"{key}.html")[reference.game.name]],
                h.table(".rulings")[h.thead[h.tr[heads]], h.tbody[reference.rows()]],
            ]
            for key, reference in references.items()
        ),
        h.p(".credit")[UNOFFICIAL],
    )
