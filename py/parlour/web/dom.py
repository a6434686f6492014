"""Putting markup on the page, and keeping the focus somewhere sensible."""

from collections.abc import Mapping
from typing import Any

import htpy as h
import js
from pyodide.ffi import to_js

from parlour.core.markup import frozen
from parlour.web.screen import Dialog, action

DIRECTIONS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def find(selector: str) -> Any:
    """The first element that matches, or something false."""
    return js.document.querySelector(selector)


def draw(view: h.Node, dialog: Dialog | None, fields: Mapping[str, str]) -> None:
    focused, listed = js.document.activeElement, _current_move()
    _patch(find("#app"), view)
    _draw_dialog(dialog)
    # What has been typed is not in the markup, so a patch alone would leave it there.
    for field in js.document.querySelectorAll("[data-field]"):
        if field.value != (value := fields.get(field.dataset.field, field.defaultValue)):
            field.value = value
    if (current := _current_move()) != listed and current:
        _reveal(find(f"#{current}"))
    if focused and not focused.isConnected and js.document.activeElement == js.document.body:
        # What had the focus has gone: the board is the likeliest next thing to use.
        focus(find('.hit[tabindex="0"]') or find("h1"))


def focus(element: Any) -> None:
    if element:
        element.focus(js.JSON.parse('{"preventScroll":true}'))


def move_focus(cell: Any, key: str) -> None:
    """Focus the nearest cell in an arrow key's direction, on this board or the one beside it."""
    dx, dy = DIRECTIONS[key]
    x, y = _centre(cell)
    ahead: list[tuple[float, int, Any]] = []
    for other in js.document.querySelectorAll(".hit"):
        there = _centre(other)
        along = (there[0] - x) * dx + (there[1] - y) * dy
        across = abs((there[0] - x) * dy + (there[1] - y) * dx)
        if along > 1 and along > across / 2:
            ahead.append((along + 2 * across, len(ahead), other))
    if ahead:
        min(ahead)[2].focus()


def _patch(element: Any, content: h.Node) -> None:
    # As bytes, since Pyodide hands a string over one character at a time.
    js.parlour.patch(element, to_js(frozen(content).encode(errors="replace")))


def _centre(element: Any) -> tuple[float, float]:
    box = element.getBoundingClientRect()
    return box.x + box.width / 2, box.y + box.height / 2


def _current_move() -> str:
    current = find("#moves [aria-current]")
    return str(current.id) if current else ""


def _reveal(move: Any) -> None:
    """Scroll the move list alone: `scrollIntoView` would also move the page, and a host page."""
    moves = find("#moves")
    moves.scrollTop = move.offsetTop - moves.clientHeight / 2
    if moves.contains(js.document.activeElement):
        focus(move)


def _draw_dialog(dialog: Dialog | None) -> None:
    element = find("#dialog")
    if dialog:
        close = action("ask", "", "close", kind="quiet", name="Close")
        content = h.div[h.div(".heading")[h.h2("#dialog-title")[dialog.title], close], dialog.body]
        _patch(element, content)
        if not element.open:
            element.showModal()
        elif not element.contains(js.document.activeElement):
            focus(element.querySelector("button"))
    elif element.open:
        element.close()
        element.replaceChildren()
