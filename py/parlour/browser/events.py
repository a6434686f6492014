"""The page's listeners. There is one of each for the life of the page, so no proxy can leak."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from pyodide.ffi import create_proxy

from parlour.app.platform import File
from parlour.app.storage.store import PREFIX
from parlour.app.window import Window
from parlour.browser import device, page

_SCROLLING = (*page.DIRECTIONS, "Home", "End")


def guarded(listener: Callable[..., None]) -> Any:
    """For JavaScript to call. An exception goes where a task's does: to the loop's handler."""

    def call(*arguments: object) -> None:
        try:
            listener(*arguments)
        except Exception as error:
            asyncio.get_event_loop().call_exception_handler({"exception": error})

    return create_proxy(call)


class Events:
    def __init__(self, window: Window) -> None:
        self.window, self.app = window, window.app
        self.origin = ""
        """The stack that a pointer went down on, while it is down."""
        self.dragged = False
        self._over = guarded(self._dragged_over)
        """It listens only during a drag, since every call into Python delays a tap."""
        self.pointed = False
        """The focus was put where it is by a pointer, so arrow keys are meant for the game."""

    def listen(self) -> None:
        for name in dir(self):
            if name.startswith("on_"):
                # Capturing, since a dialog's `close` does not bubble.
                js.addEventListener(name[3:], guarded(getattr(self, name)), True)
        if not self.app.embedded:
            passive = device.plain_object({"passive": False})
            js.addEventListener("touchmove", guarded(self._hold_still), passive)

    def _hold_still(self, event: Any) -> None:
        """A drag from a stack must not scroll, and `touch-action` has no effect on a polygon."""
        if self.origin and event.cancelable:
            event.preventDefault()

    def on_hashchange(self, event: Any) -> None:
        self.window.route()

    def on_click(self, event: Any) -> None:
        dragged, self.dragged = self.dragged, False
        if event.defaultPrevented:
            return  # It is the stray half of a double tap: see static/js/taps.js.
        if event.target.id == "dialog":
            self.window.do("ask")
        elif (element := event.target.closest("[data-tap], [data-do]")) and not dragged:
            self._press(element)

    def on_close(self, event: Any) -> None:
        if self.window.screen.open_dialog and not event.target.open:
            self.window.do("ask")

    def on_keydown(self, event: Any) -> None:
        element, key = event.target, getattr(event, "key", "")
        if not key or event.ctrlKey or event.metaKey or event.altKey or event.isComposing:
            return
        self.pointed &= key != "Tab"
        on_cell = element.matches(".hit")
        among_cells = on_cell and not (self.pointed and self.window.screen.steps)
        if element.matches("input, textarea, select"):
            if key != "Enter" or not element.hasAttribute("data-enter"):
                return
            self.window.do(element.dataset.enter)
        elif on_cell and key in ("Enter", " "):
            self._press(element)
        elif among_cells and key in page.DIRECTIONS:
            page.move_focus(element, key)
        elif among_cells and key in ("Home", "End"):
            page.focus(getattr(element.parentNode, "firstChild" if key == "Home" else "lastChild"))
        elif not (self.window.key(key) or (self.app.embedded and key in _SCROLLING)):
            return
        event.preventDefault()

    def on_input(self, event: Any) -> None:
        if name := event.target.getAttribute("data-field"):
            self.window.typed(name, event.target.value)

    def on_change(self, event: Any) -> None:
        if event.target.matches("input[type=file]"):
            self.window.screen.received(_files(event.target), "")
            event.target.value = ""
        elif target := event.target.getAttribute("data-choice"):
            self.window.do(f"{target}:{event.target.value}")

    def on_dragover(self, event: Any) -> None:
        if self.window.screen.receives:
            event.preventDefault()

    def on_drop(self, event: Any) -> None:
        self._receive(event, event.dataTransfer)

    def on_paste(self, event: Any) -> None:
        self._receive(event, event.clipboardData)

    def on_pointerdown(self, event: Any) -> None:
        self.dragged, self.pointed = False, True
        scrolls_the_host = self.app.embedded and event.pointerType != "mouse"
        if not scrolls_the_host and event.target.matches(".grab"):
            self.origin = event.target.dataset.tap
            js.addEventListener("pointerover", self._over)
            # A finger is captured by what it first touched, and would come over nothing else.
            event.target.releasePointerCapture(event.pointerId)

    def _dragged_over(self, event: Any) -> None:
        target = self.origin and event.buttons and event.target.getAttribute("data-tap")
        if target and (self.dragged or target != self.origin):
            self.dragged = True
            self.window.drag(self.origin, target)

    def on_pointerup(self, event: Any) -> None:
        if self.origin:
            js.removeEventListener("pointerover", self._over)
        self.origin = ""

    on_pointercancel = on_pointerup

    def on_online(self, event: Any) -> None:
        if not js.document.hidden:
            self.window.woke()

    on_visibilitychange = on_online

    def on_storage(self, event: Any) -> None:
        if not self.app.embedded and event.key and event.key.startswith(PREFIX):
            self.window.stored_elsewhere(event.key.removeprefix(PREFIX))

    def _press(self, element: Any) -> None:
        if element.hasAttribute("data-tap"):
            self.window.tap(element.dataset.tap)
        elif element.getAttribute("aria-disabled") != "true":
            self.window.do(element.dataset.do)

    def _receive(self, event: Any, transfer: Any) -> None:
        files = _files(transfer)
        if self.window.screen.receives and (files or not event.target.matches("input, textarea")):
            event.preventDefault()
            self.window.screen.received(files, transfer.getData("text/plain"))
            self.app.redraw()


def _files(holder: Any) -> list[File]:
    return [File(file.name, file.size, partial(device.read_file, file)) for file in holder.files]
