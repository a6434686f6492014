"""A person's rating against the bots, and the game that it offers next."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from parlour.app.progress.glicko import Outcome, Rating, updated
from parlour.app.storage.house import HouseRules
from parlour.app.storage.journal import Begun, Finished, Journal, Rated
from parlour.core.ladder import Ladder
from parlour.game import AnyGame
from parlour.records.links import fragment

FIRST_LEVEL = 2
"""A newcomer has its rating."""
UNKNOWN = 600
"""A newcomer's deviation. Glicko's usual 350 would not climb a ladder in twelve games."""
PLACING = 3
"""For up to this many games the deviation stays at that, until the scores are not all alike."""
SETTLED = 150
"""With a greater deviation than this, a rating is only a first guess."""
REACH = 400
"""A first guess moves no further than this past an opponent. One upset would overshoot by far."""
OPPONENT_DEVIATION = 30
LOWEST = 100


class Offer(NamedTuple):
    level: float
    seat: int
    """The person's."""
    rating: int
    rated: bool = True

    def address(self, game: AnyGame, **options: str) -> str:
        seats = ["human", f"bot{self.level:g}"][:: 1 if self.seat == 1 else -1]
        return fragment(game=game.key, seats=",".join(seats), **options)


def history(start: float, games: Iterable[tuple[float, float]]) -> list[Rating]:
    """At first and after each game, which is an opponent's rating and the score against it."""
    ratings, scores = [Rating(start, UNKNOWN)], set()
    for opponent, score in games:
        scores.add(score)
        placing = len(scores) == 1 and len(ratings) <= PLACING
        ratings.append(_after(ratings[-1], opponent, score, placing))
    return ratings


@cache
def _after(old: Rating, opponent: float, score: float, placing: bool) -> Rating:
    """It is cached, so that one more result does not work a year of them out again."""
    new = updated(old, [Outcome(opponent, OPPONENT_DEVIATION, score)])
    if old.deviation > SETTLED:
        low, high = min(old.rating, opponent - REACH), max(old.rating, opponent + REACH)
        new = new._replace(rating=min(high, max(low, new.rating)))
    deviation = UNKNOWN if placing else min(UNKNOWN, new.deviation)
    return Rating(max(LOWEST, new.rating), deviation, new.volatility)


def against_bots(ladder: Ladder, games: Iterable[Rated]) -> list[Rating]:
    """The first seat's edge is taken off the bot's rating, or added to it."""

    def opponent(game: Rated) -> float:
        level = min(ladder.ratings, key=lambda level: abs(level - game.level))
        return ladder.ratings[level] + (-ladder.edge if game.seat == 1 else ladder.edge)

    scored = ((opponent(game), min(1, max(0, game.score))) for game in games)
    return history(ladder.ratings[FIRST_LEVEL], scored)


def ratings(journal: Journal, game: AnyGame) -> list[Rating]:
    return against_bots(game.ladder, journal.entries(Rated, game.key).values())


def level_for(ladder: Ladder, rating: float) -> float:
    return min(ladder.ratings, key=lambda level: abs(ladder.ratings[level] - rating))


def first_game(game: AnyGame, rated: bool = True) -> Offer:
    return Offer(FIRST_LEVEL, 1, round(game.ladder.ratings[FIRST_LEVEL]), rated)


def offer_for(journal: Journal, game: AnyGame, rated: bool) -> Offer:
    """The level nearest to the rating; or, if it will not be `rated`, the last one played.

    It is from the seat that the last game against one bot did not have.
    """
    rating = ratings(journal, game)[-1].rating
    played: list[Finished | Rated | Begun] = [*journal.entries(Rated, game.key).values()]
    results = journal.entries(Finished, game.key).values()
    played += (result for result in results if result.level and result.seats == 2)
    played += () if rated else journal.entries(Begun, game.key).values()
    last = max(reversed(played), key=lambda note: note.time, default=None)
    level = level_for(game.ladder, rating)
    if last and not rated:
        level = min(game.ladder.ratings, key=lambda level: abs(level - last.level))
    return Offer(level, 2 if last and last.seat == 1 else 1, round(rating), rated)


def next_game(journal: Journal, game: AnyGame, rules: HouseRules) -> Offer:
    """What Home's Play offers. Its address names no rule, so it takes those in force."""
    rated = rules.are_rated(game)

    def work() -> dict[str, object]:
        offer = offer_for(journal, game, rated)
        return offer._asdict() | {"address": offer.address(game)}  # That is for the poster.

    kept = journal.cached("next", game.key, (Rated, Finished, Begun), work, (game.ladder, rated))
    return Offer(kept["level"], kept["seat"], kept["rating"], rated)


def next_rated(journal: Journal, game: AnyGame, rules: HouseRules) -> tuple[Offer, str]:
    """The next rung and its address, which spells out the standard rules if it has to."""
    if (offer := next_game(journal, game, rules)).rated:
        return offer, offer.address(game)
    offer, standard = offer_for(journal, game, rated=True), game.house_values({})
    return offer, offer.address(game, **{tag.lower(): text for tag, text in standard.items()})
