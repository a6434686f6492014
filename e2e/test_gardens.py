"""Evenglow's gardens are large, and hold still."""

import parlour
from e2e.playing import go, tap, visit
from tests.support import by_bots

NAMES = {"seat1": "Alexandra Johnson", "seat2": "Christopher Williams"}
SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1440, 900), (1920, 1080), (2560, 1440)]

SPACES = """() => ["m1", "s24"].map((name) => {
    const { x, y, width } = document.querySelector(`[data-cell=${name}]`).getBoundingClientRect();
    return { x: x + scrollX, y: y + scrollY, width };
})"""


def spaces(page):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        found[width] = page.evaluate(SPACES)
    return found


def test_the_gardens_grow_with_the_window_and_keep_their_place_through_a_turn(page, site):
    visit(page, site)
    for players in (2, 4):
        match = by_bots(parlour.new("evenglow", players=players, seed=3, **NAMES), turns=5)
        go(page, record=match.record(), seats=",".join(["human"] + ["bot5"] * (players - 1)))
        page.wait_for_selector(".keep")
        drafting = spaces(page)
        widths = {window: found[0]["width"] for window, found in drafting.items()}
        assert widths[390] >= 44
        assert 77 <= widths[1440] < widths[1920] < widths[2560]

        tap(page, "keep:0", f"1m{match.current.spaces()[0] + 1}")
        assert spaces(page) == drafting
        # With the worker's questions unsent, the bot's turn lasts while it is measured.
        page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
        tap(page, "end")
        page.wait_for_selector(".status.thinking")
        assert spaces(page) == drafting
