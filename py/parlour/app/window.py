"""The window: it opens the screen for the address, hands it each event, and draws it."""

import asyncio
import datetime
import importlib
import math
import traceback
from collections.abc import Mapping
from typing import Any

import htpy as h

from parlour.app import addresses, dates
from parlour.app.platform import Platform
from parlour.app.play.referee import Job
from parlour.app.play.runner import BotRunner
from parlour.app.screens.base.controls import action, link, notice
from parlour.app.screens.base.problem import Crash, Loading, Problem
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.app.storage import settings
from parlour.app.storage.library import is_distant, kind_of
from parlour.core.errors import BadOption, Error
from parlour.core.language import msg, said, tr
from parlour.core.text import brief, listed, storable
from parlour.drawing.markup import render
from parlour.records import label, links

PAGES = {
    "setup": "game.setup",
    "daily": "game.daily",
    "scenarios": "game.scenarios",
    "games": "library.my_games",
    "learn": "learn.lessons",
    "lesson": "scripted",
    "puzzles": "learn.puzzles",
    "mistakes": "learn.mistakes",
    "scorer": "scorer",
    "progress": "progress",
    "settings": "settings",
    "rules": "house",
    **dict.fromkeys(("analysis", "review", "studio"), "analysis"),
}
"""The module of `screens` that each `page` opens."""
PAGE_OF_KEY = {
    "study": "analysis",
    "sheet": "scorer",
    "daily": "daily",
    "scenario": "scenarios",
    "puzzle": "puzzles",
}
"""Keys that need no `page`."""
ADDRESS_GAP, ADDRESS_BURST = 0.5, 15
"""Safari refuses more than 100 new addresses in 30 s, so after a burst they are spaced out."""
DATE_CHECK = 60
"""Seconds between looks at the date, at most: a timer stands still while a laptop sleeps."""
EMBEDS = {"diagram": "viewer", "replay": "viewer", "puzzle": "learn.puzzle", "play": "game.local"}
EMBEDS["lesson"] = PAGES["lesson"]


class Window:
    def __init__(self, platform: Platform) -> None:
        self.app = App(platform, self._draw, self.route)
        self.screen = Screen(self.app)
        self._address = ""
        """The one that the screen was opened for, or has since given."""
        self._title = ""
        self._address_due = -math.inf
        self._bots = BotRunner(self.app, self._jobs)
        self._migrate()

    def _migrate(self) -> None:
        """What an earlier release left. The code for it is imported only if there is any."""
        old = self.app.store.names("studio", "scorer", "done", "daily")
        for slot in (name for name in old if kind_of(name) in ("studio", "scorer")):
            from parlour.app.storage.migration import migrate

            migrate(self.app.library, slot)
        if old:
            from parlour.app.progress.migration import migrate_marks

            migrate_marks(self.app.journal)

    def route(self, fragment: str | None = None, wait: bool = True) -> None:
        """Open the screen for the address. Whatever the last one was waiting for is dropped.

        Unless it may `wait` for a catalogue, it keeps the language that it has.
        """
        app, first = self.app, type(self.screen) is Screen
        fragment = app.page.address() if fragment is None else fragment
        keys = addresses.keys_in(fragment)
        if app.embedded != ("embed" in keys):
            app.page.reload()  # Whether there is a store is settled once, at the start.
            return
        app.tasks.cancel_all()
        app.asked_theme = keys.get("theme", "")
        app.load_settings()
        app.library.retry()
        self.screen.left()
        self._address = fragment
        code = app.languages.wanted(fragment, app.settings.language)
        if app.languages.use(code):
            self.screen = self.screen_for(fragment)
        elif not wait:
            app.catalogues.set_language(app.languages.language.code)
            self.screen = self.screen_for(fragment)
        else:
            self.screen = Loading(app)
            app.tasks.start("language", self._fetch_language(code))
        self.screen.opened()
        self._watch_distant_games()
        if first and not app.embedded:
            app.lasting_tasks.start("date", self._watch_date(dates.today()))
        app.redraw()
        if not (first or app.embedded):
            app.page.start_at_top()

    async def _fetch_language(self, code: str) -> None:
        arrived = await self.app.catalogues.fetch_catalogue(code)
        self.route(None if self._address == self.app.page.address() else self._address, wait=False)
        if not arrived:
            name = self.app.languages.names[code]
            self.app.toast(tr("{language} did not download. Check your connection.", language=name))

    def on_exception(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Whatever a listener or a task did not expect. An abandoned future harms nothing."""
        loop.default_exception_handler(context)
        error = "future" not in context and context.get("exception")
        if error and not isinstance(self.screen, Crash):
            self.screen = Crash(self.app, self.screen, "".join(traceback.format_exception(error)))
            self.app.redraw()

    async def complete(self) -> None:
        """Carry on with whatever has been waiting for the rest of the code."""
        await self.app.page.all_code()
        self.app.languages.use(self.app.languages.language.code)
        if isinstance(self.screen, Loading):
            self.route()
        self._watch_distant_games()

    def screen_for(self, fragment: str) -> Screen:
        """Each screen's module is imported when it is first opened."""
        if not (self.app.page.has_all_code() or opens_at_once(fragment)):
            return Loading(self.app)
        try:
            address = links.read_fragment(fragment)
            module = importlib.import_module(f"parlour.app.screens.{_module(address)}")
            screen: Screen = module.open_screen(self.app, address)
        except Error as error:
            return Problem(self.app, error.message)
        return screen

    def do(self, target: str) -> None:
        name, *arguments = target.split(":", 1)
        self.app.toast("")
        self.screen.handler(name)(*arguments)
        self.app.redraw()

    def tap(self, target: str) -> None:
        self.app.toast("")
        self.screen.tap(target)
        self.app.redraw()

    def drag(self, origin: str, target: str) -> None:
        self.screen.drag(origin, target)
        self.app.redraw()

    def key(self, name: str) -> bool:
        used = not self.screen.open_dialog and self.screen.key(name)
        if used:
            self.app.redraw()
        return used

    def typed(self, field: str, text: str) -> None:
        self.screen.fields[field] = storable(text)
        if self.screen.changed(field):
            self.app.redraw()

    def stored_elsewhere(self, name: str) -> None:
        self.app.library.retry()
        if name == settings.NAME:
            self.app.load_settings()
        if remote := self.app.remote_games.get(name.removeprefix("about:")):
            remote.sync()
        elif is_distant(name.removeprefix("about:")):
            self._watch_distant_games()
        self.screen.stored_elsewhere(name)
        self.app.redraw_soon()

    def woke(self) -> None:
        """The tab has come back into view, or the network has."""
        for remote in self.app.remote_games.values():
            remote.relay_sync.reconnect()
        self._catch_up()

    async def _watch_date(self, date: datetime.date) -> None:
        while True:
            await asyncio.sleep(min(DATE_CHECK, dates.seconds_left() + 0.1))
            if date != (date := dates.today()):
                self._catch_up()

    def _catch_up(self) -> None:
        """A tab that was frozen has not been told what others stored."""
        self.app.load_settings()
        self.screen.catch_up()
        self.app.redraw()

    def _watch_distant_games(self) -> None:
        if self.app.page.has_all_code() and self.app.library.distant_games():
            from parlour.app.distant.joining import watch

            watch(self.app)

    def _jobs(self) -> list[Job]:
        """A distant game's bots play whichever screen is open, unless one may be what failed."""
        games = () if isinstance(self.screen, Crash) else self.app.remote_games.values()
        return [*self.screen.jobs(), *(job for remote in games for job in remote.referee.jobs())]

    def _retitle(self) -> None:
        games = (r for name, r in self.app.remote_games.items() if self.app.library.text(name))
        turn = tr("Your turn") * any(r.log.awaited and not r.entry.unused for r in games)
        title = " · ".join(filter(None, (turn, said(self.screen.title), "Parlour")))
        if title != self._title:
            self.app.page.set_title(title)
        self._title = title

    def _draw(self) -> None:
        if successor := self.screen.successor:
            self.screen = successor
            successor.opened()
        screen, box = self.screen, None
        screen.before_draw()
        self._bots.update()
        if screen.open_dialog and (dialog := screen.dialog()):
            close = action("ask", "", "close", kind="quiet", name=tr("Close"))
            heading = h.div(".heading")[h.h2("#dialog-title")[said(dialog.title)], close]
            box = render(h.div[heading, dialog.body])
        else:
            screen.open_dialog = ""
        self.app.page.draw(render(self._warning(), screen.view()), box, screen.fields)
        self._retitle()
        self._readdress()

    def _warning(self) -> h.Node:
        """On every screen, for as long as anything is only in this tab."""
        if self.app.embedded or not (trouble := self.app.library.trouble):
            return None
        room = not self.app.store.blocked and link("#page=games", tr("Make room"))
        words = notice(
            tr("Not saving: {cause}.", cause=trouble), room, action("back_up", tr("Back up"))
        )
        return h.aside(".unsaved", aria_label=tr("Not saving"))[words]

    def _readdress(self) -> None:
        """Make the address say what is on screen, unless the player is already leaving it."""
        if self.app.embedded:
            return
        page, own = self.app.page, self.screen.address()
        wanted = self.app.languages.address(self._address if own is None else own)
        if wanted == self._address or page.address() != self._address:
            return
        now = asyncio.get_event_loop().time()
        if self._address_due > now:
            self.app.redraw_soon()
            return
        self._address_due = max(self._address_due, now - ADDRESS_BURST) + ADDRESS_GAP
        page.replace_address(wanted)
        self._address = page.address()


def opens_at_once(fragment: str) -> bool:
    """Is the screen's code in the first download? `site/runtime/compiler.py` packs these."""
    try:
        return _module(links.read_fragment(fragment)) in ("home", "game.local")
    except Error:
        return True


def _module(address: Mapping[str, str]) -> str:
    if "embed" in address:
        if address["embed"] not in EMBEDS:
            kinds, text = listed(EMBEDS, "or"), brief(address["embed"])
            raise BadOption(msg('embed must be {kinds}, not "{text}"', kinds=kinds, text=text))
        return EMBEDS[address["embed"]]
    distant = is_distant(f"game:{address.get('saved')}") and "page" not in address
    if distant or "join" in address or "friend" in addresses.seats_in(address):
        return "game.distant"
    if address.get("page") in PAGES:
        return PAGES[address["page"]]
    for key, page in PAGE_OF_KEY.items():
        if key in address:
            return PAGES[page]
    if "then" in address:
        return "analysis"
    saved_as, _ = label.split(links.record_in(address) or "")
    if kind_of(saved_as) in label.PAGES:
        return PAGES[label.PAGES[kind_of(saved_as)]]
    return "game.local" if address.keys() - {"theme", "lang"} else "home"
