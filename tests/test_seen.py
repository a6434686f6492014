"""What a program that plays a match relies on: copies, what a seat has seen, text and pictures."""

import copy
import pickle
import random
from collections import Counter
from html import unescape
from xml.etree import ElementTree

import pytest

import parlour
from parlour.api import load_whole
from parlour.evl.rules.position import Move
from tests.support import played

SETUPS = [("evl", {}), *(("evenglow", {"players": n}) for n in range(1, 5))]
each_setup = pytest.mark.parametrize(("game", "options"), SETUPS)


def at_random(game, options, moves, seed=1):
    match, rng = parlour.new(game, seed=seed, **options), random.Random(seed)
    while match.to_move and len(match.played) < moves:
        match.play(rng.choice(match.legal_moves()))
    return match


COPIES = [parlour.Match.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_a_copy_is_whole_and_shares_nothing_that_can_change(game, copied):
    match = at_random(game, {}, 6)
    match.reach(0, match.at(0).legal_moves()[-1]).note = parlour.Note("Aside.")
    match.tags["Title"] = "Mine"
    record, other = match.record(), copied(match)
    assert other.record() == record
    other.play(other.legal_moves()[0])
    other.notes[1], other.tags["Title"], other.rule_tags["Supply"] = parlour.Note("!"), "Its", "1"
    other.tree.cut(other.node(0).children[1])
    other.resign(1)
    assert match.record() == record


def test_a_score_is_by_seat_and_a_rival_is_seat_2():
    match = at_random("evenglow", {"players": 1}, 20)
    assert [match.score(1), match.score(2)] == match.scores()
    for seat in (0, -1, 3, True, "1"):
        with pytest.raises(parlour.BadOption, match="count from 1"):
            match.score(seat)


@each_setup
def test_every_deal_that_fits_what_a_seat_has_seen_looks_the_same_to_it(game, options):
    for moves in range(0, 40, 3):
        match = at_random(game, options, moves)
        for seat in match.seats:
            seen = match.seen_by(seat)
            other = seen.sample(random.Random(moves))
            assert load_whole(other.record()).positions == other.positions
            assert other.history(seat) == match.history(seat)
            assert pickle.loads(pickle.dumps(seen)).positions == other.seen_by(seat).positions
            assert seen.record() == other.seen_by(seat).record()
            assert parlour.load(seen.record()).positions == seen.positions
            assert seen.rule_tags == other.seen_by(seat).rule_tags


def test_a_seen_match_has_no_words_or_lines_that_give_the_deal_away():
    match = at_random("evenglow", {"players": 1}, 3)
    match.tags |= {"Daily": "2026-12-20", "Date": "2026-12-20", "Title": "T", "Seat1": "Ann"}
    match.notes[0] = match.notes[2] = parlour.Note("Card 7 is next.")
    match.reach(1, match.at(1).legal_moves()[-1])
    seen = match.seen_by(1)
    assert (seen.tags, dict(seen.notes), seen.tree.size) == ({"Seat1": "Ann"}, {}, 3)
    assert seen.rule_tags["Deck"].split()[2:] == ["?"] * 19


def test_play_stops_where_an_unseen_card_is_needed_and_says_to_sample():
    seen = at_random("evenglow", {"players": 2}, 2).seen_by(1)
    for _ in range(3):
        seen.play(parlour.best_move(seen, level=1))
    assert seen.to_move == 2
    for call in (seen.legal_moves, lambda: seen.play("draft:VL"), lambda: parlour.best_move(seen)):
        with pytest.raises(parlour.IllegalMove, match="sample"):
            call()
    assert seen.sample(random.Random(0)).legal_moves()


def test_a_sample_draws_evenly_from_every_card_that_could_be_there():
    match = parlour.new("evenglow", players=2, active=1, deck="1 2 3", discards="4 5")
    seen, rng = match.seen_by(1), random.Random(0)
    drawn = Counter(seen.sample(rng).current.deck[1] for _ in range(900))
    assert sorted(drawn) == [2, 3, *range(6, 22)]
    assert 25 < min(drawn.values()) <= max(drawn.values()) < 80


def test_the_app_refuses_a_seen_record_by_every_way_in(visit):
    record = at_random("evenglow", {}, 2).seen_by(1).record()
    for address in ({}, {"page": "analysis"}, {"embed": "replay"}):
        assert "unseen cards" in visit(record=record, **address).text()
    tab = visit(page="games")
    tab.drop("seen.txt", record.encode())
    tab.wait()
    assert ("unseen cards" in tab.text(), tab.disk.records()) == (True, [])


def test_print_shows_the_board():
    lines = str(played("evl", "c2 e3 c2")).splitlines()
    assert lines[4].split() == ["2", ".", ".", "bb", ".", ".", ".", "."]
    assert lines[-3:] == [
        "Black: 0 of 10 pentagons, 26 in reserve",
        "White: 0 of 10 pentagons, 27 in reserve",
        "White to move.",
    ]
    text = str(at_random("evenglow", {"players": 3}, 3))
    assert (text.count("moonlit"), text.count("holds")) == (3, 1)


@each_setup
def test_a_notebook_is_given_pictures_and_a_replay(game, options):
    match = at_random(game, options, 5)
    for node in match.tree.main:
        assert node._repr_svg_() == match.at(node.ply).svg()
        assert ElementTree.fromstring(node.position._repr_svg_()).tag.endswith("svg")
    match.tags["Title"] = '"><script>'
    picture, _, replay = match._repr_html_().partition("<details>")
    assert (match.svg() in picture, "<script" in replay) == (True, False)
    assert "<script" in unescape(replay)


def test_evl_finds_exactly_the_moves_that_its_checks_allow():
    def paths(position, path):
        yield path
        for cell in position.setup.tiling.links[path[-1]] if len(path) < 6 else ():
            yield from paths(position, (*path, cell))

    for seed in range(3):
        for position in at_random("evl", {"pieces": 14 + 7 * seed}, 60, seed).positions[:-1:6]:
            tried = (Move(path) for cell in range(28) for path in paths(position, (cell,)))
            allowed = {move for move in (*tried, Move(())) if not position.why_not(move)}
            assert sorted(position.legal_moves()) == sorted(allowed)
