"""A program written against release 1's Python API keeps working."""

import copy
import pickle

import pytest

import parlour
from parlour.core.note import Note
from tests.support import cases, check_signature, played, release_1

API = release_1("api")
RECORD = '[Game "EVL"] [Bot2 "3"] {Start} 1. c2 e3! 2. c2 {Taller. [%mark c2]} e3'


@pytest.mark.parametrize("name", API["functions"])
def test_a_function_takes_the_same_arguments(name):
    check_signature(getattr(parlour, name), API["functions"][name])


@pytest.mark.parametrize("name", API["methods"])
def test_a_method_takes_the_same_arguments(name):
    check_signature(getattr(parlour.new("evl"), name), API["methods"][name])


@pytest.mark.parametrize("name", API["errors"])
def test_an_error_is_caught_by_the_same_names(name):
    assert {base.__name__ for base in getattr(parlour, name).__mro__} >= set(API["errors"][name])


def test_every_attribute_has_the_same_value():
    match = parlour.load(RECORD)
    positions = [played("evl", " ".join(match.moves[:n])).current for n in range(5)]
    expected = {
        "current": positions[-1],
        "draw_agreed": False,
        "game": parlour.new("evl").game,
        "goal": None,
        "moves": ["c2", "e3", "c2", "e3"],
        "notes": {0: Note("Start"), 2: Note(glyph="!"), 3: Note("Taller.", (), ("c2",))},
        "played": [match.read(move) for move in ("c2", "e3", "c2", "e3")],
        "positions": positions,
        "repeated": False,
        "resigned": None,
        "rule_tags": {"Target": "10", "Pieces": "28", "Capture": "opposite", "Corners": "linked"},
        "seats": range(1, 3),
        "tags": {"Bot2": "3"},
        "to_move": 1,
    }
    assert {name: getattr(match, name) for name in API["attributes"]} == expected
    assert (match.game.name, match.game.key) == ("EVL", "evl")


def test_the_less_common_methods_give_the_same_answers():
    match = parlour.load(cases("games")[11]["record"]).at(8)
    assert match.parts() == [
        range(1),
        range(1, 2),
        range(2, 4),
        range(4, 5),
        range(5, 7),
        range(7, 8),
    ]
    assert match.turns() == [range(2), range(2, 5), range(5, 8)]
    assert [position.deck[:4] for position in match.history(2)[::8]] == [
        (0, 20, 0, 0),
        (6, 20, 0, 7),
    ]
    assert match.onward(5).moves == match.moves[5:]
    assert (match.level(1), repr(match)) == (None, "<Evenglow match after 8 moves>")
    fresh = parlour.Match(match.game, match.rule_tags)
    fresh.push(match.played[0])
    assert fresh.record() == match.at(1).record()


def test_notes_and_tags_can_be_written_as_dictionaries():
    match = parlour.load(RECORD)
    match.notes[1] = match.notes[3]._replace(text="Early.")
    del match.notes[0]
    match.notes = {4: Note("Last")} | match.notes
    match.notes |= {2: Note("Bold")}
    assert match.notes.pop(3).text == "Taller."
    match.tags |= {"Title": "Friday"}
    assert match.record().endswith(
        '[Title "Friday"]\n\n1. c2 {Early. [%mark c2]} e3 {Bold}\n2. c2 e3 {Last}\n'
    )
    match.undo()
    assert sorted(match.notes.copy()) == [1, 2]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_match_can_be_copied_and_sent_to_another_process(clone):
    match = parlour.load(RECORD)
    match.resign(2)
    twin = clone(match)
    assert twin.record() == match.record()
    twin.undo()
    twin.play("a1")
    assert (len(twin.moves), len(match.moves), match.winners()) == (5, 4, [1])


def test_a_seed_gives_the_same_deal():
    tags = parlour.new("evenglow", seed=7).rule_tags
    assert (tags["Deck"], tags["SeedCard"]) == (
        "11 5 13 2 3 4 6 10 1 9 16 19 18 7 21 14 12 15 17 20",
        "1",
    )
