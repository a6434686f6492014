"""What the analysis board works on: a study, or the analysis that is kept beside a game."""

import contextlib
from collections.abc import Mapping
from typing import Any

from parlour.api import load
from parlour.app import addresses
from parlour.app.services import App
from parlour.app.session import Session
from parlour.app.storage.library import Entry
from parlour.coach.review import Judgement, Review
from parlour.core import editing
from parlour.core.chances import odds_lost
from parlour.core.errors import Error
from parlour.core.language import tr
from parlour.core.text import checksum
from parlour.games import GAMES
from parlour.match import AnyMatch

RELEASE_2_COSTLY, RELEASE_2_OPENING = 0.12, 8


class GameAnalysis(Session):
    """A game with its owner's side lines and notes. The record as played is never changed."""

    def __init__(self, game: Session) -> None:
        self.game = game
        super().__init__(game.app, Entry(game.entry.name, "", None), game.match)
        self._read()

    def _read(self) -> None:
        """What cannot be read is not taken as known, so the next save keeps it."""
        match = _brought_up_to_date(stored := self._stored(), played := self.game.match)
        self.match = match or played.at(played.end.ply)
        self.entry.text, self.entry.known = self.match.record(), stored if match else ""

    def _stored(self) -> str:
        return str(self.game.about.get("analysis", ""))

    def address(self, **keys: object) -> str:
        return self.game.address(**{"page": "analysis"} | keys)

    @property
    def deleted(self) -> bool:
        return self.game.deleted

    def save(self, keep: bool = True, **fields: object) -> None:
        self.entry.text = self.match.record()
        if self.deleted:
            self.game.save()
        if (stored := self._stored()) and stored != self.entry.known:
            self.app.library.keep_as_study(stored)
            self.app.toast(tr("Another version of this analysis is kept as a study, in My games."))
        self.remember(analysis=self.entry.text, **fields)
        self.entry.known = self.entry.text

    def follow(self, name: str) -> bool:
        played_on = self.game.follow(name)
        if not (
            played_on or (name == f"about:{self.entry.name}" and self._stored() != self.entry.known)
        ):
            return False
        self._read()
        return True


def stored_review(session: Session) -> dict[int, Judgement] | None:
    """None if there is none, or it is out of date or damaged."""
    stored: Any = session.about.get("review")
    with contextlib.suppress(TypeError, ValueError, LookupError, OverflowError):
        match, key = session.match, stored["key"]
        if key in (_review_key(match), _moves_key(match)):
            judged = {found.ply: found for found in map(Judgement.read, stored["judged"])}
            Review(match, judged).check()
            return judged if key == _review_key(match) else _in_log_odds(match, judged)
    return None


def _in_log_odds(match: AnyMatch, judged: Mapping[int, Judgement]) -> dict[int, Judgement]:
    """Release 2 judged in points of win chance. What it cannot vouch for is left to judge again.

    That is the opening, through which it carried a later position's figure back, and any move that
    would have a mark only now, since it looked no closer at a small fall.
    """
    opening = 0 if "Position" in match.rule_tags else RELEASE_2_OPENING
    losses = {ply: odds_lost(found.best, found.played) for ply, found in judged.items()}
    return {
        ply: found._replace(loss=round(losses[ply], 3))
        for ply, found in judged.items()
        if ply > opening
        and (found.loss >= RELEASE_2_COSTLY or losses[ply] < match.game.view.costly)
    }


def store_review(session: Session, judged: Mapping[int, Judgement]) -> None:
    session.keep(review={"key": _review_key(session.match), "judged": list(judged.values())})


def _review_key(match: AnyMatch) -> str:
    """What a review is good for: these moves, judged by this bot, in these units."""
    return _moves_key(match) + " log-odds" * match.game.view.value_is_chance


def _moves_key(match: AnyMatch) -> str:
    return f"{match.game.bot_version} {checksum(repr((match.rule_tags, match.moves)))}"


def session_at(app: App, address: Mapping[str, str]) -> Session:
    """With no record named, the latest study; and failing that, an empty one."""
    if "study" in address:
        return Session.at(app, "study", address)
    if "saved" in address:
        game = Session.at(app, "game", address)
        if game.kept and game.match.end.parent:
            return GameAnalysis(game)
        return Session.new(app, "study", game.match)
    if address.keys() & {"r", "record", "game"}:
        return Session.new(app, "study", addresses.match_in(address, app.rules, bots=False))
    if latest := next(app.library.latest("study"), None):
        return Session.open(app, latest.name)
    return Session.new(
        app, "study", addresses.match_in({"game": next(iter(GAMES))}, app.rules, bots=False)
    )


def as_played(match: AnyMatch) -> object:
    return match.played, match.resigned, match.draw_agreed


def _brought_up_to_date(analysis: str, game: AnyMatch) -> AnyMatch | None:
    """The game may have gone on, or back, since it was analysed."""
    with contextlib.suppress(Error):
        match = load(analysis)
        if as_played(match) != as_played(game):
            editing.make_main(match, map(match.read, game.moves))
            match.resigned, match.draw_agreed = game.resigned, game.draw_agreed
        return match
    return None
