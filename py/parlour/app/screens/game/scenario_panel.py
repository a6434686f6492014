"""What a scenario adds to a solo game: its goals, how they stand, and the stars at the end."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import htpy as h
from markupsafe import Markup

from parlour.app.play.controller import Controller
from parlour.app.play.local import LocalReferee
from parlour.app.progress import stars
from parlour.app.screens.base.controls import action, link
from parlour.app.screens.game.solo_panel import SoloPanel
from parlour.app.storage import origin
from parlour.app.storage.journal import Star
from parlour.core.language import said, tr, trc, trn, worded
from parlour.drawing.icons import icon
from parlour.drawing.markup import render
from parlour.records.links import fragment
from parlour.scenario import Aim

LIST = "#page=scenarios"


@cache
def star(earned: bool) -> Markup:
    return render(h.span(class_=["star", {"earned": earned}])[icon("puzzle")])


class Standing(NamedTuple):
    aim: Aim
    figure: int
    met: bool
    held: bool
    """Its star has been earned, in this try or another."""

    @property
    def mark(self) -> h.Node:
        return [star(self.held), self.held and h.span(".unseen")[tr("Star earned."), " "]]

    @property
    def progress(self) -> h.Node:
        figures = f"{self.figure}/{self.aim.target}".replace("-", "\N{MINUS SIGN}")
        return h.b(class_={"met": self.met})[
            self.met and [icon("check"), h.span(".unseen")[trc("of a goal", "Met:"), " "]], figures
        ]


@worded
@lru_cache(maxsize=8)
def _chips(standings: tuple[Standing, ...]) -> Markup:
    return render(
        h.span[s.mark, h.span(".label")[s.aim.label], " ", s.progress, " "] for s in standings
    )


@worded
@lru_cache(maxsize=8)
def _rows(standings: tuple[Standing, ...]) -> Markup:
    return render(
        h.ol[(h.li[s.mark, h.span[said(s.aim.text)], " ", s.progress] for s in standings)]
    )


class ScenarioPanel(SoloPanel):
    back = LIST

    def __init__(self, referee: LocalReferee) -> None:
        super().__init__(referee)
        self.scenario = self.match.game.scenarios[self.stakes.scenario]
        self.unfolded = self.match.end.parent is None

    def do_goals(self) -> None:
        self.unfolded = not self.unfolded

    @property
    def _held(self) -> list[Star | None]:
        return stars.held(self.app.journal, self.match.game, self.scenario.id)

    def _standings(self, position: Any) -> tuple[Standing, ...]:
        """A limit is not met until the game is over, and nothing is in one that was resigned."""
        played = not self.match.resigned
        return tuple(
            Standing(
                aim,
                aim.read(position),
                played and aim.is_met(position) and not (aim.at_most and position.to_move),
                bool(held),
            )
            for aim, held in zip(self.scenario.aims, self._held, strict=True)
        )

    @property
    def _spoiled(self) -> str:
        """Why this try earns nothing, if that is so."""
        if self.session.foreign:
            return tr("This game was played elsewhere, so it earns you no stars.")
        if self.match.resigned:
            return tr("You resigned, so this try earns no stars.")
        if self.stakes.helped:
            return tr("This try had help, so it earns no new stars.")
        if self.stakes.played != origin.HERE:
            return tr("This try was not all played here, so it earns no stars.")
        return ""

    def _again(self, text: str, kind: str = "") -> Markup:
        return link(fragment(scenario=self.scenario.id, again=1), text, "turn", kind)

    # In play

    def over_table(self, board: Controller) -> h.Node:
        """One line of fixed height. It unfolds over the table, unless the side has the goals."""
        if not self.match.to_move:
            return None
        standings = self._standings(self.match.game.view.previewed(board.scene()))
        begun = self.match.end.parent is not None
        close = action("solo.goals", tr("Play on") if begun else tr("Begin"), kind="primary")
        return h.div(".goals-line")[
            h.button(
                "#goals",
                type="button",
                title=tr("Goals"),
                data_do="solo.goals",
                aria_expanded=str(self.unfolded).lower(),
            )[_chips(standings)],
            self.unfolded and self._card(standings, close),
        ]

    def view(self, board: Controller) -> h.Node:
        standings = self._standings(self.match.game.view.previewed(board.scene()))
        return self._card(standings)

    def _card(self, standings: tuple[Standing, ...], close: Markup | None = None) -> h.Node:
        in_play = bool(self.match.to_move)
        restart = in_play and bool(self.match.end.parent or self._spoiled)
        return h.div(class_=["goals", {"in-play": in_play}])[
            h.p[said(self.scenario.twist)],
            _rows(standings),
            in_play and self._spoiled and h.p(".refusal")[self._spoiled],
            h.div(".row")[restart and self._again(tr("Start again"), "quiet"), close],
        ]

    # The end

    def verdict(self) -> str:
        if not self.finished or self._spoiled:
            return self._spoiled * self.finished
        held = self._held
        if new := sum(each.game == self.stakes.id for each in held if each):
            return trn("You earned one new star.", "You earned {n:words} new stars.", new)
        return (
            tr("You already have all three stars.") if all(held) else tr("No new star this time.")
        )

    def standing(self) -> h.Node:
        if not self.finished:
            return None
        return h.div(".goals-line.final")[h.p[_chips(self._standings(self.match.current))]]

    def way_on(self) -> h.Node:
        """The next scenario comes first once this one has a star."""
        if self.match.to_move:
            return None
        if self.session.foreign:
            return link(
                fragment(scenario=self.scenario.id), tr("Play it yourself"), "play", "primary"
            )
        ids, starred = list(self.match.game.scenarios), any(self._held)
        following = ids[ids.index(self.scenario.id) + 1 :]
        address = fragment(scenario=following[0]) if following else LIST
        text = trc("a button: scenario", "Next") if following else trc("a button: scenarios", "All")
        return [
            self._again(tr("Try again"), "primary" * (not starred)),
            link(address, text, "next", "primary" * starred),
        ]

    def other_ways_to_share(self) -> h.Node:
        return h.div(".menu")[
            action("ask:share", tr("Send the whole game"), "share"),
            link(LIST, tr("All scenarios"), "flag"),
        ]
