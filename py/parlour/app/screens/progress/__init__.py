"""The progress page: ratings, results, accuracy, puzzles and streaks, and what to do next."""

import datetime
from collections.abc import Iterator, Mapping

import htpy as h

from parlour.app import dates
from parlour.app.progress import migration, puzzles, rating, stars
from parlour.app.progress.days import Days, longest_streak, streak
from parlour.app.progress.exercises import lessons_done, puzzles_solved
from parlour.app.progress.puzzle_days import PuzzleDays
from parlour.app.screens.base.controls import link, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.progress.charts import accuracy_bars, rating_chart
from parlour.app.screens.progress.results import results
from parlour.app.screens.progress.suggestion import suggestions
from parlour.app.services import App
from parlour.app.session import address_of
from parlour.app.storage.journal import Finished, Rated, Reviewed
from parlour.core.language import msg, tr, trn
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

BARS = 10
_ABOUT = msg(
    "A game is rated if you play it here from the start, against one bot, under standard rules. "
    "The scale is Parlour’s own: it comes from games between its bots, and has not been measured "
    "against people."
)


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Progress(app)


class Progress(Screen):
    title = msg("Progress")

    def opened(self) -> None:
        migration.migrate_all(self.app)

    def view(self) -> h.Node:
        why, verb, address = next(suggestions(self.app))
        return page(
            tr(self.title),
            h.div(".lead.suggestion")[h.p[why], link(address, verb, "play", "primary")],
            h.div(".two-up")[
                (
                    h.section(".panel.progress", aria_label=game.name)[self._game(game)]
                    for game in GAMES.values()
                )
            ],
            h.p(".muted")[tr(_ABOUT)],
        )

    def _game(self, game: AnyGame) -> Iterator[h.Node]:
        yield from self._rating(game)
        yield h.ul(".tallies")[(h.li[tile] for tile in self._counts(game))]
        played = self.app.journal.entries(Finished, game.key).values()
        if table := list(results(played)):
            yield [h.h3[tr("Results")], table]
        if reviews := list(self.app.journal.entries(Reviewed, game.key).values())[-BARS:]:
            bars = [(r.accuracy, _date(r.time), self._review_of(r)) for r in reviews]
            yield [h.h3[tr("Accuracy in reviewed games")], accuracy_bars(bars)]
        elif played:
            yield h.p(".muted")[tr("Review a game, and its accuracy appears here.")]

    def _rating(self, game: AnyGame) -> Iterator[h.Node]:
        games = list(self.app.journal.entries(Rated, game.key).values())
        ratings = rating.against_bots(game.ladder, games)
        now = ratings[-1]
        if not games:
            said = tr("This is where you start. The first games move it a long way.")
        elif now.deviation > rating.SETTLED:
            said = trn(
                "This is a first guess, from one rated game.",
                "This is a first guess, from {n:words} rated games.",
                len(games),
            )
        else:
            level = rating.level_for(game.ladder, now.rating)
            said = trn(
                "That is nearest to level {level:g}, from one rated game.",
                "That is nearest to level {level:g}, from {n:words} rated games.",
                len(games),
                level=level,
            )
        figure = h.b(data_rating=game.key, data_games=len(games))[round(now.rating)]
        yield h.div(".rating")[h.h2[game.name], figure, h.p(".muted")[said]]
        if not self.app.rules.are_rated(game):
            address = rating.next_rated(self.app.journal, game, self.app.rules)[1]
            yield h.p(".muted")[
                tr("The rating keeps the standard rules, not the house rules."),
                " ",
                h.a(href=address)[tr("Play a rated game")],
            ]
        if games:
            ends = _date(games[0].time), _date(games[-1].time)
            yield rating_chart([each.rating for each in ratings], game.ladder.ratings, ends)

    def _counts(self, game: AnyGame) -> Iterator[h.Node]:
        def tile(address: str, figure: str, label: str) -> h.Node:
            return h.a(href=address)[h.b[figure], " ", h.small[label]]

        journal, course = self.app.journal, game.course
        done = lessons_done(journal, game.key)
        lessons = sum(bool(done & {lesson.id, lesson.formerly}) for lesson in course.exercises)
        learn, listed = (fragment(page=name, of=game.key) for name in ("learn", "puzzles"))
        yield tile(learn, _share(lessons, len(course.exercises)), tr("Lessons done"))
        solved = puzzles_solved(journal, game.key) & course.puzzles.keys()
        yield tile(listed, _share(len(solved), len(course.puzzles)), tr("Puzzles solved"))
        if puzzles.rated_tries(journal, game):
            yield tile(
                listed, f"{puzzles.ratings(journal, game)[-1].rating:.0f}", tr("Puzzle rating")
            )
        if game.view.has_scenarios:
            yield tile("#page=scenarios", _share(*stars.tally(journal, game)), tr("Scenario stars"))
        if game.view.daily or game.daily_puzzle:
            played = (Days if game.view.daily else PuzzleDays)(journal, game.key).on_time()
            longest = longest_streak(played)
            # Translators: A run is of days in a row.
            label = tr("Daily run (best {days})", days=longest) if longest else tr("Daily run")
            address = "#page=daily" if game.view.daily else "#puzzle=today"
            yield tile(address, trn("{n} day", "{n} days", streak(played)), label)

    def _review_of(self, review: Reviewed) -> str:
        name = f"game:{review.key or review.id}"
        return address_of(name, page="review") if self.app.library.text(name) else ""


def _share(done: int, total: int) -> str:
    return tr("{done} of {total}", done=done, total=total)


def _date(seconds: int) -> str:
    return tr(dates.in_words(datetime.date.fromtimestamp(seconds)))
