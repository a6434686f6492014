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
from parlour.core.language import said, tr, trn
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
        why = trn(
            "You have one mistake from your own games to try again.",
            "You have {n:words} mistakes from your own games to try again.",
            len(due),
        )
        yield Suggestion(why, tr("Try again"), "#page=mistakes")
    solo, words = daily.game()
    days = Days(journal, solo.key)
    if (streak := days.streak()) and not days.get(dates.today()).counted:
        why = trn(
            "Play today to make it {n} day in a row.",
            "Play today to make it {n} days in a row.",
            streak + 1,
        )
        yield Suggestion(why, said(words.name), "#daily")
    for puzzling in (each for each in GAMES.values() if each.daily_puzzle):
        solved, streak = PuzzleDays(journal, puzzling.key).at_a_glance()
        if streak and not solved:
            # Translators: Today’s puzzle.
            why = trn(
                "Solve today’s to make it {n} day in a row.",
                "Solve today’s to make it {n} days in a row.",
                streak + 1,
            )
            yield Suggestion(why, tr("Today’s puzzle"), "#puzzle=today")
    played = list(journal.entries(Finished, game.key).values())
    if (
        played
        and played[-1].outcome in "lr"
        and played[-1].id not in journal.entries(Reviewed, game.key)
    ):
        found = app.library.cached_summary(name := f"game:{played[-1].id}")
        if found and found.result and played[-1].seat not in found.result.winners:
            why = tr("See where your last game of {game} was lost.", game=game.name)
            yield Suggestion(why, tr("Review it"), address_of(name, page="review"))
    offer, address = rating.next_rated(journal, game, app.rules)
    done = lessons_done(journal, game.key)
    beaten = [result.outcome in "lr" for result in played[-LOSSES:]] == [True] * LOSSES
    unread = any(not done & {lesson.id, lesson.formerly} for lesson in game.course.exercises)
    if unread and (not played or (beaten and offer.level == min(game.ladder.ratings))):
        why = tr("The lessons teach {game} on the real board, in a few minutes.", game=game.name)
        yield Suggestion(
            why, tr("Learn {game}", game=game.name), fragment(page="learn", of=game.key)
        )
    verb = (
        tr("Play {game}", game=game.name)
        if app.rules.are_rated(game)
        else tr("Play standard {game}", game=game.name)
    )
    yield Suggestion(offer_in_words(game, offer), verb, address)


def _latest_game(app: App) -> AnyGame:
    def last_seen(game: AnyGame) -> int:
        kinds = (Finished, LessonDone, PuzzleTry)
        found = (app.journal.entries(kind, game.key).values() for kind in kinds)
        return max((note.time for notes in found for note in notes), default=-1)

    return max(GAMES.values(), key=last_seen)
