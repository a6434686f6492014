"""The analysis board and a writer's lesson leave no English in the pseudo-language."""

import re

import pytest

import parlour
from tests.pseudo import CODE, stretched
from tests.support import cases

UNTRANSLATED = {"EVL", "Evenglow", "Parlour", "PNG", "SVG"}


def english(tab):
    """Capitalised words: notation, and the keys of a block, are in lower case."""
    names = ("aria-label", "title", "aria-valuetext", "data-room")
    labels = (element.get(name) for name in names for element in tab.all(f"[{name}]"))
    shown = (tab.text(part) for part in ("header", "main", "dialog") if tab.all(part))
    return set(re.findall(r"\b[A-Z][a-z]{2,}\b", " ".join((*shown, *labels)))) - UNTRANSLATED


@pytest.mark.parametrize("case", [0, 13])
def test_each_panel_and_dialog(visit, case):
    record = parlour.load(cases("games")[case]["record"]).at(6).record()
    tab = visit(page="analysis", record=record, at=3, lang=CODE)
    kinds = (f"publishing.set:kind:{kind}" for kind in ("replay", "puzzle", "play", "lesson"))
    writing = ("panel:write", "writing.tool:label", "teaching.open", "teaching.add:?")
    reviewing = ("panel:review", "reviewing.review")
    dialogs = ("ask:line", "ask:share", "ask:source")
    for target in (*reviewing, "panel:publish", *kinds, *writing, *dialogs):
        tab.window.do(target)
        tab.wait()
        assert english(tab) == set(), target


def test_a_lesson_and_its_refusal(visit):
    tab = visit(page="lesson", record='[Game "EVL"] c2 e3 c2', lang=CODE)
    for move in ("d2", "c2", "c2"):
        tab.type(move)
        tab.wait()
        assert english(tab) == set(), move
    tab = visit(page="lesson", record='[Game "EVL"] c2 (d2! d2)', lang=CODE)
    assert stretched("cannot be taught") in tab.text("[role=alert]")
