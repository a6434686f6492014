"""The app's `Relays`, by way of static/js/nostr.js, which is fetched when it is first needed."""

import json
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from parlour.app.platform import Unreachable

_script: Any = None


class Connection:
    def __init__(self, relay: Any, listener: Any) -> None:
        self._relay, self._listener = relay, listener

    @property
    def closed(self) -> bool:
        return bool(self._relay.isClosed())

    async def publish(self, sealed: str) -> None:
        try:
            await self._relay.publish(sealed)
        except JsException:
            await _script.setClock()
            raise Unreachable from None

    def close(self) -> None:
        self._relay.close()
        self._listener.destroy()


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


def seal(secret: str, key: str, topic: str, text: str) -> str:
    return str(_script.seal(secret, key, topic, text))


def unseal(secret: str, topic: str, sealed: str) -> tuple[str, str] | None:
    author, _, text = str(_script.unseal(secret, topic, sealed)).partition(" ")
    return (author, text) if author else None


async def connect(
    url: str, topic: str, authors: list[str], received: Callable[[str], None]
) -> Connection:
    listener = create_proxy(received)
    try:
        return Connection(await _script.connect(url, topic, to_js(authors), listener), listener)
    except JsException:
        listener.destroy()
        raise Unreachable from None


def qr_code(text: str) -> list[list[bool]]:
    rows: list[list[bool]] = json.loads(_script.qrCode(text))
    return rows
