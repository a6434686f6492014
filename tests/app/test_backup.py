"""Backups, and importing files and text."""

import io
import json
import sys
import zipfile

import pytest

import parlour
from parlour.app.storage import archive, backup
from parlour.app.storage.importer import Importer
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from parlour.records import links
from parlour.records.limits import MAX_BYTES
from tests.app.fakes import Disk
from tests.support import FOLDER, played, release_1


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        for name, content in files.items():
            made.writestr(name, content)
    return buffer.getvalue()


def many(count):
    record = played("evl", "c2 e3", id="ID").record()
    return zipped({f"{n}.txt": record.replace("ID", str(n)) for n in range(count)})


def kept(disk):
    """Everything but the caches."""
    return {
        key: json.loads(text) if text.startswith("{") else text
        for key, text in disk.items()
        if key.split(":")[1] not in ("summary", "card", "export")
    }


def drop(tab, name, data):
    tab.drop(name, data)
    tab.wait()
    return tab.text(".notice")


def back_up(tab):
    tab.press("Back up")
    return tab.platform.downloads.popitem()[1]


def test_a_backup_restores_everything_once(visit):
    visit.disk.update(release_1("store") | {"parlour:game:cut": '[Game "EVL"] {'})
    tab = visit(page="games")
    tab.wait()
    tab.press("Rename Sunday with Ma")
    tab.fill("title", "Mine")
    tab.press("Save")
    data, before, listed = back_up(tab), kept(visit.disk), tab.texts(".entry")
    assert drop(tab, "b.zip", data).startswith("Imported no records. Skipped 7 already here.")
    visit.disk.clear()
    tab.reload()
    assert drop(tab, "b.zip", data) == "Imported seven records. Settings and progress are restored."
    assert (tab.texts(".entry"), tab.platform.theme) == (listed, "dark")
    assert {key: kept(visit.disk)[key] for key in before if ":about:" not in key} == {
        key: value for key, value in before.items() if ":about:" not in key
    }
    assert before["parlour:rules:evenglow"]["Edition"] == "my-box-a9a4"


def test_a_backup_of_format_1_opens_whole(visit):
    tab = visit(page="games")
    drop(tab, "backup.zip", (FOLDER / "fixtures" / "backup-1.zip").read_bytes())
    assert tab.texts(".entry b")[-3:] == ["Mine", "You v Sharp bot", "Zoë v Novice bot"]
    assert [len(visit.disk.records(kind)) for kind in ("game", "study", "sheet")] == [3, 2, 1]
    assert tab.platform.theme == "dark"
    assert visit.disk["parlour:journal:solved:evl"] == "64db06a4,0"


def test_an_older_backup_does_not_double_a_game_that_has_gone_on(visit):
    tab = visit(game="evl", seats="human,human")
    tab.tap("c2")
    listing = visit(page="games")
    data = back_up(listing)
    tab.tap("e3")
    assert "1 already here" in drop(listing, "b.zip", data)


def test_release_1s_zip_imports_with_the_dates_that_it_has(visit):
    tab = visit(page="games")
    data = (FOLDER / "fixtures" / "release-1" / "parlour-games.zip").read_bytes()
    assert drop(tab, "parlour-games.zip", data) == "Imported three records."
    originals = [text for key, text in release_1("store").items() if ":game:" in key]
    assert sorted(visit.disk.records()) == sorted(originals)
    assert any("Zoë" in text and "25 Dec 2026" in text for text in tab.texts(".entry"))
    assert "3 already here" in drop(tab, "parlour-games.zip", data)


def test_one_bad_entry_spoils_no_other_and_is_named_as_it_is(visit):
    record, tab = played("evl", "c2").record(), visit(page="games")
    files = {
        "good.txt": record,
        "several.txt": record + "e3\n" + record + "c2\n" + record + "f3",
        "huge.txt": " " * 5 * MAX_BYTES,
        "cp1252.txt": f"{record} {{café}}".encode("cp1252"),
        "nearly.txt": '[Game "EVL"] {' + "x" * (999_968 - 15) + "}",
        "__MACOSX/._x": "clutter",
        backup.LIST: "[",
    }
    assert drop(tab, "a.ZIP", zipped(files)).split(". ") == [
        "Imported three records",
        "parlour-backup.json: this list is damaged, so only the records are read",
        "huge.txt: a record may be at most 1 MB",
        "cp1252.txt: this is not UTF-8 text: save it again as UTF-8",
        "nearly.txt: written out in full: a record may be at most 1 MB",
        "several.txt, game 2: line 9: c2: Black controls c2.",
    ]
    assert "damaged or cut short" in drop(tab, "a.zip", zipped(files)[:99])


def test_an_import_shows_its_progress_and_goes_on_behind_another_screen(visit):
    tab = visit(page="games")
    tab.drop("many.zip", many(40))
    assert "Importing…" in tab.text(".working")
    tab.press("Home")
    tab.wait(1)
    assert (len(visit.disk.records()), tab.platform.toasted) == (40, "Imported 40 records.")


def test_an_import_that_a_reload_cuts_short_says_so_and_can_be_finished(visit):
    tab = visit(page="games")
    tab.drop("many.zip", many(40))
    tab.browser.clock.call_soon(tab.browser.clock.stop)
    tab.browser.clock.run_forever()
    tab.reload()
    assert "got as far as 1 of 40" in tab.text(".notice")
    assert drop(tab, "many.zip", many(40)) == "Imported 39 records. Skipped 1 already here."


def test_an_import_says_where_a_full_store_stopped_it(visit):
    tab, visit.disk.quota = visit(page="games"), 5000
    said = drop(tab, "many.zip", many(40))
    stored = len(visit.disk.records())
    assert f"stopped after {stored} of 40, at {stored}.txt" in said
    assert (0 < stored < 40, tab.warned) == (True, False)


def test_ten_times_the_games_is_about_ten_times_the_work():
    def calls(count):
        importer, made = Importer(Library(Store(Disk()))), []
        importer.add_file("many.zip", many(count))
        sys.setprofile(lambda *_: made.append(None))
        try:
            while importer.step():
                pass
        finally:
            sys.setprofile(None)
        assert importer.outcomes == {"added": count}
        return len(made)

    assert calls(300) < 10.5 * calls(30)


@pytest.mark.parametrize(
    "message", ["{}", " {}\n", "Your move! {}", "<{}>", "Go on: {}&at=2. See you, 100% sure"]
)
@pytest.mark.parametrize("packed", [True, False])
def test_a_pasted_link_does_what_opening_it_does(visit, message, packed):
    tab = visit(game="evl", seats="human,human")
    tab.tap("c2")
    record = tab.match.record() + "e3"
    keys = {"r": links.pack(record)} if packed else {"record": record}
    tab.go(page="games")
    tab.press("Import")
    tab.fill("paste", message.format("https://example.org/" + links.fragment(**keys)))
    tab.press("Import the pasted text")
    assert (tab.played, "continues" in tab.platform.toasted) == (2, True)
    assert [parlour.load(text).moves for text in visit.disk.records()] == [["c2", "e3"]]


def test_refused_text_stays_in_its_field(visit):
    tab = visit(page="games")
    tab.press("Import")
    tab.fill("paste", '[Game "EVL"] c2 c2')
    tab.press("Import the pasted text")
    tab.wait()
    assert (tab.value("paste"), "c2: Black controls" in tab.text("dialog")) == (
        '[Game "EVL"] c2 c2',
        True,
    )


def test_a_file_name_keeps_a_titles_letters():
    assert archive.file_name("शुक्रवार की बाज़ी / ../ Zoë", "txt") == "शुक्रवार-की-बाज़ी-zoë.txt"
