"""Games with friends, through the screens, on devices that share only their relays."""

import json

import pytest

import parlour
from parlour.app.distant.invitation import pack_key
from parlour.app.distant.messages import MAX_CHARACTERS, Action, Message, Roster
from parlour.records.links import fragment
from tests.app.fake_relays import RELAYS
from tests.app.fakes import Disk
from tests.app.friends import EVL, GARDENS, copied, delivery, invitation, place, play
from tests.support import FOLDER, garden


def test_moves_arrive_and_a_device_moves_only_its_own_seat(pair):
    host, guest = pair()
    assert not host.all("[data-invite]")
    guest.type("d2")
    assert "it is not your turn" in guest.status
    host.tap("d2")
    assert delivery(host) == "sending"
    host.wait(1)
    assert (guest.match.moves, delivery(host)) == (["d2"], "sent")
    assert guest.status.startswith("Your turn.")
    assert [tab.platform.title.startswith("Your turn") for tab in (host, guest)] == [False, True]


def test_two_who_come_at_once_get_different_seats_and_a_third_is_told(device):
    host = device(**GARDENS | {"seats": "human,friend,friend", "deck": "1 2 3 4 5 6"})
    link = invitation(host)
    guests = [device(link, wait=0) for _ in range(3)]
    host.wait(10)
    assert sorted(place(guest).log.seats for guest in guests) == [[], [2], [3]]
    assert sum("This table is full" in guest.text() for guest in guests) == 1


def test_opening_the_invitation_again_resumes_the_seat(device, visit):
    host = device(**EVL)
    link = invitation(host)
    guest = device(link)
    play((host, "d2"))
    guest.go(link)
    guest.wait()
    second = visit(link, disk=guest.disk)
    second.wait()
    play((second, "d3"))
    assert host.match.moves == guest.match.moves == ["d2", "d3"]
    assert len(guest.disk.records()) == 1


def test_a_guest_can_move_while_the_creator_is_away(device):
    host = device(**EVL)
    link = invitation(host)
    play((host, "d2"))
    host.stop()
    guest = device(link)
    play((guest, "d3"))
    assert "Seat not yet confirmed" in guest.text()
    guest.stop()
    host.reload()
    host.wait()
    assert host.match.moves == ["d2", "d3"]


def test_home_shows_where_it_is_your_turn(pair):
    host, guest = pair()
    guest.go("#")
    guest.reload()
    assert not guest.all(".awaited")
    play((host, "d2"))
    assert guest.text(".awaited b") == "Your turn, 0–0"
    assert guest.platform.title.startswith("Your turn")
    guest.click(guest.all(".awaited")[0])
    assert guest.played == 1


def test_a_name_reaches_the_other_side_as_text(pair):
    host, guest = pair()
    guest.fill("name", '<b>"Ann"</b>')
    guest.wait()
    play((host, "d2"))
    assert host.status.startswith('Waiting for <b>"Ann"</b>.')


def test_a_seat_moves_to_another_device(pair, device):
    host, guest = pair()
    play((host, "d2"))
    laptop = device(copied(guest, "Seats", "Move my seat to another device", "Copy the link"))
    play((laptop, "d3"))
    assert host.match.moves == guest.match.moves == ["d2", "d3"]
    assert "key=" not in laptop.platform.address()


def test_of_two_rival_moves_the_answered_one_stands_and_the_loser_is_told(pair, device):
    host, guest = pair()
    laptop = device(copied(host, "Seats", "Move my seat to another device", "Copy the link"))
    laptop.post.asleep = True
    play((laptop, "a1"), (host, "d2"), (guest, "d3"))
    laptop.post.asleep = False
    laptop.window.woke()
    laptop.wait()
    assert [tab.match.moves for tab in (host, guest, laptop)] == [["d2", "d3"]] * 3
    assert "did not stand" in laptop.text()


def test_the_creator_frees_a_seat_and_then_gives_it_to_a_bot(pair, device):
    host, guest = pair()
    play((host, "d2"), (guest, "d3"), (host, "a1"))
    guest.press("Seats")
    assert not guest.controls("Free the seat")
    host.press("Seats", "Free the seat", "Free it")
    host.wait()
    assert "has freed your seat" in guest.text()
    assert not guest.all("dialog")
    another = device(invitation(host))
    play((another, "b2"), (host, "g4"))
    host.press("Seats", "Give to a Steady bot", "Give it to the bot")
    host.wait()
    assert host.match.moves[:5] == ["d2", "d3", "a1", "b2", "g4"]
    assert host.played == 6


def test_a_take_back_needs_an_answer(pair):
    host, guest = pair()
    play((host, "d2"), (guest, "d3"))
    for answer, left in (("Decline", ["d2", "d3"]), ("Accept", [])):
        host.press("Take back")
        host.wait()
        assert not host.controls(answer)
        guest.press(answer)
        guest.wait()
        assert host.match.moves == guest.match.moves == left
    play((host, "d2"))
    assert guest.match.moves == ["d2"]


def test_an_offer_lapses_when_the_game_moves_on(pair):
    host, guest = pair()
    guest.press("More", "Offer a draw")
    guest.wait()
    assert host.controls("Accept")
    play((host, "d2"))
    assert not host.all(".offer") + guest.all(".offer")


def test_a_draw_and_a_rematch_need_no_new_link(pair):
    host, guest = pair()
    play((host, "d2"))
    for asker, buttons, other in (
        (host, ["More", "Offer a draw"], guest),
        (guest, ["Rematch"], host),
    ):
        asker.press(*buttons)
        asker.wait()
        other.press("Accept")
        other.wait()
    play((guest, "a1"), (host, "a2"))
    for tab in (host, guest):
        games = sorted((m.draw_agreed, m.moves) for m in map(parlour.load, tab.disk.records()))
        assert games == [(False, ["a1", "a2"]), (True, ["d2"])]


def test_help_and_export_wait_for_the_end(pair):
    host, guest = pair()
    play((host, "d2"))
    game = host.platform.address()
    assert not host.controls("Hint")
    for name in ("review", "analysis", "studio", "mistakes"):
        host.go(f"{game}&page={name}")
        assert "until" in host.text(), name
        assert not host.all(".board")
    host.go(game)
    guest.press("More")
    assert not guest.controls("Download the record")
    guest.press("Resign", "Resign")
    guest.wait()
    host.press("Review")
    assert host.all(".board")


def test_a_part_made_early_is_hidden_until_its_turn(pair):
    host, guest = pair(**GARDENS)
    guest.tap("2m12", "end")
    guest.wait()
    assert (host.played, guest.played) == (0, 0)
    assert "waits for its turn" in guest.status
    guest.stop()
    host.tap("1m12", "end")
    host.wait()
    assert [node.seat for node in host.match.tree.main[1:]] == [1, 2]


def test_what_is_being_built_survives_another_seats_part(pair):
    host, guest = pair(**GARDENS)
    guest.tap("2m12", "exchange")
    host.tap("1m12", "end")
    host.wait()
    guest.tap("end")
    guest.wait()
    assert [move.moon.plant for move in host.match.played] == ["V", "H"]


def test_a_part_that_has_become_illegal_comes_back_with_the_reason(device):
    one_left = {
        "moon1": garden(dict.fromkeys((1, 2, 3, 4), "H")),
        "sun1": garden({1: "H", 2: "H", 3: "H", 4: "N"}),
    }
    host = device(game="evenglow", seats="human,friend,friend", deck="15 1 2", supply=8, **one_left)
    second = device(invitation(host))
    third = device(invitation(host))
    host.tap("keep:0", "lay")
    host.wait()
    third.tap("3m12", "end")
    second.tap("2m12", "end")
    host.tap("1m5", "end")
    host.wait()
    assert host.match.to_move == 3
    assert "the supply does not have those plants" in third.text(".notice")
    assert third.status.startswith("Your turn.")


def test_a_bots_seat_is_run_even_while_its_runner_sleeps(device):
    host = device(**GARDENS | {"seats": "human,friend,bot1"})
    guest = device(invitation(host))
    guest.tap("2m12", "end")
    guest.wait()
    guest.stop()
    host.tap("1m12", "end")
    host.wait(20)
    assert {node.seat for node in host.match.tree.main[1:]} == {1, 2, 3}


@pytest.mark.parametrize("fault", ["down", "hangs", "refuses"])
def test_a_move_is_not_called_sent_until_a_relay_has_it(pair, visit, fault):
    host, guest = pair()
    for relay in visit.relays.values():
        relay.fault = fault
    host.type("d2")
    host.wait(12)
    assert (delivery(host), guest.played) == ("stuck", 0)
    host.reload()
    assert (delivery(host), host.played) == ("sending", 1)
    visit.relays[RELAYS[1]].fault = ""
    host.wait(40)
    assert (delivery(host), guest.match.moves) == ("sent", ["d2"])


@pytest.mark.parametrize("fault", ["repeats", "reverses"])
def test_disorder_doubles_nothing(pair, visit, fault):
    host, guest = pair()
    for relay in visit.relays.values():
        relay.fault = fault
    play((host, "d2"), (guest, "d3"), (host, "d2"))
    guest.reload()
    guest.wait()
    assert guest.match.moves == ["d2", "d3", "d2"]


def test_anyone_restores_what_the_relays_forgot(pair, device, visit):
    host, guest = pair()
    seat = copied(host, "Seats", "Move my seat to another device", "Copy the link")
    host.press("Close")
    play((host, "d2"), (guest, "d3"))
    host.stop()
    for relay in visit.relays.values():
        relay.events.clear()
    guest.wait(70)
    assert device(seat).match.moves == ["d2", "d3"]


def test_with_no_relay_a_link_carries_the_same_game(device, visit):
    for url in RELAYS:
        visit.relays[url].go_down()
    host = device(**EVL)
    play((host, "d2"))
    guest = device(copied(host, "Send my move"))
    play((guest, "d3"))
    host.go(copied(guest, "Send my move"))
    host.wait()
    assert (host.match.moves, place(host).log.seats) == (["d2", "d3"], [1])
    assert len(host.disk.records()) == 1


def test_bad_messages_change_nothing(pair, visit):
    host, guest = pair()
    play((host, "d2"))
    theirs, post = place(guest), guest.post
    at, terms = theirs.log.current.state.id, theirs.invitation

    def sealed(key, text):
        return post.seal(terms.secret, key, terms.topic, text)

    def saying(*actions, **fields):
        return Message("", 0, claim=1, actions=actions, **fields).text()

    for event in (
        sealed(
            theirs.key,
            saying(Action(0, at, 1, "d2"), Action(0, at, 1, "z9"), Action(0, at, 1, "a1 a2")),
        ),
        sealed(theirs.key, saying(Action(0, at, 0, "resign"), Action(0, at, 0, "+draw:0"))),
        sealed(theirs.key, saying(roster=Roster(9, ("", "")))),
        sealed(theirs.key, saying(Action(0, at, 1, "d3")) + " " * MAX_CHARACTERS),
        sealed("a stranger", saying(Action(0, at, 1, "d3"))),
        sealed(theirs.key, saying(Action(0, at, 1, "d4"))).replace("d4", "d3"),
        *(sealed(theirs.key, text) for text in ("", "[]", "[" * 9999, "[1,1,1,1,1,1,1]", "null")),
        "noise",
    ):
        visit.relays[RELAYS[0]].take(event)
    host.wait()
    assert (host.match.moves, host.match.to_move, host.all(".offer")) == (["d2"], 2, [])
    play((guest, "b2"))
    assert host.match.moves == ["d2", "b2"]


def test_the_seat_is_in_a_backup_and_in_nothing_that_is_shared(pair, device):
    host, guest = pair()
    play((host, "d2"))
    guest.window.do("back_up")
    [backup] = guest.platform.downloads.values()
    guest.stop()
    restored = device(page="games")
    restored.drop("backup.zip", backup)
    restored.wait()
    restored.go(guest.platform.address())
    restored.wait()
    play((restored, "d3"))
    assert host.match.moves == ["d2", "d3"]

    key, secret = place(host).key, place(host).invitation.secret
    mail = copied(host, "Seats", "Send my move as a link")
    host.press("Close", "More", "Resign", "Resign", "More", "Download the record")
    shared = [*host.platform.downloads.values(), copied(host, "Share the game")]
    assert all(form not in text for text in (*shared, mail) for form in (key, pack_key(key)))
    assert all(secret not in text and "join" not in text for text in shared)


def test_no_relay_is_contacted_until_a_game_is_opened_and_never_by_an_embed(device, visit):
    tab = device("#")
    for address in ({"page": "settings"}, {"page": "setup", "of": "evl"}, {"game": "evl"}):
        tab.go(**address)
        tab.wait()
    device(embed="play", **EVL)
    assert not visit.relays
    tab.go(**EVL)
    tab.wait()
    assert "relays that Parlour does not run" in tab.text(".invitation")
    embed = device(invitation(tab) + "&embed=play")
    assert [len(relay.connections) for relay in visit.relays.values()] == [1, 1]
    assert not embed.window.app.remote_games


def test_the_relays_are_the_addresss_or_else_the_players(device, visit):
    device(invitation(device(**EVL, relay="wss://a.invalid,wss://b.invalid")))
    tab = device(page="settings")
    tab.fill("relays", "wss://c.invalid")
    tab.go(**EVL)
    tab.wait()
    assert sorted(visit.relays) == ["wss://a.invalid", "wss://b.invalid", "wss://c.invalid"]


@pytest.mark.parametrize("relay", ["ws://a.invalid", "ws://127.0.0.1:7", "https://a.invalid", ""])
def test_only_secure_relays_are_used(device, visit, relay):
    assert "relay" in device(fragment(**EVL) + f"&relay={relay}").text()
    assert not visit.relays


def test_a_cut_invitation_says_so(device):
    link = invitation(device(**EVL))
    for length in range(link.index("join=") + 6, len(link) - 3, 7):
        tab = device(link[:length], wait=0.1)
        assert not tab.disk.records()
        assert "cut short" in tab.text(), link[:length]


def test_set_up_has_a_friends_seat(device):
    tab = device(page="setup", of="evl")
    tab.click(tab.controls("Friend elsewhere")[1])
    tab.press("Start the game")
    tab.wait()
    assert place(tab).invitation.seats == "human,friend"


def test_a_table_of_format_1_still_opens(device, visit):
    fixture = json.loads((FOLDER / "fixtures" / "table-1.json").read_text("utf-8"))
    tab = visit(fixture["invitation"], disk=Disk(fixture["store"]))
    tab.wait()
    assert (tab.match.record(), place(tab).log.seats) == (fixture["record"], [2])


def test_a_dialog_closes_when_a_friend_makes_it_pointless(device):
    host = device(**EVL)
    host.press("Show the link and its QR code")
    host.wait(1)
    assert host.text("dialog h2") == "Invite a friend"
    guest = device(invitation(host))
    assert not host.all("dialog")
    host.press("More", "Resign")
    guest.press("More", "Resign", "Resign")
    guest.wait(1)
    assert (host.match.resigned, host.all("dialog")) == (2, [])


def test_the_name_field_follows_another_tab(device, visit):
    host = device(**EVL)
    other = visit(host.platform.address(), disk=host.disk)
    other.fill("name", "Ann ")
    host.wait()
    host.wait()
    assert (host.value("name"), other.value("name")) == ("Ann", "Ann ")
