"""The library, and links that meet it, over a disk that can fill up."""

import json

import pytest

import parlour
from parlour.app.storage.adoption import adopt
from parlour.app.storage.library import KINDS, Library
from parlour.app.storage.store import Store
from tests.app.fakes import Disk
from tests.app.house import match_box
from tests.support import LINE_MENU, fill_up, played

each_kind = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture
def disk():
    return Disk({"someone-else": "theirs"})


@pytest.fixture
def library(disk):
    return Library(Store(disk))


def game(moves, **options):
    return played("evl", moves, id="friday", **options)


def rewrite(library, entry, match):
    entry.text = match.record()
    library.write(entry, match)


def moves_in(records):
    return sorted(" ".join(parlour.load(record).moves) for record in records)


@pytest.mark.parametrize(
    ("link", "how", "kept"),
    [
        (game("c2 e3"), "same", ["c2 e3"]),
        (game("c2 e3 c2"), "extended", ["c2 e3 c2"]),
        (game("c2"), "behind", ["c2 e3"]),
        (game("c2 f3"), "beside", ["c2 e3", "c2 f3"]),
        (game("c2 e3 c2", target=12), "beside", ["c2 e3", "c2 e3 c2"]),
        (played("evl", "c2 e3 c2", id="other"), "new", ["c2 e3", "c2 e3 c2"]),
    ],
)
def test_a_link_meets_a_saved_game(disk, library, link, how, kept):
    library.add("game", game("c2 e3", title="Mine"))
    assert adopt(library, link).how == how
    assert moves_in(disk.records()) == kept
    assert '[Title "Mine"]' in disk.records()[0]


def test_a_link_never_reopens_an_ended_game_or_replaces_a_comment(library):
    library.add("game", game("c2"))
    assert adopt(library, game("c2", ended=None)).how == "same"
    resigned = game("c2")
    resigned.resign(2)
    assert adopt(library, resigned).how == "extended"
    assert adopt(library, game("c2 e3")).how == "beside"
    first, second = (parlour.load(game("a1").record() + w) for w in ("{mine}", "{yours} b1"))
    library.add("game", first)
    assert adopt(library, second).how == "beside"


def test_a_link_with_no_id_always_opens_as_it_was_sent(library):
    entry, match, _ = adopt(library, played("evl", "c2"))
    assert adopt(library, played("evl", "c2")).entry.name == entry.name
    match.play("e3")
    rewrite(library, entry, match)
    assert adopt(library, played("evl", "c2")).match.moves == ["c2"]


@each_kind
def test_a_tab_that_missed_a_change_saves_beside_it(disk, library, kind):
    entry, other = library.add(kind, game("c2"), {"name": "Mine"}), Library(Store(disk))
    rewrite(other, other.open(entry.name), game("c2 e3"))
    rewrite(library, entry, game("c2 f3"))
    assert moves_in(disk.records(kind)) == ["c2 e3", "c2 f3"]
    assert [summary.heading for summary in library.latest()] == ["Mine", "Mine"]


@each_kind
def test_what_waited_for_room_never_overwrites_another_tab(disk, library, kind):
    entry, other = library.add(kind, game("c2")), Library(Store(disk))
    fill_up(disk)
    rewrite(library, entry, game("c2 e3"))
    assert ("full" in library.trouble, moves_in(disk.records(kind))) == (True, ["c2"])
    disk.quota = None
    rewrite(other, other.open(entry.name), game("c2 f3"))
    library.retry()
    assert (library.trouble, moves_in(disk.records(kind))) == ("", ["c2 e3", "c2 f3"])
    assert disk["someone-else"] == "theirs"


def test_the_bin_gives_up_its_room_oldest_first_and_only_as_needed(disk, library):
    entry = library.add("game", game("c2"))
    for title in "abc":
        library.delete(library.add("study", game("", title=title)).name)
    fill_up(disk)
    rewrite(library, entry, game("c2 e3"))
    left = [parlour.load(library.bin.get(id).text).tags["Title"] for id in library.bin.ids()]
    assert (library.trouble, left) == ("", ["c", "b"])


@each_kind
@pytest.mark.parametrize(
    ("text", "fault"), [("[Game", "damaged"), ("", "damaged"), ('[Format "2"]', "newer")]
)
def test_an_unreadable_entry_is_listed_and_left_alone(disk, library, kind, text, fault):
    entry = library.add(kind, game("c2"))
    name = entry.name
    disk[f"parlour:{name}"] = text
    assert library.summary(name).fault == fault
    assert adopt(library, game("c2 e3")).entry.name != name
    rewrite(library, entry, game("c2 f3"))
    assert library.text(name) == text


@pytest.mark.parametrize("junk", [None, "x", -1, 1e99, 10**30, [], [[]], [0, None], {}, "chess"])
def test_no_damage_beside_a_record_stops_a_screen(visit, junk):
    """Each field of each thing that is kept, in turn."""
    tab = visit(record=game("c2 e3", bot2=3, ended=None).record())
    tab.press("More", "Resign", "Resign", "Review")
    tab.wait()
    tab.tap("d2")
    tab.press("Previous move", LINE_MENU, "Replace this move")
    tab.tap("a1")
    tab.press(LINE_MENU, "Edit this position")
    tab.go(page="scorer")
    tab.tap("1m1")
    match_box(tab, "undo:1")
    tab.go(page="setup", of="evenglow")
    tab.press("Solo", "Keen")
    whole = {key: text for key, text in visit.disk.items() if text.startswith("{")}
    whole["parlour:card:" + next(iter(visit.disk))[13:]] = '{"time": 1, "levels": [], "game": ""}'
    for key, text in whole.items():
        fields = json.loads(text)
        inner = (
            [{"view": {**fields["view"], k: junk}} for k in ("edits", "ply")]
            if "view" in fields
            else []
        )
        for change in [*({name: junk} for name in fields), *inner]:
            visit.disk[key] = json.dumps(fields | change)
            screens = {"study": ["analysis"], "sheet": ["scorer"], "evenglow": ["setup", "scorer"]}
            for page in ["games", *screens.get(key.split(":")[2], [""])]:
                tab.platform.history = [f"#page={page}&of=evenglow" if page else ""]
                tab.reload()
                tab.wait(0.01)
                assert "cannot be opened" not in tab.platform.html
                assert page != "games" or tab.platform.html.count('class="entry"') == 3
        visit.disk[key] = text
