"""The progress page, and mistakes that come back."""

import datetime
import time

import pytest

from parlour.app import dates
from parlour.app.progress import mistakes
from tests.app.fakes import Disk
from tests.app.rated import game_won_by, play_to, resign, win

BLUNDER = ["d2", "d3", "d2", "d3", "b2", "d3-d2-c2"]


@pytest.fixture
def pass_days(monkeypatch):
    now = [datetime.datetime(2026, 12, 1, 12).timestamp()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(dates, "today", lambda: datetime.date.fromtimestamp(now[0]))

    def later(days):
        now[0] += days * 86_400

    return later


@pytest.fixture
def tab(visit, pass_days, monkeypatch):
    """After a game that was lost here, and its review."""
    monkeypatch.setattr(mistakes, "PER_GAME", 1)
    tab = visit(game="evl", seats="human,bot1")
    play_to(tab, BLUNDER)
    resign(tab)
    tab.go(page="progress")
    tab.press("Review it")
    tab.wait(30)
    return tab


def is_due(tab):
    tab.go("#")
    return bool(tab.all('[href="#page=mistakes"]'))


def solve(tab):
    tab.type(*map(str, tab.window.screen.task.better))
    assert tab.status.startswith("Yes!")


def test_a_newcomer_is_sent_to_the_lessons_and_told_whose_scale_it_is(visit):
    tab = visit(page="progress")
    assert "has not been measured against people" in tab.text()
    assert [figure["data-games"] for figure in tab.all("[data-rating]")] == ["0", "0"]
    tab.press("Learn EVL")
    assert tab.text("h1") == "Learn EVL"


def test_a_review_gives_the_page_an_accuracy_that_leads_back_to_it(tab):
    accuracy = round(tab.window.screen.reviewing.review.accuracy(1))
    tab.go(page="progress")
    tab.press(f"{accuracy}% on 1 December 2026")
    assert tab.all(".graph")


def test_a_mistake_comes_back_after_a_day_a_week_and_a_month_until_it_is_solved(tab, pass_days):
    for wait, remark in ((1, "in a week"), (7, "in a month"), (30, "in a month")):
        pass_days(wait - 1)
        assert not is_due(tab)
        pass_days(1)
        assert is_due(tab)
        tab.go(page="mistakes")
        assert (tab.played, tab.text(".task")) == (4, "Move 3: b2 was played. Find better.")
        tab.type("b2")
        tab.press("Try again")
        solve(tab)
        assert remark in tab.text()
    pass_days(30)
    tab.go(page="progress")
    tab.press("Try again")
    solve(tab)
    pass_days(365)
    assert not is_due(tab)
    tab.go(page="mistakes")
    assert "nothing to try again" in tab.text()


def test_a_mistake_that_another_tab_missed_is_said_to_come_back(tab, visit, pass_days):
    pass_days(1)
    one, other = visit(page="mistakes"), visit(page="mistakes")
    one.press("Show the answer")
    solve(other)
    assert "comes back in a week" in other.text()


def test_a_loss_that_was_undone_and_won_is_not_offered_for_review(visit):
    tab = visit(game="evl", seats="human,bot1")
    play_to(tab, game_won_by(1)[:2])
    resign(tab)
    assert visit(page="progress").controls("Review it")
    tab.press("Undo")
    win(tab)
    assert not visit(page="progress").controls("Review it")


def test_a_mistake_is_in_the_backup_and_goes_with_its_game(tab, visit, pass_days):
    pass_days(1)
    tab.go(page="games")
    tab.wait()
    tab.press("Back up")
    laptop = visit(disk=Disk(), page="games")
    laptop.drop(*tab.platform.downloads.popitem())
    tab.click(tab.all('[data-do^="delete:"]')[0])
    tab.wait()
    assert (is_due(tab), is_due(laptop)) == (False, True)
    laptop.go(page="mistakes")
    solve(laptop)


def test_a_mistake_outlasts_undo(tab, pass_days):
    tab.press("Back", "Undo", "Undo")
    tab.type("a1")
    pass_days(1)
    tab.go(page="mistakes")
    assert tab.match.moves == BLUNDER[:4]


def test_a_friends_mistakes_do_not_come_back(visit, pass_days):
    tab = visit(record=f'[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] {" ".join(BLUNDER)}')
    tab.press("Review")
    tab.wait(30)
    assert tab.all(".costly")
    pass_days(1)
    assert not is_due(tab)
