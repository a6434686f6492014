"""The two posts on how to play."""

import html
import re

import markdown
import pytest

from parlour.app.screens.scripted.screen import ScriptedLesson
from parlour.site import example
from parlour.site.cli import main
from tests.app.fakes import BASE_URL

TAPS = {
    "how-to-play-evl": ["b2", "b2 play", "b2 play", "b2 d2 play", "d2 play", "d2 c3 play"],
    "how-to-play-evenglow": [
        "1m12 end",
        "keep:0 1m13 end",
        "1m19 end",
        "spin keep:1 1m18 end",
        "1s23 exchange end",
    ],
}
"""Just what each task asks for."""


@pytest.fixture(scope="module")
def site():
    return example.files()


def boards(page):
    found = re.findall(r'<parlour-board src="[^"#]*(#[^"]*)" label="([^"]*)"', page)
    return {label: html.unescape(address) for address, label in found}


@pytest.mark.parametrize(("name", "scores"), [*zip(TAPS, ([2, 0], [15, 5]), strict=True)])
def test_its_lesson_is_played_through_and_on_into_a_game(visit, site, name, scores):
    tab = visit(boards(site[f"posts/{name}.html"])["Start the lesson"])
    for number, taps in enumerate(TAPS[name], 1):
        assert tab.text(".place") == f"Step {number} of {len(TAPS[name])}"
        assert number > 1 or f"<p>{tab.text('.asked')} <a" in site[f"posts/{name}.html"]
        tab.tap(*taps.split())
        tab.wait(9)
        assert tab.status.startswith("Right! ")
    assert (tab.text(".place"), tab.match.scores()) == ("Finished", scores)
    tab.press("Play on against a bot")
    assert not isinstance(tab.window.screen, ScriptedLesson)
    assert (tab.status[:10], tab.match.level(2)) == ("Your turn.", 1)


@pytest.mark.parametrize(("name", "designer"), [*zip(TAPS, ("Kane", "Katzwinkel"), strict=True)])
def test_it_has_diagrams_a_game_its_credits_and_its_stand_ins(visit, site, name, designer):
    page = site[f"posts/{name}.html"]
    assert page.count("<figcaption>") >= 4
    assert (designer in page, "unofficial" in page, "<blockquote" in page) == (True, True, False)
    assert page.count('<p class="stand-in"><strong>Stand-in.') >= 3
    game = visit(boards(page)["Play it"])
    assert (game.played, game.match.level(2)) == (0, 1)


@pytest.mark.parametrize("name", TAPS)
def test_the_command_and_the_extension_build_a_copy_alike(tmp_path, capsys, site, name):
    copy = tmp_path / "mine.md"
    copy.write_text(site[f"posts/{name}.md.txt"], "utf-8")
    assert main(["render", str(copy), "--base-url", BASE_URL, "--page"]) == 0
    page = capsys.readouterr().out
    assert page.startswith("<!doctype html>")
    assert f"<title>How to play {example.GUIDES[name]}</title>" in page
    settings = {"parlour": {"base_url": BASE_URL}}
    extended = markdown.markdown(
        copy.read_text("utf-8"), extensions=["parlour"], extension_configs=settings
    )
    assert boards(page) == boards(extended) == boards(site[f"posts/{name}.html"])
