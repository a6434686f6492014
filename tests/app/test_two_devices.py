"""Two devices that keep in step by backups, and records that travel as files and links."""

import asyncio
import io
import random
import re
import zipfile
from functools import partial
from itertools import combinations, count

import pytest

import parlour
from parlour.app.platform import File
from parlour.app.storage.backup import backup
from parlour.app.storage.importer import Importer
from parlour.app.storage.library import KINDS, Library
from parlour.app.storage.store import Store
from tests.app.fakes import Disk
from tests.support import FOLDER, played

TWO_PEOPLE = {"game": "evl", "seats": "human,human"}


class Device:
    """Each piece of work is a word that occurs nowhere else."""

    def __init__(self, luck, words, undone):
        self.library, self.luck, self.words, self.undone = (
            Library(Store(Disk())),
            luck,
            words,
            undone,
        )

    def work(self, undo):
        library, luck, word = self.library, self.luck, f"w{next(self.words)}w"
        if not library.names() or luck.random() < 0.1:
            match = played("evl", "c2", id=word)
            match.notes[1] = parlour.Note(word)
            library.add(luck.choice(KINDS), match)
            return
        entry = library.open(luck.choice(sorted(library.names())))
        about, match = library.about(entry.name), parlour.load(entry.text)
        said = match.notes[1].text.split()
        act = luck.choice(["edit", "edit", "edit", "rename", "analyse", *["undo"] * undo])
        if act == "rename":
            self.undone.update(about["name"].split(" / "))
            library.set_about(entry.name, {"name": word})
        elif act == "analyse" and entry.name.startswith("game:"):
            match = parlour.load(about.get("analysis", entry.text))
            match.notes[1] = parlour.Note(f"{match.notes[1].text} {word}")
            library.set_about(entry.name, {"analysis": match.record()})
        else:
            if act == "undo" and said[1:]:
                self.undone.update([word, said.pop()])
            else:
                said.append(word)
            match.notes[1] = parlour.Note(" ".join(said))
            entry.text = match.record()
            library.write(entry, match)

    def restore(self, data):
        importer = Importer(self.library)
        importer.add_file("backup", data)
        while importer.step():
            pass
        assert not importer.refusals
        return importer.outcomes

    def made(self):
        library = self.library
        abouts = {name: library.about(name) for name in library.names()}
        return {n: (library.text(n), a["name"], a.get("analysis", "")) for n, a in abouts.items()}


@pytest.mark.parametrize(
    "seeds",
    [range(30), pytest.param(range(30, 2000), marks=pytest.mark.slow)],
    ids=["some", "many"],
)
def test_backups_both_ways_in_any_order_end_with_one_library(seeds):
    forks = 0
    for seed in seeds:
        luck, words, undone, undo = random.Random(seed), count(), set(), seed % 2
        one, other = devices = [Device(luck, words, undone) for _ in range(2)]
        backups = []
        for _ in range(50):
            device, act = luck.choice(devices), luck.random()
            if act < 0.55:
                device.work(undo)
            elif act < 0.75:
                backups.append(backup(device.library))
            elif backups:
                forks += device.restore(luck.choice(backups[-luck.choice([2, 99]) :]))["forked"]
        for sender, receiver in (devices, devices[::-1]) * 2:
            receiver.restore(backup(sender.library))
        library = one.made()
        assert library == other.made(), seed

        everything = {f"w{number}w" for number in range(next(words))}
        assert everything - undone <= set(re.findall(r"w\d+w", str(library))), seed
        for (name, (text, *_)), (twin, (twin_text, *_)) in combinations(library.items(), 2):
            if name.partition("-")[0] == twin.partition("-")[0]:
                said, twin_said = (set(re.findall(r"w\d+w", t)) for t in (text, twin_text))
                assert said != twin_said, seed
                assert undo or not (said < twin_said or twin_said < said), seed
        for data in backups:
            assert set(one.restore(data)) <= {"skipped"}, seed
        assert one.made() == library, seed
    assert forks > len(seeds) / 2


def back_up(tab):
    tab.go(page="games")
    tab.press("Back up")
    return tab.platform.downloads.popitem()[1]


def bring(tab, *files):
    tab.go(page="games")
    chosen = [File(f"{n}.bin", len(f), partial(asyncio.sleep, 0, f)) for n, f in enumerate(files)]
    tab.window.screen.received(chosen, "")
    tab.wait()
    return tab.text(".notice")


def counts(tab):
    return [len(tab.disk.records(kind)) for kind in KINDS]


@pytest.fixture
def clean(visit):
    return lambda: visit(page="games", disk=Disk())


@pytest.fixture
def busy(visit):
    """A tab with a game, a study called Café and a score sheet."""
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2")
    tab.go(page="analysis", record='[Game "EVL"] [Title "Café"] d2')
    tab.tap("e3")
    tab.go(page="scorer")
    tab.tap("1m1")
    return tab


def test_a_later_backup_brings_a_game_up_to_date_with_its_name(visit, clean):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2")
    game, first = tab.platform.address(), back_up(tab)
    tab.press("Rename Black v White")
    tab.fill("title", "Mine")
    tab.press("Save")
    tab.go(game)
    tab.tap("e3")
    second = back_up(tab)
    for order, says in (((first, second), "Updated one record."), ((second, first), "Skipped 1")):
        other = clean()
        assert says in [bring(other, data) for data in order][1]
        other.go(game)
        assert (counts(other), other.played, other.text("h1")) == ([1, 0, 0], 2, "Mine")


def test_an_older_version_does_not_come_back_after_undo_or_an_edit(busy):
    data = back_up(busy)
    for entry, act in zip(busy.all(".entry"), (["1m2"], ["a1"], []), strict=True):
        busy.click(entry)
        busy.tap(*act) if act else busy.press("Undo")
    before = [busy.disk.records(kind) for kind in KINDS]
    assert bring(busy, data).startswith("Imported no records. Skipped 3")
    assert [busy.disk.records(kind) for kind in KINDS] == before


def test_a_real_fork_has_the_same_address_on_both_devices(visit, clean):
    one, other = visit(**TWO_PEOPLE), clean()
    one.tap("c2")
    game = one.platform.address()
    bring(other, back_up(one))
    for tab, move in ((one, "e3"), (other, "f3")):
        tab.go(game)
        tab.tap(move)
    for tab, data in ((one, back_up(other)), (other, back_up(one))):
        assert "Both versions are kept of one record" in bring(tab, data)
    ours, theirs = (
        {k: v for k, v in t.disk.items() if k.startswith("parlour:game")} for t in (one, other)
    )
    assert (len(ours), ours) == (2, theirs)


def test_an_analysis_comes_in_a_backup_and_never_in_a_link(visit, clean):
    one, other = visit(**TWO_PEOPLE), clean()
    one.tap("c2", "e3")
    game = one.platform.address()
    bring(other, back_up(one))
    one.go(f"{game}&page=analysis")
    one.press("Write")
    one.fill("comment", "Private.")
    assert "Updated one record." in bring(other, back_up(one))
    other.go(f"{game}&page=analysis")
    assert (other.value("comment"), counts(other)) == ("Private.", [1, 0, 0])
    other.go(game)
    other.press("Share", "Copy the link")
    other.wait()
    assert "Private" not in visit(other.platform.clipboard, disk=Disk()).match.record()


def test_the_same_backup_twice_in_one_import(busy, clean):
    data, tab = back_up(busy), clean()
    bring(tab, data, data)
    assert counts(tab) == [1, 1, 1]


def repacked(data, rename, change=lambda content: content):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(rename(name), change(old.read(name)))
    return file.getvalue()


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [*map(archive.read, archive.namelist())]


REPACKINGS = {
    "in a folder, with backslashes": lambda data: [repacked(data, "backup\\{}".format)],
    "by zip -r": lambda data: [repacked(data, lambda name: "./" + name.encode().decode("cp437"))],
    "renamed": lambda data: [repacked(data, lambda name: name[::-1])],
    "with CRLF": lambda data: [repacked(data, str, lambda text: text.replace(b"\n", b"\r\n"))],
    "loose": unpacked,
}


@pytest.mark.parametrize("how", REPACKINGS)
def test_nothing_hangs_on_the_name_of_a_file(busy, clean, how):
    busy.go(page="games")
    busy.press("Rename Black v White")
    busy.fill("title", "Mine")
    busy.press("Save")
    tab = clean()
    assert "restored" in bring(tab, *REPACKINGS[how](back_up(busy)))
    assert [a["href"] for a in tab.all(".entry")] == [a["href"] for a in busy.all(".entry")]
    assert tab.texts(".entry") == busy.texts(".entry")


@pytest.mark.parametrize("how", ["in a folder, with backslashes", "by zip -r"])
def test_an_older_backup_outlasts_being_packed_again(clean, how):
    data, tabs = (FOLDER / "fixtures" / "backup-1.zip").read_bytes(), (clean(), clean())
    bring(tabs[0], data)
    bring(tabs[1], *REPACKINGS[how](data))
    assert tabs[0].texts(".entry") == tabs[1].texts(".entry")


@pytest.mark.parametrize(("number", "kind"), list(enumerate(reversed(KINDS))))
def test_a_downloaded_record_arrives_as_what_it_is(busy, clean, number, kind):
    busy.go(page="games")
    busy.click(busy.all('[data-do^="download:"]')[number])
    [text] = busy.platform.downloads.values()
    assert "Skipped 1" in bring(busy, text.encode())
    pasted = clean()
    pasted.press("Import")
    pasted.fill("paste", "> " + text.replace("\n", "\n> "))
    pasted.press("Import the pasted text")
    pasted.wait()
    assert (sum(counts(pasted)), pasted.disk.records(kind)) == (1, busy.disk.records(kind))


def test_a_study_downloaded_from_its_board_is_a_study_as_a_file_and_in_an_address(busy, clean):
    busy.go(page="games")
    busy.click(busy.all(".entry")[1])
    busy.press("Share", "Download the record")
    [text], tab = busy.platform.downloads.values(), clean()
    bring(tab, text.encode())
    assert (counts(tab), tab.disk.records("study")) == ([0, 1, 0], busy.disk.records("study"))
    tab.go(record=text)
    assert (tab.text("h1"), counts(tab)) == ("Café", [0, 1, 0])
    assert type(tab.window.screen).__name__ == "Analysis"


def test_a_downloaded_game_extends_an_earlier_copy(visit, clean):
    one, other, said = visit(**TWO_PEOPLE), clean(), []
    for move in ("c2", "e3"):
        one.tap(move)
        one.press("Share", "Download the record", "Close")
        said.append(bring(other, one.platform.downloads.popitem()[1].encode()))
    assert ("Updated one record." in said[1], other.disk.records()) == (True, one.disk.records())


def test_deleting_is_not_passed_on(busy, clean):
    other = clean()
    bring(other, back_up(busy))
    busy.press("Delete Café")
    bring(other, back_up(busy))
    assert counts(other) == [1, 1, 1]


def test_distant_games_merge_by_their_messages(visit, clean):
    host = visit(game="evl", seats="human,friend")
    host.wait(1)
    guest = visit(host.all("[data-invite]")[0]["data-invite"], disk=Disk())
    host.wait(1)
    game, backups = host.platform.address(), []
    for move in ("d2", "a1"):
        host.go(game)
        host.type(move)
        host.wait(1)
        backups.append(back_up(host))
        host.go(game)
        host.press("Take back")
        host.wait(1)
        guest.press("Accept")
        host.wait(1)
    backups.append(back_up(host))
    for relay in visit.relays.values():
        relay.go_down()
    for order, says in (([2, 0, 1], "Skipped 1"), ([0, 1, 2], "Updated one")):
        tab = clean()
        assert says in [bring(tab, backups[n]) for n in order][-1]
        assert tab.disk.records() == host.disk.records()
        tab.go(game)
        assert (tab.played, tab.status[:10]) == (0, "Your turn.")
