"""What a screen is, and the furniture that screens share."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import htpy as h

from parlour.core import markup
from parlour.core.markup import frozen, icon

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from markupsafe import Markup

    from parlour.web.app import App

action = partial(markup.button, channel="do")
"""A button whose target, "name" or "name:argument", calls the screen's `do_name`."""


class Dialog(NamedTuple):
    title: str
    body: h.Node


class Screen:
    """The app calls one of these methods for each event, and then draws `view` again."""

    title = "Parlour"
    receives = False
    """Whether files and text may be dropped or pasted anywhere on it."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.fields: dict[str, str] = {}
        """What has been typed into each `field`."""
        self.asking = ""
        """Names the open dialog, if there is one."""

    def view(self) -> h.Node:
        raise NotImplementedError

    def dialog(self) -> Dialog | None:
        return None

    def opened(self) -> None:
        """The screen has just become the current one."""

    def tap(self, target: str) -> None:
        """Something with `data-tap` was tapped."""

    def drag(self, origin: str, target: str) -> None: ...

    def changed(self, name: str) -> bool:
        """A field was typed in. True if the screen must be drawn again."""
        return False

    def key(self, name: str) -> bool:
        """A key was pressed away from any field or cell. True if it was used."""
        return False

    def received(self, files: list[Any], text: str) -> None:
        """Files were chosen or dropped, or else text was dropped or pasted."""

    def stored_elsewhere(self, name: str) -> None:
        """Another tab changed this entry in the store."""

    def do_ask(self, name: str = "") -> None:
        self.asking = name

    def field(self, name: str, label: str, *, rows: int = 0, **attributes: h.Attribute) -> h.Node:
        """A labelled text field. With `data_enter="name"`, Enter calls `do_name`."""
        attributes |= {"id": f"field-{name}", "data_field": name}
        box = h.textarea(rows=rows, **attributes) if rows else h.input(**attributes)
        return h.label(".field")[h.span[label], box]


@lru_cache(maxsize=32)
def link(href: str, text: str, symbol: str = "", kind: str = "") -> Markup:
    return frozen(h.a(class_=["button", kind], href=href)[symbol and icon(symbol), h.span[text]])


@lru_cache(maxsize=32)
def bar(title: str, tools: Markup | None = None, back: str = "#") -> Markup:
    name = "Back" if "=" in back else "Home"
    way_back = h.a("#back.button.quiet", href=back, aria_label=name, title=name)[icon("back")]
    return frozen(h.header(".bar")[way_back, h.h1(tabindex=-1)[title], tools])


def page(title: str, *content: h.Node, back: str = "#", kind: str = "") -> h.Node:
    return [bar(title, back=back), h.main(class_=["page", kind])[content]]


def choice(name: str, label: str, options: Mapping[str, str], chosen: str) -> h.Node:
    """A row of buttons of which one is pressed. Each calls `do_name` with its value."""
    buttons = (
        action(f"{name}:{value}", text, pressed=value == chosen) for value, text in options.items()
    )
    return group(label, buttons)


def group(label: str, buttons: Iterable[h.Node], kind: str = "segments") -> h.Node:
    return h.div(".setting", role="group", aria_label=label)[
        h.span(aria_hidden="true")[label], h.div(class_=kind)[buttons]
    ]


def notice(text: str, *buttons: h.Node) -> h.Node:
    """Something that has gone wrong, or is at risk."""
    return h.div(".notice", role="alert")[h.p[text], buttons] if text else None


def progress(name: str, share: float, label: str) -> h.Node:
    """The app moves the bar of a task with this name as the worker thinks, without a redraw."""
    return h.progress(id=f"progress-{name}", max=100, value=round(share * 100), aria_label=label)
