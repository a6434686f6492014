"""Evenglow, Jason Katzwinkel's game of twin gardens and potions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from parlour.core.game import Game
from parlour.evenglow import notation, setup
from parlour.evenglow.moves import LIGHTS, Move
from parlour.evenglow.rules import Position

if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from random import Random

    from parlour.core.bot import Bot
    from parlour.core.look import Editor, Look, Tool


class Evenglow(Game[Position, Move]):
    name = "Evenglow"
    options = setup.OPTIONS
    rule_tags = setup.RULE_TAGS
    seat_counts = range(1, 5)
    goals = ("score",)
    has_scorer = True

    def deal(self, tags: Mapping[str, str], random: Random) -> dict[str, str]:
        return setup.deal(tags, random)

    def undealt(self, tags: Mapping[str, str]) -> dict[str, str]:
        dealt = ("Deck", "SeedCard") if "SeedCard" in tags else ()
        return {name: value for name, value in tags.items() if name not in dealt}

    def seating(self, seats: int) -> dict[str, str]:
        return {"Players": str(seats)}

    def start(self, tags: Mapping[str, str]) -> tuple[Position, dict[str, str]]:
        position = setup.read_tags(tags)
        return position, setup.write_tags(position)

    def tags_at(self, position: Position) -> dict[str, str]:
        return setup.position_tags(position)

    def read_move(self, position: Position, text: str) -> Move:
        return notation.read_move(position.edition, text)

    def write_position(self, position: Position) -> str:
        return notation.write_position(position)

    def cells(self, position: Position) -> Collection[str]:
        seats = ("", *range(1, position.seats + 1))
        spaces = range(1, position.edition.size + 1)
        return {f"{seat}{light}{space}" for seat in seats for light in LIGHTS for space in spaces}

    @property
    def look(self) -> Look[Position, Move]:
        from parlour.evenglow.look import LOOK

        return LOOK

    @property
    def bot(self) -> Bot[Position, Move]:
        import parlour.evenglow.bot as bot

        return bot

    def editor(self, position: Position) -> Editor:
        from parlour.evenglow.editor import GardenEditor

        return GardenEditor.of(position)

    def scorer(self, stored: str) -> Tool:
        from parlour.evenglow.scorer import Scorer

        return Scorer.read(stored)
