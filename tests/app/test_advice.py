"""The coach's words in the page: a hint that changes, and whose mistake is on the board."""

import parlour
from parlour.coach import jobs
from tests.support import FOLDER, at_random

GARDENS = parlour.load((FOLDER / "cases" / "evenglow-review.txt").read_text("utf-8"))


def test_a_hint_that_changes_says_so_and_is_the_one_played(visit, monkeypatch):
    def analyse(match, effort, count):
        """The later move's notation ends the first one's, and they do the same."""
        move = next(first, "c2-d2")
        yield 0.0
        return {"lines": [{"moves": [move], "reason": [("takes", "merit", (), 1, "")]}]}

    first = iter(["b2-c2-d2"])
    monkeypatch.setattr(jobs, "analyse", analyse)
    tab = visit(record='[Game "EVL"] b2 g1 b2 g4 c2 a4 c2 a1', seats="human,human")
    tab.press("Hint")
    tab.wait()
    assert tab.status == "Hint: Changed on a deeper look. Play c2-d2. It takes one pentagon."
    tab.tap("play")
    assert tab.match.moves[-1] == "c2-d2"


def costly(tab):
    for place in range(len(tab.all(".costly button"))):
        tab.click(tab.all(".costly button")[place])
        yield tab.played


def outlined(tab):
    return [plaque["id"] for plaque in tab.all(".plaque.to-move")]


def test_an_evenglow_mistake_outlines_the_plaque_of_whoever_made_it(visit):
    short = GARDENS.at(GARDENS.parts()[27].stop)
    short.resign(2)
    tab = visit(record=short.record())
    tab.press("Review")
    tab.wait(30)
    mistake = next(node for node in map(short.node, costly(tab)) if node.seat != node.to_move)
    assert outlined(tab) == [f"seat-{mistake.seat}"]
    tab.press("Show better")
    assert outlined(tab) == [f"seat-{mistake.seat}"]


def test_a_mistake_in_the_last_turn_outlines_its_maker_and_not_the_winner(visit):
    match = at_random(parlour.new("evenglow", players=2, seed=1, deck="1 2"), 3)
    assert match.end.seat not in match.winners()
    tab = visit(page="analysis", record=match.record(), at=match.end.ply)
    assert outlined(tab) == [f"seat-{match.end.seat}"]
