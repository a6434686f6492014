"""The journal: what it keeps, how much room it takes, and what earlier releases bring to it."""

import json

import parlour
from parlour.app.progress.migration import migrate_marks
from parlour.app.storage import journal as stored
from parlour.app.storage.journal import (
    Journal,
    PuzzleTry,
)
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from tests.app.fakes import Disk
from tests.app.rated import rating, results
from tests.support import FOLDER, at_random, played, release_2
from tools.measure.busy_year import write_a_year


def test_a_busy_year_fits_in_a_tenth_of_the_store_and_home_does_not_read_it(visit, monkeypatch):
    write_a_year(visit.disk)
    assert visit.disk.fullness() < 0.1
    home, read, real = visit().text(), [], stored._read
    monkeypatch.setattr(stored, "_read", lambda *mark: read.append(mark) or real(*mark))
    assert (visit().text(), "Your rating is" in home, read) == (home, True, [])
    assert (rating(visit())[1], len(read) > 5000) == (5 * 365, True)


def test_two_tabs_add_to_it_at_once_and_the_earlier_of_one_id_counts():
    one, other = Journal(Store(disk := Disk())), Journal(Store(disk))
    assert not one.entries(PuzzleTry, "evl")
    other.add_dated("evl", [PuzzleTry("a", 9, True), PuzzleTry("b", 3, True)])
    disk["parlour:journal:tries:evl"] += " a,5,0,0"
    one.add_dated("evl", [PuzzleTry("c", 7)])
    tries = Journal(Store(disk)).entries(PuzzleTry, "evl")
    assert [(id, first.right) for id, first in tries.items()] == [
        ("b", True),
        ("a", False),
        ("c", False),
    ]


def test_a_damaged_entry_is_passed_over_and_a_later_versions_is_read(visit):
    bad = "x y,z a,1,nan,1,1 b,1,inf,1,1 c,-5,2,1,1 d,99999999999999999,2,1,1 ,1,2,1,1"
    visit.disk["parlour:journal:rated:evl"] = f"{bad} e,1,2,1,1,more f,2,77,9,5"
    assert rating(visit())[1] == 2


def test_a_journal_of_format_1_opens_whole(visit):
    visit.disk.update(json.loads((FOLDER / "fixtures" / "journal-1.json").read_text("utf-8")))
    journal = Journal(Store(visit.disk))
    found = {kind: [*journal.entries(kind, "evl").values()] for kind in stored._STORED_AS}
    assert [tuple(note) for notes in found.values() for note in notes] == [
        ("0a1b2c3d", 1798560000, 2.5, 2, 2, "w", 10, False),
        ("0a1b2c3d", 1798560000, 2.5, 2, 1),
        ("2026-12-29", 1798560100, 61, True),
        ("place", 1798560200),
        ("64db06a4", 1798560300, False, 1200),
        ("64db06a4", 1798560310),
        ("2026-12-29.0", 1798560320, "m"),
        ("2026-12-29", 1798560330, "ok"),
        ("0a1b2c3d", 1798560400, 78, "6.14", "friday"),
        ("0a1b2c3d.6.0", 1798660000, True),
        ("window-box.2", 1798660100, "0a1b2c3d"),
    ]


def test_old_games_become_unrated_results_with_help_kept_apart(visit):
    library = Library(Store(visit.disk))
    for loser, assisted, moves, kind in (
        (2, None, "c2", "game"),
        (2, "yes", "c2", "game"),
        (1, None, "c2", "game"),
        (2, None, "", "game"),
        (2, None, "c2", "study"),
    ):
        match = played("evl", moves, bot2=4, assisted=assisted)
        match.resign(loser)
        library.add(kind, match)
    library.add("game", solo := at_random(parlour.new("evenglow", players=1, seed=1), 1))
    tab = visit(page="progress")
    tab.wait()
    assert (results(tab), rating(tab)[1]) == ([["Level 4", "1 +1*", "0", "1"]], 0)
    assert f"Solo best: {solo.scores()[0]}" in tab.text()


def test_an_old_game_that_is_deleted_unseen_stays_a_result(visit):
    match = played("evl", "c2", bot2=4)
    match.resign(2)
    Library(Store(visit.disk)).add("game", match)
    tab = visit(page="games")
    tab.wait()
    tab.click(tab.all('[data-do^="delete:"]')[0])
    assert results(tab) == [["Level 4", "1", "0", "0"]]


def test_two_devices_that_migrate_the_same_store_count_it_once(visit):
    phone, laptop = (visit(disk=Disk(release_2("store")), page="games") for _ in range(2))
    before = results(phone)
    assert before == results(laptop) != []
    phone.press("Back up")
    laptop.drop(*phone.platform.downloads.popitem())
    laptop.wait()
    journals = [{k: v for k, v in tab.disk.items() if ":journal:" in k} for tab in (phone, laptop)]
    assert (results(laptop), journals[1]) == (before, journals[0])


def test_old_marks_stay_until_the_journal_has_room_for_them():
    disk = Disk({"parlour:done:lessons:evl": "place"})
    disk.fill()
    migrate_marks(Journal(Store(disk)))
    assert disk == {"parlour:done:lessons:evl": "place"}
    disk.quota = None
    migrate_marks(Journal(Store(disk)))
    assert disk == {"parlour:journal:lessons:evl": "place,0"}
