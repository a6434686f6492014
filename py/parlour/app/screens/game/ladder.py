"""What a game against one bot says of the rating, and the game that it leads to."""

import htpy as h

from parlour.app.progress import rating
from parlour.app.progress.stakes import Stakes
from parlour.app.screens.base.controls import link
from parlour.app.storage.journal import Rated
from parlour.core.language import tr
from parlour.game import AnyGame


def _counts(stakes: Stakes) -> bool:
    return stakes.on_ladder and stakes.session.kept and not stakes.session.foreign


def change(stakes: Stakes) -> str:
    """What this game did to the rating, if it has done anything."""
    game = stakes.match.game
    games = list(stakes.journal.entries(Rated, game.key)) if stakes.on_ladder else []
    if stakes.id not in games:
        return ""
    place = games.index(stakes.id)
    before, after = (round(r.rating) for r in rating.ratings(stakes.journal, game)[place:][:2])
    if after == before:
        return tr("Your rating stayed at {rating}.", rating=after)
    if after > before:
        return tr("Your rating rose by {change} to {rating}.", change=after - before, rating=after)
    return tr("Your rating fell by {change} to {rating}.", change=before - after, rating=after)


def verdict(stakes: Stakes) -> str:
    """Beside the result."""
    if not _counts(stakes) or stakes.match.to_move:
        return ""
    if not (said := change(stakes)):
        return tr("This game was not rated.")
    return tr("Help made it a loss.") + f" {said}" if stakes.gave_up_and_did_better else said


def way_on(stakes: Stakes) -> h.Node:
    """Nothing, if the next game is a rematch."""
    match = stakes.match
    if not _counts(stakes) or match.to_move:
        return None
    offer, address = rating.next_rated(stakes.journal, match.game, stakes.session.app.rules)
    if match.level(offer.seat) == offer.level:
        return None
    return link(address, tr("Play level {level:g}", level=offer.level), "play", "primary")


def offer_in_words(game: AnyGame, offer: rating.Offer) -> str:
    if not game.view.numbered_seats:
        side = game.view.seat_names(2)[offer.seat - 1]
        # Translators: {side} is the colour that you will have.
        return tr("Next you play {side} against level {level:g}.", side=side, level=offer.level)
    if offer.seat == 1:
        return tr("Next you go first against level {level:g}.", level=offer.level)
    return tr("Next you go second against level {level:g}.", level=offer.level)
