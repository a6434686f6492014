"""Finding every message in the source and the content, for Babel to put in a template."""

import ast
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract

from parlour.core.language import TO_YOU, Message, pieces
from parlour.course import with_messages
from parlour.site.errors import SiteError

KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("tr", "msg", "tr_html"), (1,)),
    **dict.fromkeys(("trn", "msgn"), (1, 2)),
    **dict.fromkeys(("trc", "msgc", "noun"), ((1, "c"), 2)),
}
"""Which arguments of each function are the message, its plural and its context."""
NOUN = "A name, and then its forms. Add any that your sentences need, to every name of this kind."
_NOTE = "# Translators: "
_FOR_YOU = "Said to the player, who is {who}. Use the second person. {who} may be left out."

Found = Iterator[tuple[int, str, tuple[str, ...], list[str]]]


def template(package: Path) -> Catalog:
    """Each message has the files that use it, named from the folder above `package`."""
    catalog = Catalog(project="Parlour", charset="utf-8", header_comment="", fuzzy=False)
    for path in sorted([*package.rglob("*.py"), *package.glob("*/content/*.toml")]):
        name = path.relative_to(package.parent).as_posix()
        method: Any = _in_python if path.suffix == ".py" else _in_content
        with path.open("rb") as file:
            for _, id, notes, context in extract(method, file, KEYWORDS, options={"name": name}):
                where: Any = [(name, None)]
                catalog.add(id, None, where, auto_comments=notes, context=context)
                if "who" in fields_in(id if isinstance(id, str) else id[-1]):
                    context = f"{context or ''} {TO_YOU}".lstrip()
                    catalog.add(id, None, where, auto_comments=[*notes, _FOR_YOU], context=context)
    return catalog


@cache
def own_template() -> Catalog:
    return template(Path(__file__).parent.parent)


def fields_in(pattern: str) -> set[str]:
    return {name for name, _ in uses_in(pattern)}


def uses_in(pattern: str) -> set[tuple[str, str]]:
    """Each field, with its form. Braces that are not a field's are text."""
    return set(re.findall(r"\{(\w+):?([^{}]*)\}", pattern.replace("{{", "")))


def _in_python(file: IO[bytes], _keywords: Any, _tags: Any, options: Mapping[str, str]) -> Found:
    source = file.read().decode()
    if not re.search(r"core\.language import|\btr_html\b|def msg\(", source):
        return
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if not (isinstance(call.func, ast.Name) and call.func.id in KEYWORDS):
            continue
        try:
            texts = _texts(call.func.id, call)
        except ValueError as error:
            raise SiteError(f"{options['name']}, line {call.lineno}: {error}") from None
        above = lines[call.lineno - 2].strip()
        if texts:
            notes = [above.removeprefix(_NOTE)] if above.startswith(_NOTE) else []
            yield call.lineno, call.func.id, texts, notes + [NOUN] * (call.func.id == "noun")


def _texts(function: str, call: ast.Call) -> tuple[str, ...]:
    """Its literal arguments; or none, if it passes on a message that is written elsewhere."""
    arguments = call.args[: len(KEYWORDS[function])]
    texts = tuple(str(each.value) for each in arguments if isinstance(each, ast.Constant))
    if len(texts) < len(arguments):
        if any(map(_is_glued, arguments)):
            raise ValueError("a message must be one literal, with named fields")
        return ()
    given = {keyword.arg for keyword in call.keywords}
    if None not in given and (given or function.startswith("tr")):
        wanted = {name for text in texts if given or uses_in(text) for _, name, *_ in pieces(text)}
        if odd := (given ^ wanted) - {None, "n" * function.endswith("n")}:
            raise ValueError(f"the message and its arguments differ in {sorted(map(str, odd))}")
    return texts


def _is_glued(node: ast.expr) -> bool:
    match node:
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            return _is_glued(one) or _is_glued(other)
        case ast.BoolOp(values=values):
            return any(map(_is_glued, values))
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and bool(node.value))


def _in_content(file: IO[bytes], *_: Any, options: Any) -> Found:
    return ((0, "msg", (m.id,), []) for m in _messages_in(with_messages(tomllib.load(file))))


def _messages_in(value: object) -> Iterator[Message]:
    if isinstance(value, Message):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _messages_in(item)
