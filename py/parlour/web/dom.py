"""Putting markup on the page, and keeping the focus somewhere sensible."""

import re
from collections.abc import Mapping
from typing import Any

import htpy as h
import js

from parlour.core.markup import STEADY, frozen
from parlour.web.screen import Dialog, action

DIRECTIONS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}

_OPENING = re.compile(r'<(\w+)[^>]*?( id="[^"]+")')
_on_page: set[str] = set()


def find(selector: str) -> Any:
    """The first element that matches, or something false."""
    return js.document.querySelector(selector)


def draw(view: h.Node, dialog: Dialog | None, fields: Mapping[str, str]) -> None:
    focused, listed = js.document.activeElement, _current_move()
    js.parlour.patch(find("#app"), _abridged(str(frozen(view))))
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


def _abridged(html: str) -> str:
    """With a stub, which `patch` skips, for each `steady` element that the page already has."""
    pieces = html.split(STEADY)
    wanted = set(pieces[1::2])
    for index in range(1, len(pieces), 2):
        if pieces[index] in _on_page and (tag := _OPENING.match(pieces[index])):
            pieces[index] = f"<{tag[1]}{tag[2]} data-steady></{tag[1]}>"
    _on_page.clear()
    _on_page.update(wanted)
    return "".join(pieces)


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
        js.parlour.patch(element, str(frozen(content)))
        if not element.open:
            element.showModal()
        elif not element.contains(js.document.activeElement):
            focus(element.querySelector("button"))
    elif element.open:
        element.close()
        element.replaceChildren()
