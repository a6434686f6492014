"""The app's `Relays`, by way of static/js/nostr.js, which is fetched when it is first needed."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from parlour.app.platform import Unreachable

_script: Any = None


class Socket:
    def __init__(self, url: str, listeners: dict[str, Callable[[Any], object]]) -> None:
        self._socket = js.WebSocket.new(url)
        self._proxies = {name: create_proxy(listener) for name, listener in listeners.items()}
        for name, proxy in self._proxies.items():
            self._socket.addEventListener(name, proxy)

    def send(self, text: str) -> None:
        self._socket.send(text)

    def close(self) -> None:
        for name, proxy in self._proxies.items():
            self._socket.removeEventListener(name, proxy)
            proxy.destroy()
        self._socket.close()


def usual_relays() -> list[str]:
    return list(js.parlour.build.relays)


async def open() -> None:
    global _script
    try:
        _script = await js.parlour.loadNostr()
    except JsException:
        raise Unreachable from None


def public_key(key: str) -> str:
    return str(_script.publicKey(key))


def seal(secret: str, key: str, topic: str, text: str, date: int, expiry: int) -> str:
    return str(_script.seal(secret, key, topic, text, date, expiry))


def unseal(secret: str, topic: str, sealed: str) -> tuple[str, str] | None:
    author, _, text = str(_script.unseal(secret, topic, sealed)).partition(" ")
    return (author, text) if author else None


def connect(
    url: str,
    opened: Callable[[], None],
    received: Callable[[str], None],
    closed: Callable[[], None],
) -> Socket:
    soon = asyncio.get_event_loop().call_soon  # So that the window hears of any exception.
    listeners: dict[str, Callable[[Any], object]] = {
        "open": lambda _: soon(opened),
        "message": lambda event: soon(received, str(event.data)),
        "close": lambda _: soon(closed),
    }
    try:
        return Socket(url, listeners)
    except JsException:
        raise Unreachable from None


def now() -> float:
    return time.time()


async def host_time() -> float | None:
    return float(await _script.hostTime()) or None


def qr_code(text: str) -> list[list[bool]]:
    rows: list[list[bool]] = json.loads(_script.qrCode(text))
    return rows
