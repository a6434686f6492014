"""On the analysis board a node keeps its address and its caption, whatever happens round it."""

import json

import pytest

import parlour
from tests.app.test_analysis import analysed, keys, study, written
from tests.app.test_publishing import send
from tests.support import LINE_MENU

TWINS = [
    "1. c2 e3 (1... e3 2. c2 {Side}) 2. c2 {Main}",
    "1. c2 e3 (1... e3 2. d2 {Side}) 2. c2 {Main}",
    "1. c2 e3 (1... f3 2. c2 {Other}) (1... f3 2. c2 {Side}) 2. c2",
    "1. c2 e3 (1... f3 2. c2 (2. c2 {Side})) 2. c2",
]


@pytest.mark.parametrize("moves", TWINS)
def test_a_line_that_repeats_another_opens_by_every_kind_of_address(visit, moves):
    tab = study(visit, moves)
    tab.click(tab.all(".side-line button")[-1])
    tab.press("Share", "Share a link")
    tab.wait()
    at, then = tab.match.place(tab.window.screen.board.node)
    frame = visit(record=tab.match.record(), embed="replay")
    send(frame, "goto", at=at, then=then)
    others = [visit(tab.platform.clipboard), visit(tab.platform.address().partition("&")[0]), frame]
    tab.reload()
    for opened in (tab, *others):
        assert (opened.window.screen.board.node.note.text, written(opened.match)) == ("Side", moves)


def captions(tab):
    """By the moves that lead to each."""
    found, screen = {}, tab.window.screen
    for node in list(screen.match.tree.root.walk()):
        screen.look_at(node)
        if caption := screen.fields["caption"]:
            found[" ".join(screen.match.line_to(node).moves)] = caption
    return found


def captioned_now(visit):
    tab = study(visit, "c2 e3 (f3) d2")
    tab.press("Publish")
    for place, caption in ((2, "Main"), (3, "Next"), (4, "Side")):
        tab.window.do(f"goto:{place}")
        tab.fill("caption", caption)
    return tab


def captioned_by_release_2(visit):
    tab = study(visit, "c2 e3 (f3) d2")
    tab.press("Publish")
    [key] = (key for key in visit.disk if ":about:" in key)
    old = {"figure 2 ": "Main", "figure 3 ": "Next", "figure 1 f3": "Side", "figure 9 ": "Gone"}
    about = json.loads(visit.disk[key]) | {k: {"caption": v, "alt": ""} for k, v in old.items()}
    visit.disk[key] = json.dumps(about)
    tab.reload()
    return tab


BEFORE = {"c2 e3": "Main", "c2 e3 d2": "Next", "c2 f3": "Side"}


@pytest.mark.parametrize("captioned", [captioned_now, captioned_by_release_2])
@pytest.mark.parametrize(
    ("place", "act", "after"),
    [
        (4, "Make this the main line", BEFORE),
        (2, "Delete from here", {"c2 f3": "Side"}),
        (2, "Replace this move", {"c2 e3": "Main", "c2 a1 d2": "Next", "c2 f3": "Side"}),
    ],
)
def test_a_caption_stays_with_its_node(visit, captioned, place, act, after):
    tab = captioned(visit)
    assert captions(tab) == BEFORE
    tab.window.do(f"goto:{place}")
    tab.press(LINE_MENU, act)
    tab.tap(*["a1"] * act.startswith("Replace"))
    assert captions(tab) == after
    tab.press("Undo")
    assert captions(tab) == BEFORE
    tab.press("Redo")
    tab.reload()
    assert captions(tab) == after


@pytest.mark.parametrize("captioned", [captioned_now, captioned_by_release_2])
def test_a_caption_is_no_comment_and_can_be_cleared_and_brought_back(visit, captioned):
    tab = captioned(visit)
    tab.window.do("goto:2")
    tab.press("Write")
    assert (tab.value("comment"), "Main" in tab.text("#moves")) == ("", False)
    tab.fill("comment", "Words")
    tab.press("Publish")
    tab.fill("caption", "")
    assert "Main" not in captions(visit(tab.platform.address())).values()
    tab.press("Undo")
    assert (tab.value("caption"), tab.match.notes[2].words) == ("Main", "Words")


@pytest.mark.parametrize("captioned", [captioned_now, captioned_by_release_2])
def test_an_edited_position_is_shown_with_its_caption(visit, captioned):
    tab = captioned(visit)
    tab.window.do("goto:2")
    tab.press("Dark", LINE_MENU, "Edit this position", "Use this position")
    assert (tab.played, tab.value("caption")) == (0, "Main")
    assert "Dark" in tab.texts("[aria-pressed=true]")
    assert captions(tab) == {"": "Main", "d2": "Next"}


def test_a_records_own_caption_stays_where_it_was_shown(visit):
    tab = study(visit, "c2 e3", '[Caption "Whole"]')
    tab.fill("comment", "Words")
    assert tab.match.tags["Caption"] == "Whole"
    tab.tap("a1")
    tab.reload()
    assert captions(tab) == {"c2 e3": "Whole"}


@pytest.mark.parametrize("act", ["Replace this move", "Delete from here"])
def test_undoing_what_made_a_study_of_a_game_leaves_no_study(visit, act):
    tab = analysed(visit)
    tab.press("Write")
    tab.fill("comment", "Before.")
    tab.press(LINE_MENU, act)
    tab.tap(*["a1"] * act.startswith("Replace"))
    tab.fill("comment", "After.")
    made = written(tab.match)
    for _ in range(2):
        tab.press("Undo", "Undo")
        tab.wait()
        assert [key for key in visit.disk if "study" in key] == []
        assert ("saved=" in tab.platform.address(), tab.match.end.note.text) == (True, "Before.")
        tab.press("Undo", "Redo", "Redo", "Redo")
        assert [written(parlour.load(text)) for text in visit.disk.records("study")] == [made]
    tab.press("Undo", "Undo")
    tab.fill("comment", "Still the game’s.")
    tab.reload()
    assert (tab.value("comment"), visit.disk.records("study")) == ("Still the game’s.", [])


# Face-down cards

GARDENS = parlour.load(
    '[Game "Evenglow"] [Deck "6 20 14 7 13 16"] [SeedCard "1"] plant:12:V0/H plant:12:L1/H '
    "draft:VL plant:6:L1/V2 plant:4:M/E"
)


def gives_away(tab):
    tab.wait()
    return bool(tab.platform.asked or tab.all(".lines li, .draft, .preview, [data-hand]"))


@pytest.mark.parametrize("page", ["analysis", "review", "studio"])
@pytest.mark.parametrize("moves", [0, 5])
def test_on_a_shared_screen_nothing_follows_from_a_card_until_it_is_asked_for(visit, page, moves):
    tab = visit(record=GARDENS.at(moves).record(), seats="human,human")
    tab.go(tab.window.screen.session.address(page=page))
    assert (tab.played, gives_away(tab)) == (moves, False)
    keys(tab, "Home", "End")
    assert not gives_away(tab)
    tab.press("Show the cards")
    assert gives_away(tab)


def test_a_side_line_that_used_the_card_is_covered_again_at_the_next_visit(visit):
    tab = visit(record=GARDENS.record(), seats="human,human")
    tab.press("More", "Analysis board", "Show the cards")
    tab.type("draft:VH")
    tab.reload()
    assert (tab.played, tab.all("#moves"), tab.platform.asked) == (5, [], [])


def test_against_a_bot_only_its_card_and_the_deck_are_asked_about(visit):
    tab = visit(record=GARDENS.record(), seats="bot1,human")
    tab.press("More", "Analysis board")
    assert (tab.controls("Show the cards"), gives_away(tab)) == ([], True)
    tab.press("Start")  # The bot's card here has been played since.
    assert not tab.controls("Show the cards")
    tab.press("Latest", LINE_MENU, "Edit this position", "Keep them hidden")
    tab.type("draft:VH", "plant:18:V0/H")
    assert (tab.played, tab.all(".lines li")) == (5, [])
    tab.press("Keep them hidden", "Publish")
    tab.window.do("publishing.set:detail:1")
    assert tab.controls("Show the cards")


def test_a_finished_game_has_nothing_to_hide(visit):
    tab = visit(record=f'[Ended "resign 1"] {GARDENS.record()}', seats="human,human")
    tab.press("Review")
    assert (tab.controls("Show the cards"), bool(tab.all("#moves"))) == ([], True)
