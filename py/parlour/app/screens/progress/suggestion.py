"""The one thing that the progress page suggests doing next."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.app import daily, dates
from parlour.app.progress import mistakes, rating
from parlour.app.progress.days import Days
from parlour.app.progress.exercises import lessons_done
from parlour.app.progress.puzzle_days import PuzzleDays
from parlour.app.screens.game.ladder import offer_in_words
from parlour.app.services import App
from parlour.app.session import address_of
from parlour.app.storage.journal import Finished, LessonDone, PuzzleTry, Reviewed
from parlour.core.text import count
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.records.links import fragment

LOSSES = 3
"""After this many in a row at the lowest level, the lessons are suggested."""


class Suggestion(NamedTuple):
    why: str
    verb: str
    address: str


def suggestions(app: App) -> Iterator[Suggestion]:
    """The most useful first. There is always one."""
    journal, game = app.journal, _latest_game(app)
    if due := mistakes.due(journal, app.library):
        why = f"You have {count(len(due), 'mistake')} from your own games to try again."
        yield Suggestion(why, "Try again", "#page=mistakes")
    solo, words = daily.game()
    days = Days(journal, solo.key)
    if (streak := days.streak()) and not days.get(dates.today()).counted:
        yield Suggestion(f"Play today to make it {streak + 1} days in a row.", words.name, "#daily")
    for puzzling in (each for each in GAMES.values() if each.daily_puzzle):
        solved, streak = PuzzleDays(journal, puzzling.key).at_a_glance()
        if streak and not solved:
            why = f"Solve today’s to make it {streak + 1} days in a row."
            yield Suggestion(why, "Today’s puzzle", "#puzzle=today")
    played = list(journal.entries(Finished, game.key).values())
    if (
        played
        and played[-1].outcome in "lr"
        and played[-1].id not in journal.entries(Reviewed, game.key)
    ):
        found = app.library.cached_summary(name := f"game:{played[-1].id}")
        if found and found.result:
            why = f"See where your last game of {game.name} was lost."
            yield Suggestion(why, "Review it", address_of(name, page="review"))
    offer, address = rating.next_rated(journal, game, app.rules)
    done = lessons_done(journal, game.key)
    beaten = [result.outcome in "lr" for result in played[-LOSSES:]] == [True] * LOSSES
    unread = any(not done & {lesson.id, lesson.formerly} for lesson in game.course.exercises)
    if unread and (not played or (beaten and offer.level == min(game.ladder.ratings))):
        why = f"The lessons teach {game.name} on the real board, in a few minutes."
        yield Suggestion(why, f"Learn {game.name}", fragment(page="learn", of=game.key))
    verb = f"Play {game.name}" if app.rules.are_rated(game) else f"Play standard {game.name}"
    yield Suggestion(offer_in_words(game, offer), verb, address)


def _latest_game(app: App) -> AnyGame:
    def last_seen(game: AnyGame) -> int:
        kinds = (Finished, LessonDone, PuzzleTry)
        found = (app.journal.entries(kind, game.key).values() for kind in kinds)
        return max((note.time for notes in found for note in notes), default=-1)

    return max(GAMES.values(), key=last_seen)
