"""The running app: it holds the current screen, draws it, and lends it the browser."""

from __future__ import annotations

import asyncio
import gc
from typing import TYPE_CHECKING, Any

import js

from parlour.web import browser, dom, offline, routes, thinker
from parlour.web.events import Events
from parlour.web.host import Host
from parlour.web.saves import Saves
from parlour.web.screen import Screen
from parlour.web.settings import Settings
from parlour.web.store import Store

if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine

    from parlour.core.match import AnyMatch

TOAST_SECONDS = 6
REDRAW_SECONDS = 0.15
"""Progress is drawn no more often than this, to leave the page free for taps."""


def start() -> None:
    app = App()
    Events(app).listen()
    offline.watch(app.redraw_soon)
    app.route()
    gc.freeze()  # Nothing loaded so far is garbage, and walking it all would delay some tap.
    js.document.body.dataset.ready = ""


class App:
    def __init__(self) -> None:
        self.embedded = bool(js.document.documentElement.hasAttribute("data-embed"))
        self.store = Store(None if self.embedded else browser.LocalStorage.open())
        self.saves = Saves(self.store)
        self.settings = Settings.load(self.store)
        self.browser, self.offline = browser, offline
        self.host = Host(self) if self.embedded else None
        self.base_url = str(js.URL.new(".", js.location.href).href)
        self.screen = Screen(self)
        self.progress: dict[str, float] = {}
        """How far each task's thinking has got."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._toast: asyncio.TimerHandle | None = None
        self._redraw: asyncio.TimerHandle | None = None

    # Screens

    def route(self, fragment: str | None = None) -> None:
        """Open the screen for the address. Whatever the last one was waiting for is dropped."""
        fragment = str(js.location.hash) if fragment is None else fragment
        if self.embedded != ("embed" in routes.keys_in(fragment)):
            js.location.reload()  # Whether there is a store is settled once, at the start.
            return
        for name in list(self._tasks):
            self.cancel(name)
        first = type(self.screen) is Screen
        self.apply_settings(fragment)
        self.screen = routes.screen_for(self, fragment)
        self.screen.opened()
        js.document.title = (
            "Parlour" if self.screen.title == "Parlour" else f"{self.screen.title} · Parlour"
        )
        self.redraw()
        if self.host:
            self.host.opened()
        elif not first:
            js.scrollTo(0, 0)
            dom.focus(dom.find("h1"))

    def go(self, fragment: str) -> None:
        js.location.hash = fragment

    def readdress(self, fragment: str) -> None:
        """Make the address say what is on screen, so that a reload comes back to it."""
        if not self.embedded and js.location.hash != fragment:
            js.history.replaceState(None, "", fragment)

    def do(self, target: str) -> None:
        name, *arguments = target.split(":", 1)
        getattr(self.screen, f"do_{name}")(*arguments)
        self.redraw()

    def redraw(self) -> None:
        if self._redraw:
            self._redraw.cancel()
            self._redraw = None
        screen = self.screen
        dom.draw(screen.view(), screen.dialog() if screen.asking else None, screen.fields)

    def redraw_soon(self) -> None:
        if not self._redraw:
            self._redraw = asyncio.get_event_loop().call_later(REDRAW_SECONDS, self.redraw)

    def apply_settings(self, fragment: str = "") -> None:
        page, asked = js.document.documentElement, routes.keys_in(fragment).get("theme")
        theme = asked if asked in ("light", "dark") else self.settings.theme
        if theme in ("light", "dark"):
            page.dataset.theme = theme
        else:
            page.removeAttribute("data-theme")
        page.dataset.motion = "on" if self.moving else "off"

    @property
    def theme(self) -> str:
        chosen = js.document.documentElement.getAttribute("data-theme")
        return str(chosen or ("dark" if browser.prefers_dark() else "light"))

    @property
    def moving(self) -> bool:
        motion = self.settings.motion
        return not browser.prefers_stillness() if motion == "auto" else motion == "on"

    # Telling

    def announce(self, text: str) -> None:
        """Say something to a screen reader, after whatever it is still saying."""
        log, line = dom.find("#announcer"), js.document.createElement("p")
        line.textContent = text
        log.append(line)
        while log.childElementCount > 6:
            log.firstChild.remove()

    def toast(self, text: str) -> None:
        dom.find("#toast").textContent = text
        if self._toast:
            self._toast.cancel()
        if text:
            self._toast = asyncio.get_event_loop().call_later(TOAST_SECONDS, self.toast, "")

    def sound(self, kind: str) -> None:
        if self.settings.sounds:
            browser.chime(kind)

    def moved(self, match: AnyMatch, start: int, said: str) -> None:
        """Make known the moves from `start` on, or an ending: aloud, and to any host page."""
        self.announce(said)
        scored = match.scores() != match.positions[start].scores()
        self.sound("win" if match.to_move is None else "score" if scored else "move")
        if self.host:
            self.host.moved(match, start)

    def copy(self, text: str, what: str) -> None:
        async def copying() -> None:
            done = await browser.copy(text)
            self.toast(
                f"{what} copied." if done else "Copying was refused: select the text instead."
            )

        self.spawn("copy", copying())

    # Thinking

    def spawn(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Run a task in place of any with this name, and draw when it ends."""

        def ended(task: asyncio.Task[None]) -> None:
            if self._tasks.get(name) is task:
                del self._tasks[name]
                self.redraw()
                task.result()

        self.cancel(name)
        self._tasks[name] = asyncio.ensure_future(work)
        self._tasks[name].add_done_callback(ended)

    def cancel(self, name: str) -> None:
        self.progress.pop(name, None)
        if task := self._tasks.pop(name, None):
            task.cancel()

    def busy(self, name: str) -> bool:
        return name in self._tasks

    def think(
        self,
        name: str,
        work: Coroutine[Any, Any, None],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """Spawn a task that uses `ask`. If the worker is lost for good, the player is told."""

        async def guarded() -> None:
            try:
                await work
            except thinker.WorkerFailed as failure:
                (failed or self.toast)(str(failure))

        self.spawn(name, guarded())
        self._tasks[name].add_done_callback(lambda _: work.close())

    async def ask(self, name: str, kind: str, match: AnyMatch, **terms: object) -> dict[str, Any]:
        """Give the worker one of `coach.jobs`, noting its progress under `name`."""

        def advanced(share: float) -> None:
            self.progress[name] = share
            if bar := dom.find(f"#progress-{name}"):
                bar.value = round(share * 100)

        advanced(0)
        return await thinker.ask({"kind": kind, "record": match.record(), **terms}, advanced)

    def warm(self) -> None:
        """Start the worker, once this screen has been painted."""
        asyncio.get_event_loop().call_later(0.05, thinker.warm)
