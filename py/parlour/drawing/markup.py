"""Markup as text, which is the form in which it is cached, joined and sent to the page."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from types import GeneratorType

import htpy as h
from markupsafe import Markup, escape

from parlour.core.language import pieces, spoken


class Tag:
    """An htpy element that writes its children at once, for markup that a tap draws.

    htpy would write its attributes again each time, and pass each piece up through every ancestor.
    """

    def __init__(self, empty: h.Element) -> None:
        opening, _, closing = str(empty).rpartition("</")
        self._opening, self._closing = opening, f"</{closing}"

    def __getitem__(self, children: h.Node) -> Markup:
        return Markup(f"{self._opening}{_text(children)}{self._closing}")

    def __html__(self) -> Markup:
        return self[None]


def _cached(element: h.Element) -> Callable[..., Tag]:
    return lru_cache(maxsize=128)(lambda *args, **attributes: Tag(element(*args, **attributes)))


div, span, svg, main = map(_cached, (h.div, h.span, h.svg, h.main))


def render(*nodes: h.Node) -> Markup:
    return Markup(_text(nodes))


def _text(node: h.Node) -> str:
    if isinstance(node, Markup):
        return node
    if node is None or isinstance(node, bool):
        return ""
    if isinstance(node, tuple | list | GeneratorType):
        return "".join(map(_text, node))
    return escape(node) if isinstance(node, str) else str(h.fragment[node])


def joined(parts: Iterable[Markup]) -> Markup:
    return Markup("".join(parts))


def tr_html(id: str, /, **fields: h.Node) -> Markup:
    """A sentence with links or pictures in it. Its own text, and any field's, is escaped."""
    pattern = spoken().pattern(id, "", "", fields)
    return render(*((text, name and fields[name]) for text, name, _, _ in pieces(pattern)))
