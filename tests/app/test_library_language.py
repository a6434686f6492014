"""My games in another language: all that is shown follows it, and nothing that is kept does."""

import datetime
import io
import re
import sys
import zipfile

import pytest

from parlour.app import daily
from parlour.app.screens.base.controls import bar
from parlour.app.screens.base.problem import Problem
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from parlour.core.errors import BadRecord
from parlour.core.language import msg, speaking
from parlour.drawing.markup import render
from parlour.games import GAMES
from parlour.match import Match
from tests import pseudo
from tests.pseudo import stretched
from tests.support import played

EVENGLOW = GAMES["evenglow"]
SCENARIO = next(iter(EVENGLOW.scenarios.values()))


@pytest.fixture
def foreign():
    return speaking(pseudo.language())


@pytest.fixture
def library(visit):
    library = Library(Store(visit.disk))
    library.add("game", played("evl", "c2", id=1))
    library.add("study", played("evl", "d2", id=2))
    library.add("game", daily.deal(datetime.date(2026, 12, 20)))
    library.store.put("game:bad", '[Game "?"]')
    return library


def english(text):
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"EVL", "Evenglow"}


def add_scenario(library, title):
    tags = {**SCENARIO.rule_tags, "Scenario": SCENARIO.id, "Title": title, "Id": title}
    return library.add("game", Match(EVENGLOW, tags)).name


def test_what_was_listed_in_english_is_shown_and_found_in_the_new_language(visit, library, foreign):
    add_scenario(library, SCENARIO.name)
    tab = visit(page="games")
    tab.wait()
    tab.press("Delete EVL study")
    stored = dict(visit.disk)
    with foreign:
        tab.window.app.redraw()
        assert len(tab.all(".entry")) == 5
        assert not english(tab.text())
        assert not english(" ".join(tool["aria-label"] for tool in tab.all(".tools button")))
        tab.window.typed("search", stretched("study"))
        assert tab.texts(".entry b") == [f"EVL {stretched('study')}"]
    assert visit.disk == stored


def test_a_title_of_ones_own_is_left_alone(library, foreign):
    name = add_scenario(library, "My games")
    with foreign:
        assert library.summary(name).heading == "My games"
        assert "My games" in bar("My games")
        assert "My games" not in bar(msg("My games"))


def test_a_scenario_keeps_its_title_until_the_scenarios_have_downloaded(
    library, foreign, monkeypatch
):
    summary = library.summary(add_scenario(library, SCENARIO.name))
    with foreign:
        assert summary.heading == stretched(SCENARIO.name)
        monkeypatch.setitem(sys.modules, "parlour.evenglow.scenarios", None)
        assert summary.heading == SCENARIO.name


def test_files_are_the_same_in_every_language(visit, library, foreign):
    tab = visit(page="games")
    tab.wait()

    def files():
        tab.platform.downloads.clear()
        for name in library.names():
            tab.window.do(f"download:{name}")
        tab.window.do("back_up")
        *records, (_, data) = tab.platform.downloads.items()
        backup = zipfile.ZipFile(io.BytesIO(data))
        return records, [(name, backup.read(name)) for name in backup.namelist()]

    in_english = files()
    with foreign:
        assert files() == in_english


def test_a_name_that_was_only_offered_is_not_stored(visit, library, foreign):
    (name,) = library.names("study")
    tab = visit(page="games")
    with foreign:
        tab.window.do(f"rename:{name}")
        tab.window.do("name")
    assert library.about(name)["name"] == ""


def test_an_imports_report_follows_a_change_of_language(visit, foreign):
    tab = visit(page="games")
    tab.drop("1", b"PK")
    tab.wait()
    assert "1: this zip is damaged or cut short." in tab.text(".report")
    with foreign:
        tab.window.app.redraw()
        assert stretched("this zip is damaged") in tab.text(".report")
        assert not english(tab.text(".report"))


def test_a_problem_is_translated_for_the_reader_and_not_for_a_host(visit, foreign):
    error = BadRecord(msg("this zip is damaged or cut short"))
    problem = Problem(visit().window.app, error)
    with foreign:
        assert stretched("zip is damaged") in render(problem.view())
        assert problem.reason == str(error)
