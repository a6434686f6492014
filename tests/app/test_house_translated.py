"""House rules, set-up and the scorer in the pseudo-language."""

import re

import pytest

from tests.pseudo import CODE, stretched

UNTRANSLATED = {"EVL", "Evenglow", "Parlour"}


def english(tab):
    names = ("aria-label", "title", "placeholder")
    labels = (element.get(name) for name in names for element in tab.all(f"[{name}]"))
    shown = (text for part in ("h1", "main *", "dialog *") for text in tab.texts(part))
    words = re.findall(r"[A-Za-z]{3,}", " ".join((*shown, *labels)))
    return {word for word in words if not any(name in word for name in UNTRANSLATED)}


def test_house_rules_with_their_changes_and_dialogs(visit):
    visit(page="rules", of="evenglow")  # So that the caches hold English.
    tab = visit(page="rules", of="evenglow", lang=CODE)
    tab.tap("shape:6666", "offset", "V:2", "undo:1", "used:1:-1")
    for dialog in ("add:cards", "add:seeds", "add:rivals"):
        tab.tap(dialog)
        assert tab.all("dialog")
        assert english(tab) == set(), dialog


@pytest.mark.parametrize("page", ["rules", "setup"])
def test_a_refusal_names_the_option_by_its_label(visit, page):
    tab = visit(page=page, of="evl", lang=CODE)
    tab.fill("Pieces", "99")
    if page == "setup":
        tab.window.do("start")
    assert tab.text("[role=alert]").startswith(stretched("Pieces each must be a whole number"))
    assert english(tab) == set()


def test_a_sheet_is_stored_the_same_in_any_language(visit):
    def sheet(**keys):
        tab = visit(page="scorer", **keys)
        tab.window.do("new")
        tab.wait()
        tab.tap("brush:N", "1m1", "1m2", "1m3")
        tab.fill("N1", "5")
        tab.fill("used1", "4")
        assert tab.all(".overruled")
        assert tab.all("[role=alert]")
        return tab, tab.window.screen.tool.tags()

    tab, tags = sheet(lang=CODE)
    assert english(tab) == set()
    assert sheet()[1] == tags
