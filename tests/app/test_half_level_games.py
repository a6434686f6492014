"""Choosing and playing a half level in the app."""

import json

import pytest
from bs4 import BeautifulSoup

from parlour.app.storage.summary import Summary
from parlour.records.links import read_fragment
from parlour.site.markdown import render
from tests.app.fakes import BASE_URL
from tests.app.friends import GARDENS, invitation

HALF = "+½ level"


@pytest.mark.parametrize("seats", ["human,bot2.5", "human, Bot2,5"])
def test_a_half_level_answers_and_is_named_and_kept(visit, seats):
    tab = visit(game="evl", seats=seats)
    assert "Casual+ Halfway between Casual and Steady." in tab.text(".opponent")
    tab.type("c2")
    tab.wait()
    tab.reload()
    assert (tab.played, tab.match.tags["Bot2"]) == (2, "2.5")
    tab.go(page="games")
    assert "You v Casual+ bot" in tab.text()


def test_a_stored_summary_with_a_half_level_is_read_back(visit):
    summary = Summary.of("game:a", 0, visit(game="evl", seats="human,bot2.5").match)
    text = json.dumps(summary.facts())
    assert Summary.read("game:a", text) == summary
    assert Summary.read("game:a", text.replace("2.5", "2.25")) is None


def test_evenglow_has_no_half_levels(visit):
    tab = visit(game="evenglow", seats="human,bot2.5")
    assert "bot1 to bot6 (Evenglow has no half levels)" in tab.text()
    tab.go(page="setup", of="evenglow")
    assert not tab.controls(HALF)


def test_set_up_adds_a_half_and_remembers_it(visit):
    tab = visit(page="setup", of="evl")
    tab.press("Level 3, Steady", HALF, "Start the game")
    assert tab.match.level(2) == 3.5
    tab.back()
    assert tab.text(".opponent").startswith("Steady+")
    tab.press(HALF)
    assert tab.text(".opponent").startswith("Steady Looks")
    tab.press(HALF, "Level 6, Master")
    tab.window.do("half:2")
    tab.press("Start the game")
    assert tab.match.tags["Bot2"] == "6"


def test_a_distant_game_has_whole_levels_spelled_as_every_release_reads_them(visit):
    tab = visit(**GARDENS | {"seats": "human,friend,bot2.5"})
    assert "Evenglow has no half levels" in tab.text()
    tab.go(**GARDENS | {"seats": "human,friend,bot2.0", "deck": "15 1 2 3 4 5 6 7 8 9"})
    tab.wait(1)
    assert read_fragment(invitation(tab).partition("#")[2])["seats"] == "human,friend,bot2"


@pytest.mark.parametrize("seats", ["human bot2.5", "human, bot2,5"])
def test_a_block_seats_a_half_level(visit, tmp_path, seats):
    block = f'```parlour\nkind: play\nseats: {seats}\n[Game "EVL"]\n```\n'
    page = BeautifulSoup(render(block, tmp_path, BASE_URL), "html.parser")
    tab = visit(page.select_one("parlour-board")["src"])
    assert tab.match.level(2) == 2.5
