"""EVL's taps, drags, tiling and overlay."""

import math

import pytest

from parlour.drawing.view import InputOptions
from parlour.evl.rules import influence
from parlour.evl.rules.board import CELLS, tiling
from parlour.evl.view import VIEW, geometry
from parlour.evl.view.gestures import Gesture
from tests.support import played

POSITION = played("evl", "c2 e2 c2 e2 c2 e2 b3 a4").current


def tapped(targets, **options):
    gesture = Gesture(POSITION, **options)
    for target in targets.split():
        gesture = gesture.tap(target)
    return gesture


@pytest.mark.parametrize(
    ("targets", "move"),
    [
        ("g4", "g4"),
        ("c2 c2", "c2"),
        ("c2 b2 b2", "c2-b2"),
        ("c2 d3 play", "c2-d2-d3"),
        ("c2 d3 d2 play", "c2-d2"),
        ("c2 d3 a2 play", "c2-b2-a2"),
        ("c2 cancel g4", "g4"),
        ("c2 g4 g4 g4", "g4"),
    ],
)
def test_taps_make_a_move(targets, move):
    assert [str(made) for made in tapped(targets).finished] == [move]


def test_confirming_needs_a_second_tap():
    assert not tapped("g4", confirm=True).finished
    assert tapped("g4 g4", confirm=True).finished


@pytest.mark.parametrize(
    ("targets", "guidance"),
    [
        ("e2", "White controls e2."),
        ("c2 g4", "This stack cannot reach g4."),
        ("c2 g4 g1", "Tap g1 again to put a piece there."),
        ("c2 b2", "Tap b2 again to play, or walk on."),
        ("c2 d2 e2", "e2 would be 5 high: walk on."),
    ],
)
def test_guidance_says_what_is_next_or_why_not(targets, guidance):
    assert tapped(targets).guidance == guidance


@pytest.mark.parametrize("hint", ["c2", "c2-d2-d3", "a1"])
def test_a_tap_away_from_a_hint_starts_afresh(hint):
    hinted = VIEW.gesture(POSITION, InputOptions(), [played("evl", "").read(hint)])
    assert hinted.tap("g1").guidance == "Tap g1 again to put a piece there."
    assert hinted.tap("a4").guidance == "White controls a4."


def test_a_drag_builds_the_path_and_can_go_back():
    gesture = Gesture(POSITION).drag("c2", "d2").drag("c2", "d3").drag("c2", "c3").drag("c2", "d3")
    assert (str(gesture.move), gesture.finished) == ("c2-d2-d3", ())


def test_both_three_stacks_are_in_danger():
    assert [CELLS[cell] for cell in influence.endangered(POSITION)] == ["c2", "e2"]


@pytest.mark.parametrize(("corners", "links"), [("linked", 35), ("open", 34)])
def test_the_tiling_is_exact(corners, links):
    cells, linked = geometry.heptagons(corners), tiling(corners, "opposite").links
    touching = {
        (a, b)
        for a in range(28)
        for b in range(28)
        if math.dist(cells[a].centre, cells[b].centre) == pytest.approx(2 * geometry.APOTHEM)
    }
    assert touching == {(a, b) for a in range(28) for b in linked[a]}
    assert len(touching) == 2 * links
    for pentagon in geometry.pentagons(corners):
        sides = sorted(math.dist(pentagon.corners[n - 1], pentagon.corners[n]) for n in range(5))
        assert [round(side / geometry.APOTHEM, 3) for side in sides] == [0.670, *[0.963] * 4]
