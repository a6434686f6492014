"""Bring the template and every PO file into line with the source, and say what is left to do."""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from parlour.core.language import TO_YOU, forms
from parlour.site import catalogues, messages
from parlour.site.catalogues import FOLDER

TEMPLATE = FOLDER / "parlour.pot"
_NUMBER = re.compile(r"[+.\d]*[dfg%]|\+")
"""A format that says what a number means, and so is the same in every language."""

Nouns = Mapping[str, set[str]]
"""For each kind of noun, the forms that all of them have."""


def faults(template: Catalog, catalog: Catalog) -> Iterator[str]:
    """Each message that is missing or stale, or whose fields differ from the English."""
    wanted = {(m.context, _texts(m.id)) for m in template if m.id}
    held = {(m.context, _texts(m.id)): m for m in catalog if m.id}
    nouns = nouns_in(template, catalog)
    for key in wanted | held.keys():
        context, (english, *_) = key
        if key not in wanted:
            found = ["is no longer in the source"]
        elif key not in held or not all(_texts(held[key].string)):
            found = ["is not translated"]
        elif held[key].fuzzy:
            found = ["is marked as needing work"]
        else:
            found = [*field_faults(held[key], nouns)]
        yield from (f'"{english}"{f" ({context})" if context else ""} {fault}' for fault in found)


def nouns_in(template: Catalog, catalog: Catalog) -> Nouns:
    kinds: dict[str, list[set[str]]] = defaultdict(list)
    for english in template:
        if messages.NOUN in english.auto_comments and english.context:
            own = catalog.get(english.id, english.context)
            kinds[english.context].append({*forms(str((own and (own.string or own.id)) or ""))})
    return {kind: set.intersection(*found) for kind, found in kinds.items()}


def field_faults(message: Message, nouns: Nouns) -> Iterator[str]:
    english = {use for text in _texts(message.id) for use in messages.uses_in(text)}
    names = {name for name, _ in english}
    context = message.context or ""
    optional = {"who"} if context.split()[-1:] == [TO_YOU] else set()
    if context in nouns and (lacking := forms(str(message.id)).keys() - nouns[context]):
        yield f"and others of its kind need the forms {sorted(lacking)}"
    texts = _texts(message.string)
    for place, text in enumerate(texts):
        uses = messages.uses_in(text)
        own, implied = {name for name, _ in uses}, {"n"} if place < len(texts) - 1 else set()
        if own - names - ({"n"} if message.pluralizable else set()):
            yield f"has fields that the English lacks: {sorted(own - names)}"
        if missing := names - own - optional - implied:
            yield f"lacks the fields {sorted(missing)}"
        if names and re.search("[{}]", re.sub(r"\{\{|\}\}|\{\w+(:[^{}]*)?\}", "", text)):
            yield "has a stray brace"
        for name, form in uses:
            if not _fits(name, form, {f for n, f in english if n == name}, nouns):
                yield f"cannot have {{{name}{':' * bool(form)}{form}}}"


def _fits(name: str, form: str, english: set[str], nouns: Nouns) -> bool:
    if any(map(_NUMBER.fullmatch, english)):
        return form in english
    kinds = (known for kind, known in nouns.items() if name.removesuffix("s").endswith(kind))
    is_count = name == "n" or not english.isdisjoint((",", "words", "Words"))
    return form.lower() in {"", "name", *next(kinds, ()), *((",", "words") if is_count else ())}


def _texts(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def write(catalog: Catalog, path: Path) -> None:
    """Without the time of writing, so that a run that changes no message changes no file."""
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}  # Forms are not Python's.
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    unknown = r'(?m)^"(POT?-\w+-Date|Report-Msgid-Bugs-To|Last-Translator|Language-Team): .*\n'
    path.write_text(re.sub(unknown, "", path.read_text("utf-8")).lstrip(), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.messages", description=__doc__)
    parser.add_argument("--new", metavar="CODE", help="begin a language, such as fr or pt_BR")
    new = parser.parse_args().new
    write(template := messages.own_template(), TEMPLATE)
    catalogs = catalogues.read_all()
    if new and new not in catalogs:
        catalogs[new] = Catalog(new, project="Parlour", header_comment="", fuzzy=False)
    left = []
    for code, catalog in catalogs.items():
        catalog.update(template)
        write(catalog, FOLDER / f"{code}.po")
        left += [f"{code}.po: {fault}" for fault in sorted(faults(template, catalog))]
    sys.exit("\n".join(left) or 0)


if __name__ == "__main__":
    main()
