"""The worker's jobs."""

import itertools

import pytest

import parlour
from parlour.coach import jobs
from parlour.core.bot import finish, hurried
from parlour.games import GAMES
from tests.support import by_bots, played

EVL = list(GAMES["evl"].course.puzzles.values())[:72]
FIRST_OF_EACH = list({parlour.load(r).tags["Goal"]: r for r in reversed(EVL)}.values())
PUZZLES = [*FIRST_OF_EACH, next(iter(GAMES["evenglow"].course.puzzles.values()))]
each_puzzle = pytest.mark.parametrize("record", PUZZLES, ids=lambda r: parlour.load(r).tags["Goal"])


def run(kind, match, **terms):
    return finish(jobs.run({"kind": kind, "record": match.record(), **terms}))


@each_puzzle
def test_a_solution_is_found_without_the_record_and_then_accepted(record):
    puzzle = parlour.load(record).at(0)
    for move in run("solve", puzzle)["moves"]:
        puzzle.play(move)
    assert run("solve", puzzle)["moves"] == puzzle.moves
    if puzzle.goal.kind != "defend":
        assert run("answer", puzzle)["state"] == "solved"


@each_puzzle
def test_an_idle_try_is_answered_with_the_reason(record):
    match = parlour.load(record).at(0)
    while not match.played or match.current.mid_part:
        match.play(match.legal_moves()[0])
    answer = run("answer", match)
    assert answer["state"] == "wrong"
    for move in answer["reply"]:
        match.play(move)
    assert (
        match.game.puzzler.explain(match, answer["why"]).text
        == {
            "win 1": "That leaves Black two pentagons short of a win.",
            "win 2": "That does not threaten to win. White answers d2-c2 and takes bc1.",
            "win 3": "Black answers e2. Now White has no forced win in two moves.",
            "defend": "That does not stop the threat. White wins with c3-b3-a3-a4.",
            "score 51": "That finishes on 40, 11 short. "
            "A group of mandrakes in moonlight is left unfinished.",
        }[str(match.goal)]
    )


def test_any_winning_move_is_accepted_not_only_the_records():
    start = "-,-,-,-,-,-,-/-,-,b,-,-,-,-/-,-,-,bb,-,-,-/-,-,-,-,-,-,w ....../....../...... b"
    for move in ("d2-c2", "d2-c2-b2"):
        assert (
            run("answer", played("evl", move, position=start, target=1, goal="win 1"))["state"]
            == "solved"
        )


def test_a_goal_that_cannot_be_reached_has_no_solution():
    assert run("solve", parlour.new("evl", goal="win 2"))["moves"] is None
    assert run("solve", parlour.new("evl", goal="defend"))["moves"] is None


def test_hints_and_reviews_do_not_depend_on_unseen_cards():
    def judged(deck):
        match = played("evenglow", "plant:12:V0/H plant:12:L0/H", deck=deck, seed_card=1)
        hint = run("analyse", match, effort=1, count=3)
        for move in ("draft:VH", "plant:1:V0/H"):
            match.play(move)
        return hint, run("weigh", match, start=2)

    assert judged("1 2 3 4 5 6") == judged("1 9 6 20 4 3")


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_on_a_slow_device_the_top_bot_answers_in_time(game):
    match = by_bots(parlour.new(game, seed=1), turns=8, level=2)
    history, ticks = match.history(match.to_move), itertools.count()
    unhurried = len(list(match.game.bot.choose(history, 6, 0, None)))
    advice = finish(hurried(match.game.bot.choose(history, 6, 0, None), 4, lambda: next(ticks)))
    assert next(ticks) == 5 < unhurried
    for move in advice.moves:
        match.push(move)
    assert not match.current.mid_part
