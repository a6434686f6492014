"""The analysis board: lines, notes, the coach and the review."""

import json
import re

import pytest

import parlour
from parlour.app.screens.learn.mistakes import MistakeTask
from parlour.app.storage.library import Library
from parlour.app.storage.store import Store
from parlour.games import GAMES
from tests.support import FOLDER, LINE_MENU, NOTATION

LOST = '[Game "EVL"] [Bot2 "1"] [Ended "resign 1"] d2 d3 d2 d3 b2 d3-d2-c2'
GARDENS = parlour.load((FOLDER / "cases" / "evenglow-review.txt").read_text("utf-8"))


def written(match):
    return " ".join(match.record().partition("\n\n")[2].split())


def analysed(visit, record=LOST):
    tab = visit(record=record)
    tab.press("More", "Analysis board")
    return tab


def study(visit, moves="c2 e3 c2 e3", tags=""):
    tab = visit(page="analysis")
    tab.fill("paste", f'[Game "EVL"] {tags} {moves}')
    tab.press("Use the pasted text")
    return tab


def keys(tab, *names):
    for name in names:
        assert tab.window.key(name), name


def test_a_commented_side_line_outlasts_a_reload_a_link_and_an_export(visit):
    tab = analysed(visit)
    game = visit.disk.records()
    tab.window.do("goto:4")
    tab.tap("g4", "a1")
    tab.press("Write")
    tab.fill("comment", "Far <away>.")
    tab.reload()
    assert (tab.played, tab.value("comment")) == (6, "Far <away>.")
    assert (visit.disk.records(), visit.disk.records("study")) == (game, [])

    tab.press("Share", "Download the record", "Share a link")
    tab.wait()
    exported = parlour.load(*tab.platform.downloads.values())
    assert "3. b2 (3. g4 a1 {Far <away>.})" in written(exported)
    other = visit("#" + tab.platform.clipboard.partition("#")[2])
    assert (other.played, other.value("comment"), other.match.resigned) == (6, "Far <away>.", 1)


@pytest.mark.parametrize(
    "acts", [["Make this the main line"], ["Main line", "Delete from here"], ["Replace this move"]]
)
def test_changing_the_main_line_of_a_game_makes_a_study(visit, acts):
    tab = analysed(visit)
    game = visit.disk.records()
    tab.window.do("goto:4")
    tab.tap("g4")
    tab.press(*["Main line"] * (acts[-1] != "Make this the main line"), LINE_MENU, acts[-1])
    if acts == ["Replace this move"]:
        tab.tap("a4")
    assert (visit.disk.records(), len(visit.disk.records("study"))) == (game, 1)
    assert "study=" in tab.platform.address()
    tab.press("Undo")
    assert (tab.match.moves, tab.match.resigned) == (parlour.load(LOST).moves, 1)


def test_play_after_the_end_of_a_game_leaves_its_moves_and_its_result(visit):
    tab = analysed(visit)
    tab.tap("g4", "a1")
    tab.reload()
    assert (tab.played, tab.match.end.ply, tab.match.resigned) == (8, 6, 1)


def test_analysis_follows_a_game_that_goes_on_and_counts_as_help(visit):
    tab = visit(game="evl", seats="human,human")
    tab.tap("c2", "e3")
    tab.press("More", "Analysis board", "Write")
    tab.fill("comment", "Mine.")
    tab.tap("a1")
    assert "Assisted" not in visit.disk.records()[0]
    tab.press("Back", "Undo")
    tab.tap("f3", "c2", "c2")
    tab.press("More", "Analysis board")
    assert written(tab.match) == "1. c2 f3 (1... e3 {Mine.}) (1... e3 2. a1) 2. c2"
    assert "Assisted" in visit.disk.records()[0]


def test_a_writer_replaces_a_move_deletes_a_line_and_brings_it_back(visit):
    tab = study(visit, "c2 e3 c2 {Kept.} e3")
    tab.window.do("goto:2")
    tab.press(LINE_MENU, "Replace this move")
    assert tab.status.startswith("Replacing move 1.")
    tab.tap("f3")
    assert written(tab.match) == "1. c2 f3 (1... e3) 2. c2 {Kept.} e3"
    tab.press("Next move", LINE_MENU, "Delete from here")
    assert (tab.match.moves, tab.played) == (["c2", "f3"], 2)
    tab.press("Undo")
    assert (tab.played, tab.value("comment")) == (3, "Kept.")
    tab.press("Redo")
    assert tab.match.moves == ["c2", "f3"]


def test_keys_move_through_the_tree_and_it_is_spoken(visit):
    tab = study(visit, "c2 e3 (f3 {Wide.} c2) c2")
    keys(tab, "Home", "ArrowRight", "ArrowRight", "ArrowDown")
    said = "Move 1, in a side line. White placed on f3. Wide. Line 2 of 2 here."
    assert (tab.platform.said[-1], tab.texts("[aria-current]")) == (said, ["1…f3"])
    keys(tab, "End")
    assert (tab.played, "at=1&then=f3%20c2" in tab.platform.address()) == (3, True)


def test_a_link_opens_any_node(visit):
    tab = visit(record='[Game "EVL"] c2 e3 (f3 {Wide.}) c2', at=1, then="f3")
    assert (tab.played, tab.value("comment"), visit.disk.records()) == (2, "Wide.", [])
    assert "then: c3-c4:" in visit(record=LOST, at=1, then="c3-c4").text().lower()


def test_drawings_are_made_by_taps_and_rubbed_out_the_same_way(visit):
    tab = study(visit)
    tab.press("Arrow", "Green")
    tab.tap("c2", "d2", "d3", "d3", "a1", "b1")
    tab.press("Mark")
    tab.tap("cd2", "g4", "g4")
    tab.press("Label", "Red")
    tab.fill("label", "Key]")
    tab.tap("e3")
    tab.press("! Good")
    tab.fill("name", "Two towers")
    tab.reload()
    note = tab.match.end.note
    assert note.shapes == (
        (("cd2",), "green", ""),
        (("c2", "d2", "d3"), "green", ""),
        (("a1", "b1"), "green", ""),
        (("e3",), "red", "Key)"),
    )
    assert (note.glyph, tab.value("comment"), tab.text("#moves strong")) == ("!", "", "Two towers")


def test_a_drawing_that_cannot_be_read_back_is_refused_and_stays_in_its_field(visit):
    tab = study(visit)
    tab.fill("comment", "See")
    tab.fill("comment", "See [%arrow c2-h2]")
    keys(tab, "ArrowLeft", "ArrowRight")
    assert (tab.value("comment"), "no such cell" in tab.text(".notice")) == (
        "See [%arrow c2-h2]",
        True,
    )
    tab.reload()
    assert (tab.played, tab.value("comment")) == (4, "See")


@pytest.mark.parametrize("opened", [study, analysed])
def test_a_comment_in_one_tab_outlasts_stepping_and_writing_in_another(visit, opened):
    one = opened(visit)
    one.press("Write")
    other = visit(one.platform.address())
    one.fill("comment", "First.")
    other.press("Previous move", "Write")
    one.reload()
    assert one.value("comment") == "First."
    other.fill("comment", "Second.")
    stored = " ".join(visit.disk.values())
    assert ("First." in stored, "Second." in stored) == (True, True)


def test_editing_a_position_keeps_names_notes_the_goal_and_moves(visit):
    tab = study(visit, "{Look. [%arrow a1-b1]} c2 {Next.} e3", '[Seat1 "Zoë"] [Goal "win 3"]')
    tab.press(LINE_MENU, "Edit this position")
    tab.tap("g4")
    tab.reload()
    tab.press("Use this position")
    assert written(tab.match) == "{Look. [%arrow a1-b1]} 1. c2 {Next.} e3"
    assert (tab.match.tags["Seat1"], tab.match.tags["Goal"]) == ("Zoë", "win 3")
    assert "Position" in tab.match.rule_tags
    tab.press("Undo")
    assert "Position" not in tab.match.rule_tags


def test_an_impossible_position_is_explained_and_kept(visit):
    tab = visit(page="analysis")
    tab.press("A new Evenglow board", LINE_MENU, "Edit this position")
    tab.tap("brush:H", "1m12", "card:1")
    tab.reload()
    assert "space 12 is empty but its twin is planted" in tab.text(".notice")
    tab.tap("1s12")
    tab.press("Use this position")
    assert tab.match.current.players[0].gardens[1].tiles[11].plant == "H"


def test_starting_afresh_leaves_the_last_study_in_the_library(visit):
    tab = study(visit, "c2 {Mine.}")
    tab.press("Start from", "A new Evenglow board")
    assert [text.count("Mine.") for text in visit.disk.records("study")] == [1, 0]


def test_play_from_here_is_against_a_bot(visit):
    tab = study(visit, "c2 e3 c2")
    tab.press(LINE_MENU, "Play from here against a bot")
    assert (tab.status[:10], tab.match.level(1), tab.played) == ("Your turn.", 3, 3)


# The coach


def test_the_coachs_lines_deepen_are_drawn_and_can_be_played(visit):
    tab = study(visit)
    tab.wait(0.4)
    assert (len(tab.all(".lines li")), tab.all(".coach")[0]["aria-busy"]) == (3, "true")
    tab.wait()
    assert [job["effort"] for job in tab.platform.asked] == [0, 1, 2]
    assert sorted(" ".join(tab.texts(".table .tag")).split()) == ["1", "2", "3"]
    move = tab.texts("#line-2 b")[0]
    tab.click(tab.all("#line-2")[0])
    assert (tab.match.moves[-1], tab.all(".lines li")) == (move, [])
    tab.press("Coach")
    tab.wait()
    assert len(tab.platform.asked) == 3


def test_a_hint_is_the_coachs_first_line(visit):
    tab = visit(record='[Game "EVL"] d2 d3 d2 d3 b2', seats="human,human")
    tab.press("Hint")
    tab.wait()
    hint = tab.status
    tab.press("More", "Analysis board")
    tab.wait()
    assert hint == f"Hint: {tab.all('#line-1')[0]['title']}"


# The review


def reviewed(visit, record=LOST):
    tab = visit(record=record)
    tab.press("Review")
    tab.wait(30)
    return tab


def reviews_asked(tab):
    return [job for job in tab.platform.asked if job["kind"] == "review"]


def test_a_review_says_where_the_game_turned_and_what_was_better(visit):
    tab = reviewed(visit)
    assert "The game turned at move 3, where Black’s win chance fell" in tab.status
    tab.press("Show me")
    assert tab.status.startswith("Move 3: a blunder by Black. Win chance")
    assert (tab.texts("[aria-current]"), tab.texts(".turn > i")[-1]) == (["b2??"], "3")
    tab.press("Show better")
    assert (tab.status[:13], tab.played) == ("Better: d2-d3", 5)
    assert visit.disk.records("study") == []


def test_a_review_is_one_job_that_is_kept_and_goes_on_where_it_stopped(visit):
    tab = visit(record=LOST)
    tab.press("Review")
    tab.wait(0.7)
    tab.press("Stop")
    tab.reload()
    tab.wait()
    [job] = reviews_asked(tab)
    assert 0 < len(job["known"]) < 6
    tab.press("Back", "Review")
    tab.wait()
    assert (len(reviews_asked(tab)), len(tab.all(".story"))) == (1, 1)


@pytest.mark.parametrize("damage", [None, [[99, 0, 1, 1, 0, "a1"]], [[5, 0, 1, 1, 0, "zz"]], 7])
def test_a_review_by_another_bot_or_a_damaged_one_is_made_again(visit, monkeypatch, damage):
    tab = reviewed(visit)
    library = Library(Store(visit.disk))
    [name] = library.names()
    if damage:
        library.set_about(name, {"review": library.about(name)["review"] | {"judged": damage}})
    else:
        monkeypatch.setattr(GAMES["evl"], "bot_version", 99)
    tab.reload()
    tab.press("Review this game")
    tab.wait()
    assert (reviews_asked(tab)[0]["known"], len(tab.all(".story"))) == ([], 1)


def test_mistakes_are_set_as_puzzles(visit):
    tab = reviewed(visit)
    tab.press("Learn from these mistakes")
    assert (tab.played, tab.text(".task")) == (4, "Move 3: b2 was played. Find better.")
    for move, says in (("b2", "That is what was played"), ("g4", "below the best")):
        tab.type(move)
        tab.wait()
        assert says in tab.status
        tab.press("Try again")
    tab.press("Show the answer")
    answer = tab.status.split()[1].rstrip(".,")
    tab.reload()
    tab.type(answer)
    tab.wait()
    assert tab.status.startswith("Yes!")
    tab.press("Back to the review")
    assert tab.all(".graph")


@pytest.mark.parametrize(("old_loss", "state"), [(0.21, "wrong"), (0.4, "solved")])
def test_a_slight_mistake_is_not_put_right_by_one_as_bad(old_loss, state):
    match = parlour.load('[Game "EVL"] 1. c2 e3 2. d2')
    task = MistakeTask(match, match.end, [match.read("c3")])
    tried = match.at(2)
    tried.play("b2")
    question = task.judge(tried, tried.node(2))
    assert question.terms["instead"] == ["d2"]
    assert question.read({"loss": 0.2, "old_loss": old_loss}).state == state


def test_an_evenglow_review_is_in_words_and_pictures(visit):
    short = GARDENS.at(GARDENS.parts()[23].stop)
    short.resign(2)
    tab = reviewed(visit, short.record())
    pages = [tab.platform.html]
    for act in ("Show me", "Show better", "Add the review to the notes"):
        tab.press(act)
        tab.wait()
        pages.append(tab.platform.html)
    words = [json.dumps(tab.platform.said), *(re.sub(r'data-do="[^"]*"', "", p) for p in pages)]
    assert not NOTATION.search(" ".join(words))
    assert ("Turn" in tab.text(".costly"), "Better: " in tab.text("#moves")) == (True, True)


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_escape_leaves_the_position_editor_as_it_is(visit, game):
    tab = visit(page="analysis", game=game)
    tab.window.do("position.edit")
    before = tab.text("main")
    tab.window.key("Escape")
    assert tab.text("main") == before
