"""What is published is what was made: each form of a figure shows the same for the same choices."""

import json
import re

import pytest
from bs4 import BeautifulSoup

import parlour
from parlour.core.note import Legend, Note
from parlour.site.markdown import render
from tests.app.fakes import BASE_URL
from tests.app.test_publishing import TABLE, WON, copied, publishing
from tests.support import release_2

CAPTION, ALT = "One [of] {two} & <three>, 5%5B", "Some pieces"
GARDEN_PUZZLE = next(iter(release_2("courses")["evenglow"]["puzzles"].values()))


def branched(match, ply):
    """With a side line that repeats a move and then leaves the game. Gives a node that is on it."""
    match = match.at(ply + 8)
    match.resign(1)
    node = match.tree.add(match.node(ply - 1), match.node(ply).move)
    for _ in range(3):
        node = match.tree.add(node, list(node.position.legal_moves())[-1])
    while node.position.mid_part:
        node = match.tree.add(node, list(node.position.legal_moves())[-1])
    cells = sorted(match.cells)[:2]
    node.note = Note("Here.", (tuple(cells),))
    match.tree.add(node, next(node.position.legal_moves()))
    return match, node


def at(match, ply):
    return match, match.node(ply)


def chosen(visit, source, kind, choices):
    match, node = source
    place, then = match.place(node)
    tab = publishing(visit, match.record(), at=place, then=then or None)
    for choice in (f"kind:{kind}", "theme:dark", *choices):
        tab.window.do(f"publishing.set:{choice}")
    tab.fill("caption", CAPTION)
    tab.fill("alt", ALT)
    tab.wait()
    return tab


def soup(html):
    return BeautifulSoup(html, "html.parser")


def rendered(tab, folder):
    """The block with its record beside it, the block with its record inside, and the snippet."""
    tab.press("Record")
    block = copied(tab, "Copy the block")
    name = re.search("src: (.*)", block)[1]
    (folder / name).write_text(tab.platform.downloads.pop(name), "utf-8")
    blocks = block, copied(tab, "Copy the block with its record inside")
    return [*(soup(render(b, folder, BASE_URL)) for b in blocks), soup(copied(tab, "Copy as HTML"))]


def downloaded(tab, name):
    tab.press(name)
    return tab.platform.downloads.popitem()[1]


def framed(visit, tab):
    return visit(soup(copied(tab, "Copy an iframe")).iframe["src"])


def art(svg):
    """What is drawn, but for ids and the caption's lines."""
    svg = soup(str(svg)).svg
    shapes = [tag for tag in svg.find_all(recursive=False) if tag.name in ("g", "use")]
    return re.sub(r"#(p[0-9a-f]+|pl)-([\w-]+)(\) #\w+)?\)?", r"#\2", "".join(map(str, shapes)))


def shown(tab):
    node = tab.window.screen.board.node
    return node.position, node.note.shapes


PICTURES = {
    "evl": (lambda: branched(WON, 5), []),
    "evl's end": (lambda: at(WON, WON.end.ply), []),
    "evenglow": (lambda: branched(TABLE, 9), []),
    "a garden": (lambda: branched(TABLE, 9), ["detail:2s"]),
}


@pytest.mark.parametrize("case", PICTURES)
def test_a_diagram(visit, tmp_path, case):
    source, choices = PICTURES[case]
    tab = chosen(visit, source(), "diagram", choices)
    pngs = []

    async def download_png(name, svg, width, height):
        pngs.append(svg)

    tab.platform.download_png = download_png
    tab.press("PNG")
    figures, frame = rendered(tab, tmp_path), framed(visit, tab)
    alone = [tab.all(".preview svg")[0], downloaded(tab, "SVG"), *pngs, frame.all("main > svg")[0]]
    svgs = [*(soup(str(svg)).svg for svg in alone), *(figure.svg for figure in figures)]
    assert {(art(svg), svg["aria-label"], svg["color"]) for svg in svgs} == {
        (art(svgs[0]), ALT, "#f1e9dc")
    }
    assert ('class="arrow"' in art(svgs[0])) == (case in ("evl", "evenglow"))
    captions = [svg.title.text for svg in svgs[:4]] + [f.figcaption.text for f in figures]
    assert captions == [CAPTION] * 7
    link = visit(copied(tab, "Copy a link"))
    assert (shown(link), link.text(".caption"), link.platform.theme) == (
        shown(tab),
        CAPTION,
        "dark",
    )


@pytest.mark.parametrize("stretch", ["", "1"])
@pytest.mark.parametrize("case", ["evl", "evenglow", "a garden"])
def test_a_replay(visit, tmp_path, case, stretch):
    source, choices = PICTURES[case]
    tab = chosen(visit, source(), "replay", [*choices, f"stretch:{stretch}"])
    pages = [tab.all(".preview iframe")[0]["srcdoc"], downloaded(tab, "HTML file")]
    pages += [figure.iframe["srcdoc"] for figure in rendered(tab, tmp_path)]
    assert len(set(pages)) == 1
    page, frame = soup(pages[0]), framed(visit, tab)
    game = json.loads(page.select_one("#game").text)
    opening, last = (
        game["frames"][game["opening"]],
        [f for f in game["frames"] if not f["move"]][-1],
    )
    assert (opening["ply"], "in a side line" in opening["said"]) == (tab.played, True)
    assert ("resigned" in last["said"]) == (not stretch)

    assert (frame.status, frame.text(".comment"), frame.text(".caption"), shown(frame)) == (
        opening["said"],
        "Here.",
        page.h1.text,
        shown(tab),
    )
    assert frame.texts("#moves button") == [
        " ".join(button.text.split()) for button in page.select("#moves button")
    ]
    if choices:
        assert art(frame.all(".detail")[0]) == art(page.select_one("#board"))
    frame.press("Start")
    assert (frame.played, frame.controls("Previous move")) == (game["frames"][0]["ply"], [])
    frame.press("Latest")
    assert (frame.played, "resigned" in frame.status) == (last["ply"], not stretch)
    for url in (copied(tab, "Copy a link"), page.select_one("#play")["href"]):
        link = visit(url)
        assert (shown(link), link.match.moves) == (shown(tab), frame.match.moves)


@pytest.mark.parametrize(
    ("kind", "source", "choices"),
    [
        ("puzzle", lambda: at(WON, 48), ["goal:win 1"]),
        ("puzzle", lambda: at(parlour.load(GARDEN_PUZZLE), 0), []),
        ("play", lambda: branched(WON, 5), ["opponent:bot1"]),
        ("play", lambda: branched(TABLE, 9), ["opponent:human"]),
    ],
)
def test_a_live_board(visit, tmp_path, kind, source, choices):
    tab = chosen(visit, source(), kind, choices)
    figures = rendered(tab, tmp_path)
    assert {art(figure.svg) for figure in figures} == {art(tab.all(".preview svg")[0])}
    assert {figure.p.text[: len(CAPTION)] for figure in figures} == {CAPTION}
    [url] = {figure.select_one("parlour-board")["src"] for figure in figures}
    tab.press("Try it")
    boards = [visit(url), visit(tab.all(".preview iframe")[0]["src"]), framed(visit, tab)]
    boards.append(visit(copied(tab, "Copy a link")))
    here = tab.window.screen.board.node.position
    for board in boards:
        match = board.match
        assert (match.current.scores(), list(match.current.legal_moves())) == (
            here.scores(),
            list(here.legal_moves()),
        )
        assert (match.tags["Caption"], board.platform.theme) == (CAPTION, "dark")
        assert (board.status, "Here." in board.text()) == (boards[0].status, False)
        assert shown(board)[1] == shown(tab)[1] * (kind == "play")


@pytest.mark.parametrize("system", ["light", "dark"])
def test_left_to_the_reader_every_file_follows_the_system_and_not_settings(visit, system):
    tab = publishing(visit, theme="light" if system == "dark" else "dark")
    pngs, tab.platform.prefers_dark = [], lambda: system == "dark"

    async def download_png(name, svg, width, height):
        pngs.append(svg)

    tab.platform.download_png = download_png
    tab.fill("caption", "Now")
    tab.press("PNG")
    tab.wait()
    inks = {soup(str(svg)).svg["color"] for svg in (*pngs, tab.all(".preview svg")[0])}
    assert (len(pngs), inks) == (1, {"#f1e9dc" if system == "dark" else "#2b2118"})
    assert "prefers-color-scheme" in downloaded(tab, "SVG")


def test_play_after_an_unfinished_game_is_published_with_its_arrow(visit, tmp_path):
    tab = visit(game="evl", seats="human,human")
    tab.tap("c2", "b2")
    tab.press("More", "Analysis board")
    tab.tap("a1")
    tab.press("Write", "Arrow")
    tab.tap("a1", "b1")
    tab.press("Publish")
    tab.wait()
    pictures = [tab.all(".preview")[0], *rendered(tab, tmp_path)]
    assert [len(picture.select(".arrow")) for picture in pictures] == [1] * 4
    tab.press("Record")
    assert "1. c2 b2 2. a1 {[%arrow" in " ".join(tab.platform.downloads.popitem()[1].split())


def test_two_snippets_of_one_position_share_no_id_and_no_paint_hangs_on_one(visit):
    tab = publishing(visit)
    one, other = (copied(tab, "Copy as HTML") for _ in range(2))
    assert set(re.findall(' id="(.*?)"', one)).isdisjoint(re.findall(' id="(.*?)"', other))
    plain = re.findall(r'url\(#\w+-([\w-]+)\)"', one + TABLE.svg())
    assert set(plain) == {"evl-sheen", "eg-gloss"}  # These are only a shine on what is below.


def test_records_without_a_title_have_files_of_their_own(visit):
    names = set()
    for tags in ("", "", '[Title "???"]', '[Title "!"]'):
        tab = publishing(visit, f'[Game "EVL"] {tags} c2')
        name = re.search("src: (.*)", copied(tab, "Copy the block"))[1]
        tab.reload()
        tab.press("Publish")
        tab.wait()
        tab.press("Record")
        assert list(tab.platform.downloads) == [name]
        names.add(name)
    assert len(names) == 4


@pytest.mark.parametrize(
    ("keys", "option", "again"),
    [
        ("kind: play\nat: 2", "Casual bot", "seats: human,bot2"),
        ("kind: play\nat: 1\nseats: bot5 human", "Expert bot", "seats: bot5,human"),
        ("kind: play\nat: 2\nseats: human,human", "A friend", "seats: human,human"),
        ("kind: play\nat: 2\nseats: bot3,human", "As pasted: bot3,human", "seats: bot3,human"),
        ("kind: replay\nat: 2\nto: 5", "From here to move 3", "to: 5"),
        ("kind: replay\nat: 2\nto: 2", "From here to move 1", "to: 2"),
        ("kind: replay\nto: 4", "2 whole moves from here", "to: 4"),
    ],
)
def test_a_pasted_block_is_shown_as_it_is_and_given_back(visit, keys, option, again):
    tab = visit(page="analysis")
    tab.fill("paste", f"```parlour\n{keys}\n{WON.at(8).record()}```")
    tab.press("Use the pasted text")
    tab.wait()
    assert tab.texts("option[selected]") == [option]
    assert again in copied(tab, "Copy the block").splitlines()


@pytest.mark.parametrize("kind", ["diagram", "replay", "play"])
@pytest.mark.parametrize("form", ["Copy a link", "Copy an iframe"])
def test_a_pasted_figure_has_its_caption_at_its_node_alone(visit, kind, form):
    tab = chosen(visit, at(WON.at(6), 3), kind, [])
    text = copied(tab, form)
    tab.press("Start from")
    tab.fill("paste", text)
    tab.press("Use the pasted text")
    assert (tab.played, tab.value("caption")) == (3, CAPTION)
    assert kind.title() in tab.texts("[aria-pressed=true]")
    tab.tap("g4")
    legends = [node.note.legend for node in tab.match.tree.root.walk() if node.note.text]
    assert (legends, tab.value("caption")) == ([Legend(CAPTION, ALT)], "")


@pytest.mark.parametrize("goal", ["Win in 2", "Win in 3"])
def test_a_win_in_one_is_not_published_as_a_longer_one(visit, goal):
    tab = publishing(visit, WON.record(), at=48)
    tab.press("Puzzle", goal)
    tab.wait()
    assert tab.text(".notice") == "There is a win in one move here, so the goal is “win 1”."


@pytest.mark.parametrize("score", ["2.5", "-1", "1000"])
def test_a_score_to_reach_is_a_whole_number(visit, score):
    tab = publishing(visit, GARDEN_PUZZLE)
    tab.press("Puzzle")
    tab.fill("score", score)
    tab.wait()
    assert f'must be a whole number from 0 to 999, not "{score}"' in tab.text(".notice")


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"type": "goto"}, "a goto message needs the field at"),
        ({"type": "play", "move": None}, "a play message needs the field move"),
        ({"type": "load"}, "a load message needs the field record"),
        ({"type": "goto", "at": 1, "then": ["a1"]}, "the field then must be text"),
    ],
)
def test_a_message_that_lacks_a_field_is_told_which(visit, fields, says):
    tab = visit(record=WON.at(4).record(), embed="replay")
    tab.window.receive({"parlour": 1, **fields})
    assert (tab.platform.posted[-1]["message"], tab.played) == (says, 4)


def test_with_white_to_move_the_list_is_in_the_order_of_play(visit):
    empty = "/".join(["-,-,-,-,-,-,-"] * 4)
    record = f'[Game "EVL"] [Position "{empty} ....../....../...... w"] a1 b1 c1'
    tab = visit(record=record, embed="replay")
    columns = [(button.text, button["style"][-1]) for button in tab.all("#moves button")]
    assert columns == [("a1", "2"), ("b1", "3"), ("c1", "2")]
    assert tab.texts(".heads span") == ["White", "Black"]
