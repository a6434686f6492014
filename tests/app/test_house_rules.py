"""A person's house rules and a site's, and everything that they meet."""

import io
import json
import random
import zipfile

import pytest

import parlour
from parlour import games
from parlour.records import links, rules_file
from tests.app import rated
from tests.app.fakes import Disk
from tests.app.friends import EVL, invitation
from tests.release_2.support import send
from tests.support import fill_up, release_2

SITE = {"evl": {"Pieces": "24", "Capture": "across"}, "evenglow": {"Supply": "30"}}
STANDARD_HERE = "The standard rules apply here, not the house rules."


def rules(tab, *tags):
    return [tab.match.rule_tags[tag] for tag in tags]


def changes(tab):
    return tab.texts("#changes > .changes li")


def with_pieces(visit, pieces, **keys):
    tab = visit(page="rules", **keys)
    tab.fill("Pieces", str(pieces))
    return tab


def shared(tab):
    tab.press("Share")
    tab.wait(0)
    return tab.platform.clipboard


# The screen


def test_settings_leads_there_and_each_change_is_saved_shown_and_can_be_undone(visit):
    tab = visit(page="settings")
    tab.press("House rules", "Pieces each: one less", "Linked pairs too")
    tab.fill("Target", "1")
    tab.fill("Target", "12")
    assert changes(tab) == [
        "Pentagons to win 12 instead of 10",
        "Pieces each 27 instead of 28",
        "Which pairs capture Linked pairs too instead of Opposite sides only",
    ]
    tab.press("Undo")
    assert tab.value("Target") == "10"
    tab.reload()
    assert len(changes(tab)) == 2
    tab.press("Back")
    assert "House rules are in use for EVL." in tab.text()


def test_a_number_that_cannot_be_is_said_not_to_be_saved(visit):
    tab = with_pieces(visit, 99)
    assert tab.text(".notice") == 'Pieces each must be a whole number from 2 to 56, not "99".'
    assert (tab.value("Pieces"), visit.disk) == ("99", {})
    tab.press("Pieces each: one more")
    assert (tab.value("Pieces"), tab.all(".notice")) == ("29", [])


def test_every_part_of_an_edition_is_edited_by_taps(visit):
    tab = visit(page="rules", of="evenglow")
    tab.tap("shape:6666", "offset", "V:2", "V:0", "L:3", "L:2", "undo:1", "add:cards")
    tab.press("Top left: elderberry", "Next", "Bottom right: mandrake", "Close")
    tab.window.do("ask:seeds:1")
    tab.press("Its space: one more", "Top right: henbane", "Next", "Remove")
    tab.tap("used:0:1", "add:rivals")
    tab.press("Vine: one more", "Close", "4")
    tab.go(game="evenglow", seats="human")
    edition = tab.match.current.edition
    assert (edition.rows, edition.offset, edition.points) == ((6, 6, 6, 6), -1, (2, 2, 3))
    assert (edition.vine, edition.leaf) == ((1, 2, 3, 4), (0, 3))
    assert (edition.cards[0], edition.cards[21], edition.in_play[0]) == ("MHNL", "LHEM", 22)
    assert edition.seeds == ((11, "VHLH"), (13, "VNLH"), (17, "VELE"))
    assert (edition.rivals[3], rules(tab, "Rival")) == ((3, 3, 2, 2, 1, 1), ["4"])
    assert parlour.load(tab.match.record()).current == tab.match.current


def test_a_change_that_is_tapped_back_is_the_standard_again(visit):
    tab = visit(page="rules", of="evenglow")
    tab.tap("chaos:1", "L:0", "L:2")
    assert tab.platform.toasted.startswith("It needs a stem")
    tab.tap("L:0", "chaos:-1")
    tab.go(game="evenglow")
    assert tab.match.game.is_usual(tab.match.rule_tags)


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 13))]
)
def test_whatever_the_taps_make_can_be_played_to_its_end(visit, seed):
    luck, tab = random.Random(seed), visit(page="rules", of="evenglow")
    tab.tap(*["rows:-1"] * (seed % 5))
    for _ in range(40):
        scope = "dialog" if tab.all("dialog") else ".forms"
        tab.click(luck.choice(tab.all(f'{scope} button:not([aria-disabled="true"])')))
    tab.go(game="evenglow", seats=",".join(["human"] * (1 + seed % 4)))
    match = parlour.load(tab.match.record())
    while match.to_move:
        match.play(parlour.best_move(match, level=2))
    assert match.winners()


def test_two_tabs_each_keep_what_they_changed(visit):
    one, other = visit(page="rules"), visit(page="rules")
    one.fill("Pieces", "20")
    other.press("One link")
    one.wait()
    assert len(changes(one)) == len(changes(other)) == 2
    assert other.value("Pieces") == "20"


def test_in_a_full_store_they_apply_and_are_said_not_to_be_saved(visit):
    fill_up(visit.disk)
    tab = with_pieces(visit, 20)
    tab.reload()
    tab.go(game="evl")
    assert (rules(tab, "Pieces"), tab.warned) == (["20"], True)


def test_what_is_damaged_is_passed_over(visit):
    damaged = {"Edition": "x", "Components": "rows", "Supply": "20", "Rival": 2, "Deck": "1"}
    visit.disk["parlour:rules:evenglow"] = json.dumps(damaged)
    visit.disk["parlour:rules:replaced"] = '{"evenglow": 3}'
    assert changes(visit(page="rules")) == ["Tiles of each plant 20 instead of 36"]


# Where they apply


def test_the_first_that_speaks_decides(visit):
    visit.site_rules["evl"] = {
        "Target": "5",
        "Pieces": "24",
        "Capture": "across",
        "Corners": "open",
    }
    tab = with_pieces(visit, 20)
    tab.fill("Target", "6")
    tags = "Target", "Pieces", "Capture", "Corners"
    tab.go(game="evl", target=7)
    assert rules(tab, *tags) == ["7", "20", "across", "open"]
    tab.go(record='[Game "EVL"] [Target "8"]', target=7, corners="linked")
    assert rules(tab, *tags) == ["8", "20", "across", "linked"]
    tab.go(record='[Game "EVL"] [Format "1"]', target=7)
    assert rules(tab, *tags) == ["10", "28", "opposite", "linked"]


def test_a_persons_rules_touch_no_game_that_has_been_played_and_no_embed(visit):
    visit.site_rules.update(SITE)
    tab = with_pieces(visit, 20)
    tab.go(record='[Game "EVL"] c2')
    assert rules(tab, "Pieces") == ["24"]
    embed = visit(game="evl", embed="play")
    assert (rules(embed, "Pieces"), embed.all(".rules-note")) == (["24"], [])
    send(embed, {"parlour": 1, "type": "load", "record": '[Game "EVL"] c2'})
    assert (rules(embed, "Pieces"), embed.match.moves[0]) == (["24"], "c2")


def test_a_link_that_does_not_fit_them_opens_without_them(visit):
    tab = visit(page="rules", of="evenglow")
    tab.window.do("ask:cards:0")
    tab.press("Remove")
    tab.go(game="evenglow", deck="21 1")
    assert (rules(tab, "Edition"), tab.text(".rules-note")) == (["parlour-1"], STANDARD_HERE)


def test_set_up_starts_from_them_whatever_it_last_had_and_offers_the_standard(visit):
    tab = visit(page="setup", of="evl")
    tab.fill("Pieces", "9")
    tab.press("House rules, for every game")
    tab.fill("Pieces", "20")
    tab.press("Back", "Start the game")
    assert rules(tab, "Pieces") == ["20"]
    assert tab.text(".rules-note") == "This game has house rules, and is not rated."
    tab.back()
    tab.fill("Pieces", "28")
    tab.reload()
    assert tab.value("Pieces") == "28"
    tab.fill("Pieces", "21")
    tab.press("Standard rules", "Start the game")
    tab.tap("c2")
    assert (rules(tab, "Pieces"), tab.text(".rules-note")) == (["28"], STANDARD_HERE)
    assert tab.text(".saved").startswith("Rated.")


@pytest.mark.parametrize(
    "address",
    ["daily", "scenario=window-box", "page=learn&of=evl&n=1", "page=puzzles&of=evl&n=1"],
)
def test_what_keeps_the_standard_rules_says_so(visit, address):
    plain = visit(f"#{address}")
    assert not plain.all(".rules-note")
    visit.site_rules.update(SITE)
    tab = visit(f"#{address}")
    assert tab.match.rule_tags == plain.match.rule_tags
    assert tab.text(".rules-note").endswith("not the house rules.")


def test_play_uses_them_says_so_and_offers_the_last_level_played_unrated(visit):
    def poster():
        return json.loads(visit.disk["parlour:summary:next:evl"])["address"]

    tab = visit(game="evl", seats="human,bot2")
    rated.win(tab)
    rung, rating = poster(), rated.rating(tab)
    with_pieces(visit, 27)
    assert poster() == "#game=evl&seats=bot2,human" != rung
    tab.go(game="evl", seats="human,bot1.5")
    tab.tap("c2")
    assert poster() == "#game=evl&seats=bot1.5,human"
    tab.go("#")
    assert "House rules, unrated. Next you play White against level 1.5." in tab.text(".game-evl")
    tab.press("Play EVL")
    rated.win(tab)
    assert (rules(tab, "Pieces"), tab.match.winners(), rated.rating(tab)) == (["27"], [2], rating)
    tab.go(page="rules")
    tab.press("Use the standard rules")
    bot = links.read_fragment(rung)["seats"].removesuffix(",human")
    assert poster() == f"#game=evl&seats=human,{bot}"


def test_the_ladder_goes_on_under_the_standard_rules(visit):
    visit.site_rules.update(SITE)
    tab = visit(page="progress")
    assert "The rating keeps the standard rules" in tab.text()
    tab.press("Play a rated game")
    rated.win(tab)
    tab.click(tab.all("#status a.primary")[0])
    assert (rules(tab, "Pieces"), rated.rating(tab)[1]) == (["28"], 1)


def test_another_solo_rival_leaves_play_rated(visit):
    tab = visit(page="rules", of="evenglow")
    tab.press("Fierce", "Home")
    assert "House rules" not in tab.text()
    tab.press("Play Evenglow")
    assert (tab.window.screen.referee.stakes.rated, tab.all(".rules-note")) == (True, [])


def test_a_rematch_keeps_the_rules_of_its_game(visit):
    with_pieces(visit, 20)
    tab = visit(game="evl", seats="human,human")
    with_pieces(visit, 9)
    tab.press("More", "Resign", "Black resigns", "Rematch")
    assert rules(tab, "Pieces") == ["20"]


def test_a_guest_plays_by_the_hosts_rules_is_told_so_and_keeps_their_own(visit):
    host, guest = (with_pieces(visit, pieces, disk=Disk()) for pieces in (20, 9))
    host.go(**EVL)
    host.wait(1)
    guest.go(invitation(host))
    guest.wait(1)
    assert rules(host, "Pieces") == rules(guest, "Pieces") == ["20"]
    assert guest.text(".rules-note") == "This table has rules of its own, which More lists."
    guest.press("More", "Compare with my rules")
    assert guest.texts(".changes li") == ["Pieces each 20 instead of 9"]


# Sending them


def test_a_link_shows_what_it_would_change_asks_and_has_a_way_back(visit):
    link = shared(with_pieces(visit, 20, disk=Disk()))
    tab = with_pieces(visit, 9)
    tab.press("Evenglow")
    tab.tap("chaos:1")
    before = dict(visit.disk)
    tab.go(link)
    assert tab.texts(".changes li") == ["Pieces each 20 instead of 9"]
    tab.press("Keep mine")
    assert (tab.value("Pieces"), visit.disk) == ("9", before)
    tab.go(link)
    tab.press("Use these")
    tab.reload()
    assert tab.value("Pieces") == "20"
    assert visit.disk["parlour:rules:evenglow"] == before["parlour:rules:evenglow"]
    tab.go(link)
    tab.press("See my house rules", "Bring back my earlier rules")
    assert tab.value("Pieces") == "9"
    tab.go(link[:-6])
    assert tab.text("[role=alert]").startswith("These house rules cannot be read: this link is cut")


def test_the_file_gives_the_same_rules_on_this_site_and_on_a_plain_one(visit):
    visit.site_rules.update(SITE)
    tab = with_pieces(visit, 28)
    assert changes(tab) == ["Pieces each 28 instead of 24"]
    tab.press("Download")
    [text] = tab.platform.downloads.values()
    expected = SITE | {"evl": {"Pieces": "28", "Capture": "across"}}
    assert rules_file.read(text, games.find) == expected
    assert links.unpack(links.read_fragment(shared(tab).partition("#")[2])["r"]) == text
    tab.press("Use this site’s rules")
    tab.drop("rules.txt", text.replace("\n", "\r\n").encode("utf-8-sig"))
    tab.wait(0)
    tab.press("Use these")
    assert json.loads(visit.disk["parlour:rules:evl"]) == {"Pieces": "28"}
    tab.drop("bad.txt", b'[Game "EVL"]\n[Pieces "1"]')
    tab.wait(0)
    assert tab.text(".notice").startswith("bad.txt: line 2: Pieces must be")


def test_a_backup_brings_them_and_what_was_chosen_here_stays(visit):
    tab = with_pieces(visit, 20, disk=Disk())
    tab.press("One link")
    tab.window.do("back_up")
    other = with_pieces(visit, 9)
    other.go(page="games")
    other.drop("backup.zip", *tab.platform.downloads.values())
    other.wait(1)
    other.go(game="evl")
    assert rules(other, "Pieces", "Corners") == ["9", "open"]


def test_my_box_is_a_house_rule_until_another_edition_is_chosen(visit):
    box = release_2("store")["parlour:box:evenglow"]
    visit.disk["parlour:box:evenglow"] = box
    tab = visit(page="rules")
    tab.press("Use these")
    assert changes(tab) == ["Points for a Mix potion 4 instead of 2"]
    tab.press("Use the standard rules")
    tab.reload()
    assert changes(tab) == []
    assert json.loads(visit.disk["parlour:box:evenglow"])["tags"] == json.loads(box)["tags"]


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("house", [SITE, {"evl": SITE["evl"]}])
def test_import_takes_a_rules_file_for_no_game_and_leads_to_house_rules(visit, house, zipped):
    data = ("\ufeff" + rules_file.write(house, games.GAMES)).replace("\n", "\r\n").encode()
    if zipped:
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr("rules.txt", data)
        data = buffer.getvalue()
    tab = visit(page="games")
    tab.drop("rules", data)
    tab.wait()
    assert ("A rules file holds no games" in tab.text(), visit.disk.records()) == (True, [])
    tab.press("House rules", "Use these")
    assert tab.window.app.rules.in_force == house


@pytest.mark.parametrize("more", ['[Format "1"]', '[Seat1 "Ann"]', "c2"])
def test_import_still_takes_a_record_with_other_rules(visit, more):
    tab = visit(page="games")
    tab.drop("game.txt", f'[Game "EVL"] [Pieces "24"] {more}'.encode())
    tab.wait()
    assert len(visit.disk.records()) == 1
