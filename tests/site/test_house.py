"""A site that is built with a rules file. e2e/test_house_rules.py opens one."""

import json
import re
import string

import pytest
from selectolax.lexbor import LexborHTMLParser

from parlour.site import catalogues, cli, output, reference
from parlour.site.files import read_tree
from parlour.site.finishing import finished
from tests.support import FOLDER

RULES = """\
[Game "EVL"] [Target "7"] [Pieces "24"] [Corners "open"]
[Game "Evenglow"] [Edition "</script><b>"] [Supply "30"]
[Components "rows 6 6 6 7; points 2 2 5; seeds 3:VVVV"]
"""


@pytest.fixture(scope="module")
def plain():
    template = string.Template((FOLDER.parent / "index.html").read_text("utf-8"))
    facts = json.dumps({"version": "old", "files": {"app": "index.html"}, "sizes": {}})
    site = {"index.html": template.safe_substitute(build=facts), "sw.js": "\ncode\nmore"}
    site["parlour-board.js"] = ""
    return finished({path: text.encode() for path, text in site.items()}, {}, {})


@pytest.fixture
def build(plain, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "site", lambda: plain)
    monkeypatch.setattr(catalogues, "read_all", dict)

    def built(text):
        (tmp_path / "rules.txt").write_text(text, "utf-8")
        cli.main(["build", "out", "--rules", "rules.txt"])
        return read_tree(tmp_path / "out")

    return built


def texts(page, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(page).css(selector)]


def test_the_page_has_the_rules_and_a_version_that_the_service_worker_shares(build, plain):
    versions = {"old"}
    for pieces in ("24", "25"):
        site = build(RULES.replace("24", pieces))
        facts = json.loads(*texts(site["index.html"], "#build"))
        head, code = site["sw.js"].decode().split("\n", 1)
        listed = json.loads(head.removeprefix("const BUILD = ").removesuffix(";"))
        assert (facts["rules"]["evl"]["Pieces"], code) == (pieces, "code\nmore")
        assert facts["rules"]["evenglow"]["Edition"] == "</script><b>"
        assert {file["url"] for file in listed["files"]} == site.keys() - {"sw.js"}
        assert listed["version"] == facts["version"] not in versions
        versions.add(facts["version"])
    assert len(texts(site["index.html"], "#app, #boot")) == 2
    assert texts(site["index.html"], "#app .next a") == ["House rules, unrated."] * 2
    assert build("; No changes.") == plain


def test_the_rules_pages_give_the_sites_values(build):
    site = build(RULES)
    evl, evenglow = (texts(site[f"rules/{key}.html"], "main")[0] for key in ("evl", "evenglow"))
    for said in ("hold 7 of them", "House rule Each side has 24 pieces.", "have one link each"):
        assert said in evl
    assert not re.search("hold 10|28 pieces", evl)
    assert all("standard rules" in c for c in texts(site["rules/evl.html"], "figcaption"))
    for said in ("of 25 spaces", "6, 6, 6 and 7", "has 30 tiles", "Mix 2 and Change 5"):
        assert said in evenglow
    assert len(texts(site["rules/evenglow.html"], ".printed-seeds > div")) == 1
    assert "House rule Each side has 24 pieces." in texts(site["rules/stand-ins.html"], "td")


def test_each_stand_in_leads_to_its_control_or_says_that_it_has_none(plain, visit):
    for path, rows in (("evl", ".stand-in"), ("evenglow", ".stand-in"), ("stand-ins", "tbody tr")):
        for row in LexborHTMLParser(plain[f"rules/{path}.html"]).css(rows):
            if link := row.css_first("a"):
                address = link.attributes["href"].removeprefix(reference.APP)
                assert visit(address).all(
                    f"#rule-{address.partition('rule=')[2]}:is(.sought, [open])"
                )
            else:
                assert row.text().endswith("Cannot be changed.")


@pytest.mark.parametrize("command", ["build out", "serve --port 0", "render rules.txt"])
def test_a_bad_file_stops_the_command_before_anything_is_written(build, tmp_path, capsys, command):
    (tmp_path / "rules.txt").write_text(RULES.replace("30", "3"), "utf-8")
    for file, says in (("rules.txt", "line 2: Supply must be"), ("none.txt", "No such file")):
        assert cli.main([*command.split(), "--rules", file]) == 1
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        assert err.startswith(f"parlour: {file}: {says}")
    assert not (tmp_path / "out").exists()
