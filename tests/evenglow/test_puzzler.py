"""Goals, and what is said of tries at them."""

import pytest

import parlour
from parlour.core.bot import finish
from parlour.core.errors import BadOption
from parlour.evenglow import GAME
from parlour.evenglow.puzzles.themes import themes_of

PUZZLER = GAME.puzzler
CARDS = {ring: n for n, ring in enumerate(parlour.new("evenglow").current.edition.cards, 1)}


def garden(tiles):
    """From "1N 2N 7V0". A star locks a tile."""
    spaces = ["-"] * 24
    for word in tiles.split():
        tile = word.lstrip("0123456789")
        spaces[int(word.removesuffix(tile)) - 1] = tile
    rows = spaces[:4], spaces[4:9], spaces[9:15], spaces[15:20], spaces[20:]
    return "/".join(map(",".join, rows))


def puzzle(goal, card, moon, sun, moves="", **tags):
    tags |= {"Deck": CARDS[card], "Moon1": garden(moon), "Sun1": garden(sun), "Goal": goal}
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return parlour.load(f'[Game "Evenglow"]\n{head}\n{moves}')


def judged(line):
    state, why = finish(PUZZLER.answer(line))
    said = PUZZLER.explain(line, why)
    return state, said.text, " ".join(shape.cells[0] for shape in said.shapes)


TRIANGLE = "VHNL", "1N 2N", "1M 2E"
STEMS = "VHNL", "12V0 13V0", "12H 13E"
SWAP = "VHML", "1N 2N 6H 24N", "1M 2E 6M 24E"
CHAIN = "VHEN", "1E 2E 3E 4E 6H", "1N 2N 3H 4H 6M"


@pytest.mark.parametrize(
    ("goal", "task"),
    [
        ("earn 1", "Earn a potion this turn."),
        ("earn 2", "Earn two potions this turn."),
        ("gain 1", "Gain 1 point or more this turn."),
        ("score 12", "Finish on 12 points or more."),
    ],
)
def test_each_goal_is_put_in_words(goal, task):
    assert PUZZLER.task(puzzle(goal, *TRIANGLE), "Ann") == task


@pytest.mark.parametrize("goal", ["earn 0", "earn", "gain 0", "gain 3 in 2"])
def test_a_goal_that_asks_nothing_is_refused(goal):
    with pytest.raises(BadOption, match="Goal"):
        puzzle(goal, *TRIANGLE)


@pytest.mark.parametrize(
    ("goal", "table", "moves", "said", "cells"),
    [
        (
            "earn 1",
            TRIANGLE,
            "draft:HN plant:3:N/H",
            "That earns no potion. The lion’s manes in moonlight are not in a triangle.",
            "1m1 1m2 1m3",
        ),
        (
            "earn 1",
            TRIANGLE,
            "draft:HN plant:6:H/N",
            "That earns no potion. A group of lion’s manes in moonlight is left unfinished.",
            "1m1 1m2",
        ),
        (
            "earn 1",
            ("VHNL", "1N 2N 4N 9N", "1M 2E 4M 9E"),
            "draft:HN plant:3:N/H",
            "That earns no potion. There are 5 lion’s manes in that group, and it takes exactly 3.",
            "1m1 1m2 1m3 1m4 1m9",
        ),
        (
            "gain 5",
            STEMS,
            "draft:VH plant:11:V1/H",
            "That gains 4 points, 1 short. The vine in moonlight is turned the wrong way.",
            "1m11",
        ),
        (
            "gain 6",
            STEMS,
            "draft:VH plant:11:V0/H",
            "That gains 5 points, 1 short.",
            "",
        ),
        (
            "gain 5",
            STEMS,
            "draft:VH plant:1:V0/H",
            "That gains no points. A group of henbanes in sunlight is left unfinished.",
            "1s12",
        ),
        (
            "gain 4",
            CHAIN,
            "draft:VH plant:9:V0/H",
            "That loses 1 point. The sunlight henbanes lose 2 points.",
            "1s3 1s4",
        ),
        (
            "earn 2",
            CHAIN,
            "draft:HE plant:5:E/H done",
            "That earns only one potion. The Change potion is left unused.",
            "",
        ),
    ],
)
def test_a_wrong_try_is_told_what_it_comes_to_and_misses(goal, table, moves, said, cells):
    assert judged(puzzle(goal, *table, moves)) == ("wrong", said, cells)


@pytest.mark.parametrize("moves", ["draft:HN plant:6:N/H done", "draft:LN plant:6:N/L3 done"])
def test_every_right_answer_is_accepted(moves):
    said = "Three lion’s manes in a triangle earn a Swap potion."
    assert judged(puzzle("earn 1", *TRIANGLE, moves)) == ("solved", said, "1m1 1m2 1m6")


def test_points_are_accounted_for_as_they_were_really_gained():
    said = "The sunlight henbanes gain 4 points. The moonlight vine gains 1 point."
    assert judged(puzzle("gain 3", *STEMS, "draft:VH plant:11:V0/H"))[:2] == ("solved", said)
    said = "The sunlight henbanes gain 4 points."
    assert judged(puzzle("gain 3", *STEMS, "draft:HN plant:11:N/H"))[:2] == ("solved", said)


def test_what_was_there_before_counts_only_towards_a_score():
    moves, held = "draft:VH plant:24:V0/H", {"Held1": "chaos* undo*"}
    states = (judged(puzzle(g, *STEMS, moves, **held))[0] for g in ("score 5", "gain 1", "earn 1"))
    assert list(states) == ["solved", "wrong", "wrong"]


def test_a_part_is_not_judged_until_it_is_whole_and_can_be_finished_from_there():
    line = puzzle("earn 2", *CHAIN, "draft:HE plant:5:E/H")
    assert judged(line)[0] == "onward"
    for move in finish(PUZZLER.next_part(line)):
        line.play(move)
    assert judged(line)[0] == "solved"


def test_the_other_seats_play_out_the_turn():
    line = puzzle("earn 1", *TRIANGLE, "draft:HN plant:6:N/H done", Players=2)
    assert judged(line)[0] == "solved"
    assert line.to_move is None


def test_a_goal_out_of_reach_has_no_solution_and_no_hint():
    line = puzzle("earn 2", *TRIANGLE)
    assert finish(PUZZLER.solve(line)) is None
    assert finish(PUZZLER.next_part(line)) == []


def test_a_score_is_played_for_from_the_seed_card_on():
    line = parlour.new("evenglow", players=1, deck="1", seed_card=1, goal="score 6")
    for move in finish(PUZZLER.solve(line)):
        line.play(move)
    assert line.to_move is None
    assert line.score(1) >= 6


@pytest.mark.parametrize(
    ("line", "themes", "hint"),
    [
        (puzzle("earn 1", *TRIANGLE), "brew", "Plant on space 6."),
        (puzzle("gain 5", *STEMS), "twin", "Plant on space"),
        (puzzle("earn 1", *SWAP, Held1="undo"), "swap brew", "Use the Swap potion on moonlight 6."),
        (puzzle("earn 2", *CHAIN), "chain change brew", "Plant on"),
        (puzzle("earn 1", "VHML", "1M 2M 4M", "1H 2E 4N"), "bridge brew", "Plant on space 3."),
        (
            puzzle("gain 3", "VMNL", "10V0 11V0 13V0 14V0", "10H 11E 13H 14E"),
            "bridge stems",
            "Plant on space",
        ),
        (
            puzzle("gain 5", "VHLN", "1N 3N", "1H 3E", Held1="chaos"),
            "mix bridge twin",
            "Plant on space 2.",
        ),
    ],
)
def test_a_solution_is_found_and_has_its_themes_and_hint(line, themes, hint):
    part = [line.read(move) for move in finish(PUZZLER.solve(line))]
    assert themes_of(line.current, part, line.goal.kind != "earn") == themes.split()
    assert PUZZLER.pointer(line, part).text.startswith(hint)
