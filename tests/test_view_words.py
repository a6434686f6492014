"""What the views say of a game: whole sentences, in the language of the moment."""

import re

import pytest

import parlour
from parlour.coach.verdicts import facts
from parlour.core.base_match import Result, result_at
from parlour.core.language import speaking
from parlour.core.parts import part_to, start_of
from parlour.drawing.markup import render
from parlour.drawing.scene import scene
from parlour.drawing.shapes import fitted, text_width
from parlour.drawing.view import InputOptions
from parlour.drawing.words import names, outcome, players, tell
from parlour.site import catalogues
from tests import pseudo
from tests.support import cases


def shown_in(markup):
    return " ".join(map("".join, re.findall(r'>([^<]+)|(?:label|title)="([^"]*)"', markup)))


def all_said(match):
    """Of some parts, and of every one in which a potion is drunk."""
    view = match.game.view
    called = names(view, players(match), you=1)
    ends = [node for node in match.tree.main[1:] if not node.position.mid_part]
    for n, end in enumerate(ends):
        start, moves = start_of(end), [node.move for node in part_to(end)]
        yield tell(view, end, called)
        if n % 12 and not any(str(move)[:2] in ("sw", "tr", "ch") for move in moves):
            continue
        gesture = view.gesture(start.position, InputOptions(), moves)
        shown = scene(match, start, called, end.seat)
        live = shown._replace(gesture=gesture, live=True, focus=end.seat)
        yield from (gesture.guidance, view.read_out(shown), view.instruction(start.position, moves))
        yield from (view.word(start.position, fact) for fact in facts(match, start, moves))
        yield shown_in(render(view.table(live), view.reference(live), view.picture(shown).body))
    yield shown_in(render(view.table(scene(match, match.end, called))))
    yield shown_in(render(view.editor(match.current).view()))
    yield outcome(result_at(match, match.end), called)


@pytest.mark.parametrize("game", ["EVL", "Evenglow"])
def test_no_english_is_left_when_the_language_changes(game):
    records = [case["record"] for case in cases("games") if f'"{game}"' in case["record"]]
    match = parlour.load(records[-1])
    english = [*all_said(match)]
    with speaking(pseudo.language()):
        left = set(re.findall(r"\b[A-Za-z]{3,}\b", " ".join(all_said(match))))
    assert not left
    assert [*all_said(match)] == english


def test_a_capture_is_a_sentence_of_its_own():
    record = next(case["record"] for case in cases("games") if '"EVL"' in case["record"])
    match = parlour.load(record)
    node = next(node for node in match.tree.main if sum(node.position.scores()))
    assert re.fullmatch(
        r"Ann walked [^.]+ to \w\d\. That captured \w+ pentagons?: [^.]+\.",
        tell(match.game.view, node, ["Ann", "Ann"]),
    )


def test_a_label_shrinks_to_its_room_but_stays_readable():
    text = "Auf der Hand"
    assert [fitted(text, 30, room) for room in (900, 24.5 * text_width(text), 9)] == [30, 24, 20]


@pytest.mark.parametrize(
    ("winners", "scores"), [((1,), (1, 0, 0)), ((1,), (1, 1, 0)), ((1, 2), (1, 1, 0))]
)
def test_a_winning_score_has_its_plural(winners, scores):
    with speaking(catalogues.language("de")):
        one = outcome(Result(winners, scores, "played"), "ABC")
        two = outcome(Result(winners, tuple(2 * n for n in scores), "played"), "ABC")
    assert re.search(r"1 Punkt\b", one)
    assert "2 Punkten" in two
