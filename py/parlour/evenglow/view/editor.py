"""Filling gardens by taps, for a position to study and for the scorer."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h
from markupsafe import Markup

from parlour.core.language import inflected, tr, trc
from parlour.drawing.markup import joined
from parlour.drawing.picture import figure
from parlour.drawing.widgets import button, counter
from parlour.evenglow.rules import setup
from parlour.evenglow.rules.edition import PLANTS, POTIONS
from parlour.evenglow.rules.garden import Tile
from parlour.evenglow.rules.moves import Spot
from parlour.evenglow.rules.player import POTION_NAMES, Player, added
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import drawing, html, words
from parlour.evenglow.view.drawing import potion_icon, tile_icon

ERASE, LOCK = Tile("-"), Tile("*")


@dataclass(frozen=True)
class GardenEditor:
    """Only `players`, `deck` and `setup` of its position mean anything."""

    position: Position
    seat: int = 1
    brush: Tile = Tile("V")  # noqa: RUF009 (a Tile is immutable)

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(setup.read_tags(setup.position_tags(position)))

    @property
    def player(self) -> Player:
        return self.position.players[self.seat - 1]

    def tags(self) -> dict[str, str]:
        phase = self.position._replace(phase="draft" if self.position.deck else "over")
        return setup.position_tags(phase)

    def tap(self, target: str) -> Self:
        verb, _, word = target.partition(":")
        player, edition = self.player, self.position.edition
        match verb:
            case "brush":
                again = word == self.brush.plant and word in PLANTS
                return replace(self, brush=self._turned(self.brush) if again else Tile(word))
            case "seat":
                return replace(self, seat=int(word))
            case "clear":
                return self._with(Player.new(edition))
            case "card":
                card = (sum(self.position.deck[:1]) + int(word)) % (len(edition.cards) + 1)
                rules = self.position.setup._replace(discards=(), first_active=self.seat)
                position = self.position._replace(deck=(card,) if card else (), setup=rules)
                return replace(self, position=position)
            case "undo" | "chaos" | "transmute":
                earned = added(player.earned, POTIONS.index(verb), int(word))
                used = tuple(map(min, player.used, earned))
                return (
                    self
                    if min(earned) < 0
                    else self._with(player._replace(earned=earned, used=used))
                )
            case "used":
                return self._with(
                    player._replace(used=_spread(sum(player.used) + int(word), player))
                )
        return self._paint(Spot.named(target[1:]))

    def _paint(self, spot: Spot) -> Self:
        """A tap on the brush's own plant turns it, or clears it if it has no stems."""
        old, garden = self.player.tile(spot), self.player.gardens[spot.light]
        if self.brush == LOCK:
            locked = garden.locked ^ {spot.space} if old else garden.locked
            return self._with(self.player.with_garden(spot.light, garden._replace(locked=locked)))
        tile: Tile | None = None if self.brush == ERASE else self.brush
        if old and old.plant == self.brush.plant:
            tile = self._turned(old) if self._turned(old) != old else None
        garden = garden.put(spot.space, tile)._replace(locked=garden.locked - {spot.space})
        return self._with(self.player.with_garden(spot.light, garden))

    def _turned(self, tile: Tile) -> Tile:
        return tile.turned(self.position.edition)

    def _with(self, player: Player) -> Self:
        players = list(self.position.players)
        players[self.seat - 1] = player
        return replace(self, position=self.position._replace(players=tuple(players)))

    def gardens(self, locks: bool) -> h.Node:
        """The palette, and the gardens that it paints."""
        edition, family = self.position.edition, self.position.setup.family
        tiles = (self.brush if plant == self.brush.plant else Tile(plant) for plant in PLANTS)
        plants = (
            button(
                f"brush:{t.plant}",
                "",
                tile_icon(edition, t),
                pressed=t == self.brush,
                name=words.tile(edition, t),
            )
            for t in tiles
        )
        boards = (
            html.garden_board(
                edition,
                drawing.garden(edition, n, plot, family),
                plot,
                self.seat,
                n,
                words.player(self.seat),
            )
            for n, plot in enumerate(self.player.gardens)
        )
        return [
            h.div(".palette", role="group", aria_label=tr("What a tap puts down"))[
                joined(plants),
                button("brush:-", "", "bin", pressed=self.brush == ERASE, name=tr("Remove")),
                locks
                and button(
                    "brush:*",
                    "",
                    "lock",
                    pressed=self.brush == LOCK,
                    name=trc("a button: lock a tile", "Lock"),
                ),
            ],
            h.div(".gardens")[joined(boards)],
            h.p(".muted")[
                tr("Choose a plant, then tap its spaces. Tap a vine or leaf again to turn it.")
            ],
        ]

    def potions(self) -> Markup:
        return joined(
            counter(potion, inflected(POTION_NAMES[potion], "Name"), earned, potion_icon(potion))
            for potion, earned in zip(POTIONS, self.player.earned, strict=True)
        )

    def seats(self) -> h.Node:
        return (
            button(f"seat:{seat}", words.player(seat), pressed=seat == self.seat)
            for seat in range(1, self.position.seats + 1)
        )

    def view(self) -> h.Node:
        position = self.position
        card = figure(drawing.card(position.edition, position.ring(0) if position.deck else ""))
        return h.div(".editor")[
            position.seats > 1 and h.div(".segments")[self.seats()],
            self.gardens(locks=not position.setup.family),
            h.div(".steppers")[
                not position.setup.family and self.potions(),
                counter(
                    "card", tr("Card to play (0: a picture only)"), sum(position.deck[:1]), card
                ),
            ],
            h.div(".row")[button("clear", trc("a button: empty the board", "Clear"), "bin")],
        ]


def _spread(used: int, player: Player) -> tuple[int, ...]:
    """Share out a number of used potions. A tie-break needs the number, but not the kinds."""
    shares = []
    for earned in player.earned:
        shares.append(max(0, min(earned, used)))
        used -= shares[-1]
    return tuple(shares)
