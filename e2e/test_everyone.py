"""By keyboard and by screen reader. test_layout.py runs axe-core on every screen."""

import pytest
from playwright.sync_api import expect

from e2e.playing import (
    STILL,
    go,
    played,
    press,
    saved,
    tap,
    visit,
)

pytestmark = pytest.mark.browser_context_args(**STILL)


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("s => document.activeElement.matches(s)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_both_games_by_keyboard_alone_and_in_words(page, site):
    visit(page, site)
    tab_to(page, '[href*="page=setup&of=evl"]')
    keys(page, "Enter")
    page.wait_for_selector("#do-start")
    for control in ('[data-do="set:seat2:human"]', "#do-start"):
        tab_to(page, control)
        keys(page, "Enter")
    played(page, 0)
    tab_to(page, ".hit")
    keys(page, "Enter", "ArrowRight", "Space", "ArrowLeft", "Enter", "Enter")
    expect(page.locator(":focus-visible")).to_have_accessible_name("d2, Black stack of 2")
    keys(page, "ArrowDown", "Enter", "ArrowUp", "Enter", "ArrowUp", "Enter", "ArrowLeft", "Enter")
    tab_to(page, "#tap-play")
    keys(page, "Enter")
    assert saved(page).moves == ["d2", "e2", "d2", "d1", "d2-d3-c3"]
    expect(page.get_by_role("log")).to_contain_text(
        "Black walked d2 through d3 to c3. White to move."
    )
    expect(page.locator("#cell-c3")).to_be_focused()
    keys(page, "Home")
    expect(page.locator("#cell-a1")).to_be_focused()
    played(page, 5)
    tab_to(page, "#do-read")
    keys(page, "Enter")
    expect(page.get_by_role("log")).to_contain_text("e2, White single; c3, Black single")

    go(page, game="evenglow", seats="human", deck="1 2", seed_card=1)
    tab_to(page, ".hit")
    keys(page, "Enter")
    tab_to(page, "#tap-end")
    keys(page, "Enter")
    expect(page.get_by_role("log")).to_contain_text(
        "You planted vine in moonlight and henbane in sunlight on space 12"
    )
    for control, presses in (
        ("#tap-spin", ["Enter"]),
        ("#keep", ["Enter"]),
        (".hit", ["ArrowRight", "Enter"]),
        ("#tap-end", ["Enter"]),
    ):
        tab_to(page, control)
        keys(page, *presses)
    assert saved(page).moves[1:] == ["draft:HN", "plant:13:H/N"]


def test_settings_reach_the_page(page, site):
    visit(page, site, page="settings")
    for choice in ("theme:dark", "confirm:True", "sounds:True"):
        page.click(f'[data-do="set:{choice}"]')
    go(page, game="evl", seats="human,human")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    tap(page, "c2")
    press(page, "Place here")
    played(page, 1)
