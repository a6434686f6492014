"""Two games in one text: `load` names the second, and `split` gives each."""

import pytest

import parlour
from parlour.games import GAMES, WORD_MOVES
from parlour.records import collection
from parlour.records.limits import MAX_RECORDS
from tests.records.test_reader import EVENGLOW, EVL, HEAD, MANGLINGS, calls_to

FIRST = '[Game "EVL"] [Target "4"] [Id "a"] [SavedAs "study"] [Title "One"] [Seat1 "Ann"]\n1. c2 e3'


@pytest.mark.parametrize(
    ("second", "tags"),
    [
        *(
            (between + "1. d2 d3 *", {})
            for between in (" *\n\n", "\n\n", " * ", " 1-0\n", "\n---\n")
        ),
        (" *\n\nd2 d3", {}),
        (" *\nd2 d3 *", {}),
        ("\r\n \r\n1) D2 D3", {}),
        (" 1-0 {Resigned}\n\nGame 2\n\n1. d2 d3", {}),
        ("\n```\n\n```pgn\n1. d2 d3\n```", {}),
        ('\n[Title "Rematch"]\n1. d2 d3', {"Title": "Rematch"}),
        (' *\n\n[Title "Rematch"]\n\n1. d2 d3', {"Title": "Rematch"}),
        ('\n\n## Friday\n[Id "b"] [target "4"]\nd2 d3', {"Id": "b"}),
    ],
)
def test_the_second_game_has_the_firsts_rules_and_its_own_identity(second, tags):
    with pytest.raises(parlour.BadRecord, match="a second game follows"):
        parlour.load(FIRST + second)
    one, two = map(parlour.load, collection.split(FIRST + second))
    assert (one.moves, one.tags["Title"]) == (["c2", "e3"], "One")
    assert (two.moves, two.tags, two.rule_tags) == (["d2", "d3"], tags, one.rule_tags)


def test_each_game_keeps_its_own_ending_comments_and_rules():
    text = FIRST + '\n[Ended "resign 1"]\n\n[Target "5"]\n{Again} 1. d2 d3 2. a1\n1. b1 ' + EVL
    games = [parlour.load(game) for game in collection.split(text.replace("b1 ", "b1\n\n", 1))]
    assert [game.resigned for game in games[:3]] == [1, None, None]
    assert [game.rule_tags["Target"] for game in games] == ["4", "5", "4", "10"]
    assert (games[1].notes[0].text, games[2].moves, games[3].record()) == ("Again", ["b1"], EVL)


def test_play_that_starts_again_after_a_resignation_is_a_second_game():
    games = map(parlour.load, collection.split(FIRST + '\n[Ended "resign 1"]\n1. d2 d3'))
    assert [(game.moves[0], game.resigned) for game in games] == [("c2", 1), ("d2", None)]


def test_a_second_game_of_evenglow_has_the_same_deal():
    games = collection.split(EVENGLOW + "\n" + EVENGLOW.partition("\n\n")[2])
    assert [parlour.load(game).moves for game in games] == [parlour.load(EVENGLOW).moves] * 2


def test_two_records_on_one_line_are_two():
    games = collection.split('[Game "EVL"] [Target "4"] c2 [Game "EVL"] d2')
    assert [parlour.load(game).rule_tags["Target"] for game in games] == ["4", "10"]


@pytest.mark.parametrize(
    "moves",
    [
        "1. c2 e3\n1. d2 d3",
        "1. c2\n\n1... e3\n\n2. d2 d3",
        "1. c2\n\n1. ... e3\n\nd2\n\nd3",
        '1. c2 e3 *\n\n[Event "Adjourned"]\n2. d2 d3',
        '1. c2 {Or\n\n1. a1 in\n[Game "EVL"]} e3 2. d2 d3',
        '1. c2\n\n(1. a1 *\n\n1. b1) e3\n; [Game "EVL"]\n2. d2 d3',
        "* c2 * e3\n* d2\n\n* d3",
    ],
)
def test_one_game_is_left_as_it_is(moves):
    text = (HEAD + moves).replace("\n", "\r\n")
    assert (collection.split(text), parlour.load(text).moves) == ([text], ["c2", "e3", "d2", "d3"])


@pytest.mark.parametrize("kind", MANGLINGS)
def test_a_mangled_record_is_still_one(kind):
    assert collection.split(text := MANGLINGS[kind](EVL)) == [text]


def test_a_record_as_parlour_writes_it_is_not_scanned():
    assert calls_to(collection.split, EVL) < 100


@pytest.mark.parametrize("game", ["1. c2 e3 *\n\n", HEAD + "1. c2 e3\n\n"])
def test_ten_times_the_games_is_ten_times_the_work(game):
    few, many = (calls_to(collection.split, HEAD + game * times) for times in (30, 300))
    assert many < 11 * few


def test_splitting_stops_one_past_the_limit_and_cannot_be_made_to_swell():
    assert len(collection.split(HEAD + "1. c2\n\n" * (MAX_RECORDS + 50))) == MAX_RECORDS + 1
    with pytest.raises(parlour.BadRecord, match="10 MB"):
        collection.split(f'[Position "{"-" * 100_000}"]' + HEAD + "1. c2\n\n" * 101)


def test_it_knows_every_games_rule_tags_and_word_moves():
    tags = [tag for game in GAMES.values() for tag in game.rule_tags]
    assert [tag for tag in tags if not collection.INHERITED.fullmatch(tag.lower())] == []
    assert set(collection.WORD_MOVES) == WORD_MOVES
