"""What gives way when the store is full, and what is said."""

import json

import parlour
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from tests.support import fill_up, played

TWO_PEOPLE = {"game": "evl", "seats": "human,human"}


def kinds(disk):
    return {key.split(":")[1] for key in disk}


def test_summaries_and_reviews_give_way_before_the_bin_which_says_so(visit):
    library = Library(Store(visit.disk))
    library.delete(library.add("study", played("evl", "c2", title="x" * 300)).name)
    name = library.add("game", played("evl", "c2"), {"review": {"judged": "y" * 300}}).name
    tab = visit(page="analysis", game="evl")
    tab.tap("c2")
    visit.disk.fill()
    gone = []
    while not tab.warned:
        tab.fill("comment", tab.value("comment") + "z" * 50)
        review = "review" in json.loads(visit.disk[f"parlour:about:{name}"])
        here = kinds(visit.disk) | ({"review"} if review else set())
        gone += sorted({"summary", "review", "bin"} - here - set(gone))
        assert ("deleted for good" in tab.platform.toasted) == ("bin" in gone)
    assert gone == ["summary", "review", "bin"]


def test_the_bin_is_not_emptied_for_what_cannot_fit_anyway(visit):
    library = Library(Store(visit.disk))
    library.delete(library.add("study", played("evl", "c2")).name)
    visit.disk.fill()
    library.add("study", played("evl", "c2", title="x" * 9000))
    assert (len(library.bin.ids()), len(library.unsaved)) == (1, 1)


def test_a_review_that_has_no_room_is_no_trouble(visit):
    tab = visit(record='[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] d2 d3 d2 d3 b2 d3-d2-c2')
    tab.press("Review")
    fill_up(visit.disk)
    tab.wait(30)
    tab.press("Learn from these mistakes")
    assert (tab.played, tab.warned) == (4, False)


def analysed_without_room(visit):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2", "e3")
    tab.press("More", "Analysis board", "Write")
    fill_up(visit.disk)
    tab.tap("a1")
    tab.fill("comment", "Kept.")
    return tab


def test_an_analysis_and_its_warning_outlast_a_reload_on_any_screen(visit):
    tab = analysed_without_room(visit)
    address = tab.platform.address()
    tab.go("#")
    tab.reload()
    assert tab.warned
    tab.go(address)
    assert (tab.played, tab.value("comment"), tab.warned) == (3, "Kept.", True)
    visit.disk.quota = None
    tab.reload()
    assert ("Kept." in str(visit.disk), tab.warned, tab.spare) == (True, False, {})


def test_a_waiting_analysis_does_not_replace_another_tabs(visit):
    one = analysed_without_room(visit)
    visit.disk.quota = None
    other = visit(one.platform.address())
    other.fill("comment", "Theirs.")
    one.wait()
    assert ("Kept." in str(visit.disk), "Theirs." in str(visit.disk)) == (True, True)


def test_a_game_that_is_only_in_the_tab_outlasts_a_reload_of_home(visit):
    tab, visit.disk.quota = visit(**TWO_PEOPLE), 0
    tab.tap("c2")
    tab.go("#")
    tab.reload()
    assert (tab.warned, tab.text(".resume b")) == (True, "Continue")


def test_a_deletion_that_finds_no_room_in_the_bin_says_so(visit):
    Library(Store(visit.disk)).add("game", played("evl", "c2", title="Mine"))
    tab = visit(page="games")
    fill_up(visit.disk)
    tab.press("Delete Mine")
    assert "The bin has no room" in tab.text(".deleted")


def test_an_import_says_what_it_cost_the_bin(visit):
    library = Library(Store(visit.disk))
    library.delete(library.add("study", played("evl", "c2", title="x" * 900)).name)
    tab = visit(page="games")
    visit.disk.fill()
    tab.drop("a.txt", parlour.new("evl").record().encode())
    tab.wait()
    assert (
        tab.text(".notice")
        == "Imported one record. To make room, one record left the bin for good."
    )


def test_my_games_says_how_full_the_store_is_past_two_thirds(visit):
    Library(Store(visit.disk)).add("game", played("evl", "c2"))
    for share, said in ((0.6, []), (0.7, ["70%"])):
        visit.disk.quota = visit.disk.used / share
        assert [text.split()[4] for text in visit(page="games").texts(".room")] == said
