"""Distant games over days: what Home says of them, take-backs, rematches and leaving."""

import pytest

from parlour.app.distant import shared_log
from parlour.core.tree import Node
from parlour.evl.rules.board import CELLS
from tests.app.fake_relays import RELAYS
from tests.app.fakes import Disk
from tests.app.friends import EVL, GARDENS, invitation, place, play

THREE = GARDENS | {"seats": "human,friend,friend", "deck": "1 2 3 4 5 6 7 8 9"}


def home(tab):
    """As it is on a later visit."""
    tab.go("#")
    tab.reload()
    tab.wait()
    return tab.texts(".tables b")


def open_table(tab):
    tab.click(tab.all(".tables a")[0])


def press(tab, *buttons):
    tab.press(*buttons)
    tab.wait()


def resign(tab):
    press(tab, "More", "Resign", "Resign")


def set_relays(visit, fault):
    for url in RELAYS:
        visit.relays[url].go_down()
        visit.relays[url].fault = fault


def test_home_follows_a_game_from_its_invitation_to_its_rematch(device):
    host = device(**EVL, seat1="Ann")
    link = invitation(host)
    press(host, "Invite")
    assert home(host) == ["A seat is still free"]
    guest = device(link)
    assert (home(host), home(guest)) == (["Your turn, 0–0"], ["Ann to move, 0–0"])
    open_table(host)
    play((host, "d2"))
    press(host, "More", "Offer a draw")
    assert (home(host), home(guest)) == (
        ["Your offer waits for an answer"],
        ["You are offered a draw"],
    )
    guest.stop()
    open_table(host)
    resign(host)
    assert (home(host), home(guest), home(guest)) == ([], *[["The game has ended"]] * 2)
    assert "You won" in guest.text(".tables small")
    open_table(guest)
    assert home(guest) == []
    host.go(page="games")
    host.click(host.all(".entry")[0])
    press(host, "Rematch")
    host.stop()
    assert home(guest) == ["You are offered a rematch"]
    open_table(guest)
    press(guest, "Accept")
    assert home(host) == ["The rematch has begun"]
    open_table(host)
    assert (home(host), len(host.disk.records())) == (["Black to move, 0–0"], 2)


def test_home_says_that_a_move_is_not_sent_until_it_is(pair, visit):
    host, _ = pair()
    set_relays(visit, "down")
    play((host, "d2"))
    assert (home(host), "to move" in host.text(".tables")) == (["Not sent yet"], False)
    set_relays(visit, "")
    host.wait(70)
    assert host.texts(".tables b") == ["White to move, 0–0"]


def test_a_resignation_is_given_again_to_relays_that_forgot(pair, visit):
    host, guest = pair()
    play((host, "d2"))
    guest.stop()
    resign(host)
    host.stop()
    for url in RELAYS:
        visit.relays[url].events.clear()
    home(host)
    assert home(guest) == ["The game has ended"]


def test_a_table_that_nobody_was_invited_to_leaves_nothing_behind(device):
    tab = device()
    before = set(tab.disk)
    for _ in range(8):
        tab.go(**EVL)
        tab.wait(1)
        table = tab.platform.address()
        tab.back()
    assert (tab.all(".tables"), set(tab.disk), tab.platform.title) == ([], before, "Parlour")
    assert len(tab.window.app.remote_games) == 1
    tab.go(table)
    link = invitation(tab)
    tab.reload()
    assert invitation(tab) == link
    tab.go("#")
    device(link)
    assert home(tab) == ["Your turn, 0–0"]


def test_an_unused_table_whose_tab_was_closed_is_not_listed_and_goes_in_a_day(device, visit):
    first = device(**EVL)
    name = place(first).name
    first.stop()
    tab = visit(page="games", disk=first.disk)
    assert (tab.all(".entry"), home(tab)) == ([], [])
    library = tab.window.app.library
    library.set_about(name, {"time": library.now() - 2 * 86_400_000})
    home(tab)
    assert tab.disk.records() == []


def test_a_store_with_no_room_for_the_seat_warns_and_keeps_it_through_a_reload(device, visit):
    disk = Disk()
    disk.quota = 600
    host = visit(**EVL, disk=disk)
    host.wait()
    link = invitation(host)
    host.reload()
    host.wait()
    guest = device(link)
    play((host, "d2"))
    assert (host.warned, guest.played) == (True, 1)


@pytest.fixture
def early(device):
    """In the second turn, the third seat has sent its part before the others."""

    def sit():
        host = device(**THREE)
        tabs = [host, device(link := invitation(host)), device(link)]
        for seat, tab in enumerate(tabs, 1):
            tab.tap(f"{seat}m12", "end")
            tab.wait(1)
        host.tap("keep:0", "lay")
        host.wait()
        tabs[2].tap("3m13", "end")
        host.wait()
        return tabs

    return sit


@pytest.mark.parametrize("space", [13, 11])
def test_only_a_part_sent_early_comes_back_and_can_be_made_again(early, space):
    host, second, third = tabs = early()
    played = host.played
    press(third, "Take back")
    assert third.status.startswith("Your turn.")
    assert [(tab.played, tab.text(".notice")) for tab in tabs] == [(played, "")] * 3
    for tab, cell in ((host, "1m13"), (second, "2m13")):
        tab.tap(cell, "end")
        tab.wait()
    assert host.match.to_move == 3
    third.tap(f"3m{space}", "end")
    third.wait()
    assert {tab.match.moves[-1].split(":")[1] for tab in tabs} == {str(space)}


def test_a_part_that_others_have_played_on_from_is_not_withdrawn(early):
    host, second, third = early()
    third.post.asleep = True
    for tab, *taps in ((host, "1m13", "end"), (second, "2m13", "end"), (second, "keep:0", "lay")):
        tab.tap(*taps)
        tab.wait(1)
    third.press("Take back")
    third.post.asleep = False
    third.window.woke()
    for _ in range(70):
        if "too late" not in third.platform.toasted:
            third.wait(1)
    assert "too late" in third.platform.toasted
    assert third.match.moves == host.match.moves == second.match.moves


def test_with_an_older_build_at_the_table_it_says_why_a_part_stays(early, monkeypatch):
    monkeypatch.setattr(shared_log, "ABILITIES", ("nothing",))
    host, _, third = early()
    third.press("Take back")
    assert "an older Parlour is in use by Player 1 and Player 2" in third.platform.toasted
    third.wait()
    assert ("waits for its turn" in third.status, host.all(".offer")) == (True, [])


def test_a_take_back_says_how_far_it_goes_and_nobody_is_told_that_they_lost_a_move(pair):
    host, guest = pair(seat1="Ann")
    play((host, "d2"), (guest, "d3"), (host, "a1"), (guest, "b2"))
    press(host, "Take back")
    said = "would like to take back move 2. The move after it would go too."
    assert (guest.text(".offer p"), said in host.text(".offer")) == (f"Ann {said}", True)
    press(guest, "Accept")
    assert [(tab.played, "did not stand" in tab.text()) for tab in (host, guest)] == [
        (2, False)
    ] * 2


def test_an_offer_that_a_move_overtakes_is_said_to_have_lapsed(pair):
    host, guest = pair()
    play((host, "d2"))
    press(host, "Take back")
    play((guest, "d3"))
    assert "lapsed" in host.platform.toasted


def test_deleting_a_game_in_play_resigns_it_and_waits_for_that_to_be_sent(pair, visit):
    host, guest = pair()
    play((host, "d2"))
    set_relays(visit, "down")
    host.go(page="games")
    press(host, "Delete You v White", "Resign and delete")
    assert "Not sent yet" in host.text(".entry")
    host.reload()
    set_relays(visit, "")
    host.wait(70)
    assert (guest.match.resigned, host.disk.records(), host.all(".entry")) == (1, [], [])
    host.press("Bin", "Restore: Black v White")
    home(host)
    assert len(host.disk.records()) == 1


def test_resigning_one_of_several_seats_says_that_it_ends_the_game_for_all(device):
    host = device(**THREE)
    host.press("More", "Resign")
    assert "ends the game for everyone" in host.text("dialog")


def test_a_review_and_its_notes_stay_with_their_game_when_the_rematch_begins(pair, visit):
    host, guest = pair()
    play((host, "d2"), (guest, "d3"))
    resign(guest)
    press(host, "Rematch")
    press(host, "Review")
    address = host.platform.address()
    other = visit(address, disk=host.disk)
    host.tap("a1")
    press(guest, "Accept")
    play((guest, "g4"))
    host.press("Previous move")
    host.tap("b1")
    other.wait()
    for tab in (host, other, visit(address, disk=host.disk)):
        tab.reload()
        assert (tab.match.moves, "(" in tab.match.record()) == (["d2", "d3"], True)
        assert all(move in tab.match.record() for move in ("a1", "b1"))


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_backups_from_before_and_after_a_rematch_give_one_table(pair, visit, order):
    host, guest = pair()
    table, backups = host.platform.address(), []
    play((host, "d2"))
    for then in (True, False):
        host.go(page="games")
        host.press("Back up")
        backups.append(host.platform.downloads.popitem()[1])
        host.go(table)
        if then:
            resign(guest)
            press(host, "Rematch")
            press(guest, "Accept")
            play((guest, "g4"))
    set_relays(visit, "down")
    tab = visit(page="games", disk=Disk())
    for number in order:
        tab.drop("backup.zip", backups[number])
        tab.wait()
    assert (len(home(tab)), sorted(tab.disk.records())) == (1, sorted(host.disk.records()))
    open_table(tab)
    assert tab.match.moves == ["g4"]


def test_a_move_builds_no_more_positions_late_in_a_game_than_early(pair, monkeypatch):
    tabs, built, costs, init = pair(target=18), [], [], Node.__init__
    monkeypatch.setattr(Node, "__init__", lambda *args: built.append(init(*args)))
    for number, cell in enumerate(CELLS):
        built.clear()
        play((tabs[number % 2], cell))
        costs.append(len(built))
    assert set(costs) == {4}  # In the log and in the match, on each device.
