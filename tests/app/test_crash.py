"""An exception that nothing expected."""

import asyncio

import parlour


def raised(tab, **context):
    tab.browser.clock.default_exception_handler = lambda context: None
    tab.window.on_exception(tab.browser.clock, {"exception": ZeroDivisionError("<b>"), **context})


def test_it_is_caught_once_and_the_game_goes_on(visit):
    tab = visit(game="evl", seats="human,bot1")
    tab.tap("c2")
    raised(tab)
    raised(tab, exception=KeyError("a consequence"))
    assert tab.text("[role=alert]").startswith("Your game is safe.")
    tab.press("Copy")
    tab.wait()
    assert tab.platform.clipboard == f"Parlour {parlour.__version__}\nZeroDivisionError: <b>\n"
    tab.press("Carry on")
    tab.wait()
    assert (tab.played, tab.platform.posted, visit.relays) == (2, [], {})


def test_it_does_not_call_a_game_safe_to_reload_that_is_only_in_the_page(visit):
    tab = visit(game="evl", embed="play")
    raised(tab)
    assert tab.text("[role=alert]") == "Your game is safe for as long as this page stays open."


def test_a_future_that_nobody_waits_for_is_no_crash(visit):
    tab = visit(game="evl")
    raised(tab, future=asyncio.Future())
    assert tab.played == 0


def test_settings_show_the_version(visit):
    assert f"Parlour {parlour.__version__}" in visit(page="settings").text()
