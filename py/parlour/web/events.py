"""The page's listeners. There is one of each for the life of the page, so no proxy can leak."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import create_proxy

from parlour.web import dom
from parlour.web.store import PREFIX

if TYPE_CHECKING:
    from parlour.web.app import App


class Events:
    def __init__(self, app: App) -> None:
        self.app = app
        self.origin = ""
        """The stack that a pointer went down on, while it is down."""
        self.dragged = False

    def listen(self) -> None:
        for name in dir(self):
            if name.startswith("on_"):
                # Capturing, since a dialog's `close` does not bubble.
                js.addEventListener(name[3:], create_proxy(getattr(self, name)), True)

    def on_hashchange(self, event: Any) -> None:
        self.app.route()

    def on_click(self, event: Any) -> None:
        if event.target.id == "dialog":
            self.app.do("ask")
        elif (element := event.target.closest("[data-tap], [data-do]")) and not self.dragged:
            self._press(element)
        self.dragged = False

    def on_close(self, event: Any) -> None:
        if not event.target.open:
            self.app.do("ask")

    def on_keydown(self, event: Any) -> None:
        element, key = event.target, getattr(event, "key", "")
        if not key or event.ctrlKey or event.metaKey or event.altKey or event.isComposing:
            return
        if element.matches("input, textarea, select"):
            if key != "Enter" or not element.hasAttribute("data-enter"):
                return
            self.app.do(element.dataset.enter)
        elif element.matches(".hit") and key in ("Enter", " "):
            self._press(element)
        elif element.matches(".hit") and key in dom.DIRECTIONS:
            dom.move_focus(element, key)
        elif not self.app.screen.asking and self.app.screen.key(key):
            self.app.redraw()
        elif not (self.app.embedded and key in dom.DIRECTIONS):
            return
        event.preventDefault()

    def on_input(self, event: Any) -> None:
        if name := event.target.getAttribute("data-field"):
            self.app.screen.fields[name] = event.target.value
            if self.app.screen.changed(name):
                self.app.redraw()

    def on_change(self, event: Any) -> None:
        if event.target.matches("input[type=file]"):
            self.app.screen.received(list(event.target.files), "")
            event.target.value = ""

    def on_dragover(self, event: Any) -> None:
        if self.app.screen.receives:
            event.preventDefault()

    def on_drop(self, event: Any) -> None:
        self._receive(event, event.dataTransfer)

    def on_paste(self, event: Any) -> None:
        self._receive(event, event.clipboardData)

    def on_pointerdown(self, event: Any) -> None:
        self.dragged = False
        scrolls_the_host = self.app.embedded and event.pointerType != "mouse"
        if event.target.matches(".grab") and not scrolls_the_host:
            self.origin = event.target.dataset.tap
            # A finger is captured by what it first touched, and would come over nothing else.
            event.target.releasePointerCapture(event.pointerId)

    def on_pointerover(self, event: Any) -> None:
        target = self.origin and event.buttons and event.target.getAttribute("data-tap")
        if target and (self.dragged or target != self.origin):
            self.dragged = True
            self.app.screen.drag(self.origin, target)
            self.app.redraw()

    def on_pointerup(self, event: Any) -> None:
        self.origin = ""

    on_pointercancel = on_pointerup

    def on_storage(self, event: Any) -> None:
        if not self.app.embedded and event.key and event.key.startswith(PREFIX):
            self.app.screen.stored_elsewhere(event.key.removeprefix(PREFIX))
            self.app.redraw_soon()

    def _press(self, element: Any) -> None:
        if element.hasAttribute("data-tap"):
            self.app.screen.tap(element.dataset.tap)
            self.app.redraw()
        elif element.getAttribute("aria-disabled") != "true":
            self.app.do(element.dataset.do)

    def _receive(self, event: Any, transfer: Any) -> None:
        files = list(transfer.files)
        if self.app.screen.receives and (files or not event.target.matches("input, textarea")):
            event.preventDefault()
            self.app.screen.received(files, transfer.getData("text/plain"))
            self.app.redraw()
