"""An address that could not be opened, or not yet; and a fault of Parlour's own."""

import htpy as h

from parlour.app.screens.base.controls import action, link
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.core.text import sentence
from parlour.drawing.widgets import folded
from parlour.version import __version__


class Problem(Screen):
    title = "This cannot be opened"

    def __init__(self, app: App, reason: str) -> None:
        super().__init__(app)
        self.reason = reason

    def ways_on(self) -> h.Node:
        return [
            h.p(".muted")["Your saved games have not been changed."],
            h.div(".row")[link("#", "Home", kind="primary"), link("#page=games", "My games")],
        ]

    def view(self) -> h.Node:
        if self.app.embedded:
            way_home: h.Node = h.a(".button", href=self.app.base_url, target="_blank")[
                "Open Parlour"
            ]
        else:
            way_home = self.ways_on()
        return h.main(".page.problem")[
            h.h1(tabindex=-1)[self.title], h.p(role="alert")[sentence(self.reason)], way_home
        ]


class Crash(Screen):
    title = "Parlour ran into an error"

    def __init__(self, app: App, screen: Screen, trace: str) -> None:
        """The details leave the address out, since it may hold a seat's key."""
        super().__init__(app)
        self.screen, self.details = screen, f"Parlour {__version__}\n{trace}"

    def left(self) -> None:
        self.screen.left()

    def do_carry_on(self) -> None:
        self.successor = self.screen

    def do_copy(self) -> None:
        self.app.copy(self.details, "Details")

    def view(self) -> h.Node:
        said = "Your game is safe. If this happens again, reload the page."
        if self.app.library.trouble:
            said = "Your game is safe for as long as this page stays open."
        box = h.textarea(readonly=True, rows=8, spellcheck="false", aria_label="Details")
        return h.main(".page.problem")[
            h.h1(tabindex=-1)[self.title],
            h.p(role="alert")[said],
            h.p(".muted")["Nothing has been sent anywhere. To report it, copy the details."],
            h.div(".row")[action("carry_on", "Carry on", kind="primary"), action("copy", "Copy")],
            folded("details", "Details", box[self.details]),
        ]


class Loading(Screen):
    def view(self) -> h.Node:
        said = "Setting the table… This screen opens as soon as it has downloaded."
        return h.main(".page.waiting")[h.h1(tabindex=-1)["Parlour"], h.p(role="status")[said]]
