"""Score sheets, as records in the library."""

import pytest

import parlour
from tests.app.house import match_box


def totals(tab):
    return tab.texts(".pad .total")


def entered(visit):
    tab = visit(page="scorer")
    tab.tap("brush:N", "1m1", "1m2", "1m3", "seat:2")
    fill(tab, transmute2="1", chaos2="1")
    assert totals(tab) == ["3", "5"]
    return tab


def test_family_scoring_outlasts_a_reload_and_keeps_the_potions_aside(visit):
    tab = entered(visit)
    tab.tap("family")
    tab.reload()
    assert totals(tab) == ["3", "0"]
    assert parlour.load(*visit.disk.records("sheet")).winners() == [1]
    tab.tap("family")
    assert totals(tab) == ["3", "5"]


def test_long_names_are_shortened_in_the_verdict_but_shared_whole(visit):
    tab, names = visit(page="scorer"), ["Alexandra Johnson-Featherstonehaugh", "Bo"]
    fill(tab, Seat1=names[0], Seat2=names[1], V1="9", V2="9")
    assert tab.text(".verdict") == "Alexandra Johnson-Fea… and Bo share the win on 9 points."
    assert f"{names[0]} and Bo share the win" in tab.window.screen.tool.result()


def test_a_player_who_left_comes_back_and_undo_shows_what_it_changes(visit):
    tab = entered(visit)
    tab.tap("players:-1", "seat:1", "players:1")
    assert totals(tab) == ["3", "5"]
    tab.press("Undo", "Undo", "Undo")
    assert (totals(tab), tab.controls("Player 2 3")[0]["aria-pressed"]) == (["3", "3"], "true")
    tab.press("Redo")
    assert totals(tab) == ["3", "5"]


def test_a_new_game_leaves_the_last_in_my_games_and_keeps_the_box(visit):
    tab = entered(visit)
    match_box(tab, "chaos:1")
    tab.press("New game")
    fill(tab, chaos2="1")
    assert totals(tab) == ["0", "3"]
    tab.go(page="games")
    assert tab.texts(".entry span") == ["Player 1: 0, Player 2: 3", "Player 1: 3, Player 2: 6"]
    tab.go(page="scorer", of="evenglow")
    assert totals(tab) == ["0", "3"]


def test_two_tabs_follow_each_other(visit):
    one, other = entered(visit), visit(page="scorer")
    fill(one, undo2="1")
    other.wait()
    other.tap("seat:1")
    one.reload()
    assert totals(one) == totals(other) == ["3", "9"]


def test_near_misses_read_well(visit):
    tab = visit(page="scorer")
    tab.tap("brush:E", "1m6", "1m7", "1m8", "1m12", "1m13")
    assert "5 elderberries: none on the perimeter" in tab.text(".misses")


def fill(tab, **fields):
    for field, text in fields.items():
        tab.fill(field, text)


def test_the_pad_takes_names_and_typed_points_and_keeps_them(visit):
    tab = visit(page="scorer")
    fill(tab, Seat1="Zoë <b>", V1="3+4", L1=" \uff18 ", Seat2="Ma", H2="12", transmute2="1")
    tab.reload()
    assert (totals(tab), tab.value("V1")) == (["15", "15"], "7")
    assert tab.text(".verdict") == "Ma wins on 15 points, with more potions."
    tab.go(page="games")
    assert tab.texts(".entry span") == ["Zoë <b>: 15, Ma: 15"]
    tab.go(page="scorer")
    tab.press("New game")
    assert (totals(tab), tab.value("Seat2")) == (["0", "0"], "Ma")


def test_unused_potions_break_a_tie_and_otherwise_it_is_shared(visit):
    tab = visit(page="scorer")
    fill(tab, chaos1="1", chaos2="1")
    assert tab.text(".verdict") == "Player 1 and Player 2 share the win on 2 points."
    fill(tab, used1="1")
    assert tab.text(".verdict") == "Player 2 wins on 2 points, with more unused potions."


@pytest.mark.parametrize(("field", "text"), [("V1", "7a"), ("V1", "-1"), ("used1", "3")])
def test_what_cannot_go_on_the_pad_is_refused_and_stays_in_its_field(visit, field, text):
    tab = visit(page="scorer")
    fill(tab, V1="7", **{"H1": "1"})
    tab.fill(field, text)
    assert (totals(tab), tab.value(field), len(tab.all(".launch .notice"))) == (["8", "0"], text, 1)


@pytest.mark.parametrize("tile_first", [False, True])
def test_typed_points_count_over_tiles_and_say_so_until_the_tiles_are_chosen(visit, tile_first):
    tab = visit(page="scorer")
    tab.tap(*["1m1"] * tile_first)
    fill(tab, V1="9", H1="2")
    tab.tap(*["1m1"] * (not tile_first))
    tab.reload()
    said = "Player 1’s vine counts as the 9 typed. Its tiles score 1."
    assert (totals(tab), tab.value("V1"), tab.text(".overruled p")) == (["11", "0"], "9", said)
    tab.press("Count the tiles")
    assert (totals(tab), tab.value("V1"), tab.all(".overruled")) == (["3", "0"], "", [])
    tab.press("Undo")
    assert (totals(tab), tab.value("V1")) == (["11", "0"], "9")


def test_a_shared_result_opens_the_sheet_and_leaves_the_readers_box_alone(visit):
    tab = entered(visit)
    tab.press("Share")
    tab.wait()
    *words, url = tab.platform.clipboard.splitlines()
    assert words == ["Evenglow: Player 2 wins on 5 points.", "Player 1 3, Player 2 5"]
    visit.disk.clear()
    assert (totals(visit(url[url.index("#") :])), visit.disk) == (["3", "5"], {})


def cell(tab, name):
    return tab.all(f"#cell-{name}")[0]["aria-label"]


def test_the_box_outlasts_a_reload_and_other_stems_spoil_no_tile(visit):
    tab = visit(page="scorer")
    tab.tap("brush:L", *["1m1"] * 6)
    before = cell(tab, "m1")
    match_box(tab, "L:2", "L:3")
    assert cell(tab, "m1") != before
    tab.reload()
    match_box(tab, "standard")
    assert cell(tab, "m1") == before


@pytest.mark.parametrize(("taps", "total"), [([], "0"), (["offset"], "2")])
def test_offset_rows_are_a_garden_and_a_change_of_shape_is_warned_of(visit, taps, total):
    tab = visit(page="scorer")
    tab.tap("brush:H", "1m1", "1m8")
    match_box(tab, "shape:6666", *taps)
    assert "groups may part" in tab.platform.toasted
    tab.reload()
    assert totals(tab)[0] == total


@pytest.mark.parametrize("meanwhile", [[], ["family"], ["L:2", "L:3", "shape:6666"]])
def test_a_player_who_left_outlasts_a_reload_and_the_box(visit, meanwhile):
    tab = visit(page="scorer")
    tab.tap("players:1", "seat:3", "brush:L", *["3m1"] * 6, "brush:H", "3s6", "3s7")
    fill(tab, Seat3="Cy", V3="5", chaos3="2", used3="1")
    before = totals(tab), cell(tab, "m1")
    tab.tap("players:-1", "players:-1")
    tab.tap("family") if meanwhile == ["family"] else match_box(tab, *meanwhile)
    tab.reload()
    assert totals(tab) == ["0"]
    tab.tap("family") if meanwhile == ["family"] else match_box(tab, "standard")
    tab.tap("players:1", "players:1", "seat:3")
    assert (totals(tab), cell(tab, "m1")) == before
    assert (tab.value("Seat3"), tab.value("used3")) == ("Cy", "1")
    assert "Away" not in visit.disk.records("sheet")[0]


def test_a_sheet_opens_though_a_tag_for_a_player_who_left_is_damaged(visit):
    tab = entered(visit)
    tab.tap("players:-1")
    [(key, text)] = [item for item in visit.disk.items() if item[0].startswith("parlour:sheet:")]
    visit.disk[key] = text.replace('[AwayHeld2 "', '[AwayMoon2 "x"] [AwayHeld2 "')
    tab.reload()
    tab.tap("players:1")
    assert totals(tab) == ["3", "5"]


@pytest.mark.parametrize(
    "typing",
    [
        [("undo1", "2"), ("used1", "1"), ("undo1", ""), ("undo1", "2")],
        [("used1", "1"), ("undo1", "2")],
        [("chaos1", "1"), ("used1", "1"), ("undo1", "2"), ("chaos1", "")],
    ],
)
def test_used_counts_as_it_is_shown_in_whatever_order_it_is_typed(visit, typing):
    tab = visit(page="scorer")
    fill(tab, undo2="2")
    for field, text in typing:
        tab.fill(field, text)
    for _ in range(2):
        assert (tab.value("used1"), tab.all(".launch")) == ("1", [])
        assert tab.text(".verdict").startswith("Player 2 wins")
        tab.reload()


def test_what_does_not_count_is_said_for_as_long_as_it_is_shown(visit):
    tab = visit(page="scorer")
    fill(tab, undo2="2", used2="2")
    fill(tab, undo2="1")
    tab.tap("1m1")
    said = "Player 2 cannot have used 2 with one potion."
    assert (tab.value("used2"), tab.text(".launch")) == ("2", said)
    tab.tap("players:-1")
    assert not tab.all(".launch")


def test_a_sheet_keeps_its_components_until_it_is_told_to_take_the_house_rules(visit):
    tab, other = entered(visit), visit(page="rules", of="evenglow")
    other.tap("chaos:1", "rows:-1")
    tab.reload()
    assert totals(tab) == ["3", "5"]
    tab.press("Use the house rules")
    assert (totals(tab), len(tab.all(".gardens .hit"))) == (["3", "6"], 40)
    assert tab.text(".basis p") == "Scoring by the house rules."
    tab.press("Undo")
    assert (totals(tab), len(tab.all(".gardens .hit"))) == (["3", "5"], 48)


def test_an_empty_sheet_follows_the_house_rules_and_is_still_not_kept(visit):
    tab = visit(page="scorer")
    tab.press("Match my box")
    tab.tap("chaos:1")
    tab.back()
    assert not visit.disk.records("sheet")
    fill(tab, chaos1="1")
    assert totals(tab) == ["3", "0"]


def test_a_new_sheet_is_the_house_game_and_has_no_limit_on_potions(visit):
    visit.site_rules["evenglow"] = {"Potions": "0"}
    tab = visit(page="scorer")
    fill(tab, chaos1="2")
    assert totals(tab) == ["4", "0"]
    visit.site_rules["evenglow"] = {"Variant": "family"}
    tab.press("New game")
    assert tab.controls("Family scoring")[0]["aria-pressed"] == "true"
