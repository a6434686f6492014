"""Evenglow in words, for announcements, screen readers, alt text and the scoring key."""

from collections.abc import Iterator

from parlour.core.language import Message, inflected, msg, msgc, noun, tr, trc, trn
from parlour.core.text import listed
from parlour.drawing.scene import Scene
from parlour.drawing.words import won
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import GROUP_SIZES, PLANT_NAMES, Garden, Group, Tile, tally
from parlour.evenglow.rules.moves import Done, Draft, Move, Plant, Spot, Swap, Transmute
from parlour.evenglow.rules.player import POTION_NAMES, Player
from parlour.evenglow.rules.position import Position

LIGHT_NAMES = (
    noun("garden", "moonlight | whole: moonlight garden"),
    noun("garden", "sunlight | whole: sunlight garden"),
)
DIRECTIONS = (
    msg("east"),
    msg("south-east"),
    msg("south-west"),
    msg("west"),
    msg("north-west"),
    msg("north-east"),
)
POTION_VERBS = {
    "undo": msgc("a potion’s button", "Swap"),
    "chaos": msgc("a potion’s button", "Mix"),
    "transmute": msgc("a potion’s button", "Change"),
}
"""On its button, a bottle stands for the word "potion"."""
POTION_KEY = {
    "undo": msg("3 lion’s manes in a triangle. Swap two of your unlocked tiles."),
    "chaos": msg("4 mandrakes in a line. Take one plant from each side of the card."),
    "transmute": msg("5 elderberries. Replace one of your unlocked tiles with any other."),
}


def scoring_key(family: bool) -> dict[str, str]:
    key = {
        "V": tr("1 for each tile of the largest group joined by stems."),
        "L": tr("2 for each stem that meets that largest vine."),
        "H": tr("Exactly 2 score 2, or 4 if neither is on the perimeter."),
        "N": _exactly(3),
        "M": _exactly(4),
        "E": tr("Exactly 5 score 1 for each on the perimeter."),
    }
    return key | {"H": _exactly(2), "E": _exactly(5)} if family else key


def _exactly(size: int) -> str:
    # Translators: a group of exactly so many tiles scores so many points.
    return tr("Exactly {size} score {points}.", size=size, points=size)


def numbered(seat: int) -> Message:
    return msg("Player {seat}", seat=seat)


def player(seat: int) -> str:
    return tr(numbered(seat))


def plants(letters: str) -> Message:
    """For a field, which may ask for a form of them; or for `tr`."""
    return listed(PLANT_NAMES[plant] for plant in letters)


def place(spot: Spot) -> str:
    # Translators: a space of a garden, such as "moonlight 12". Other messages call this {place}.
    return tr("{garden} {space}", garden=LIGHT_NAMES[spot.light], space=spot.space + 1)


def tile(edition: Edition, held: Tile) -> str:
    plant, edges = PLANT_NAMES[held.plant], sorted(edition.stems[held.plant][held.turn])
    if not edges:
        return tr(plant)
    directions = listed(DIRECTIONS[edge] for edge in edges)
    return tr("{plant} with stems {directions}", plant=plant, directions=directions)


def cell(edition: Edition, spot: Spot, held: Tile | None, locked: bool) -> str:
    facts = [place(spot), tile(edition, held) if held else trc("a garden’s space", "empty")]
    if locked:
        facts.append(trc("a tile", "locked"))
    if spot.space in edition.perimeter:
        facts.append(trc("where a space is", "perimeter"))
    return ", ".join(facts)


def describe(before: Position, move: Move, who: str) -> str:
    match move:
        case Done():
            return ""
        case Draft(kept):
            return tr(
                "{who} kept {kept_plants} and passed {passed_plants}.",
                who=who,
                kept_plants=plants(kept),
                passed_plants=plants(before.passed(kept)),
            )
        case Plant():
            deed = _planted(move, who)
        case Swap(first, one, second, another):
            deed = tr(
                "{who} drank {potion:a} to swap the {plant} on {place} "
                "and the {other_plant} on {other_place}.",
                who=who,
                potion=POTION_NAMES["undo"],
                plant=PLANT_NAMES[another.plant],
                place=place(first),
                other_plant=PLANT_NAMES[one.plant],
                other_place=place(second),
            )
        case Transmute(spot, new):
            deed = tr(
                "{who} drank {potion:a} to change the {old_plant} on {place} to {new_plant}.",
                who=who,
                potion=POTION_NAMES["transmute"],
                old_plant=PLANT_NAMES[(before.player.tile(spot) or new).plant],
                place=place(spot),
                new_plant=PLANT_NAMES[new.plant],
            )
    return " ".join((deed, *_rewards(before, before.effect(move))))


def _planted(move: Plant, who: str) -> str:
    moon, sun = PLANT_NAMES[move.moon.plant], PLANT_NAMES[move.sun.plant]
    if move.chaos:
        return tr(
            "{who} drank {potion:a} and planted {moon_plant} in moonlight "
            "and {sun_plant} in sunlight on space {space}.",
            who=who,
            potion=POTION_NAMES["chaos"],
            moon_plant=moon,
            sun_plant=sun,
            space=move.space + 1,
        )
    return tr(
        "{who} planted {moon_plant} in moonlight and {sun_plant} in sunlight on space {space}.",
        who=who,
        moon_plant=moon,
        sun_plant=sun,
        space=move.space + 1,
    )


def _rewards(before: Position, after: Position) -> Iterator[str]:
    gain = after.scores()[before.seat - 1] - before.scores()[before.seat - 1]
    prizes = harvest(before.player, after.player)
    if prizes and gain > 0:
        yield trn(
            "That earned {potions:a} and one point.",
            "That earned {potions:a} and {n:words} points.",
            gain,
            potions=listed(prizes),
        )
    elif prizes:
        yield tr("That earned {potions:a}.", potions=listed(prizes))
    elif gain > 0:
        yield trn("That gained one point.", "That gained {n:words} points.", gain)
    if gain < 0:
        yield trn("That lost one point.", "That lost {n:words} points.", -gain)


def harvest(before: Player, after: Player) -> list[Message]:
    """The potions that have been earned in between."""
    counts = zip(POTIONS, before.earned, after.earned, strict=True)
    return [POTION_NAMES[potion] for potion, old, new in counts if new > old]


def why_ended(position: Position) -> str:
    if not position.exhausted:
        return tr("The last card has been played.") if position.deck else ""
    gone = "".join(plant for plant, left in zip(PLANTS, position.supply, strict=True) if not left)
    if not gone:
        return tr("The supply of one plant ran out.")
    return tr("The supply of {plants:many} ran out.", plants=plants(gone))


def potions(owner: Player) -> list[str]:
    return [
        trn(
            "{n} {potion} ({used} used)",
            "{n} {potion:many} ({used} used)",
            n,
            potion=POTION_NAMES[potion],
            used=used,
        )
        for potion, n, used in zip(POTIONS, owner.earned, owner.used, strict=True)
        if n
    ]


def _points(n: int) -> str:
    return trn("one point", "{n:words} points", n)


def garden(position: Position, seat: int, light: int) -> str:
    plot = position.players[seat - 1].gardens[light]
    scored = tally(position.edition, plot.tiles, position.setup.family)
    groups = "; ".join(map(_group, scored.groups)) or trc("a garden", "empty")
    return f"{inflected(LIGHT_NAMES[light], 'Whole')}, {_points(scored.total)}: {groups}."


def _group(group: Group) -> str:
    plant, spaces = PLANT_NAMES[group.plant], listed(n + 1 for n in sorted(group.spaces))
    if not group.points:
        # Translators: {spaces} are the numbers of a garden's spaces.
        return tr("{plant} on {spaces}", plant=plant, spaces=spaces)
    return tr(
        "{plant} on {spaces}, scoring {points}", plant=plant, spaces=spaces, points=group.points
    )


def read_out(scene: Scene[Position, Move]) -> str:
    position = scene.position
    sentences = [tr("An Evenglow table."), f"{'; '.join(state(scene))}."]
    if position.kept:
        sentences.append(
            tr("The card shows {plants}.", plants=plants(position.ring(position.turn)))
        )
    for seat, (name, score) in enumerate(zip(scene.names, position.scores(), strict=True), 1):
        sentences.append(f"{name}: {_points(score)}.")
        if seat <= position.seats:
            sentences += [garden(position, seat, light) for light in (0, 1)]
            if held := potions(position.players[seat - 1]):
                sentences.append(tr("Potions: {list}.", list=listed(held)))
    return " ".join(sentences)


def state(scene: Scene[Position, Move]) -> list[str]:
    """One or two labels."""
    position = scene.position
    if not position.deck:
        return [tr("Scored as it stands")]
    if scene.winners is not None:
        return [won([scene.names[seat - 1] for seat in scene.winners])]
    return [turns_left(position), tr("{who} to move", who=scene.names[position.seat - 1])]


def turns_left(position: Position) -> str:
    left = 1 if position.exhausted else len(position.deck) - position.turn
    return tr("Last turn") if left == 1 else trn("{n} turn left", "{n} turns left", left)


def near_misses(edition: Edition, plot: Garden, family: bool) -> Iterator[tuple[Group, str]]:
    """Groups that score nothing, or less than they might, each with the reason."""
    for group in tally(edition, plot.tiles, family).groups:
        if why := _near_miss(group, family):
            yield group, why


def _near_miss(group: Group, family: bool) -> str:
    size, wanted, points = len(group.spaces), GROUP_SIZES.get(group.plant), group.points
    # Translators: a group of tiles, such as "3 henbanes". Other messages call this {group}.
    name = trn("{n} {plant}", "{n} {plant:many}", size, plant=PLANT_NAMES[group.plant])
    if group.plant == "L" and not points:
        return tr("{group}: no stem meets the largest vine", group=name)
    if group.plant == "V" and not points:
        return tr("{group}: not joined to the largest vine", group=name)
    if wanted and size != wanted and size >= wanted - 1:
        return tr("{group}: needs exactly {size}", group=name, size=wanted)
    if wanted == size and group.plant == "H" and points == 2 and not family:
        return tr("{group}: 2 rather than 4, as they touch the perimeter", group=name)
    if wanted == size and group.plant == "E" and points < size:
        if points:
            return tr("{group}: only {number} on the perimeter", group=name, number=points)
        return tr("{group}: none on the perimeter", group=name)
    return ""
