"""What can be tapped: boards, their cells, buttons and counters."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup, escape

from parlour.core.language import tr, worded
from parlour.drawing.icons import icon
from parlour.drawing.markup import render
from parlour.drawing.picture import Picture


def layered_board(picture: Picture, cells: Markup | None = None, name: str = "") -> Markup:
    """A picture under its `hit` cells, if it has any.

    The ground, the rest and the cells are SVGs of their own, so a tap paints only what it changes.
    """
    layers, width, height, ground = picture
    box = f'viewBox="0 0 {width} {height}"'
    sheets = [
        f'<svg class="layer" {box} aria-hidden="true">{art}</svg>'
        for art in (ground, "".join(layers))
    ]
    if cells:
        described = escape(tr("{board}. Arrow keys move between cells.", board=name))
        sheets.append(f'<svg {box} role="group" aria-label="{described}">{cells}</svg>')
    return Markup(
        f'<div class="board" style="--ratio:{width / height:.4f}">{"".join(sheets)}</div>'
    )


@lru_cache(maxsize=1024)
def hit(target: str, cell: str, name: str, outline: str, entry: bool, grab: bool = False) -> Markup:
    """A cell that a pointer, a keyboard and a screen reader can all reach.

    Tab stops at a board's `entry` cell; the arrow keys do the rest.
    """
    # Written out, since htpy is too slow for a whole board of these within one tap.
    return Markup(
        f'<polygon class="hit{" grab" * grab}" id="cell-{cell}" points="{outline}" '
        f'data-cell="{cell}" data-tap="{target}" role="button" tabindex="{0 if entry else -1}" '
        f'aria-label="{escape(name)}"></polygon>'
    )


@lru_cache(maxsize=512)
def button(
    target: str,
    text: str,
    symbol: str | Markup = "",
    *,
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    name: str | None = None,
    channel: str = "tap",
) -> Markup:
    """A button with an icon, named or drawn. Unlike `disabled`, `aria-disabled` keeps the focus."""
    return render(
        h.button(
            {f"data-{channel}": target},
            id=f"{channel}-{target}".replace(" ", "-"),
            class_=["button", kind],
            type="button",
            aria_disabled=None if enabled else "true",
            aria_pressed=None if pressed is None else str(pressed).lower(),
            aria_label=name,
            title=None if text else name,
        )[symbol if isinstance(symbol, Markup) else symbol and icon(symbol), text and h.span[text]]
    )


def folded(
    name: str, title: str, *content: h.Node, opened: bool = False, badge: str = ""
) -> h.Node:
    """What is seldom wanted. A person's tap holds until `opened` changes."""
    return h.details(".folded", id=name, open=opened)[
        h.summary[h.span[title], badge and h.span(".badge")[badge], icon("next")], h.div[content]
    ]


@worded
@lru_cache(maxsize=128)
def counter(
    target: str, name: str, value: int, art: Markup | None = None, limits: range | None = None
) -> Markup:
    """A number between two buttons, which tap "TARGET:-1" and "TARGET:1"."""
    less, more = (limits is None or value + step in limits for step in (-1, 1))
    return render(
        h.div(".counter")[
            art,
            h.span[name],
            button(
                f"{target}:-1", "", "minus", enabled=less, name=tr("{name}: one less", name=name)
            ),
            h.output(aria_label=name)[value],
            button(f"{target}:1", "", "plus", enabled=more, name=tr("{name}: one more", name=name)),
        ]
    )
