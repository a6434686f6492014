"""What a game stores and sends is the same in every language."""

import json

import pytest

from parlour.app import languages
from parlour.core.language import Language, speaking
from tests.app.friends import EVL, invitation, place, play

MARK = "¿"


class Marking:
    """It leaves every message as it is, but for a mark in front."""

    def gettext(self, key):
        return MARK + key.rpartition("\x04")[2]

    def ngettext(self, key, _, n):
        return self.gettext(key)


@pytest.fixture(autouse=True)
def only_the_test_chooses_the_language(monkeypatch):
    monkeypatch.setattr(languages, "speak", lambda language: None)


def marked():
    return speaking(Language("xx", Marking()))


def has_mark(disk):
    return any(MARK in text or json.dumps(MARK)[1:-1] in text for text in disk.values())


def test_friends_read_one_offer_in_two_languages_and_store_neither(device):
    host = device(**EVL)
    guest = device(invitation(host))
    play((host, "d2"), (guest, "d3"))
    with marked():
        host.window.do("offer:back")
        host.wait()
        assert f"{MARK}You would like to take back {MARK}move 1." in host.text(".offer")
    guest.reload()
    assert guest.text(".offer p").startswith("Black would like to take back move 1.")
    assert [has_mark(tab.disk) for tab in (host, guest)] == [False, False]
    assert place(host).log.messages == place(guest).log.messages


def test_a_rematch_stores_numbered_players_in_english(visit):
    tab = visit(game="evenglow", seats="human,human")
    with marked():
        tab.window.do("resign:1")
        tab.window.do("offer:again")
        assert tab.window.screen.board.names == (f"{MARK}Player 2", f"{MARK}Player 1")
    assert (tab.match.tags["Seat1"], tab.match.tags["Seat2"]) == ("Player 2", "Player 1")


def test_a_scenario_shows_its_title_translated_and_stores_it_in_english(visit):
    tab = visit(page="scenarios")
    with marked():
        tab.click(tab.all(".entry")[0])
        title = tab.match.tags["Title"]
        assert (MARK in title, tab.text("h1")) == (False, MARK + title)
