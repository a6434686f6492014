"""Saves, links and records: nothing is lost, and what is said is true."""

import zipfile

import pytest
from playwright.sync_api import expect

import parlour
from e2e.playing import STILL, go, played, press, saved, stored, tap, visit
from e2e.support import ready
from parlour.records import links
from tests.support import cases

pytestmark = pytest.mark.browser_context_args(
    **STILL, permissions=["clipboard-read", "clipboard-write"]
)
TWO_PEOPLE = {"game": "evl", "seats": "human,human"}

FILL = """() => {
    // A summary would give up its room.
    for (const key of Object.keys(localStorage)) if (/summary:/.test(key)) delete localStorage[key];
    for (let size = 1 << 20, n = 0; size; n++) {
        try { localStorage.setItem(`theirs${n}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


def test_a_full_store_is_told_and_a_reload_still_resumes(page, site):
    visit(page, site, **TWO_PEOPLE)
    tap(page, "a1")
    expect(page.get_by_text("Saved on this device")).to_be_visible()
    page.evaluate(FILL)
    tap(page, "b1", "c1", "d1", "e1", "f1", "g1")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    expect(page.get_by_text("Saved on this device")).to_have_count(0)
    page.reload()
    ready(page)
    played(page, 7)
    page.evaluate("localStorage.removeItem('theirs0')")
    tap(page, "a2")
    expect(page.get_by_text("Saved on this device")).to_be_visible()
    assert (len(saved(page).moves), len(stored(page))) == (8, 1)


def test_blocked_storage_plays_says_so_and_survives_a_reload(blocked_storage, site):
    page = blocked_storage().new_page()
    visit(page, site, game="evl", seats="human,bot1")
    tap(page, "c2")
    played(page, 2)
    expect(page.get_by_role("alert")).to_contain_text("Not saving: this browser blocks storage")
    page.reload()
    ready(page)
    played(page, 2)


def test_two_tabs_follow_each_other_and_never_overwrite(page, site):
    visit(page, site, **TWO_PEOPLE)
    other = page.context.new_page()
    other.goto(page.url)
    ready(other)
    tap(page, "a1")
    played(other, 1)
    tap(other, "b1")
    played(page, 2)

    # A tab hears nothing of its own writes, so this stands for a change that it has missed.
    ((key, text),) = stored(page).items()
    page.evaluate("([k, t]) => localStorage.setItem(`parlour:game:${k}`, t)", [key, text + "c1"])
    tap(page, "d1")
    expect(page.locator("#toast")).to_contain_text("both versions are kept")
    assert sorted(parlour.load(text).moves[-1] for text in stored(page).values()) == ["c1", "d1"]


def test_a_double_tap_deletes_one_game_and_a_backup_restores_a_cleared_browser(page, site):
    page.add_init_script("navigator.storage.persist = async () => { window.persisting = true; }")
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, site)
    for number in range(10):
        go(page, **TWO_PEOPLE, title=f"Game {number}")
        tap(page, "a1")
    assert page.evaluate("persisting")
    go(page, page="games")
    bin_button = page.get_by_role("button", name="Delete Game 2")
    bin_button.scroll_into_view_if_needed()
    box = bin_button.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(150)
    assert len(stored(page)) == 9
    expect(page.get_by_role("button", name="Undo: Game 2")).to_be_in_viewport()

    before = stored(page)
    with page.expect_download() as download:
        press(page, "Back up")
    page.evaluate("localStorage.clear()")
    page.reload()
    ready(page)
    press(page, "Import")
    file = {"name": "a.zip", "mimeType": "", "buffer": download.value.path().read_bytes()}
    page.set_input_files("input[type=file]", file)
    expect(page.locator(".entry b")).to_have_text(
        [f"Game {n}" for n in (9, 8, 7, 6, 5, 4, 3, 1, 0)]
    )
    assert stored(page) == before


def test_import_by_file_drop_and_paste(page, site, tmp_path):
    visit(page, site, page="games")
    with zipfile.ZipFile(tmp_path / "games.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in (0, 10):
            archive.writestr(f"{number}.txt", cases("games")[number]["record"])
        archive.writestr("bad.txt", '[Game "EVL"]\n\nc2 e3 c2 e3\nc2-c3')
    press(page, "Import")
    page.set_input_files("input[type=file]", tmp_path / "games.zip")
    expect(page.get_by_role("alert")).to_contain_text("line 4: c2-c3: c2 and c3 are not linked")
    assert len(stored(page)) == 2

    typeset = "[Event \u201cCaf\u00e9\u201d]\n[Game\u00a0\u201cEVL\u201d]\n"
    typeset += "1.\u00a0C2 e3 2. c2 e3 3. c2\u2013d2"
    page.get_by_label("Or paste").fill(typeset)
    press(page, "Import the pasted text")
    expect(page.get_by_text("Imported one record.")).to_be_visible()
    assert any('[Event "Caf\u00e9"]' in text and "c2-d2" in text for text in stored(page).values())

    drop = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'a.txt')); return d }",
        typeset,
    )
    page.dispatch_event("main", "drop", {"dataTransfer": drop})
    expect(page.get_by_text("1 already here")).to_be_visible()
    page.evaluate("""navigator.clipboard.writeText('[Game "EVL"] g4')""")
    page.keyboard.press("Control+V")
    expect(page.locator(".shelf li")).to_have_count(4)


def test_playing_by_links_and_links_that_are_cut(page, site):
    visit(page, site, **TWO_PEOPLE)
    tap(page, "a1")
    press(page, "Share")
    press(page, "Copy the link")
    expect(page.locator("#toast")).to_contain_text("Link copied")
    sent = page.evaluate("navigator.clipboard.readText()")
    record = links.record_in(links.read_fragment(sent.partition("#")[2]))

    go(page, r=links.pack(record + "b1"))
    expect(page.locator("#toast")).to_contain_text("continues")
    assert (saved(page).moves, len(stored(page))) == (["a1", "b1"], 1)
    go(page, r=links.pack(record + "c1"))
    expect(page.locator("#toast")).to_contain_text("both are kept")
    go(page, record=cases("games")[11]["record"], at=12, seats="human,human")
    played(page, 12)
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_contain_text("holds the whole deal")
    assert sorted(parlour.load(text).moves[1] for text in stored(page).values()) == [
        "b1",
        "c1",
        "plant:12:L1/H",
    ]

    for broken in (
        sent[:-12],
        sent[: sent.index("=")],
        site + "#record=%5BGame%20%22EV",
        site + "#saved=nothing",
    ):
        page.goto(broken)
        expect(page.get_by_role("heading", name="This cannot be opened")).to_be_visible()
        page.get_by_role("link", name="Home").click()
        expect(page.get_by_role("link", name="Continue").first).to_be_visible()


def test_the_share_sheet_is_used_where_there_is_one(page, site):
    page.add_init_script("navigator.share = async (data) => { window.shared = data; }")
    visit(page, site, **TWO_PEOPLE)
    press(page, "Share")
    press(page, "Share the game")
    assert page.wait_for_function("window.shared?.url").json_value() == page.input_value("#link")
