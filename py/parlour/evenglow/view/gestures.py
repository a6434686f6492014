"""Building a whole part of an Evenglow turn by taps. Nothing is played before `end`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from parlour.core import parts
from parlour.core.language import msg, said, tr, trn
from parlour.core.text import listed, sentence
from parlour.evenglow.rules.garden import Tile, rotations, tally
from parlour.evenglow.rules.moves import Done, Draft, Move, Plant, Spot, Swap, Transmute, pair
from parlour.evenglow.rules.player import POTION_NAMES, Player
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import words

_TILES_NEEDED = {"undo": 2, "transmute": 1}


@dataclass(frozen=True)
class Gesture:
    """Targets: a spot such as `1m12`, `card`, `spin`, `keep:0`, `peek`, `take:VH`,
    `exchange`, `turn:m12`, `potion:undo`, `become:H`, `lay`, `cancel` and `end`."""

    start: Position
    shared: bool = False
    shown: bool = False
    """On a shared screen, the seat has asked to see its own card."""
    distant: bool = False
    spins: int = 0
    """The quarter turns that the card has been given. Side `spins % 4` is then the near one."""
    side: int | None = None
    """Which of the card's four sides is kept, once one has been chosen."""
    taken: str = ""
    """The plants chosen where there is a choice, moonlight's first."""
    planting: Plant | None = None
    potion: str = ""
    early: bool = False
    """The potion is drunk before planting."""
    picked: tuple[Spot, ...] = ()
    brewed: tuple[Tile, ...] = ()
    """What the picked spots hold afterwards; empty until the potion is complete."""
    refusal: str = ""
    finished: tuple[Move, ...] = ()

    @classmethod
    def showing(cls, start: Position, moves: Sequence[Move], shared: bool = False) -> Self:
        """The gesture that would play `moves`."""
        built = cls(start, shared, shown=start.phase == "draft")
        for move in moves:
            early = built.planting is None
            match move:
                case Draft(kept):
                    built = replace(built, side=start.drafts().index(kept))
                case Plant(_, moon, sun, chaos):
                    potion = "chaos" if chaos else built.potion
                    built = replace(
                        built, planting=move, taken=moon.plant + sun.plant, potion=potion
                    )
                case Swap(first, one, second, another):
                    built = replace(built, potion="undo", early=early)
                    built = replace(built, picked=(first, second), brewed=(one, another))
                case Transmute(spot, tile):
                    built = replace(built, potion="transmute", early=early)
                    built = replace(built, picked=(spot,), brewed=(tile,))
        return built

    # What has been built so far

    @cached_property
    def draft(self) -> Draft | None:
        return None if self.side is None else Draft(self.start.drafts()[self.side])

    @property
    def drafting(self) -> bool:
        return self.start.phase == "draft" and self.side is None

    @property
    def sides(self) -> tuple[str, str]:
        """The near and the far side of the card as it is turned, each from the left."""
        ring = (self.start.ring(self.start.turn) * 2)[self.spins % 4 :]
        return ring[1::-1], ring[2:4]

    @cached_property
    def drink(self) -> Swap | Transmute | None:
        changes = list(zip(self.picked, self.brewed, strict=False))
        if not changes:
            return None
        return Swap.of(changes[0], changes[1]) if self.potion == "undo" else Transmute(*changes[0])

    @cached_property
    def drafted(self) -> Position:
        return _after(self.start, self.draft)

    @cached_property
    def before_planting(self) -> Position:
        return _after(self.drafted, self.drink if self.early else None)

    @cached_property
    def before_drinking(self) -> Position:
        late = not self.early and self.potion != "chaos"
        return _after(self.drafted, self.planting if late else None)

    @cached_property
    def preview(self) -> Position:
        return _after(self.before_planting, self.planting, None if self.early else self.drink)

    @cached_property
    def pairs(self) -> list[str]:
        position = self.before_planting
        return position.pairs(self.potion == "chaos") if position.can_plant() else []

    @property
    def plants(self) -> str:
        """The two plants in hand, moonlight's first."""
        return self.taken if pair(self.taken) in self.pairs else "".join(self.pairs[:1])

    @property
    def picking(self) -> bool:
        """A potion has been opened and wants tiles."""
        return self.potion in _TILES_NEEDED and not self.brewed

    @property
    def covered(self) -> bool:
        return self.shared and not self.shown

    @property
    def hidden(self) -> bool:
        """The card to draft from has not been turned over."""
        return self.covered and self.start.phase == "draft"

    @property
    def laying(self) -> bool:
        return self.distant and self.draft is not None and not (self.planting or self.potion)

    @property
    def ready(self) -> bool:
        return not (self.picking or self.drafting) and (bool(self.planting) or not self.pairs)

    @property
    def tentative(self) -> tuple[Spot, ...]:
        planted = [Spot(light, self.planting.space) for light in (0, 1)] if self.planting else []
        return tuple(dict.fromkeys((*planted, *self.picked)))

    @property
    def offered(self) -> list[Spot]:
        """Spots to draw the eye to, when only some will do."""
        if self.picking and len(self.picked) < _TILES_NEEDED[self.potion]:
            return [spot for spot, _ in self.before_drinking.player.unlocked()]
        if self.start.phase == "seed" and not self.planting:
            return [Spot(light, self.start.spaces()[0]) for light in (0, 1)]
        return []

    def turnable(self) -> list[Spot]:
        held = ((spot, self.preview.player.tile(spot)) for spot in self.tentative)
        edition = self.start.edition
        return [s for s, t in held if t and not self.picking and len(edition.stems[t.plant]) > 1]

    def why_not_drink(self, potion: str) -> str:
        """A potion may be drunk before planting or, except for chaos, after it."""
        reason = self.drafted.why_not_drink(potion)
        if reason and self.planting and potion != "chaos":
            return self._sober_preview.why_not_drink(potion)
        return reason

    @cached_property
    def _sober_preview(self) -> Position:
        return (self._put_back() if self.potion else self).preview

    @property
    def guidance(self) -> str:
        if self.refusal:
            return sentence(said(self.refusal))
        if self.hidden:
            return tr("Take the screen, then tap the card to turn it over.")
        if self.drafting:
            return tr("Turn the card to choose, then keep its near side.")
        if self.laying:
            return tr("Lay the card, and everyone can plant at once.")
        if self.picking:
            if self.potion == "undo" and self.picked:
                return tr("Tap the second of the two tiles to swap.")
            if self.potion == "undo":
                return tr("Tap the first of the two tiles to swap.")
            return (
                tr("Choose the plant it becomes.") if self.picked else tr("Tap the tile to change.")
            )
        if harvest := words.harvest(self.start.player, self.preview.player):
            return trn(
                "That earns {potions:a}! End your turn to take it.",
                "That earns {potions:a}! End your turn to take them.",
                len(harvest),
                potions=listed(harvest),
            )
        if self.planting:
            return tr("End your turn, or try another space first.")
        if not self.pairs:
            if self.start.phase == "planted":
                return tr("Use a potion, or end your turn.")
            return tr("Nothing can be planted: end your turn.")
        if self.start.phase == "seed":
            space, plants = self.start.spaces()[0] + 1, words.plants(self.plants)
            return tr("Tap space {space} to plant {plants}.", space=space, plants=plants)
        if len(self.pairs) > 1:
            choose = tr("Choose your pair, then tap a space.")
            return choose if self.potion == "chaos" else f"{tr('A plant has run out.')} {choose}"
        return tr("Tap a space: one tile goes there in each garden.")

    # Taps

    def confirming(self, confirm: bool) -> Self:
        return self

    def drag(self, origin: str, target: str) -> Self:
        return self

    def tap(self, target: str) -> Self:
        calm = replace(self, refusal="") if self.refusal else self
        if calm.hidden:
            return replace(calm, shown=True) if target == "card" else calm
        verb, _, word = target.partition(":")
        match verb:
            case "keep" if calm.drafting:
                return replace(calm, side=int(word))
            case "spin" if calm.drafting:
                return replace(calm, spins=calm.spins + 1)
            case "card" | "cancel":
                spins = self.spins if self.side is None else self.side
                return type(self)(self.start, self.shared, self.shown, self.distant, spins)
            case _ if calm.drafting:
                return replace(calm, refusal=msg("first choose the two plants to keep"))
            case "peek":
                return replace(calm, shown=not calm.shown)
            case "take" if word in calm.pairs:
                return replace(calm, taken=word)._replant()
            case "exchange" if calm.pairs:
                return replace(calm, taken=calm.plants[::-1])._replant()
            case "turn":
                return calm._turn(Spot.named(word))
            case "potion":
                return calm._open(word)
            case "become" if calm.potion == "transmute" and calm.picked:
                return calm._brew(word)
            case "lay" if calm.draft:
                return replace(calm, finished=(calm.draft,))
            case "end":
                return calm._end()
        if not target[0].isdigit():
            return calm
        if int(target[0]) != self.start.seat:
            return replace(calm, refusal=msg("that garden is another player’s"))
        return (
            calm._pick(Spot.named(target[1:]))
            if calm.picking
            else calm._touch(Spot.named(target[1:]))
        )

    def _touch(self, spot: Spot) -> Self:
        if spot in self.turnable():
            return self._turn(spot)
        if self.planting and spot.space == self.planting.space:
            return self.tap("exchange")
        position = self.before_planting
        if not self.pairs:
            return replace(self, refusal=msg("there is nothing more to plant"))
        if spot.space not in position.spaces():
            seeding = msg("the first two tiles go on space {space}", space=position.spaces()[0] + 1)
            refusal = seeding if position.phase == "seed" else msg("that space is already planted")
            return replace(self, refusal=refusal)
        return self._plant(spot.space)

    def _plant(self, space: int) -> Self:
        """Put the plants in hand on a space, each turned the way that scores most."""
        player = self.before_planting.player
        moon, sun = (self._best(player, Spot(n, space), p) for n, p in enumerate(self.plants))
        planted = replace(self, planting=Plant(space, moon, sun, self.potion == "chaos"))
        if planted.early or planted.potion not in _TILES_NEEDED:
            return planted
        # A potion drunk after planting may have depended on the tiles that have just moved.
        before = planted.before_drinking
        stale = before.why_not(planted.drink) if planted.drink else planted.picked
        return planted._put_back() if stale or before.why_not_drink(planted.potion) else planted

    def _replant(self) -> Self:
        if self.planting is None:
            return self
        return self._plant(self.planting.space) if self.pairs else replace(self, planting=None)

    def _best(self, player: Player, spot: Spot, plant: str) -> Tile:
        edition, garden = self.start.edition, player.gardens[spot.light]
        turned = rotations(edition, plant)
        if len(turned) == 1:
            return turned[0]
        return max(
            turned, key=lambda t: tally(edition, garden.put(spot.space, t).tiles, False).total
        )

    def _turn(self, spot: Spot) -> Self:
        tile = self.preview.player.tile(spot)
        if tile is None or spot not in self.turnable():
            return self
        turned = tile.turned(self.start.edition)
        if spot in self.picked:
            tiles = zip(self.picked, self.brewed, strict=True)
            return replace(self, brewed=tuple(turned if s == spot else t for s, t in tiles))
        assert self.planting
        planting = (
            replace(self.planting, sun=turned)
            if spot.light
            else replace(self.planting, moon=turned)
        )
        return replace(self, planting=planting)

    def _put_back(self) -> Self:
        sober = replace(self, potion="", early=False, picked=(), brewed=())
        return sober._replant() if self.potion == "chaos" else sober._checked()

    def _open(self, potion: str) -> Self:
        sober = self._put_back()
        if potion == self.potion:
            return sober
        if reason := self.why_not_drink(potion):
            if reason.startswith(f"seat {self.start.seat} has no unused"):  # As yet in English.
                reason = msg("you have no unused {potion}", potion=POTION_NAMES[potion])
            return replace(self, refusal=reason)
        if potion == "chaos":
            return replace(sober, potion=potion)._replant()
        late = sober.planting and not sober.preview.why_not_drink(potion)
        return replace(
            sober, potion=potion, early=not late, planting=sober.planting if late else None
        )

    def _pick(self, spot: Spot) -> Self:
        position = self.before_drinking
        if position.why_not_lift(spot):
            locked = msg("that tile is locked, since its group has earned a potion")
            return replace(
                self, refusal=locked if position.player.tile(spot) else msg("that space is empty")
            )
        if spot in self.picked:
            return replace(self, picked=())
        if self.potion == "transmute" or not self.picked:
            return replace(self, picked=(spot,))
        first, player = self.picked[0], position.player
        one, another = player.tile(first), player.tile(spot)
        assert one
        assert another
        brewed = self._best(player.put(spot, one), first, another.plant)
        brewed_too = self._best(player.put(first, brewed), spot, one.plant)
        return replace(self, picked=(first, spot), brewed=(brewed, brewed_too))._checked()

    def _brew(self, plant: str) -> Self:
        position = self.before_drinking
        tile = self._best(position.player, self.picked[0], plant)
        if reason := position.why_not(Transmute(self.picked[0], tile)):
            return replace(self, refusal=reason)
        return replace(self, brewed=(tile,))._checked()

    def _checked(self) -> Self:
        """An early potion changes the supply, and so perhaps what may be planted."""
        stale = self.planting and self.before_planting.why_not(self.planting)
        return self._replant() if stale else self

    def _end(self) -> Self:
        if not self.ready:
            return replace(self, refusal=self.guidance)
        order = (self.drink, self.planting) if self.early else (self.planting, self.drink)
        moves: list[Move] = [move for move in (self.draft, *order) if move]
        open_ended = parts.after(self.start, moves).mid_part or not moves
        return replace(self, finished=(*moves, Done()) if open_ended else tuple(moves))


def _after(position: Position, *moves: Move | None) -> Position:
    for move in filter(None, moves):
        position = position.effect(move)
    return position
