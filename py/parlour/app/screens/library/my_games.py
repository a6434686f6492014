"""My games: the whole library, with the bin and backup."""

import asyncio
import contextlib
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

import htpy as h

from parlour.app import sharing
from parlour.app.distant.joining import resign_and_delete
from parlour.app.platform import File
from parlour.app.progress.migration import migrate_games
from parlour.app.progress.stakes import Stakes
from parlour.app.screens.base.controls import action, link, page, progress
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.screens.library import cards
from parlour.app.screens.library.imports import Imports
from parlour.app.services import App
from parlour.app.session import Session
from parlour.app.storage import archive
from parlour.app.storage.bin import Binned
from parlour.app.storage.library import KINDS, is_distant, kind_of, summarise
from parlour.app.storage.store import typed
from parlour.app.storage.summary import NOUNS, Summary
from parlour.core.errors import Error
from parlour.core.language import ENGLISH, msg, msgc, speaking, tr, trc, trn
from parlour.core.text import brief, one_line, plain
from parlour.drawing.icons import icon

T = TypeVar("T")

PAGE_SIZE = 12
NEARLY_FULL = 2 / 3
_NOT_BINNED = msg("The bin has no room, so this is gone once you leave.")
_SHELVES = {
    "": msgc("a filter: every kind of record", "All"),
    "game": msg("Games"),
    "study": msg("Studies"),
    "sheet": msgc("a filter: score sheets", "Sheets"),
}
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_KEEPING = msg(
    "These are only in this browser, which may clear them: Safari does after a week without a "
    "visit. A backup holds them all, with your settings and progress, and Import restores it."
)


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Games(app)


class Games(Screen):
    title = msg("My games")
    receives = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.library = app.library
        self.summaries: dict[str, Summary] = {}
        self.deleted: dict[str, Binned] = {}
        """Deleted here. Each keeps its place in the list, so that nothing moves under a finger."""
        self.binned: dict[str, Summary] = {}
        self.shelf, self.page = "", 0
        self.imports = Imports(self, self._show_all)
        self.fullness = 0.0
        self._offered_name = ""
        """What Rename began with. It is in today's language, so is not stored unless changed."""
        self._stale = True

    def before_draw(self) -> None:
        if self.imports.busy:
            self._stale = True
        elif self._stale:
            self._stale = False
            self._list()
        for name in [*filter(is_distant, self.summaries)]:
            self._refresh(name)  # Its messages arrive whichever screen is open.
        if self.shelf == "bin":
            shown = self._paged(self.library.bin.ids())
            self.binned = {id: self.binned.get(id) or self._binned(id) for id in shown}

    def _list(self) -> None:
        """List at once what has a summary, and replay the rest in the background."""

        async def indexing(names: list[str]) -> None:
            for name in names:
                self._refresh(name)
                self.app.redraw_soon()
                await asyncio.sleep(0)

        cached = {name: self.library.cached_summary(name) for name in self.library.names()}
        self.summaries = {name: summary for name, summary in cached.items() if summary}
        self.deleted, self.fullness = {}, self.app.store.fullness()
        if missing := [name for name, summary in cached.items() if not summary]:
            self.app.tasks.start("index", indexing(missing))
        self.imports.close_if_done()

    def _refresh(self, name: str) -> None:
        if self.library.text(name) is not None:
            self.summaries[name] = self.library.summary(name)
            self.deleted.pop(name, None)
        elif name not in self.deleted:
            self.summaries.pop(name, None)

    def _binned(self, id: str) -> Summary:
        binned = self.library.bin.get(id)
        return summarise(binned.name, binned.text).filed(
            typed(binned.about, {"time": 0, "name": ""})
        )

    def stored_elsewhere(self, name: str) -> None:
        if kind_of(name := name.removeprefix("about:")) in KINDS:
            self._refresh(name)
            for unlisted in self.library.unsaved.keys() - self.summaries.keys():
                self._refresh(unlisted)

    def changed(self, name: str) -> bool:
        self.page = 0 if name == "search" else self.page
        return name == "search"

    def do_page(self, number: str) -> None:
        self.page = int(number)

    def do_shelf(self, shelf: str) -> None:
        self.shelf, self.page, self._stale = shelf, 0, True

    # One record

    def do_rename(self, name: str) -> None:
        self.fields["title"] = self._offered_name = self.summaries[name].heading
        self.open_dialog = f"rename:{name}"

    def do_name(self) -> None:
        """The name is private: the record, and its date, stay as they are."""
        name, self.open_dialog = self.open_dialog.removeprefix("rename:"), ""
        if self.library.text(name) is None:
            self.app.toast(tr("Another tab has deleted that, so it was not renamed."))
        elif self.fields["title"] != self._offered_name:
            self.library.set_about(name, {"name": one_line(self.fields["title"])})
        self._refresh(name)

    def do_delete(self, name: str) -> None:
        if self._is_awaited_in(name):
            self.open_dialog = f"leave:{name}"
        elif self._stakes_lost_with(name):
            self.open_dialog = f"forfeit:{name}"
        else:
            self.do_bin(name)

    def _is_awaited_in(self, name: str) -> bool:
        """Would a friend be left waiting for this person?"""
        about = self.library.about(name)
        return bool(about.get("live") and about.get("seats") and about.get("company", True))

    def _stakes_lost_with(self, name: str) -> Stakes | None:
        """Those of a game that the rating would take as a loss."""
        with contextlib.suppress(Error):
            stakes = Stakes(Session.open(self.app, name)) if kind_of(name) == "game" else None
            return stakes if stakes and stakes.at_risk == "loss" else None
        return None

    def do_leave(self, name: str) -> None:
        self.open_dialog = ""
        resign_and_delete(self.app, name)
        self.app.toast(tr("You have resigned. The game goes to the bin once that has been sent."))

    def do_bin(self, name: str) -> None:
        self.open_dialog = ""
        if self.library.text(name) is not None:
            migrate_games(self.app.journal, self.library, [self.library.summary(name)])
            if stakes := self._stakes_lost_with(name):
                stakes.give_up()
            self.deleted[name] = self.library.delete(name)
            self.fullness = self.app.store.fullness()
        if remote := self.app.remote_games.get(name):
            remote.stop()
        self._refresh(name)

    def do_restore(self, id: str) -> None:
        binned = next((binned for binned in self.deleted.values() if binned.id == id), None)
        if binned or id in self.library.bin.ids():
            binned = binned or self.library.bin.get(id)
            self.deleted.pop(binned.name, None)
            self._refresh(self.library.restore(binned))
            self._refresh(binned.name)

    def do_download(self, name: str) -> None:
        summary = self.summaries[name]
        with speaking(ENGLISH):
            file = archive.file_name(f"{summary.game} {summary.heading}", "txt")
        sharing.save_file(self.app, file, name, self.library.text(name) or "")

    def do_empty(self) -> None:
        for id in self.library.bin.ids():
            self.library.bin.discard(id)
        self.library.retry()
        self.open_dialog, self.fullness = "", self.app.store.fullness()

    def received(self, files: list[File], text: str) -> None:
        self.imports.received(files, text)

    def _show_all(self) -> None:
        self.shelf, self.page, self.fields["search"], self._stale = "", 0, "", True

    # Drawing

    def _paged(self, items: Sequence[T]) -> Sequence[T]:
        start = min(self.page, max(0, len(items) - 1) // PAGE_SIZE) * PAGE_SIZE
        return items[start : start + PAGE_SIZE]

    def view(self) -> h.Node:
        if self.imports.busy:
            return page(self.title, self.imports.report())
        if self.shelf == "bin":
            return self._bin(self.library.bin.ids())
        searchable = len(self.summaries) > PAGE_SIZE or self.fields.get("search")
        return page(
            self.title,
            # The bin comes with the first deletion, so it stands where it moves no card.
            h.div(".row.library")[
                action("ask:import", tr("Import"), "plus"),
                action("back_up", tr("Back up"), "download"),
                bool(self.library.bin.ids())
                and action(
                    "shelf:bin",
                    trc("a button: where deleted records are", "Bin"),
                    "bin",
                    kind="quiet",
                ),
            ],
            self._room(),
            not self.open_dialog and [self.imports.report(), self.imports.other_links()],
            h.div(".row.filters")[
                self._shelves(),
                bool(searchable) and self.field("search", tr("Search"), type="search"),
            ],
            self._records(),
        )

    def _shelves(self) -> h.Node:
        """Those that hold something, if there is a choice between them."""
        kinds = {"", self.shelf, *map(kind_of, self.summaries)}
        buttons = (
            action(f"shelf:{kind}", tr(label), pressed=kind == self.shelf)
            for kind, label in _SHELVES.items()
            if kind in kinds
        )
        offered = len(kinds) > 2 or bool(self.shelf)
        return (
            offered
            and h.div(
                ".segments.shelves",
                role="group",
                aria_label=trc("the label of a row of filters", "Show"),
            )[buttons]
        )

    def _records(self) -> h.Node:
        wanted = _folded(self.fields.get("search", "")).split()
        found = [
            summary
            for summary in self.summaries.values()
            if self.shelf in ("", summary.kind) and not summary.unused and _matches(summary, wanted)
        ]
        found.sort(key=lambda summary: (not summary.fault, -summary.time, summary.name))
        if not found:
            return self._nothing(" ".join(plain(self.fields.get("search", "")).split()))
        shown = (
            self._deleted_card(summary)
            if summary.name in self.deleted
            else cards.card(summary, self.library.is_saved(summary.name))
            for summary in self._paged(found)
        )
        results = h.div(".row")[link("#page=progress", tr("See your results"), "chart", "quiet")]
        return [
            h.ul(".shelf")[shown],
            self._pager(len(found)),
            results,
            h.p(".muted")[tr(_KEEPING)],
        ]

    def _deleted_card(self, summary: Summary) -> h.Node:
        binned = self.deleted[summary.name]
        said = tr("Deleted.") if self.library.bin.has(binned) else tr(_NOT_BINNED)
        return cards.deleted_card(summary, binned.id, said, tr("Undo"))

    def _room(self) -> h.Node:
        if self.fullness <= NEARLY_FULL:
            return None
        share = min(self.fullness, 1)
        said = tr(
            "This browser’s storage is {share:.0%} full. Back up, then delete what you can spare.",
            share=share,
        )
        return h.div(".room")[h.p[said], progress("room", share, tr("Storage used"))]

    def _nothing(self, search: str) -> h.Node:
        if search:
            return h.p(role="status")[tr("Nothing here matches “{text}”.", text=brief(search))]
        if self.app.tasks.busy("index"):
            return h.p(role="status")[tr("Reading your games…")]
        noun = NOUNS[self.shelf or "game"]
        return h.div(".bare")[
            icon("games"),
            h.p[tr("No {record} here yet.", record=noun)],
            link("#", tr("Choose a game"), "play", "primary"),
        ]

    def _bin(self, ids: Sequence[str]) -> h.Node:
        said = tr("What you delete stays here, until this browser’s storage needs the room.")
        back = action("shelf:", "", "back", kind="quiet", name=tr("Back to My games"))
        empty = bool(ids) and action("ask:empty", tr("Empty the bin"), "bin", kind="quiet")
        return [
            h.header(".bar")[back, h.h1(tabindex=-1)[tr("The bin")], empty],
            h.main(".page")[
                self._room(),
                h.p(".muted")[said],
                h.ul(".shelf")[
                    (cards.deleted_card(s, id, "", tr("Restore")) for id, s in self.binned.items())
                ]
                if ids
                else h.div(".bare")[icon("bin"), h.p[tr("The bin is empty.")]],
                self._pager(len(ids)),
            ],
        ]

    def _pager(self, items: int) -> h.Node:
        pages = -(-items // PAGE_SIZE)
        shown = min(self.page, pages - 1)
        return (
            pages > 1
            and h.nav(".pager", aria_label=tr("Pages"))[
                action(f"page:{shown - 1}", tr("Newer"), "back", enabled=shown > 0),
                h.span[tr("Page {page} of {pages}", page=shown + 1, pages=pages)],
                action(f"page:{shown + 1}", tr("Older"), "next", enabled=shown < pages - 1),
            ]
        )

    def dialog(self) -> Dialog | None:
        if self.open_dialog.startswith("rename:"):
            if self.library.text(self.open_dialog.removeprefix("rename:")) is None:
                return None
            name = self.field(
                "title",
                tr("A name that only you see"),
                data_enter="name",
                maxlength=80,
                autofocus=True,
            )
            return Dialog(
                tr("Rename"), [name, h.div(".menu")[action("name", tr("Save"), kind="primary")]]
            )
        if self.open_dialog.startswith("leave:"):
            return self._leaving(self.open_dialog.removeprefix("leave:"))
        if self.open_dialog.startswith("forfeit:"):
            return self._forfeiting(self.open_dialog.removeprefix("forfeit:"))
        if self.open_dialog == "empty":
            said = trn(
                "This deletes one record for good.",
                "This deletes {n:words} records for good.",
                len(self.library.bin.ids()),
            )
            empty = action("empty", tr("Delete for good"), kind="primary")
            asked = Dialog(tr("Empty the bin?"), [h.p[said], h.div(".menu")[empty]])
            return asked if self.library.bin.ids() else None
        return self.imports.dialog()

    def _forfeiting(self, name: str) -> Dialog | None:
        said = tr(
            "If you delete it, your rating takes it as a loss. If you leave it, it just waits."
        )
        ways = [
            action(
                f"bin:{name}", trc("a button: it is a game", "Delete it"), "bin", kind="primary"
            ),
            action("ask", trc("a button: it is a game", "Keep it")),
        ]
        asked = Dialog(tr("This rated game is still in play"), [h.p[said], h.div(".menu")[ways]])
        return asked if self._stakes_lost_with(name) else None

    def _leaving(self, name: str) -> Dialog | None:
        said = tr(
            "Resigning ends it for everyone. Unless they are told, the others will wait for you."
        )
        ways = [
            action(f"leave:{name}", tr("Resign and delete"), "flag", kind="primary"),
            action(f"bin:{name}", tr("Delete without telling"), "bin"),
        ]
        asked = Dialog(tr("This game is still in play"), [h.p[said], h.div(".menu")[ways]])
        return asked if self._is_awaited_in(name) else None


def _matches(summary: Summary, words: Sequence[str]) -> bool:
    if not words:
        return True
    names = " ".join(player.name for player in summary.players)
    text = _folded(f"{summary.game} {tr(NOUNS[summary.kind])} {summary.heading} {names}")
    return all(word in text for word in words)


def _folded(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFD", plain(text).casefold())
    return "".join(c for c in letters if not "\u0300" <= c <= "\u036f").translate(_STROKED)
