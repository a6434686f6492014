"""This build and release 2 can sit at one table: each reads what the other writes.

A recorded conversation is a list of steps: who did what, the messages that followed from everyone,
and the record that each then had. Here one person is this build, and the others are the recording.
"""

import json

import pytest

import parlour
from tests.app.fake_relays import RELAYS, FakeRelays
from tests.app.fakes import Disk
from tests.release_2.conversations import act, arrive
from tests.release_2.support import check_holds
from tests.support import FOLDER, release_2

TALKS = release_2("relays")
SIDES = [(name, person) for name, talk in TALKS.items() for person in talk["keys"]]


class Wire:
    """The relays of one conversation. They open only what has its secret and its topic."""

    def __init__(self, relays, talk):
        self.relays, self.talk, self.post = relays, talk, FakeRelays(relays)

    def say(self, person, text):
        talk = self.talk
        sealed = self.post.seal(talk["secret"], talk["keys"][person], talk["topic"], text)
        for url in RELAYS:
            self.relays[url].take(sealed)

    def said_by(self, person):
        talk, events = self.talk, self.relays[RELAYS[0]].events
        author = self.post.public_key(talk["keys"][person])
        opened = (self.post.unseal(talk["secret"], talk["topic"], event) for event in events)
        return [as_release_2_uses(text) for key, text in filter(None, opened) if key == author]


def as_release_2_uses(text):
    """It reads an action of game -1 like any other, but never plays a game of that number."""
    *head, actions, roster = json.loads(text)
    played = [action for action in actions if action[0] != -1]
    return json.dumps([*head, played, roster], separators=(",", ":"))


@pytest.mark.parametrize(("name", "me"), SIDES)
def test_the_same_actions_write_the_same_messages_and_reach_the_same_record(visit, name, me):
    talk, tab = TALKS[name], None
    wire, key = Wire(visit.relays, talk), talk["keys"][me]
    for step in talk["steps"]:
        who, verb, *what = step["do"]
        if (who, verb) == (me, "create"):
            tab = arrive(visit, talk["address"], talk["secret"], key)
            assert tab.all("[data-invite]")[0]["data-invite"] == talk["invitation"]
        elif (who, verb) == (me, "join"):
            tab = arrive(visit, talk["invitation"], key)
        elif who == me:
            act(tab, verb, *what)
        for author, text in step["messages"]:
            if author != me:
                wire.say(author, text)
                continue
            for _ in range(20):
                if text not in wire.said_by(me):
                    tab.wait(0.2)
            assert text in wire.said_by(me), step["do"]
        if tab:
            tab.wait(0.2)
        if me in step["records"]:
            check_holds(tab.match, talk["records"][step["records"][me]])
    check_kept(tab, talk["kept"][me])


def check_kept(tab, records):
    kept = {match.tags["Id"]: match for match in map(parlour.load, tab.disk.records())}
    assert len(kept) == len(records)
    for record in records:
        check_holds(kept[parlour.load(record).tags["Id"]], record)


@pytest.mark.parametrize("name", TALKS)
def test_a_link_to_a_seat_gives_the_whole_game_from_messages_in_any_order(visit, name):
    talk = TALKS[name]
    wire = Wire(visit.relays, talk)
    for step in reversed(talk["steps"]):
        for author, text in step["messages"]:
            wire.say(author, text)
    tab = visit(talk["seat"], disk=Disk())
    tab.wait(1)
    check_holds(tab.match, talk["records"][-1])
    assert tab.platform.address() == f"#saved=t{talk['topic'][:10]}"


@pytest.mark.parametrize("name", TALKS)
def test_a_link_with_mail_gives_the_whole_game_without_a_relay(visit, name):
    talk = TALKS[name]
    for url in RELAYS:
        visit.relays[url].go_down()
    tab = visit(talk["seat"], disk=Disk())
    tab.wait(1)
    assert tab.played == 0
    tab.go(talk["mail"])
    tab.wait(1)
    check_holds(tab.match, talk["records"][-1])


def test_the_message_in_the_docs_is_a_real_one():
    lines = (FOLDER.parent / "docs" / "friends.md").read_text("utf-8").splitlines()
    assert any(text in lines for step in TALKS["evl"]["steps"] for _, text in step["messages"])
