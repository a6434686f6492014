"""A writer's lesson: reading it, in a frame and in the app, and writing one."""

import random

import pytest

import parlour
from parlour.core import editing
from parlour.site.markdown import render
from tests.app.fakes import BASE_URL
from tests.app.test_publishing import copied, heard, send
from tests.app.test_random_walk import act

LESSON = """[Game "EVL"]
{Put a piece on c2. [%mark c2]}
1. c2 {Good. [%mark d4]} (1. a1? {That is the corner. [%mark g4]})
  (1. d2! {That will do too.} e3 {Now add to it.} 2. d2)
  (1. b1 {Too near the edge.} b2 {White sits above it.} 2. a1)
1... e3 {Now make it a stack.}
2. c2 {A stack can walk.}
"""
EMPTY = "-,-,-,-/-,-,-,-,-/-,-,-,-,-,-/-,-,-,-,-/-,-,-,-"
TABLE = '[Game "Evenglow"] [Players "3"] [SeedCard "1"] [Deck "1 7 5 15 12 9"]'
SEEDED = f"{TABLE} plant:12:V0/H plant:12:H/L0 plant:12:L0/H"


def lesson(visit, record=LESSON, **keys):
    return visit(record=record, **{"embed": "lesson"} | keys)


def task(tab):
    return tab.text(".place"), tab.text(".asked")


def marks(tab):
    return {shape.cells[0] for shape in tab.window.screen.scene().shapes}


def steps(tab):
    return [(said["step"], said["done"]) for said in heard(tab, "lesson")]


@pytest.mark.parametrize("keys", [{}, {"embed": None, "page": "lesson"}])
def test_the_script_is_followed_to_its_end_and_nothing_is_stored(visit, keys):
    tab = lesson(visit, **keys)
    assert (task(tab), marks(tab)) == (("Step 1 of 2", "Put a piece on c2."), {"c2"})
    tab.tap("c2")
    assert (tab.played, tab.status, marks(tab)) == (1, "Right! Good.", {"d4"})
    tab.wait()
    assert (tab.played, task(tab)) == (2, ("Step 2 of 2", "Now make it a stack."))
    tab.tap("c2")
    assert (tab.status.startswith("Tap"), marks(tab)) == (True, set())
    tab.tap("play")
    assert (tab.status, task(tab)[0]) == ("Right! A stack can walk.", "Finished")
    assert (tab.controls("Show me"), dict(visit.disk)) == ([], {})
    assert steps(tab) == ([] if keys else [(1, False), (2, True)])


def test_a_mistake_is_shown_and_taken_back_without_a_tap(visit):
    tab = lesson(visit)
    tab.tap("a1")
    assert (tab.played, marks(tab)) == (1, {"g4"})
    tab.wait()
    assert (tab.played, tab.status) == (0, "Not quite. That is the corner.")
    tab.tap("g1")
    assert tab.status == "Not that one. Try again."
    tab.tap("c2")  # While the last try is still on the board.
    tab.tap("c2", "play")  # And before the reply is.
    assert tab.match.moves == ["c2", "e3", "c2"]
    assert steps(tab) == [(0, False), (0, False), (1, False), (2, True)]


def test_what_follows_a_mistake_is_shown_on_request_and_a_tap_on_it_plays_nothing(visit):
    tab = lesson(visit)
    tab.tap("b1")
    tab.press("See why")
    tab.wait(9)
    assert (tab.played, tab.status) == (3, "Not quite. Too near the edge. White sits above it.")
    tab.tap("c2")
    assert (tab.played, steps(tab)) == (0, [(0, False)])
    tab.press("See why", "Try again")
    assert tab.played == 0


def test_another_right_answer_is_followed_to_its_end_and_back_undoes_it(visit):
    tab = lesson(visit)
    tab.type("d2")
    assert (tab.status, task(tab)[1]) == ("Right! That will do too.", "Now add to it.")
    tab.type("c2", "d2")
    assert steps(tab) == [(1, False), (1, False), (2, True)]
    tab.press("Back")
    assert (tab.match.moves, task(tab)[1]) == (["d2", "e3"], "Now add to it.")
    tab.press("Back")
    assert tab.controls("Back") == []
    tab.type("c2", "c2")
    assert (tab.status, steps(tab)[-1]) == ("Right! A stack can walk.", (2, True))
    tab.press("Restart")
    assert (tab.played, task(tab)[0]) == (0, "Step 1 of 2")


def test_show_me_draws_this_steps_answer_and_leaves_it_to_be_played(visit):
    tab = lesson(visit)
    for moves in (2, 3):
        tab.press("Show me", "Show me")
        assert len(steps(tab)) == moves - 2
        tab.tap("play")
        assert tab.match.end.ply == moves


def test_the_other_seat_may_move_first_and_last(visit):
    tab = lesson(visit, '[Game "EVL"] {Watch.} c2 {Answer.} e3 {Yes.} c2 {The end.}', reader=2)
    assert (tab.played, task(tab)) == (1, ("Step 1 of 1", "Watch. Answer."))
    tab.tap("e3")
    tab.wait()
    assert (tab.played, tab.status, task(tab)) == (3, "Right! Yes.", ("Finished", "The end."))
    tab.press("Play on against a bot")
    assert ([tab.match.level(1), tab.match.level(2)], tab.match.notes) == ([2, None], {})
    tab.type("a1")
    tab.wait()
    assert tab.played == 5
    send(tab, "reset")
    assert task(tab)[0] == "Step 1 of 1"


def test_with_both_seats_a_comment_is_split_by_its_task_or_else_shown_once(visit):
    record = '[Game "EVL"] c2 {Good. [%task Now White.]} e3 {Now Black.} c2'
    tab = lesson(visit, record, reader="1 2")
    assert task(tab) == ("Step 1 of 3", "Find the next move.")
    tab.tap("c2")
    assert (tab.status, task(tab)[1]) == ("Right! Good.", "Now White.")
    tab.tap("e3")
    assert (tab.status, task(tab)[1]) == ("Right!", "Now Black.")


def test_at_and_to_bound_the_script_but_not_a_right_side_line(visit):
    tab = lesson(visit, at=2)
    assert (tab.played, task(tab)) == (2, ("Step 1 of 1", "Now make it a stack."))
    tab = lesson(visit, to=1)
    tab.type("d2", "d2")
    tab.press("Restart")
    tab.type("c2")
    assert (steps(tab), tab.played) == ([(1, False), (2, True), (1, True)], 1)


def test_in_the_app_the_game_that_follows_is_saved_and_unrated(visit):
    tab = visit(record=LESSON, page="lesson", seats="human,bot1")
    tab.type("c2", "c2")
    tab.press("Play on against a bot")
    tab.wait()
    tab.type("a1")
    (game,) = map(parlour.load, visit.disk.records())
    assert (game.moves[:3], game.level(2), game.tags["Assisted"]) == (["c2", "e3", "c2"], 1, "yes")


@pytest.mark.parametrize("site", [{}, {"Pieces": "24"}])
def test_a_lesson_that_ends_the_game_offers_a_new_one_by_the_house_rules(visit, site):
    visit.site_rules["evl"] = site
    position = "-,-,-,-,-,-,-/-,-,b,-,-,-,-/-,-,-,bb,-,-,-/-,-,-,-,-,-,w ....../....../...... b"
    tab = lesson(visit, f'[Game "EVL"] [Target "1"] [Position "{position}"] d2-c2')
    tab.type("d2-c2")
    tab.press("Play a new game")
    assert (tab.played, tab.match.level(2), tab.match.rule_tags["Target"]) == (0, 2, "10")
    assert tab.match.rule_tags["Pieces"] == site.get("Pieces", "28")


def test_the_host_can_play_go_back_and_load(visit):
    tab = lesson(visit)
    send(tab, "play", move="c2")
    send(tab, "play", move="c2")
    assert [said["move"] for said in heard(tab, "move")] == ["c2", "e3", "c2"]
    send(tab, "goto", at=3)
    assert task(tab)[0] == "Finished"
    send(tab, "goto", at=1)
    assert (tab.played, task(tab)[0]) == (0, "Step 1 of 2")
    send(tab, "load", record='[Game "EVL"] c2 (c2-c3! {Oops.})')
    assert "c2-c3" in heard(tab, "error")[-1]["message"]
    send(tab, "load", record=LESSON, reader="2", to=2)
    assert (tab.played, task(tab)) == (1, ("Step 1 of 1", "Put a piece on c2. Good."))


def test_a_writers_text_stays_text(visit):
    markup = '<img src=x onerror="alert(1)">&amp;'
    record = f'[Game "EVL"] {{{markup}}} c2 {{{markup}}} (a1 {{{markup}}})'
    tab = lesson(visit, record)
    for move in ("a1", "c2"):
        tab.tap(move)
        assert (markup in tab.status, tab.all("img")) == (True, [])
    assert "<img" not in render(f"```parlour\nkind: lesson\n{record}\n```", None, BASE_URL)


# Evenglow


def test_a_part_is_judged_by_its_gardens_and_goes_on_as_the_script_has_it(visit):
    start = f'[Game "Evenglow"] [Players "2"] [Moon1 "{EMPTY}"] [Held1 "chaos"] [Deck "15 20 21"]'
    tab = lesson(visit, f"{start} draft:NM chaos:13:H/M plant:1:H/E draft:VH plant:2:V0/H")
    tab.type("draft:HE")
    assert steps(tab) == []
    tab.type("chaos:13:H/M")
    assert (steps(tab), tab.match.moves[:3]) == (
        [(1, True)],
        ["draft:NM", "chaos:13:H/M", "plant:1:H/E"],
    )


@pytest.mark.parametrize(
    ("tried", "said"),
    [
        ("draft:VH plant:1:V0/H", "Right! Main."),
        ("draft:VH plant:2:V0/H", "Not quite. Its draft’s glyph is not its own."),
        ("draft:VH plant:3:V0/H", "Right! On the planting."),
        ("draft:LN plant:1:L0/N", "Right! On the draft."),
        ("draft:HN plant:9:H/N", "Not quite. Any planting."),
        ("draft:VH plant:1:V1/H", "Not that one. Try again."),
    ],
)
def test_a_glyph_may_be_on_any_move_and_a_mistake_may_stop_at_its_draft(visit, tried, said):
    record = f"""{SEEDED} draft:VH! (draft:LN! plant:1:L0/N {{On the draft.}})
        (draft:HN? {{Any planting.}}) plant:1:V0/H {{Main.}}
        (plant:2:V0/H {{Its draft’s glyph is not its own.}}) (plant:3:V0/H! {{On the planting.}})"""
    tab = lesson(visit, record, at=3)
    tab.type(*tried.split())
    assert (tab.status, tab.match.end.ply) == (said, 5 if "Right" in said else 3)


def test_the_script_may_leave_out_done(visit):
    start = f'[Game "Evenglow"] [Moon1 "{EMPTY}"] [Held1 "undo"] [Deck "15 20"]'
    tab = lesson(visit, f"{start} draft:NM plant:1:N/M {{Yes.}} (plant:2:N/M {{No.}})")
    tab.tap("keep:0", "1m2", "end")
    assert tab.status == "Not quite. No."
    tab.press("Show me", "End turn")
    assert (tab.status, bool(tab.controls("Play on"))) == ("Right! Yes.", True)


def test_only_the_reader_to_move_has_a_card_face_up_and_needs_no_tap_to_see_it(visit):
    moves = "draft:VH plant:1:V0/H plant:1:L0/N plant:1:L0/N draft:VN plant:2:V0/N"
    tab = lesson(visit, f"{SEEDED} {moves}", at=3, reader="1 2")
    decks = []
    for _ in range(3):
        assert not tab.all(".covered")
        decks.append(tab.window.screen.scene().position.deck)
        tab.press("Show me", "End turn")
        decks.append(tab.window.screen.scene().position.deck)
        tab.wait(9)
    assert steps(tab) == [(1, False), (2, False), (3, True)]
    assert (decks[0], decks[2]) == ((1, 0, 0, 0, 0, 0), (1, 7, 0, 0, 0, 0))
    assert not any(5 in deck for deck in decks)


# Any lesson


def any_lesson(luck):
    """Whole parts at random, with side lines of every kind."""
    options = luck.choice([{}, {"players": 1}, {"players": 2}, {"players": 3}])
    match = parlour.new("evenglow" if options else "evl", seed=1, **options)
    for _ in range(16):
        forks = [node for node in match.tree.root.walk() if not node.position.mid_part]
        node = match.end if match.end.part < 6 else luck.choice(forks)
        while (node := played_on(match, node, luck)).position.mid_part:
            pass
    return match


def played_on(match, node, luck):
    node = editing.extend(match, node, [luck.choice(list(node.position.legal_moves()))])
    text = luck.choice(["", "Said.", "Said. [%task Asked.]"])
    node.note = parlour.Note(text, glyph=luck.choice(["", "!", "?"]))
    return node


@pytest.mark.parametrize(
    "seed", [n if n < 4 else pytest.param(n, marks=pytest.mark.slow) for n in range(60)]
)
def test_whatever_a_reader_has_done_show_me_leads_to_the_end(visit, seed):
    match = any_lesson(luck := random.Random(seed))
    seats = luck.sample(match.seats, luck.randint(1, len(match.seats)))
    tab = lesson(visit, match.record(), at=luck.randint(0, 2), reader=" ".join(map(str, seats)))
    for name in luck.choices(["press", "tap", "tap", "move", "key", "wait"], k=30):
        if task(tab)[0] != "Finished":
            act(name, tab, luck)
    for _ in range(16):
        if tab.controls("Show me"):
            tab.press("Show me")
            tab.tap("play" if match.game.key == "evl" else "end")
            assert tab.status.startswith("Right!")
    assert (task(tab)[0], steps(tab)[-1][1]) == ("Finished", True)


# Lessons that cannot work


@pytest.mark.parametrize(
    ("keys", "record", "cause"),
    [
        ({}, '[Game "EVL"] {Hello.}', "needs a move for the reader"),
        ({"at": 3}, LESSON, "no move after its start"),
        ({"to": 0}, LESSON, "no move after its start"),
        ({"reader": 2}, '[Game "EVL"] c2', "seat 2 has none"),
        ({"reader": 3}, LESSON, "must name seats of this game (1 and 2)"),
        ({"reader": "black"}, LESSON, 'not "black"'),
        ({"to": 9}, LESSON, "it must be from 0 to 3"),
        ({}, '[Game "EVL"] c2 c2', "c2"),
        ({}, '[Game "EVL"] c2 (d2! d2)', "so its side line cannot be"),
        ({"at": 3}, f"{SEEDED} draft:VH", "turn 2 stops at draft:VH"),
        ({"at": 3}, f"{SEEDED} draft:VH (draft:LN!) plant:1:V0/H", "stops at draft:LN"),
    ],
)
def test_a_lesson_that_cannot_work_is_refused_with_its_cause(visit, keys, record, cause):
    lines = "".join(f"{key}: {value}\n" for key, value in keys.items())
    with pytest.raises(parlour.Error, match="the block at line 3") as refusal:
        render(f"Hello.\n\n```parlour\nkind: lesson\n{lines}{record}\n```", None, BASE_URL)
    assert cause in str(refusal.value)
    assert cause in visit(record=record, page="lesson", **keys).text("[role=alert]")
    assert cause in heard(lesson(visit, record, **keys), "error")[0]["message"]


# Writing one


def written(visit):
    tab = visit(page="analysis")
    tab.press("A new EVL board", "Make a lesson")
    tab.fill("comment", "Start [in the middle].")
    tab.tap("c2")
    tab.fill("comment", "Good.")
    for button, cell, comment in (
        ("Foresee a mistake", "a1", "The corner."),
        ("Another right answer", "d2", "That too."),
    ):
        tab.press(button)
        assert "on the board" in tab.status
        tab.tap(cell)
        tab.fill("comment", comment)
    tab.press("c2Right")
    tab.tap("e3")
    assert "Task" in tab.texts(".field > span")
    tab.fill("comment", "Add to it.")
    tab.tap("c2", "play")
    return tab


def test_a_lesson_is_written_by_taps_and_tried_as_a_reader(visit):
    tab = written(visit)
    tab.reload()
    assert " ".join(tab.match.record().partition("\n\n")[2].split()) == (
        "{Start [in the middle].} 1. c2 {Good.} (1. a1? {The corner.}) (1. d2! {That too.}) "
        "e3 {Add to it.} 2. c2"
    )
    tab.fill("comment", "Done.")
    tab.press("Try it as a reader")
    tab.type("a1", "c2", "c2")
    assert (tab.status, tab.controls("Play on against a bot")) == ("Right! Done.", [])
    tab.press("Back to writing")
    assert (tab.played, tab.value("comment"), bool(tab.controls("Undo"))) == (3, "Done.", True)
    tab.press("Try it as a reader")
    assert task(tab)[0] == "Step 1 of 2"


@pytest.mark.parametrize(
    "form",
    ["Copy the block with its record inside", "Copy as HTML", "Copy an iframe", "Copy a link"],
)
def test_publish_gives_the_whole_lesson_from_any_node_and_reads_it_back(visit, form):
    tab = written(visit)
    tab.press("White", "Publish")
    tab.fill("caption", "For class")
    tab.wait()
    text = copied(tab, form)
    other = visit(page="analysis")
    other.window.do("ask:source")
    other.fill("paste", text)
    other.press("Use the pasted text")
    other.wait()
    assert copied(other, "Copy the block").partition(".txt\n")[2] == (
        "reader: 1 2\ncaption: For class\n```\n"
    )
    pupil = visit(copied(other, "Copy a link"))
    assert (task(pupil), "page=lesson" in pupil.platform.address()) == (
        ("Step 1 of 3", "Start [in the middle]."),
        True,
    )


def test_a_task_after_the_readers_own_move_has_its_own_field_and_outlasts_a_drawing(visit):
    tab = visit(page="analysis", record=f'[Game "Evenglow"] [Moon1 "{EMPTY}"] [Deck "15 20"]')
    tab.press("Make a lesson")
    tab.tap("keep:0", "1m1", "end")
    tab.fill("task", "Now [this].")
    tab.fill("comment", "Good.")
    tab.press("Mark")
    tab.tap("1m2")
    tab.press("Foresee a mistake")
    assert "Play the mistake" in tab.status
    tab.type("draft:NM", "plant:2:N/M")
    note = parlour.load(tab.match.record()).end.note
    assert (note.words, note.task, tab.window.screen.board.node.note.glyph) == (
        "Good.",
        "Now [this].",
        "?",
    )
    tab.press("Also right")
    assert "plant:2:N/M!" in tab.match.record()


def test_a_lesson_can_be_a_stretch_of_a_game_and_an_annotator_sees_one_button(visit):
    tab = visit(page="analysis", record='[Game "EVL"] c2 e3 c2 e3 c2 e3', at=1)
    assert (tab.text(".workbench").count("lesson"), tab.controls("Foresee a mistake")) == (1, [])
    tab.press("Make a lesson from here", "Next move", "Next move", "Ends here", "Publish")
    tab.wait()
    assert copied(tab, "Copy the block").endswith("at: 1\nto: 3\n```\n")
    tab.press("Write", "Latest", "Starts here", "Try it as a reader")
    assert "needs a move for the reader" in tab.platform.toasted
