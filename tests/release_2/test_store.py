"""All that release 2 kept opens whole, whether it is in the store or comes from a backup.

store-guide.json says which key is which, and holds the devices of the friends.
"""

import json

import pytest

import parlour
from tests.app.fakes import Disk
from tests.release_2.support import check_holds, field, pressed
from tests.support import FOLDER, release_2

STORE, GUIDE = release_2("store"), release_2("store-guide")
KEYS = GUIDE["keys"]
ADDRESS_KEYS = {"game": "saved", "study": "study", "sheet": "sheet"}


@pytest.fixture(params=["store", "backup"])
def tab(visit, request):
    if request.param == "store":
        visit.disk.update(STORE)
        return visit()
    tab = visit(page="games")
    tab.drop("backup.zip", (FOLDER / "fixtures" / "release-2" / "backup.zip").read_bytes())
    tab.wait(1)
    tab.go("#")
    return tab


def about(name):
    return json.loads(STORE[f"parlour:about:game:{KEYS[name]}"])


def value(tab, label):
    return tab.value(field(tab, label))


def test_every_record_opens_and_is_still_kept(tab):
    for name, record in STORE.items():
        _, kind, *key = name.split(":")
        if kind in ADDRESS_KEYS:
            tab.go(**{ADDRESS_KEYS[kind]: key[0]})
            assert not tab.all(".problem [role=alert]")
            check_holds(parlour.load(tab.disk[name]), record)
            if kind != "sheet":
                check_holds(tab.match, record)


def test_my_games_keeps_its_order_names_and_dates(tab):
    tab.go(page="games")
    tab.wait(1)
    assert [link["href"] for link in tab.all("a.entry")] == GUIDE["listed"]
    assert all("29 Dec 2026" in entry for entry in tab.texts("a.entry"))
    tab.press("Older")
    assert "Sunday with Ma" in tab.texts("a.entry")[-1]


def test_what_was_undone_can_be_redone(tab):
    tab.go(saved=KEYS["undone"])
    tab.press("Redo")
    assert tab.match.moves == ["c2", "e3", "c2"]


def test_a_game_that_has_been_analysed_goes_on_as_assisted(tab):
    tab.go(saved=KEYS["helped"])
    tab.type("a1")
    assert (tab.match.moves, "Assisted" in tab.match.tags) == (["d2", "d3", "a1"], True)


def test_a_games_analysis_and_review_are_there_without_more_thought(tab):
    tab.go(page="analysis", saved=KEYS["reviewed"])
    check_holds(tab.match, about("reviewed")["analysis"])
    assert value(tab, "Comment") == "This would have won."
    tab.press("Review")
    assert ("100%" in tab.text(".story"), "66%" in tab.text(".story")) == (True, True)
    assert not tab.platform.asked


def test_a_study_is_as_it_was_left_with_the_words_of_each_figure(tab):
    tab.go(study=KEYS["study"])
    assert (tab.played, value(tab, "Caption")) == (4, "White is late")
    assert value(tab, "Alt text") == "Four pieces"
    assert {"Publish", "Replay", "Dark", "Large"} <= pressed(tab)
    assert [option["value"] for option in tab.all("option[selected]")] == ["4"]
    tab.press("Puzzle")
    assert "Win in 2" in pressed(tab)
    tab.press("Play")
    assert [option["value"] for option in tab.all("option[selected]")] == ["bot4"]
    tab.go(study=KEYS["study"], at=1)
    assert value(tab, "Caption") == "The opening"
    tab.go(study=KEYS["gardens"])
    assert [option["value"] for option in tab.all("option[selected]")] == ["2s"]


def test_an_unfinished_edit_and_paste_are_still_there(tab):
    tab.go(study=KEYS["editing"])
    assert "Black" in tab.all('[data-cell="g4"]')[0]["aria-label"]
    tab.press("Cancel", "Start from")
    assert value(tab, "A record") == "Half a rec"


def test_the_score_sheet_the_box_and_its_open_form(tab):
    tab.go(sheet=KEYS["sheet"])
    assert tab.texts(".pad .total") == ["3", "15"]
    tab.press("House rules")
    assert tab.texts(".changes li") == ["Points for a Mix potion 4 instead of 3"]
    tab.press("Keep mine")
    tab.reload()
    assert tab.texts("#changes li") == ["Points for a Mix potion 3 instead of 2"]
    tab.go(page="setup", of="evenglow")
    tab.press("Start the game")
    assert tab.match.current.edition.points == (1, 3, 3)
    assert (len(tab.match.seats), tab.match.rule_tags["Variant"]) == (3, "family")


def test_the_last_set_up(tab):
    tab.go(page="setup", of="evl")
    tab.press("Start the game")
    match = tab.match
    assert (match.rule_tags["Target"], match.level(1), match.tags["Seat2"]) == ("4", 4, "Zoë")


def test_settings_apply(tab):
    assert tab.platform.theme == "dark"
    tab.go(game="evl", seats="human,human")
    tab.tap("c2")
    assert (tab.played, tab.all(".board text")) == (0, [])
    tab.go(page="analysis", game="evl")
    assert "Coach" not in pressed(tab)
    tab.go(game="evl", seats="human,friend")
    tab.wait(1)
    assert tab.match.tags["Seat1"] == "Zoë"
    assert "three.invalid" in tab.all("[data-invite]")[0]["data-invite"]
    kept, old = (json.loads(disk["parlour:settings"]) for disk in (tab.disk, STORE))
    assert kept.items() >= old.items()


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_progress(tab, game):
    tab.go(page="learn", of=game)
    assert [a["href"] for a in tab.all("a.done")] == [f"#page=learn&of={game}&n=2"]
    tab.go(page="puzzles", of=game)
    third = list(release_2("courses")[game]["puzzles"])[2]
    assert [a["href"] for a in tab.all("a.done")] == [f"#puzzle={third}"]


def test_the_days_keep_their_scores_and_their_games(tab):
    tab.go(page="daily")
    [day] = tab.all("a.done")
    assert (day["href"], day.b.text, "81" in day.text) == ("#daily=2026-12-29", "8", True)
    for date, name in (("2026-12-29", "daily"), ("2026-12-25", "daily_begun")):
        tab.go(daily=date)
        check_holds(tab.match, STORE[f"parlour:game:{KEYS[name]}"])


@pytest.mark.parametrize(
    ("name", "move", "moves"),
    [("live", "a1", "d2 d3 a1"), ("rematched", "a1", "c2 e3 a1"), ("unsent", None, "d2 d3 a1")],
)
def test_a_game_with_a_friend_goes_on(tab, visit, name, move, moves):
    device = GUIDE["friends"][name]
    friend = visit(device["address"], disk=Disk(device["store"]))
    if move:
        tab.go(saved=KEYS[name])
        tab.type(move)
    tab.wait(1)
    assert friend.match.moves == moves.split()
    friend.type("g4")
    tab.go(saved=KEYS[name])
    tab.wait(1)
    assert tab.match.moves == [*moves.split(), "g4"]


def test_a_finished_game_with_a_friend_can_be_reviewed_or_played_again(tab):
    tab.go(saved=KEYS["finished"])
    assert (tab.match.resigned, len(tab.controls("Rematch"))) == (2, 1)
    tab.press("Review")
    assert (tab.match.moves, "Review" in pressed(tab)) == (["d2", "d3"], True)


def test_the_bin_gives_back_a_game_with_its_name(visit):
    visit.disk.update(STORE)
    [binned] = (json.loads(text) for key, text in STORE.items() if ":bin:" in key)
    tab = visit(page="games")
    tab.press("Bin", "Restore: Thrown away")
    tab.go(saved=KEYS["binned"])
    check_holds(tab.match, binned["text"])
    assert tab.texts("h1") == ["Thrown away"]


def test_an_import_that_was_cut_short_is_still_reported(visit):
    visit.disk.update(STORE)
    assert "1 of 3" in visit(page="games").text(".notice")
