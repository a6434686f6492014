"""The top bot's game of a day's deal: having it played, and measuring a score against it."""

import contextlib
import datetime
from collections.abc import Mapping
from typing import Any

from parlour.app import daily
from parlour.app.platform import Json
from parlour.app.play.referee import Job
from parlour.app.progress.days import Days
from parlour.app.services import App
from parlour.core.errors import Error
from parlour.core.language import tr, trc


def appraisal(score: int, best: int) -> str:
    """It follows the sentence that gives the top bot's score."""
    if score > best:
        return trc(
            "of the top bot’s score", "You beat it by {margin}. Outstanding!", margin=score - best
        )
    if score == best:
        return trc("of the top bot’s score", "You matched it. Outstanding!")
    share = 100 * score // best / 100
    if share >= 0.9:
        return tr("You are only {margin} behind. Superb!", margin=best - score)
    if share >= 0.75:
        return trc(
            "of the top bot’s score", "You reached {share:.0%} of that. Well grown!", share=share
        )
    if share >= 0.5:
        return trc("of the top bot’s score", "You reached {share:.0%} of that. Good!", share=share)
    return trc("of the top bot’s score", "It is hard to match. See how it did it.")


class TopBot:
    def __init__(self, app: App, days: Days, date: datetime.date) -> None:
        self._app, self._days, self._date, self._deal = app, days, date, daily.deal(date)
        self._ending: Any = None
        self.failed = False

    @property
    def score(self) -> int | None:
        return self._days.target(self._date)

    @property
    def ending(self) -> Any:
        """Its last position, or None. One that does not come to its score is another bot's."""
        if self._ending is None and (tags := self._days.bots_ending(self._date)):
            self._read(tags)
        return self._ending

    def _read(self, tags: Mapping[str, str]) -> None:
        game = self._deal.game
        with contextlib.suppress(Error):
            position = game.start({**game.undealt(self._deal.rule_tags), **tags})[0]
            self._ending = position if position.scores()[0] == self.score else None

    def jobs(self) -> list[Job]:
        if self.failed or self.ending is not None:
            return []
        here, terms = (self._deal, self._deal.end), {"turns": daily.game()[1].turns}
        return [Job("daily", *here, "play_out", terms, self._played, self._gave_up)]

    def _played(self, answer: Json) -> None:
        self._days.note_bot(self._date, answer["score"], answer["ending"])
        self._read(answer["ending"])

    def _gave_up(self, reason: str) -> None:
        self.failed = True
        self._app.toast(reason)
