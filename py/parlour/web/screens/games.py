"""My games: every saved game, with results, import and export."""

from __future__ import annotations

import asyncio
import time
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import htpy as h
from markupsafe import Markup

from parlour.api import load
from parlour.core.errors import BadRecord, Error
from parlour.core.links import fragment
from parlour.core.markup import figure, frozen, icon
from parlour.core.record import MAX_BYTES
from parlour.core.text import brief, count, one_line, sentence
from parlour.games import GAMES, find
from parlour.web import archive
from parlour.web.results import results
from parlour.web.screen import Dialog, Screen, action, link, notice, page

if TYPE_CHECKING:
    from collections.abc import Mapping

    from parlour.core.match import AnyMatch
    from parlour.web.app import App
    from parlour.web.saves import Card

PAGE_SIZE = 12
_FAULTS = {"damaged": "A damaged game", "newer": "A game from a newer Parlour"}


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Games(app)


class Games(Screen):
    title = "My games"
    receives = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.saves = app.saves
        self.cards: dict[str, Card] = {}
        self.page = 0
        self.report = ""
        self.refusals: list[str] = []

    def opened(self) -> None:
        """List at once what has a card, and replay the rest in the background."""

        async def indexing(keys: list[str]) -> None:
            for key in keys:
                if self.saves.text(key) is not None:
                    self.cards[key] = self.saves.card(key)
                self.app.redraw_soon()
                await asyncio.sleep(0)

        cached = {key: self.saves.cached_card(key) for key in self.saves.all_keys()}
        self.cards = {key: card for key, card in cached.items() if card}
        if missing := [key for key, card in cached.items() if not card]:
            self.app.spawn("index", indexing(missing))

    def stored_elsewhere(self, name: str) -> None:
        kind, _, key = name.partition(":")
        if kind in ("game", "card"):
            self.cards.pop(key, None)
            self.cards |= {} if self.saves.text(key) is None else {key: self.saves.card(key)}

    def changed(self, name: str) -> bool:
        self.page = 0 if name == "search" else self.page
        return name == "search"

    def do_page(self, number: str) -> None:
        self.page = int(number)

    # One game

    def do_name(self, key: str) -> None:
        self.fields["title"], self.asking = self.cards[key].title, f"rename:{key}"

    def do_rename(self) -> None:
        key, self.asking = self.asking.removeprefix("rename:"), ""
        try:
            match = load(self.saves.text(key) or "")
        except Error:
            self.app.toast("That game has changed in another tab, and was not renamed.")
            return
        match.tags["Title"] = one_line(self.fields["title"])
        if not match.tags["Title"]:
            del match.tags["Title"]
        self.saves.write(key, match)
        self.cards[key] = self.saves.card(key)

    def do_delete(self, key: str) -> None:
        self.saves.delete(key)
        del self.cards[key]

    def do_restore(self) -> None:
        self.saves.restore()
        self.opened()

    def do_export(self, key: str) -> None:
        name = archive.file_name(self._name(self.cards[key]), "txt")
        self.app.browser.download(name, self.saves.text(key) or "")

    # All of them

    def do_archive(self) -> None:
        keys = self.saves.all_keys()
        names = (self._name(self.cards[key]) if key in self.cards else key for key in keys)
        records = zip(names, (self.saves.text(key) or "" for key in keys), strict=True)
        self.app.browser.download("parlour-games.zip", archive.zipped(records), "application/zip")

    def do_paste(self) -> None:
        self.received([], self.fields.get("paste", ""))

    def received(self, files: list[Any], text: str) -> None:
        if self.app.busy("import"):
            self.app.toast("Wait for this import to finish, then try again.")
        else:
            self.app.spawn("import", self._import(files, text))

    async def _import(self, files: list[Any], text: str) -> None:
        keys: list[str | None] = []
        self.refusals = []

        def take(name: str, found: AnyMatch | Error) -> None:
            if isinstance(found, Error):
                self.refusals.append(sentence(f"{brief(name)}: {found}"))
                return
            keys.append(key := self.saves.bring_in(found))
            self.cards |= {key: self.saves.card(key)} if key else {}

        for file in files:
            limit = archive.MAX_ZIP_BYTES if file.name.lower().endswith(".zip") else MAX_BYTES
            if file.size > limit:
                take(file.name, BadRecord(f"it is over the limit of {limit // 1_000_000} MB"))
                continue
            for entry in archive.games_in(file.name, await self.app.browser.read_file(file)):
                take(*entry)
                self.report = f"Importing… {len(keys)} so far."
                self.app.redraw_soon()
                await asyncio.sleep(0)
        if not files:
            take("the pasted text", archive.game_in(text))
        if not self.refusals:
            self.asking, self.fields["paste"] = "", ""
        known = f" {keys.count(None)} already here." if None in keys else ""
        self.report = f"Imported {count(len(keys) - keys.count(None), 'game')}.{known}"
        self.page = 0

    # Drawing

    def _name(self, card: Card) -> str:
        return _FAULTS.get(card.fault) or f"{card.game} {card.title}"

    def view(self) -> h.Node:
        wanted = self.fields.get("search", "").casefold()
        cards = [card for card in self.cards.values() if wanted in self._name(card).casefold()]
        cards.sort(key=lambda card: (not card.fault, -card.time))
        pages = max(1, -(-len(cards) // PAGE_SIZE))
        self.page = min(self.page, pages - 1)
        unsaved = next(filter(None, map(self.saves.trouble, self.cards)), "")
        gone = self.saves.deleted[-1][0] if self.saves.deleted else None
        return page(
            self.title,
            h.div(".row")[
                action("ask:import", "Import", "plus"),
                action("archive", "Export all", "download", enabled=bool(self.cards)),
                len(self.cards) > PAGE_SIZE and self.field("search", "Search", type="search"),
            ],
            notice(
                unsaved and f"{unsaved} Export what is marked “Not saved” before closing this tab."
            ),
            not self.asking and self._report(),
            gone
            and h.div(".notice.calm", role="status")[
                h.p[f"Deleted: {_FAULTS.get(gone.fault) or gone.title}."],
                action("restore", "Undo", "undo"),
            ],
            h.ul(".shelf")[
                (
                    _entry(card, not self.saves.trouble(card.key))
                    for card in cards[self.page * PAGE_SIZE :][:PAGE_SIZE]
                )
            ]
            if cards
            else h.div(".lead")[
                h.p["No games here yet."], link("#", "Choose a game", "play", "primary")
            ],
            pages > 1
            and h.nav(".pager", aria_label="Pages")[
                action(f"page:{self.page - 1}", "Newer", "back", enabled=self.page > 0),
                h.span[f"Page {self.page + 1} of {pages}"],
                action(f"page:{self.page + 1}", "Older", "next", enabled=self.page < pages - 1),
            ],
            results(self.cards.values()),
        )

    def _report(self) -> h.Node:
        more = f" And {len(self.refusals) - 5} more." * (len(self.refusals) > 5)
        return [
            self.report and h.p(role="status")[self.report],
            notice(" ".join(self.refusals[:5]) + more),
        ]

    def dialog(self) -> Dialog:
        if self.asking.startswith("rename:"):
            name = self.field("title", "Name", data_enter="rename", maxlength=80, autofocus=True)
            return Dialog(
                "Rename", [name, h.div(".menu")[action("rename", "Save", kind="primary")]]
            )
        return Dialog(
            "Import",
            [
                h.p["Choose or drop records, or a zip of them. Nothing already here is replaced."],
                h.label(".field")[h.span["Files"], h.input(type="file", multiple=True)],
                self.field("paste", "Or paste a record or a link", rows=6, spellcheck="false"),
                bool(self.refusals) and self._report(),
                h.div(".menu")[action("paste", "Import the pasted text", kind="primary")],
            ],
        )


@lru_cache(maxsize=2 * PAGE_SIZE)
def _entry(card: Card, saved: bool) -> Markup:
    title = _FAULTS.get(card.fault) or card.title
    tools = [
        action(f"export:{card.key}", "", "download", kind="quiet", name=f"Download {title}"),
        action(f"delete:{card.key}", "", "bin", kind="quiet", name=f"Delete {title}"),
    ]
    if card.fault:
        words = h.div[
            h.b[title], h.small[sentence(card.state)], h.small["It is kept exactly as it was."]
        ]
        return frozen(h.li(".faulty")[h.div(".entry")[words], h.div(".tools")[tools]])
    tools.insert(0, action(f"name:{card.key}", "", "pen", kind="quiet", name=f"Rename {title}"))
    if card.winners and card.moves:
        review = h.a(".button.quiet", href=fragment(page="review", saved=card.key))
        tools.insert(0, frozen(review[icon("chart"), "Review"]))
    day = (
        time.strftime("%d %b %Y", time.localtime(card.time / 1000)).lstrip("0") if card.time else ""
    )
    facts = (GAMES[card.game].name if card.game in GAMES else "", count(card.moves, "move"), day)
    return frozen(
        h.li[
            h.a(".entry", href=fragment(saved=card.key))[
                _thumbnail(card),
                h.div[
                    h.b[title],
                    h.span[card.state],
                    h.small[" · ".join(filter(None, facts))],
                    card.assisted and h.span(".badge")["Hints or undo"],
                    not saved and h.span(".badge.warning")["Not saved"],
                ],
            ],
            h.div(".tools")[tools],
        ]
    )


def _thumbnail(card: Card) -> Markup:
    try:
        game = find(card.game)
        return figure(game.look.thumbnail(game.start(dict(card.table))[0]))
    except (ValueError, TypeError):
        return Markup()  # The card is only a cache; the game itself may be whole.
