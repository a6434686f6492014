"""Whatever is in a name affects only the name."""

import re

import pytest

import parlour
from parlour.core.text import brief, isolated
from parlour.drawing.words import title


def outside_isolates(text):
    return re.sub("\u2068[^\u2066-\u2069]*\u2069", "", text)


@pytest.mark.parametrize("name", ["Zoë", "שרה", "Sam Jr.", "\U0001f469\u200d\U0001f33e"])
def test_an_ordinary_name_is_unchanged(name):
    assert isolated(name) == brief(name) == name


@pytest.mark.parametrize("name", ["\u202eAnn", "\u2069\u202eAnn", "\u2067Ann", "Ann\u200f"])
def test_direction_controls_end_with_the_name(name):
    assert outside_isolates(f"{isolated(name)} to move") == " to move"
    assert (isolated(isolated(name)), brief(name)) == (isolated(name), "Ann")


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_a_name_turns_no_sentence_round(visit, game):
    tab = visit(game=game, seats="human,human", seat1="\u202eAnn" + "e" * 30)
    assert "\u202eAnn" in tab.status
    match = parlour.load(tab.match.record())
    shown = [tab.platform.html, match.svg(), title(match.game.view, match)]
    tab.type(match.legal_moves()[0])
    tab.press("More", "Resign")
    shown.append(tab.platform.html)
    tab.go(page="games")
    assert "Ann" in tab.platform.html
    assert "\u202e" not in outside_isolates("".join([*shown, tab.platform.html]))


def test_a_title_and_a_comment_turn_nothing_else_round(visit):
    text = '[Game "EVL"] [Title "\u202eFriday"] c2 e3 (1... d3 {\u202eOdd} 2. a1)'
    tab = visit(record=text)
    tab.go(page="games")
    for shown in (tab.platform.html, visit(page="analysis", record=text).text(".side-line")):
        assert "\u202e" in shown
        assert "\u202e" not in outside_isolates(shown)
