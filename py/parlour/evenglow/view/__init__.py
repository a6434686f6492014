"""Evenglow's drawings, gestures and words, gathered as its `GameView`."""

from collections.abc import Mapping, Sequence

import htpy as h
from markupsafe import Markup

from parlour.core.language import Message, msg, noun, tr
from parlour.core.text import listed
from parlour.drawing.markup import render
from parlour.drawing.picture import Picture
from parlour.drawing.shapes import at
from parlour.drawing.view import (
    Components,
    Daily,
    Detail,
    Editor,
    Ending,
    GameView,
    InputOptions,
    Scoring,
    Tool,
)
from parlour.evenglow.rules.moves import LIGHTS, Move, spots_of
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import advice, drawing, html, pictures, sheet, words
from parlour.evenglow.view.gestures import Gesture
from parlour.evenglow.view.pictures import EvenglowScene
from parlour.evenglow.view.spaces import geometry

_SHOWCASE = {
    "Moon1": "N*,N*,-,E/-,N*,V1,L2,E/-,L5,V0,V0,V0,L1/M,H,H,V1,-/M,M,-,L4",
    "Sun1": "E,E,-,L1/-,E,H,H,V2/-,M*,M*,M*,M*,V1/N,L0,V0,V0,-/N,N,-,L3",
}


def _scorer(tags: Mapping[str, str]) -> Tool:
    from parlour.evenglow.view.scorer import Scorer

    return Scorer.read(tags)


class EvenglowView(GameView[Position, Move]):
    tagline = msg("Grow twin gardens by moon and sun, and brew potions.")
    credit = msg("A game by Jason Katzwinkel, published by The Op")
    showcase = _SHOWCASE
    defs = drawing.DEFS
    move_example = listed(("draft:VH", "plant:12:V1/H"), "or")
    turn_name = noun("turn", "turn | many: turns")
    speaks_notation = False
    value_name = noun("value", "expected score")
    value_is_chance = False
    costly = 2.0
    # Translators: {points} is a number of points, which other players get.
    gift = msg("The draft gives away {points} extra.")
    gift_kinds = ("feeds_rival",)
    pace = 1.2
    bot_styles = (
        msg("Plants in the first space that catches its eye."),
        msg("Tries a few spaces, and hoards its potions."),
        msg("Tries a few spaces, and knows what potions are for."),
        msg("Weighs half the garden, and minds what it passes you."),
        msg("Misses little, but lives for this turn."),
        msg("Counts the cards, and plans for those to come."),
    )
    link_warning = msg(
        "The link holds the whole deal, so anyone who unpacks it can read the cards."
    )
    detail_name = noun("detail", "garden")
    numbered_seats = True
    scoring = Scoring(_scorer, "garden")
    daily = Daily(
        msg("Today’s garden"),
        msg("The garden of {date}"),
        msg("that garden opens on {date}"),
        22,
        ("🌕", "🌑"),
        msg("The top bot’s gardens"),
        html.compared,
    )
    has_scenarios = True
    previewed = staticmethod(html.previewed)
    table, reference = staticmethod(html.table), staticmethod(html.beside)
    describe = staticmethod(words.describe)
    instruction, word = staticmethod(advice.instruction), staticmethod(advice.word)
    change, change_shapes = staticmethod(advice.change), staticmethod(advice.change_shapes)

    def seat_messages(self, seats: int) -> tuple[Message, ...]:
        if seats == 1:
            return msg("Player"), msg("Rival")
        return tuple(map(words.numbered, range(1, seats + 1)))

    def gesture(
        self, position: Position, options: InputOptions, moves: Sequence[Move] = ()
    ) -> Gesture:
        if moves:
            return Gesture.showing(position, moves, options.shared)
        return Gesture(position, options.shared, distant=options.distant)

    def picture(self, scene: EvenglowScene, detail: str | None = None) -> Picture:
        if detail and detail.isdigit():
            return pictures.whole(scene, [int(detail)])
        if garden := _only_garden(scene.position, detail):
            return pictures.single(scene, *garden)
        return pictures.whole(scene, range(1, scene.position.seats + 1))

    def thumbnail(self, position: Position) -> Picture:
        """Seat 1's gardens, the sunlit one overlapping the corner of the other."""
        width, height = geometry(position.edition).size
        gardens = (
            h.g(transform=at((light * width * 0.86, light * height * 0.62)))[
                drawing.garden(
                    position.edition, light, plot, position.setup.family, numbers=False
                ).body
            ]
            for light, plot in enumerate(position.players[0].gardens)
        )
        return Picture((render(gardens),), round(width * 1.86), round(height * 1.62))

    def details(self, position: Position) -> Mapping[str, Detail]:
        return {
            f"{seat}{letter}": Detail(f"{words.player(seat)}: " * (position.seats > 1) + name, seat)
            for seat in range(1, position.seats + 1)
            for letter, name in zip(
                ("", *LIGHTS), (tr("both gardens"), *map(tr, words.LIGHT_NAMES)), strict=True
            )
        }

    def label_part(self, position: Position, moves: Sequence[Move]) -> Markup:
        return drawing.part_label(position, tuple(moves))

    def cells_of(self, position: Position, moves: Sequence[Move]) -> list[tuple[str, ...]]:
        return [(f"{position.seat}{spot}",) for move in moves for spot in spots_of(move)]

    def ending(self, position: Position) -> Ending:
        return Ending(words.why_ended(position), sheet.counts(position))

    def as_text(self, position: Position) -> str:
        from parlour.evenglow.view import text

        return text.table(position)

    def editor(self, position: Position) -> Editor:
        from parlour.evenglow.view.editor import GardenEditor

        return GardenEditor.of(position)

    def components(self) -> Components:
        import parlour.evenglow.view.components as components

        return components

    def read_out(self, scene: EvenglowScene, detail: str | None = None) -> str:
        garden = _only_garden(scene.position, detail)
        return words.garden(scene.position, *garden) if garden else words.read_out(scene)


def _only_garden(position: Position, detail: str | None) -> tuple[int, int] | None:
    """The seat and light to picture alone: as asked, or the one garden that a diagram gives."""
    if detail:
        return (int(detail[0]), LIGHTS.index(detail[1])) if detail[1:] else None
    planted = [
        (seat, light)
        for seat, player in enumerate(position.players, 1)
        for light, garden in enumerate(player.gardens)
        if any(garden.tiles)
    ]
    return planted[0] if len(planted) == 1 else None


VIEW = EvenglowView()
