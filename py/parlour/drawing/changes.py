"""How one set of house rules differs from another, in words."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from parlour.core.house import Tags
from parlour.core.language import said, tr, trc, trn
from parlour.core.rules import AnyRules
from parlour.drawing.view import AnyView, Value
from parlour.drawing.widgets import folded

SHOWN = 8
"""Any more are folded away."""


class Change(NamedTuple):
    part: str
    label: str
    new: str
    old: str
    """Either is empty if there is no such thing, as for a card that has been added."""


def changes(game: AnyRules, view: AnyView, new: Tags, old: Tags) -> list[Change]:
    now, before = (
        {(value.part, value.label): value.words for value in _values(game, view, tags)}
        for tags in map(game.house_values, (new, old))
    )
    pairs = ((key, now.get(key, ""), before.get(key, "")) for key in now | before)
    return [Change(part, said(label), a, b) for (part, label), a, b in pairs if a != b]


def _values(game: AnyRules, view: AnyView, house: Tags) -> list[Value]:
    options, components = game.options_under(house), view.components()
    values = [Value(o.tag, o.label, o.shown(house[o.tag])) for o in options]
    return [*values, *(components.values(house) if components else ())]


def change_list(name: str, found: Sequence[Change]) -> h.Node:
    def row(change: Change) -> h.Node:
        # Translators: it follows a rule's name and its new value: "Pieces: 24 instead of 28".
        old = tr("instead of {old}", old=change.old)
        if not change.old:
            old = trc("of a card or a rival, in a list of changed rules", "added")
        new = change.new or trc("a card or a rival that has been removed", "None")
        return h.li[h.span[change.label], " ", h.b[new], " ", h.small(".muted")[old]]

    first, rest = (found, ()) if len(found) <= SHOWN + 1 else (found[:SHOWN], found[SHOWN:])
    more = trn("{n} more change", "{n} more changes", len(rest))
    return [
        h.ul(".changes")[map(row, first)],
        bool(rest) and folded(name, more, h.ul(".changes")[map(row, rest)]),
    ]
