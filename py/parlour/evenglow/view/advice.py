"""The coach's sentences: how to play a part, how it differs from another, and what it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from parlour.core.bot import Fact
from parlour.core.note import Shape
from parlour.core.text import amount, count, listed
from parlour.evenglow.rules.edition import Edition
from parlour.evenglow.rules.garden import GROUP_SIZES, PLANT_NAMES, Tile
from parlour.evenglow.rules.moves import Draft, Move, Plant, Spot, Swap, Transmute, spots_of
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view.words import LIGHT_NAMES, PLURALS, place, plants

ARROWS = ("→", "↘\ufe0e", "↙\ufe0e", "←", "↖\ufe0e", "↗\ufe0e")
"""For each edge. The selector keeps a phone from drawing an emoji."""

SENTENCES = {
    "earns": "It earns a {potion}.",
    "completes_set": "It completes a set of potions.",
    "finishes": "It gains {points} with the {plants} on {garden} {spaces}.",
    "grows_vine": "It grows the {garden} vine to {tiles}.",
    "joins_leaves": "It gains {points} with leaves.",
    "gathers": "It gathers {number} of {size} {plants} in {garden}.",
    "starts": "It starts a group of {plants} on {garden} {spaces}.",
    "free_stems": "The {plant} on {garden} {spaces} has {stems} free.",
    "harmless": "It costs no points.",
    "costs": "It costs {points} now.",
    "waits": "It changes no tile.",
    "spoils": "As played, the {plants} in {garden} lose {points}.",
    "parts_leaves": "As played, the leaves lose {points}.",
    "blocks": "As played, the {plants} on {garden} {spaces} have no room left.",
    "feeds_rival": "As played, the rival gains {points}.",
}

REPLANTINGS = {
    (True, True): ("", "Plant on {new}, not {old}."),
    (False, True): (
        "Plant {moon} in moonlight.",
        "Plant on {new}, not {old}, with {moon} in moonlight.",
    ),
    (True, False): (
        "Plant {sun} in sunlight.",
        "Plant on {new}, not {old}, with {sun} in sunlight.",
    ),
    (False, False): (
        "Plant {moon} in moonlight and {sun} in sunlight.",
        "Plant on {new}: {moon} in moonlight, {sun} in sunlight.",
    ),
}
"""By whether each garden gets the tile that it got: on the same space, and on another."""
EXCHANGES = ("Exchange the two tiles on {new}.", "Plant on {new}, not {old}, the other way round.")


def word(position: Position, fact: Fact) -> str:
    spots = [*map(Spot.named, fact.cells)]
    return SENTENCES[fact.kind].format(
        potion=POTION_NAMES.get(fact.subject),
        plant=PLANT_NAMES.get(fact.subject),
        plants=PLURALS.get(fact.subject),
        size=GROUP_SIZES.get(fact.subject),
        garden=spots and LIGHT_NAMES[spots[0].light],
        spaces=listed(str(spot.space + 1) for spot in spots),
        tiles=amount(len(spots), "tile"),
        number=fact.number,
        points=amount(fact.number, "point"),
        stems=count(fact.number, "stem"),
    )


# How to play a part


def instruction(position: Position, moves: Sequence[Move]) -> str:
    said = (sentence for move in moves for sentence in _how(position.edition, move))
    return " ".join(said) or "End the turn."


def _how(edition: Edition, move: Move) -> Iterator[str]:
    match move:
        case Draft(kept):
            yield f"Keep {plants(kept)}."
        case Plant(space, _, _, chaos):
            if chaos:
                yield f"Drink the {POTION_NAMES['chaos']}."
            moon, sun = _tile(edition, move.moon), _tile(edition, move.sun)
            yield f"Plant on {space + 1}: {moon} in moonlight, {sun} in sunlight."
        case Swap():
            first, second = place(move.first), place(move.second)
            one, another = _tile(edition, move.first_tile), _tile(edition, move.second_tile)
            yield f"Swap {one} onto {first} and {another} onto {second}."
        case Transmute(spot, tile):
            yield f"Change {place(spot)} to {_tile(edition, tile)}."


def _tile(edition: Edition, tile: Tile) -> str:
    """Its plant, with an arrow for each stem."""
    stems = "".join(ARROWS[edge] for edge in sorted(edition.stems[tile.plant][tile.turn]))
    return f"{PLANT_NAMES[tile.plant]}\u00a0{stems}".strip()


# How one part differs from another


class Choices(NamedTuple):
    """All that a part decides."""

    kept: str = ""
    planting: Plant | None = None
    drink: Swap | Transmute | None = None
    early: bool = False
    """It drinks, and then plants."""

    @classmethod
    def of(cls, moves: Sequence[Move]) -> Self:
        made = cls()
        for move in moves:
            match move:
                case Draft(kept):
                    made = made._replace(kept=kept)
                case Plant():
                    made = made._replace(planting=move, early=bool(made.drink))
                case Swap() | Transmute():
                    made = made._replace(drink=move)
        return made

    @property
    def potion(self) -> str:
        if self.drink:
            return "undo" if isinstance(self.drink, Swap) else "transmute"
        return "chaos" if self.planting and self.planting.chaos else ""


def change(position: Position, played: Sequence[Move], better: Sequence[Move]) -> list[str]:
    """What the better part does otherwise, and nothing that the two share."""
    old, new, edition = Choices.of(played), Choices.of(better), position.edition
    said = []
    if new.kept != old.kept:
        wanted = plants("".join((Counter(new.kept) - Counter(old.kept)).elements()))
        unwanted = plants("".join((Counter(old.kept) - Counter(new.kept)).elements()))
        shared = set(new.kept) & set(old.kept)
        said.append(f"Keep {wanted}, not {unwanted}." if shared else f"Keep {wanted}.")
    if new.potion == "chaos" != old.potion:
        said.append(f"Drink the {POTION_NAMES['chaos']}.")
    planting, drink = (
        _replanting(edition, old.planting, new.planting),
        _redrinking(edition, old, new),
    )
    said += [*drink, *planting] if new.early else [*planting, *drink]
    if new.drink and new.planting and new.early != old.early:
        potion = POTION_NAMES[new.potion]
        before, after = f"Drink the {potion} first.", f"Drink the {potion} after planting."
        said.append(before if new.early else after)
    if old.potion and not new.potion:
        said.append(f"Save the {POTION_NAMES[old.potion]}.")
    return said


def _replanting(edition: Edition, old: Plant | None, new: Plant | None) -> Iterator[str]:
    if new is None:
        yield from ["Plant nothing."] * bool(old)
    elif old is None:
        yield from _how(edition, replace(new, chaos=False))
    elif (turns := _turns(edition, old, new)) is not None:
        yield from turns
    else:
        same = old.moon == new.moon, old.sun == new.sun
        exchanged = (old.moon, old.sun) == (new.sun, new.moon) and not all(same)
        in_place, moved = EXCHANGES if exchanged else REPLANTINGS[same]
        yield (in_place if old.space == new.space else moved).format(
            new=new.space + 1,
            old=old.space + 1,
            moon=_tile(edition, new.moon),
            sun=_tile(edition, new.sun),
        )


def _redrinking(edition: Edition, old: Choices, new: Choices) -> Iterator[str]:
    if new.drink and new.drink != old.drink:
        # "Turn" would not say which tile it meant, of two that come to one spot in a part.
        replanted = new.planting and _laid(new.planting).keys() & _laid(new.drink).keys()
        turns = old.drink and not replanted and _turns(edition, old.drink, new.drink)
        yield from turns or _how(edition, new.drink)


def _laid(move: Move) -> dict[Spot, Tile]:
    match move:
        case Plant(_, one, another) | Swap(_, one, _, another):
            return dict(zip(spots_of(move), (one, another), strict=True))
        case Transmute(spot, tile):
            return {spot: tile}
    return {}


def _turns(edition: Edition, old: Move, new: Move) -> list[str] | None:
    """How to turn one move's tiles into the other's; None if turning is not enough."""
    had, wanted = _laid(old), _laid(new)
    if {s: t.plant for s, t in had.items()} != {s: t.plant for s, t in wanted.items()}:
        return None
    said = []
    for spot, tile in wanted.items():
        ways, plant, where = len(edition.stems[tile.plant]), PLANT_NAMES[tile.plant], place(spot)
        if clockwise := (tile.turn - had[spot].turn) % ways:
            steps = count(min(clockwise, ways - clockwise), "step")
            if 2 * clockwise <= ways:
                said.append(f"Turn the {plant} on {where} {steps} clockwise.")
            else:
                said.append(f"Turn the {plant} on {where} {steps} anticlockwise.")
    return said


def change_shapes(
    position: Position, played: Sequence[Move], better: Sequence[Move]
) -> list[Shape]:
    """A ring on each tile that would lie otherwise, and an arrow along each stem that it gains.

    The arrows are in the coach's colour, since green is lost on vines and leaves.
    """
    old, new = (
        {spot: tile for move in moves for spot, tile in _laid(move).items()}
        for moves in (played, better)
    )

    def shape(colour: str, *spots: Spot) -> Shape:
        return Shape(tuple(f"{position.seat}{spot}" for spot in spots), colour)

    edition = position.edition
    shapes = [shape("red", spot) for spot in old if spot not in new]
    for spot, tile in new.items():
        if (was := old.get(spot)) != tile:
            shapes.append(shape("green", spot))
        if was and was.plant == tile.plant:
            stems = edition.stems[tile.plant]
            gained = (e for e in sorted(stems[tile.turn]) if e not in stems[was.turn])
            faced = (edition.neighbours[spot.space][edge] for edge in gained)
            shapes += [shape("coach", spot, Spot(spot.light, n)) for n in faced if n is not None]
    return shapes or [shape("green", spot) for spot in new]
