"""Which games the rating takes, when, and what is offered next."""

import pytest

import parlour
from parlour.games import GAMES
from tests.app.fakes import Disk
from tests.app.rated import game_won_by, past_the_free_turns, rating, resign, results, win
from tests.support import fill_up, played

AGAINST_BOT = {"game": "evl", "seats": "human,bot2"}
START = GAMES["evl"].ladder.ratings[2]


def offered(tab, game="evl"):
    home = tab.browser.open("#", disk=tab.disk)
    return home.all(f'[data-next="{game}"]')[0]["href"].partition("seats=")[2]


def test_a_win_raises_the_rating_and_leads_to_a_stronger_bot_with_the_other_colour(visit):
    tab = visit()
    assert (offered(tab), rating(tab)) == ("human,bot2", (START, 0))
    tab.press("Play EVL")
    win(tab)
    now, games = rating(tab)
    assert (now > START + 100, games) == (True, 1)
    assert tab.status.endswith(f"Your rating rose by {now - START} to {now}.")
    level = offered(tab).removeprefix("bot").removesuffix(",human")
    tab.press(f"Play level {level}")
    assert float(level) == tab.match.level(1) > 2
    win(tab)
    assert (offered(tab)[:6], rating(tab)[1], rating(tab, "evenglow")[1]) == ("human,", 2, 0)
    assert results(tab) == [["Level 2", "1", "0", "0"], [f"Level {level}", "1", "0", "0"]]


def test_a_result_counts_once_and_outlasts_its_game(visit):
    tab = visit(**AGAINST_BOT)
    win(tab)
    before = rating(tab), results(tab)
    tab.reload()
    tab.press("Undo", "Redo")
    tab.go(page="games")
    tab.wait()
    tab.click(tab.all('[data-do^="delete:"]')[0])
    assert (visit.disk.records(), (rating(tab), results(tab))) == ([], before)


@pytest.mark.parametrize(("help", "yes"), [("Hint", "Show the hint"), ("Undo", "Take it back")])
def test_early_help_is_asked_about_once_and_makes_the_game_unrated(visit, help, yes):
    tab = visit(**AGAINST_BOT)
    tab.tap("c2")
    tab.wait()
    tab.press(help)
    assert "will not count towards your rating" in tab.text("dialog")
    tab.press("Play on without")
    assert (tab.played, "Assisted" in tab.match.tags, tab.text(".saved")[:6]) == (
        2,
        False,
        "Rated.",
    )
    tab.press(help, yes)
    tab.wait()
    tab.press("Hint")
    assert (tab.all("dialog"), "Assisted" in tab.match.tags) == ([], True)
    tab.type("g4")
    resign(tab)
    assert (rating(tab), tab.status[-24:]) == ((START, 0), "This game was not rated.")


LATE_WAYS_OUT = {
    "hint": ("Hint", "Show the hint"),
    "undo": ("Undo", "Take it back"),
    "evaluation": ("More", "Live evaluation", "Show the evaluation"),
    "analysis": ("More", "Analysis board", "Analyse it"),
    "resigning": ("More", "Resign", "Resign"),
}


@pytest.mark.parametrize("presses", LATE_WAYS_OUT.values(), ids=LATE_WAYS_OUT)
def test_later_help_or_resigning_is_a_loss_at_that_moment(visit, presses):
    tab = visit(**AGAINST_BOT)
    past_the_free_turns(tab)
    tab.press(*presses[:-1])
    assert ("as a loss" in tab.text("dialog, main"), rating(tab)) == (True, (START, 0))
    tab.press(presses[-1])
    now, games = rating(tab)
    assert (now < START, games) == (True, 1)


def test_a_win_after_later_help_stays_a_loss(visit):
    tab = visit(**AGAINST_BOT)
    past_the_free_turns(tab)
    tab.press("Hint", "Show the hint")
    before = rating(tab)
    win(tab)
    assert (rating(tab), "Help made it a loss." in tab.status) == (before, True)
    assert results(tab) == [["Level 2", "0 +1*", "0", "0"]]


def test_a_game_left_unfinished_waits_and_deleting_it_is_a_loss(visit):
    past_the_free_turns(tab := visit(**AGAINST_BOT))
    tab.go(page="games")
    tab.wait()
    tab.click(tab.all('[data-do^="delete:"]')[0])
    tab.press("Keep it")
    assert rating(tab) == (START, 0)
    tab.click(tab.all('[data-do^="delete:"]')[0])
    tab.press("Delete it")
    lost = rating(tab)
    assert (lost[0] < START, lost[1]) == (True, 1)
    tab.click(tab.all('[data-do^="restore:"]')[0])
    tab.click(tab.all("a.entry")[0])
    win(tab)
    assert rating(tab) == lost


@pytest.mark.parametrize(
    "keys",
    [{"target": 1}, {"seats": "human,human"}, {"embed": "play"}, {"record": '[Game "EVL"] a1 b1'}],
)
def test_other_games_are_not_rated_and_ask_nothing(visit, keys):
    tab = visit(**AGAINST_BOT | keys)
    tab.tap("c2")
    tab.wait()
    tab.press("Undo")
    assert (tab.all("dialog"), "Assisted" in tab.match.tags) == ([], True)


def test_a_friends_finished_game_is_not_mine(visit):
    tab = visit(record=played("evl", " ".join(game_won_by(1)), bot2=4).record())
    assert ("You" in tab.text(), "rated" in tab.status) == (False, False)
    tab.press("Undo", "Redo")
    assert (rating(tab), results(tab)) == ((START, 0), [])


def test_a_friends_game_that_i_finish_is_a_result_with_help(visit):
    moves = game_won_by(1)
    tab = visit(record=played("evl", " ".join(moves[:-1]), bot2=4).record())
    tab.type(moves[-1])
    assert (rating(tab), results(tab)) == ((START, 0), [["Level 4", "0 +1*", "0", "0"]])


def test_two_devices_come_to_the_same_rating(visit):
    phone, laptop = visit(**AGAINST_BOT), visit(disk=Disk(), **AGAINST_BOT)
    win(phone)
    past_the_free_turns(laptop)
    resign(laptop)
    for tab in (phone, laptop):
        tab.go(page="games")
        tab.press("Back up")
    for tab, other in ((phone, laptop), (laptop, phone), (phone, laptop)):
        tab.drop(*next(iter(other.platform.downloads.items())))
        tab.wait()
    assert rating(phone) == rating(laptop)
    assert (rating(phone)[1], results(phone)) == (2, [["Level 2", "1", "0", "1"]])


def test_a_result_in_a_full_store_is_kept_when_there_is_room(visit):
    tab = visit(**AGAINST_BOT)
    past_the_free_turns(tab)
    fill_up(visit.disk)
    resign(tab)
    assert (tab.warned, "Your rating fell" in tab.status) == (True, True)
    visit.disk.quota = None
    tab.go(page="games")
    tab.wait(10)
    assert rating(tab)[1] == 1


def test_an_evenglow_game_against_one_bot_is_rated(visit):
    tab = visit()
    tab.press("Play Evenglow")
    while tab.match.end.turn <= 6:
        tab.type(parlour.best_move(tab.match, 1))
        tab.wait()
    resign(tab)
    assert (rating(tab, "evenglow")[1], rating(tab)[1]) == (1, 0)
    assert offered(tab, "evenglow") == "bot1,human"
