"""The bot's tactics, its fairness and its coaching."""

from itertools import count

import pytest

import parlour
from parlour.core.bot import LEVELS, finish
from parlour.evenglow import bot
from parlour.evenglow.bot import planner
from parlour.evenglow.rules.moves import Done, Draft, Plant, Swap, Transmute

VLNE, LMHN, NMEH, VNME = 5, 11, 15, 17
ROWS = (4, 5, 6, 5, 4)


def garden(tiles):
    """A garden's text from its tiles by space."""
    cells = (tiles.get(space, "-") for space in count(1))
    return "/".join(",".join(next(cells) for _ in range(width)) for width in ROWS)


def gardens(seat, moon, sun=None):
    """Tags for a seat. Where only one garden is given a tile, its twin is an idle leaf."""
    sun = sun or {}
    idle = dict.fromkeys([*moon, *sun], "L0")
    return {f"moon{seat}": garden(idle | moon), f"sun{seat}": garden(idle | sun)}


def solo(moon, sun=None, deck=(NMEH,), held=None):
    cards = " ".join(map(str, deck))
    return parlour.new("evenglow", players=1, deck=cards, held1=held, **gardens(1, moon, sun))


def advice(match, level=6, seed=0, seconds=None):
    return finish(bot.choose(match.history(match.to_move), level, seed, seconds))


def play_part(match, level=6, seed=0):
    moves = advice(match, level, seed).moves
    for move in moves:
        match.push(move)
    return moves


def midgame(players, parts):
    match = parlour.new("evenglow", players=players, seed=5)
    for _ in range(parts):
        play_part(match, 4)
    return match


def test_finishes_a_triangle_rather_than_a_line():
    match = solo({12: "N", 13: "N"}, deck=(VLNE,))
    play_part(match)
    assert match.current.player.earned == (1, 0, 0)


def test_finishes_a_line_of_mandrakes_across_a_gap():
    match = solo({10: "M", 11: "M", 13: "M"}, deck=(NMEH,))
    play_part(match)
    assert match.current.player.earned == (0, 1, 0)


def test_pairs_a_henbane_away_from_the_perimeter():
    match = solo({6: "H"})
    play_part(match)
    assert match.scores()[0] == 4


def test_turns_a_vine_to_join_two_others():
    match = solo({7: "V0", 18: "V1"}, {7: "E", 18: "E"}, deck=(VNME,))
    _, planting = play_part(match)
    assert match.scores()[0] == 3
    assert (planting.space + 1, str(planting.moon)) == (13, "V1")


def test_swaps_a_stray_tile_into_a_group():
    match = solo({1: "M", 2: "M", 3: "M", 4: "H", 24: "M"}, deck=(3,), held="undo")
    assert any(isinstance(move, Swap) for move in play_part(match))
    assert match.current.player.earned == (1, 1, 0)


def test_transmutes_the_tile_that_blocks_five_elderberries():
    match = solo({1: "E", 2: "E", 3: "H", 4: "E", 9: "E"}, deck=(2,), held="transmute")
    assert any(isinstance(move, Transmute) for move in play_part(match))
    assert match.current.player.earned == (0, 0, 2)


def test_drinks_chaos_for_plants_on_opposite_corners():
    match = solo({12: "N", 13: "N"}, {1: "E", 2: "E", 3: "E", 4: "E"}, held="chaos")
    assert any(isinstance(move, Plant) and move.chaos for move in play_part(match))
    assert match.current.player.earned == (1, 1, 1)


def test_keeps_a_potion_for_a_better_moment():
    match = solo({12: "V0"}, {12: "H"}, deck=range(1, 16), held="transmute")
    match.play("draft:VH")
    match.play("plant:13:V0/H")
    assert advice(match).moves == (Done(),)


@pytest.mark.parametrize(("plant", "tiles"), [("M", (10, 11, 12)), ("E", (1, 2, 3, 4))])
def test_keeps_the_plant_that_an_opponent_needs(plant, tiles):
    needy = gardens(2, dict.fromkeys(tiles, plant))
    match = parlour.new("evenglow", players=2, deck=NMEH, **needy)
    for seed in range(4):
        assert plant in advice(match, seed=seed).moves[0].kept


def test_denies_a_rival_that_it_does_not_lead():
    match = parlour.new("evenglow", players=1, rival=3, deck=LMHN, **gardens(1, {}))
    assert {advice(match, seed=seed).moves[0] for seed in range(4)} <= {Draft("LN"), Draft("LM")}


@pytest.mark.parametrize("players", [1, 2, 4])
def test_reordering_unseen_cards_changes_nothing(players):
    match = midgame(players, 17 * players)
    position = match.current
    hidden = [turn for turn, card in enumerate(position.seen_by(position.seat).deck) if not card]
    deck = list(position.deck)
    for turn, other in zip(hidden, reversed(hidden), strict=True):
        deck[turn] = position.deck[other]
    assert tuple(deck) != position.deck
    # Even handed the true deck, the bot must not use it.
    first, second = ([position._replace(deck=tuple(cards))] for cards in (position.deck, deck))
    assert finish(bot.choose(first, 6, 0, None)) == finish(bot.choose(second, 6, 0, None))


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_gives_the_same_part_whatever_was_searched_before(level):
    match = midgame(1, 15)
    first = advice(match, level, seed=3)
    advice(match.at(match.parts()[-1].start), level, seed=4)
    assert advice(match, level, seed=3) == first


@pytest.mark.parametrize("level", LEVELS)
def test_seeds_vary_the_game(level):
    def game(seed):
        match = parlour.new("evenglow", players=1, deck="1 2", seed_card=1)
        while match.to_move:
            play_part(match, level, seed)
        return tuple(match.moves)

    assert len({game(seed) for seed in range(6)}) > 1


def test_a_plan_is_exactly_the_rest_of_a_part():
    match = parlour.new("evenglow", players=3, supply=14, seed=2)
    plans = []
    while match.to_move:
        plans.append(len(play_part(match, 5)))
    assert plans == [len(part) for part in match.parts()]


def test_the_clock_stops_the_search(monkeypatch):
    match = midgame(1, 5)
    ticks = count()
    monkeypatch.setattr(bot, "perf_counter", lambda: next(ticks))
    monkeypatch.setattr(planner, "perf_counter", lambda: next(ticks))
    for move in advice(match, seconds=20).moves:
        match.push(move)
    assert 19 < next(ticks) < 25  # unhurried, this search reads the clock hundreds of times


def test_progress_rises_from_zero_to_at_most_one():
    match = midgame(1, 5)
    reports = list(bot.choose(match.history(1), 6, 0, None))
    assert len(reports) > 5
    assert reports == sorted(reports)
    assert 0 <= reports[0] < reports[-1] <= 1


def test_the_last_value_is_the_final_score():
    match = midgame(1, 21)
    value = advice(match).value
    play_part(match)
    assert value == match.scores()[0]


def weigh(match, *texts):
    return finish(
        bot.weigh(match.history(match.to_move), [match.read(text) for text in texts], None)
    )


def test_weigh_prices_a_missed_group():
    verdict = weigh(solo({6: "H"}), "draft:HN", "plant:1:H/N")
    assert (verdict.best.value, verdict.played.value) == pytest.approx((4, 2))


def test_weigh_finds_no_fault_with_its_own_advice():
    match = midgame(2, 21)
    best = weigh(match, *map(str, advice(match, 1).moves)).best
    verdict = weigh(match, *map(str, best.moves))
    assert verdict.best.moves == best.moves
    assert verdict.loss == 0


def explained(match, moves):
    part = match.current, [match.read(text) for text in moves.split()]
    return match.game.view.explain(match.current, bot.reason(*part))


@pytest.mark.parametrize(
    ("moon", "moves", "words"),
    [
        (
            {12: "N", 13: "N"},
            "draft:NM plant:7:N/M",
            "It gains 3 points with the lion’s manes on moonlight 7, 12 and 13. "
            "It earns a Swap potion.",
        ),
        (
            {12: "N", 13: "N"},
            "draft:NM plant:14:N/M",
            "It gains 3 points with the lion’s manes on moonlight 12, 13 and 14.",
        ),
        (
            {6: "H"},
            "draft:HE plant:7:H/E",
            "It gains 4 points with the henbanes on moonlight 6 and 7.",
        ),
        ({6: "H", 7: "H"}, "draft:HE plant:8:H/E", "It costs 4 points now."),
        ({}, "draft:HE plant:8:H/E", "It costs no points."),
    ],
)
def test_reason_on_the_last_turn(moon, moves, words):
    assert explained(solo(moon), moves) == words


def test_reason_speaks_of_groups_that_can_still_be_finished():
    def said(moon):
        match = solo(moon, dict.fromkeys(moon, "M") | {3: "V0"}, deck=(VNME, 1, 2, 3))
        return explained(match, "draft:VN plant:2:N/V0")

    vine = "It grows the sunlight vine to 2 tiles."
    assert said({1: "N"}) == f"{vine} It gathers 2 of 3 lion’s manes in moonlight."
    assert said({1: "N", 5: "H", 6: "E", 7: "M"}) == vine
