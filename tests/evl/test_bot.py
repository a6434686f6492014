"""What the EVL bot plays, and what it promises its callers."""

import itertools
import time

import pytest

import parlour
from parlour.core.bot import LEVELS, Sense, finish
from parlour.core.chances import odds_lost
from parlour.evl import bot
from parlour.evl.bot.proof import forced_win
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.notation import read_move, read_tags, write_position
from parlour.evl.rules.position import Position
from parlour.match import AnyMatch

SEARCHING_LEVELS = (3, 4, 5)
OPENING = ("c2", "e3", "c2", "e3", "c2", "e3", "c2", "e3")
SHUFFLE = ("a1-b1", "g4-f4", "b1-c1", "f4-g4", "c1-b1", "g4-f4", "b1-a1", "f4-g4")
"""After these, a1-b1 brings a position about for the third time."""


def board(stacks: str, black: str = "", white: str = "", **options: object) -> AnyMatch:
    """Black to move, with stacks such as "c2=wbb" and each side's pentagons by name."""
    placed = dict(stack.split("=") for stack in stacks.split())
    owners = dict.fromkeys(black.split(), "b") | dict.fromkeys(white.split(), "w")
    position = Position(
        read_tags({}).setup,
        tuple(placed.get(cell, "") for cell in CELLS),
        "".join(owners.get(pentagon, ".") for pentagon in PENTAGONS),
    )
    return parlour.new("evl", position=write_position(position), **options)


def played(match: AnyMatch, *moves: str) -> AnyMatch:
    for move in moves:
        match.play(move)
    return match


def wins_at_once(match: AnyMatch) -> bool:
    return any(played(match.at(len(match.moves)), m).winners() for m in match.legal_moves())


@pytest.mark.parametrize("level", LEVELS)
def test_wins_in_one_even_by_a_long_walk(level: int) -> None:
    for seed in range(5):
        match = board("a1=wwwb e2=b g4=wwww", black="ab3 bc3", target=3)
        match.play(parlour.best_move(match, level, seed=seed))
        assert match.winners() == [1]


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_stops_a_win(level: int) -> None:
    match = board("a1=bb c1=ww g4=bbb d2=w", white="ab3 bc3", target=3)
    assert wins_at_once(played(match.at(0), "g4"))
    match.play(parlour.best_move(match, level))
    assert not wins_at_once(match)


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_covers_a_3_stack(level: int) -> None:
    match = board("b2=bb d2=www")
    match.play(parlour.best_move(match, level))
    assert match.current.stacks[CELLS.index("d2")] == "wwwb"


@pytest.mark.parametrize("level", SEARCHING_LEVELS)
def test_does_not_leave_a_3_stack_to_be_covered(level: int) -> None:
    match = board("b2=bbb f2=wwww")
    match.play(parlour.best_move(match, level))
    for reply in match.legal_moves():
        assert "bbbw" not in played(match.at(1), reply).current.stacks


def test_takes_a_draw_by_repetition_when_it_is_losing() -> None:
    start = {"stacks": "a1=bb g4=wwww d3=wwww", "white": "ab3 bc3 cd3 de3 ef3 fg3 fg2"}
    assert finish(bot.choose(board(**start).positions, 4, 0, None)).value < 0.2
    match = played(board(**start), *SHUFFLE)
    advice = finish(bot.choose(match.positions, 4, 0, None))
    assert (str(advice.moves[0]), advice.value) == ("a1-b1", 0.5)


def test_sees_that_a_repetition_throws_away_a_win() -> None:
    match = board("a1=bbbb d3=bbbb g4=ww", black="ab3 bc3 cd3 de3")
    played(match, *SHUFFLE)
    verdict = finish(bot.weigh(match.positions, [read_move("a1-b1")], None))
    assert verdict.played.value == 0.5
    assert verdict.best.value > 0.8


def test_passes_when_it_must() -> None:
    match = board("a1=b c1=b g4=w", pieces=2)
    assert [parlour.best_move(match, level) for level in LEVELS] == ["pass"] * len(LEVELS)


@pytest.mark.parametrize(
    "options",
    [
        {"target": 1},
        {"target": 18, "pieces": 56},
        {"pieces": 2},
        {"pieces": 5, "target": 4},
        {"corners": "open"},
        {"capture": "across", "target": 12},
    ],
    ids=str,
)
def test_plays_under_house_rules_and_the_stronger_level_does_not_lose(options: dict) -> None:
    match = parlour.new("evl", **options)
    while match.to_move and len(match.moves) < 200:
        match.play(parlour.best_move(match, level=4 if match.to_move == 1 else 1))
    assert match.winners() != [2]


def test_a_seed_fixes_the_move_whatever_was_searched_before() -> None:
    match = played(parlour.new("evl"), *OPENING)
    first = finish(bot.choose(match.positions, 5, 7, None))
    parlour.best_move(parlour.new("evl", corners="open", target=3), 4)
    finish(bot.weigh(match.positions[:-1], match.played[-1:], None))
    assert finish(bot.choose(match.positions, 5, 7, None)) == first


@pytest.mark.parametrize("level", [1, 2, 3, 4, pytest.param(6, marks=pytest.mark.slow)])
def test_seeds_vary_the_first_move(level: int) -> None:
    assert len({parlour.best_move(parlour.new("evl"), level, seed=seed) for seed in range(5)}) > 1


def test_progress_rises_from_0_towards_1() -> None:
    progress = list(bot.choose(played(parlour.new("evl"), *OPENING).positions, 5, 0, None))
    assert len(progress) > 3
    assert progress == sorted(progress)
    assert progress[0] >= 0
    assert 0.7 < progress[-1] < 1


def test_a_clock_replaces_the_node_budget(monkeypatch: pytest.MonkeyPatch) -> None:
    readings = itertools.count(time.perf_counter(), step=60)
    monkeypatch.setattr(time, "perf_counter", lambda: next(readings))
    match = played(parlour.new("evl"), *OPENING)
    assert len(list(bot.choose(match.positions, 6, 0, seconds=600))) == 1


def test_weigh_marks_a_blunder_and_not_the_best_move() -> None:
    history = board("b2=bb d2=www").positions
    verdict = finish(bot.weigh(history, [read_move("g4")], None))
    assert verdict.loss == odds_lost(verdict.best.value, verdict.played.value) > 1
    assert finish(bot.weigh(history, verdict.best.moves, None)).loss == 0


def test_weigh_values_a_win_at_1_and_allowing_one_at_0() -> None:
    history = board("a1=bb b2=b f4=ww f3=w", target=1).positions
    verdict = finish(bot.weigh(history, [read_move("d1")], None))
    assert (verdict.best.value, verdict.played.value) == (1, 0)
    assert finish(forced_win([*history, history[0].play(*verdict.best.moves)], 1, 0)).holds


@pytest.mark.parametrize(
    ("match", "move", "expected"),
    [
        (board("d2=ww"), "c2", "It contests c2, which White can reach."),
        (board("d2=ww"), "a4", "It starts a stack on a4, out of White’s reach."),
        (board("c2=b"), "c2", "It raises c2 to reach up to two steps."),
        (board("c2=bbb"), "c2", "It builds a wall on c2. It prepares to take two pentagons."),
        (board("c2=bbbb d3=b"), "c2-d2", "It keeps the wall, now on d2."),
        (
            board("b2=bbbb b1=b d3=b"),
            "b2-c2",
            "It keeps the wall, now on c2. It takes two pentagons.",
        ),
        (
            board("b2=bb d2=www", black="cd1 cd2 bc1 bc2 de1 de2"),
            "b2-c2-d2",
            "It covers the 3-stack on d2 to make a wall.",
        ),
        (board("b2=bb c2=w"), "b2-c2", "It covers the piece on c2."),
        (board("a1=bb b2=b", white="ab1 bc1"), "a1-b1", "It takes two pentagons."),
        (board("a1=bb b2=b", target=2), "a1-b1", "It wins the game. It takes two pentagons."),
        (board("a1=b b2=b", target=2), "a1", "It threatens to win next move."),
        (board("b2=bbb d2=ww"), "b2-a2", "It leaves White no 3-stack to cover."),
        (board("a1=b c1=b g4=w", pieces=2), "pass", "There is no other move."),
        (
            board("a1=bb b1=ww b2=w", target=1),
            "a1-b1",
            "It stops White from winning next move. It builds a wall on b1.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_reason(match: AnyMatch, move: str, expected: str) -> None:
    part = match.current, [read_move(move)]
    assert match.game.view.explain(match.current, bot.reason(*part)) == expected


@pytest.mark.parametrize(
    ("match", "move", "expected"),
    [
        (board("a1=ww b2=w", target=2), "g4", "As played, White can win at once."),
        (board("a1=ww b2=w"), "g4", "As played, White can take two pentagons."),
        (board("b2=bb d2=ww"), "b2", "As played, White can cover the 3-stack on b2."),
        (board("a1=bbbb"), "a1-b1-c1", "As played, the wall on a1 is given up."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_move_s_chief_fault(match: AnyMatch, move: str, expected: str) -> None:
    part = match.current, [read_move(move)]
    fault = next(fact for fact in bot.reason(*part) if fact.sense == Sense.FAULT)
    assert match.game.view.word(match.current, fault) == expected
