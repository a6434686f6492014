"""`parlour.analyse` and `parlour.review`."""

import operator
from functools import cache
from itertools import pairwise

import pytest

import parlour
from parlour.coach.review import Judgement, Review, judge
from parlour.coach.verdicts import annotate
from parlour.core.bot import EFFORTS, LINES, finish
from parlour.core.chances import odds_lost, percentages
from parlour.evl.bot.levels import OPENING_PIECES
from parlour.site.cli import main
from tests.support import FOLDER, NOTATION, at_random, played

WON_BY_SEVEN = (FOLDER / "cases" / "evenglow-review.txt").read_text("utf-8")
LOST_AS_WHITE = """[Game "EVL"]
d3 b3 d3 c1 d3 f1 f3 c2 c3 f1 c3 f1 c3 f1 d3 c2 c3 e2 b2 f1-e1-e2 c3-b3-b2-c2 e4 b3-b2 d1 g3 e1 b4
e4 f3 d2 g3 d2 f2 g2 f3-f2-g2 d1 b2-b3-c3-c4-d4 e2-f2-f3-g3 d3-d2-e2-f2-f3 e1-e2-d2 f2-e2-e1-f1"""
RECORDS = {"evl": LOST_AS_WHITE, "evenglow": WON_BY_SEVEN}


def review_of(match, seat=None):
    return Review(match, {j.ply: j for j in judge(match, {}, seat) if isinstance(j, Judgement)})


@cache
def reviewed(game):
    return review_of(parlour.load(RECORDS[game]))


@pytest.mark.parametrize("game", RECORDS)
def test_lines_are_legal_different_and_best_first(game):
    match = parlour.load(RECORDS[game]).at(14)
    lines = parlour.analyse(match, seconds=0.3)
    assert len({tuple(line.moves) for line in lines}) == 3
    for line in lines:
        ahead = match.at(14)
        for move in line.moves:
            ahead.play(move)
        assert len(ahead.parts()) - len(match.parts()) == (len(line.moves) if game == "evl" else 1)
    merits = [line.value - line.gift for line in lines]
    assert merits == pytest.approx(sorted(merits, reverse=True))
    assert game != "evl" or 0 <= lines[-1].value <= lines[0].value <= 1


def test_a_forced_win_is_shown_to_its_end():
    records = parlour.new("evl").game.course.puzzles.values()
    match = parlour.load(next(record for record in records if "win 2" in record)).at(0)
    [line] = parlour.analyse(match, lines=1)
    solver = match.to_move
    for move in line.moves:
        match.play(move)
    assert (line.value, len(line.moves), match.winners()) == (1, 3, [solver])


def test_on_the_last_turn_a_value_is_the_score_itself():
    game = parlour.load(WON_BY_SEVEN)
    for part in game.parts()[-2:]:
        for line in parlour.analyse(game.at(part.start)):
            match = game.at(part.start)
            seat = match.to_move
            for move in line.moves:
                match.play(move)
            assert line.value == match.scores()[seat - 1]


@pytest.mark.parametrize("terms", [{"lines": 0}, {"lines": "3"}, {"seconds": -1}])
def test_bad_terms_are_refused(terms):
    with pytest.raises(parlour.BadOption):
        parlour.analyse(parlour.new("evl"), **terms)


@pytest.mark.parametrize(("game", "fall"), [("evl", odds_lost), ("evenglow", operator.sub)])
def test_every_large_fall_in_the_graph_is_on_a_marked_move_of_that_seat(game, fall):
    review = reviewed(game)
    steps = [(seat, *step) for seat in (1, 2) for step in pairwise(review.values(seat).items())]
    falls = {
        (seat, ply)
        for seat, (_, old), (ply, new) in steps
        if fall(old, new) >= review.view.costly + 0.001 and ply > OPENING_PIECES
    }
    assert falls
    assert falls <= {(node.seat, node.ply) for node in review.costly()}


def test_an_evenglow_graph_ends_on_the_score_and_no_better_part_scores_less():
    review = reviewed("evenglow")
    assert [list(review.values(seat).values())[-1] for seat in (1, 2)] == [29, 36]
    assert all(found.best >= found.played for found in review.judged.values())
    assert [review.judged[part.stop].played for part in review.match.parts()[-2:]] == [36, 29]


@pytest.mark.parametrize("seed", range(4))
def test_a_game_that_the_supply_ends_is_judged_to_its_score(seed):
    match = at_random(parlour.new("evenglow", seed=seed, players=1 + seed, supply=9), seed)
    assert list(review_of(match, 1).values(1).values())[-1] == match.scores()[0]


def with_losses(match, *losses):
    """A review of an EVL game in which the moves lost these many times what earns a mark."""
    unit = match.game.view.costly
    found = [Judgement(n, 0.4, 0.5, unit * loss, 0, "g4") for n, loss in enumerate(losses, 1)]
    return Review(match, {judgement.ply: judgement for judgement in found})


def test_a_losers_three_costliest_moves_are_lessons_but_earn_no_mark_for_that():
    match = played("evl", "c2 e3 c2 e3 d2 d3 b2 f3 a1 b1")
    losses = (0.9, 0.2, 0, 0.1, 1, 0.3, 0.5, 1.5, 0, 0)
    review = with_losses(match, *losses)
    assert [[node.ply for node in review.lessons(seat)] for seat in (1, 2)] == [[5], [8]]
    match.resign(2)
    review = with_losses(match, *losses)
    assert [[node.ply for node in review.lessons(seat)] for seat in (1, 2)] == [[5], [2, 6, 8]]
    assert [review.glyph(node) for node in review.lessons(2)] == ["", "", "?"]


def test_accuracy_is_halved_by_each_mistakes_worth_and_waits_for_every_move():
    match = played("evl", "c2 e3 c2 e3")
    assert [with_losses(match, 0, 1, 0, 2).accuracy(seat) for seat in (1, 2)] == [100, 37.5]
    assert [with_losses(match, 1, 0, 0).accuracy(seat) for seat in (1, 2)] == [75, None]
    assert with_losses(played("evl", "c2"), 0).accuracy(2) is None


def test_a_move_with_no_chance_left_to_lose_earns_no_accuracy():
    review = with_losses(played("evl", "c2 e3 c2 e3"), 0, 1, 0, 0)
    judged = review.judged | {4: Judgement(4, 0.001, 0.001, 0, 0, "")}
    assert (review.accuracy(2), Review(review.match, judged).accuracy(2)) == (75, 50)


def test_the_side_that_was_always_behind_is_still_taught():
    review = reviewed("evl")
    chances = review.values(2)
    assert (review.match.winners(), chances[review.match.end.ply]) == ([1], 0)
    assert (max(chances.values()) < 0.5, review.turning_point()) == (True, None)
    marked = [review.judged[node.ply] for node in review.costly(2)]
    assert any(found.best - found.played < 0.12 for found in marked)
    assert len(review.lessons(2)) >= 3
    assert review.accuracy(2) < review.accuracy(1)


def test_the_empty_board_reads_the_same_whoever_asks_and_whatever_followed():
    start = parlour.new("evl")
    bot, history = start.game.bot, start.positions
    asked = [(1, EFFORTS[1]), *((LINES, effort) for effort in EFFORTS)]
    [chance] = {finish(bot.analyse(history, *terms, None))[0].value for terms in asked}
    assert reviewed("evl").values(1)[0] == pytest.approx(chance, abs=1e-5)
    for move, later in (("a1", 0.02), ("d3", 0.96)):
        assert finish(bot.weigh(history, [start.read(move)], later)).best.value == chance


@pytest.mark.parametrize(
    ("chances", "shown"),
    [((1, 0.0001), "100% 0%"), ((0.031, 0.004), "3% 0.4%"), ((0.204, 0.198), "20.4% 19.8%")],
)
def test_a_fall_is_shown_finely_enough_to_be_seen(chances, shown):
    assert " ".join(percentages(*chances)) == shown


@pytest.mark.parametrize("opening", ["c2 e3 c2 e3", "d2 d3 d2 d3", "d3 b2 d3 b2", "e2 c3 e2 c3"])
def test_a_sound_opening_is_not_scolded(opening):
    assert parlour.review(played("evl", opening)).notes == {}


def test_what_is_found_later_informs_what_came_before():
    match = played("evl", "c2 e3 c2 e3 c2 e3 c2 e3 b2")
    hopeless = finish(match.game.bot.weigh(match.positions[:-1], match.played[-1:], later=1.0))
    assert (hopeless.played.value, hopeless.loss > 0.3) == (0, True)


@pytest.mark.parametrize("game", RECORDS)
def test_each_costly_move_has_a_glyph_a_reason_and_a_better_line(game):
    review = reviewed(game)
    annotate(review, copy := parlour.load(RECORDS[game]))
    copy = parlour.load(copy.record())
    assert (copy.moves, copy.warnings) == (review.match.moves, [])
    assert len(copy.notes) == len(review.costly()) > 0
    for ply, note in copy.notes.items():
        assert (note.glyph in ("?", "??"), len(copy.variations(ply - 1))) == (True, 1)
        assert "Better: " in note.text
        assert not NOTATION.search(note.text)


def test_a_review_is_a_copy_and_the_command_prints_it(tmp_path, capsys):
    match = parlour.load('[Game "EVL"] d2 d3 d2 d3 b2 {Mine.} f3')
    before, copy = match.record(), parlour.review(match)
    assert (match.record(), copy.notes[5].text[:5], copy.notes[5].glyph) == (before, "Mine.", "??")
    assert parlour.review(copy).record() == copy.record()
    (file := tmp_path / "game.txt").write_text(before)
    assert (main(["review", str(file)]), capsys.readouterr().out) == (0, copy.record())


def test_judging_a_part_looks_at_no_more_positions_in_a_longer_game(monkeypatch):
    match = at_random(parlour.new("evl", target=18, pieces=56), 1, 40)
    looks, kind = [], type(match.current)
    monkeypatch.setattr(kind, "seen_by", lambda position, seat: looks.append(1) or position)
    next(step for step in judge(match, {}) if isinstance(step, Judgement))
    assert len(looks) < match.end.ply
