"""The field for typing a move, and the control that brings it out."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.app.screens.base.controls import action
from parlour.core.language import tr, worded
from parlour.drawing.icons import icon
from parlour.drawing.markup import render


@worded
@lru_cache(maxsize=8)
def typing_row(out: bool, example: str | None, lists: bool) -> Markup:
    """With no `example` there is no field.

    A field that is put away is only clipped, so a keyboard or a script still reaches it.
    """
    name = tr("Moves") if lists else tr("Type a move")
    control = h.button(
        "#do-typing.button.quiet",
        type="button",
        data_do="typing",
        aria_expanded=str(out).lower(),
        title=name,
    )[icon("list" if lists else "keys"), h.span[name]]
    field = None if example is None else _field(example)
    return render(h.div(class_=["typing", {"out": out and field is not None}])[control, field])


def _field(example: str) -> h.Node:
    box = h.input(
        "#field-move",
        {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"},
        aria_label=tr("Type a move"),
        placeholder=tr("Type a move: {example}", example=example) if example else tr("Type a move"),
        data_move="",
        data_field="move",
        data_enter="type",
    )
    return h.div(".move-field")[box, action("type", "", "next", name=tr("Play the typed move"))]
