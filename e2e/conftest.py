"""Fixtures for the browser tests. Set PARLOUR_SITE to test a folder that is already built."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import BrowserContext, Locator, Page, Playwright, expect

from e2e import browsers
from e2e.hosts import SUB_PATH, PlainHost, running
from e2e.relays import Relay, relay
from e2e.support import watch
from parlour.site import output
from parlour.site.files import read_tree
from parlour.site.headers import Headers
from parlour.site.server import Server

expect.set_options(timeout=30_000)

PAINTING = "PARLOUR_SHOTS" in os.environ


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Long tests go first, so that no worker is left with one when the other has finished."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The built site. Tests share it, so copy it before changing it."""
    if built := os.environ.get("PARLOUR_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    output.write(output.site(), folder)
    return folder


@pytest.fixture(scope="session")
def site(site_dir: Path) -> Iterator[str]:
    """The site's URL, under a sub-path of a plain static server."""
    with running(PlainHost(site_dir)) as host:
        yield host.url


@pytest.fixture(scope="session")
def hosted(site_dir: Path) -> Iterator[str]:
    """The site's URL, under a sub-path, with the headers of netlify.toml."""
    headers = Headers(output.netlify_toml())
    with running(Server(read_tree(site_dir), headers, prefix=SUB_PATH)) as server:
        yield server.url


@pytest.fixture
def host(site_dir: Path) -> Iterator[PlainHost]:
    """A plain server of this test's own, to watch, break or redeploy."""
    with running(PlainHost(site_dir)) as server:
        yield server


@pytest.fixture
def elsewhere() -> Iterator[Callable[[Path], str]]:
    """`elsewhere(folder)` serves a folder from another site (localhost) and gives its URL."""
    with contextlib.ExitStack() as stack:
        yield lambda folder: stack.enter_context(running(PlainHost(folder, "/", "localhost"))).url


@pytest.fixture(scope="session")
def browser_type_launch_args(
    browser_type_launch_args: dict[str, Any], playwright: Playwright
) -> dict[str, Any]:
    """`blocked_storage` starts browsers of its own, so its tests play on optimised code."""
    flags = [] if PAINTING else browsers.UNPAINTED
    return browser_type_launch_args | browsers.shell_options(playwright, *flags)


@pytest.fixture(autouse=True)
def _no_blank_pictures(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    """Any two pictures of an unpainted page are equal, so a test that compared them would pass."""

    def refuse(*_: object, **__: object) -> None:
        pytest.fail("This browser paints nothing: use `whole_browser`, or set PARLOUR_SHOTS.")

    if not PAINTING and "browser" in request.fixturenames:
        for kind in (Page, Locator):
            monkeypatch.setattr(kind, "screenshot", refuse)


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args: dict[str, Any]) -> dict[str, Any]:
    """Undo this with `@pytest.mark.browser_context_args(service_workers="allow")`."""
    return browser_context_args | {"service_workers": "block"}


@pytest.fixture
def problems() -> Iterator[list[str]]:
    """What went wrong in the browser. Anything left in it fails the test."""
    found: list[str] = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def context(problems: list[str], context: BrowserContext) -> BrowserContext:
    """The context behind `page`, watched for problems."""
    watch(context, problems)
    return context


@pytest.fixture
def relays() -> Iterator[list[Relay]]:
    with relay() as one, relay() as another:
        yield [one, another]


@pytest.fixture
def new_page(
    problems: list[str], new_context: Callable[..., BrowserContext]
) -> Callable[..., Page]:
    """`new_page()` gives a page in a watched context of its own."""

    def open_page(**options: Any) -> Page:
        watch(context := new_context(**options), problems)
        return context.new_page()

    return open_page


@pytest.fixture
def whole_browser(problems: list[str], playwright: Playwright) -> Iterator[BrowserContext]:
    """A watched context in a browser that paints, and that can install an app."""
    options = browsers.lean_options(playwright, *browsers.UNOPTIMISED)
    with playwright.chromium.launch(**options) as browser:
        watch(context := browser.new_context(), problems)
        yield context


@pytest.fixture
def blocked_storage(
    problems: list[str], playwright: Playwright, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Callable[..., BrowserContext]]:
    """`blocked_storage()` gives a watched context in which no site may store anything.

    With `third_party_only=True`, only frames from another site are refused. Other keywords, such as
    `viewport`, go to Playwright.
    """
    with contextlib.ExitStack() as stack:

        def launch(*, third_party_only: bool = False, **options: Any) -> BrowserContext:
            profile = tmp_path_factory.mktemp("profile")
            context = browsers.without_storage(
                playwright, profile, third_party_only=third_party_only, **options
            )
            watch(stack.enter_context(context), problems)
            return context

        yield launch
