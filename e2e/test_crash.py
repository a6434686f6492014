"""An exception in a listener or in a task reaches the player, not just the console."""

import pytest
from playwright.sync_api import expect

from e2e.playing import STILL, played, press, tap, visit
from e2e.support import accessibility_faults, python

pytestmark = pytest.mark.browser_context_args(**STILL)

BREAK_ONCE = """
    from parlour.app.play.{} import {} as broken
    def fail(*_, real=broken.{method}):
        broken.{method} = real
        raise ZeroDivisionError("in {method}")
    broken.{method} = fail
"""


def test_a_fault_says_that_the_game_is_safe_and_play_carries_on(page, site, problems):
    visit(page, site, game="evl", seats="human,bot1")
    for module, name, method, moves in (
        ("controller", "Controller", "tap", 0),
        ("game", "GameReferee", "_bot_moved", 2),
    ):
        python(page, BREAK_ONCE.format(module, name, method=method))
        tap(page, "c2")
        expect(page.get_by_role("alert")).to_contain_text("Your game is safe.")
        assert f"ZeroDivisionError: in {method}" in page.get_by_label("Details").input_value()
        assert not accessibility_faults(page)
        press(page, "Carry on")
        played(page, moves)
    assert sum("ZeroDivisionError" in problem for problem in problems) == 2
    problems.clear()
