"""The cases in `cases/`, which a separate implementation of the rules computed."""

import pytest

import parlour
from parlour.evenglow.rules.edition import STANDARD, built_in
from parlour.evenglow.rules.garden import tally
from parlour.evenglow.rules.notation import read_garden
from tests.support import cases


def perft(position, depth):
    moves = list(position.legal_moves())
    if depth == 1:
        return len(moves)
    return sum(perft(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", cases("evl-perft"))
@pytest.mark.parametrize("depth", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
def test_perft(case, depth):
    options = {key: case[key] for key in ("position", "pieces", "corners")}
    start = parlour.new("evl", **options).current
    assert perft(start, depth) == case["nodes_at_depth_1_to_4"][depth - 1]


@pytest.mark.parametrize("case", cases("evl-moves"), ids=lambda case: case["name"])
def test_evl_move(case):
    match = parlour.new("evl", position=case["position"])
    if case["after"] is None:
        with pytest.raises(parlour.IllegalMove):
            match.play(case["move"])
    else:
        match.play(case["move"])
    assert match.position() == (case["after"] or case["position"])


@pytest.mark.parametrize("case", cases("evenglow-gardens"))
def test_garden(case):
    edition = built_in(STANDARD)
    tiles = read_garden(edition, case["garden"]).tiles
    assert tally(edition, tiles, False).by_plant() == case["points"]
    assert tally(edition, tiles, True).by_plant() == case["family_points"]


@pytest.mark.parametrize("case", cases("games"), ids=lambda case: case["record"][7:10])
def test_game(case):
    match = parlour.load(case["record"])
    counts, replay = [], match.at(0)
    for move in match.moves:
        counts.append(len(set(replay.legal_moves())))
        replay.play(move)
    assert counts == case["legal_before_each_move"]
    assert (match.scores(), match.winners()) == (case["scores"], case["winners"])


@pytest.mark.parametrize("case", cases("pastes"), ids=lambda case: case["kind"])
def test_paste(case):
    if "refusal_names" in case:
        with pytest.raises(parlour.Error, match=case["refusal_names"]):
            parlour.load(case["text"])
    else:
        pasted, clean = parlour.load(case["text"]), parlour.load(case["reads_as"])
        assert (pasted.rule_tags, pasted.moves) == (clean.rule_tags, clean.moves)
