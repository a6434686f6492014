"""The translations in `parlour/locale`, one PO file for each language, compiled by Babel."""

import gettext
import io
from collections.abc import Callable
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from parlour.core.errors import BadOption
from parlour.core.language import ENGLISH, Language, code_among
from parlour.core.text import brief, listed

FOLDER = Path(__file__).parent.parent / "locale"


def codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def read(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def read_all() -> dict[str, Catalog]:
    return {code: read(code) for code in codes() if code != ENGLISH.code}


def compiled(catalog: Catalog, wanted: Callable[[Message], bool] = bool) -> bytes:
    """An MO file, without fuzzy messages. It has no date, so a build can be repeated."""
    part = Catalog(catalog.locale_identifier, charset="utf-8", fuzzy=False)
    never = ("POT-Creation-Date", "PO-Revision-Date")
    dates = [(name, "2000-01-01 00:00+0000") for name in never]
    part.mime_headers = [("Plural-Forms", catalog.plural_forms), *dates]
    for message in catalog:
        if message.id and wanted(message):
            part[message.id] = message
    write_mo(file := io.BytesIO(), part)
    return file.getvalue()


def spoken_as(code: str, catalog: Catalog) -> Language:
    return Language(code, gettext.GNUTranslations(io.BytesIO(compiled(catalog))))


@cache
def language(name: str) -> Language:
    """The one that a writer names, as `de`, `DE` or `de-AT`."""
    if not (code := code_among(codes(), [name])):
        raise BadOption(f'lang must be {listed(codes(), "or")}, not "{brief(name)}"')
    return ENGLISH if code == ENGLISH.code else spoken_as(code, read(code))
