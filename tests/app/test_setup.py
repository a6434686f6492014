"""Setting up a game."""

import pytest


def test_an_error_is_in_the_forms_words_and_goes_when_it_is_mended(visit):
    tab = visit(page="setup", of="evl")
    tab.fill("Target", "40")
    tab.press("Start the game")
    assert tab.text(".notice") == 'Pentagons to win must be a whole number from 1 to 18, not "40".'
    tab.fill("Target", "4")
    assert not tab.all(".notice")


def test_the_form_is_there_again_after_back_and_the_game_shows_its_rules(visit):
    tab = visit(page="setup", of="evl")
    tab.fill("Target", "4")
    tab.fill("name1", "Zoë")
    tab.press("Start the game", "More")
    assert "Pentagons to win4" in tab.texts(".rules div")[0].replace("\u00a0*", "")
    tab.back()
    assert (tab.value("Target"), tab.value("name1")) == ("4", "Zoë")


@pytest.mark.parametrize("game", ["evl", "evenglow"])
def test_unnamed_players_keep_their_numbers_whoever_starts(visit, game):
    tab = visit(page="setup", of=game)
    tab.window.do("set:seat2:human")
    tab.press("Player 2", "Start the game")
    assert tab.status.startswith("Player 2 to move.")


def test_a_rematch_does_not_swap_numbered_players(visit):
    tab = visit(game="evenglow", seats="human,human")
    tab.press("More", "Resign", "Player 1 resigns", "Rematch")
    assert tab.status.startswith("Player 2 to move.")


def test_two_players_are_never_called_the_same(visit):
    tab = visit(page="setup", of="evl")
    tab.window.do("set:seat2:human")
    tab.fill("name1", "Sam")
    tab.fill("name2", "sam ")
    tab.press("Start the game")
    assert tab.text(".notice") == "Two players have the same name."
    tab.go(game="evl", seats="human,human", seat1="Sam", seat2="Sam")
    tab.press("More", "Resign")
    assert tab.texts("dialog .menu button") == ["Sam (Black) resigns", "Sam (White) resigns"]


def test_the_family_game_does_not_ask_about_potions(visit):
    tab = visit(page="setup", of="evenglow")
    assert tab.all("#field-Potions")
    tab.press("Family: no potions")
    assert not tab.all("#field-Potions")


@pytest.mark.parametrize(("game", "tag"), [("evl", "Pieces"), ("evenglow", "Supply")])
def test_stand_ins_are_put_away_until_one_is_changed(visit, game, tag):
    tab = visit(page="setup", of=game)
    labels, usual = tab.texts("#stand-ins :is(.field, .setting) > span"), tab.value(tag)
    assert {label[-1] for label in labels} == {"*"}
    assert tab.text().count("*") == tab.text("#stand-ins").count("*") == len(labels) + 1
    assert not tab.all("#stand-ins[open], #stand-ins .badge")
    tab.fill(tag, "20")
    tab.reload()
    assert tab.text("#stand-ins[open] .badge") == "Changed"
    tab.fill(tag, usual)
    assert (len(tab.all("#stand-ins[open]")), tab.all("#stand-ins .badge")) == (1, [])
    tab.reload()
    assert not tab.all("#stand-ins[open]")


def test_a_solo_games_rival_is_not_put_away(visit):
    tab = visit(page="setup", of="evenglow")
    tab.press("Solo", "Keen")
    assert "Keen" not in tab.text("#stand-ins")
    assert not tab.all("#stand-ins[open]")
    tab.press("Start the game")
    assert tab.match.rule_tags["Rival"] == "2"


def test_the_relay_box_is_put_away_unless_it_has_been_changed(visit):
    tab = visit(page="settings")
    assert tab.all("#relays:not([open]) #field-relays")
    tab.fill("relays", "wss://one.example")
    tab.reload()
    tab.fill("relays", "")
    assert tab.all("#relays[open]")


def test_half_a_character_in_a_field_is_harmless(visit):
    tab = visit(page="setup", of="evl")
    tab.window.do("set:seat2:human")
    tab.fill("name1", "Ann\ud83d")
    tab.fill("Target", "\ud83d")
    tab.press("Start the game")
    assert tab.text(".notice").endswith('from 1 to 18, not "?".')
    tab.fill("Target", "4")
    tab.press("Start the game")
    assert tab.status.startswith("Ann? to move.")
