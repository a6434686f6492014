"""Which language the app speaks, and changing it."""

import pytest

from tests import pseudo
from tests.pseudo import CODE, stretched

SETTINGS = stretched("Settings")


def pick(tab, code):
    tab.window.do("ask:language")
    tab.click(tab.all(f'[data-do="language:{code}"]')[0])


def test_the_address_outranks_the_setting_and_that_the_browser(visit):
    tab = visit(page="settings")
    tab.platform.preferred[:] = ["fr", f"{CODE}-XX", "en"]
    tab.go(page="games")
    assert tab.platform.lang == CODE
    tab.go(page="settings")
    pick(tab, "en")
    assert (tab.platform.lang, tab.text("h1")) == ("en", "Settings")
    assert visit(page="settings", lang=CODE).text("h1") == SETTINGS
    assert visit(page="settings", lang="xx").text("h1") == "Settings"


def test_a_links_language_lasts_for_the_visit_and_a_reload_but_is_not_stored(visit):
    tab = visit(lang=CODE)
    tab.go(game="evl", seats="human,human")
    tab.type("c2")
    tab.reload()
    assert (tab.platform.lang, tab.played) == (CODE, 1)
    assert CODE not in "".join(visit.disk.values())
    assert visit(page="settings").text("h1") == "Settings"


def test_a_choice_outranks_the_link_even_after_back_and_keeps_the_game(visit):
    tab = visit(game="evl", seats="human,human", lang=CODE)
    tab.type("c2")
    game = tab.platform.address()
    tab.go(page="settings")
    assert pseudo.stretched("native speaker") not in tab.text()
    tab.window.do("ask:language")
    assert pseudo.stretched("native speaker") in tab.text("dialog")
    pick(tab, "en")
    tab.platform.history.append(game)
    tab.window.route()
    assert (tab.platform.lang, tab.played, "lang" in tab.platform.address()) == ("en", 1, False)


@pytest.mark.parametrize("arrives", [True, False])
def test_a_catalogue_is_waited_for_and_its_absence_is_said(visit, arrives):
    tab = visit(page="settings")
    tab.platform.unfetched, tab.platform.broken = {CODE}, not arrives
    pick(tab, CODE)
    assert tab.all(".waiting")
    tab.wait(1)
    assert tab.text("h1") == (SETTINGS if arrives else "Settings")
    assert ("did not download" in tab.platform.toasted) != arrives


@pytest.mark.parametrize(
    "keys", [{"seats": "human"}, {"seats": "x,y"}, {"at": 5}, {"seed": "x"}, {"embed": "x"}]
)
def test_a_refusal_spells_a_links_key_as_the_link_must(visit, keys):
    for lang in ("en", "es"):
        assert visit(game="evl", lang=lang, **keys).text("[role=alert]").split()[0] in keys


@pytest.mark.parametrize("arrives", [True, False])
def test_an_embed_that_waited_for_a_catalogue_is_ready_and_keeps_its_deal(visit, arrives):
    tab = visit(embed="play", game="evenglow", seats="human,human")
    tab.platform.unfetched, tab.platform.broken, tab.platform.lang = {CODE}, not arrives, CODE
    tab.platform.posted.clear()
    tab.go(embed="play", game="evenglow", seats="human,human", lang=CODE)
    tab.wait(1)
    assert [message["type"] for message in tab.platform.posted].count("ready") == 1
    assert tab.platform.lang == (CODE if arrives else "en")
    deal = tab.match.rule_tags
    tab.window.receive({"parlour": 1, "type": "reset"})
    tab.wait(1)
    assert tab.match.rule_tags == deal
