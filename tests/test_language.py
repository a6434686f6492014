"""Messages: their fields, plurals and forms, and how they are found in the source."""

import pickle

import htpy as h
import pytest
from babel.messages import Catalog

from parlour.core.errors import BadOption, IllegalMove, about, about_tag
from parlour.core.language import You, code_among, msg, msgn, noun, speaking, tr, trc, trn
from parlour.core.text import listed
from parlour.drawing.markup import tr_html
from parlour.site import catalogues, messages
from parlour.site.errors import SiteError
from tests import pseudo

LEAF, VINE = noun("plant", "leaf | a: a leaf"), noun("plant", "vine | a: a vine")


@pytest.fixture
def german():
    catalog = Catalog("de")
    for context, id, text in [
        ("plant", LEAF.id, "Blatt | akk: ein Blatt"),
        ("plant", VINE.id, "Ranke | akk: eine Ranke"),
        ("list", "{first} and {last}", "{first} und {last}"),
        ("the decimal mark", ".", ","),
        ("the mark between thousands", ",", "."),
        ("a percentage", "{number}%", "{number} %"),
        ("verb", "Draw", "Ziehen"),
        (None, "Draw", "Remis"),
        (None, "{who} planted {plant:a}.", "{who} hat {plant:akk} gepflanzt."),
        ("you", "{who} planted {plant:a}.", "{plant:Akk} hast du gepflanzt."),
        (None, "{cell} is full", "{cell} ist voll"),
        (None, "See {link}.", "Siehe <{link}>."),
        (None, ("one point", "{n:words} points"), ("{n} Punkt", "{n:,} Punkte")),
    ]:
        catalog.add(id, text, context=context)
    return speaking(catalogues.spoken_as("de", catalog))


def test_a_name_takes_the_form_that_its_sentence_asks_for(german):
    def said(who):
        return tr("{who} planted {plant:a}.", who=who, plant=listed([VINE, LEAF]))

    assert said(You("You")) == "You planted a vine and a leaf."
    with german:
        assert said("Draw") == "Draw hat eine Ranke und ein Blatt gepflanzt."
        assert said(You("Du")) == "Eine Ranke und ein Blatt hast du gepflanzt."
        assert (LEAF, tr(LEAF)) == ("leaf", "Blatt")


def test_plurals_numbers_and_context(german):
    def said():
        points = [trn("one point", "{n:words} points", n) for n in (0, 1, 2, 1200)]
        return [*points, tr("{p:.1%}", p=0.125), tr("Draw"), trc("verb", "Draw")]

    assert said() == ["no points", "one point", "two points", "1200 points", "12.5%", *["Draw"] * 2]
    with german:
        assert said() == [
            *("0 Punkte", "1 Punkt", "2 Punkte", "1.200 Punkte", "12,5 %", "Remis", "Ziehen")
        ]
        assert tr(msgn("a hen", "{n} hens", 2)) == "2 hens"


def test_an_error_carries_its_message_and_stays_english(german):
    with german:
        with pytest.raises(IllegalMove) as caught, about("{c2}"):
            raise IllegalMove(msg("{cell} is full", cell="c2"))
        error = pickle.loads(pickle.dumps(caught.value))
        assert (str(error), tr(error)) == ("{c2}: c2 is full", "{c2}: c2 ist voll")
        cause = error.message.fields["cause"]
        assert (cause.id, cause.fields) == ("{cell} is full", {"cell": "c2"})
        with pytest.raises(BadOption) as caught, about_tag("Deck"):
            raise BadOption(IllegalMove(cause))
        assert tr(caught.value) == "Deck: c2 ist voll"


def test_a_translation_is_text_and_not_markup(german):
    with german:
        assert tr_html("See {link}.", link=h.b["a&b"]) == "Siehe &lt;<b>a&amp;b</b>&gt;."


@pytest.mark.parametrize(
    ("wishes", "code"),
    [(["", "fr", "DE-at", "es"], "de"), (["pt-br"], "pt_BR"), (["en-GB", "de"], "en"), (["x"], "")],
)
def test_the_first_language_that_there_is_decides(wishes, code):
    assert code_among(["en", "de", "es", "pt_BR"], wishes) == code


def found_in(tmp_path, source):
    (tmp_path / "a.py").write_text(f"from parlour.core.language import tr\n{source}")
    return [(each.context, each.id) for each in messages.template(tmp_path) if each.id]


def test_messages_are_found_inside_others_and_one_with_a_who_has_two_wordings(tmp_path):
    source = 'tr("{who} won {what}", who=x, what=trn("a game", "{n} games", 2)); tr(NAMES[1])'
    won, games = "{who} won {what}", ("a game", "{n} games")
    assert found_in(tmp_path, source) == [(None, won), ("you", won), (None, games)]


@pytest.mark.parametrize(
    "source",
    ['tr(f"{a} b")', 'tr("a" if x else "b")', 'tr("{a}", b=1)', 'tr("{a}")', 'msg(a + "b")'],
)
def test_a_glued_message_or_one_with_other_fields_is_refused(tmp_path, source):
    with pytest.raises(SiteError, match=r"a\.py, line 2"):
        found_in(tmp_path, source)


def test_every_message_of_the_source_can_be_found():
    assert pseudo.catalog().get("{first} or {last}", "list").string == "{first} óŕ {last}"
