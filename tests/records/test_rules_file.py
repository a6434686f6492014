"""Rules files, and what they fill in."""

import random
import re

import markdown
import pytest

import parlour
from parlour import games
from parlour.api import load_under, new_under
from parlour.core.house import differences, filled
from parlour.records import links, rules_file
from parlour.site import cli

EVENGLOW = games.GAMES["evenglow"]
FILE = """\
[Game "EVL"]
[Pieces "24"]
[Capture "across"]

[Game "Evenglow"]
[Edition "first printing"]
[Components "points 2 2 5; supply 20"]
[Variant "family"]
"""


def read(text):
    return rules_file.read(text, games.find)


HOUSE = read(FILE)


def test_a_file_gives_each_games_tags_and_is_written_so_that_it_reads_back():
    assert HOUSE["evl"] == {"Pieces": "24", "Capture": "across"}
    assert list(HOUSE["evenglow"]) == ["Edition", "Components", "Variant"]
    assert read(rules_file.write(HOUSE, games.GAMES)) == HOUSE
    assert read("") == read("; Nothing yet.\n") == {}


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        re.sub('"(.*)"', "\u201c\\1\u201d", FILE).replace("s \u201c", "s\u00a0\u201c"),
        FILE.lower().replace("\n", " "),
        FILE.replace('"24"]', '"24"] ; as in the box\n% checked\n{twice} [Pieces "24"]'),
        f"Our club’s rules\n```\n{FILE}```\nHave fun",
        "".join(f"> {line}\n" for line in FILE.splitlines()),
        FILE.replace("\n\n", "\n----\n").replace('"EVL"]', '"EVL"] [Format "1"]'),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(saved):
    assert read(saved) == HOUSE


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('[Pieces "24"]', "line 1: Pieces needs a tag such as [Game"),
        ("Pieces = 24", 'line 1: "Pieces = 24" is not a tag'),
        ('\n[Game "Chess"]', 'line 2: Game "Chess" is not played here'),
        ('[Game "EVL"]\r\n[Pieces "99"]', "line 2: Pieces must be a whole number from 2 to 56"),
        ('[Game "EVL"]\n[Peices "9"]', "line 2: Peices is not a rule of EVL: a rules file can set"),
        ('[Game "EVL"]\n[Supply "9"]', "line 2: Supply is not a rule of EVL"),
        ('[Game "EVL"]\n[Pieces "9"]\n[pieces "8"]', "line 3: the tag Pieces is given twice"),
        ('[Game "EVL"]\n[Pieces "9"\n', 'line 2: [Pieces "9" is not a tag'),
        ('[Game "EVL"]\n\n1. c2', 'line 3: "1. c2" is not a tag'),
        ('[Game "EVL"]\n[Format "2"]', "line 2: Format 2 needs a newer Parlour"),
        (FILE + '[Game "evl"]', "line 9: EVL has a second Game tag"),
        (FILE + '[Deck "1 2"]', "line 9: Deck belongs to one game"),
        (FILE + '[Rival "4"]', "line 9: Rival must be 1, 2 or 3"),
        (FILE.replace("2 2 5", "2 2"), "line 7: Components: each of the three potions"),
        (FILE.replace("2 2 5", "2 " * 20_000), "line 7: Components may have at most 20,000"),
        ('[Game "Evenglow"]\n[Edition "mine"]', 'line 2: Edition "mine" is not built in'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, says):
    with pytest.raises(parlour.Error, match=re.escape(says)):
        read(text)


def test_they_fill_in_only_what_a_new_game_or_a_hand_written_record_leaves_out():
    for match in (
        new_under(HOUSE, "evl", None, {"pieces": 9}),
        load_under(HOUSE, '[Game "EVL"] [pieces "9"] c2'),
    ):
        assert (match.rule_tags["Pieces"], match.rule_tags["Capture"]) == ("9", "across")
        assert parlour.load(match.record()).rule_tags == match.rule_tags
    written = load_under(HOUSE, '[Game "EVL"] [format "1"] c2')
    assert written.rule_tags == parlour.new("evl").rule_tags


@pytest.mark.parametrize(
    ("options", "points", "supply"),
    [
        ({}, (2, 2, 5), "20"),
        ({"edition": "first printing", "supply": 9}, (2, 2, 5), "9"),
        ({"edition": "parlour-1"}, (1, 2, 3), "36"),
        ({"components": "stock 2"}, (1, 2, 3), "36"),
    ],
)
def test_an_edition_is_taken_whole_or_not_at_all(options, points, supply):
    match = new_under(HOUSE, "evenglow", 1, options)
    assert (match.current.edition.points, match.rule_tags["Supply"]) == (points, supply)
    assert match.rule_tags["Variant"] == "family"


def test_the_standard_components_under_another_name_are_still_standard():
    house = read('[Game "Evenglow"] [Edition "mine"] [Components "points 1 2 3"]')
    assert EVENGLOW.is_usual(new_under(house, "evenglow", 1, {}).rule_tags)


def test_the_differences_give_the_wanted_rules_over_any_others():
    luck = random.Random(1)
    editions = [{}, {"Components": "supply 20"}, {"Components": "stock 2; rivals 1:1:1:1:1:1"}]

    def any_rules():
        tags = luck.choice(editions) | luck.choice([{}, {"Supply": "20"}, {"Supply": "36"}])
        return tags | ({} if "rivals" in str(tags) else luck.choice([{}, {"Rival": "3"}]))

    for _ in range(100):
        wanted, bases = any_rules(), [any_rules(), {}]
        found = differences(EVENGLOW, wanted, *bases)
        for base in bases:
            got = EVENGLOW.house_values(filled(EVENGLOW, found, base))
            assert got == EVENGLOW.house_values(wanted)
        assert differences(EVENGLOW, wanted, wanted) == {}


POST = '```parlour\nkind: play\n[Game "EVL"]\n```\n\n```parlour\nkind: play\nsrc: {}\n```\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.txt").write_text(FILE, "utf-8-sig")
    (tmp_path / "written.txt").write_text(parlour.new("evl").record(), "utf-8")
    (tmp_path / "post.md").write_text(POST.format("written.txt"), "utf-8")
    return tmp_path


def pieces(html):
    packed = re.findall(r'<parlour-board src="[^#]*#r=([\w-]+)', html)
    return [parlour.load(links.unpack(text)).rule_tags["Pieces"] for text in packed]


def test_the_command_and_the_extension_fill_in_a_posts_blocks(folder, capsys):
    assert cli.main(["render", "post.md", "--base-url", "/p/", "--rules", "rules.txt"]) == 0
    settings = {"parlour": {"base_url": "/p/", "rules": "rules.txt"}}
    post = POST.format("written.txt")
    html = markdown.markdown(post, extensions=["parlour"], extension_configs=settings)
    assert pieces(capsys.readouterr().out) == pieces(html) == ["24", "28"]


def test_a_block_that_only_the_rules_file_spoils_says_so(folder, capsys):
    (folder / "rules.txt").write_text('[Game "EVL"] [Corners "open"]', "utf-8")
    (folder / "post.md").write_text('```parlour\n[Game "EVL"] a1 g4 a1 g4 a1-a2\n```', "utf-8")
    assert cli.main(["render", "post.md", "--rules", "rules.txt"]) == 1
    assert "line 1: under the rules file: line 2: a1-a2: " in capsys.readouterr().err
