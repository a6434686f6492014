"""What the device offers: storage, files, the clipboard, sharing and sound."""

import contextlib
from collections.abc import Iterable
from functools import cache
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from parlour.app.storage.store import PREFIX

_NOTES = {"move": (330,), "score": (392, 523), "win": (392, 494, 587, 784), "wrong": (196,)}
"""Pitches in hertz, played one after another."""


def plain_object(fields: dict[str, Any]) -> Any:
    return to_js(fields, dict_converter=js.Object.fromEntries)


class LocalStorage:
    CAPACITY = 5 * 2**20
    """Browsers do not say, but all allow about this many characters."""

    def __init__(self, area: Any, spare: "LocalStorage | None" = None) -> None:
        self._area, self.spare = area, spare

    @classmethod
    def open(cls) -> "LocalStorage | None":
        """None where storage is blocked: there, merely naming it throws."""
        try:
            js.localStorage.getItem(PREFIX)
            return cls(js.localStorage, cls(js.sessionStorage))
        except (JsException, AttributeError):
            return None

    def fullness(self) -> float:
        return float(js.Blob.new(js.Object.entries(self._area).flat()).size) / self.CAPACITY

    def keys(self) -> Iterable[str]:
        return list(js.Object.keys(self._area).to_py())

    def get(self, key: str) -> str | None:
        text = self._area.getItem(key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> bool:
        try:
            self._area.setItem(key, text)
        except JsException:
            return False
        return True

    def remove(self, key: str) -> None:
        self._area.removeItem(key)


def ask_to_persist() -> None:
    """A browser may refuse, or have no such thing. Nothing depends on its answer."""
    with contextlib.suppress(JsException, AttributeError):
        js.navigator.storage.persist().catch(js.Boolean)


def download(name: str, content: str | bytes, media_type: str = "text/plain") -> None:
    _save(name, _blob(content, media_type))


async def download_png(name: str, svg: str, width: int, height: int) -> None:
    """Draw an SVG at twice its size, which stays sharp on a dense screen."""
    image, url = js.Image.new(), js.URL.createObjectURL(_blob(svg, "image/svg+xml"))
    image.src = url
    await image.decode()
    canvas = js.OffscreenCanvas.new(2 * width, 2 * height)
    canvas.getContext("2d").drawImage(image, 0, 0, 2 * width, 2 * height)
    js.URL.revokeObjectURL(url)
    _save(name, await canvas.convertToBlob())


async def read_file(file: Any) -> bytes:
    """A dropped folder, or a file that has gone since it was chosen, reads as empty."""
    try:
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException:
        return b""


async def copy(text: str) -> bool:
    try:
        await js.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):
        return False
    return True


def can_share() -> bool:
    return hasattr(js.navigator, "share")


async def share(fields: dict[str, str]) -> bool:
    """Open the system's share sheet. Closing it unused is not a failure."""
    try:
        await js.navigator.share(plain_object(fields))
    except JsException as error:
        return bool(error.name == "AbortError")
    return True


def prefers_stillness() -> bool:
    return bool(js.matchMedia("(prefers-reduced-motion: reduce)").matches)


def prefers_dark() -> bool:
    return bool(js.matchMedia("(prefers-color-scheme: dark)").matches)


def chime(kind: str) -> None:
    audio = _audio()
    for n, pitch in enumerate(_NOTES[kind]):
        start, tone, volume = (
            audio.currentTime + n * 0.09,
            audio.createOscillator(),
            audio.createGain(),
        )
        tone.type, tone.frequency.value = "triangle", pitch
        volume.gain.setValueAtTime(0.07, start)
        volume.gain.exponentialRampToValueAtTime(0.001, start + 0.16)
        tone.connect(volume).connect(audio.destination)
        tone.start(start)
        tone.stop(start + 0.18)


@cache
def _audio() -> Any:
    return js.AudioContext.new()


def _blob(content: str | bytes, media_type: str) -> Any:
    return js.Blob.new(to_js([content]), plain_object({"type": media_type}))


def _save(name: str, blob: Any) -> None:
    anchor = js.document.createElement("a")
    anchor.href, anchor.download = js.URL.createObjectURL(blob), name
    anchor.click()
    js.setTimeout(js.URL.revokeObjectURL, 60_000, anchor.href)
