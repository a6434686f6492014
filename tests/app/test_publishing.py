"""The analysis board's panel for posts, and boards in other pages."""

import pytest

import parlour
from parlour.site.markdown import render
from tests.app.fakes import BASE_URL
from tests.support import by_bots, cases

NOTED = '[Game "EVL"] [Title "Friday"] [Seat1 "Zoë"] c2 e3 c2 (d2 {Too slow.} e3 d2) e3 {The end.}'
WON = parlour.load(cases("games")[0]["record"])
TABLE = parlour.load(cases("games")[13]["record"])


def publishing(visit, record=NOTED, **keys):
    tab = visit(page="studio", record=record, **keys)
    tab.wait()
    return tab


def copied(tab, name):
    tab.press(name)
    tab.wait()
    return tab.platform.clipboard


def test_a_block_names_the_node_and_its_record_builds_the_figure(visit, tmp_path):
    tab = publishing(visit, at=2, then="d2")
    tab.fill("caption", "White is one move late.")
    block = copied(tab, "Copy the block")
    assert block == (
        "```parlour\nsrc: friday.txt\nat: 2\nthen: d2\ncaption: White is one move late.\n```\n"
    )
    tab.press("Record")
    (tmp_path / "friday.txt").write_text(tab.platform.downloads["friday.txt"], "utf-8")
    assert "The end." in tab.platform.downloads["friday.txt"]
    assert "d2, Black single" in render(block, tmp_path)


def test_a_caption_belongs_to_its_figure_and_names_its_files(visit):
    tab = publishing(visit, at=1)
    tab.fill("caption", "The first")
    assert "The first" in copied(tab, "Copy as HTML")  # At once, with the preview still stale.
    tab.press("SVG", "Next move")
    assert tab.value("caption") == ""
    tab.press("SVG", "Previous move")
    tab.reload()
    assert tab.value("caption") == "The first"
    other = publishing(visit, at=3)
    other.press("SVG")
    assert list(other.platform.downloads) == ["friday-move-2-zoë.svg"]


@pytest.mark.parametrize("kind", ["Diagram", "Replay", "Puzzle", "Play"])
@pytest.mark.parametrize(
    "form", ["Copy the block with its record inside", "Copy as HTML", "Copy an iframe"]
)
def test_it_reads_back_what_it_gives(visit, kind, form):
    tab = publishing(visit, WON.record(), at=48)
    tab.press(kind, "Dark", "Small", *["Win in 1"] * (kind == "Puzzle"))
    tab.fill("caption", "One & <two>")
    tab.wait()
    text, position = copied(tab, form), tab.window.screen.board.node.position
    other = visit(page="analysis")
    other.window.do("ask:source")
    other.fill("paste", text)
    other.press("Use the pasted text")
    other.wait()
    assert (other.window.screen.board.node.position, other.all(".notice")) == (position, [])
    assert {kind, "Dark", "Small"} <= set(other.texts("[aria-pressed=true]"))
    assert other.value("caption") == "One & <two>"


def test_a_block_that_names_a_file_is_read_against_the_open_record(visit):
    tab = publishing(visit)
    tab.fill("caption", "Keep this study")
    tab.press("Start from")
    tab.fill("paste", "```parlour\nsrc: friday.txt\nat: 2\nthen: d2 e3\nmarks: a1\n```")
    tab.press("Use the pasted text")
    assert (tab.played, tab.window.screen.board.node.note.marks) == (4, ("a1",))


def test_a_puzzle_with_no_answer_says_so_without_citing_lines(visit):
    tab = publishing(visit)
    for goal, why in (("Defend", "no threat to stop"), ("Win in 1", "No way to reach")):
        tab.press("Puzzle", goal)
        tab.wait()
        assert (why in tab.text(".notice"), tab.controls("Copy the block")) == (True, [])
    table = publishing(visit, TABLE.record(), at=4)
    table.press("Puzzle", "Final score")
    table.fill("score", "5")
    table.wait()
    assert table.text(".notice") == "Goal needs a start in which no card is unseen."


def test_a_fresh_evenglow_board_can_be_played_against_a_bot(visit):
    tab = visit(page="studio")
    tab.press("A new Evenglow board", "Publish", "Play")
    tab.window.do("publishing.set:opponent:bot5")
    tab.wait()
    url = copied(tab, "Copy a link").removeprefix(BASE_URL)
    assert [visit(url).match.level(seat) for seat in (1, 2)] == [None, 5]


# Embeds


def heard(tab, kind):
    found = [message for message in tab.platform.posted if message["type"] == kind]
    return [{k: v for k, v in m.items() if k not in ("parlour", "type")} for m in found]


def send(tab, kind, **fields):
    tab.window.receive({"parlour": 1, "type": kind, **fields})


def test_the_host_hears_of_every_change_of_position(visit):
    tab = visit(game="evl", seats="human,human", embed="play")
    tab.tap("c2", "c2")
    tab.tap("e3")
    tab.wait()
    tab.press("Undo", "Start")
    assert heard(tab, "position") == [
        {"at": len(moves), "moves": moves} for moves in (["c2"], ["c2", "e3"], ["c2"], [])
    ]


def test_goto_takes_a_side_line_and_a_refused_one_changes_nothing(visit):
    tab = visit(record=NOTED, embed="replay")
    send(tab, "goto", at=2, then="d2 e3")
    assert heard(tab, "position") == [{"at": 4, "moves": ["c2", "e3", "d2", "e3"]}]
    before = tab.match.record()
    send(tab, "goto", at=2, then="a1 c2-c3")
    assert (len(heard(tab, "error")), tab.match.record()) == (1, before)


def test_the_host_hears_of_a_puzzle_failed_and_solved_and_can_restart_it(visit):
    puzzle = WON.onward(48)
    puzzle.tags["Goal"] = "win 1"
    tab = visit(record=puzzle.record(), embed="puzzle")
    for move in (next(m for m in puzzle.at(0).legal_moves() if "-" not in m), WON.moves[-1]):
        send(tab, "goto", at=0)
        send(tab, "play", move=move)
        tab.wait()
    assert (heard(tab, "puzzle"), heard(tab, "error")) == (
        [{"solved": False}, {"solved": True}],
        [],
    )
    send(tab, "goto", at=0)
    assert (tab.played, tab.status[:24]) == (0, "Black to play and win in")


def test_reset_keeps_the_deal_and_load_keeps_the_bot(visit):
    tab = visit(game="evenglow", seats="human,bot3", embed="play")
    deal = tab.match.rule_tags
    send(tab, "reset")
    assert (tab.match.rule_tags, tab.match.level(2)) == (deal, 3)
    send(tab, "load", record=NOTED)
    assert (tab.match.moves[0], tab.match.level(2)) == ("c2", 3)


def test_a_replay_of_one_garden_shows_it_alone_and_a_diagram_has_a_way_on(visit):
    tab = visit(record=TABLE.record(), at=0, embed="replay", garden="2s")
    assert tab.all(".detail")[0]["aria-label"].startswith("Sunlight garden")
    assert "page=analysis" in visit(record=NOTED, embed="diagram").all("a")[0]["href"]


def test_a_gain_is_chosen_by_its_kind_and_then_its_numbers(visit):
    position = "-,-,-,-,-,-,-/-,-,b,-,-,-,-/-,-,-,bb,-,-,-/-,-,-,-,-,-,w ....../....../...... b"
    tab = publishing(visit, parlour.new("evl", position=position).record())
    tab.press("Puzzle")
    assert tab.controls("1 move") == []
    tab.press("Gain pentagons", "1 move")
    tab.window.do("publishing.set:goal:gain 9 in 1")
    tab.wait()
    assert "No way to reach the goal “gain 9 in 1”" in tab.text(".notice")
    tab.window.do(f"publishing.set:goal:{tab.all('#choice-goal option')[0]['value']}")
    tab.wait()
    assert "goal: gain 1 in 1" in copied(tab, "Copy the block")
    assert {"Gain pentagons", "1 move"} <= set(tab.texts("[aria-pressed=true]"))
    tab.press("Cover a stack")
    assert (tab.all("#choice-goal"), tab.window.screen.state.goal) == ([], "cover in 2")


@pytest.mark.parametrize("players", [1, 3])
def test_any_turn_of_evenglow_can_ask_for_points_or_a_potion(visit, players):
    game = by_bots(parlour.new("evenglow", players=players, seed=1), level=4)
    turns = [plies for plies in game.parts() if game.positions[plies.start].phase == "draft"]
    seat_of = {plies: game.positions[plies.start].seat - 1 for plies in turns}
    before, after = next(
        (plies.start, plies.stop)
        for plies, seat in seat_of.items()
        if game.positions[plies.stop].players[seat].earned != (0, 0, 0)
        and game.positions[plies.start].players[seat].earned == (0, 0, 0)
    )
    tab = publishing(visit, game.record(), at=before)
    tab.press("Puzzle", "Gain points")
    tab.wait()
    assert tab.text(".notice") == "Give the number of points."
    tab.fill("score", "99")
    tab.wait()
    assert "No way to reach the goal “gain 99”" in tab.text(".notice")
    tab.fill("score", "2")
    tab.wait()
    assert "goal: gain 2" in copied(tab, "Copy the block")
    tab.press("Earn potions")
    assert "goal: earn 1" in copied(tab, "Copy the block")
    puzzle = tab.window.screen.publishing.figure.match
    assert len(puzzle.positions[0].deck) == 1
    assert puzzle.moves[: after - before] == game.moves[before:after]
    tab.press("Gain points")
    assert "goal: gain 2" in copied(tab, "Copy the block")
