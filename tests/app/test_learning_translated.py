"""Lessons, puzzles and Parlour's own titles in another language; what is stored stays English."""

import datetime
import re

import pytest

from parlour.app import daily
from parlour.core.language import Message, speaking, tr
from parlour.games import GAMES
from parlour.titles import shown_title
from tests import pseudo

CHRISTMAS = datetime.date(2026, 12, 25)
SCENARIO = {"Scenario": "window-box", "Title": "Window Box"}


def test_a_daily_title_is_stored_in_english_and_shown_translated():
    with speaking(pseudo.language()):
        tags = daily.deal(CHRISTMAS).tags
        assert tags["Title"] == "The garden of 25 December 2026"
        assert shown_title(tags) == pseudo.stretched(tags["Title"])
        assert shown_title(SCENARIO) == pseudo.stretched("Window Box")


@pytest.mark.parametrize(
    "tags",
    [
        {},
        {"Title": "Window Box"},
        SCENARIO | {"Title": "Mine"},
        SCENARIO | {"Scenario": "none"},
        {"Daily": "2026-12-24", "Title": "The garden of 25 December 2026"},
        {"Daily": "soon", "Title": "The garden of soon"},
    ],
)
def test_someone_elses_title_is_left_alone(tags):
    assert shown_title(tags) == ""


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_text_of_a_course_and_a_scenario_is_translated(game):
    texts = [text for theme in game.puzzler.THEMES.values() for text in theme]
    for each in game.course.exercises:
        texts += [each.chapter, each.title, each.task, each.praise, each.otherwise]
        texts += [why for _, why in each.mistakes or ()]
    for each in game.scenarios.values():
        texts += [each.name, each.twist, *(aim.text for aim in each.aims)]
    assert all(isinstance(text, Message) for text in texts)
    with speaking(pseudo.language()):
        assert [text for text in map(tr, texts) if re.search("[A-Za-z]", text)] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_old_puzzles_english_title_is_not_shown(visit, game):
    id = next(id for id, record in game.course.puzzles.items() if "[Title " in record)
    assert visit(puzzle=id).text("h1") == f"{game.name} puzzle"
