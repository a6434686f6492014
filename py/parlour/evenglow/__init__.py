"""Evenglow, Jason Katzwinkel's game of twin gardens and potions."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from parlour.evenglow.rules import notation, setup
from parlour.evenglow.rules.goals import GOALS
from parlour.evenglow.rules.moves import LIGHTS, Move
from parlour.evenglow.rules.position import UNSEEN, Position
from parlour.game import Game

if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from parlour.core.bot import Bot
    from parlour.course import Course
    from parlour.drawing.view import GameView
    from parlour.puzzler import Puzzler
    from parlour.scenario import Scenario


class Evenglow(Game[Position, Move]):
    name = "Evenglow"
    options = setup.OPTIONS
    rule_tags = setup.RULE_TAGS
    edition_tags = setup.EDITION_TAGS
    seat_counts = range(1, 5)
    goals = GOALS
    bot_version = 3
    deal, daily = staticmethod(setup.deal), staticmethod(setup.daily)
    fill_unseen, with_deal_tags = staticmethod(setup.fill_unseen), staticmethod(setup.with_deck)
    options_under = staticmethod(setup.options_under)
    house_values = staticmethod(setup.house_values)
    tags_at = staticmethod(setup.position_tags)
    write_position = staticmethod(notation.write_position)

    def undealt(self, tags: Mapping[str, str]) -> dict[str, str]:
        dealt = ("Deck", "SeedCard") if "SeedCard" in tags else ()
        return {name: value for name, value in tags.items() if name not in dealt}

    def has_unseen(self, position: Position) -> bool:
        return UNSEEN in position.deck

    def with_deal(self, position: Position, dealt: Position) -> Position:
        return position if position.deck == dealt.deck else position._replace(deck=dealt.deck)

    def for_goal(self, position: Position, kind: str) -> Position:
        if kind == "score" or position.phase != "draft":
            return position
        return position._replace(deck=position.deck[: position.turn + 1])

    def is_open(self, position: Position) -> bool:
        return position.phase in ("seed", "plant")

    def ahead(self, position: Position, seat: int) -> Position | None:
        first, seats = 1 if position.phase == "seed" else position.active, position.seats
        later = (seat - first) % seats > (position.seat - first) % seats
        return (
            position._replace(seat=seat, drank=False) if self.is_open(position) and later else None
        )

    def left_by(self, position: Position, seat: int) -> object:
        return position.players[seat - 1].gardens

    def seating(self, seats: int) -> dict[str, str]:
        return {"Players": str(seats)}

    def start(self, tags: Mapping[str, str]) -> tuple[Position, dict[str, str]]:
        position = setup.read_tags(tags)
        return position, setup.write_tags(position)

    def read_move(self, position: Position, text: str) -> Move:
        return notation.read_move(position.edition, text)

    def cells(self, position: Position) -> Collection[str]:
        seats = ("", *range(1, position.seats + 1))
        spaces = range(1, position.edition.size + 1)
        return {f"{seat}{light}{space}" for seat in seats for light in LIGHTS for space in spaces}

    @property
    def view(self) -> GameView[Position, Move]:
        from parlour.evenglow.view import VIEW

        return VIEW

    @property
    def bot(self) -> Bot[Position, Move]:
        import parlour.evenglow.bot as bot

        return bot

    @property
    def puzzler(self) -> Puzzler:
        import parlour.evenglow.puzzles as puzzles

        return puzzles

    @property
    def scenarios(self) -> Mapping[str, Scenario]:
        from parlour.evenglow.scenarios import SCENARIOS

        return SCENARIOS

    @cached_property
    def course(self) -> Course:
        from parlour.course import Course
        from parlour.evenglow.view.lessons import near_miss

        return Course(__name__, near_miss)


GAME = Evenglow()
