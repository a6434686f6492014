"""The prover of gains agrees with a plain minimax over the rules."""

import random

import pytest

import parlour
from parlour.core.bot import finish
from parlour.evl.bot.gains import forced_gain

EMPTY_ROWS = "-,-,-,-,-,-,-/-,-,-,-,-,-,-"


def gained(match, seat, kind):
    """By the last move, for this seat."""
    before, after = match.end.parent.position, match.current
    if kind == "gain":
        black, white = (new - old for old, new in zip(before.scores(), after.scores(), strict=True))
        return black - white if seat == 1 else white - black
    return sum(
        1 if new[-1] == "bw"[seat - 1] else -1
        for old, new in zip(before.stacks, after.stacks, strict=True)
        if len(old) in (2, 3) and len(new) == 4 and old[-1] != new[-1]
    )


def gains(match, seat, kind, need, turns):
    if match.to_move is None:
        return match.winners() == [seat]
    moves = list(match.current.legal_moves())
    results = (gains_after(match, move, seat, kind, need, turns) for move in moves)
    return turns > 0 and any(results) if match.to_move == seat else all(results)


def gains_after(match, move, seat, kind, need, turns):
    attacking = match.to_move == seat
    match.push(move)
    need -= gained(match, seat, kind)
    stands = match.to_move and not attacking and need <= 0
    result = stands or gains(match, seat, kind, need, turns - attacking)
    match.undo()
    return result


def check(match, seat, kind, need, turns):
    """The verdict is minimax's. The move is the quickest way, a refutation or a delay."""
    holds, move = finish(forced_gain(match.current, seat, kind, need, turns))
    assert holds == gains(match, seat, kind, need, turns)
    if match.to_move == seat:
        assert bool(move) == holds
        if move:
            fewest = 1 if gains(match, seat, kind, need, 1) else turns
            assert gains_after(match, move, seat, kind, need, fewest)
    else:
        assert (move is None) == gains(match, seat, kind, need, 0)
        if move:
            assert not gains_after(match, move, seat, kind, need, 0 if holds else turns)
    return holds


def crowded(seed):
    """No reserves to speak of, so that moves are few, and passes and deadlocks are near."""
    chance = random.Random(seed)
    pieces = chance.sample("bw" * 4, 8 - chance.choice((0, 0, 0, 1)))
    stacks = dict.fromkeys(chance.sample([0, 1, 2, 7, 8, 9, 14, 15], 4), "")
    for piece in pieces:
        stacks[chance.choice([cell for cell in stacks if len(stacks[cell]) < 3])] += piece
    rows = (",".join(stacks.get(7 * row + n) or "-" for n in range(7)) for row in (3, 2, 1, 0))
    held = "".join(chance.sample("bw..", 4))
    position = f"{'/'.join(rows)} ....../{held[:2]}..../{held[2:]}.... {chance.choice('bw')}"
    target, capture = chance.choice((3, 4, 10)), chance.choice(("opposite", "across"))
    return parlour.new("evl", position=position, pieces=4, target=target, capture=capture)


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 200), marks=pytest.mark.slow)])
def test_equals_minimax_in_crowded_corners(seeds):
    verdicts = set()
    for match in filter(lambda match: match.to_move, map(crowded, seeds)):
        for kind, need in (("gain", 2), ("cover", 1)):
            verdicts |= {(kind, check(match, match.to_move, kind, need, n)) for n in (1, 2)}
            check(match, 3 - match.to_move, kind, need - 1, 0)
            check(match, 3 - match.to_move, kind, need, 1)
    assert len(verdicts) == 4


def test_equals_minimax_with_room_to_place():
    """There the prover passes over the moves that cannot count."""
    rows = "-,-,-,-,bb,-,-/-,-,-,-,-,-,-/-,-,b,www,-,-,-/-,-,-,b,-,-,-"
    match = parlour.new("evl", position=f"{rows} ....../....../...... w")
    assert not check(match, 2, "gain", 2, 1)
    assert check(match, 2, "gain", 1, 1)
    assert not check(match, 1, "cover", 1, 1)
    match.play("d2")
    assert not check(match, 2, "gain", 4, 1)


def test_a_win_by_leaving_neither_side_a_move_reaches_any_gain():
    position = f"{EMPTY_ROWS}/-,-,-,-,-,-,w/b,-,-,-,-,-,w b...../....../...... b"
    assert check(parlour.new("evl", pieces=2, position=position), 1, "gain", 5, 1)
