"""Publishing, the example post and boards in other people's pages, under the real headers."""

import re
import struct

import pytest
from playwright.sync_api import expect

import parlour
from e2e.playing import STILL, click_evl, go, played, press, stored, tap, visit
from e2e.support import accessibility_faults, ready
from parlour.app.screens.home import POST
from parlour.core.note import Note
from parlour.publish.block import Block
from parlour.publish.figure import Figure
from parlour.records.links import fragment
from parlour.site import example
from parlour.site.markdown import render
from tests.support import cases

pytestmark = pytest.mark.browser_context_args(**STILL)
GAME = parlour.load(cases("games")[0]["record"])
PLACE = "element => element.getBoundingClientRect().toJSON()"
MARKUP = "<img src=x onerror=alert(1)></script>&amp;"


@pytest.fixture
def blog(tmp_path, elsewhere):
    """Publish some HTML on another site."""

    def publish(body):
        head = '<!doctype html><meta charset="utf-8">'
        (tmp_path / "index.html").write_text(f'{head}<body style="margin:0">{body}', "utf-8")
        return elsewhere(tmp_path)

    return publish


def started(board):
    """Ask for a board as a reader does, and give its frame."""
    board.get_by_role("button").click()
    frame = board.locator("iframe").element_handle().content_frame()
    ready(frame)
    return frame


def settled(frame):
    """A frame from another site is laid out only in view, and its host takes a moment to follow."""
    frame.frame_element().scroll_into_view_if_needed()
    frame.page.wait_for_timeout(300)
    frame.wait_for_function("Math.abs(innerHeight - document.body.offsetHeight) <= 1")


def test_the_post_in_a_sandbox_on_another_site_with_storage_blocked(blocked_storage, hosted, blog):
    page = blocked_storage(third_party_only=True, viewport={"width": 320, "height": 700}).new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    sandbox = 'sandbox="allow-scripts allow-same-origin" style="border:0;width:100%;height:690px"'
    page.goto(blog(f'<iframe src="{hosted}{POST}" {sandbox}></iframe>'))
    post = page.frames[1]
    expect(post.locator("parlour-board").get_by_role("button")).to_have_count(3)
    ids = post.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids)) > 50

    post.locator("figure > iframe").scroll_into_view_if_needed()
    replay = post.frame_locator("figure > iframe")
    replay.get_by_role("button", name="Next move").click()
    played(replay, 1)
    replay.locator(".side-line button").first.click()
    expect(replay.locator("#said")).to_contain_text("Move 6, in a side line")
    expect(replay.get_by_text("A fourth piece makes g2 safe for good.")).to_be_in_viewport(ratio=1)
    assert not [url for url in requests if "pyodide" in url]

    puzzle = started(post.locator("parlour-board").first)
    assert puzzle.evaluate("(() => { try { localStorage; } catch { return true; } })()")
    tap(puzzle, "a4")
    expect(puzzle.locator("#status")).to_contain_text("Not quite")
    press(puzzle, "Try again")
    click_evl(puzzle, "e3-e4-d4-c4-b4")
    expect(puzzle.locator("#status")).to_contain_text("Solved")
    assert puzzle.evaluate("document.documentElement.scrollWidth <= innerWidth")

    game = started(post.locator("parlour-board").nth(1))
    tap(game, "c2")
    played(game, 2)


def test_two_lessons_in_a_narrow_page_by_keyboard_and_touch(blocked_storage, hosted, blog):
    posts = "".join((example.FOLDER / f"{name}.md").read_text("utf-8") for name in example.GUIDES)
    blocks = "\n".join(re.findall(r"(?s)```parlour\nkind: lesson.*?```\n", posts))
    page = blocked_storage(third_party_only=True, viewport={"width": 320, "height": 700}).new_page()
    page.goto(blog(render(blocks, example.FOLDER, hosted)))
    page.evaluate("window.heard = []; addEventListener('lesson', (e) => heard.push(e.detail))")
    expect(page.get_by_text("Tap the ringed heptagon, b2")).to_be_visible()
    evl, evenglow = map(started, page.locator("parlour-board").all())

    settled(evl)
    board = evl.locator(".board").evaluate(PLACE)
    evl.focus("#cell-a2")
    page.keyboard.press("Enter")
    expect(evl.locator("#status")).to_contain_text("Not that one")
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(evl.locator(".asked")).to_contain_text("White has started")
    played(evl, 2)
    assert evl.locator(".board").evaluate(PLACE) == board
    evl.get_by_role("button", name="Back").press("Enter")
    played(evl, 0)

    settled(evenglow)
    tap(evenglow, "1m12", "end")
    expect(evenglow.locator(".place")).to_have_text("Step 2 of 5")
    page.wait_for_function("heard.length === 3")
    assert page.evaluate("heard") == [{"step": step, "done": False} for step in (0, 1, 1)]
    expect(evl.locator(".place")).to_have_text("Step 1 of 6")
    for frame in (evl, evenglow):
        assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_element_and_its_messages(page, hosted, blog):
    replay_url = Figure(Block("replay", at=3), GAME, hosted).url()
    embeds = (
        f'<parlour-board src="{replay_url}" to="45"></parlour-board>',
        Figure(Block("play", at=48, seats="human,human"), GAME, hosted).snippet(),
    )
    spacer = '<div id="space" style="height:50px"></div>'
    page.goto(
        blog(
            spacer + "".join(embeds) + '<iframe id="ad"></iframe><div style="height:2000px"></div>'
        )
    )
    page.evaluate(
        """window.heard = [];
        for (const type of ["ready", "move", "gameover", "position", "error"])
            document.addEventListener(type, (e) => heard.push([type, e.detail]), true);"""
    )
    first, second = page.locator("parlour-board").all()
    replay, game = started(first), started(second)

    def heard(kind):
        return page.wait_for_function(
            f"heard.findLast(([type]) => type === '{kind}')?.[1]"
        ).json_value()

    assert replay.locator("#moves button").count() == 42

    # Arrow keys drive the focused board alone, and do not scroll the host.
    settled(game)
    settled(replay)
    press(replay, "Next move")
    tap(replay, "d2")
    scrolled = page.evaluate("scrollY")
    for key in ("ArrowRight", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    played(replay, 6)
    played(game, 48)
    assert page.evaluate("scrollY") == scrolled

    # No other window may command it.
    stranger = page.locator("#ad").element_handle().content_frame()
    stranger.evaluate(
        """parent.document.querySelector("parlour-board").shadowRoot.querySelector("iframe")
            .contentWindow.postMessage({parlour: 1, type: "goto", at: 40}, "*")"""
    )
    replay.evaluate("""postMessage({parlour: 1, type: "goto", at: 41}, "*")""")
    first.evaluate("board => board.play('a1')")
    assert "only shows" in heard("error")["message"]
    played(replay, 6)
    first.evaluate("board => board.goTo(10)")
    played(replay, 10)
    page.wait_for_function("heard.at(-1)[1].at === 10")
    assert heard("position") == {"at": 10, "moves": GAME.moves[:10]}

    # Taps land after the layout shifts.
    page.evaluate("space.style.height = '333px'")
    page.set_viewport_size({"width": 420, "height": 700})
    for frame in (replay, game):
        settled(frame)
        assert frame.evaluate("innerWidth") <= 420
    click_evl(game, GAME.moves[-1])
    assert heard("move") == {"move": GAME.moves[-1], "seat": 1, "at": 49}
    assert heard("gameover")["winners"] == [1]
    game.wait_for_function("Math.abs(innerHeight - document.body.offsetHeight) <= 1")

    second.evaluate("""board => { board.load('[Game "EVL"] a1'); board.play('b1'); }""")
    played(game, 2)
    second.evaluate("board => { board.load('nonsense'); board.reset(); }")
    played(game, 1)
    assert "Game tag" in heard("error")["message"]


@pytest.mark.browser_context_args(
    **STILL, viewport={"width": 320, "height": 600}, has_touch=True, is_mobile=True
)
def test_an_embed_lets_a_phone_scroll_and_leaves_saves_alone(page, hosted):
    visit(page, hosted, game="evl", seats="human,human")
    tap(page, "a1")
    before, mine = page.evaluate("({...localStorage})"), next(iter(stored(page).values()))
    page.goto(hosted + POST)
    address = "../" + fragment(record=mine + "g4 a1 g4")
    page.locator("parlour-board").nth(1).evaluate("(e, src) => e.setAttribute('src', src)", address)
    game = started(page.locator("parlour-board").nth(1))
    played(game, 4)
    stack = game.locator("#cell-a1")
    stack.scroll_into_view_if_needed()
    box, scrolled = stack.bounding_box(), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), *(("touchMove", n) for n in range(20, 140, 20))):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": box["x"] + 20, "y": box["y"] + 20 - rise}]},
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("y => scrollY > y + 50", arg=scrolled)
    tap(game, "d2")
    played(game, 5)
    assert page.evaluate("({...localStorage})") == before


def test_without_script_a_snippet_shows_its_picture_and_a_link(browser, hosted, blog):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(blog(Figure(Block("play", at=9), GAME, hosted).snippet()))
        expect(page.get_by_role("img")).to_be_visible()
        assert (
            page.get_by_role("link", name="Open in Parlour")
            .get_attribute("href")
            .startswith(f"{hosted}#r=")
        )


def test_without_script_a_replay_shows_a_position_the_moves_and_the_comments(browser, hosted):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(hosted + POST)
        page.locator("figure > iframe").scroll_into_view_if_needed()
        replay = page.frame_locator("figure > iframe")
        played(replay, 55)
        expect(replay.get_by_text("Two level 3 bots.")).to_be_visible()
        expect(replay.get_by_role("button", name="Next move")).to_have_count(0)


def test_starting_a_board_leaves_other_pictures_their_paint_and_an_empty_one_loads(
    whole_browser, hosted, blog
):
    page = whole_browser.new_page()
    page.emulate_media(**STILL)
    board = Figure(Block("play", at=9), GAME, hosted).snippet()
    diagram = Figure(Block(at=9), GAME, hosted).snippet()
    page.goto(blog(f"{board}{diagram}<parlour-board></parlour-board>"))
    picture = page.locator("figure > svg")
    picture.evaluate(
        "svg => svg.style = 'position:fixed;top:0;right:0;width:300px;background:#fff'"
    )
    before = picture.screenshot()
    page.evaluate("document.addEventListener('error', (e) => window.failed = e.detail, true)")
    first, empty = page.locator("parlour-board").all()
    first.evaluate("board => board.start()")
    assert picture.screenshot() == before
    empty.evaluate("""board => board.load('[Game "EVL"] a1')""")
    played(empty.frame_locator("iframe"), 1)
    assert page.evaluate("window.failed") is None


def test_a_hidden_picture_takes_nothing_from_the_same_one_in_view(whole_browser, blog, tmp_path):
    page = whole_browser.new_page()
    diagram = render(block := f"```parlour\nat: 9\n{GAME.record()}```\n\n", tmp_path)
    hidden = f"<details style='position:fixed;top:700px'>\n\n{block}</details>\n\n"
    pictures = []
    for post in (diagram, render(hidden + block, tmp_path)):
        page.goto(blog(post) + f"?{len(pictures)}")
        pictures.append(page.locator("body > figure > svg").screenshot())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(("chosen", "system"), [("dark", "light"), ("light", "dark")])
def test_the_posts_boards_follow_settings_as_the_post_does(page, hosted, chosen, system):
    page.emulate_media(color_scheme=system)
    page.goto(hosted + POST)
    page.evaluate("theme => localStorage['parlour:settings'] = JSON.stringify({theme})", chosen)
    page.reload()
    page.locator("figure > iframe").scroll_into_view_if_needed()
    board = page.locator("parlour-board").first
    board.get_by_role("button").click()
    for shown in (page, page.frame_locator("figure > iframe"), board.frame_locator("iframe")):
        expect(shown.locator("html")).to_have_css("color-scheme", chosen)


@pytest.mark.parametrize("width", [344, 640])
def test_a_copied_iframe_holds_its_board_whole(page, hosted, blog, width):
    page.set_viewport_size({"width": width, "height": 800})
    noted = GAME.at(GAME.end.ply)
    noted.notes[12] = Note("Too slow, and here is why. " * 3)
    page.goto(blog(Figure(Block("replay", at=11), noted, hosted).iframe()))
    ready(inside := page.frames[1])
    expect(inside.locator("#moves [aria-current]")).to_be_in_viewport(ratio=0.95)
    press(inside, "Next move")
    expect(inside.locator(".comment")).to_contain_text("Too slow")
    for shown in (".comment", "#moves [aria-current]"):
        expect(inside.locator(shown)).to_be_in_viewport(ratio=0.95)
    for kind, record in (("replay", GAME), ("play", parlour.new("evenglow"))):
        go(inside, record=record.record(), embed=kind, fit=1)
        assert inside.evaluate("document.documentElement.scrollHeight <= innerHeight"), kind
        assert inside.locator(".board").first.bounding_box()["width"] > 140
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_diagram_and_an_evenglow_puzzle_from_a_url_alone(page, hosted):
    page.set_viewport_size({"width": 320, "height": 700})
    visit(page, hosted, record=GAME.record(), at=9, embed="diagram", theme="dark")
    played(page, 9)
    expect(page.locator(".diagram > svg")).to_have_attribute("color", "#f1e9dc")
    assert accessibility_faults(page) == []
    visit(
        page,
        hosted,
        record=next(iter(parlour.new("evenglow").game.course.puzzles.values())),
        embed="puzzle",
    )
    press(page, "Show the solution")
    expect(page.locator("#status")).to_contain_text("The solution.")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert accessibility_faults(page) == []


def taken(page, name):
    expect(page.locator(".publish[aria-busy=false]")).to_be_visible()
    with page.expect_download() as download:
        press(page, name)
    return download.value


def test_from_a_pasted_record_to_files(page, hosted, tmp_path):
    visit(page, hosted, page="analysis")
    page.get_by_label("A record, a link").fill(GAME.record())
    press(page, "Use the pasted text")
    press(page, "Previous move")
    press(page, "Arrow")
    tap(page, "c3", "c4")
    press(page, "Mark")
    tap(page, "cd2")
    page.get_by_label("Comment on move 24").fill(MARKUP)
    page.reload()
    ready(page)
    played(page, 48)
    expect(page.get_by_label("Comment on move 24")).to_have_value(MARKUP)
    page.get_by_label("Comment on move 24").press("End")
    page.keyboard.type("x")
    page.keyboard.press("Backspace")
    press(page, "Previous move")
    expect(page.get_by_label("Comment on move 24")).to_have_value("")
    press(page, "Next move")

    press(page, "Publish")
    page.get_by_label("Caption").fill(MARKUP)
    expect(page.locator(".preview .arrow, .preview .mark")).to_have_count(2)
    png = taken(page, "PNG").path().read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])[0]) == (b"PNG", 1280)
    taken(page, "SVG").save_as(tmp_path / "a.svg")
    press(page, "Replay")
    preview = page.frame_locator(".preview iframe")
    preview.get_by_role("button", name="Previous move").click()
    played(preview, 47)
    taken(page, "HTML file").save_as(tmp_path / "a.html")
    page.get_by_label("Stretch").select_option("1")
    expect(preview.locator("#moves button")).to_have_count(1)

    press(page, "Play")
    expect(page.locator(".publish[aria-busy=false]")).to_be_visible()
    press(page, "Try it")
    expect(preview.locator("#status")).to_contain_text("Your turn")

    page.goto((tmp_path / "a.svg").as_uri())
    expect(page.locator("title")).to_have_text(MARKUP)
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator(".remark")).to_contain_text(MARKUP)
    assert accessibility_faults(page) == []
    page.keyboard.press("Home")
    page.locator('[data-frame="7"]').click()
    expect(page.locator("#said")).to_contain_text("e4")
    page.goto(page.get_attribute("#play", "href"))
    ready(page)
    played(page, 7)
