"""Changing the shape of a tree."""

import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import parlour
from parlour.core import editing, parts
from parlour.core.note import Legend, Note, Shape
from parlour.core.text import one_line, storable
from tests.support import at_random


def evl(moves):
    return parlour.load(f'[Game "EVL"] {moves}')


def written(match):
    return " ".join(match.record().partition("\n\n")[2].split())


def test_a_replaced_move_keeps_what_follows_with_its_notes_and_side_lines():
    match = evl("c2 e3 {Old.} c2 {Kept.} (d2) e4")
    editing.replace(match, match.node(2), [match.read("f3")])
    assert written(match) == "1. c2 f3 (1... e3 {Old.}) 2. c2 {Kept.} (2. d2) e4"


def test_what_is_no_longer_legal_stays_as_the_old_line_and_takes_the_ending_with_it():
    match = evl('[Ended "resign 1"] c2 e3 c2 e3 c2-d2 e4')
    _, whole = editing.replace(match, match.node(3), [match.read("a1")])
    assert written(match) == "1. c2 e3 2. a1 (2. c2 e3 3. c2-d2 e4) e3"
    assert (whole, match.resigned) == (False, None)


def test_promoting_goes_one_fork_at_a_time_or_all_the_way():
    match = evl("c2 (d2 e3 (f3))")
    editing.promote(match, node := match.reach(0, "d2 f3"))
    assert written(match) == "1. c2 (1. d2 f3 (1... e3))"
    editing.promote(match, node, fully=True)
    assert match.moves == ["d2", "f3"]


def test_play_after_an_ending_is_a_side_line():
    match = evl('[Ended "resign 1"] c2 e3')
    node = match.reach(2, "d2")
    assert (written(match), match.resigned) == ("1. c2 e3 (1... e3 2. d2)", 1)
    assert match.reach(*match.place(node)) is match.reach(2, "d2") is node


@pytest.mark.parametrize("game", ["evl", "evenglow"])
@pytest.mark.parametrize("seed", range(6))
def test_any_edits_leave_whole_parts_in_a_tree_that_reads_back(game, seed):
    luck, match = random.Random(seed), at_random(parlour.new(game, seed=seed), seed, 12)

    def a_part(node):
        position, moves = node.position, []
        while not moves or position.mid_part:
            moves.append(luck.choice(list(position.legal_moves())[:3]))
            position = position.play(moves[-1])
        return moves

    editing.extend(match, match.end, a_part(match.end))
    for _ in range(40):
        node = parts.end_of(luck.choice(list(match.tree.root.walk())))
        edit = luck.choice(["extend", "extend", "replace", "promote", "delete", "main"])
        if edit == "extend" or not node.parent:
            editing.extend(match, node, a_part(node), fixed=luck.random() < 0.5)
        elif edit == "replace":
            editing.replace(match, node, a_part(parts.start_of(node)))
        elif edit == "promote":
            editing.promote(match, node, luck.random() < 0.5)
        elif edit == "delete":
            editing.delete(match, node)
        else:
            moves, size = match.line_to(node).played, match.tree.size
            editing.make_main(match, moves)
            assert (match.played, match.tree.size >= size) == (moves, True)
        nodes = list(match.tree.root.walk())
        assert (match.tree.size, match.tree.main) == (len(nodes) - 1, [*nodes[0].onward()])
        assert not any(n.position.mid_part and not n.children for n in nodes)
    again = parlour.load(match.record())
    assert [again.reach(*match.place(n), fixed=True).path for n in nodes] == [n.path for n in nodes]
    assert again.record() == match.record()


def test_lines_with_the_same_moves_have_addresses_of_their_own():
    match = evl("c2 e3 (e3 c2 {One}) (e3 c2 {Two} (c2 {Three})) c2 {Main}")
    places = {n.note.text: match.place(n) for n in match.tree.root.walk() if n.note.text}
    assert places == {
        "Main": (3, ""),
        "One": (1, "e3 c2"),
        "Two": (1, "e3 c2@2"),
        "Three": (1, "e3 c2@3"),
    }
    assert [match.reach(*place).note.text for place in places.values()] == list(places)
    assert match.reach(0, "c2 e3 c2") is match.end


def test_lines_that_start_alike_stay_apart_when_an_earlier_move_is_replaced():
    match = evl("c2 e3 {Main} (e3 {Side} a1) d2")
    editing.replace(match, match.node(1), [match.read("b2")])
    assert written(match) == "1. b2 (1. c2) e3 {Main} (1... e3 {Side} 2. a1) 2. d2"


@given(st.text('[]%5BD2 {}\\\n"a\u2028\uff3b') | st.text(), st.text())
@example('[%arrow c2-h2] [%alt x] [Game "EVL"]', "%5B")
def test_any_caption_reads_back_and_is_no_part_of_the_comment(caption, alt):
    match, note = evl("c2"), Note("Words", marks=("c2",)).with_legend(Legend(caption, alt))
    match.notes[1] = note.restyled("Other words", "A name", note.shapes)
    read = parlour.load(match.record()).notes[1]
    assert read.legend == (one_line(storable(caption)), one_line(storable(alt)))
    assert (read.words, read.name, read.marks, read.arrows) == (
        "Other words",
        "A name",
        ("c2",),
        (),
    )


def test_colours_labels_and_a_name_read_back_and_leave_the_words_alone():
    shapes = (
        Shape(("cd2",), "green"),
        Shape(("c2", "d2", "d3"), "red"),
        Shape(("a1",), "blue", "{A} <b>"),
    )
    match = evl("c2")
    match.notes[1] = Note().restyled("Why [%colour pink c2]?", "The wall", shapes)
    note = parlour.load(match.record()).notes[1]
    assert (note.words, note.name, note.shapes) == ("Why [%colour pink c2]?", "The wall", shapes)
    assert "{A} &lt;b&gt;" in match.svg()
    assert 'class="tag"' not in evl("c2 {[%label z9 Nowhere]}").svg()
