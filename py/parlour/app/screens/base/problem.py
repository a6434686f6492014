"""An address that could not be opened, or not yet; and a fault of Parlour's own."""

import htpy as h

from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.core.language import msg, said, tr
from parlour.core.text import sentence
from parlour.drawing.widgets import folded
from parlour.version import __version__


class Problem(Screen):
    title: str = msg("This cannot be opened")

    def __init__(self, app: App, cause: str | Exception) -> None:
        super().__init__(app)
        self.cause = cause
        """An error, or a `Message`."""
        self.reason = str(cause)
        """In English, for a host page."""

    def ways_on(self) -> h.Node:
        return [
            h.p(".muted")[tr("Your saved games have not been changed.")],
            h.div(".row")[
                link("#", tr("Home"), kind="primary"), link("#page=games", tr("My games"))
            ],
        ]

    def view(self) -> h.Node:
        if self.app.embedded:
            way_home: h.Node = h.a(".button", href=self.app.base_url, target="_blank")[
                tr("Open Parlour")
            ]
        else:
            way_home = self.ways_on()
        return h.main(".page.problem")[
            h.h1(tabindex=-1)[said(self.title)],
            h.p(role="alert")[sentence(tr(self.cause))],
            way_home,
        ]


class Crash(Screen):
    title = msg("Parlour ran into an error")

    def __init__(self, app: App, screen: Screen, trace: str) -> None:
        """The details leave the address out, since it may hold a seat's key."""
        super().__init__(app)
        self.screen, self.details = screen, f"Parlour {__version__}\n{trace}"

    def left(self) -> None:
        self.screen.left()

    def do_carry_on(self) -> None:
        self.successor = self.screen

    def do_copy(self) -> None:
        self.app.copy(self.details, tr("Details copied."))

    def view(self) -> h.Node:
        told = tr("Your game is safe. If this happens again, reload the page.")
        if self.app.library.trouble:
            told = tr("Your game is safe for as long as this page stays open.")
        box = h.textarea(readonly=True, rows=8, spellcheck="false", aria_label=tr("Details"))
        return h.main(".page.problem")[
            h.h1(tabindex=-1)[said(self.title)],
            h.p(role="alert")[told],
            h.p(".muted")[tr("Nothing has been sent anywhere. To report it, copy the details.")],
            h.div(".row")[
                action("carry_on", tr("Carry on"), kind="primary"), action("copy", tr("Copy"))
            ],
            folded("details", tr("Details"), box[self.details]),
        ]


class Loading(Screen):
    def view(self) -> h.Node:
        told = tr("Setting the table… This screen opens as soon as it has downloaded.")
        return h.main(".page.waiting")[h.h1(tabindex=-1)["Parlour"], h.p(role="status")[told]]
