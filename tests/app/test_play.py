"""The play screen."""

import re

import pytest

import parlour
from parlour.coach import jobs
from tests.support import EMPTY_BOARD, NOTATION, cases, garden

GAME = parlour.load(cases("games")[0]["record"])
TWO_PEOPLE = {"game": "evl", "seats": "human,human"}
AGAINST_BOT = {"game": "evl", "seats": "human,bot1"}


def stored(tab):
    return [parlour.load(text) for text in tab.browser.disk.records()]


def test_the_bot_answers_and_each_move_is_saved_and_announced(visit):
    tab = visit(**AGAINST_BOT)
    tab.tap("c2")
    assert (tab.status, stored(tab)[0].moves) == ("Novice bot is thinking…", ["c2"])
    tab.wait()
    assert (tab.played, len(stored(tab)[0].moves), len(tab.all("#moves button"))) == (2, 2, 2)
    assert tab.platform.said[0] == "You placed on c2."
    assert tab.platform.said[1].endswith("Your turn.")


def test_undo_or_a_new_game_while_the_bot_thinks_and_undo_after_its_reply(visit):
    tab = visit(**AGAINST_BOT)
    tab.tap("c2")
    tab.wait(0.1)
    tab.press("Undo", "Take it back")
    tab.tap("e3")
    tab.go(**AGAINST_BOT)
    tab.tap("a1")
    tab.wait()
    assert [(game.moves[0], len(game.moves)) for game in stored(tab)] == [("e3", 1), ("a1", 2)]
    tab.back()
    tab.wait()
    assert tab.played == 2
    tab.press("Undo")
    tab.wait()
    assert (tab.played, tab.match.tags["Assisted"]) == (0, "yes")
    assert tab.status.startswith("Your turn.")


def test_a_move_lands_while_the_player_looks_back_and_leaves_them_there(visit):
    tab = visit(**AGAINST_BOT)
    tab.tap("c2")
    tab.wait(0.1)
    tab.press("Start")
    tab.wait()
    assert (tab.played, tab.match.end.ply) == (0, 2)


def test_a_lost_worker_is_reported_in_place_of_thinking(visit):
    tab = visit(**AGAINST_BOT)
    tab.platform.broken = True
    tab.tap("c2")
    tab.wait()
    assert tab.status == "Novice bot could not move. The bot stopped answering."
    tab.platform.broken = False
    tab.press("Try again")
    tab.wait()
    assert tab.played == 2


def test_a_hint_is_drawn_and_can_be_played(visit):
    tab = visit(**TWO_PEOPLE)
    tab.press("Hint")
    assert tab.status == "Looking for a hint…"
    tab.wait()
    hint = tab.status.partition("Play ")[2].partition(".")[0]
    tab.tap("play")
    assert (stored(tab)[0].moves, stored(tab)[0].tags["Assisted"]) == ([hint], "yes")


def test_a_refusal_is_not_taken_for_the_hint(visit):
    tab = visit(**TWO_PEOPLE)
    tab.press("Hint")
    tab.wait()
    tab.type("z9")
    assert tab.status.startswith("z9: ")


def test_a_tap_withdraws_a_hint_that_has_not_come(visit):
    tab = visit(record='[Game "EVL"] d2 a1 d2 a1', seats="human,human")
    tab.press("Hint")
    tab.tap("d2", "d3")
    tab.wait()
    tab.tap("d3")
    assert (tab.match.moves[-1], "Assisted" in tab.match.tags) == ("d2-d3", False)


@pytest.mark.parametrize("names", [["Hint"], ["Undo"], ["More", "Resign", "Black resigns"]])
def test_a_refusal_does_not_outlive_its_moment(visit, names):
    tab = visit(**TWO_PEOPLE)
    tab.type("c2", "c2")
    assert (tab.status, tab.value("move")) == ("White to move. c2: Black controls c2.", "c2")
    tab.press(*names)
    tab.wait()
    assert not tab.all(".refusal")


def test_the_overlay_and_the_live_evaluation(visit):
    tab = visit(record=GAME.at(14).record(), seats="human,human")
    tab.press("More", "Show reach and 3-stacks in danger", "More", "Live evaluation")
    tab.wait()
    black, white = (int(text.split()[1][:-1]) for text in tab.texts(".evaluation span"))
    assert (black + white, len(tab.all(".influence"))) == (100, 1)


@pytest.mark.parametrize(
    ("names", "result"),
    [
        (["Resign", "Black resigns"], "Black resigned. White won."),
        (["Offer a draw", "We agree"], "Drawn by agreement."),
    ],
)
def test_an_ending_is_saved_and_can_be_undone(visit, names, result):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2")
    tab.press("More", *names)
    tab.reload()
    assert tab.status == result
    tab.press("Undo")
    assert (tab.played, stored(tab)[0].to_move) == (1, 2)


@pytest.mark.parametrize(("leader", "winners"), [("w", None), ("b", [1, 2])])
def test_a_bot_answers_an_offer_before_it_moves(visit, leader, winners):
    tab = visit(**AGAINST_BOT, position=f"{EMPTY_BOARD} {leader * 6}/{leader * 3}.../...... b")
    tab.tap("a1")
    tab.press("More", "Offer a draw", "Offer the draw")
    tab.wait()
    assert (tab.match.winners(), tab.played) == (winners, 1 if winners else 2)
    assert ("declines" in tab.platform.toasted) == (winners is None)


@pytest.mark.parametrize("question", ["Offer a draw", "Resign"])
def test_a_question_closes_when_the_game_ends_and_undo_does_not_ask_it_again(visit, question):
    position = "-,-,-,-,-,-,-/-,-,w,-,-,-,-/-,-,-,ww,-,-,-/-,-,-,-,-,-,- ....../....../...... b"
    tab = visit(game="evl", seats="human,bot2", target=1, position=position)
    tab.tap("g1")
    tab.press("More", question)
    tab.wait()
    assert tab.status == "Casual bot won 2–0. The race was to one pentagon."
    assert tab.window.key("ArrowRight")
    tab.press("Undo")
    assert (tab.played, tab.all("dialog")) == (0, [])


def test_a_move_at_a_linked_position_starts_a_game_of_its_own(visit):
    tab = visit(record=GAME.record(), at=2, seats="human,human")
    tab.tap("g4")
    assert [game.moves for game in stored(tab)] == [GAME.moves, [*GAME.moves[:2], "g4"]]


def test_side_lines_are_kept_and_shown_beside_their_move(visit):
    tab = visit(record='[Game "EVL"] c2 {Usual.} (d2 e3)', seats="human,human")
    assert tab.texts(".remark, .side-line") == ["c2 Usual.", "1.d2 e3"]
    tab.tap("e3")
    assert stored(tab)[0].variations(0)[0].moves == ["d2", "e3"]


def test_someone_called_you_is_not_spoken_to_as_you(visit):
    assert visit(**TWO_PEOPLE, seat1="You").status.startswith("You to move.")


def test_the_bot_plays_the_same_whatever_the_hidden_cards(visit):
    replies = []
    for deck in ("1 2 3 4 5 6", "1 9 20 6 5 3"):
        start = parlour.new("evenglow", deck=deck, seed_card=1, id="same", bot1=2)
        tab = visit(record=start.record() + "plant:12:V0/H plant:12:L0/H")
        tab.wait()
        replies.append(tab.match.moves)
    assert replies[0] == replies[1]
    assert len(replies[0]) == 4


def test_a_rematch_changes_seats(visit):
    tab = finished(visit)
    tab.press("Rematch")
    assert (tab.match.level(1), tab.match.level(2)) == (1, None)


def test_a_hint_comes_at_once_and_then_improves_until_the_player_acts(visit):
    tab = visit(record=GAME.at(14).record(), seats="human,human")
    tab.press("Hint")
    tab.wait(0.3)
    assert (tab.status[:5], len(tab.all("#progress-hint"))) == ("Hint:", 1)
    tab.wait()
    assert ([job["effort"] for job in tab.platform.asked], tab.all("progress")) == ([0, 1, 2], [])


def test_evenglow_speaks_in_words_and_pictures_unless_notation_is_asked_for(visit):
    game = parlour.load(cases("games")[13]["record"])
    tab = visit(record=game.at(game.parts()[40].start).record(), seats="human,bot1,bot1,bot1")
    tab.wait(10)
    tab.press("Moves", "Hint")
    tab.wait()
    assert re.match(
        r"Hint: (Changed on a deeper look\. )?(Keep \w.*\. )?(Plant on \d+|Drink|Swap|Change)",
        tab.status,
    )
    assert not NOTATION.search(tab.platform.html + " ".join(tab.platform.said))
    tab.press("More", "Settings")
    tab.window.do("set:notation:True")
    tab.press("Back")
    assert game.moves[4] in tab.text("#moves")


def finished(visit):
    won = GAME.at(GAME.end.ply)
    won.tags["Bot2"] = "1"
    return visit(record=won.record() + "{Well played.} (a2)")


def test_undo_is_off_while_an_earlier_move_is_shown(visit):
    tab = finished(visit)
    tab.window.do("goto:5")
    assert not tab.controls("Undo")


def test_redo_brings_back_all_that_undo_took_even_after_a_reload(visit):
    tab = finished(visit)
    record = tab.match.record()
    tab.press("Undo", "Undo")
    tab.reload()
    tab.press("Redo")
    assert (tab.played, tab.match.tags["Assisted"]) == (GAME.end.ply - 1, "yes")
    tab.press("Redo")
    assert (visit.disk.records(), tab.controls("Redo")) == ([record], [])


def test_redo_restores_an_ending_and_lasts_while_the_same_moves_are_played(visit):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2", "e3")
    tab.press("More", "Resign", "Black resigns", "Undo", "Undo", "Undo")
    tab.tap("c2")
    tab.press("Redo")
    assert tab.status == "Black resigned. White won."


def test_another_move_after_undo_puts_the_finished_game_in_the_bin(visit):
    tab = finished(visit)
    record = tab.match.record()
    tab.press("Undo")
    tab.type(tab.match.legal_moves()[0])
    assert (tab.controls("Redo"), "in the bin" in tab.platform.toasted) == ([], True)
    tab.go(page="games")
    tab.press("Bin", "Restore: You v Novice bot")
    assert (len(visit.disk.records()), record in visit.disk.records()) == (2, True)


@pytest.mark.parametrize("seats", ["human,bot6", "bot6,human"])
@pytest.mark.parametrize("moves", ["", "d2", "d2 a1 d2 g1 d2 a4"])
def test_a_bot_declines_an_early_draw_with_either_colour(visit, monkeypatch, seats, moves):
    def advise(match, **terms):
        """The bot gives itself no chance."""
        found = yield from usual(match, **terms)
        return found | {"value": float(not match.level(match.to_move))}

    usual = jobs.advise
    monkeypatch.setattr(jobs, "advise", advise)
    tab = visit(record=f'[Game "EVL"] {moves}', seats=seats)
    tab.press("More", "Offer a draw", "Offer the draw")
    tab.wait()
    assert (tab.match.winners(), tab.platform.toasted) == (
        None,
        "The bot declines the draw: it is too early.",
    )


def test_settings_lead_back_to_the_game_and_the_overlay_outlasts_a_reload(visit):
    tab = visit(**TWO_PEOPLE)
    tab.tap("c2")
    tab.press("More", "Show reach and 3-stacks in danger", "More", "Settings")
    tab.reload()
    tab.press("Back")
    assert (tab.played, len(tab.all(".influence"))) == (1, 1)


def test_a_hint_does_not_name_its_cell_twice(visit):
    tab = visit(**TWO_PEOPLE)
    tab.press("Hint")
    tab.wait()
    assert tab.status.count(tab.status.split()[1]) == 1


def test_a_new_version_is_announced_above_the_games(visit):
    tab = visit()
    tab.platform.offline = "update"
    tab.window.app.redraw()
    assert tab.texts("main > *")[0].startswith("A new version is ready.")


def test_a_setting_changed_in_another_tab_applies_to_the_move_in_hand(visit):
    tab, other = visit(record='[Game "EVL"] d2 a1 d2 a1', seats="human,human"), visit()
    tab.window.drag("d2", "d3")
    other.window.app.change_setting("confirm", True)
    tab.wait()
    tab.tap("d3", "g4")
    assert (tab.match.moves[4:], tab.status) == (
        ["d2-d3"],
        "White to move. Tap g4 again to put a piece there.",
    )


def test_the_move_list_and_the_title_follow_another_tab(visit):
    tab, other = visit(game="evenglow", seats="human", seed_card=1), visit(page="settings")
    tab.tap("1m12", "end")
    tab.press("Moves")
    other.window.do("set:notation:True")
    other.window.app.library.set_about(tab.window.screen.session.entry.name, {"name": "Mine"})
    tab.wait()
    assert (tab.texts("#moves button"), tab.text("h1")) == (tab.match.moves, "Mine")


def test_the_relay_list_follows_another_tab_but_not_over_what_is_being_typed(visit):
    tab, other = visit(page="settings"), visit(page="settings")
    other.fill("relays", "wss://one.example, wss://two.example")
    tab.wait()
    assert tab.value("relays") == "wss://one.example\nwss://two.example"
    assert other.value("relays") == "wss://one.example, wss://two.example"
    tab.fill("relays", "ws")
    other.window.do("set:sounds:True")
    tab.wait()
    assert (tab.value("relays"), len(tab.all(".notice"))) == ("ws", 1)


def test_a_tab_that_wakes_reads_the_settings_again(visit):
    tab = visit()
    visit.disk["parlour:settings"] = '{"theme": "dark"}'
    tab.window.woke()
    assert tab.platform.theme == "dark"


def test_live_evaluation_outlasts_a_reload_and_asks_before_it_helps_another_game(visit):
    tab = visit(**TWO_PEOPLE)
    tab.press("More", "Live evaluation")
    tab.reload()
    tab.wait()
    assert len(tab.all(".evaluation")) == 1
    tab.go(**TWO_PEOPLE)
    tab.tap("c2")
    tab.wait()
    assert (tab.all(".evaluation"), "Assisted" in tab.match.tags) == ([], False)
    assert "would mark this game as played with help" in tab.text()
    tab.press("Show it")
    tab.wait()
    assert (len(tab.all(".evaluation")), stored(tab)[0].tags["Assisted"]) == (1, "yes")
    tab.go(game="evenglow")
    assert not tab.controls("Show it")
    tab.go(**TWO_PEOPLE)
    tab.press("Switch it off")
    tab.reload()
    assert not tab.controls("Show it")


def test_an_evaluation_that_fails_is_tried_again_only_after_a_move(visit):
    tab = visit(**TWO_PEOPLE)
    tab.platform.broken = True
    tab.press("More", "Live evaluation")
    tab.wait()
    assert (len(tab.platform.asked), tab.platform.toasted) == (1, "The bot stopped answering.")
    tab.platform.broken = False
    tab.tap("c2")
    tab.wait()
    assert len(tab.all(".evaluation")) == 1


@pytest.mark.parametrize(("undos", "binned"), [(1, False), (2, True)])
def test_a_resignation_goes_to_the_bin_only_with_moves_that_were_undone(visit, undos, binned):
    tab = visit(**AGAINST_BOT)
    tab.tap("c2")
    tab.press("More", "Resign", "Resign", *["Undo"] * undos)
    tab.tap(*["e3"] * binned)
    tab.wait()
    assert (tab.played, "in the bin" in tab.platform.toasted) == (2, binned)
    assert len(visit.disk.records("bin")) == binned


def test_a_comment_on_the_first_move_of_a_replaced_part_goes_to_the_bin(visit):
    start = parlour.new("evenglow", players=1, deck="15 1", moon1=garden({}))
    tab = visit(record=start.record() + "draft:NM {Mine.} plant:12:N/M")
    tab.press("Undo")
    tab.tap("spin", "keep:1", "1m12", "end")
    assert "Mine." in "".join(visit.disk.records("bin"))
