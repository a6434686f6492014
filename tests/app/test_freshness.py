"""What one tab shows after another has changed things."""

import pytest

TWO_PEOPLE = {"game": "evl", "seats": "human,human"}


def wake(tab):
    """As a tab that was frozen, and was told of nothing."""
    tab.unheard.clear()
    tab.window.woke()


@pytest.mark.parametrize("more", ["", "&page=analysis"])
def test_a_board_that_wakes_shows_the_moves_made_meanwhile(visit, more):
    awake = visit(**TWO_PEOPLE)
    awake.tap("c2")
    asleep = visit(awake.platform.address() + more)
    awake.type("e3")
    wake(asleep)
    assert asleep.match.moves == ["c2", "e3"]


def test_a_score_sheet_that_wakes_shows_the_points_typed_meanwhile(visit):
    awake = visit(page="scorer")
    awake.fill("H1", "4")
    asleep = visit(awake.platform.address())
    awake.fill("H1", "9")
    wake(asleep)
    assert asleep.value("H1") == "9"


def test_setting_up_offers_a_box_that_was_matched_in_another_tab(visit):
    setup = visit(page="setup", of="evenglow")
    assert not setup.controls("Standard rules")
    visit(page="rules", of="evenglow").tap("chaos:1")
    setup.wait()
    assert setup.controls("Standard rules")


def test_my_games_drops_a_question_that_another_tab_has_settled(visit):
    visit(**TWO_PEOPLE, title="One").tap("c2")
    asking, other = visit(page="games"), visit(page="games")
    asking.press("Rename One")
    other.press("Delete One")
    asking.wait()
    assert not asking.all("dialog")
    asking.press("Bin", "Empty the bin")
    other.press("Bin", "Empty the bin", "Delete for good")
    asking.wait()
    assert not asking.all("dialog")
