"""What a review says of a whole game."""

from itertools import pairwise

import pytest

import parlour
from parlour.app.screens.analysis.story import Story
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from parlour.coach.review import Judgement, Review
from parlour.core.chances import odds_lost
from parlour.core.text import checksum
from tests.support import FOLDER

OPENING = "c2 e3 c2 e3 d2 d3"
LOST = '[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] d2 d3 d2 d3 b2 d3-d2-c2'


def judgements(blacks, loss=odds_lost):
    """From Black's win chance before the first move, and after each."""
    for ply, chances in enumerate(pairwise(blacks), 1):
        before, after = (round(chance if ply % 2 else 1 - chance, 3) for chance in chances)
        yield Judgement(ply, after, before, loss(before, after), 0, "g4" * (before > after))


def told(ended, blacks, seat):
    """To Black, who plays here."""
    tag = ended and f'[Ended "{ended}"]'
    match = parlour.load(f'[Game "EVL"] {tag} {OPENING}')
    review = Review(match, {found.ply: found for found in judgements(blacks)})
    lines = Story(review, ("You", "Ann"), lambda seat: seat == 1).lines(seat)
    return [line.text for line in lines]


STEADY = (0.8, 0.8, 0.85, 0.85, 0.9, 0.9, 0.99)
THROWN = (0.8, 0.8, 0.8, 0.3, 0.3, 0.1, 0.1)
DRIFTING = (0.6, 0.52, 0.52, 0.48, 0.48, 0.42, 0.42)
LED = "You were ahead from start to finish."
OVERTOOK = "Ann was ahead from move 2 on."
CLEAN = "You made no clear mistake."
TURNED = "The game turned at move 2, where your win chance fell from 80% to 30%."
WORST = "Your costliest mistake, move 2, cut your win chance from 80% to 30%."


@pytest.mark.parametrize(
    ("ended", "blacks", "seat", "lines"),
    [
        ("resign 2", STEADY, 1, [LED, CLEAN]),
        ("resign 1", STEADY, 1, ["You resigned with a win chance of 99%.", CLEAN]),
        (
            "resign 2",
            STEADY,
            2,
            ["Ann’s costliest mistake, move 3, cut the win chance from 10% to 1.0%.", LED],
        ),
        ("resign 1", THROWN, 1, [TURNED]),
        ("resign 1", THROWN, 2, [TURNED, "Ann made no clear mistake."]),
        ("resign 1", DRIFTING, 1, ["You made no clear mistake, but move 1 cost most.", OVERTOOK]),
        ("resign 1", DRIFTING, 2, [OVERTOOK, "Ann made no clear mistake."]),
        ("draw", THROWN, 1, ["Your win chance was 10% when the draw was agreed.", WORST]),
        ("", THROWN, 1, ["Your win chance is now 10%.", WORST]),
    ],
)
def test_the_summary_is_true_however_the_game_ended(ended, blacks, seat, lines):
    assert told(ended, blacks, seat) == lines


def test_a_draw_on_the_board_says_when_the_chance_was_best(monkeypatch):
    monkeypatch.setattr(type(parlour.new("evl")), "winners", lambda match: [])
    assert told("", THROWN, 2)[0] == "Ann’s win chance was at its highest, 90%, before move 3."


def reviewed(visit, record):
    tab = visit(record=record)
    tab.press("Review")
    tab.wait(60)
    return tab


def test_each_seat_has_an_accuracy_and_the_bots_mistakes_are_not_mine(visit):
    tab = visit(record='[Game "EVL"] [Bot1 "1"] d2 d3 d2 d3 b2 g4 a4')
    tab.press("More", "Analysis board", "Review", "Review this game")
    tab.wait(60)
    assert [0 < int(text[:-1]) < 100 for text in tab.texts(".accuracy b")] == [True, True]
    assert tab.controls("Learn from my mistakes")
    tab.window.do("reviewing.whose:1")
    assert not tab.controls("Learn from my mistakes")
    tab.press("Learn from these mistakes")
    assert "was played" in tab.text(".task")


def test_it_is_said_once_that_black_starts_ahead(visit):
    said = "Black moves first, and so starts ahead."
    tab = visit(page="analysis", game="evl")
    tab.wait()
    assert tab.text().count(said) == 1
    tab = reviewed(visit, LOST)
    tab.window.do("goto:0")
    tab.wait()
    assert tab.text().count(said) == 1
    assert tab.text(".graph b") == tab.texts("#line-1 b")[-1]


def test_every_costly_turn_that_is_counted_is_listed(visit):
    tab = reviewed(visit, (FOLDER / "cases" / "evenglow-review.txt").read_text("utf-8"))
    assert ("six costly turns" in tab.text(".story"), len(tab.all(".costly button"))) == (True, 6)


def test_a_review_from_release_2_is_read_in_log_odds_and_its_doubtful_moves_judged_again(visit):
    tab = visit(record=f'[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] {OPENING} b2 f3 a1 b1 a2 b4 f1')
    blacks = (*[0.3] * 9, 0.1, 0.1, 0.03, 0.03, 0.02)
    old = [*judgements(blacks, lambda before, after: round(before - after, 3))]
    key = f"3 {checksum(repr((tab.match.rule_tags, tab.match.moves)))}"
    library = Library(Store(visit.disk))
    [name] = library.names()
    library.set_about(name, library.about(name) | {"review": {"key": key, "judged": old}})
    tab.reload()
    tab.press("Review")
    tab.wait(30)
    [job] = (job for job in tab.platform.asked if job["kind"] == "review")
    assert {found[0]: found[3] for found in job["known"]} == {9: 1.35, 10: 0, 12: 0, 13: 0.416}
    assert tab.text("#costly-9").endswith("30% → 10%")
    tab.window.do("goto:0")
    assert tab.text(".graph b") == f"{parlour.analyse(parlour.new('evl'))[0].value:.0%}"
