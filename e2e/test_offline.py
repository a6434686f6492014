"""The offline copy, and updates between two real builds."""

import gzip
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

import parlour
from e2e.hosts import PlainHost
from e2e.support import ROOT, copy_checkout, python, ready, share_build_cache
from parlour.app.screens.home import POST
from parlour.site import build, output

pytestmark = pytest.mark.browser_context_args(service_workers="allow")

AGAINST_BOT = "#game=evl&seats=human,bot1"
STOCK_BYTES = 6_300_000

CACHED = """async () => {
    const name = (await caches.keys()).find(name => name.startsWith("parlour:"));
    return (await (await caches.open(name)).keys()).map(request => request.url);
}"""

UPDATE_ATTEMPT = """async () => {
    const { installing: worker } = await (await navigator.serviceWorker.ready).update();
    while (worker.state === "installing") {
        await new Promise(next => worker.addEventListener("statechange", next));
    }
    return worker.state;
}"""


@pytest.fixture(scope="session")
def next_site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A later build, with one more module and a worker that does not run without it.

    Its tests are one `xdist_group`, so that it is built once.
    """
    root = copy_checkout(tmp_path_factory.mktemp("next") / "checkout")
    share_build_cache(root)
    (root / "node_modules").symlink_to(ROOT / "node_modules")
    (root / "py" / "parlour" / "later.py").touch()
    worker = root / "py" / "worker.py"
    worker.write_text(f"import parlour.later\n{worker.read_text()}")
    output.write(build.build(root), root / "site")
    return root / "site"


def visit(page: Page, host: PlainHost) -> None:
    page.goto(host.url)
    ready(page)
    expect(page.locator("[data-offline=ready]")).to_be_visible()


def runs_next_version(page: Page) -> bool:
    page.evaluate("parlour.loadRest()")
    return python(page, "import importlib.util as u; bool(u.find_spec('parlour.later'))")


def play_the_bot(page: Page) -> None:
    page.evaluate("hash => { location.hash = hash }", AGAINST_BOT)
    page.click("[data-played='0'] [data-cell=c2]")
    expect(page.locator("[data-played='2']")).to_be_visible()


def test_one_visit_fetches_each_file_once_and_then_needs_no_server(page, host, site_dir):
    visit(page, host)
    play_the_bot(page)
    assert [file for file, times in Counter(host.sent).items() if times > 1] == ["index.html"]
    sizes = (len(gzip.compress((site_dir / file).read_bytes(), 6)) for file in host.sent)
    assert sum(sizes) <= STOCK_BYTES

    host.stop()
    for rules in ("evl", "evenglow"):
        page.goto(f"{host.url}rules/{rules}.html")
        expect(page.locator("h1")).to_contain_text(rules, ignore_case=True)
        assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--ink')")
    page.goto(host.url + POST)
    expect(page.locator("parlour-board button").first).to_be_visible()
    page.goto(f"{host.url}index.html?from=chat#game=evenglow&seats=human,bot1&seed=1")
    ready(page)
    match = parlour.new("evenglow", players=2, seed=1)
    while match.to_move == 1:
        match.play(move := match.legal_moves()[-1])
        page.fill("input[data-move]", move)
        page.press("input[data-move]", "Enter")
    page.wait_for_function(
        "n => document.querySelector('[data-played]').dataset.played > n", arg=len(match.moves)
    )
    play_the_bot(page)


@pytest.mark.xdist_group("next_site")
def test_an_update_waits_for_the_players_word_and_leaves_other_tabs_whole(page, host, next_site):
    visit(page, host)
    page.evaluate("async () => (await caches.open('neighbour')).put('/theirs', new Response(''))")
    other = page.context.new_page()
    visit(other, host)
    other.evaluate("window.neverReloaded = true")

    host.folder, host.sent = next_site, []
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("[data-offline=update]")).to_be_visible()
    assert not runs_next_version(page)
    assert [file for file in host.sent if "/py" in file or "stdlib" in file] == []

    host.stop()
    with page.expect_navigation():
        page.get_by_role("button", name="Update now").click()
    ready(page)
    expect(page.locator("[data-offline=ready]")).to_be_visible()
    assert runs_next_version(page)

    expect(other.locator("[data-offline=update]")).to_be_visible()
    python(other, "from parlour.browser import worker; worker._worker = None")
    play_the_bot(other)
    assert other.evaluate("window.neverReloaded")
    old_app = other.evaluate("parlour.build.rest")
    assert old_app in page.evaluate(CACHED)

    other.close()
    visit(page, host)
    assert old_app not in page.evaluate(CACHED)
    assert page.evaluate("async () => Boolean(await caches.match('/theirs'))")


@pytest.mark.xdist_group("next_site")
def test_an_update_that_is_cut_off_changes_nothing_and_is_retried(page, host, next_site):
    visit(page, host)
    host.folder = next_site
    host.fault = lambda request: request.file.endswith(".bin") and request.cut_off()
    assert page.evaluate(UPDATE_ATTEMPT) == "redundant"
    visit(page, host)
    assert not runs_next_version(page)
    play_the_bot(page)

    host.fault = None
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("parlour.offline.status() === 'update'")
    host.stop()
    page.goto("about:blank")
    visit(page, host)
    assert runs_next_version(page)


def test_a_copy_that_has_lost_files_is_not_called_ready_until_mended(page, host):
    visit(page, host)
    whole = page.evaluate(CACHED)
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    host.fault = lambda request: request.file.startswith("icons/") and request.refuse()
    page.reload()
    ready(page)
    page.wait_for_function("parlour.offline.status() === 'unavailable'")

    host.fault = None
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("[data-offline=ready]")).to_be_visible()
    assert sorted(page.evaluate(CACHED)) == sorted(whole)


def test_an_embed_leaves_no_offline_copy(page, host):
    page.goto(f"{host.url}{AGAINST_BOT}&embed=play")
    ready(page)
    page.click("[data-cell=c2]")
    expect(page.locator("[data-played='2']")).to_be_visible()
    assert "sw.js" not in host.sent
    assert page.evaluate("caches.keys()") == []


def test_a_host_with_no_directory_index_serves_links_and_the_offline_copy(page, host):
    host.fault = lambda request: request.path.endswith("/") and request.refuse()
    page.goto(f"{host.url}rules/evl.html")
    page.get_by_role("link", name="Home").click()
    expect(page.locator("[data-offline=ready]")).to_be_visible()
    host.stop()
    page.reload()
    ready(page)
    play_the_bot(page)
    page.get_by_role("button", name="Share").click()
    assert page.input_value("#link").startswith(f"{host.url}index.html#r=")
