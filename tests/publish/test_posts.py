"""Blocks in a Markdown post: by the command, under Python-Markdown, MkDocs and Hugo."""

import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import parlour
from parlour.app.screens.home import POST
from parlour.drawing.shapes import text_width
from parlour.records import links
from parlour.site import example
from parlour.site.cli import main
from parlour.site.markdown import render
from tests.support import NOTATION, cases

FRIDAY = """[Game "EVL"] [Seat1 "Zoë"] [Caption "Whole"]
1. c2 e3 2. c2 (2. d2 {Too slow. [%mark d2]} e3) e3"""
SITE = "https://example.org/parlour/"
WORDS = "*A* [b](c) <i>&amp; {{< x >}} {% y %}"


def block(**keys):
    return "```parlour\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + "```\n"


ALL_KINDS = "# Post\n\n" + "Words.\n".join(
    [
        block(src="friday.txt", at=2, then="d2", caption=WORDS),
        block(src="friday.txt", kind="replay"),
        block(src="won.txt", kind="puzzle", at=48, goal="win 1"),
        block(src="table.txt", kind="play", at=4),
        "````\n" + block(src="quoted") + "````\n",
    ]
)


@pytest.fixture
def folder(tmp_path):
    records = {"friday": FRIDAY, "won": cases("games")[0]["record"]}
    for name, text in (records | {"table": cases("games")[13]["record"]}).items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    return tmp_path


def soup(html):
    return BeautifulSoup(html, "html.parser")


def has_all_kinds(html):
    page = soup(html)
    assert [len(page.select(f"figure > {tag}")) for tag in ("svg", "iframe", "parlour-board")] == [
        1,
        1,
        2,
    ]
    assert page.figcaption.text == WORDS
    assert "Too slow." in page.iframe["srcdoc"]
    assert [p.text for p in page.select("p")].count("Words.") == 4
    assert "src: quoted" in page.select("pre")[-1].text
    return True


def test_the_command_renders_every_kind_for_any_generator(folder, capsys):
    (folder / "post.md").write_text(ALL_KINDS, "utf-8")
    assert main(["render", str(folder / "post.md"), "--base-url", SITE]) == 0
    assert has_all_kinds(MarkdownIt("commonmark").render(capsys.readouterr().out))


def test_python_markdown(folder):
    settings = {"parlour": {"base_path": str(folder), "base_url": SITE}}
    extensions = ["parlour", "fenced_code"]
    assert has_all_kinds(
        markdown.markdown(ALL_KINDS, extensions=extensions, extension_configs=settings)
    )


def test_mkdocs_builds_the_post_and_a_bad_block_stops_it(folder):
    def build(post):
        (folder / "docs" / "index.md").write_text(post, "utf-8")
        command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    (folder / "docs").mkdir()
    settings = f"site_name: A\nmarkdown_extensions:\n  - parlour:\n      base_url: {SITE}\n"
    (folder / "mkdocs.yml").write_text(settings)
    assert build(ALL_KINDS).returncode == 0
    assert has_all_kinds((folder / "site" / "index.html").read_text("utf-8"))
    failed = build("Text.\n\n" + block(src="friday.txt", at=9))
    assert failed.returncode != 0
    assert ("index.md" in failed.stderr, "line 3: at must be" in failed.stderr) == (True, True)


@pytest.mark.skipif(not shutil.which("hugo"), reason="Hugo is not installed")
def test_hugo_builds_the_rendered_post(folder):
    files = {
        "config.toml": "[markup.goldmark.renderer]\nunsafe = true\n",
        "layouts/_default/single.html": "{{ .Content }}",
        "content/post.md": render(f"---\ntitle: A\n---\n{ALL_KINDS}", folder, SITE),
    }
    for name, text in files.items():
        (folder / "hugo" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "hugo" / name).write_text(text, "utf-8")
    subprocess.run(["hugo", "--quiet"], cwd=folder / "hugo", check=True)
    assert has_all_kinds((folder / "hugo/public/post/index.html").read_text("utf-8"))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_the_rest_of_the_post_is_left_byte_for_byte(folder, ending):
    before = "\ufeff# A\t \n\n    ```parlour\n\u2028\x0c\n\n~~~\n```parlour\n```\n~~~\n\n"
    before, after = before.replace("\n", ending), f"{ending}No last line break  "
    rendered = render(before + block(src="friday.txt").replace("\n", ending) + after, folder)
    assert re.fullmatch(f"{re.escape(before)}<figure.*</figure>{ending}{after}", rendered)


@pytest.mark.parametrize(
    ("first", "rest", "parent"), [("> ", "> ", "blockquote"), ("- ", "  ", "li")]
)
def test_a_figure_stays_in_its_list_or_quotation(folder, first, rest, parent):
    lines = (block(src="friday.txt") + "After.").splitlines()
    post = "\n".join(first + line if n == 0 else rest + line for n, line in enumerate(lines))
    page = soup(MarkdownIt("commonmark").render(render(post, folder)))
    assert [child.name for child in page.select(f"{parent} > *")] == ["figure", "p"]


def test_with_assets_a_diagram_is_a_plain_image_and_nothing_needs_a_host(folder, capsys):
    post = block(src="friday.txt", caption=WORDS) + "\n" + block(src="friday.txt", kind="replay")
    (folder / "post.md").write_text(post, "utf-8")
    assert main(["render", str(folder / "post.md"), "--assets", str(folder / "my figures")]) == 0
    rendered = capsys.readouterr().out
    page = soup(markdown.markdown(rendered))
    assert (rendered[:2], page.img["alt"]) == ("![", WORDS)
    for url in (page.img["src"], page.iframe["src"]):
        assert "http" not in (folder / url.replace("%20", " ")).read_text("utf-8").replace(
            "http://www.w3", ""
        )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("src: friday.txt\nshape: round", 'line 5: "shape" is not a key'),
        ("src: friday.txt\nat: 1\nat: 2", "line 6: at is given twice"),
        ("src: friday.txt\nat: 5", "at must be from 0 to 4"),
        ("src: friday.txt\nthen: c2-c3", "then: c2-c3: c2 and c3 are not linked"),
        ("src: friday.txt\narrows: c2-h2", "no such cell"),
        ("src: friday.txt\nto: 3", "to is only for kind: replay"),
        ("src: friday.txt\nkind: replay\nat: 3\nto: 2", "to: it must be from 3 to 4"),
        ("src: friday.txt\nkind: play", "needs the base URL"),
        ("src: friday.txt\nkind: puzzle\ngoal: win 1", "no way to reach the goal"),
        ("src: monday.txt", "monday.txt: No such file"),
        ("at: 1", "either src, or a record"),
        ('at: 1\n[Game "EVL"]\nc2 (c2-c3)', "line 6: c2-c3: there is no stack on c2"),
    ],
)
def test_a_bad_block_stops_the_build_with_its_file_line_and_cause(folder, capsys, text, says):
    (folder / "post.md").write_text(f"Text.\n\n```parlour\n{text}\n```\n", "utf-8")
    assert main(["render", str(folder / "post.md")]) == 1
    printed = capsys.readouterr()
    assert (printed.out, "post.md: the block at line 3: " in printed.err) == ("", True)
    assert says in printed.err


def test_a_block_as_people_type_it(folder):
    clean = render(block(src="friday.txt", at=2, then="d2 e3", caption="A b"), folder)
    typed = "~~~ Parlour\n SRC : “friday.txt”\n\n At:\u00a02\n"
    typed += " then: 2. D2, e3\n caption: A\n   b\n~~~\n"
    assert render(typed, folder) == clean


def figure(folder, **keys):
    return soup(render(block(**keys), folder, SITE))


def test_a_records_caption_is_not_put_on_every_position(folder):
    assert figure(folder, src="friday.txt").figcaption.text == "Whole"
    assert figure(folder, src="friday.txt", at=1).figcaption is None


def test_an_inline_diagram_takes_its_colours_from_the_page_unless_told(folder):
    assert figure(folder, src="friday.txt").svg.get("color") is None
    assert figure(folder, src="friday.txt", theme="dark").svg["color"] == "#f1e9dc"


def test_a_replay_is_clipped_and_speaks_without_script(folder):
    turn = parlour.load(cases("games")[13]["record"]).turns()[3]
    page = figure(folder, src="table.txt", kind="replay", at=turn.start, to=turn.stop).iframe[
        "srcdoc"
    ]
    assert (len(soup(page).select("#moves button")), len(soup(page).select("#board use")) > 20) == (
        4,
        True,
    )
    assert not NOTATION.search(page)
    page = soup(figure(folder, src="friday.txt", kind="replay").iframe["srcdoc"])
    assert (page.select(".side-line .noted")[0].text, page.em.text) == ("2.d2", "Too slow.")


def test_an_evenglow_figure_shows_one_players_gardens_and_card(folder):
    words = [text.text for text in figure(folder, src="table.txt", at=4, garden=1).select("text")]
    assert ("In hand" in words, [w[:8] for w in words if ": " in w]) == (True, ["Player 1"])


def live(page):
    address = links.read_fragment(page.select("parlour-board")[0]["src"].partition("#")[2])
    return parlour.load(links.record_in(address))


def test_a_puzzle_keeps_its_task_and_hides_its_answer(folder):
    game = parlour.load(cases("games")[0]["record"])
    game.notes[48] = parlour.Note("It is this.", (tuple(game.moves[-1].split("-")),))
    (folder / "won.txt").write_text(game.record(), "utf-8")
    page = figure(folder, src="won.txt", kind="puzzle", at=48, goal="win 1", caption="Mine.")
    assert (page.select(".arrow"), live(page).notes) == ([], {})
    assert page.p.text.startswith("Mine. Black to play and win in one move.")


def test_the_reader_takes_nobodys_name(folder):
    game = live(figure(folder, src="friday.txt", kind="play", at=1))
    assert ("Seat1" in game.tags, game.level(1), game.level(2)) == (False, 2, None)


def test_a_caption_in_capitals_fits_its_picture():
    match = parlour.new("evl", caption="WHITE WOULD WIN WITH A WALL ON THE WEST WING " * 3)
    lines = [text.text for text in ElementTree.fromstring(match.svg()).findall("{*}text")]
    assert len(lines) > 3
    assert max(map(text_width, lines)) <= 30


def test_a_mark_lies_under_a_score():
    match = parlour.load(
        '[Game "Evenglow"] [Moon1 "V0,-,-,-/-,-,-,-,-/-,-,-,-,-,-/-,-,-,-,-/-,-,-,-"]'
    )
    svg = match.svg(marks=["m1"])
    assert svg.index('class="mark"') < svg.index('fill="#ffe27a"')


def test_export_takes_a_side_line_as_its_main_line(folder, capsys):
    assert (
        main(["export", str(folder / "friday.txt"), "--as", "record", "--at", "2", "--then", "d2"])
        == 0
    )
    match = parlour.load(capsys.readouterr().out)
    assert (match.moves, match.notes[3].text) == (["c2", "e3", "d2"], "Too slow.")


def test_changing_one_move_of_the_example_changes_every_figure_made_from_it(tmp_path):
    def figures(record):
        (tmp_path / "a-whole-game.txt").write_text(record, "utf-8")
        post = (example.FOLDER / "walls-and-vines.md").read_text("utf-8")
        return re.findall("<figure.*", render(post[: post.index("Can you find")], tmp_path))

    record = (example.FOLDER / "a-whole-game.txt").read_text("utf-8")
    record = record[: record.index("10. d2")]
    old, new = figures(record), figures(record.replace("5. c3", "5. a4"))
    assert [one != other for one, other in zip(old, new, strict=True)] == [True] * 4 + [False, True]


def test_the_example_has_all_four_kinds_and_is_right_about_its_walls():
    page = soup(example.files()[POST])
    assert {board["label"] for board in page.select("parlour-board")} == {
        "Try the puzzle",
        "Play it",
    }
    assert (len(page.select("figure > svg")), len(page.select("iframe"))) == (6, 1)
    game = parlour.load((example.FOLDER / "a-whole-game.txt").read_text("utf-8"))
    walls = [game.reach(11), game.reach(13), game.reach(15), game.reach(11, "g2")]
    assert [len(node.position.stacks[node.move.path[-1]]) for node in walls] == [4] * 4


def test_the_examples_game_is_the_readers_own_and_its_source_says_that_it_is_utf_8():
    files = example.files()
    game = live(soup(files[POST]).select('parlour-board[label="Play it"]')[0].parent)
    style = game.game.view.bot_styles[game.level(2) - 1]
    assert (game.notes, style[1:18] in files[POST]) == ({}, True)
    assert files["posts/walls-and-vines.md.txt"].startswith("\ufeffNew")


def test_the_same_block_twice_in_a_post_shares_no_id(folder):
    post = soup(render(block(src="friday.txt") * 2, folder))
    one, other = ({tag["id"] for tag in shown.select("[id]")} for shown in post.select("figure"))
    assert (len(one) > 5, one & other) == (True, set())


def test_a_block_takes_its_nodes_caption_unless_it_has_its_own(folder):
    (folder / "noted.txt").write_text('[Game "EVL"] c2 {[%caption A %5B1%5D]} e3', "utf-8")
    assert figure(folder, src="noted.txt", at=1).figcaption.text == "A [1]"
    assert figure(folder, src="noted.txt", at=1, caption="B").figcaption.text == "B"


def test_a_stretch_may_begin_within_a_turn_that_has_a_side_line(folder):
    game = parlour.load(cases("games")[13]["record"])
    draft = game.node(5)
    game.tree.add(draft.parent, next(m for m in draft.before.legal_moves() if m != draft.move))
    (folder / "table.txt").write_text(game.record(), "utf-8")
    page = soup(figure(folder, src="table.txt", kind="replay", at=5, to=7).iframe["srcdoc"])
    assert (len(page.select("#moves button")), page.select(".side-line")) == (2, [])
