"""Other languages in a browser: the first paint, what is downloaded, and every screen."""

import gzip
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.hosts import PlainHost, running
from e2e.playing import STILL, go, played, tap, visit
from e2e.screens import NAMES, screens
from e2e.support import ready
from e2e.test_layout import FAULTS
from parlour.app.screens.home import POST
from parlour.site import output
from parlour.site.files import read_tree
from parlour.site.finishing import finished
from tests import pseudo

pytestmark = pytest.mark.browser_context_args(**STILL)

WORDS = (Path(__file__).parent / "english.js").read_text("utf-8")
OWN_TEXT = (*NAMES.values(), "Start on c2.", "Too far out.")
PHONE = {"width": 360, "height": 740}


def walk(page, site, relay, code):
    """Each screen on a phone, with the text that is cut off on it. See also PARLOUR_SHOTS."""
    page.set_viewport_size(PHONE)
    visit(page, site, lang=code)
    for name, _ in screens(page, site, relay, code):
        if folder := os.environ.get("PARLOUR_SHOTS"):
            page.screenshot(path=Path(folder) / f"{code} {name.replace('/', '-')}.png")
        if name != POST:  # A post is its writer's own text.
            yield name, page.evaluate(FAULTS, "")


@pytest.mark.long
def test_longer_words_fit_every_screen_and_leave_no_english(page, site_dir, relays, tmp_path):
    output.write(finished(read_tree(site_dir), {}, {pseudo.CODE: pseudo.catalog()}), tmp_path)
    faults = {}
    with running(PlainHost(tmp_path)) as host:
        for name, cut in walk(page, host.url, relays[0], pseudo.CODE):
            left = (text for text in page.evaluate(WORDS) if pseudo.english_in(text, *OWN_TEXT))
            faults |= {fault: name for fault in (*cut, *left) if fault not in faults}
    assert not faults, "\n".join(f"{name}: {fault[:200]}" for fault, name in faults.items())


@pytest.mark.slow
@pytest.mark.parametrize("code", ["de", "es"])
def test_each_translation_fits_every_screen(page, site, relays, code):
    faults = [f"{name}: {cut}" for name, cut in walk(page, site, relays[0], code) if cut]
    assert not faults, "\n".join(faults)


SEEN_AT_FIRST = """new MutationObserver(() => {
    const nav = document.querySelector(".masthead nav");
    const shown = nav && !("translating" in document.documentElement.dataset);
    if (shown) window.first ??= nav.textContent;
}).observe(document, { subtree: true, childList: true, attributes: true })"""


@pytest.mark.browser_context_args(**STILL, locale="de-AT", service_workers="allow")
def test_a_german_browser_gets_german_at_once_and_can_change_offline(page, host, site_dir):
    page.add_init_script(SEEN_AT_FIRST)
    visit(page, host.url)
    assert "Einstellungen" in page.evaluate("window.first")
    expect(page.get_by_role("link", name="Einstellungen")).to_be_visible()
    page.wait_for_selector("[data-offline=ready]")
    first = [*site_dir.glob("assets/de-first-*"), *site_dir.glob("assets/de-shell-*")]
    assert 10_000 < sum(len(gzip.compress(path.read_bytes())) for path in first) < 60_000

    host.stop()
    go(page, game="evl", seats="human,human")
    tap(page, "c2")
    go(page)
    page.get_by_role("button", name="Deutsch").click()
    page.get_by_role("button", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.reload()
    ready(page)
    page.get_by_role("link", name="Continuar").click()
    played(page, 1)
    page.goto(host.url + "rules/evl.html", wait_until="commit")
    expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.slow
def test_the_app_starts_without_a_catalogue_that_will_not_download(page, host):
    host.fault = lambda request: "/de-" in request.file and request.refuse()
    visit(page, host.url, lang="de")
    expect(page.locator("#toast")).to_contain_text("Deutsch did not download")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()
