"""Just enough WebDriver BiDi to drive a stock Firefox, which Playwright cannot."""

import contextlib
import itertools
import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import websocket

PATIENCE = 90

LEAN = """
user_pref("javascript.options.wasm_optimizingjit", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtab.preload", false);
"""
"""No work in the background that one short visit cannot repay."""


class Tab:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket = socket
        self._numbers = itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url: str) -> None:
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self) -> None:
        self._send("browsingContext.reload", context=self._context, wait="complete")

    def run(self, function: str, argument: str = "") -> Any:
        result = self._call(function, argument)
        return result.get("value")

    def _call(self, function: str, argument: str) -> dict[str, Any]:
        outcome = self._send(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": argument}],
            target={"context": self._context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return outcome["result"]

    def click(self, selector: str) -> None:
        found = self._call("selector => document.querySelector(selector)", selector)
        middle = {"type": "element", "element": {"sharedId": found["sharedId"]}}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": middle},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._context, actions=[mouse])

    def _send(self, method: str, **params: Any) -> dict[str, Any]:
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]


@contextlib.contextmanager
def firefox(profile: Path) -> Iterator[Tab]:
    """A tab of a headless Firefox that keeps its profile in an empty folder."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not on PATH: install firefox-esr, as .ci/run does."
    (profile / "user.js").write_text(LEAN)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command) as process:
        try:
            socket = websocket.create_connection(_address(profile), PATIENCE, suppress_origin=True)
            with contextlib.closing(socket):
                yield Tab(socket)
        finally:
            process.terminate()


def _address(profile: Path) -> str:
    for _ in range(PATIENCE * 10):
        with contextlib.suppress(FileNotFoundError, json.JSONDecodeError):
            server = json.loads((profile / "WebDriverBiDiServer.json").read_text())
            return f"ws://{server['ws_host']}:{server['ws_port']}/session"
        time.sleep(0.1)
    raise TimeoutError("Firefox did not start")
