"""A pseudo-language: every message in longer words, with no English letter outside its fields."""

import re
import string
from functools import cache

from babel.messages import Catalog

from parlour.core.language import forms
from parlour.site import catalogues, messages

CODE = "qps"
_LETTERS = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁßÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
_UNTRANSLATED = re.compile(
    r"Parlour|EVL|Evenglow|English|PNG|SVG|\S+\.txt|"
    r"\w+://\S+|\b[a-g]{2}[1-3]\b|\b(draft|plant|chaos|swap|transmute):\S+"
)


def stretched(text):
    """Each word grows by a third, as German's do."""

    def word(found):
        grown = found[0] + found[0][-1].lower() * (len(found[0]) // 3)
        return found[0] if found[0].startswith("{") else grown.translate(_LETTERS)

    return re.sub(r"\{\{|\{\w+(:[^{}]*)?\}|[A-Za-z]+", word, text)


@cache
def catalog():
    found = Catalog("en", fuzzy=False)
    for message in messages.own_template():
        if message.pluralizable:
            text = tuple(map(stretched, message.id))
        elif messages.NOUN in message.auto_comments:
            text = " | ".join(f"{f}: {stretched(t)}" for f, t in forms(message.id).items())
            text = text.removeprefix("name: ")
        else:
            text = stretched(message.id)
        if message.id:
            found.add(message.id, text, context=message.context)
    return found


@cache
def language():
    return catalogues.spoken_as(CODE, catalog())


@cache
def catalog_of(code):
    """This language's, or a real one's."""
    return catalog() if code == CODE else catalogues.read(code)


@cache
def compiled(code):
    return catalogues.compiled(catalog_of(code))


def english_in(text, *own):
    """Its words that no message made, but for names, notation and the person's `own` text."""
    for known in own:
        text = text.replace(known, "")
    return re.findall("[A-Za-z]{2,}", _UNTRANSLATED.sub("", text))
