"""The relay client, through the screens, against relays that throttle, ban, forget and lie."""

import itertools
import json

import pytest

import parlour
from parlour.app.distant.messages import Message
from parlour.app.distant.nostr import Trouble
from parlour.app.storage.store import PREFIX
from tests.app.fake_relays import RELAYS, Throttle, on_time, true_time
from tests.app.fakes import Disk
from tests.app.friends import delivery, invitation, place
from tests.support import cases

ONE, TWO = RELAYS
FIVE = [f"wss://{name}.invalid" for name in "abcde"]
GAME = parlour.load(cases("games")[0]["record"])
HOUR = 3600


@pytest.fixture
def device(visit):
    def open_device(*address, clock_error=0, **keys):
        tab = visit(*address, disk=Disk(), **keys)
        tab.post.clock_error = clock_error
        tab.wait(1)
        return tab

    return open_device


@pytest.fixture
def pair(device):
    def sit(*urls, **keys):
        host = device(game="evl", seats="human,friend", relay=",".join(urls or RELAYS), **keys)
        return host, device(invitation(host))

    return sit


def play(tabs, moves):
    for tab, move in zip(itertools.cycle(tabs), moves):
        tab.type(move)
        tab.wait(1)


def refusing(reason):
    return lambda event, now: reason


def dates(relay, tab):
    events = map(json.loads, relay.events)
    return [event["created_at"] for event in events if event["pubkey"] == place(tab).log.me]


def check(tab):
    if not tab.controls("Check the connection"):
        tab.press("Close" if tab.all("dialog") else "Seats")
        return check(tab)
    tab.press("Check the connection")
    tab.wait(20)
    return tab.texts(".relays li")


# Refusals


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("rate-limited: slow down", "rate-limited"),
        ("rate-limited", "rate-limited"),
        ("blocked: invalid: early", "invalid"),
        ("blocked: powerless", "blocked"),
        ("kind 8078 is not permitted", "error"),
        (None, "error"),
    ],
)
def test_a_refusal_is_known_by_its_prefix(words, kind):
    assert Trouble.refusal(words).kind == kind


@pytest.mark.parametrize(
    "think", [2, *(pytest.param(think, marks=pytest.mark.slow) for think in (0.5, 1, 5, 7))]
)
def test_two_at_one_address_finish_a_brisk_game_on_eight_posts_a_minute(pair, visit, think):
    relay = visit.relays[ONE]
    relay.policy, began = Throttle(8), true_time()
    tabs = pair(ONE, **GAME.rule_tags)
    for ply, move in enumerate(GAME.moves):
        tabs[ply % 2].wait(think)
        tabs[ply % 2].type(move)
        for _ in range(130):
            if tabs[1 - ply % 2].match.moves != GAME.moves[: ply + 1]:
                tabs[0].wait(0.5)
    print(len(GAME.moves), "moves,", round(true_time() - began), "s,", relay.policy.refusals)
    assert [tab.match.to_move for tab in tabs] == [None, None]
    assert 0 < relay.policy.refusals <= 3
    assert len(relay.connections) == 2


def test_a_throttled_relay_holds_nobody_up_and_is_given_only_the_latest(pair, visit):
    host, guest = pair(**GAME.rule_tags)
    relay = visit.relays[ONE]
    relay.policy, relay.posts = refusing("rate-limited: slow down"), []
    play((host, guest), GAME.moves[:10])
    assert (host.played, delivery(host), len(relay.posts)) == (10, "sent", 2)
    relay.policy = refusing("")
    host.wait(60)
    latest = [place(tab).log.messages[place(tab).log.me][0].text() for tab in (host, guest)]
    assert [post["content"] for post in relay.posts[2:]] == latest


@pytest.mark.parametrize(
    ("reason", "seconds", "said"),
    [
        ("rate-limited: slow down", 60, "asks for a pause"),
        ("blocked: go away", HOUR, "has blocked"),
        ("pow: 28 bits needed", HOUR, "proof of work"),
        ("restricted: pay", HOUR, "its own members"),
        ("auth-required: who?", HOUR, "sign-in"),
    ],
)
def test_a_refusal_is_waited_out_through_a_reload_and_the_relay_is_still_heard(
    pair, visit, reason, seconds, said
):
    host, guest = pair(ONE)
    relay, me = visit.relays[ONE], place(host).log.me
    relay.policy, relay.posts = lambda event, now: reason * (event["pubkey"] == me), []
    host.type("d2")
    host.wait(2)
    assert delivery(host) == "stuck"
    guest.fill("name", "Ann")
    host.wait(3)
    assert "Ann" in host.status
    assert len(relay.connections) == 2
    host.reload()
    host.window.woke()
    [row] = check(host)
    assert said in row
    assert reason in row
    relay.policy = refusing("")
    host.wait(seconds - 28)
    assert [post["pubkey"] for post in relay.posts].count(me) == 1
    host.wait(6)
    assert (delivery(host), guest.played) == ("sent", 1)


@pytest.mark.parametrize("reason", ["error: disk full", "invalid: too large", "no"])
def test_any_other_refusal_is_retried_ever_more_slowly(pair, visit, reason):
    host, _ = pair(ONE)
    relay = visit.relays[ONE]
    relay.policy, relay.posts = refusing(reason), []
    host.type("d2")
    host.wait(HOUR)
    assert (delivery(host), len(relay.posts)) == ("stuck", 8)


def test_a_game_that_is_too_long_for_a_relay_does_not_hold_up_another(pair, visit, device):
    host, _ = pair(ONE)
    topic = place(host).invitation.topic
    visit.relays[ONE].policy = lambda event, _: "invalid: large" * (event["tags"][0][1] == topic)
    host.type("d2")
    host.wait(600)
    host.go(game="evl", seats="human,friend", relay=ONE)
    host.wait(1)
    play([host], ["a1"])
    assert device(invitation(host)).played == 1


def test_a_refused_subscription_is_not_asked_for_again_at_once(pair, visit):
    visit.relays[ONE].closes = "auth-required: sign in to read"
    host, _ = pair()
    host.window.woke()
    host.wait(HOUR - 60)
    assert len(visit.relays[ONE].connections) == 2
    host.press("Seats")
    assert "Relays in reach: 1 of 2. Not working: one.invalid." in host.text("dialog")


def test_a_dead_relay_is_tried_seldom_until_it_is_the_only_hope(pair, visit):
    visit.relays[ONE].go_down()
    host, guest = pair()
    host.wait(HOUR)
    assert len(host.post.sockets) < 20
    visit.relays[ONE].fault = ""
    visit.relays[TWO].go_down()
    play([host], ["d2"])
    assert guest.played == 1


def test_a_move_is_posted_by_one_of_two_tabs(pair, visit):
    host, guest = pair(ONE)
    visit(host.platform.address(), disk=host.disk).wait(5)
    visit.relays[ONE].posts = []
    host.type("d2")
    host.wait(10)
    assert (guest.played, len(visit.relays[ONE].posts)) == (1, 1)


# Traffic, and forgetting


def test_eight_idle_games_use_one_socket_a_relay_and_under_100_kb_an_hour(device, visit):
    host = device("#")
    for _ in range(8):
        host.go(game="evl", seats="human,friend", relay=",".join(FIVE), **GAME.rule_tags)
        host.wait(1)
        guest = device(invitation(host))
        for tab, move in zip(itertools.cycle((host, guest)), GAME.played[:20]):
            log = place(tab).log
            log.play(log.seats[0], [move])
            other = guest if tab is host else host
            place(other).log.receive(log.messages[log.me])
        for tab in (host, guest):
            place(tab).sync()
        guest.wait(5)
        guest.stop()
    host.go("#")
    host.reload()
    for relay in visit.relays.values():
        relay.bytes, relay.connections, relay.posts = 0, [], []
    host.wait(HOUR)
    used = sum(relay.bytes for relay in visit.relays.values())
    print(used, "bytes")
    assert len(host.window.app.remote_games) == 8
    assert [(len(r.connections), r.posts) for r in visit.relays.values()] == [(1, [])] * 5
    assert 0 < used < 100_000


@pytest.mark.parametrize("how", ["while it is idle", "and restarts", "between visits"])
def test_a_relay_that_forgets_is_given_everyones_latest_again(pair, visit, how):
    host, guest = pair()
    play((host, guest), ["d2", "d3", "a1"])
    host.go("#")
    guest.stop()
    host.wait(120)
    relay = visit.relays[ONE]
    latest = [json.loads(event)["content"] for event in relay.events[-2:]]
    relay.events.clear()
    if how == "and restarts":
        relay.go_down()
        relay.fault = ""
    elif how == "between visits":
        host.reload()
    host.wait(1800 if how == "while it is idle" else 5)
    assert sorted(json.loads(event)["content"] for event in relay.events) == sorted(latest)


def test_a_relay_that_keeps_nothing_is_not_fed_for_ever(pair, visit):
    visit.relays[ONE].fault = "drops"
    host, _ = pair()
    host.wait(HOUR)
    assert len(visit.relays[ONE].posts) < 20
    assert "does not keep them" in check(host)[0]


@pytest.mark.parametrize(("fault", "seconds"), [("dead", 110), ("deaf", 1800)])
def test_a_connection_that_has_gone_quiet_is_found_out(pair, visit, fault, seconds):
    host, guest = pair(ONE)
    guest.post.sockets[0].dead = fault == "dead"
    visit.relays[ONE].fault = fault
    play([host], ["d2"])
    assert guest.played == 0
    guest.wait(seconds)
    assert guest.played == 1


@pytest.mark.parametrize("max_limit", [500, 10])
def test_a_newcomer_gets_the_latest_of_every_key_however_old(pair, device, visit, max_limit):
    host, _ = pair(ONE)
    relay, terms = visit.relays[ONE], place(host).invitation
    relay.max_limit, keys = max_limit, [f"key {n}" for n in range(20)]
    for key, serials in zip(keys, [2] * 19 + [120], strict=True):
        for serial in range(serials):
            text = Message("", serial, "Old").text()
            relay.events.append(host.post.seal(terms.secret, key, terms.topic, text))
    known = place(device(place(host).seat_fragment())).log.messages
    assert [known[host.post.public_key(key)][0].serial for key in keys] == [1] * 19 + [119]
    assert {len(filters) for filters in relay.requests} == {1}


def test_noise_from_a_relay_and_damaged_notes_change_nothing(pair, visit):
    host, guest = pair()
    event = {"id": 1, "pubkey": [], "created_at": "x", "tags": [[]]}
    frames = [
        [],
        {},
        ["EVENT"],
        ["EVENT", "1", event],
        ["OK", [], 1],
        ["CLOSED", {}],
        ["NOTICE", 1],
    ]
    for text in (*map(json.dumps, frames), "", "[" * 9999, "x" * 10**5):
        host.post.sockets[0].deliver(text)
    host.wait(1)
    notes = [{"waits": {ONE: [9e99, "x"], TWO: 7}, "held": {place(host).name: 3}}, {"held": []}]
    for damaged, tab, move in zip(notes, (host, guest), ("d2", "d3"), strict=True):
        tab.disk[f"{PREFIX}relays"] = json.dumps(damaged)
        tab.reload()
        play([tab], [move])
    assert host.match.moves == guest.match.moves == ["d2", "d3"]


# Dates


def test_events_expire_long_after_a_game_may_wait(pair, visit):
    pair()
    event = json.loads(visit.relays[ONE].events[0])
    [_, (name, expiry)] = event["tags"]
    assert (name, int(expiry) - event["created_at"]) == ("expiration", 365 * 86_400)


@pytest.mark.parametrize("reachable", [True, False])
def test_dates_rise_when_the_clock_goes_back_and_the_page_is_reloaded(pair, visit, reachable):
    host, guest = pair(ONE)
    play((host, guest), ["d2", "d3"])
    host.post.asleep, host.post.clock_error = not reachable, -86_400
    play([host], ["a1"])
    host.reload()
    host.post.asleep = False
    host.wait(1)
    play((guest, host), ["a2", "b1"])
    mine = dates(visit.relays[ONE], host)
    assert (guest.played, mine, host.post.times_asked) == (5, sorted(set(mine)), 0)


def test_dates_rise_across_reloads_with_no_relay_to_ask(pair, visit):
    host, _ = pair(ONE)
    visit.relays[ONE].go_down()
    seen = dates(visit.relays[ONE], host)
    for name in ("A", "B", "C"):
        host.fill("name", name)
        host.wait(3)
        host.post.clock_error -= HOUR
        host.reload()
        host.wait(1)
        events = map(json.loads, json.loads(place(host).mail()))
        seen += [e["created_at"] for e in events if e["pubkey"] == place(host).log.me]
    assert seen == sorted(set(seen))


@pytest.mark.parametrize("error", [2 * HOUR, -2 * HOUR])
def test_a_wrong_clock_is_corrected_after_invalid(device, visit, error):
    for url in RELAYS:
        visit.relays[url].policy = on_time
    host = device(game="evl", seats="human,friend", clock_error=error)
    guest = device(invitation(host))
    play((host, guest, host), ["d2", "d3", "a1"])
    assert (guest.played, host.post.times_asked, guest.post.times_asked) == (3, 1, 0)


def test_a_stale_date_from_the_host_is_given_up(pair, visit):
    host, guest = pair(ONE)
    relay, stale = visit.relays[ONE], true_time() - 86_400
    host.post.host_date = lambda: stale
    host.wait(HOUR)
    relay.policy = refusing("invalid: for some other reason")
    host.type("d2")
    host.wait(1)
    relay.policy = on_time
    host.wait(100)
    mine = dates(relay, host)
    assert (guest.played, mine) == (1, sorted(set(mine)))


def test_a_move_from_a_slow_clock_reaches_someone_who_was_away(device):
    host = device(game="evl", seats="human,friend")
    guest = device(invitation(host), clock_error=-86_400)
    play([host], ["d2"])
    host.go("#")
    host.wait(5)
    host.stop()
    play([guest], ["d3"])
    guest.fill("name", "Ann")
    guest.wait(5)
    host.reload()
    host.wait(1)
    assert host.platform.title.startswith("Your turn")


def test_a_move_that_release_2_dates_before_its_others_is_found_on_opening(device, visit):
    host = device(game="evl", seats="human,friend", relay=ONE)
    terms, relay = place(host).invitation, visit.relays[ONE]

    def say(serial, name, date):
        text = Message("", serial, name, claim=1).text()
        relay.take(host.post.seal(terms.secret, "older", terms.topic, text, date))

    for serial in range(1, 30):
        say(serial, "Ann", int(true_time()) + serial)
    play([host], ["d2"])
    host.stop()
    say(30, "Bea", int(true_time()) - 86_400)
    host.reload()
    host.wait(1)
    assert host.status.startswith("Waiting for Bea")


# Checking, and gaining a relay


def test_the_check_says_which_relays_work_and_why_the_others_do_not(pair, visit):
    host, _ = pair(*FIVE)
    host.wait(120)
    _, down, hangs, pow, rude = (visit.relays[url] for url in FIVE)
    down.go_down()
    hangs.fault, pow.policy = "hangs", refusing("pow: 28 bits needed")
    rude.policy = refusing("<b>no</b>" + "!" * 999)
    expected = ["It works.", "cannot be reached", "did not answer", "proof of work", "<b>no</b>!"]
    for row, url, said in zip(check(host), FIVE, expected, strict=True):
        assert row.startswith(url.removeprefix("wss://"))
        assert (said in row, len(row) < 250) == (True, True)
    assert host.text("dialog [role=status]").startswith("Relays that work: 1 of 5.")


def test_checking_again_and_again_costs_one_refusal_a_minute_and_can_end_a_wait(pair, visit):
    host, guest = pair(ONE)
    relay = visit.relays[ONE]
    relay.policy, relay.posts = refusing("blocked: for now"), []
    play([host], ["d2"])
    host.press("Check the connection")
    for _ in range(50):
        host.wait(1)
        host.press("Check again")
    assert len(relay.posts) == 1
    relay.policy = refusing("")
    host.wait(15)
    host.press("Check again")
    host.wait(1)
    assert (host.texts(".relays p"), guest.played) == (["It works."], 1)


def test_a_game_gains_a_relay_and_outlives_its_first(pair, device, visit):
    host, guest = pair(FIVE[0])
    play([host], ["d2"])
    check(guest)
    guest.fill("relay", " B.invalid/ ")
    guest.press("Add")
    guest.wait(2)
    assert guest.texts(".relays b") == ["a.invalid", "b.invalid"]
    assert guest.texts(".relays p") == ["It works."] * 2
    guest.press("Close")
    visit.relays[FIVE[0]].go_down()
    host.reload()
    play((guest, host), ["d3", "a1"])
    assert guest.played == device(place(host).seat_fragment()).played == 3


def test_a_link_carries_a_new_relay_when_the_old_are_all_gone(pair, visit):
    host, guest = pair(FIVE[0])
    visit.relays[FIVE[0]].go_down()
    play([host], ["d2"])
    check(host)
    host.press("Add one.invalid", "Close")
    host.wait(1)
    guest.go(place(host).mail_url())
    guest.wait(1)
    play([guest], ["d3"])
    assert host.played == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "one relay"),
        ("2.5", "is not a relay"),
        ("a.invalid b.invalid", "one relay"),
        ("https://a.invalid", "wss://"),
        ("ws://a.invalid", "wss://"),
        ("WSS://One.invalid/", "already"),
    ],
)
def test_a_bad_address_is_not_added(pair, visit, text, said):
    host, _ = pair()
    check(host)
    host.fill("relay", text)
    host.press("Add")
    assert (said in host.text("dialog .notice"), host.value("relay")) == (True, text)
    assert not place(host).log.added_relays


def test_what_another_player_adds_is_checked_and_limited(pair, visit):
    host, guest = pair(ONE)
    for url in ("ws://plain.invalid", "nonsense", f"{ONE}/", *FIVE):
        place(guest).log.add_relay(url)
    place(guest).sync()
    check(host)
    assert sorted(visit.relays) == [*FIVE[:4], ONE]
    assert not host.controls("Add")
