"""Starting the app in this page."""

import asyncio
import gc
import json
import math
from typing import Any

import js
from pyodide.ffi import JsException

from parlour.app.platform import Platform
from parlour.app.window import Window, opens_at_once
from parlour.browser import catalogues, device, offline, page, relays, worker
from parlour.browser.events import Events, guarded


async def start() -> None:
    embedded = bool(js.document.documentElement.hasAttribute("data-embed"))
    disk = None if embedded else device.LocalStorage.open()
    base_url = str(js.location.origin + js.location.pathname)
    if not opens_at_once(page.address()):
        await page.all_code()
    rules = json.loads(js.JSON.stringify(js.parlour.build.rules))
    platform = Platform(
        page, device, worker, offline, relays, catalogues, disk, base_url, embedded, rules
    )
    window = _embedded(platform) if embedded else Window(platform)
    Events(window).listen()
    offline.watch(window.app.redraw_soon)
    window.route()
    if target := js.parlour.takeEarlyTap():
        window.tap(target)
    asyncio.get_event_loop().set_exception_handler(window.on_exception)
    gc.freeze()  # Nothing loaded so far is garbage, and walking it all would delay some tap.
    gc.enable()
    js.document.body.dataset.ready = ""
    window.app.lasting_tasks.start("code", window.complete())


def _embedded(platform: Platform) -> Window:
    from parlour.app.embed import EmbeddedWindow

    window, body = EmbeddedWindow(platform), js.document.body

    def received(event: Any) -> None:
        if js.parent == js.window or event.source != js.parent:
            return
        try:
            message = js.JSON.stringify(event.data)
        except JsException:
            return
        window.receive(json.loads(message or "null"))

    def resized(*_: object) -> None:
        window.app.tell_host("resize", height=math.ceil(body.getBoundingClientRect().height))

    js.addEventListener("message", guarded(received))
    js.ResizeObserver.new(guarded(resized)).observe(body)
    return window
