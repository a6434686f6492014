"""What a game on this device counts for: results, the rating, a day's score and stars."""

import datetime
import time
from functools import cached_property
from typing import Any

from parlour.app import daily
from parlour.app.progress import rating, results, stars
from parlour.app.progress.days import Days
from parlour.app.session import Session
from parlour.app.storage import origin
from parlour.app.storage.journal import Begun, Rated
from parlour.core.parts import take_back_point
from parlour.core.seating import people_of

FREE_TURNS = 5
"""Until this many have been played, a rated game can be given up at no cost."""


class Stakes:
    def __init__(self, session: Session) -> None:
        self.session, self.match, self.journal = session, session.match, session.app.journal
        self.people, self.id = people_of(self.match), results.id_of(self.match)
        untouched = take_back_point(self.match.end, self.people) is None
        self._fresh = untouched and not (session.kept and self.match.end.parent)

    @property
    def played(self) -> object:
        """One of the values in `origin`."""
        return origin.HERE if self._fresh else self.session.about.get(origin.FIELD)

    @property
    def helped(self) -> bool:
        """The analysis board leaves no tag."""
        return "Assisted" in self.match.tags or bool(self.session.about.get("helped"))

    @cached_property
    def on_ladder(self) -> bool:
        """Is it one person against one bot, under standard rules?"""
        match, duel = self.match, (len(self.match.seats), len(self.people)) == (2, 1)
        return duel and not self.session.app.store.blocked and match.game.is_usual(match.rule_tags)

    @cached_property
    def date(self) -> datetime.date | None:
        """The day whose deal it is."""
        solo = len(self.people) == 1 and not self.session.app.embedded
        return daily.date_of(self.match) if solo else None

    @cached_property
    def scenario(self) -> str:
        """The id of the one that it is a try at."""
        solo = len(self.people) == 1 and not self.session.app.embedded
        return stars.scenario_of(self.match) if solo else ""

    @property
    def days(self) -> Days:
        return Days(self.journal, self.match.game.key)

    @property
    def rated(self) -> bool:
        """Will its result go into the rating, as things stand?"""
        eligible = self.on_ladder and self.played == origin.HERE and not self.helped
        return eligible and self.id not in self.journal.entries(Rated, self.match.game.key)

    @property
    def counts_for_day(self) -> bool:
        own = self.date and self.played in (origin.HERE, origin.BEFORE) and not self.helped
        return bool(own and self.date and not self.days.get(self.date).counted)

    @property
    def counts_for_stars(self) -> bool:
        """Can it earn one that is still missing, as things stand?"""
        own = bool(self.scenario) and self.played == origin.HERE and not self.helped
        return own and not all(stars.held(self.journal, self.match.game, self.scenario))

    @property
    def early(self) -> bool:
        end = self.match.end
        return end.part - int(end.position.mid_part) < FREE_TURNS * len(self.match.seats)

    @property
    def at_risk(self) -> str:
        """What help would do now: "loss", "unrated", "day", "stars" or nothing."""
        if self.match.to_move and self.rated:
            return "unrated" if self.early else "loss"
        if self.match.to_move and self.counts_for_stars:
            return "stars"
        return "day" if self.match.to_move and self.counts_for_day else ""

    @property
    def gave_up_and_did_better(self) -> bool:
        rated = self.journal.entries(Rated, self.match.game.key).get(self.id)
        return bool(rated and not rated.score and self.people[0] in (self.match.winners() or ()))

    def after_own_move(self) -> dict[str, Any]:
        """What `about` should now say."""
        about = self.session.about
        if self._fresh and about.get(origin.FIELD) != origin.HERE:
            return {origin.FIELD: origin.HERE} | ({"began": int(time.time())} if self.date else {})
        played = about.get(origin.FIELD)
        return {origin.FIELD: origin.PARTLY} if played in (None, origin.ELSEWHERE) else {}

    def note_opponent(self) -> None:
        """At a person's first move. Under house rules, Play offers the level last begun."""
        app, game = self.session.app, self.match.game
        duel = (len(self.match.seats), len(self.people)) == (2, 1) and not app.embedded
        if duel and self._fresh and not app.rules.are_rated(game):
            [seat] = self.people
            level = float(self.match.level(3 - seat) or 0)
            self.journal.add(game.key, Begun(self.id, level=level, seat=seat))
            rating.next_game(self.journal, game, app.rules)  # So that Home's poster has it.

    def give_up(self) -> None:
        """Help is about to be taken, or the game deleted."""
        if self.at_risk == "loss":
            self._rate(0)

    def settle(self) -> None:
        """The game has just ended here."""
        played = self.played
        if len(self.people) != 1 or played == origin.ELSEWHERE or self.session.app.embedded:
            return
        if self.scenario:
            if self.counts_for_stars and not self.match.resigned:
                stars.award(self.journal, self.match, self.scenario, self.id)
            return
        helped = self.helped or played == origin.PARTLY
        result = results.note_result(self.journal, self.match, self.people[0], helped)
        resigned = result.outcome == "r"
        if self.rated and not (resigned and self.early):
            self._rate(results.SCORES[result.outcome])
        if self.date and self.counts_for_day and not resigned:
            began = self.session.about.get("began")
            self.days.count(self.date, result.points, began if type(began) is int else 0)

    def _rate(self, score: float) -> None:
        [seat] = self.people
        level = float(self.match.level(3 - seat) or 0)
        self.journal.add(self.match.game.key, Rated(self.id, level=level, seat=seat, score=score))
