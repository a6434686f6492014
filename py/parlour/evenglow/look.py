"""Evenglow's drawings, gestures and words, gathered as its `Look`."""

from collections.abc import Mapping, Sequence

import htpy as h

from parlour.core.look import Manners, Picture
from parlour.core.markup import at, frozen
from parlour.evenglow import drawing, pictures, setup, table, words
from parlour.evenglow.gestures import Gesture
from parlour.evenglow.moves import LIGHTS, Move
from parlour.evenglow.pictures import EvenglowScene
from parlour.evenglow.rules import Position

_SHOWCASE = {
    "Moon1": "N*,N*,-,E/-,N*,V1,L2,E/-,L5,V0,V0,V0,L1/M,H,H,V1,-/M,M,-,L4",
    "Sun1": "E,E,-,L1/-,E,H,H,V2/-,M*,M*,M*,M*,V1/N,L0,V0,V0,-/N,N,-,L3",
}


class EvenglowLook:
    tagline = "Grow twin gardens by moon and sun, and brew potions."
    credit = "A game by Jason Katzwinkel, published by The Op"
    defs = drawing.DEFS
    overlay = ""
    move_example = "draft:VH or plant:12:V1/H"
    value_name = "expected score"
    value_is_chance = False
    costly = 2.0
    link_warning = "The link holds the whole deal, so anyone who unpacks it can read the cards."

    def showcase(self) -> Position:
        return setup.read_tags(_SHOWCASE)

    def seat_names(self, position: Position) -> tuple[str, ...]:
        if position.seats == 1:
            return "Player", "Rival"
        return tuple(f"Player {seat}" for seat in range(1, position.seats + 1))

    def gesture(self, position: Position, manners: Manners, moves: Sequence[Move] = ()) -> Gesture:
        return Gesture.showing(position, moves) if moves else Gesture(position, manners.shared)

    def table(self, scene: EvenglowScene) -> h.Node:
        return table.table(scene)

    def picture(self, scene: EvenglowScene, detail: str | None = None) -> Picture:
        garden = _only_garden(scene.position, detail)
        return pictures.single(scene, *garden) if garden else pictures.whole(scene)

    def thumbnail(self, position: Position) -> Picture:
        """Seat 1's gardens, the sunlit one overlapping the corner of the other."""
        width, height = drawing.size(position.edition)
        gardens = (
            h.g(transform=at((light * width * 0.86, light * height * 0.62)))[
                drawing.garden(
                    position.edition, light, plot, position.setup.family, numbers=False
                ).body
            ]
            for light, plot in enumerate(position.players[0].gardens)
        )
        return Picture(frozen(gardens), round(width * 1.86), round(height * 1.62))

    def details(self, position: Position) -> Mapping[str, str]:
        return {
            f"{seat}{letter}": name.title() + f" {seat}" * (position.seats > 1)
            for seat in range(1, position.seats + 1)
            for letter, name in zip(LIGHTS, words.LIGHT_NAMES, strict=True)
        }

    def option_picture(self, tag: str, value: str) -> Picture | None:
        return None

    def describe(self, before: Position, move: Move) -> str:
        return words.describe(before, move)

    def read_out(self, scene: EvenglowScene, detail: str | None = None) -> str:
        garden = _only_garden(scene.position, detail)
        return words.garden(scene.position, *garden) if garden else words.read_out(scene)


def _only_garden(position: Position, detail: str | None) -> tuple[int, int] | None:
    """The seat and light to picture alone: as asked, or the one garden that a diagram gives."""
    if detail:
        return int(detail[0]), LIGHTS.index(detail[1])
    planted = [
        (seat, light)
        for seat, player in enumerate(position.players, 1)
        for light, garden in enumerate(player.gardens)
        if any(garden.tiles)
    ]
    return planted[0] if len(planted) == 1 else None


LOOK = EvenglowLook()
