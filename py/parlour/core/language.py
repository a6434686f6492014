"""Messages, and the language in which they are said. docs/languages.md says how to write one.

`tr` and its kin give text in the language of the moment. `msg` and its kin give a `Message`, which
is English until it is passed to `tr`, and so suits an error or a constant.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

TO_YOU = "you"
"""The context of the second wording of a message with a `who`, for when that is the reader."""
_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)

Fields = Mapping[str, object]


class Translations(Protocol):
    """What is needed of `gettext.GNUTranslations`."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, n: int, /) -> str: ...


class Language(NamedTuple):
    code: str
    translations: Translations | None = None

    def pattern(self, id: str, plural: str, context: str, fields: Fields) -> str:
        """A message in this language, with its fields still to be filled."""
        n: Any = fields.get("n")
        english = plural if plural and n != 1 else id
        if not self.translations:
            return english
        if isinstance(fields.get("who"), You):
            context = f"{context} {TO_YOU}".lstrip()
        key = f"{context}\x04{id}" if context else id  # As `pgettext` looks it up.
        if plural:
            found = self.translations.ngettext(key, key, abs(n))
        else:
            found = self.translations.gettext(key)
        return english if found == key else found

    def field(self, value: object, spec: str) -> str:
        """A form that begins with a capital, as in `{plant:The}`, gives a word that does."""
        if isinstance(value, Message):
            text = value.said(self, spec.lower())
        elif isinstance(value, int) and spec.lower() == "words":
            in_words = not self.translations and 0 <= value < len(_NUMBERS)
            text = _NUMBERS[value] if in_words else str(value)
        elif isinstance(value, int | float):
            return self.number(value, spec)
        elif isinstance(value, Exception):
            return self.field(value.args[0] if len(value.args) == 1 else str(value), spec)
        else:
            return str(value)
        return text[:1].upper() + text[1:] if spec[:1].isupper() else text

    def number(self, value: float, spec: str) -> str:
        text = format(value, spec)
        if not self.translations or text.isdigit():
            return text
        marks = {ord("."): _DECIMAL.said(self), ord(","): _THOUSANDS.said(self)}
        digits = text.removesuffix("%").translate(marks)
        return _PERCENT.said(self, number=digits) if text.endswith("%") else digits

    def fill(self, pattern: str, fields: Fields) -> str:
        if not fields:
            return pattern
        return "".join(
            text if name is None else text + self.field(fields[name], spec or "")
            for text, name, spec, _ in pieces(pattern)
        )


ENGLISH = Language("en")
_spoken = ENGLISH
_caches: list[Callable[[], None]] = []


@lru_cache(maxsize=512)
def pieces(pattern: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(pattern))


class Message(str):
    """English text that remembers its id and its fields, so that `tr` can say it otherwise."""

    id: str
    plural: str
    context: str
    fields: Fields

    def __new__(cls, id: str, plural: str, context: str, fields: Fields) -> Self:
        self = super().__new__(cls, cls._worded(ENGLISH, id, plural, context, fields, ""))
        self.id, self.plural, self.context, self.fields = id, plural, context, fields
        return self

    def __getnewargs__(self) -> Any:
        return self.id, self.plural, self.context, self.fields

    def said(self, language: Language, form: str = "", /, **more: object) -> str:
        fields = {**self.fields, **more}
        return self._worded(language, self.id, self.plural, self.context, fields, form)

    @staticmethod
    def _worded(
        language: Language, id: str, plural: str, context: str, fields: Fields, form: str
    ) -> str:
        return language.fill(language.pattern(id, plural, context, fields), fields)


class Noun(Message):
    """A name with forms, such as "leaf | a: a leaf | many: leaves". Each language has its own."""

    @staticmethod
    def _worded(
        language: Language, id: str, plural: str, context: str, fields: Fields, form: str
    ) -> str:
        known = forms(language.pattern(id, plural, context, fields))
        return known.get(form, known["name"])


@lru_cache(maxsize=256)
def forms(entry: str) -> dict[str, str]:
    name, *others = entry.split("|")
    pairs = (other.partition(":") for other in others)
    return {"name": name.strip()} | {form.strip(): text.strip() for form, _, text in pairs}


class Series(Message):
    """Its `items` each take the form that it is asked for."""

    @staticmethod
    def _worded(
        language: Language, id: str, plural: str, context: str, fields: Fields, form: str
    ) -> str:
        items: Any = fields["items"]
        *first, last = (language.field(item, form) for item in items)
        ends = {"first": ", ".join(first), "last": last}
        return language.fill(language.pattern(id, "", context, {}), ends) if first else last


class You(str):
    """What the reader's own seat is called."""


def msg(id: str, /, **fields: object) -> Message:
    return Message(id, "", "", fields)


def msgn(one: str, many: str, n: int, /, **fields: object) -> Message:
    return Message(one, many, "", fields | {"n": n})


def msgc(context: str, id: str, /, **fields: object) -> Message:
    return Message(id, "", context, fields)


def noun(kind: str, entry: str, /) -> Noun:
    """A field that takes it must have a name that ends with its `kind`."""
    return Noun(entry, "", kind, {})


def tr(message: str | Exception, /, **fields: object) -> str:
    """Say a literal, a `Message` or an error. Never give it a user's text, except as a field."""
    if isinstance(message, Exception):
        return _spoken.field(message, "")
    if isinstance(message, Message):
        return message.said(_spoken, **fields)
    return _spoken.fill(_spoken.pattern(message, "", "", fields), fields) if message else ""


def trn(one: str, many: str, n: int, /, **fields: object) -> str:
    fields["n"] = n
    return _spoken.fill(_spoken.pattern(one, many, "", fields), fields)


def trc(context: str, id: str, /, **fields: object) -> str:
    return _spoken.fill(_spoken.pattern(id, "", context, fields), fields)


def said(text: str) -> str:
    """For what may be a `Message`, or may be text that must be left alone."""
    return text.said(_spoken) if isinstance(text, Message) else text


def inflected(word: Message, form: str) -> str:
    """A noun by itself, in a form that English has too: "many", say, or "Name" for a heading."""
    return _spoken.field(word, form)


def number(value: float, spec: str = "") -> str:
    """As `format` gives it, with the language's own marks."""
    return _spoken.number(value, spec)


_DECIMAL, _THOUSANDS = msgc("the decimal mark", "."), msgc("the mark between thousands", ",")
_PERCENT = msgc("a percentage", "{number}%")
OWN_NAME = msgc("the name of this language, in itself", "English")


def tag(code: str) -> str | None:
    """For an attribute or an address: the catalogue `pt_BR` is `pt-BR` there."""
    return code.replace("_", "-") or None


def code_among(codes: Iterable[str], wishes: Iterable[str]) -> str:
    """The first wish that can be met, where `de` meets `de-AT`; or "". Also in `language.js`."""
    known = {code.lower().replace("_", "-"): code for code in codes}
    tags = (wish.strip().lower().replace("_", "-") for wish in wishes)
    return next(filter(None, (known.get(t) or known.get(t.partition("-")[0]) for t in tags)), "")


def spoken() -> Language:
    return _spoken


def speak(language: Language) -> None:
    global _spoken
    if language != _spoken:
        _spoken = language
        for clear in _caches:
            clear()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken
    speak(language)
    try:
        yield
    finally:
        speak(before)


Cached = TypeVar("Cached")


def worded(cached: Cached) -> Cached:
    """For a cached function whose result has words in it: a new language empties the cache."""
    _caches.append(cached.cache_clear)  # type: ignore[attr-defined]
    return cached
