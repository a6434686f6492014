"""From the first paint to a page that takes input, and every way that can fail."""

import re
import threading
from collections.abc import Iterator

import pytest
from playwright.sync_api import Page, expect

from e2e.hosts import PlainHandler, PlainHost
from e2e.oldest_css import lacking
from e2e.playing import go, played, press, saved, tap
from e2e.support import ROOT, accessibility_faults, go_to, python, ready
from parlour.site import translated
from parlour.site.runtime.archives import NOT_IN_BROWSER

AGAINST_BOT = "#game=evl&seats=human,bot1"
STORAGE_IS_BLOCKED = "() => { try { return !localStorage } catch { return true } }"

DISPENSABLE = {
    # Each browser has its own spelling, or no need of any.
    *("user-select", "text-size-adjust", "-webkit-text-size-adjust", "-webkit-tap-highlight-color"),
    *(":-moz-progress-bar", ":-webkit-progress-bar", ":-webkit-progress-value"),
    *("mask-image", "-webkit-mask-image", ":-webkit-details-marker"),
    # Only a phone lacks these, and it has no mouse.
    *("cursor=default", "cursor=grab", "cursor=pointer", "resize"),
    # It saves work on what `visibility` already hides.
    "content-visibility",
}
"""Styles that one of the oldest browsers lacks, and does well without."""


@pytest.fixture
def release(host: PlainHost) -> Iterator[threading.Event]:
    """Holds back the interpreter's download until it is set."""
    released = threading.Event()
    host.fault = lambda request: request.file.endswith(".wasm") and not released.wait()
    yield released
    host.fault = None
    released.set()


def shows_poster(page: Page, name: str) -> bool:
    return page.evaluate(
        """name => document.querySelector("#app").innerHTML
            === document.querySelector(`template[data-poster="${name}"]`).innerHTML""",
        name,
    )


def test_posters_follow_the_address_and_an_early_choice_is_kept(page, host, release):
    page.goto(f"{host.url}#game=evenglow")
    assert shows_poster(page, "evenglow")
    go_to(page, "record=x")
    assert shows_poster(page, "")
    go_to(page, "")
    page.locator("#app a[href*='game=evl']").first.click()
    expect(page.locator("#app h1")).to_have_text("EVL")
    assert shows_poster(page, "evl open")

    page.wait_for_function("document.querySelector('#boot progress').value > 0.1")
    assert page.locator("#boot progress").evaluate("bar => bar.value") < 0.5
    assert accessibility_faults(page, "#boot") == []

    release.set()
    ready(page)
    expect(page.locator("[data-played] [data-cell=c2]")).to_be_visible()
    expect(page.locator("#boot")).to_have_count(0)


@pytest.mark.parametrize("size", [(360, 640), (844, 390), (1280, 720)])
def test_a_tap_before_python_is_shown_and_then_played(page, host, release, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(f"{host.url}#game=evl&seats=human,human")
    page.click("#cell-a1")
    page.click("#cell-c2")
    cell, piece = (page.locator(name).bounding_box() for name in ("#cell-c2", ".early"))
    assert cell["x"] < piece["x"] < piece["x"] + piece["width"] < cell["x"] + cell["width"]
    expect(page.get_by_text("will be played")).to_be_visible()
    release.set()
    ready(page)
    assert saved(page).moves == ["c2"]
    assert page.locator("#cell-c2").bounding_box() == pytest.approx(cell, abs=1)


def test_a_press_that_python_starts_in_the_middle_of_is_played(page, host, release):
    page.goto(f"{host.url}#game=evl&seats=human,human")
    page.hover("#cell-c2")
    page.mouse.down()
    release.set()
    ready(page)
    page.mouse.up()
    assert saved(page).moves == ["c2"]


@pytest.mark.parametrize("address", ["game=evenglow", "game=evl&seats=bot1,human"])
def test_a_board_that_cannot_answer_yet_says_so(page, host, release, address):
    page.goto(f"{host.url}#{address}")
    page.locator(".poster .board").first.click(force=True)
    expect(page.locator("#boot-stage")).to_have_text("Not ready yet…")


def test_a_game_starts_without_the_rest_of_the_code_and_other_screens_wait_for_it(page, host):
    host.fault = lambda request: "/rest-" in request.file and request.refuse()
    page.goto(host.url)
    ready(page)
    assert not [*filter(translated.ASSET.fullmatch, host.sent)], "English needs no catalogue"
    for game, taps in (("evenglow", ["1m12", "end"]), ("evl", ["c2"])):
        go(
            page,
            game=game,
            seats="human,bot1",
            **{"seed_card": 1, "deck": "1 2"} if taps[1:] else {},
        )
        tap(page, *taps)
        for name in ("Share", "More"):
            press(page, name)
            page.keyboard.press("Escape")
        played(page, 1)
    go(page, page="games")
    expect(page.get_by_text("as soon as it has downloaded")).to_be_visible()
    host.fault = None
    expect(page.locator("h1")).to_have_text("My games")
    page.go_back()
    played(page, 2)


def test_an_old_browser_is_told_which_it_needs(page, site, problems):
    page.add_init_script("delete window.DecompressionStream")
    page.goto(site)
    expect(page.locator("#boot-failure")).to_contain_text("Safari 16.4, or newer")
    assert problems == ["uncaught: This browser is too old."]
    problems.clear()


def test_the_styles_need_nothing_that_the_oldest_browsers_lack(site_dir):
    [sheet] = (path.read_text("utf-8") for path in site_dir.glob("assets/app-*.css"))
    assert lacking(sheet) - DISPENSABLE == set()
    assert "-webkit-user-select" in sheet
    assert "-webkit-text-size-adjust" in sheet


def test_newer_styles_would_be_noticed():
    sheet = """
        @starting-style { a:is(:popover-open) { text-wrap: balance; & b { top: 1rcap } } }
        @media (scripting: none) { a { --ink: light-dark(red, blue); grid-template-rows: subgrid } }
    """
    assert lacking(sheet) == {
        *("@starting-style", ":popover-open", "text-wrap", ":nesting", "rcap"),
        *("@media/scripting", "light-dark()", "grid-template-rows=subgrid"),
    }


def test_a_stalled_download_is_reported_and_can_still_finish(page, host, release):
    page.clock.install()
    page.goto(host.url)
    failure = page.locator("#boot-failure")
    for _ in range(20):  # Each arrival of the other files restarts the count.
        page.clock.run_for(31_000)
        if failure.is_visible():
            break
    expect(failure).to_contain_text("Nothing has arrived")
    release.set()
    page.wait_for_selector("body[data-ready]", state="attached")
    expect(failure).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "fault", "detail"),
    [
        ("wasm", PlainHandler.refuse, "503"),
        ("wasm", PlainHandler.cut_off, ""),
        ("assets/stdlib-", lambda request: request.answer(b"<h1>Sign in to the wifi</h1>"), ""),
        (r"/app-.*\.bin", PlainHandler.refuse, "503"),
        ("assets/boot-", PlainHandler.cut_off, ""),
        ("pyodide.asm.js", PlainHandler.refuse, "pyodide.asm.js"),
        ("/core-", PlainHandler.refuse, "pyscript-"),
        ("/error-", PlainHandler.refuse, "error-"),
    ],
)
def test_a_failed_download_is_reported(page, host, problems, file, fault, detail):
    host.fault = lambda request: re.search(file, request.file) and fault(request)
    page.goto(host.url)
    expect(page.locator("#boot-failure")).to_be_visible()
    expect(page.locator("#boot-reason")).to_contain_text("did not download")
    expect(page.locator("#boot-detail")).to_contain_text(detail)
    page.close()
    problems.clear()  # PyScript leaves the same error uncaught.


def test_an_exception_in_start_is_reported_and_retry_starts_again(page, host, site_dir, problems):
    broken = (
        (site_dir / "index.html").read_bytes().replace(b"await start()", b"await start(); 1 / 0")
    )
    host.fault = lambda request: request.file == "index.html" and request.answer(broken)
    page.goto(host.url + AGAINST_BOT)
    expect(page.locator("#boot-failure")).to_contain_text("ZeroDivisionError")
    assert accessibility_faults(page, "#boot") == []
    assert "Traceback" in problems[0]
    problems.clear()

    host.fault = None
    with page.expect_navigation():
        page.get_by_role("button", name="Retry").click()
    ready(page)
    expect(page.locator("[data-played='0']")).to_be_visible()


def test_a_browser_that_cannot_run_python_is_told_so(page, site, problems):
    page.add_init_script(
        "WebAssembly.instantiate = async () => { throw new RangeError('No room') }"
    )
    page.goto(site)
    expect(page.locator("#boot-failure")).to_contain_text("could not run Python")
    expect(page.locator("#boot-detail")).to_have_text("No room")
    page.close()
    problems.clear()


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_without_javascript_the_page_says_so(page, site):
    page.goto(site)
    expect(page.locator("#boot noscript p")).to_be_visible()


@pytest.mark.parametrize(
    ("saved", "fragment", "theme"),
    [
        ('{"theme": "dark"}', "", "dark"),
        ('{"theme": "dark"}', "#theme=light", "light"),
        ('{"theme": "dark"}', "#game=evl&embed=play", None),
        ('{"theme": "auto"}', "", None),
        ("{damaged", "#theme=pink", None),
    ],
)
def test_the_theme_is_set_before_python_starts(page, host, release, saved, fragment, theme):
    page.add_init_script(f"localStorage['parlour:settings'] = {saved!r}")
    page.goto(host.url + fragment)
    assert page.locator("html").get_attribute("data-theme") == theme
    assert (page.locator("html").get_attribute("data-embed") is not None) == ("embed" in fragment)


def test_the_pruned_library_serves_every_module(page, site):
    paths = (path.relative_to(ROOT / "py") for path in (ROOT / "py" / "parlour").rglob("*.py"))
    sent = (path for path in paths if f"{path.parts[1]}/" not in NOT_IN_BROWSER)
    modules = [".".join(path.with_suffix("").parts) for path in sent]
    page.goto(site)
    ready(page)
    page.evaluate("parlour.loadRest()")
    python(page, f"for name in {modules}: __import__(name.removesuffix('.__init__'))")
    lazily_imported = """
        import io, pyscript, random, traceback, zipfile
        random.Random("a seed")
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.txt", "text")
        try:
            zipfile.ZipFiel
        except AttributeError:
            report = traceback.format_exc()
        [zipfile.ZipFile(file).read("a.txt").decode(), report, pyscript.__file__]
    """
    text, report, pyscript_file = python(page, lazily_imported)
    assert text == "text"
    assert "Did you mean: 'ZipFile'" in report
    assert pyscript_file.endswith(".pyc")


def test_plays_the_bot_with_all_storage_blocked(blocked_storage, hosted):
    page = blocked_storage().new_page()
    page.goto(hosted + AGAINST_BOT)
    ready(page)
    assert page.evaluate(STORAGE_IS_BLOCKED)
    page.click("[data-cell=c2]")
    expect(page.locator("[data-played='2']")).to_be_visible()
    assert python(page, "from parlour.browser import offline; offline.status()") == "unavailable"


def test_plays_the_bot_in_a_frame_whose_storage_is_blocked(
    blocked_storage, hosted, elsewhere, tmp_path
):
    frame = f'src="{hosted}{AGAINST_BOT}&embed=play" sandbox="allow-scripts allow-same-origin"'
    (tmp_path / "index.html").write_text(f"<iframe {frame} width=700 height=700></iframe>")
    page = blocked_storage(third_party_only=True).new_page()
    page.goto(elsewhere(tmp_path))
    embed = page.frames[1]
    ready(embed)
    assert [frame.evaluate(STORAGE_IS_BLOCKED) for frame in page.frames] == [False, True]
    embed.click("[data-cell=c2]")
    expect(embed.locator("[data-played='2']")).to_be_visible()
