"""Evenglow's taps: a turn, the editor and the scorer."""

from functools import reduce

import pytest

import parlour
from parlour.drawing.markup import render
from parlour.evenglow.view.gestures import Gesture
from parlour.evenglow.view.scorer import Scorer
from tests.support import garden

TABLE = {"moon1": garden({6: "N", 7: "N"}), "sun1": garden({6: "H", 7: "V0"}), "deck": "15 1"}


def tapped(start, targets):
    return reduce(lambda widget, target: widget.tap(target), targets.split(), start)


def gesture(held="", **options):
    start = parlour.new("evenglow", held1=held, **TABLE).current.seen_by(1)
    return Gesture(start, **options).tap("keep:0")


@pytest.mark.parametrize(
    ("held", "targets", "moves"),
    [
        ("", "1m24 end", "draft:NM plant:24:N/M"),
        ("", "1s24 exchange card 1s1 keep:1 1s24 end", "draft:ME plant:24:M/E"),
        ("", "1m24 1m24 end", "draft:NM plant:24:M/N"),
        ("", "1m12 end", "draft:NM plant:12:N/M done"),
        ("", "1m12 potion:undo 1s12 1s6 end", "draft:NM plant:12:N/M swap:s6=M/s12=H"),
        ("", "1m12 potion:undo 1s12 1s6 1m24 end", "draft:NM plant:24:N/M"),
        ("undo", "potion:undo 1m6 1s7 turn:m6 1m1 end", "draft:NM swap:m6=V1/s7=N plant:1:N/M"),
        ("chaos", "potion:chaos take:HM 1m1 end", "draft:NM chaos:1:H/M"),
        ("chaos", "1m1 potion:chaos potion:chaos end", "draft:NM plant:1:N/M"),
        (
            "transmute",
            "1m24 potion:transmute 1s6 become:E end",
            "draft:NM plant:24:N/M transmute:s6=E",
        ),
    ],
)
def test_taps_make_a_part(held, targets, moves):
    assert " ".join(map(str, tapped(gesture(held), targets).finished)) == moves


@pytest.mark.parametrize(
    ("targets", "guidance"),
    [
        ("1m6", "That space is already planted."),
        ("1m12 potion:undo 1m6", "That tile is locked, since its group has earned a potion."),
        ("card 1m1", "First choose the two plants to keep."),
        ("1m12", "That earns a Swap potion! End your turn to take it."),
    ],
)
def test_a_refused_tap_says_why(targets, guidance):
    assert tapped(gesture(), targets).guidance == guidance


@pytest.mark.parametrize("target", ["1m1", "keep:0", "potion:undo", "cancel", "peek", "end"])
def test_on_a_shared_screen_only_a_tap_on_the_card_turns_it_over(target):
    assert tapped(gesture(shared=True), target).hidden
    assert not tapped(gesture(shared=True), "card").hidden


def test_the_editor_makes_a_playable_position():
    match = parlour.new("evenglow", players=1)
    editor = tapped(
        match.game.view.editor(match.current),
        "1m1 1m1 brush:N 1s1 brush:* 1s1 undo:1 card:1 card:1",
    )
    start = parlour.Match(match.game, editor.tags())
    assert {
        "1 holds VHML",
        "1 potions undo",
        f"1m {garden({1: 'V1'})}",
        f"1s {garden({1: 'N*'})}",
    } <= set(start.position(1).splitlines())


def test_the_scorer_names_the_winner_and_the_near_misses_and_is_remembered():
    scorer = tapped(
        Scorer.read({}), "brush:N 1m1 1m2 1m3 1m4 undo:1 chaos:1 seat:2 transmute:1 seat:1"
    )
    page = render(Scorer.read(scorer.tags()).view())
    assert "4 lion’s manes: needs exactly 3" in page
    assert "Player 1 wins on 3 points, with more potions." in page
