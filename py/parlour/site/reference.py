"""The rules pages and the list of stand-ins, from each game's `reference.toml`."""

import contextlib
from collections.abc import Sequence
from typing import Any

import htpy as h

from parlour.api import load, load_under
from parlour.app.languages import localised, rules_page
from parlour.app.screens.base.controls import bar, link
from parlour.core.errors import Error
from parlour.core.house import House, Tags
from parlour.core.language import (
    ENGLISH,
    OWN_NAME,
    Language,
    msg,
    speaking,
    spoken,
    tag,
    tr,
    trc,
)
from parlour.drawing.changes import change_list, changes
from parlour.drawing.scene import scene
from parlour.drawing.shapes import FONT
from parlour.drawing.widgets import folded
from parlour.drawing.words import names, players
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

UNOFFICIAL = msg(
    "Parlour is unofficial, and is not endorsed by the games’ designers or publishers."
)
_HOUSE_RULES = msg(
    "This site has house rules, which this page gives and new games use. Daily games, lessons, "
    "puzzles, scenarios and rated games keep the standard rules."
)

APP = "../index.html"
"""By its file's name, since some hosts give no index for a folder."""


def article(
    title: str, *content: h.Node, name: str = "", languages: Sequence[Language] = ()
) -> str:
    """A page one folder below the app, which needs no Python.

    With `languages`, it is one of a set of files that are called after `name`.
    """
    pages = {language: _file(name, language) for language in languages if len(languages) > 1}
    return str(
        h.html(lang=tag(spoken().code))[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title[f"{title} · Parlour"],
                (
                    h.link(rel="alternate", hreflang=tag(k.code), href=file)
                    for k, file in pages.items()
                ),
                h.script(src="../theme.js"),
                h.link(rel="stylesheet", href="../app.css"),
                h.link(rel="icon", href="../icons/icon.svg"),
            ],
            h.body[
                bar(title, back=_in_app()),
                h.main(".article")[content, bool(pages) and _other_languages(pages)],
            ],
        ]
    )


def _file(name: str, language: Language) -> str:
    with speaking(language):
        return f"{localised(name)}.html"


def _in_app(**keys: str) -> str:
    """A translated page opens the app in its own language."""
    keys |= {} if spoken() == ENGLISH else {"lang": spoken().code}
    return APP + fragment(**keys) if keys else APP


def _other_languages(pages: dict[Language, str]) -> h.Node:
    """`#lang=` keeps `language.js` from leading the reader back to their usual one."""
    links = (
        h.a(href=file + fragment(lang=other.code), lang=tag(other.code))[OWN_NAME.said(other)]
        for other, file in pages.items()
        if other != spoken()
    )
    made = tr(
        "The translations were made by a language model, and have not been checked by a "
        "native speaker."
    )
    return h.p(".languages")[spoken() != ENGLISH and h.span[made], links]


class Reference:
    """A game's rules, with a site's values in them, in the language of the moment."""

    def __init__(self, game: AnyGame, site: Tags) -> None:
        self.game, self.source, self.site = game, game.course.reference, site
        self.house, self.components = game.house_values(site), game.view.components()
        self.changes = changes(game, game.view, site, {})
        self.changed = {change.part for change in self.changes}
        self.fields: dict[str, object] = {
            option.tag.lower(): option.shown(self.house[option.tag]) for option in game.options
        }
        self.fields |= self.components.fields(self.house) if self.components else {}

    def page(self, languages: Sequence[Language]) -> str:
        game, listed = self.game, change_list("more", self.changes)
        learn, play = _in_app(page="learn", of=game.key), _in_app(game=game.key)
        return article(
            tr("{game}: the rules", game=game.name),
            h.svg(".defs", aria_hidden="true")[h.defs[game.view.defs]],
            h.p[tr(self.source["lead"], **self.fields)],
            h.div(".row")[
                link(learn, tr("Learn by doing"), "learn", "primary"),
                link(play, tr("Play"), "play"),
            ],
            bool(self.changes)
            and [h.p[tr(_HOUSE_RULES)], folded("changes", tr("What this site changes"), listed)],
            map(self._section, self.source["section"]),
            h.p(".credit")[
                f"{tr(game.view.credit)}. {tr(self.source['sources'])} {tr(UNOFFICIAL)} ",
                h.a(href=_file("stand-ins", spoken()))[tr("Every stand-in is listed on one page")],
                ".",
            ],
            name=game.key,
            languages=languages,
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
        return h.span(".badge")[tr("House rule") if self._is_changed(rule) else tr("Stand-in")]

    def _text(self, rule: dict[str, str]) -> str:
        text = rule.get("changed", rule["text"]) if self._is_changed(rule) else rule["text"]
        return tr(text, **self.fields)

    def _way(self, rule: dict[str, str]) -> h.Node:
        """To the place on the House rules screen."""
        if "rule" not in rule:
            return h.small[tr("Cannot be changed.")]
        address = _in_app(page="rules", of=self.game.key, rule=rule["rule"])
        return h.a(href=address)[trc("a link after a rule", "Change it")]

    def _section(self, section: dict[str, Any]) -> h.Node:
        paragraphs = tr(section["text"], **self.fields).strip().split("\n\n")
        return [
            h.h2[tr(section["title"])],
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
        view, match, caption = self.game.view, load(figure["record"]), tr(figure["caption"])
        if self.changed.intersection(self.source["picture"]):
            caption += " " + tr("This picture shows the standard rules.")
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


def files(house: House, languages: Sequence[Language] = (ENGLISH,)) -> dict[str, str]:
    """The rules pages in each language, by path."""
    pages: dict[str, str] = {}
    for language in languages:
        with speaking(language):
            references = {key: Reference(game, house.get(key, {})) for key, game in GAMES.items()}
            pages |= {rules_page(key): each.page(languages) for key, each in references.items()}
            pages[rules_page("stand-ins")] = _stand_ins(references, languages)
    return pages


def _stand_ins(references: dict[str, Reference], languages: Sequence[Language]) -> str:
    heads = h.th(scope="col")[tr("Ruling")], h.th(scope="col")[tr("House rules")]
    return article(
        tr("Stand-ins"),
        h.p[
            tr(
                "We could not get either game’s full rulebook. Where our sources were silent we "
                "made a ruling of our own, called a stand-in. If the official rules differ, they "
                "are right, and House rules can correct many of ours for all your games."
            )
        ],
        any(reference.changes for reference in references.values())
        and h.p[tr("This site has changed those that are marked as a house rule.")],
        (
            [
                h.h2[h.a(href=_file(key, spoken()))[reference.game.name]],
                h.table(".rulings")[h.thead[h.tr[heads]], h.tbody[reference.rows()]],
            ]
            for key, reference in references.items()
        ),
        h.p(".credit")[tr(UNOFFICIAL)],
        name="stand-ins",
        languages=languages,
    )
