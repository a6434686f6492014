"""The coach's sentences: how to play a part, how it differs from another, and what it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from parlour.core.bot import Fact
from parlour.core.language import Fields, Language, Message, msg, tr, trn
from parlour.core.note import Shape
from parlour.core.text import listed
from parlour.evenglow.rules.edition import Edition
from parlour.evenglow.rules.garden import GROUP_SIZES, PLANT_NAMES, Tile
from parlour.evenglow.rules.moves import Draft, Move, Plant, Spot, Swap, Transmute, spots_of
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view.words import LIGHT_NAMES, place, plants

ARROWS = ("→", "↘\ufe0e", "↙\ufe0e", "←", "↖\ufe0e", "↗\ufe0e")
"""For each edge. The selector keeps a phone from drawing an emoji."""

SENTENCES = {
    "earns": msg("It earns {potion:a}."),
    "completes_set": msg("It completes a set of potions."),
    "gathers": msg("It gathers {number} of {size} {plant:many} in {garden}."),
    "starts": msg("It starts a group of {plant:many} on {garden} {spaces}."),
    "harmless": msg("It costs no points."),
    "waits": msg("It changes no tile."),
    "blocks": msg("As played, the {plant:many} on {garden} {spaces} have no room left."),
}
"""Those that need no plural."""

REPLANTINGS = {
    (True, True): ("", msg("Plant on {new}, not {old}.")),
    (False, True): (
        msg("Plant {moon_plant} in moonlight."),
        msg("Plant on {new}, not {old}, with {moon_plant} in moonlight."),
    ),
    (True, False): (
        msg("Plant {sun_plant} in sunlight."),
        msg("Plant on {new}, not {old}, with {sun_plant} in sunlight."),
    ),
    (False, False): (
        msg("Plant {moon_plant} in moonlight and {sun_plant} in sunlight."),
        msg("Plant on {new}: {moon_plant} in moonlight, {sun_plant} in sunlight."),
    ),
}
"""By whether each garden gets the tile that it got: on the same space, and on another."""
EXCHANGES = (
    msg("Exchange the two tiles on {new}."),
    msg("Plant on {new}, not {old}, the other way round."),
)


def word(position: Position, fact: Fact) -> str:
    spots, n, plant = [*map(Spot.named, fact.cells)], fact.number, PLANT_NAMES.get(fact.subject)
    garden, spaces = spots and LIGHT_NAMES[spots[0].light], listed(s.space + 1 for s in spots)
    match fact.kind:
        case "finishes":
            return trn(
                "It gains {n} point with the {plant:many} on {garden} {spaces}.",
                "It gains {n} points with the {plant:many} on {garden} {spaces}.",
                n,
                plant=plant,
                garden=garden,
                spaces=spaces,
            )
        case "grows_vine":
            return trn(
                "It grows the {garden} vine to {n} tile.",
                "It grows the {garden} vine to {n} tiles.",
                len(spots),
                garden=garden,
            )
        case "joins_leaves":
            return trn("It gains {n} point with leaves.", "It gains {n} points with leaves.", n)
        case "free_stems":
            return trn(
                "The {plant} on {garden} {spaces} has one stem free.",
                "The {plant} on {garden} {spaces} has {n:words} stems free.",
                n,
                plant=plant,
                garden=garden,
                spaces=spaces,
            )
        case "costs":
            return trn("It costs {n} point now.", "It costs {n} points now.", n)
        case "spoils":
            return trn(
                "As played, the {plant:many} in {garden} lose {n} point.",
                "As played, the {plant:many} in {garden} lose {n} points.",
                n,
                plant=plant,
                garden=garden,
            )
        case "parts_leaves":
            return trn(
                "As played, the leaves lose {n} point.", "As played, the leaves lose {n} points.", n
            )
        case "feeds_rival":
            return trn(
                "As played, the rival gains {n} point.", "As played, the rival gains {n} points.", n
            )
    return tr(
        SENTENCES[fact.kind],
        potion=POTION_NAMES.get(fact.subject),
        plant=plant,
        size=GROUP_SIZES.get(fact.subject),
        garden=garden,
        spaces=spaces,
        number=n,
    )


# How to play a part


def instruction(position: Position, moves: Sequence[Move]) -> str:
    said = (sentence for move in moves for sentence in _how(position.edition, move))
    return " ".join(said) or tr("End the turn.")


def _how(edition: Edition, move: Move) -> Iterator[str]:
    match move:
        case Draft(kept):
            yield tr("Keep {plants}.", plants=plants(kept))
        case Plant(space, _, _, chaos):
            if chaos:
                yield tr("Drink the {potion}.", potion=POTION_NAMES["chaos"])
            moon, sun = _tile(edition, move.moon), _tile(edition, move.sun)
            yield tr(
                "Plant on {new}: {moon_plant} in moonlight, {sun_plant} in sunlight.",
                new=space + 1,
                moon_plant=moon,
                sun_plant=sun,
            )
        case Swap():
            yield tr(
                "Swap {plant} onto {place} and {other_plant} onto {other_place}.",
                plant=_tile(edition, move.first_tile),
                place=place(move.first),
                other_plant=_tile(edition, move.second_tile),
                other_place=place(move.second),
            )
        case Transmute(spot, tile):
            yield tr("Change {place} to {plant}.", place=place(spot), plant=_tile(edition, tile))


class _Arrowed(Message):
    """A plant's name, in whatever form a sentence asks for, and then some arrows."""

    @staticmethod
    def _worded(
        language: Language, id: str, plural: str, context: str, fields: Fields, form: str
    ) -> str:
        return f"{language.field(fields['plant'], form)}\u00a0{fields['arrows']}".strip()


def _tile(edition: Edition, tile: Tile) -> Message:
    """Its plant, with an arrow for each stem."""
    arrows = "".join(ARROWS[edge] for edge in sorted(edition.stems[tile.plant][tile.turn]))
    return _Arrowed("", "", "", {"plant": PLANT_NAMES[tile.plant], "arrows": arrows})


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
        if set(new.kept) & set(old.kept):
            said.append(
                tr("Keep {new_plant}, not {old_plant}.", new_plant=wanted, old_plant=unwanted)
            )
        else:
            said.append(tr("Keep {plants}.", plants=wanted))
    if new.potion == "chaos" != old.potion:
        said.append(tr("Drink the {potion}.", potion=POTION_NAMES["chaos"]))
    planting, drink = (
        _replanting(edition, old.planting, new.planting),
        _redrinking(edition, old, new),
    )
    said += [*drink, *planting] if new.early else [*planting, *drink]
    if new.drink and new.planting and new.early != old.early:
        potion = POTION_NAMES[new.potion]
        if new.early:
            said.append(tr("Drink the {potion} first.", potion=potion))
        else:
            said.append(tr("Drink the {potion} after planting.", potion=potion))
    if old.potion and not new.potion:
        # Translators: keep it for later.
        said.append(tr("Save the {potion}.", potion=POTION_NAMES[old.potion]))
    return said


def _replanting(edition: Edition, old: Plant | None, new: Plant | None) -> Iterator[str]:
    if new is None:
        yield from [tr("Plant nothing.")] * bool(old)
    elif old is None:
        yield from _how(edition, replace(new, chaos=False))
    elif (turns := _turns(edition, old, new)) is not None:
        yield from turns
    else:
        same = old.moon == new.moon, old.sun == new.sun
        exchanged = (old.moon, old.sun) == (new.sun, new.moon) and not all(same)
        in_place, moved = EXCHANGES if exchanged else REPLANTINGS[same]
        yield tr(
            in_place if old.space == new.space else moved,
            new=new.space + 1,
            old=old.space + 1,
            moon_plant=_tile(edition, new.moon),
            sun_plant=_tile(edition, new.sun),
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
        ways = len(edition.stems[tile.plant])
        if clockwise := (tile.turn - had[spot].turn) % ways:
            said.append(_turn(PLANT_NAMES[tile.plant], place(spot), clockwise, ways - clockwise))
    return said


def _turn(plant: Message, where: str, clockwise: int, anticlockwise: int) -> str:
    """The shorter way round."""
    if clockwise <= anticlockwise:
        return trn(
            "Turn the {plant} on {place} one step clockwise.",
            "Turn the {plant} on {place} {n:words} steps clockwise.",
            clockwise,
            plant=plant,
            place=where,
        )
    return trn(
        "Turn the {plant} on {place} one step anticlockwise.",
        "Turn the {plant} on {place} {n:words} steps anticlockwise.",
        anticlockwise,
        plant=plant,
        place=where,
    )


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
