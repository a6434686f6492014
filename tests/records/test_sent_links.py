"""Links as sentences, chat apps and mail deliver them: opened, and pasted."""

import html
import textwrap
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parlour
from parlour.app.addresses import PAGE_KEY
from parlour.app.distant.invitation import Invitation, pack_key
from parlour.records import links
from parlour.records.limits import MAX_RECORDS
from tests.app.fakes import BASE_URL
from tests.support import FOLDER

RECORD = parlour.load('[Game "EVL"] [Seat1 "Zoë"] 1. c2 {Good :)} e3 (1... d3) 2. c2').record()
PACKED = links.pack(RECORD)
INVITATION = Invitation("ab" * 32, "fe" * 32, "human,friend", "wss://a.invalid", PACKED)
INVITED = links.read_fragment(INVITATION.fragment())
ADDRESSES = {
    "packed": {"r": PACKED},
    "at a move": {"r": PACKED, "at": "1"},
    "a side line": {"page": "analysis", "r": PACKED, "at": "1", "then": "d3 c2"},
    "unpacked": {"record": RECORD},
    "a day": {"daily": "2026-12-20"},
    "a puzzle": {"page": "puzzles", "of": "evl", "n": "3"},
    "a new game": {"game": "evl", "seats": "human,human"},
    "an option": {"game": "evl", "seats": "human,bot3", "capture": "across"},
    "saved": {"saved": "c8be8781"},
    "an invitation": INVITED,
    "a seat": links.read_fragment(INVITATION.fragment(key=pack_key("ff" * 32))),
    "mail": links.read_fragment(INVITATION.fragment(mail=links.pack("[]"))),
}
every_address = pytest.mark.parametrize("address", ADDRESSES.values(), ids=ADDRESSES)

ENDINGS = [
    *(")", ").", ")?", "]", "%22", "%E2%80%9D.", "_", "%20any%20good?", "&", "&fbclid=Ab1."),
    *("?utm_source=chat&utm_medium=a%20b", ").&gclid=1", "&_=_", ":~:text=Your%20turn"),
]
MESSAGES = [
    *("{}", "{} any good?", "(see {}).", "<{}>", '"{}"', "'{}'", "“{}”", "`{}`", "_{}_ 2 go"),
    *("[Game 3]({0})", "[{0}]({0})", "[{0:.45}…]({0}).", "<{0}|{0}>", "{0}<{0}>", "{}, and then"),
    *("{}\nThanks", "{}\nthanks", "{}\n\n-- \nAnn", "{}\n12:03", "Q&A #1 [game night] {} see Q&A"),
    *("> {}\n> Bye", "{}\r\n2 more to come"),
]


def url(address):
    return BASE_URL + links.fragment(**address)


@every_address
def test_opening_forgives_what_follows_a_link(address):
    clean = links.fragment(**address)
    sent = [clean + ending for ending in ENDINGS]
    sent += [html.escape(clean), html.escape(html.escape(clean)), "#" + quote(clean[1:])]
    assert [text for text in sent if links.read_fragment(text) != address] == []


@pytest.mark.parametrize("ending", [*".,;:!?*/", "...", "%E2%80%A6", "%E3%80%82", "%3E"])
def test_punctuation_after_a_word_or_a_number_is_dropped(ending):
    for clean in ("#daily=2026-12-20", "#daily", "#game=evl", f"#r={PACKED}&at=1", f"#r={PACKED}"):
        assert links.read_fragment(clean + ending) == links.read_fragment(clean)


@pytest.mark.parametrize("ending", [".", "-", "%E2%80%94"])
def test_a_day_and_the_built_in_edition_end_in_a_digit(ending):
    for clean in ("#daily=2026-12-20", "#game=evenglow&edition=parlour-1"):
        assert links.read_fragment(clean + ending) == links.read_fragment(clean)


@pytest.mark.parametrize("ending", [".", ",", ").", "%20any%20good?"])
def test_a_link_to_a_side_line_opens_at_the_end_of_a_sentence(visit, ending):
    link = f"#r={PACKED}&at=1&then=d3"
    assert visit(link + ending).status == visit(link).status


@every_address
def test_a_link_is_found_in_a_message(address):
    link = url(address)
    sent = [message.format(link) for message in MESSAGES]
    sent += [link.replace("#", "%23"), link.replace("_", r"\_").replace("&", r"\&")]
    sent += [f'<a href="{html.escape(link)}">{link[:45]}…</a>', html.escape(f"<{link}>")]
    sent += [f"https://redirect.invalid/?url={quote(link, safe='')}&data=05", "\u200b".join(link)]
    assert [text for text in sent if links.addresses_in(text) != [address]] == []


@every_address
@pytest.mark.parametrize("quoting", ["", "> "])
def test_a_link_is_found_wherever_mail_wraps_it(address, quoting):
    link = url(address)
    wrapped = (textwrap.wrap(link, width, break_on_hyphens=False) for width in range(30, 90))
    sent = [textwrap.indent("\n".join([*lines, "Thanks"]), quoting) for lines in wrapped]
    assert [text for text in sent if links.addresses_in(text) != [address]] == []


@pytest.mark.parametrize("between", ["\n", " ", " and\n\n2. ", ","])
def test_every_link_is_found_in_order(between):
    addresses = list(ADDRESSES.values())
    assert links.addresses_in(between.join(map(url, addresses))) == addresses


@pytest.mark.parametrize(
    "text",
    [
        "My #daily walk, at https://example.org/a.pdf#page=3 and https://example.org/#top",
        f'[Game "EVL"] c2 {{From {BASE_URL}#r={PACKED}}}',
        f"[Game EVL] c2 {{{BASE_URL}#game=evl}}",
        f"Played at {BASE_URL}#game=evl\n{RECORD}",
        f"{BASE_URL}#fbclid=Ab1",
    ],
)
def test_a_record_or_another_sites_link_gives_no_address(text):
    assert (links.addresses_in(text), links.address_in(text)) == ([], None)


def test_a_damaged_link_spoils_no_other():
    damaged, whole = links.addresses_in(f"{BASE_URL}#record=%5BGame%C3\n{BASE_URL}#daily")
    assert whole == {"daily": ""}
    with pytest.raises(parlour.BadRecord, match="cut short"):
        links.record_in(damaged)


def test_too_many_links_are_refused():
    with pytest.raises(parlour.BadRecord, match="10,000 links"):
        links.addresses_in("#r=1\n" * (MAX_RECORDS + 1))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("seat1", name) for name in ("Sam Jr.", "Ann (2)", "Ann :)", "Who?", "Mary Ann")),
        *(("then", moves) for moves in ("d2!", "d2 pass", "draft:VH done", "d2 (e2)")),
        *(("record", '[Game "EVL"]' + moves) for moves in ("", " c2?", " c2 {:)} (d2)", " c2 1-0")),
        ("record", '[Game "EVL"] [Title "a]"] c2 (d2 was better) ; so it goes :)'),
        ("position", "-,-/-,- ....../...... w"),
        ("held1", "undo chaos*"),
        ("deck", "1 2 3"),
        ("goal", "win 2"),
        ("seats", "human, bot3"),
        ("relay", "wss://a.invalid wss://b.invalid/"),
        ("target", "1.5"),
    ],
)
def test_a_value_keeps_what_is_its_own(key, value):
    typed = f"#game=evl&{key}={quote(value, safe='()!?*.,:')}"
    address = {"game": "evl", key: value}
    assert (links.read_fragment(typed), links.addresses_in(BASE_URL + typed)) == (
        address,
        [address],
    )


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ('#record=[Game "EVL"] 1. c2 e3&at=1. Bye', {"record": '[Game "EVL"] 1. c2 e3', "at": "1"}),
        (f"#r={PACKED}&then=d2 d3 any good?", {"r": PACKED, "then": "d2 d3"}),
        (f"#r={PACKED[:9]} {PACKED[9:30]}\n\n{PACKED[30:]}&at=1", {"r": PACKED, "at": "1"}),
        ("(#game=evl&seat1=Ann(2))", {"game": "evl", "seat1": "Ann(2)"}),
        ("#game=evenglow&seats=human, bot3 ok?", {"game": "evenglow", "seats": "human, bot3"}),
        ("#daily", {"daily": ""}),
    ],
)
def test_a_link_typed_by_hand(text, address):
    assert links.addresses_in(text) == [address]


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_name_comes_back_from_a_link_in_a_sentence(name):
    address = {"game": "evl", "seat1": name}
    assert links.addresses_in(f"Play ({url(address)}), if you like") == [address]


def test_words_after_an_invitation_do_not_make_it_another_table():
    for start in (PACKED + "thanks", PACKED + "-", PACKED[:-1]):
        assert Invitation.read(INVITED | {"start": start}, BASE_URL) == INVITATION


def test_the_window_opens_what_was_meant_and_names_a_mistyped_option(visit):
    assert visit("#fbclid=Ab1&utm_source=x").text("h1") == "Parlour"
    assert visit("#game=evl&fbclid=Ab1").played == 0
    assert visit(f"#r={PACKED}&amp;at=1.").played == 1
    assert visit("#game=evl&amp;theme=dark).").platform.theme == "dark"
    assert visit("#daily=2026-12-20.").played == 0
    assert 'no option "targt"' in visit("#game=evl&targt=3&fbclid=Ab1").text(".problem")


def test_half_a_character_in_a_link_is_harmless(visit):
    assert links.fragment(seat1="A\ud800") == "#seat1=A%3F"
    assert visit("#game=evl&seats=human,human&seat1=A\ud800").status.startswith("A? to move")
    assert "damaged" in visit("#game=evl&seat1=%ED%A0%80").text(".problem")
    assert "is not played here" in visit("#game=A\ud800").text(".problem")


def test_the_scripts_that_run_before_python_read_an_address_as_it_does():
    scripts = FOLDER.parent / "static" / "js"
    assert f"/{PAGE_KEY}/g" in (scripts / "theme.js").read_text("utf-8")
    assert f"/^({links.TRACKING})$/" in (scripts / "posters.js").read_text("utf-8")
