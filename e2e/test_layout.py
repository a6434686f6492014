"""Every screen at every size; and a finger's drag. Set PARLOUR_SHOTS to a folder for pictures."""

import contextlib
import os
from itertools import pairwise
from pathlib import Path

import pytest

from e2e.playing import PHONE, STILL, played, press, visit
from e2e.screens import EVL, screens
from e2e.support import accessibility_faults

pytestmark = pytest.mark.browser_context_args(**STILL)

SIZES = [(360, 640), (412, 915), (667, 375), (844, 390), (768, 1024), (1024, 768)]
SIZES += [(1280, 720), (1366, 650), (1440, 790), (1920, 1080)]
FAULTS = (Path(__file__).parent / "layout.js").read_text("utf-8")

LOOKS = [("dark", 1280), ("light", 360)]
"""For axe-core. The walk goes on in the last."""

SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, .hit, input, summary")]
    .filter((e) => e.checkVisibility() && !e.matches(".on-focus"))
    .filter((e) => Math.min(e.getBoundingClientRect().width, e.getBoundingClientRect().height) < 24)
    .map((e) => e.id)"""


SET_TOAST = "text => { document.querySelector('#toast').textContent = text }"


@contextlib.contextmanager
def toasting(page, text):
    """A toast goes sooner than a screen's checks end, so put it back for each."""
    gone = text and not page.text_content("#toast")
    if gone:
        page.evaluate(SET_TOAST, text)
    yield
    if gone:
        page.evaluate(SET_TOAST, "")


@pytest.mark.long
def test_every_screen_fits_at_every_size_and_is_accessible_in_both_themes(page, site, relays):
    visit(page, site)
    faults = []
    for name, in_view in screens(page, site, relays[0]):
        toast = page.evaluate("document.querySelector('#toast')?.textContent")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            faults += [f"{name} at {width}x{height}: {f}" for f in page.evaluate(FAULTS, in_view)]
            if folder := os.environ.get("PARLOUR_SHOTS"):
                page.screenshot(path=Path(folder) / f"{name.replace('/', '-')} {width}.png")
        for theme, width in LOOKS:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=theme)
            with toasting(page, toast):
                found = [*accessibility_faults(page), *page.evaluate(SMALL_TARGETS)]
            faults += [f"{name}, {theme}: {fault[:200]}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.browser_context_args(**STILL, **PHONE)
def test_a_finger_drags_a_stack_and_scrolls_from_anywhere_else(page, site):
    page.set_viewport_size({"width": 360, "height": 560})
    visit(page, site, record=EVL.at(14).record(), seats="human,human")
    devtools = page.context.new_cdp_session(page)

    def drag(*cells):
        boxes = [page.locator(f"#cell-{cell}").bounding_box() for cell in cells]
        stops = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
        touch("touchStart", stops[0])
        for (x, y), (to_x, to_y) in pairwise(stops):
            for step in range(1, 9):
                touch("touchMove", (x + (to_x - x) * step / 8, y + (to_y - y) * step / 8))
        touch("touchEnd")

    def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    drag("d1", "c1", "c2")
    assert page.evaluate("scrollY") == 0
    press(page, "Play d1-c1-c2")
    played(page, 15)
    drag("a1", "a4")
    page.wait_for_function("() => scrollY > 0")
