"""Double taps, by real touch events whose time stamps the test chooses."""

import time

import pytest
from playwright.sync_api import Locator, Page, expect

from e2e.playing import PHONE, STILL, go, played, stored, type_move, visit
from e2e.support import ready
from tests.support import cases

pytestmark = pytest.mark.browser_context_args(**STILL, **PHONE)
CARDS = {"game": "evenglow", "seats": "human,human", "deck": "15 1 2 3", "seed_card": 1}
HELD = 0.04


class Finger:
    """It keeps its own clock, so a slow machine delays its events but not their stamps."""

    def __init__(self, page: Page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)
        self.now, self.place = time.time(), (0, 0)

    def touch(self, x, y, after):
        self.now, self.place = self.now + after, (x, y)
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.now += HELD * (not points)
            event = {"type": kind, "touchPoints": points, "timestamp": self.now}
            self.devtools.send("Input.dispatchTouchEvent", event)
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def tap(self, *controls: str | Locator, after=0.5):
        for control in controls:
            found = self.page.locator(control) if isinstance(control, str) else control
            found.scroll_into_view_if_needed()
            box = found.bounding_box()
            self.touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, after)

    def again(self, after=0.15, astray=4):
        self.touch(self.place[0] + astray, self.place[1], after)

    def twice(self, control: str | Locator, after=0.15):
        self.tap(control)
        self.again(after)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_what_has_just_appeared_does_not_take_the_second_tap(page, site):
    visit(page, site, **CARDS)
    finger = Finger(page)
    finger.tap("#cell-m12")
    finger.twice("#tap-end", after=0.08)
    expect(page.locator("#status")).to_contain_text("Player 2 to move")
    finger.tap("#cell-m12")
    finger.twice("#tap-end", after=0.25)
    expect(page.locator(".covered")).to_be_visible()
    finger.again(after=0.4)
    expect(page.locator(".keep")).to_be_visible()

    finger.twice(button(page, "More"))
    expect(page.get_by_role("dialog")).to_be_visible()
    finger.again(after=0.4)
    expect(page.get_by_role("dialog")).to_be_hidden()

    finger.tap(button(page, "More"), page.get_by_role("link", name="Settings"))
    finger.twice("#back")
    played(page, 2)

    for title in ("One", "Two"):
        go(page, game="evl", seats="human,human", title=title)
        type_move(page, "a1")
    go(page, page="games")
    finger.tap(button(page, "Delete One"), button(page, "Delete Two"), button(page, "Bin"))
    finger.twice(page.get_by_role("button", name="Restore").first)
    assert len(stored(page)) == 2

    go(page, page="setup", of="evl")
    start = button(page, "Start the game")
    start.evaluate("start => start.style = 'position: fixed; left: 90px; top: 200px; z-index: 9'")
    finger.twice(start)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.cell", finger.place)
    played(page, 0)


def test_a_second_tap_that_is_meant_is_not_slowed(page, site):
    visit(page, site, game="evl", seats="human,human")
    finger = Finger(page)
    finger.tap("#cell-c2", "#cell-d2", after=0.08)
    finger.twice("#cell-c2", after=0.08)
    played(page, 3)
    finger.twice(button(page, "Undo"), after=0.08)
    played(page, 1)
    finger.tap(button(page, "More"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()

    go(page, record=cases("games")[0]["record"], at=1)
    finger.twice(button(page, "Next move"), after=0.08)
    played(page, 3)

    go(page, **CARDS)
    finger.tap("#cell-m12")
    turner = page.locator("button.held").first
    names = [turner.get_attribute("aria-label")]
    for after in (0.5, 0.08):
        finger.tap(turner, after=after)
        names.append(turner.get_attribute("aria-label"))
    assert len(set(names)) == 3


def test_a_script_is_not_slowed_by_a_screen_that_its_click_did_not_open(page, site):
    visit(page, site, game="evl", seats="human,human")
    finger = Finger(page)
    finger.tap("#cell-c2")
    go(page, game="evl", seats="human,human", title="Another")
    played(page, 0)
    finger.again(after=0.05, astray=0)
    played(page, 1)


def test_a_later_click_with_no_pointer_is_taken(page, site):
    visit(page, site, game="evl", seats="human,human")
    page.evaluate("addEventListener('click', event => window.last = event, { once: true })")
    button(page, "More").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate("""() => {
        const { clientX, clientY, timeStamp } = last;
        const click = new MouseEvent("click", { clientX, clientY, detail: 1, cancelable: true });
        Object.defineProperty(click, "timeStamp", { value: timeStamp + 1000 });
        document.elementFromPoint(clientX, clientY).dispatchEvent(click);
    }""")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_poster_does_not_hold_the_second_tap_for_python(page, site):
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site)
    page.get_by_role("link", name="Play EVL").evaluate(
        "link => link.style = 'position: fixed; left: 110px; top: 200px; z-index: 9'"
    )
    finger = Finger(page)
    finger.twice(page.get_by_role("link", name="Play EVL"))
    assert page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).dataset.unready", finger.place
    )
    held[0].continue_()
    ready(page)
    played(page, 0)
