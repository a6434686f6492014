"""Scripts and posts written against what release 2 added to the command keep working."""

import io

import markdown
import pytest
from bs4 import BeautifulSoup

import parlour
from parlour.site import cli
from tests.release_2.support import check_holds
from tests.support import release_2

BASE_URL = "https://example.org/parlour/"
BLOCKS = release_2("blocks")
RECORD = BLOCKS["files"]["friday.txt"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts").mkdir()
    for name, record in BLOCKS["files"].items():
        (tmp_path / "posts" / name).write_text(record, "utf-8")

    def run(line, *more, given=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        (tmp_path / "posts" / "post.md").write_text(given, "utf-8")
        assert cli.main([*line.split(), *more]) == 0
        return capsys.readouterr().out

    return run


def post(keys):
    return f"Before.\n\n```parlour\n{keys}\n```\n\nAfter.\n"


def soup(html):
    return BeautifulSoup(html, "html.parser")


def test_export_goes_on_into_a_side_line(run):
    record = run("export posts/friday.txt --as record --at 2 --then", "d2 d3")
    assert parlour.load(record).moves == ["c2", "e3", "d2", "d3"]


def test_export_takes_the_readers_theme_and_both_gardens_of_a_seat(run):
    svg = parlour.load(BLOCKS["files"]["gardens.txt"]).svg(theme="auto", garden="2")
    assert run("export posts/gardens.txt --as svg --theme auto --garden 2") == f"{svg}\n"


@pytest.mark.parametrize("file", ["posts/post.md", "-"])
def test_review_prints_the_reviewed_record(run, file):
    reviewed = run(f"review {file}", given=release_2("api")["blunder"])
    assert parlour.load(reviewed).notes[1].glyph == "??"


def test_render_changes_nothing_but_a_block(run):
    lines = run("render -", given=post(f"at: 1\n{RECORD}")).splitlines()
    assert (lines[:2], "<svg" in lines[2], lines[3:]) == (["Before.", ""], True, ["", "After."])


@pytest.mark.parametrize(("flag", "folder"), [("", "../out"), ("--assets-url /img", "/img")])
def test_render_writes_assets(run, tmp_path, flag, folder):
    text = run(f"render posts/post.md --assets out {flag}", given=post("src: friday.txt"))
    [file] = (tmp_path / "out").glob("*.svg")
    assert f"]({folder}/{file.name})" in text


@pytest.mark.parametrize("block", BLOCKS["blocks"], ids=lambda block: block["keys"][:60])
def test_a_block_makes_the_same_figure(run, visit, block):
    html = run(f"render posts/post.md --base-url {BASE_URL}", given=post(block["keys"]))
    assert [text for text in block["has"] if text not in html] == []
    if "record" in block:
        tab = visit(soup(html).select_one("parlour-board")["src"])
        check_holds(tab.match, block["record"])
        assert tab.played == block["played"]


def test_at_and_then_choose_a_diagrams_position(run):
    named, whole = (
        run("render posts/post.md", given=post(keys))
        for keys in ("src: friday.txt\nat: 1\nthen: a1", '[Game "EVL"] [Title "Friday"] c2 a1')
    )
    assert named == whole


def test_at_and_to_clip_a_replay(run):
    html = run("render posts/post.md", given=post("src: gardens.txt\nkind: replay\nat: 2\nto: 5"))
    replay = soup(soup(html).iframe["srcdoc"])
    assert replay.select_one("[data-played]")["data-played"] == "5"
    assert len(replay.select("#moves [data-frame]")) == 2


@pytest.mark.parametrize(
    ("keys", "file", "drawn"),
    [
        ("arrows: a1-b1", "friday.txt", ".arrow"),
        ("marks: a1", "friday.txt", ".mark"),
        ("garden: 1m", "gardens.txt", "svg *"),
    ],
)
def test_a_key_changes_what_is_drawn(run, keys, file, drawn):
    plain, changed = (
        soup(run("render posts/post.md", given=post(f"src: {file}\n{more}"))) for more in ("", keys)
    )
    assert len(changed.select(drawn)) != len(plain.select(drawn))


def test_the_extension_has_the_same_name_and_settings(run):
    text = post("src: friday.txt\nkind: play")
    settings = {"parlour": {"base_path": "posts", "base_url": BASE_URL}}
    html = markdown.markdown(text, extensions=["parlour"], extension_configs=settings)
    assert run(f"render posts/post.md --base-url {BASE_URL}", given=text).splitlines()[2] in html
