"""Whole games between browsers that share nothing but two real relays."""

import time

import pytest
from playwright.sync_api import expect

import parlour
from e2e.playing import STILL, click_evenglow, click_evl, played, press, saved, tap, visit
from e2e.support import ready
from parlour.core.bot import finish
from tests.support import cases

pytestmark = pytest.mark.browser_context_args(**STILL)


def table(new_page, site, relays, **keys):
    host, guest = new_page(), new_page()
    visit(host, site, **keys, relay=",".join(relay.url for relay in relays))
    guest.goto(host.get_attribute("[data-invite]", "data-invite"))
    ready(guest)
    expect(host.locator("[data-invite]")).to_have_count(0)
    return host, guest


@pytest.mark.long
def test_evl_for_two_outlives_a_relay_a_reload_and_a_wrong_clock(new_page, hosted, relays):
    game = parlour.load(cases("games")[0]["record"])
    pages = table(new_page, hosted, relays, game="evl", seats="human,friend", **game.rule_tags)
    for ply, move in enumerate(game.moves):
        if ply == 10:
            relays[0].process.kill()
        if ply == 15:
            pages[1].clock.set_system_time(time.time() + 7200)
            pages[1].reload()
            ready(pages[1])
        click_evl(pages[ply % 2], move)
        played(pages[1 - ply % 2], ply + 1)
    assert [saved(page).moves for page in pages] == [game.moves] * 2
    for page in pages:
        expect(page.locator("[data-delivery]")).to_have_attribute("data-delivery", "sent")
    press(pages[0], "Rematch")
    press(pages[1], "Accept")
    click_evl(pages[1], "a1")
    played(pages[0], 1)


@pytest.mark.long
def test_evenglow_for_three_with_a_bot_outlives_a_relay(new_page, hosted, relays):
    keys = {"game": "evenglow", "seats": "human,friend,bot1", "deck": "1 2 3 4 5 6", "seed_card": 1}
    host, guest = pages = table(new_page, hosted, relays, **keys)
    tap(guest, "2m12", "end")
    expect(guest.locator("#status")).to_contain_text("waits for its turn")
    tap(host, "1m12", "end")
    played(host, 3)
    while (match := saved(host)).to_move:
        seat, ply = match.to_move, match.end.ply
        if ply > 12:
            relays[1].process.kill()
        if seat != 3:
            played(pages[seat - 1], ply)
            part = finish(match.game.bot.choose(match.history(seat), 2, 0, None)).moves
            click_evenglow(pages[seat - 1], match.current, part)
        expect(host.locator("[data-played]")).not_to_have_attribute("data-played", str(ply))
    played(guest, match.end.ply)
    assert saved(guest).record() == match.record()


def test_with_no_relay_in_reach_a_link_carries_the_move(new_page, hosted, relays):
    host, guest = table(new_page, hosted, relays, game="evl", seats="human,friend")
    host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for relay in relays:
        relay.process.kill()
    click_evl(host, "d2")
    press(host, "Send my move")
    expect(host.get_by_text("Message copied.")).to_be_visible()
    guest.goto(host.evaluate("navigator.clipboard.readText()").split()[-1])
    played(guest, 1)
