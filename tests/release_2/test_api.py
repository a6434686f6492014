"""A program written against what release 2 added to the Python API keeps working."""

import doctest

import pytest

import parlour
from tests.support import FOLDER, check_signature, played, release_2

API = release_2("api")
RECORD = '[Game "EVL"] 1. c2 e3 2. c2 (2. d2 {Too slow. [%name Slow]} e3 (2... d3)) e3 (z9)'


@pytest.fixture
def match():
    return parlour.load(RECORD)


def moves(nodes):
    return [node.move and str(node.move) for node in nodes]


def test_every_name_is_still_exported():
    assert set(API["names"]) <= set(parlour.__all__) & set(dir(parlour))


@pytest.mark.parametrize("name", API["signatures"])
def test_a_call_takes_the_same_arguments(match, name):
    owner, attribute = name.split(".")
    owners = {"parlour": parlour, "match": match, "tree": match.tree, "node": match.end}
    check_signature(getattr(owners[owner], attribute), API["signatures"][name])


def test_a_node_has_the_same_attributes(match):
    node = match.node(2).children[1]
    assert isinstance(node, parlour.Node)
    assert (node.parent, str(node.move), node.ply) == (match.node(2), "d2", 3)
    assert node.position == played("evl", "c2 e3 d2").current
    assert (node.note.words, node.note.name) == ("Too slow.", "Slow")
    assert moves(node.children) == ["e3", "d3"]
    assert moves(node.back()) == ["d2", "e3", "c2", None]
    assert moves(node.onward()) == ["d2", "e3"]
    assert moves(node.walk()) == ["d2", "e3", "d3"]
    match.end.note = parlour.Note("Last", (("c2", "d2"),), ("e3",), "!")
    assert match.record().split()[-6:] == ["e3!", "{Last", "[%arrow", "c2-d2]", "[%mark", "e3]}"]


def test_side_lines_are_reached_and_taken_away_as_before(match):
    node = match.reach(2, "d2 d3")
    assert [line.moves for line in match.variations(2)] == [["c2", "e3", "d2", "e3"]]
    assert (match.place(node), match.end) == ((2, "d2 d3"), match.node(4))
    alone, whole = match.line_to(node), match.up_to(node)
    assert alone.moves == whole.moves == ["c2", "e3", "d2", "d3"]
    assert [len(copy.variations(2)) for copy in (alone, whole)] == [0, 1]
    assert ["z9" in warning for warning in match.warnings] == [True]


def test_the_tree_changes_as_before(match):
    tree = match.tree
    assert (tree.root, tree.size) == (match.node(0), 7)
    tree.promote(added := tree.add(match.node(1), match.read("a1")))
    assert (moves(tree.main), tree.size) == ([None, "c2", "a1"], 8)
    tree.cut(added)
    assert (match.moves, tree.size) == (["c2", "e3", "c2", "e3"], 7)


def test_text_is_mended_as_the_docs_show():
    page = FOLDER.parent / "docs" / "records.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (bool(result.attempted), result.failed) == (True, 0)


def test_analysis_gives_lines_of_the_same_shape():
    lines = parlour.analyse(match := played("evl", "c2"), lines=2, seconds=0.02)
    assert [type(line) for line in lines] == [parlour.Analysis] * 2
    assert all(line.moves[0] in match.legal_moves() and line.gift == 0 for line in lines)
    assert 1 >= lines[0].value >= lines[1].value >= 0


def test_a_review_is_a_copy_with_a_glyph_a_comment_and_the_better_line():
    match = parlour.load(API["blunder"])
    reviewed = parlour.review(match)
    assert (reviewed.moves, dict(match.notes)) == (match.moves, {})
    assert (reviewed.notes[1].glyph, bool(reviewed.notes[1].text)) == ("??", True)
    assert reviewed.variations(0)[0].winners() == [1]
