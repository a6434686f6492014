"""A game's puzzles by theme, and the addresses of single ones."""

from collections.abc import Mapping
from functools import cache

import htpy as h
from markupsafe import Markup

from parlour import games
from parlour.api import load
from parlour.app import addresses, dates
from parlour.app.progress import puzzles
from parlour.app.progress.exercises import puzzles_solved
from parlour.app.screens.base.controls import link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.learn.daily_puzzle import open_day
from parlour.app.screens.learn.rated_puzzle import RatedPuzzle
from parlour.app.screens.today import daily_line, todays
from parlour.app.services import App
from parlour.app.storage.journal import PuzzleSolved, PuzzleTry
from parlour.core.errors import BadOption
from parlour.core.language import msg, tr, trc, trn, worded
from parlour.core.text import brief, plain
from parlour.drawing.icons import icon
from parlour.drawing.picture import figure
from parlour.drawing.widgets import folded
from parlour.game import AnyGame
from parlour.records.links import fragment

LATEST = 100
_ESTIMATE = msg(
    "A puzzle’s rating is an estimate, from which of Parlour’s bots solve it. Yours comes from "
    "your first try at each puzzle, unless you take a hint."
)


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "puzzle" in address:
        return _named(app, plain(address["puzzle"]).strip().lower(), address.get("topic", ""))
    game = games.find(address.get("of", ""))
    if number := addresses.item_in(address, game.course.puzzles, "puzzles"):
        return RatedPuzzle(app, game, list(game.course.puzzles)[number - 1])
    return Puzzles(app, game)


def _named(app: App, id: str, theme: str) -> Screen:
    if id == "today" or "-" in id:
        return open_day(app, dates.today() if id == "today" else dates.date_in(id, "puzzle"))
    for game in games.GAMES.values():
        if id in game.course.puzzles:
            return RatedPuzzle(app, game, id, theme * (theme in game.puzzler.THEMES))
    raise BadOption(
        msg('there is no puzzle "{id}": the link may have been cut short', id=brief(id))
    )


@worded
@cache
def _picture(game: AnyGame, theme: str) -> Markup:
    """Of the easiest puzzle that is chiefly about it."""
    fitting = (puzzle for puzzle in puzzles.listing(game).values() if theme in puzzle.themes)
    id = min(fitting, key=lambda puzzle: puzzle.themes.index(theme)).id
    return figure(game.view.thumbnail(load(game.course.puzzles[id]).tree.root.position))


class Puzzles(Screen):
    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.game, self.journal = game, app.journal
        self.title = tr("{game} puzzles", game=game.name)
        self.listing = puzzles.listing(game)

    def view(self) -> h.Node:
        game, solved = self.game, puzzles_solved(self.journal, self.game.key) & self.listing.keys()
        rated = len(puzzles.rated_tries(self.journal, game))
        rating = round(puzzles.ratings(self.journal, game)[-1].rating)
        lead = (
            tr("Your puzzle rating is {rating}.", rating=rating)
            if rated
            else tr("A few puzzles will find your level.")
        )
        tally = tr("{done} of {total} solved.", done=len(solved), total=len(self.listing))
        following = fragment(puzzle=puzzles.next_puzzle(self.journal, game))
        return page(
            self.title,
            h.div(".lead")[
                h.p[h.b[lead], " ", h.small[tally]],
                link(following, tr("Next puzzle"), "play", "primary"),
            ],
            game.daily_puzzle and todays(game, daily_line(self.journal, game)),
            h.ul(".themes")[(h.li[self._theme(id, solved)] for id in game.puzzler.THEMES)],
            self._tried(solved),
            h.p(".muted")[tr(_ESTIMATE)],
        )

    def _theme(self, id: str, solved: set[str]) -> h.Node:
        theme = self.game.puzzler.THEMES[id]
        ids = {puzzle.id for puzzle in self.listing.values() if id in puzzle.themes}
        done = len(ids & solved)
        following = puzzles.next_puzzle(self.journal, self.game, id)
        return h.a(href=fragment(puzzle=following, topic=id))[
            h.span(aria_hidden="true")[_picture(self.game, id)],
            h.span[
                h.b[tr(theme.name)],
                h.small[tr(theme.about)],
                h.span(".share")[
                    h.progress(max=len(ids), value=done, aria_hidden="true"),
                    h.small[tr("{done} of {total}", done=done, total=len(ids))],
                ],
            ],
        ]

    def _tried(self, solved: set[str]) -> h.Node:
        """The latest first."""
        kinds = (self.journal.entries(kind, self.game.key) for kind in (PuzzleSolved, PuzzleTry))
        times = {id: note.time for notes in kinds for id, note in notes.items()}
        ids = sorted(times.keys() & self.listing.keys(), key=lambda id: (-times[id], id))[:LATEST]
        tiles = (
            h.li[
                h.a(class_={"done": id in solved}, href=fragment(puzzle=id))[
                    h.b[self.listing[id].rating],
                    h.small[trc("a puzzle", "Solved") if id in solved else tr("Not yet")],
                    id in solved and icon("check"),
                ]
            ]
            for id in ids
        )
        title = trn("Your last puzzle", "Your last {n:words} puzzles", len(ids))
        return bool(ids) and folded("tried", title, h.ol(".tiles")[tiles])
