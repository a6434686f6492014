"""The furniture that screens share."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial

import htpy as h
from markupsafe import Markup

from parlour.app.languages import rules_page
from parlour.app.session import Session
from parlour.app.storage.library import kind_of
from parlour.app.storage.summary import NOUNS
from parlour.core.language import said, tr, trc, worded
from parlour.drawing.faces import face
from parlour.drawing.icons import icon
from parlour.drawing.markup import render, tr_html
from parlour.drawing.widgets import button
from parlour.drawing.words import LEVEL_NAMES

action = partial(button, channel="do")
"""A button whose target, "name" or "name:argument", calls the screen's `do_name`."""


def link(href: str, text: str, symbol: str = "", kind: str = "") -> Markup:
    return render(h.a(class_=["button", kind], href=href)[symbol and icon(symbol), h.span[text]])


def bar(title: str, tools: Markup | None = None, back: str = "#") -> Markup:
    """The title may be a `Message`, which a cache could not tell from a user's own English."""
    return _bar(said(title), tools, back)


@worded
@lru_cache(maxsize=32)
def _bar(title: str, tools: Markup | None, back: str) -> Markup:
    home = "=" not in back.partition("#lang=")[0]
    name = tr("Home") if home else trc("a button: go back", "Back")
    way_back = h.a("#back.button.quiet", href=back, aria_label=name, title=name)[icon("back")]
    return render(h.header(".bar")[way_back, h.h1(tabindex=-1)[title], tools])


def page(
    title: str, *content: h.Node, back: str = "#", kind: str = "", tools: Markup | None = None
) -> h.Node:
    return [bar(title, tools, back), h.main(class_=["page", kind])[content]]


def choice(name: str, label: str, options: Mapping[str, str], chosen: str) -> h.Node:
    """A row of buttons of which one is pressed. Each calls `do_name` with its value.

    An option's text may be a `Message`.
    """
    buttons = (
        action(f"{name}:{value}", said(text), pressed=value == chosen)
        for value, text in options.items()
    )
    return group(label, buttons)


def group(label: str, buttons: Iterable[h.Node], kind: str = "segments") -> h.Node:
    return h.div(".setting", role="group", aria_label=label)[
        h.span(aria_hidden="true")[label], h.div(class_=kind)[buttons]
    ]


def notice(text: str, *buttons: h.Node) -> h.Node:
    """Something that has gone wrong, or is at risk."""
    return h.div(".notice", role="alert")[h.p[text], buttons] if text else None


def stand_in_note() -> h.Node:
    # Translators: the link in "* A {link}: our ruling where the published rules were not to hand."
    word = trc("a link in a sentence", "stand-in")
    link = h.a(href=rules_page("stand-ins"), target="_blank")[word]
    return h.p(".muted")[
        # Translators: {link} is the word "stand-in".
        tr_html("* A {link}: our ruling where the published rules were not to hand.", link=link)
    ]


def deleted_notice(session: Session) -> h.Node:
    """Its button calls `do_restore`."""
    return session.deleted and notice(
        tr(
            "This {record} has been deleted in another tab.",
            record=NOUNS[kind_of(session.entry.name)],
        ),
        action("restore", tr("Bring it back"), "undo"),
    )


def undo_buttons(undo: bool, redo: bool) -> Markup:
    return tool("undo", tr("Undo"), "undo", undo) + tool("redo", tr("Redo"), "redo", redo)


def progress(name: str, share: float, label: str) -> h.Node:
    """The app moves the bar of a task with this name as the worker thinks, without a redraw."""
    return h.progress(id=f"progress-{name}", max=100, value=round(share * 100), aria_label=label)


def opponent(level: float, styles: Sequence[str]) -> h.Node:
    """A bot's face, and a line on how it plays."""
    whole = int(level)
    style = said(styles[whole - 1])
    if level != whole:
        below, above = LEVEL_NAMES[whole], LEVEL_NAMES[whole + 1]
        # Translators: both fields are names of bots.
        style = tr("Halfway between {below} and {above}.", below=below, above=above)
    return h.div(".opponent")[face(level), h.p[h.b[said(LEVEL_NAMES[level])], " ", style]]


def tool(target: str, text: str, symbol: str, enabled: bool = True) -> Markup:
    """A button of the top bar. On a phone it is its icon alone."""
    return action(target, text, symbol, kind="quiet brief", name=text, enabled=enabled)
