"""What browser tests import. Their fixtures are in conftest.py."""

import shutil
import textwrap
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, Frame, Page, Request, WebSocket

ROOT = Path(__file__).parents[1]
PATIENCE_MS = 60_000

_SERIOUS = ("Traceback (most recent call last)", "PythonError", "Content Security Policy")

_RUN_PYTHON = """async code => {
    const { whenDefined } = await import(parlour.build.pyscript);
    const { interpreter } = await whenDefined("py");
    const value = await interpreter.runPythonAsync(code);
    return value?.toJs ? JSON.parse(interpreter.pyimport("json").dumps(value)) : value;
}"""


def copy_checkout(target: Path) -> Path:
    """Copy the files that a build reads, without anything installed or built."""
    skip = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "node_modules")
    return shutil.copytree(ROOT, target, ignore=skip)


def share_build_cache(checkout: Path) -> None:
    """Let a copy of the checkout compile only the files that this one has not."""
    (ROOT / "build").mkdir(exist_ok=True)
    (checkout / "build").symlink_to(ROOT / "build")


def ready(page: Page | Frame) -> None:
    """Wait until Python takes input. Fails at once, with the reason, if start-up does."""
    failure = "#boot-failure:not([hidden])"
    page.wait_for_selector(f"body[data-ready], {failure}", state="attached", timeout=PATIENCE_MS)
    assert not page.locator(failure).count(), page.locator(failure).inner_text()


def go_to(page: Page, fragment: str) -> None:
    """Change the address, and wait until the page has acted on it."""
    page.evaluate(
        "hash => new Promise(done => { onhashchange = () => done(); location.hash = hash })",
        fragment,
    )


def python(page: Page | Frame, code: str) -> Any:
    """Run code in the page's interpreter. It may `await`; its last value comes back as JSON."""
    return page.evaluate(_RUN_PYTHON, textwrap.dedent(code))


def accessibility_faults(page: Page | Frame, within: str = "html") -> list[str]:
    """What axe-core finds wrong, as "rule: element"."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8"))
    run = "async within => (await axe.run(within, { resultTypes: ['violations'] })).violations"
    found = page.evaluate(run, within)
    return [f"{rule['id']}: {node['html']}" for rule in found for node in rule["nodes"]]


def watch(context: BrowserContext, problems: list[str]) -> None:
    """Note each outside request, uncaught error, Python traceback and breach of the CSP."""

    def on_request(request: Request | WebSocket) -> None:
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            problems.append(f"outside request: {request.url}")

    def on_console(message: ConsoleMessage) -> None:
        # Python writes a traceback line by line, so keep all that follows one.
        if message.type == "error" and (problems or any(s in message.text for s in _SERIOUS)):
            problems.append(message.text)

    context.on("request", on_request)
    context.on("page", lambda page: page.on("websocket", on_request))
    context.on("console", on_console)
    context.on("weberror", lambda event: problems.append(f"uncaught: {event.error.message}"))
