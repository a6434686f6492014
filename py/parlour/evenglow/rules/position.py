"""The rules of Evenglow, as functions of an immutable position."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import Literal, NamedTuple, Self

from parlour.core import notebook
from parlour.core.errors import IllegalMove
from parlour.core.language import Message, msg
from parlour.core.rules import NEEDS_SAMPLE
from parlour.core.text import listed
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile, potion_for, rotations, tally
from parlour.evenglow.rules.moves import (
    MOON,
    SUN,
    Done,
    Draft,
    Move,
    Plant,
    Spot,
    Swap,
    Transmute,
    pair,
)
from parlour.evenglow.rules.player import POTION_NAMES, Player, added

UNSEEN = 0
"""Stands in a deck for a card that the viewer has not seen."""

Phase = Literal["seed", "draft", "plant", "planted", "over"]

# Every move asks whether a potion can be drunk, so these answers are made only once.
NO_POTIONS = msg("the family game has no potions")
_BEFORE_DRAFT = msg("no potion is used before the draft")
_ONE_POTION = msg("a player may use only one potion in a turn")
_NOT_COLLECTING = msg("{potion:a} is used when collecting plants", potion=POTION_NAMES["chaos"])
_TOO_FEW_TILES = msg("there are too few unlocked tiles")


@cache
def _has_none(seat: int, potion: str) -> Message:
    return msg("seat {seat} has no unused {potion}", seat=seat, potion=POTION_NAMES[potion])


class Setup(NamedTuple):
    """What is fixed for a whole game, and public."""

    edition: Edition
    family: bool
    rival: int
    supply: int
    potions: int
    seed_card: int | None
    """None in a game that starts from a position."""
    first_active: int = 1
    discards: tuple[int, ...] = ()
    """Cards played before a starting position."""


class Position(NamedTuple):
    setup: Setup
    players: tuple[Player, ...]
    supply: tuple[int, ...]
    """In the order of `PLANTS`."""
    stock: tuple[int, ...]
    """In the order of `POTIONS`."""
    deck: tuple[int, ...]
    """Card numbers. Seats draw in the order in which they play, so turn k plays `deck[k]`."""
    phase: Phase
    seat: int
    turn: int = 0
    kept: str = ""
    """The active player's side of this turn's card."""
    drank: bool = False
    exhausted: bool = False
    """Some plant has run out, so this turn is the last."""
    rival_score: int = 0

    @property
    def edition(self) -> Edition:
        return self.setup.edition

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def to_move(self) -> int | None:
        return None if self.phase == "over" else self.seat

    @property
    def player(self) -> Player:
        return self.players[self.seat - 1]

    @property
    def active(self) -> int:
        return self.holder(self.turn)

    @property
    def mid_part(self) -> bool:
        drafted = self.phase == "plant" and self.seat == self.active
        return drafted or self.drank or self.phase == "planted"

    def holder(self, turn: int) -> int:
        """The seat that is active in a turn."""
        return (self.setup.first_active - 1 + turn) % self.seats + 1

    def standings(self) -> list[tuple[int, ...]]:
        rival = [(self.rival_score, 0, 0)] if self.seats == 1 else []
        return [*(p.standing(self.edition, self.setup.family) for p in self.players), *rival]

    def scores(self) -> list[int]:
        return [standing[0] for standing in self.standings()]

    def _repr_svg_(self) -> str:
        return notebook.shown("position_svg", self)

    # Cards

    @property
    def laid(self) -> int:
        """How many cards of the deck have been shown to everyone."""
        return self.turn + (self.phase in ("plant", "planted"))

    def hand(self, seat: int | None) -> int | None:
        """Where in the deck this seat's card is, if it holds one."""
        dealt = range(self.laid, min(self.turn + self.seats, len(self.deck)))
        return next((turn for turn in dealt if self.holder(turn) == seat), None)

    def seen_by(self, seat: int | None) -> Self:
        laid, hand = self.laid, self.hand(seat)
        deck = (card if n < laid or n == hand else UNSEEN for n, card in enumerate(self.deck))
        return self._replace(deck=tuple(deck))

    def ring(self, turn: int) -> str:
        """The plants on a turn's card, clockwise; nothing if it is unseen."""
        card = self.deck[turn]
        return "" if card == UNSEEN else self.edition.cards[card - 1]

    def passed(self, kept: str) -> str:
        """The other side of this turn's card."""
        return pair(self.ring(self.turn).replace(kept[0], "", 1).replace(kept[1], "", 1))

    # Choices, step by step. Gestures and `legal_moves` are both built from these.

    def drafts(self) -> list[str]:
        """The pair kept with the card turned each of its four ways."""
        ring = self.ring(self.turn)
        return [pair(ring[n] + ring[(n + 1) % 4]) for n in range(len(ring))]

    def owed(self, seat: int | None = None) -> str:
        """The two plants that the card gives a seat; by default, the seat to move."""
        seat = seat or self.seat
        if self.phase == "seed":
            ring = self.edition.seeds[(self.setup.seed_card or 1) - 1].plants
            return pair(ring[seat - 1] + ring[seat % 4])
        return self.kept if seat == self.active else self.passed(self.kept)

    def pairs(self, chaos: bool = False) -> list[str]:
        """What the seat may take from the supply, with any substitutes for exhausted plants."""
        named = map("".join, product(self.kept, self.passed(self.kept))) if chaos else [self.owed()]
        taken: dict[str, None] = {}
        for plants in named:
            have = ""
            for plant in plants:
                have += plant if self.in_supply(have + plant) else ""
            for extra in product(PLANTS, repeat=2 - len(have)):
                if self.in_supply(both := have + "".join(extra)):
                    taken[pair(both)] = None
        return list(taken)

    def in_supply(self, plants: str) -> bool:
        return all(self.supply[PLANTS.index(plant)] >= plants.count(plant) for plant in plants)

    def spaces(self) -> list[int]:
        if self.phase == "seed":
            return [self.edition.seeds[(self.setup.seed_card or 1) - 1].space]
        return self.player.empty_spaces()

    def replacements(self, old: Tile) -> list[str]:
        """The plants that a tile can be transmuted into. It goes back to the supply first."""
        return [plant for plant in PLANTS if plant == old.plant or self.in_supply(plant)]

    def can_plant(self) -> bool:
        return self.phase in ("seed", "plant") and bool(self.spaces() and self.pairs())

    def why_not_drink(self, potion: str) -> str:
        if self.setup.family:
            return NO_POTIONS
        if self.phase in ("seed", "draft"):
            return _BEFORE_DRAFT
        if self.drank:
            return _ONE_POTION
        if not self.player.unused(potion):
            return _has_none(self.seat, potion)
        if potion == "chaos":
            return "" if self.can_plant() else _NOT_COLLECTING
        if len(list(self.player.unlocked())) < (2 if potion == "undo" else 1):
            return _TOO_FEW_TILES
        return ""

    def legal_moves(self) -> Iterator[Move]:
        if self.phase == "over":
            return
        if self.phase == "draft":
            yield from map(Draft, dict.fromkeys(self.drafts()))
            return
        turned = {plant: rotations(self.edition, plant) for plant in PLANTS}
        if self.can_plant():
            for chaos in (False,) if self.why_not_drink("chaos") else (False, True):
                for plants, space in product(self.pairs(chaos), self.spaces()):
                    for order in dict.fromkeys((plants, plants[::-1])):
                        for tiles in product(turned[order[0]], turned[order[1]]):
                            yield Plant(space, *tiles, chaos)
        else:
            yield Done()
        if not self.why_not_drink("undo"):
            for (first, one), (second, another) in combinations(self.player.unlocked(), 2):
                for a, b in product(turned[another.plant], turned[one.plant]):
                    yield Swap(first, a, second, b)
        if not self.why_not_drink("transmute"):
            for spot, old in self.player.unlocked():
                for plant in self.replacements(old):
                    yield from (Transmute(spot, tile) for tile in turned[plant])

    # Refusals

    def why_not(self, move: Move) -> str:
        """The rule that a move breaks, as a `Message`, or "" if it is legal."""
        if self.phase == "over":
            return msg("the game is over")
        match move:
            case Draft(kept):
                if self.phase != "draft":
                    return msg("it is not time to draft: seat {seat} is planting", seat=self.seat)
                if not self.drafts():
                    return NEEDS_SAMPLE
                if kept in self.drafts():
                    return ""
                choices = listed(self.drafts(), "or")
                # Translators: The two plants kept must lie side by side. {pairs} is in notation.
                return msg("keep neighbours on the card: {pairs}", pairs=choices)
            case Plant() | Done() if self.phase == "draft":
                return msg("the active player must draft first")
            case Plant():
                return self._why_not_plant(move)
            case Swap():
                return self.why_not_drink("undo") or self._why_not_swap(move)
            case Transmute(spot, tile):
                if reason := self.why_not_drink("transmute") or self.why_not_lift(spot):
                    return reason
                old = self.player.tile(spot)
                if old and tile.plant in self.replacements(old):
                    return ""
                return msg("the supply has no {plant} left", plant=PLANT_NAMES[tile.plant])
            case Done():
                return msg("you must plant first") if self.can_plant() else ""

    def why_not_lift(self, spot: Spot) -> str:
        if self.player.tile(spot) is None:
            return msg("{cell} is empty", cell=str(spot))
        if spot.space in self.player.gardens[spot.light].locked:
            return msg("{cell} is locked", cell=str(spot))
        return ""

    def _why_not_plant(self, move: Plant) -> str:
        if self.phase == "planted":
            # Translators: "done" is a move as it is typed, and stays as it is.
            return msg("you have already planted this turn: use a potion or play done")
        if not self.can_plant():
            # Translators: "done" is a move as it is typed, and stays as it is.
            return msg("nothing can be planted: play done")
        if move.chaos and (reason := self.why_not_drink("chaos")):
            return reason
        if move.space not in self.spaces():
            if self.phase == "seed":
                return msg("the seed card plants on space {space}", space=self.spaces()[0] + 1)
            return msg("space {space} is already planted", space=move.space + 1)
        plants, choices = pair(move.moon.plant + move.sun.plant), self.pairs(move.chaos)
        if not self.in_supply(plants):
            return msg("the supply does not have those plants")
        if plants in choices:
            return ""
        return msg("the plants to take are {pairs}", pairs=listed(choices, "or"))

    def _why_not_swap(self, move: Swap) -> str:
        if move.first == move.second:
            return msg("a swap needs two different tiles")
        if reason := self.why_not_lift(move.first) or self.why_not_lift(move.second):
            return reason
        for spot, tile in ((move.first, move.second_tile), (move.second, move.first_tile)):
            old = self.player.tile(spot)
            if old and old.plant != tile.plant:
                return msg(
                    "{cell} holds {letter}, so that is what the other space gets",
                    cell=str(spot),
                    letter=old.plant,
                )
        return ""

    # Effects

    def play(self, move: Move) -> Self:
        if reason := self.why_not(move):
            raise IllegalMove(reason)
        after = self.effect(move)
        can_drink = not (after.why_not_drink("undo") and after.why_not_drink("transmute"))
        ends = after.phase == "planted" and not can_drink
        return after._next_part() if ends or self.phase == "seed" or move == Done() else after

    def effect(self, move: Move) -> Self:
        """What a legal move does to the table, before any change of seat."""
        match move:
            case Draft(kept):
                board = self.edition.rivals[self.setup.rival - 1]
                gift = sum(board[PLANTS.index(plant)] for plant in self.passed(kept))
                score = self.rival_score + (gift if self.seats == 1 else 0)
                return self._replace(phase="plant", kept=kept, rival_score=score)
            case Plant(space, moon, sun, chaos):
                after = self._drink("chaos") if chaos else self
                after = after._take(Spot(MOON, space), moon)._take(Spot(SUN, space), sun)
                return after._replace(
                    phase="seed" if self.phase == "seed" else "planted"
                )._harvest()
            case Swap(first, first_tile, second, second_tile):
                player = self.player.put(first, first_tile).put(second, second_tile)
                return self._with(player)._drink("undo")._harvest()
            case Transmute(spot, tile):
                return self._drink("transmute")._take(spot, tile)._harvest()
            case Done():
                return self

    def _with(self, player: Player) -> Self:
        before, after = self.players[: self.seat - 1], self.players[self.seat :]
        return self._replace(players=(*before, player, *after))

    def _drink(self, potion: str) -> Self:
        used = added(self.player.used, POTIONS.index(potion), 1)
        return self._with(self.player._replace(used=used))._replace(drank=True)

    def _take(self, spot: Spot, tile: Tile) -> Self:
        """Put a tile from the supply on a spot, returning the one that was there."""
        supply = added(self.supply, PLANTS.index(tile.plant), -1)
        if old := self.player.tile(spot):
            supply = added(supply, PLANTS.index(old.plant), 1)
        after = self._with(self.player.put(spot, tile))
        return after._replace(supply=supply, exhausted=self.exhausted or 0 in supply)

    def _harvest(self) -> Self:
        if self.setup.family:
            return self
        player, stock = self.player, self.stock
        for light, garden in enumerate(player.gardens):
            for plant, spaces, _ in tally(self.edition, garden.tiles, False).groups:
                potion = potion_for(self.edition, plant, spaces)
                if potion and stock[index := POTIONS.index(potion)] and not spaces & garden.locked:
                    stock = added(stock, index, -1)
                    garden = garden._replace(locked=garden.locked | spaces)
                    player = player.with_garden(light, garden)
                    player = player._replace(earned=added(player.earned, index, 1))
        return self._with(player)._replace(stock=stock)

    def _next_part(self) -> Self:
        after = self._replace(seat=self.seat % self.seats + 1, drank=False)
        if self.phase == "seed":
            return after._replace(phase="draft") if after.seat == 1 else after
        if after.seat != self.active:
            return after._replace(phase="plant")
        turn = self.turn + 1
        phase: Phase = "over" if self.exhausted or turn == len(self.deck) else "draft"
        return after._replace(turn=turn, seat=self.holder(turn), kept="", phase=phase)
