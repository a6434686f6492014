"""An address that could not be opened, or not yet."""

import htpy as h

from parlour.app.screens.base.controls import link
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.core.text import sentence


class Problem(Screen):
    title = "This cannot be opened"

    def __init__(self, app: App, reason: str) -> None:
        super().__init__(app)
        self.reason = reason

    def view(self) -> h.Node:
        if self.app.embedded:
            way_home: h.Node = h.a(".button", href=self.app.base_url, target="_blank")[
                "Open Parlour"
            ]
        else:
            way_home = [
                h.p(".muted")["Your saved games have not been changed."],
                h.div(".row")[link("#", "Home", kind="primary"), link("#page=games", "My games")],
            ]
        return h.main(".page.problem")[
            h.h1(tabindex=-1)[self.title], h.p(role="alert")[sentence(self.reason)], way_home
        ]


class Loading(Screen):
    def view(self) -> h.Node:
        said = "Setting the table… This screen opens as soon as it has downloaded."
        return h.main(".page.waiting")[h.h1(tabindex=-1)["Parlour"], h.p(role="status")[said]]
