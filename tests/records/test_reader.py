"""Records as people really send them."""

import contextlib
import gc
import html
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parlour
from parlour.core.note import Note
from parlour.core.tree import MAX_MOVES
from parlour.records import collection, scanner
from parlour.records.limits import MAX_BYTES
from tests.support import cases, played

EVL, EVENGLOW = (parlour.load(cases("games")[n]["record"]).record() for n in (0, 11))
FROM_POSITION = parlour.load(EVL).onward(20).record()
HEAD = '[Game "EVL"]\n\n'


def moves_only(change):
    return lambda text: "\n\n".join([text.split("\n\n")[0], change(text.split("\n\n")[1])])


def swap(old, new):
    return lambda text: text.replace(old, new)


MANGLINGS = {
    "old Mac line ends": swap("\n", "\r"),
    "Unicode line ends": swap("\n", "\u2028"),
    "double spacing": swap("\n", "\n\n"),
    "tabs": swap(" ", "\t"),
    "thin spaces": swap(" ", "\u202f"),
    "zero-width marks": lambda text: "\u200b".join(text),
    "direction marks": lambda text: "\u202a" + text.replace("\n", "\u200e\n"),
    "wide characters": lambda text: "".join(
        chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text
    ),
    "German quotes": lambda text: text.replace(' "', " \u201e").replace('"]', "\u201c]"),
    "French quotes": lambda text: text.replace(' "', " \u00ab\u00a0").replace(
        '"]', "\u00a0\u00bb]"
    ),
    "inch marks": swap('"]', "\u2033]"),
    "single quotes": swap('"', "'"),
    "em dashes": swap("-", "\u2014"),
    "minus signs": swap("-", "\u2212"),
    "ellipses": swap("...", "\u2026"),
    "capitals": str.upper,
    "quoted in a reply": lambda text: (
        "On Friday, you wrote:\n" + textwrap.indent(text, "> > ", bool)
    ),
    "wrapped by mail": lambda text: textwrap.fill(text, 40, break_long_words=False),
    "a signature": lambda text: text + "\n-- \nSee you on Friday\n",
    "sent from a phone": lambda text: text + "\nSent from my phone",
    "a fence and chatter": lambda text: f"Look:\n```pgn\n{text}```\nWhat do you think?",
    "a chat time stamp": lambda text: "[12:03, 25/12/2026] Me: " + text,
    "backticks": lambda text: f"`{text.strip()}`",
    "escaped HTML": lambda text: "<p>" + html.escape(text).replace("\n", "<br />\n") + "</p>",
    "escaped Markdown": lambda text: text.replace("[", "\\[").replace("]", "\\]"),
    "spaced dashes": moves_only(swap("-", " - ")),
    "arrows": moves_only(swap("-", "\u2192")),
    "typed arrows": moves_only(swap("-", "->")),
    "x for a capture": moves_only(swap("-", "x")),
    "a space after colons": moves_only(swap(":", ": ")),
    "bracketed numbers": moves_only(swap(". ", ") ")),
    "dotted numbers": moves_only(swap(". ", "... ")),
    "bullets": moves_only(swap("\n", "\n- ")),
    "semicolons": moves_only(swap("\n", "; ")),
    "check signs": moves_only(swap("\n", "+\n")),
    "a result": lambda text: text + "1-0",
    "a drawn result": lambda text: text + "\u00bd\u2013\u00bd",
}


@pytest.mark.parametrize(
    "clean", [EVL, EVENGLOW, FROM_POSITION], ids=["evl", "evenglow", "position"]
)
@pytest.mark.parametrize("kind", MANGLINGS)
def test_a_mangled_record_reads_as_the_clean_one(kind, clean):
    assert parlour.load(MANGLINGS[kind](clean)).record() == clean


def test_comments_and_names_keep_their_own_characters():
    words = "\u201cZo\u00eb\u201d\u00a0\u2013 \uff5b\u00bd\uff5d \U0001f469\u200d\U0001f33e\u2026"
    match = parlour.load(f'[Game \u201cEVL\u201d] [Seat1 "{words}"]\n1.\u00a0C2 {{{words}}}')
    assert match.tags["Seat1"] == match.notes[1].text == words


def test_glyphs_drawings_asides_and_unknown_tags_are_kept():
    text = (
        '[Event "Caf\u00e9"]\n'
        + HEAD
        + "{Start [%mark C2]} c2!? (2. d2 {or} e2 was better) e3 $2 ; too slow\n"
    )
    match = parlour.load(parlour.load(text).record())
    assert match.tags == {"Event": "Caf\u00e9"}
    assert match.notes == {
        0: Note("Start", marks=("c2",)),
        1: Note("(2. d2 {or} e2 was better)", glyph="!?"),
        2: Note("too slow", glyph="?"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            HEAD + "c2 {one\ntwo} e3 c2 e3\nC2\u2013C3",
            "line 5: C2\u2013C3: c2 and c3 are not linked",
        ),
        (HEAD + "c2 e3 nice game", "line 3: nice: not a move"),
        (HEAD + "c2 {never closed", "line 3: a comment opens"),
        (HEAD + "c2 (e3", "line 3: a variation opens"),
        (HEAD + "c2 {[%mark z9]}", 'line 3: cannot draw on "z9"'),
        (HEAD + "```\nc2\n```\nand then\n1... e3", "and: not a move"),
        ("1. c2\n" + HEAD, "line 1: the moves must come after the tags"),
        ('[Game "EVL"]\n[Target "40"]', "line 2: Target must be"),
        ('[Game "EVL"] [Target "4"] [target "5"]', "given twice"),
        ('[Game "EVL"]\n[Target "4]\nc2', "line 2: .* is not a tag"),
        ('[Game "EVL"]\n[Title "Friday]\n[Target "4"]', "line 2: .* is not a tag"),
        ('[Game "EVL"] [Ended "resign 3"]', "no seat 3"),
        ("c2 e3", "no Game tag"),
        ("x" * (MAX_BYTES + 1), "1 MB"),
        ("\u00e9" * (MAX_BYTES // 2 + 1), "1 MB"),
        (HEAD + "c2 " * (MAX_MOVES + 1), "20,000 moves"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_refusal_names_its_line_and_cause(text, message):
    with pytest.raises(parlour.Error, match=message):
        parlour.load(text)


def calls_to(read, text):
    """A count of work that, unlike a clock, does not depend on the machine."""
    calls = []
    gc.disable()  # Its callbacks would be counted.
    sys.setprofile(lambda *_: calls.append(None))
    try:
        with contextlib.suppress(parlour.Error):
            read(text)
    finally:
        sys.setprofile(None)
        gc.enable()
    return len(calls)


@pytest.mark.parametrize("piece", ["{a} ", "(c2) ", "! ", "; ", '[A "b"] ', "\u00a0"])
def test_ten_times_the_text_is_about_ten_times_the_work(piece):
    short, long = (calls_to(parlour.load, HEAD + "c2 " + piece * times) for times in (200, 2000))
    assert long < 11 * short


@pytest.mark.parametrize("piece", ["()", "(", "{}", "(a)", "! ", ";", "[A b]", "(;", "1-0 "])
def test_a_flood_of_asides_is_refused_as_soon_as_it_passes_the_limit(piece, monkeypatch):
    monkeypatch.setattr(scanner, "MAX_ASIDES", 50)
    short, long = (HEAD + "c2 " + piece * times for times in (200, 20_000))
    with pytest.raises(parlour.BadRecord, match="at most 100,000"):
        parlour.load(long)
    assert calls_to(parlour.load, long) == calls_to(parlour.load, short)


@pytest.mark.parametrize(
    "moves",
    [
        "1. c2 e3 ; d2?\n2. a1",
        "1. c2 e3; d2?\n2. a1",
        "1. c2 e3 ; d2 d3\n2. a1",
        "1. c2 e3 ; 2. d2\n2. a1",
        "1. c2 ; d2?\n1... e3",
        "1. c2 ; d2\ne3 2. a1",
        "1. c2 e3 ; d2?",
        "c2 e3 ; d2?\na1",
        "c2 e3; d2?\na1",
    ],
)
def test_a_move_after_a_semicolon_that_may_be_a_comment_is_asked_about(moves):
    with pytest.raises(parlour.BadRecord, match=r"line 3: is d2, after the semicolon, a move or"):
        parlour.load(HEAD + moves)


@pytest.mark.parametrize(
    "moves",
    [
        "c2; e3; d2; d3",
        "c2 ; e3 ; d2 ; d3",
        "c2 e3; d2 d3",
        "1. c2; e3; d2; d3",
        "1. c2; 2. e3; 3. d2; 4. d3",
        "1. c2 ; e3\n2. d2 ; d3",
        "1. c2 e3 ; 2. d2 d3",
        "1. c2; e3\n1. d2; d3",
        "1. c2 e3 ;\n2. d2 d3",
        "1. c2 e3 ;)\n2. d2 ; \u597d\nd3",
        "1. c2 e3 ; :)\n2. d2 ; \U0001f44d a1\nd3",
    ],
)
def test_semicolons_between_moves_only_separate(moves):
    assert parlour.load(HEAD + moves).moves == ["c2", "e3", "d2", "d3"]


@pytest.mark.parametrize(
    ("line", "comment"),
    [
        ("f3 ; nice :)\n)", "nice :)"),
        ("f3 ; sad :(\n)", "sad :("),
        ("f3 ; see {this\n)", "see {this"),
        ("f3 ; :)\n2. a1)", ":)"),
        ("f3 ; nice)", "nice"),
        ("f3 ; nice (really))\n", "nice (really)"),
    ],
)
def test_a_comment_after_a_semicolon_in_a_side_line(line, comment):
    match = parlour.load(f"{HEAD}1. c2 e3 (1... {line} 2. d2")
    assert (match.moves, match.variations(1)[0].notes[2].text) == (["c2", "e3", "d2"], comment)


WORDS = (
    st.text(st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"]), min_size=1)
    .map(str.strip)
    .filter(bool)
)


@given(name=WORDS, comment=WORDS)
def test_any_words_survive_a_round_trip(name, comment):
    match = played("evl", "c2", seat1=name)
    match.notes[1] = Note(comment, (("c2", "d2"),), ("ab1",), "!")
    read = parlour.load(match.record())
    assert (read.tags, read.notes) == (match.tags, match.notes)


SPLICES = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 6),
        st.text('[]{}()"\\\n -:/*,;0199a\u0130\u00b2\u0663\u201c\ud800', max_size=4)
        | st.text(max_size=3),
    ),
    max_size=4,
)


@settings(max_examples=400)
@given(
    clean=st.sampled_from(
        [EVL, EVENGLOW, FROM_POSITION, parlour.load(EVENGLOW).onward(5).record()]
    ),
    splices=SPLICES,
)
def test_only_parlour_errors_come_out(clean, splices):
    text = clean[:700]
    for where, length, insert in splices:
        at = int(where * len(text))
        text = text[:at] + insert + text[at + length :]
    try:
        outcome = parlour.load(text).record()
    except parlour.Error as error:
        outcome = error
    if isinstance(outcome, str):
        assert parlour.load(outcome).record() == outcome
    else:
        assert len(str(outcome).splitlines()) == 1


@pytest.mark.parametrize(
    ("text", "moves", "comment"),
    [
        (HEAD + "1. c2 e3\n; 2. d2 d3", "c2 e3", "2. d2 d3"),
        (HEAD + "1. c2 e3\n  % 2. d2 d3\n", "c2 e3", "2. d2 d3"),
        ('; [Target "3"]\n; 1. a1\n' + HEAD + "c2 (d2\n; (\n) e3", "c2 e3", ""),
        ("Re: [club night] our game\n" + HEAD + "c2 e3", "c2 e3", ""),
        ("[game night]\nHello all,\n" + HEAD + "c2 e3", "c2 e3", ""),
        (HEAD + "1. c2 1-0 1... e3 2-0\n\n2. c2", "c2 e3 c2", ""),
        (HEAD + "c2 {[game & set] x.org/?a=1&copy=2}", "c2", "[game & set] x.org/?a=1&copy=2"),
        (HEAD + "c2 {[game &quot;x&quot;] &copy;}", "c2", "[game &quot;x&quot;] &copy;"),
        (HEAD + "c2 {[%mark zz[%mark c2]]}", "c2", "[ %mark zz ]"),
    ],
)
def test_what_is_a_title_a_comment_or_a_move(text, moves, comment):
    match = parlour.load(text)
    assert (" ".join(match.moves), match.end.note.text, match.tags) == (moves, comment, {})
    assert parlour.load(match.record()).notes == match.notes


@pytest.mark.parametrize("second", ["\n\n1. d2 d3 0-1", " 1. d2 d3", "\n\nd2 d3"])
def test_moves_that_start_again_after_a_result_are_a_second_game(second):
    with pytest.raises(parlour.BadRecord, match="line 3: a second game follows"):
        parlour.load(HEAD + "1. c2 e3 1-0" + second)


@pytest.mark.parametrize("between", ["", "\n", "\nRound two\n\n", '\n[Event "Club"]\n'])
def test_a_text_of_several_games_is_split_between_them(between):
    quoting = HEAD + 'c2 {As in\n[Game "EVL"]\nbefore.}\n'
    games = [EVL, HEAD, quoting, EVENGLOW, FROM_POSITION]
    found = [parlour.load(text) for text in collection.split(between.join(games))]
    assert [(m.rule_tags, m.moves, m.notes) for m in found] == [
        (m.rule_tags, m.moves, m.notes) for m in map(parlour.load, games)
    ]
    assert ["Event" in match.tags for match in found[1:]] == ["Event" in between] * 4
