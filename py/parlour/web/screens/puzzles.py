"""A game's collection of puzzles."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import htpy as h

from parlour import games
from parlour.api import load
from parlour.core.links import fragment
from parlour.core.markup import icon
from parlour.web import routes
from parlour.web.progress import Progress, mark
from parlour.web.screen import Screen, link, page
from parlour.web.screens.puzzle import Puzzle

if TYPE_CHECKING:
    from collections.abc import Mapping

    from parlour.core.game import AnyGame
    from parlour.web.app import App


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    collection = Puzzles(app, games.find(address.get("of", "")))
    records = collection.records
    if (number := routes.item_in(address, records, "puzzles")) is None:
        return collection
    record = records[number - 1]
    onward = collection.address(number + 1) if number < len(records) else ""
    puzzle = Puzzle(
        app, load(record), lambda: collection.done.finish(record), collection.address(), onward
    )
    puzzle.title = f"{number}. {puzzle.title}"
    return puzzle


class Puzzles(Screen):
    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.game, self.title = game, f"{game.name} puzzles"
        self.records = game.course.puzzles
        self.done = Progress(app.store, f"puzzles:{game.key}")

    def address(self, number: int | None = None) -> str:
        return fragment(page="puzzles", of=self.game.key, n=number)

    def view(self) -> h.Node:
        marks = self.done.marks()
        solved = [mark(record) in marks for record in self.records]
        tiles = (
            h.li[
                h.a(class_={"done": solved[n - 1]}, href=self.address(n))[
                    h.b[n],
                    h.small["".join(re.findall(r'\[Goal "(.*)"\]', record)).capitalize()],
                    solved[n - 1] and [icon("check"), h.span(".unseen")[", solved"]],
                ]
            ]
            for n, record in enumerate(self.records, 1)
        )
        return page(
            self.title,
            h.div(".lead")[
                h.p[f"{sum(solved)} of {len(solved)} solved. They get harder as they go."],
                not all(solved)
                and link(self.address(solved.index(False) + 1), "Next puzzle", "play", "primary"),
            ],
            h.ol(".tiles")[tiles],
        )
