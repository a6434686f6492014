"""Evenglow has thousands of moves at a time, so actions spell one out: where, and then what."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, get_args

from parlour.environment.encoding import BYTE, Encoding, Field, flags
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import Garden, Tile, rotations
from parlour.evenglow.rules.moves import MOON, SUN, Done, Draft, Move, Plant, Spot, Swap, Transmute
from parlour.evenglow.rules.position import UNSEEN, Phase, Position

PHASES = get_args(Phase)
RING = 4
"""The plants on a card."""


class Action(NamedTuple):
    kind: str
    what: Any = None
    """The two plants of a draft, a space, a spot or a tile."""

    def __str__(self) -> str:
        what = self.what + 1 if self.kind in ("plant", "chaos") else self.what
        return self.kind if what is None else f"{self.kind}:{what}"


class EvenglowEncoding(Encoding[Position, Move]):
    def __init__(self, start: Position) -> None:
        edition, seats = start.edition, start.seats
        spaces, tiles = range(edition.size), _tiles(edition)
        spots = [Spot(light, space) for light in (MOON, SUN) for space in spaces]
        self._actions = (
            *(Action("draft", "".join(two)) for two in combinations_with_replacement(PLANTS, 2)),
            *(Action(kind, space) for kind in ("plant", "chaos") for space in spaces),
            *(Action(kind, spot) for kind in ("swap", "transmute") for spot in spots),
            *(Action("tile", tile) for tile in tiles),
            Action("done"),
        )
        self._numbers: dict[tuple[str, Any], int] = {a: n for n, a in enumerate(self._actions)}
        self.names = tuple(map(str, self._actions))
        potions = max(start.setup.potions, 1)
        self.fields = {
            "gardens": Field((seats, 2, edition.size, len(tiles) + 1)),
            "potions": Field((seats, 2, len(POTIONS)), potions),
            "scores": Field((len(start.scores()),), BYTE),
            "supply": Field((len(PLANTS),), start.setup.supply),
            "stock": Field((len(POTIONS),), potions),
            "hand": Field((RING, len(PLANTS))),
            "kept": Field((len(PLANTS),), 2),
            "passed": Field((len(PLANTS),), 2),
            "seed_card": Field((len(edition.seeds),)),
            "cards_seen": Field((len(edition.cards),)),
            "turns_left": Field((1,), len(start.deck)),
            "phase": Field((len(PHASES),)),
            "to_move": Field((seats,)),
            "active": Field((seats,)),
            "drank": Field((1,)),
            "exhausted": Field((1,)),
            "chosen": Field((len(self._actions),)),
        }

    def legal(self, position: Position, chosen: Sequence[int]) -> list[int]:
        steps = [self._actions[number] for number in chosen]
        if not steps:
            following = _openings(position)
        elif steps[0].kind == "swap" and len(steps) == 1:
            following = [("swap", s) for s, _ in position.player.unlocked() if s > steps[0].what]
        else:
            plants, edition = _next_plants(position, steps), position.edition
            following = [("tile", tile) for plant in plants for tile in rotations(edition, plant)]
        return [self._numbers[action] for action in following]

    def move(self, chosen: Sequence[int]) -> Move | None:
        match [self._actions[number] for number in chosen]:
            case [("draft", kept)]:
                return Draft(kept)
            case [("plant" | "chaos" as kind, space), (_, moon), (_, sun)]:
                return Plant(space, moon, sun, kind == "chaos")
            case [("swap", first), (_, second), (_, first_tile), (_, second_tile)]:
                return Swap(first, first_tile, second, second_tile)
            case [("transmute", spot), (_, tile)]:
                return Transmute(spot, tile)
            case [("done", _)]:
                return Done()
        return None

    def actions(self, move: Move) -> list[int]:
        steps: list[tuple[str, Any]]
        match move:
            case Draft(kept):
                steps = [("draft", kept)]
            case Plant(space, moon, sun, chaos):
                steps = [("chaos" if chaos else "plant", space), ("tile", moon), ("tile", sun)]
            case Swap(first, one, second, another):
                steps = [("swap", first), ("swap", second), ("tile", one), ("tile", another)]
            case Transmute(spot, tile):
                steps = [("transmute", spot), ("tile", tile)]
            case Done():
                steps = [("done", None)]
        return [self._numbers[step] for step in steps]

    def view(self, seen: Position, seat: int) -> dict[str, bytes]:
        edition, setup, seats = seen.edition, seen.setup, seen.seats
        players = seen.players[seat - 1 :] + seen.players[: seat - 1]
        scores, hand = seen.scores(), seen.hand(seat)
        ring = "" if hand is None else seen.ring(hand)
        cards = [card - 1 for card in (*setup.discards, *seen.deck) if card != UNSEEN]
        return {
            "gardens": b"".join([_garden(edition, g) for p in players for g in p.gardens]),
            "potions": b"".join([bytes((*map(p.unused, POTIONS), *p.used)) for p in players]),
            "scores": bytes([min(n, BYTE) for n in scores[seat - 1 :] + scores[: seat - 1]]),
            "supply": bytes(seen.supply),
            "stock": bytes(seen.stock),
            "hand": b"".join(map(_counts, ring.ljust(RING))),
            "kept": _counts(seen.kept),
            "passed": _counts(seen.kept and seen.passed(seen.kept)),
            "seed_card": flags(
                len(edition.seeds), *([setup.seed_card - 1] if setup.seed_card else [])
            ),
            "cards_seen": flags(len(edition.cards), *cards),
            "turns_left": bytes([len(seen.deck) - seen.turn]),
            "phase": flags(len(PHASES), PHASES.index(seen.phase)),
            "to_move": flags(seats, (seen.seat - seat) % seats),
            "active": flags(seats, (seen.active - seat) % seats),
            "drank": bytes([seen.drank]),
            "exhausted": bytes([seen.exhausted]),
        }

    def in_hand(self, chosen: Sequence[int]) -> dict[str, bytes]:
        return {"chosen": flags(len(self._actions), *chosen)}


def _openings(position: Position) -> list[tuple[str, Any]]:
    """The first action of each legal move."""
    if position.phase == "draft":
        return [("draft", kept) for kept in dict.fromkeys(position.drafts())]
    openings: list[tuple[str, Any]] = [("done", None)]
    if position.can_plant():
        kinds = ("plant",) if position.why_not_drink("chaos") else ("plant", "chaos")
        openings = [(kind, space) for kind in kinds for space in position.spaces()]
    if not position.why_not_drink("undo"):
        # A swap names the lesser spot first, so the greatest opens none.
        openings += [("swap", spot) for spot, _ in position.player.unlocked()][:-1]
    if not position.why_not_drink("transmute"):
        openings += [("transmute", spot) for spot, _ in position.player.unlocked()]
    return openings


def _next_plants(position: Position, steps: Sequence[Action]) -> list[str]:
    """What the next tile of a move may be, once its places are settled."""
    kind, where = steps[0]
    placed = "".join(step.what.plant for step in steps if step.kind == "tile")
    if kind == "transmute":
        return position.replacements(_tile_on(position, where))
    if kind == "swap":
        return [_tile_on(position, where if placed else steps[1].what).plant]
    orders = [order for two in position.pairs(kind == "chaos") for order in (two, two[::-1])]
    return list(dict.fromkeys(two[len(placed)] for two in orders if two.startswith(placed)))


def _tile_on(position: Position, spot: Spot) -> Tile:
    tile = position.player.tile(spot)
    assert tile, "only a spot with a tile is offered"
    return tile


def _tiles(edition: Edition) -> list[Tile]:
    return [tile for plant in PLANTS for tile in rotations(edition, plant)]


@lru_cache(maxsize=8)
def _tile_flags(edition: Edition) -> dict[Tile | None, bytes]:
    tiles = _tiles(edition)
    return {None: flags(len(tiles))} | {t: flags(len(tiles), n) for n, t in enumerate(tiles)}


@lru_cache(maxsize=64)
def _garden(edition: Edition, garden: Garden) -> bytes:
    """For each space, a flag for each tile and then one for a lock."""
    rows = _tile_flags(edition)
    locks = (b"\1" if space in garden.locked else b"\0" for space in range(edition.size))
    return b"".join([rows[tile] + lock for tile, lock in zip(garden.tiles, locks, strict=True)])


@lru_cache(maxsize=64)
def _counts(plants: str) -> bytes:
    return bytes(map(plants.count, PLANTS))
