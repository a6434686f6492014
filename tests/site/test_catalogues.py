"""The translations are whole and up to date, and the check that says so can fail."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from parlour.site import catalogues, messages
from tests import pseudo
from tools.messages import TEMPLATE, faults

ADVICE = "Run python -m tools.messages, and translate what it lists."


@pytest.mark.parametrize("code", catalogues.codes()[1:])
def test_every_message_is_translated_with_its_fields(code):
    found = sorted(faults(messages.own_template(), pseudo.catalog_of(code)))
    assert not found, "\n".join((ADVICE, *found))


def test_the_template_for_translators_is_up_to_date():
    with TEMPLATE.open("rb") as file:
        kept, fresh = (
            {(m.context, m.id) for m in c} for c in (read_po(file), messages.own_template())
        )
    assert kept == fresh, ADVICE


LEAF = "leaf | a: a leaf"
SENTENCE = "{who} gave {plant:a} a chance of {chance:.0%}."


def catalogs(changes):
    """An English template, and a sound translation of it with these changes."""
    template, catalog = Catalog(), Catalog("de")
    template.add(LEAF, context="plant", auto_comments=[messages.NOUN])
    template.add(SENTENCE)
    template.add(("one star", "{n} stars"))
    sound = {
        LEAF: "Blatt | a: ein Blatt | dem: dem Blatt",
        SENTENCE: "{who} gab {plant:dem} {chance:.0%}.",
        ("one star", "{n} stars"): ("ein Stern", "{n} Sterne"),
    }
    for id, text in (sound | changes).items():
        if text is not None:
            fuzzy = ["fuzzy"] * (text == "?")
            catalog.add(id, text, flags=fuzzy, context="plant" if id == LEAF else None)
    return template, catalog


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({SENTENCE: None}, "is not translated"),
        ({SENTENCE: ""}, "is not translated"),
        ({SENTENCE: "?"}, "needing work"),
        ({"Old words": "Alt"}, "no longer in the source"),
        ({SENTENCE: "{who} gab {chance:.0%}."}, "lacks the fields ['plant']"),
        ({SENTENCE: "{who} {wer} {plant} {chance:.0%}"}, "the English lacks: ['wer']"),
        ({SENTENCE: "{who} {plant} {chance}"}, "cannot have {chance}"),
        ({SENTENCE: "{who} {plant:des} {chance:.0%}"}, "cannot have {plant:des}"),
        ({SENTENCE: "{who} {plant} {chance:.0%} }"}, "stray brace"),
        ({LEAF: "Blatt | dem: dem Blatt"}, "need the forms ['a']"),
        ({("one star", "{n} stars"): ("ein Stern", "Sterne")}, "lacks the fields ['n']"),
    ],
)
def test_each_kind_of_fault_is_found(changes, fault):
    assert not [*faults(*catalogs({}))]
    [found] = faults(*catalogs(changes))
    assert fault in found
