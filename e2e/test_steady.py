"""No board moves between two taps, whatever is said and offered round it."""

import pytest
from playwright.sync_api import expect

from e2e.playing import STILL, go, played, press, tap, visit
from e2e.screens import EVL, MIDGAME, named
from parlour.core.note import Note
from parlour.games import GAMES

pytestmark = pytest.mark.browser_context_args(**STILL)

SIZES = [(320, 640), (667, 375), (1440, 900)]
PUZZLE = next(iter(GAMES["evl"].course.puzzles.values()))

PLACES = """selector => [...document.querySelectorAll(selector)].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + scrollX, y + scrollY, width, height].map(Math.round);
})"""
BOARDS = ".table .board"
STEPPING = f"{BOARDS}, .stepper"


def places(page, selector=BOARDS):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        found[width] = page.evaluate(PLACES, selector)
        assert found[width]
    return found


def steady(page, *steps, selector=BOARDS):
    """A step is a button's name, a cell or other target after "@", or a function."""
    before = places(page, selector)
    for step in steps:
        if callable(step):
            step()
        elif step.startswith("@"):
            tap(page, step[1:])
        else:
            press(page, step)
        assert places(page, selector) == before, step


def test_no_board_moves_between_two_taps(page, new_page, site, relays):
    on_one_screen(page, site)
    with_a_friend(page, new_page(), relays[0])
    in_embeds(page, site)


def on_one_screen(page, site):
    game = named(EVL.at(14))
    visit(page, site, record=game.record(), seats="human,human")
    steady(page, "@d1", "@c1", "@c2", "@play", "Previous move", "Start", selector=STEPPING)
    go(page, record=named(EVL).record(), seats="human,human")
    steady(page, "Previous move", "Latest")
    go(page, page="analysis", record=game.record(), kind="diagram", caption="A caption. " * 9)
    steady(page, "@d1", "@cancel", "Previous move", "Publish", "Review", selector=STEPPING)
    go(page, page="learn", of="evl", n=8)
    steady(page, "@a1", "Try again", "Show me", "@play")
    go(page, page="learn", of="evenglow", n=3)
    steady(page, "Show me", "@end")

    page.set_viewport_size({"width": 360, "height": 560})
    go(page, page="learn", of="evenglow", n=4)
    page.evaluate("scrollTo(0, 9999)")
    expect(page.locator(".task")).not_to_be_in_viewport()
    press(page, "Show me")
    expect(page.locator(".task")).to_be_in_viewport(ratio=1)


def with_a_friend(page, guest, relay):
    def join():
        guest.goto(page.get_attribute("[data-invite]", "data-invite"))
        expect(page.locator("[data-invite]")).to_have_count(0)

    def offer():
        tap(guest, "d3")
        press(guest, "Take back")
        expect(page.locator(".offer")).to_be_in_viewport(ratio=1)

    go(page, game="evl", seats="human,friend", relay=relay.url)
    page.wait_for_selector("[data-invite]")
    steady(page, join, "@d2", lambda: played(guest, 1), offer, "Decline")
    guest.close()


def in_embeds(page, site):
    page.goto("about:blank")
    visit(page, site, record=PUZZLE, embed="puzzle")
    steady(page, "@d1", "@e1", "@cancel", "Show the solution")

    noted = named(EVL)
    noted.notes[15] = Note("Too slow, and here is why. " * 6)
    page.goto("about:blank")
    visit(page, site, record=noted.record(), at=14, embed="replay", fit=1)
    steady(page, "Next move", "Start", "Latest", selector=STEPPING)
    go(page, record=named(MIDGAME).record(), at=30, embed="replay", fit=1)
    steady(page, "Next move", "Start", "Latest", selector=STEPPING)
    page.set_viewport_size({"width": 320, "height": 600})
    assert page.locator("#status p").evaluate("p => p.scrollHeight <= p.clientHeight")
