"""Evenglow's table, and how both games end."""

import math
import re
from functools import partial

import pytest

import parlour
from parlour.evenglow.view.spaces import ACROSS, geometry
from tests.support import at_random, by_bots, cases, garden

SHARED = {"game": "evenglow", "seats": "human,human", "deck": "15 1 2 3", "seed_card": 1}


def seeded(visit, **keys):
    tab = visit(**SHARED | keys)
    for seat in range(1, len(tab.match.seats) + 1):
        tab.tap(f"{seat}m12", "end")
    return tab


def test_a_card_is_turned_to_choose_what_is_kept_and_what_is_given(visit):
    tab, sides = seeded(visit, seats="human"), []
    for _ in range(5):
        sides.append((tab.text(".keep"), tab.text(".give")))
        tab.press("Turn the card")
    assert sides[:2] == [
        ("Keep mandrake and lion’s mane", "Give Rival +1 elderberry and henbane"),
        ("Keep elderberry and mandrake", "Give Rival +2 henbane and lion’s mane"),
    ]
    assert (len(set(sides)), sides[4]) == (4, sides[0])
    tab.tap("keep:1", "card")
    assert tab.text(".keep") == sides[1][0]
    tab.tap("keep:1")
    tab.press("Exchange")
    held = [tile["aria-label"] for tile in tab.all(".held")]
    assert held == ["For moonlight: elderberry", "For sunlight: mandrake"]


def test_nothing_but_its_owners_tap_shows_a_hidden_card(visit):
    tab = seeded(visit)
    tab.tap("1m1", "focus:2", "focus:1")
    tab.window.key("Escape")
    tab.window.do("hint")
    tab.wait()
    assert (tab.all(".keep"), tab.controls("Hint"), tab.platform.asked) == ([], [], [])
    tab.tap("card", "keep:0", "1m1", "end")
    tab.press("Hint")
    tab.wait()
    assert tab.all("#peek")[0]["aria-label"] == "Peek. Your next card: face down"


def test_points_and_a_harvest_appear_on_the_garden_and_no_two_controls_share_a_name(visit):
    gardens = {"moon1": garden({6: "N", 7: "N"}), "sun1": garden({6: "H", 7: "E"})}
    tab = visit(record=parlour.new("evenglow", deck="15 1", **gardens).record())
    tab.tap("keep:0", "1m12")
    assert (tab.texts(".board .tag"), len(tab.all(".harvest"))) == (["+3"], 1)
    assert [name for name in tab.texts("button") if name.startswith("Undo")] == ["Undo"]


def test_another_seats_turn_is_seen_to_happen(visit):
    tab = visit(**SHARED | {"seats": "human,bot1"})
    tab.tap("1m12", "end")
    tab.wait()
    assert len(tab.all("#seat-2 .landing")) == len(tab.all(".landing")) == 2
    assert tab.all(".seat.focus .plaque")[0]["id"] == "seat-1"


def test_between_turns_the_tray_keeps_the_card_that_was_planted(visit):
    match = parlour.new("evenglow", players=1, deck="15 1", moon1=garden({}))
    tab = visit(embed="replay", record=match.record() + "draft:NM plant:12:N/M", at=2)
    [card] = tab.all(".tray .card")
    assert card["aria-label"] == "This turn’s card: lion’s mane, mandrake, elderberry and henbane"


def test_a_new_potions_badge_covers_no_space(visit):
    gardens = {"moon1": garden({1: "N", 5: "N"}), "sun1": garden({1: "H", 5: "E"})}
    tab = visit(record=parlour.new("evenglow", deck="15 1", **gardens).record())
    tab.tap("keep:0", "1m6")
    [badge] = re.findall(r'translate\((\S+) (\S+)\)"><g [^>]*class="harvest"', tab.platform.html)
    reach = int(tab.all(".harvest circle")[0]["r"]) + ACROSS / 2
    centres = geometry(tab.match.current.edition).centres
    assert all(math.dist(tuple(map(float, badge)), centre) > reach for centre in centres)


def test_the_supply_is_put_away_until_a_plant_runs_low(visit):
    tab = seeded(visit, seats="human", supply=8)
    assert (tab.all(".low"), tab.all("#supply[open]")) == ([], [])
    assert tab.texts("#supply .counts > span")[:3] == ["vine 7", "leaf 8", "henbane 7"]
    gardens = {"moon1": garden({1: "H", 2: "H"}), "sun1": garden({1: "H", 2: "H"})}
    tab = visit(record=parlour.new("evenglow", deck="15 1", supply=8, **gardens).record())
    assert tab.texts(".low > span") == ["henbane 4"]


def test_a_miniature_has_as_few_elements_when_it_is_full(visit):
    early, late = (visit(record=FOUR.at(ply).record()) for ply in (4, len(FOUR.moves)))
    assert len(late.all(".miniature *")) <= len(early.all(".miniature *")) <= 8 * 15


def ending(visit, match):
    last = match.parts()[-1]
    tab = visit(record=match.at(last.start).record())
    tab.type(*match.moves[last.start :])
    return tab


FOUR = at_random(parlour.new("evenglow", players=4, seed=2, supply=12), 2)


def test_an_ending_is_counted_up_on_the_winners_gardens_and_says_why_it_came(visit):
    tab, [winner] = ending(visit, FOUR), FOUR.winners()
    counted = []
    while tab.controls("Skip"):
        counted.append((tab.status.split()[0], [*map(int, tab.texts(".sheet .total"))]))
        assert not tab.all(".won")
        tab.wait(1.1)
    assert [name for name, _ in counted][::3] == ["Vines…", "Lion’s", "Potions…"]
    assert counted[0][1] != counted[-1][1] == FOUR.scores()
    assert "The supply of" in tab.status
    assert tab.all(".focus .plaque")[0]["id"] == f"seat-{winner}"
    assert tab.text(".won th") == f"Player {winner}, the winner"


@pytest.mark.parametrize("still", [False, True])
def test_the_count_can_be_skipped_and_is_left_out_without_motion(visit, still):
    visit.disk["parlour:settings"] = '{"motion": "off"}' if still else "{}"
    tab = ending(visit, by_bots(parlour.new("evenglow", players=1, deck="1 2 3", seed_card=1)))
    tab.press(*["Skip"] * (not still))
    tab.wait(0)
    assert tab.status.endswith("The last card has been played.")


def test_evl_says_why_it_ended_and_shows_the_winners_ground(visit):
    tab = ending(visit, parlour.load(cases("games")[0]["record"]))
    assert (tab.status, len(tab.all(".crown"))) == (
        "Black won 10–4. The race was to ten pentagons.",
        10,
    )


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_each_bot_has_a_face_and_a_line(visit, game):
    tabs = [visit(game=game, seats=f"human,bot{level}") for level in range(1, 7)]
    assert len({str(tab.all(".plaque .face")[0]) for tab in tabs}) == 6
    assert len({tab.text(".opponent p").partition(" ")[2] for tab in tabs}) == 6


def test_nothing_shown_or_said_follows_from_a_face_down_card(visit):
    def seen(deck):
        tab, screens = seeded(visit, deck=deck), []
        steps = [
            *(partial(tab.window.do, name) for name in ("hint", "read", "evaluate:on")),
            *(partial(tab.window.do, f"step:{way}") for way in ("back", "first", "last")),
            *(partial(tab.tap, target) for target in ("focus:2", "focus:1", "1m1")),
            *(partial(tab.type, move) for move in ("draft:VV", "plant:1:V0/H")),
            *(partial(tab.press, name) for name in ("Undo", "Redo")),
            tab.reload,
        ]
        for step in steps:
            step()
            tab.wait()
            screens.append((tab.platform.html, [*tab.platform.said], [*tab.platform.asked]))
        return screens

    assert seen("15 1 2 3") == seen("4 9 3 2")


@pytest.mark.parametrize("away", [["Start", "Latest"], ["Undo", "Redo"]])
def test_a_card_that_was_turned_over_is_face_down_again_on_coming_back(visit, away):
    tab = seeded(visit)
    tab.wait()
    tab.tap("card")
    tab.press("Moves", *away)
    assert (tab.played, len(tab.all(".covered")), tab.all(".keep")) == (2, 1, [])
