"""A post's language: in blocks, the command, the extension, the element and the Publish panel."""

import datetime
import html
import json
import re
from pathlib import Path

import markdown
import pytest

import parlour
from parlour.app import daily
from parlour.core.language import ENGLISH, spoken
from parlour.publish import export
from parlour.site import catalogues, cli
from parlour.site.board_script import with_labels
from parlour.site.markdown import render
from tests import pseudo
from tests.app.fakes import BASE_URL
from tests.pseudo import CODE, stretched

RECORD = '[Game "EVL"] c2 e3 c2 (d2 {Too slow.} e3) e3'
KINDS = ["diagram", "replay", "play", "lesson"]


@pytest.fixture(autouse=True)
def installed(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogues, "codes", lambda: ["en", CODE])
    monkeypatch.setattr(catalogues, "read", lambda code: pseudo.catalog())
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(RECORD)
    yield
    catalogues.language.cache_clear()


@pytest.fixture
def command(capsys):
    return lambda *arguments: (cli.main(arguments), *capsys.readouterr())


def block(**keys):
    lines = "".join(f"{key}: {value}\n" for key, value in keys.items())
    return f"```parlour\n{lines}{RECORD}\n```\n"


def figure(lang="", /, **keys):
    return html.unescape(render(block(**keys), Path(), BASE_URL, lang=lang))


@pytest.mark.parametrize("kind", KINDS)
def test_a_figure_and_its_links_are_in_the_language_of_its_block_or_else_its_post(kind):
    before, made = figure(kind=kind), figure(kind=kind, lang=f"{CODE.upper()}-XX")
    assert made == figure(CODE, kind=kind) == figure("en", kind=kind, lang=CODE)
    assert made.startswith(f'<figure class="parlour" lang="{CODE}"')
    assert stretched("Black") in made
    assert not re.search(r"Black|White|Open in|Play |Start |Shown by", made)
    links = re.findall(r'#r=[^"]*', made)
    assert [f"lang={CODE}" in link for link in links] == [True] * min(2, KINDS.index(kind))
    assert "Black" in figure(CODE, kind=kind, lang="en")
    assert not re.search(r"(?<!<html )lang=", before)
    assert (figure(kind=kind), spoken()) == (before, ENGLISH)


def test_refusals_are_english_and_name_the_blocks_line(command):
    Path("post.md").write_text("Hello.\n\n" + block(lang="xx"))
    unknown = f'lang must be en or {CODE}, not "xx"\n'
    at_line = f"parlour: post.md: the block at line 3: {unknown}"
    assert command("render", "post.md", "--lang", CODE) == (1, "", at_line)
    for arguments in (("render", "game.txt"), ("export", "game.txt", "--as", "record")):
        assert command(*arguments, "--lang", "xx") == (1, "", f"parlour: {unknown}")
    for keys in ({"then": "c2-c3"}, {"kind": "puzzle", "goal": "win 1"}, {"garden": "1m"}):
        with pytest.raises(parlour.Error) as english:
            figure(**keys)
        with pytest.raises(parlour.Error) as other:
            figure(CODE, **keys)
        assert str(other.value) == str(english.value)


def test_the_command_marks_pages_and_files(command):
    Path("post.md").write_text(block())
    page = command("render", "post.md", "--page", "--lang", CODE, "--assets", "out")[1]
    assert f'<html lang="{CODE}">' in page
    assert next(Path("out").iterdir()).read_text("utf-8").startswith(f'<svg lang="{CODE}" ')
    assert "<html>" in command("render", "post.md", "--page")[1]
    export = ("export", "game.txt", "--base-url", BASE_URL, "--as")
    svg, replay, record = (
        command(*export, f, "--lang", CODE)[1] for f in ("svg", "html", "record")
    )
    assert svg.startswith(f'<svg lang="{CODE}" ')
    assert stretched("Black") in svg
    assert f'<html lang="{CODE}">' in replay
    assert f"&amp;lang={CODE}&amp;at=0" in replay  # Its script rewrites all from `at` on.
    assert record == command(*export, "record")[1]


def test_the_extension_takes_a_language():
    settings = {"parlour": {"lang": CODE}}
    post = markdown.markdown(block(), extensions=["parlour"], extension_configs=settings)
    assert stretched("Black") in post


def test_the_elements_script_is_given_its_label_in_each_language():
    script = (Path(__file__).parents[2] / "static" / "parlour-board.js").read_bytes()
    worded = with_labels(script, [ENGLISH, pseudo.language()])
    labels = json.loads(re.search(rb"LABELS = (.*);", worded)[1])
    assert labels == {"en": "Open the board", CODE: stretched("Open the board")}
    assert with_labels(worded, [ENGLISH]) == with_labels(script, [ENGLISH])


@pytest.mark.parametrize("kind", KINDS)
def test_publish_gives_the_language_of_the_moment_and_reads_it_back(visit, kind):
    tab = visit(page="studio", record=RECORD, at=2, lang=CODE)
    tab.window.do(f"publishing.set:kind:{kind}")
    tab.wait()
    copied = {}
    for what in ("whole", "snippet", "iframe", "link", "svg"):
        tab.window.do(f"publishing.take:{what}")
        tab.wait()
        copied[what] = tab.platform.clipboard
    assert f"\nlang: {CODE}\n" in copied["whole"]
    assert f"lang={CODE}" in copied["iframe"]
    assert stretched("Black") in copied["snippet"]
    assert "lang=" not in copied["link"]
    assert next(iter(tab.platform.downloads)).endswith("-move-1-white.svg")
    for what in ("whole", "snippet", "iframe"):
        other = visit(page="studio")
        other.window.do("ask:source")
        other.fill("paste", copied[what])
        other.press("Use the pasted text")
        back = other.window.screen.publishing.block()
        assert (back.kind, back.lang, other.window.screen.study.problem) == (kind, "", "")


def test_a_title_that_parlour_gave_is_translated_and_a_writers_own_is_not():
    def heading(match):
        page = export(match, "html", language=catalogues.language(CODE))
        return html.unescape(re.search("<h1>(.*?)</h1>", page)[1])

    match = daily.deal(datetime.date(2026, 3, 1))
    assert stretched("March") in heading(match)
    scenario = next(iter(match.game.scenarios.values()))
    match.tags = {"Scenario": scenario.id, "Title": str(scenario.name)}
    assert stretched(scenario.name) in heading(match)
    match.tags["Title"] = "Settings"
    assert heading(match) == "Settings"
