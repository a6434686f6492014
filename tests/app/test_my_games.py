"""My games: renaming, deleting, searching and the bin."""

import pytest

from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from parlour.records.links import fragment
from tests.app.fakes import BASE_URL
from tests.support import played

TWO_PEOPLE = {"game": "evl", "seats": "human,human"}


def fill(disk, count):
    library = Library(Store(disk))
    for number in range(count):
        library.add("game", played("evl", "c2", id=number, title=f"Game {number}"))


def test_a_name_is_private_and_changes_no_date_or_record(visit):
    fill(visit.disk, 2)
    tab, records = visit(page="games"), visit.disk.records()
    tab.press("Rename Game 0")
    tab.fill("title", "<i>Beat him</i>")
    tab.press("Save")
    tab.reload()
    assert tab.texts(".entry b") == ["Game 1", "<i>Beat him</i>"]
    assert visit.disk.records() == records
    tab.click(tab.all(".entry")[1])
    tab.press("Share", "Copy the link")
    tab.wait()
    assert (tab.text("h1"), "Beat" in tab.match.record()) == ("<i>Beat him</i>", False)


def test_a_deleted_game_keeps_its_place_and_the_bin_outlasts_a_reload(visit):
    fill(visit.disk, 10)
    tab = visit(page="games")
    order = tab.texts(".entry b")
    tab.press("Delete Game 2")
    assert (tab.texts(".entry b"), tab.controls("Delete Game 2")) == (order, [])
    tab.press("Delete Game 5", "Undo: Game 2")
    tab.reload()
    assert tab.texts(".entry b") == [title for title in order if title != "Game 5"]
    tab.press("Bin", "Restore: Game 5", "Back to My games")
    assert tab.texts(".entry b") == order
    tab.press("Delete Game 0", "Bin", "Empty the bin", "Delete for good")
    assert not any("Game 0" in text for text in visit.disk.values())


def test_only_shelves_that_hold_something_are_offered(visit):
    fill(visit.disk, 2)
    tab = visit(page="games")
    assert (tab.all(".shelves"), tab.controls("Bin")) == ([], [])
    tab.press("Delete Game 0")
    assert (tab.all(".shelves"), len(tab.controls("Bin"))) == ([], 1)
    Library(Store(visit.disk)).add("study", played("evl", "d2", id=9, title="An idea"))
    tab.reload()
    assert tab.texts(".shelves button") == ["All", "Games", "Studies"]
    tab.press("Studies", "Delete An idea", "Studies")
    assert "No study here yet." in tab.text()
    tab.press("All")
    assert (tab.all(".shelves"), tab.texts(".entry b")) == ([], ["Game 1"])


def test_a_deletion_can_be_undone_even_when_the_bin_had_no_room_for_it(visit):
    fill(visit.disk, 1)
    tab, visit.disk.quota = visit(page="games"), 0
    tab.press("Delete Game 0")
    visit.disk.quota = None
    tab.press("Undo: Game 0")
    assert len(visit.disk.records()) == 1


@pytest.mark.parametrize("way_back", ["undo", "button", "move"])
def test_deleting_a_game_that_is_open_in_another_tab(visit, way_back):
    playing = visit(**TWO_PEOPLE)
    playing.tap("c2")
    listing = visit(page="games")
    listing.press("Delete Black v White")
    playing.wait()
    assert (visit.disk.records(), playing.all(".saved")) == ([], [])
    assert "deleted in another tab" in playing.text(".notice")
    if way_back == "undo":
        listing.press("Undo: Black v White")
    elif way_back == "button":
        playing.press("Bring it back")
    else:
        playing.tap("e3")
    playing.wait()
    assert (len(visit.disk.records()), visit.disk.records("bin")) == (1, [])
    assert (playing.all(".notice"), listing.all(".deleted")) == ([], [])


def test_the_address_of_a_deleted_game_says_where_it_is(visit):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2")
    tab.go(page="games")
    tab.press("Delete Black v White")
    tab.back()
    assert "is in the bin" in tab.text()


def test_a_search_stays_in_reach_for_as_long_as_it_filters(visit):
    fill(visit.disk, 13)
    tab = visit(page="games")
    tab.fill("search", "game\u00a012 ")
    tab.press("Delete Game 12", "Bin", "Back to My games")
    assert (tab.value("search"), tab.text("p[role=status]")) == (
        "game\u00a012 ",
        "Nothing here matches “game 12”.",
    )
    tab.fill("search", "")
    assert len(tab.all(".entry")) == 12


def test_a_game_is_kept_from_a_persons_first_move_and_the_browser_is_then_asked_to_keep_it(visit):
    tab = visit()
    tab.press("Play EVL")
    tab.back()
    tab.go(game="evenglow", seats="bot1,human")
    tab.wait()
    record = tab.match.record()
    tab.reload()
    assert (tab.match.record(), tab.played, dict(visit.disk)) == (record, 1, {})
    assert (tab.platform.persist_requests, tab.warned, tab.all(".saved")) == (0, False, [])
    tab.type(tab.match.legal_moves()[0])
    tab.wait()
    assert (len(visit.disk.records()), tab.platform.persist_requests) == (1, 1)
    tab.press("Back up")
    assert "which may clear them" in tab.text()


@pytest.mark.parametrize(("typed", "title"), [("zoe", "Zoë"), ("ZOË", "Zoe"), ("soren", "Søren")])
def test_a_search_minds_neither_case_nor_accents(visit, typed, title):
    fill(visit.disk, 13)
    Library(Store(visit.disk)).add("game", played("evl", "c2", seat1=title))
    tab = visit(page="games")
    tab.fill("search", typed)
    assert tab.texts(".entry b") == [f"{title} v White"]


def pasted(visit, text):
    tab = visit(page="games")
    tab.press("Import")
    tab.fill("paste", text)
    tab.press("Import the pasted text")
    tab.wait()
    return tab


@pytest.mark.parametrize("address", ["#daily=2026-12-20", "#page=puzzles&of=evl&n=2"])
def test_any_pasted_link_opens(visit, address):
    assert pasted(visit, f"{BASE_URL}{address} any good?").text("h1") == visit(address).text("h1")


@pytest.mark.parametrize("page", ["analysis", "scorer"])
def test_the_shared_link_of_a_study_or_a_sheet_is_not_taken_for_a_game(visit, page):
    tab = visit(page=page, **{"game": "evl"} if page == "analysis" else {})
    tab.tap("c2" if page == "analysis" else "1m1")
    tab.press("Share", *["Share a link"] * (page == "analysis"))
    tab.wait()
    message = tab.platform.clipboard
    for text in (message, message.partition("&page")[0]):
        assert pasted(visit, text).text("h1") == tab.text("h1")
    assert visit.disk.records() == []


def test_of_several_pasted_links_none_is_dropped(visit):
    games = [fragment(record=played("evl", move).record()) for move in ("c2", "d2")]
    tab = pasted(visit, "\n".join(BASE_URL + address for address in (*games, "#daily=2026-12-20")))
    assert len(visit.disk.records()) == 2
    tab.press("Open link 1")
    assert "20 December" in tab.text("h1")
