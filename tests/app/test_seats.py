"""Seats at a distant table: who is shown a hand, and how a lost seat is had back."""

import pytest

from parlour.app.distant import shared_log
from tests.app.fake_relays import RELAYS
from tests.app.friends import EVL, GARDENS, copied, invitation, place, play

THREE = GARDENS | {"seats": "human,friend,friend", "deck": "1 2 3 4 5 6 7 8 9"}


def hands(tab):
    return [card["aria-label"] for card in tab.all("[data-hand]")]


def cut_off(visit):
    for url in RELAYS:
        visit.relays[url].go_down()


def ask(tab, name):
    tab.press(f"Ask for the seat of {name}")
    tab.wait()


def answer(tab, button="Allow"):
    tab.press(button)
    tab.wait()


@pytest.fixture
def named(device):
    """Ann has invited Bob, and each has moved."""
    host = device(**EVL, seat1="Ann")
    link = invitation(host)
    guest = device(link)
    guest.fill("name", "Bob")
    guest.wait()
    play((host, "d2"), (guest, "d3"))
    return host, guest, link


def test_no_hand_is_drawn_until_the_creator_confirms_the_seat(device):
    host = device(**THREE)
    link = invitation(host)
    host.stop()
    guests = [device(link, wait=0) for _ in range(2)]
    for _ in range(100):
        host.wait(0.1)
        assert [hands(guest) for guest in guests] == [[], []]
    assert all("to confirm your seat" in guest.status for guest in guests)
    assert not any(guest.all(".invitation") for guest in guests)  # On a phone it would hide that.
    host.reload()
    host.wait(10)
    seen = [hands(tab) for tab in (host, *guests)]
    assert [len(cards) for cards in seen] == [1, 1, 1]
    assert len({cards[0] for cards in seen}) == 3


def test_with_no_relay_neither_an_invitation_nor_a_moved_seat_shows_a_hand(device, visit):
    host = device(**THREE)
    link = invitation(host)
    _, third = device(link), device(link)
    seat = copied(third, "Seats", "Move my seat to another device", "Copy the link")
    cut_off(visit)
    stranger, moved = device(link, wait=20), device(seat, wait=20)
    assert (hands(stranger), hands(moved), place(moved).log.messages) == ([], [], {})
    for url in RELAYS:
        visit.relays[url].fault = ""
    moved.wait(70)
    assert (hands(moved), hands(stranger)) == (hands(third), [])


def test_the_invitation_to_a_full_table_gets_no_seat_and_no_hand(device):
    host = device(**GARDENS)
    link = invitation(host)
    guest, stranger = device(link), device(link)
    ask(stranger, "Player 2")
    stranger.wait(60)
    assert (hands(stranger), place(stranger).log.seats, place(guest).log.seats) == ([], [], [2])
    stranger.go(page="games")
    assert not stranger.all('[data-do^="download"]')
    stranger.go(f"#saved={place(host).name[5:]}&page=analysis")
    assert "wait until a game with a friend is over" in stranger.text()
    answer(host, "Refuse")
    stranger.go(link)
    stranger.wait()
    assert "You were not given the seat." in stranger.text()
    assert not host.all(".request")


def test_a_guest_whose_browser_forgot_asks_and_the_creator_confirms(named, device):
    host, guest, _ = named
    play((host, "a1"))
    again = device(copied(host, "Seats", "Send my move as a link"))
    host.go("#")
    ask(again, "Bob")
    code = again.all("[data-code]")[0]["data-code"]
    assert host.text(".awaited b") == "Someone asks for a seat"
    again.go("#")
    again.reload()
    assert again.text(".tables b") == "Waiting to be given your seat"
    host.click(host.all(".awaited")[0])
    assert f"code {code} asks for the seat of Bob." in host.text(".request")
    answer(host)
    again.click(again.all(".awaited")[0])
    play((again, "b2"))
    assert (host.match.moves, host.match.tags["Seat2"]) == (["d2", "d3", "a1", "b2"], "Bob")
    assert "Your seat is now played from another browser." in guest.text()


def test_a_creator_whose_browser_forgot_needs_every_other_player(device):
    host = device(**THREE, seat1="Ann")
    link = invitation(host)
    second, third = device(link), device(link)
    host.tap("1m12", "end")
    host.wait()
    hand = hands(host)
    host.stop()
    again = device(link)
    ask(again, "Ann")
    answer(second)
    assert (place(again).log.seats, hands(again)) == ([], [])
    assert "Waiting for Player 3 to open the game" in again.text()
    answer(third)
    assert (hands(again), again.played, again.match.tags["Seat1"]) == (hand, 1, "Ann")
    second.tap("2m12", "end")
    again.press("Seats")
    again.click(again.all('[data-do="ask:bot:2"]')[0])
    answer(again, "Give it to the bot")
    late = device(link)
    assert again.played >= 3
    assert second.match.record() == again.match.record() == place(late).log.match().record()


def test_a_creator_lost_before_confirming_anyone_and_then_lost_again(device):
    host = device(**EVL, seat1="Ann")
    link = invitation(host)
    play((host, "d2"))
    host.stop()
    guest = device(link)
    for move, reply in (("d3", "a1"), ("b2", "g4")):
        play((guest, move))
        again = device(link)
        ask(again, "Ann")
        answer(guest)
        play((again, reply))
        again.stop()
    assert guest.match.moves == ["d2", "d3", "a1", "b2", "g4"]
    host.reload()
    host.wait()
    assert "Your seat is now played from another browser." in host.text()
    ask(host, "Ann")
    answer(guest)
    assert (host.played, place(host).log.seats) == (5, [1])


def test_alone_with_a_bot_nobody_can_take_the_creators_seat(named, device):
    host, _, link = named
    host.press("Seats", "Give to a Steady bot")
    answer(host, "Give it to the bot")
    stranger = device(link)
    ask(stranger, "Ann")
    stranger.wait(60)
    assert "nobody can confirm it" in stranger.text()
    assert place(stranger).log.seats == []


def test_a_bot_is_given_a_seat_only_when_asked_twice_and_gives_it_back(named):
    host, guest, _ = named
    host.press("Seats", "Give to a Steady bot", "Close")
    host.wait()
    assert place(guest).log.seats == [2]
    guest.go("#")
    host.press("Seats", "Give to a Steady bot")
    answer(host, "Give it to the bot")
    play((host, "a1"))
    host.wait()
    moves = host.match.moves
    assert (len(moves), guest.text(".tables b")) == (4, "You no longer have a seat")
    guest.click(guest.all(".tables a")[0])
    assert "Ann has given your seat to a bot." in guest.text()
    guest.go(page="games")
    assert not guest.all('[data-do^="download"]')
    host.press("Seats")
    answer(host, "Give it back to Bob")
    guest.click(guest.all(".entry")[0])
    assert guest.match.moves == host.match.moves == moves
    assert (place(guest).log.seats, "did not stand" in guest.text()) == ([2], False)


def test_someone_who_came_back_to_a_free_seat_can_ask_for_their_own(device):
    host = device(**THREE)
    link = invitation(host)
    lost = device(link)
    hand = hands(lost)
    lost.stop()
    again = device(link)
    again.press("Seats")
    again.click(again.all('[data-do="ask_for:1"]')[0])
    again.wait()
    answer(host)
    assert (place(again).log.seats, hands(again)) == ([2], hand)
    assert invitation(host) == link


def test_an_older_creator_is_asked_to_free_the_seat(device, monkeypatch):
    monkeypatch.setattr(shared_log, "ABILITIES", ("nothing",))
    host = device(**EVL, seat1="Ann")
    link = invitation(host)
    device(link)
    again = device(link)
    monkeypatch.setattr("parlour.app.distant.seating.Seating.requests", lambda self: [])
    ask(again, "White")
    assert "Ann last played with an older Parlour" in again.text()
    host.press("Seats", "Free the seat")
    answer(host, "Free it")
    answer(again, "Take the free seat")
    play((host, "d2"), (again, "d3"))
    assert host.match.moves == ["d2", "d3"]


def test_two_people_at_one_device_keep_their_own_names(device):
    host = device(**THREE | {"seats": "human,human,friend", "seat1": "Ann", "seat2": "Dån"})
    guest = device(invitation(host))
    for tab in (host, guest):
        assert [tab.match.tags.get(f"Seat{n}") for n in (1, 2, 3)] == ["Ann", "Dån", None]


def test_a_name_is_remembered_and_its_owner_is_still_spoken_to(device):
    host = device(**EVL, seat1="Ann")
    host.go(**EVL)
    host.wait()
    assert (host.value("name"), host.status[:10]) == ("Ann", "Your turn.")
