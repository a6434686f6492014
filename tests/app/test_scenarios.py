"""Scenarios on the screen, and what earns their stars."""

import datetime
import json

import pytest

from parlour.app import dates
from parlour.app.storage.journal import Finished, Rated
from parlour.evenglow import GAME
from parlour.match import Match
from tests.app.fakes import Disk, FakePlatform
from tests.support import FOLDER, fill_up

PROOFS = json.loads((FOLDER / "fixtures" / "scenario-games.json").read_text("utf-8"))
ID = "window-box"
AIMS = GAME.scenarios[ID].aims
GAMES = [moves.split() for moves in PROOFS[ID]]


@pytest.fixture(autouse=True)
def still(visit):
    visit.disk["parlour:settings"] = '{"motion": "off"}'


def game(moves, **tags):
    match = Match(GAME, {**GAME.scenarios[ID].rule_tags, "Scenario": ID, **tags})
    for move in moves:
        match.play(move)
    return match


def met(*games):
    return [any(aim.is_met(game(moves).current) for moves in games) for aim in AIMS]


def earned(tab):
    """As the list shows them."""
    there = tab.browser.open(page="scenarios", disk=tab.disk)
    return ["earned" in star["class"] for star in there.all(".scenarios li:first-child .star")]


def finish(tab, moves=GAMES[0]):
    tab.type(*moves[tab.played :])


def test_home_leads_to_a_list_that_says_whose_they_are(visit):
    tab = visit()
    tab.press("Scenarios")
    assert len(tab.all(".scenarios .figure")) == 12
    assert "Parlour’s own, not the publisher’s" in tab.text()
    tab.press("Play Window Box")
    assert tab.texts(".goals-line .goals li > span:last-of-type") == [aim.text for aim in AIMS]
    tab.press("Begin")
    assert not tab.all(".goals-line .goals")
    assert not visit.disk.records()


def test_an_unknown_id_is_named(visit):
    tab = visit(scenario="moat")
    assert 'There is no scenario called "moat"' in tab.text()
    tab.press("All scenarios")
    assert tab.text("h2") == "0 of 36 stars"


def test_the_figures_follow_a_planting_before_it_is_played(visit):
    tab = visit(scenario=ID)
    assert tab.texts("#goals b")[2] == "0/4"
    tab.type("draft:VH")
    tab.tap("1m1")
    figures = {tab.texts("#goals b")[2]}
    tab.click(tab.all('[data-tap="exchange"]')[0])
    assert figures | {tab.texts("#goals b")[2]} == {"0/4", "2/4"}


def test_stars_add_up_over_tries_and_are_no_result_and_no_rating(visit):
    first, second = next((a, b) for a in GAMES for b in GAMES if not all(met(a)) and all(met(a, b)))
    tab = visit(scenario=ID)
    finish(tab, first)
    assert earned(tab) == met(first)
    assert "You earned two new stars." in tab.status
    tab.press("Try again")
    finish(tab, first)
    assert tab.status.endswith("No new star this time.")
    tab.press("Try again")
    finish(tab, second)
    tab.reload()
    assert tab.status.endswith("You earned one new star.")
    tab.press("Next")
    assert tab.text("h1") == list(GAME.scenarios.values())[1].name
    tab.go(page="progress")
    assert "3 of 36 Scenario stars" in tab.texts(".tallies a")
    assert not any(tab.window.app.journal.entries(kind, GAME.key) for kind in (Finished, Rated))


def test_the_latest_try_resumes_until_it_is_over(visit):
    tab = visit(scenario=ID)
    tab.type(*GAMES[0][:2])
    tab.press("Back")
    assert tab.texts(".badge") == ["In play"]
    tab.press("Continue Window Box")
    assert tab.played == 2
    tab.press("Start again")
    tab.back()
    assert tab.played == 2
    tab.press("Start again")
    finish(tab)
    assert visit(scenario=ID).played == 0


@pytest.mark.parametrize(
    ("help", "yes"), [(["Undo"], "Take it back"), (["Hint"], "Show the hint")], ids=str
)
def test_help_asks_once_and_then_the_try_earns_nothing(visit, help, yes):
    tab = visit(scenario=ID)
    tab.type(*GAMES[0][:2])
    tab.press(*help)
    assert "will earn no stars" in tab.text("dialog")
    tab.press(yes)
    tab.wait()
    assert "earns no new stars" in tab.text(".goals")
    tab.reload()
    tab.type(*GAMES[0][tab.played : 4])
    tab.press(*help)
    assert not tab.all("dialog")
    tab.reload()
    finish(tab)
    assert tab.status.endswith("This try had help, so it earns no new stars.")
    assert not any(earned(tab))


def test_the_analysis_board_is_help_and_declining_costs_nothing(visit):
    for answer, stars in (("Analyse it", [False] * 3), ("Back to the game", met(GAMES[0]))):
        tab = visit(scenario=ID, again=1)
        tab.type(*GAMES[0][:2])
        address = tab.platform.address()
        tab.press("More", "Analysis board")
        assert "will earn no stars" in tab.text()
        tab.press(answer)
        tab.go(address)
        finish(tab)
        assert earned(tab) == stars


def test_with_every_star_help_is_free(visit):
    tab = visit()
    for moves in GAMES:
        tab.go(scenario=ID)
        finish(tab, moves)
    tab.press("Try again", "Hint")
    assert not tab.all("dialog")


def test_resigning_earns_nothing_even_with_a_goal_met(visit):
    moves = next(moves for moves in GAMES if any(met(moves[:-2])))
    tab = visit(scenario=ID)
    tab.type(*moves[:-2])
    tab.press("More", "Resign")
    assert "will earn no stars" in tab.text("dialog")
    tab.press("Resign")
    assert tab.status.endswith("You resigned, so this try earns no stars.")
    assert not tab.all(".met")
    tab.press("Undo")
    finish(tab, moves)
    assert not any(earned(tab))


def test_a_review_or_undo_after_the_end_takes_no_star_away(visit):
    tab = visit(scenario=ID)
    finish(tab)
    said = tab.status
    tab.press("Review")
    tab.back()
    tab.press("Undo", "Redo")
    assert (tab.status, earned(tab)) == (said, met(GAMES[0]))


@pytest.mark.parametrize("left", [0, 2])
def test_a_friends_game_earns_nothing_and_is_not_resumed(visit, left):
    tab = visit(record=game(GAMES[0][: len(GAMES[0]) - left]).record())
    assert visit(scenario=ID).played == 0
    finish(tab)
    assert "no stars" in tab.status
    tab.press("Undo", "Redo")
    assert not any(earned(tab))
    tab.press("Try again" if left else "Play it yourself")
    finish(tab)
    assert earned(tab) == met(GAMES[0])


@pytest.mark.parametrize("tags", [{"RivalScore": "1"}, {"Scenario": "moat"}])
def test_a_tag_alone_makes_no_scenario(visit, tags):
    tab = visit(record=game([], **tags).record())
    tab.type(*GAMES[0][:2])
    assert visit(scenario=ID).played == 0
    finish(tab)
    assert not tab.all(".goals")
    assert not any(earned(tab))


def test_stars_outlast_their_games_and_merge_through_a_backup(visit):
    first, second = next((a, b) for a in GAMES for b in GAMES if not all(met(a)) and all(met(a, b)))
    phone, laptop = visit(scenario=ID), visit(scenario=ID, disk=Disk())
    finish(laptop, first)
    finish(phone, second)
    phone.go(page="games")
    phone.click(phone.all('[data-do^="delete:"]')[0])
    phone.press("Back up")
    laptop.go(page="games")
    laptop.drop(*phone.platform.downloads.popitem())
    laptop.wait()
    assert not visit.disk.records()
    assert (earned(phone), earned(laptop)) == (met(second), [True] * 3)


def test_a_second_tab_follows_and_midnight_changes_nothing(visit, monkeypatch):
    tab = visit(scenario=ID)
    tab.type(*GAMES[0][:2])
    other, listed = visit(scenario=ID), visit(page="scenarios")
    tomorrow = dates.today() + datetime.timedelta(1)
    monkeypatch.setattr(dates, "today", lambda: tomorrow)
    tab.wait(61)
    finish(other)
    tab.wait()
    assert tab.status == other.status
    assert listed.text("h2") == f"{sum(met(GAMES[0]))} of 36 stars"


def test_stars_wait_for_room_in_a_full_store(visit):
    tab = visit(scenario=ID)
    fill_up(visit.disk)
    finish(tab)
    tab.reload()
    assert tab.warned
    assert "You earned" in tab.status
    visit.disk.quota = None
    tab.go("#")
    assert earned(tab) == met(GAMES[0])


def test_in_a_post_it_is_a_plain_game(visit):
    assert "cannot be embedded" in visit(scenario=ID, embed="play").text()
    tab = visit(record=game([]).record(), embed="play")
    finish(tab)
    assert not tab.all(".goals")
    assert not any(earned(tab))


def test_a_saved_try_waits_for_the_rest_of_the_code(visit, monkeypatch):
    tab = visit(scenario=ID)
    tab.type(*GAMES[0][:2])
    with monkeypatch.context() as early:
        early.setattr(FakePlatform, "has_all_code", lambda _: False)
        tab.reload()
        assert "Setting the table" in tab.text()
    tab.window.route()
    finish(tab)
    assert earned(tab) == met(GAMES[0])
