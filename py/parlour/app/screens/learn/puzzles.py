"""A game's collection of puzzles."""

import re
from collections.abc import Mapping

import htpy as h

from parlour import games
from parlour.api import load
from parlour.app import addresses
from parlour.app.progress.exercises import note_solved, puzzles_solved
from parlour.app.screens.base.controls import link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.puzzle import Puzzle
from parlour.app.services import App
from parlour.app.storage.journal import PuzzleTry
from parlour.drawing.icons import icon
from parlour.game import AnyGame
from parlour.records.links import fragment


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    collection = Puzzles(app, games.find(address.get("of", "")))
    records = collection.records
    if (number := addresses.item_in(address, records, "puzzles")) is None:
        return collection
    mark, record = list(records.items())[number - 1]
    onward = collection.address(number + 1) if number < len(records) else ""
    puzzle = Puzzle(app, load(record), collection.address(), onward)
    game, referee = collection.game.key, puzzle.referee
    referee.on_first_try = lambda right: app.journal.add(game, PuzzleTry(mark, right=right))
    referee.on_finished = lambda: note_solved(app.journal, game, mark)
    return puzzle


class Puzzles(Screen):
    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.game, self.title = game, f"{game.name} puzzles"
        self.records = game.course.puzzles

    def address(self, number: int | None = None) -> str:
        return fragment(page="puzzles", of=self.game.key, n=number)

    def view(self) -> h.Node:
        marks = puzzles_solved(self.app.journal, self.game.key)
        solved = [mark in marks for mark in self.records]
        tiles = (
            h.li[
                h.a(class_={"done": solved[n - 1]}, href=self.address(n))[
                    h.b[n],
                    h.small["".join(re.findall(r'\[Goal "(.*)"\]', record)).capitalize()],
                    solved[n - 1] and [icon("check"), h.span(".unseen")[", solved"]],
                ]
            ]
            for n, record in enumerate(self.records.values(), 1)
        )
        return page(
            self.title,
            h.div(".lead")[
                h.p[
                    h.b[f"{sum(solved)} of {len(solved)} solved."],
                    " ",
                    h.small["They get harder as they go."],
                ],
                not all(solved)
                and link(self.address(solved.index(False) + 1), "Next puzzle", "play", "primary"),
            ],
            h.ol(".tiles")[tiles],
        )
