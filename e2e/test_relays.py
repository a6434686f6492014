"""The relay client in a browser: a second relay, stand-ins that misbehave, and release 2."""

import contextlib
import os
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import parlour
from e2e.hosts import PlainHandler, PlainHost, running
from e2e.playing import STILL, click_evl, go, played, press, saved, type_move, visit
from e2e.relays import relay
from e2e.stand_ins import stand_in
from e2e.support import accessibility_faults, go_to, ready
from tests.app.fake_relays import Throttle, on_time
from tests.support import cases
from tools import history

pytestmark = pytest.mark.browser_context_args(**STILL)
GAME = parlour.load(cases("games")[0]["record"])
EVL = {"game": "evl", "seats": "human,friend", **GAME.rule_tags}


def invitation(page):
    return "#" + page.get_attribute("[data-invite]", "data-invite").partition("#")[2]


def table(new_page, sites, urls, **keys):
    host, guest = new_page(), new_page()
    visit(host, sites[0], **keys, relay=",".join(urls))
    guest.goto(sites[1] + invitation(host))
    ready(guest)
    expect(host.locator("[data-invite]")).to_have_count(0)
    return host, guest


def play(pages, first, last, patience=30):
    for ply in range(first, last):
        type_move(pages[ply % 2], GAME.moves[ply])
        shown = expect(pages[1 - ply % 2].locator("[data-played]"))
        shown.to_have_attribute("data-played", str(ply + 1), timeout=1000 * patience)


@pytest.mark.long
def test_a_second_relay_carries_a_game_past_those_that_refuse(new_page, site, monkeypatch):
    """The site's host repeats yesterday's `Date` throughout."""
    stale = time.time() - 86_400
    as_text = PlainHandler.date_time_string
    monkeypatch.setattr(PlainHandler, "date_time_string", lambda self, _=0: as_text(self, stale))
    with (
        relay("e2e.second_relay") as second,
        stand_in(policy=lambda *_: "pow: 28 bits needed") as wants_work,
        stand_in(policy=Throttle()) as bans,
        stand_in(policy=on_time) as added,
    ):
        bans.policy.refusals = 10
        urls = [second.url, wants_work.url, bans.url]
        host, guest = pages = table(new_page, [site] * 2, urls, **EVL)
        play(pages, 0, 3)
        press(host, "Seats")
        press(host, "Check the connection")
        expect(host.locator(".relays p")).to_contain_text(["It works.", "proof of work", "blocked"])
        host.get_by_text("Add a relay").click()
        host.get_by_label("A relay's address").fill(added.url)
        press(host, "Add")
        expect(host.locator(".relays .works")).to_have_count(2)
        assert not accessibility_faults(host, "dialog")
        press(host, "Close")
        play(pages, 3, 4)
        second.process.kill()
        play(pages, 4, 6)
        assert [(len(r.connections), len(r.posts)) for r in (wants_work, bans)] == [(2, 2)] * 2

        guest.close()
        added.events.clear()
        added.go_down()
        added.fault = ""
        for _ in range(300):
            if len(added.events) < 2:
                host.wait_for_timeout(100)
        assert len({event["pubkey"] for event in added.posts[-2:]}) == len(added.events) == 2


@pytest.mark.slow
def test_two_at_one_address_finish_a_game_on_eight_posts_a_minute(new_page, site):
    with stand_in(policy=Throttle(8)) as throttled:
        pages, began = table(new_page, [site] * 2, [throttled.url], **EVL), time.time()
        play(pages, 0, len(GAME.moves), patience=90)
        print(f"{time.time() - began:.0f} s, {throttled.policy.refusals} refusals")
        assert [saved(page).moves for page in pages] == [GAME.moves] * 2
        assert 0 < throttled.policy.refusals <= 3


@pytest.mark.slow
def test_eight_idle_games_use_one_socket_a_relay_and_under_100_kb_an_hour(new_page, site):
    """The page's timers are run through the hour, in steps shorter than its patience."""
    with contextlib.ExitStack() as stack:
        relays = [stack.enter_context(stand_in()) for _ in range(5)]
        host, guest = pages = new_page(), new_page()
        for page in pages:
            visit(page, site)
        for _ in range(8):
            go(host, **EVL, relay=",".join(relay.url for relay in relays))
            played(host, 0)
            go_to(guest, invitation(host))
            expect(host.locator("[data-invite]")).to_have_count(0)
            play(pages, 0, 4)
        guest.close()
        go(host)
        host.wait_for_timeout(3000)
        host.goto("about:blank")
        for each in relays:
            each.bytes, each.connections = 0, []
        host.clock.install()
        visit(host, site)
        for _ in range(3600 // 5):
            host.clock.fast_forward(5000)
            host.wait_for_timeout(20)
        used, asked = sum(relay.bytes for relay in relays), relays[0].requests[-40:]
        print(f"{used} bytes")
        assert sum(filter.get("until") == 1 for [filter] in asked) > 10
        assert [len(relay.connections) for relay in relays] == [1] * 5
        assert used < 100_000


@pytest.fixture(scope="module")
def release_2(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release-2")
    history.check_out(history.LAST_RELEASE, folder)
    build = [sys.executable, "-c", "from parlour.site.cli import main; main()", "build", "site"]
    subprocess.run(build, cwd=folder, env=os.environ | {"PYTHONPATH": "py"}, check=True)
    assert any(b"limit:3" in script.read_bytes() for script in folder.glob("site/assets/*.js"))
    with running(PlainHost(folder / "site")) as host:
        yield host.url


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1], ids=["release 2 invites", "this build invites"])
def test_release_2_and_this_build_finish_a_game(new_page, site, release_2, order):
    with relay() as server:
        pages = table(new_page, [release_2, site][::order], [server.url], **EVL)
        for ply, move in enumerate(GAME.moves):
            mover, other = pages[ply % 2], pages[1 - ply % 2]
            address = other.url if ply in (20, 21) else ""
            if address:  # Each in turn is away for a move, and must ask for it.
                other.goto("about:blank")
            click_evl(mover, move)
            if address:
                expect(mover.locator("[data-delivery=sent]")).to_be_attached()
                other.goto(address)
                ready(other)
            played(other, ply + 1)
        assert [saved(page).moves for page in pages] == [GAME.moves] * 2
        press(pages[0], "Rematch")
        press(pages[1], "Accept")
        click_evl(pages[1], "a1")
        played(pages[0], 1)
