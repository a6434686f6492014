"""The page: its address, its markup, and keeping the focus somewhere sensible."""

import asyncio
import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import js
from markupsafe import Markup
from pyodide.ffi import to_js

DIRECTIONS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


@cache
def _rest() -> asyncio.Future[Any]:
    arrival: asyncio.Future[Any] = asyncio.ensure_future(js.parlour.loadRest())
    return arrival


async def all_code() -> None:
    await asyncio.shield(_rest())


def has_all_code() -> bool:
    return bool(_rest.cache_info().currsize and _rest().done())


def find(selector: str) -> Any:
    """The first element that matches, or something false."""
    return js.document.querySelector(selector)


def address() -> str:
    return str(js.location.hash)


def go(fragment: str) -> None:
    js.location.hash = fragment


def replace_address(fragment: str) -> None:
    js.history.replaceState(None, "", fragment)


def reload() -> None:
    js.location.reload()


def post(message: dict[str, Any]) -> None:
    if js.parent != js.window:
        js.parent.postMessage(js.JSON.parse(json.dumps(message)), "*")


def set_title(title: str) -> None:
    js.document.title = title


def set_style(theme: str, moving: bool) -> None:
    root = js.document.documentElement
    if theme:
        root.dataset.theme = theme
    else:
        root.removeAttribute("data-theme")
    root.dataset.motion = "on" if moving else "off"


def start_at_top() -> None:
    js.scrollTo(0, 0)
    focus(find("h1"))


def reveal_board() -> None:
    """In an embed, it is the host's page that scrolls."""
    if stage := find(".stage"):
        stage.scrollIntoView(js.JSON.parse('{"block":"nearest"}'))


def reveal(id: str) -> None:
    if element := js.document.getElementById(id):
        element.scrollIntoView(js.JSON.parse('{"block":"nearest"}'))
        focus(element.querySelector("summary, button"))


def show_progress(name: str, share: float) -> None:
    if bar := find(f"#progress-{name}"):
        bar.value = round(share * 100)


def toast(text: str) -> None:
    find("#toast").textContent = text


def announce(text: str) -> None:
    log, line = find("#announcer"), js.document.createElement("p")
    line.textContent = text
    log.append(line)
    while log.childElementCount > 6:
        log.firstChild.remove()


def draw(view: Markup, dialog: Markup | None, fields: Mapping[str, str]) -> None:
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


async def next_frame() -> None:
    await js.Promise.new(js.requestAnimationFrame)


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


def _patch(element: Any, content: Markup) -> None:
    # As bytes, since Pyodide hands a string over one character at a time.
    js.parlour.patch(element, to_js(content.encode(errors="replace")))


def _centre(element: Any) -> tuple[float, float]:
    box = element.getBoundingClientRect()
    return box.x + box.width / 2, box.y + box.height / 2


def _current_move() -> str:
    current = find("#moves [aria-current]")
    return str(current.id) if current else ""


def _reveal(move: Any) -> None:
    """Scroll the move list alone: `scrollIntoView` would also move the page, and a host page."""
    moves = find("#moves")
    moves.scrollTop = move.offsetTop - (moves.clientHeight - move.offsetHeight) / 2
    if moves.contains(js.document.activeElement):
        focus(move)


def _draw_dialog(dialog: Markup | None) -> None:
    element = find("#dialog")
    if dialog:
        _patch(element, dialog)
        if not element.open:
            element.showModal()
        elif not element.contains(js.document.activeElement):
            focus(element.querySelector("button"))
    elif element.open:
        element.close()
        element.replaceChildren()
