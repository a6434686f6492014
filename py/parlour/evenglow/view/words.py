"""Evenglow in words, for announcements, screen readers, alt text and the scoring key."""

from collections.abc import Iterator

from parlour.core.text import amount, count, listed
from parlour.drawing.scene import Scene
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import GROUP_SIZES, PLANT_NAMES, Garden, Group, Tile, tally
from parlour.evenglow.rules.moves import Done, Draft, Move, Plant, Spot, Swap, Transmute
from parlour.evenglow.rules.player import POTION_NAMES, Player
from parlour.evenglow.rules.position import Position

LIGHT_NAMES = ("moonlight", "sunlight")
DIRECTIONS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
PLURALS = {
    "V": "vines",
    "L": "leaves",
    "H": "henbanes",
    "N": "lion’s manes",
    "M": "mandrakes",
    "E": "elderberries",
}
POTION_VERBS = {"undo": "Swap", "chaos": "Mix", "transmute": "Change"}
"""On its button, a bottle stands for the word "potion"."""
POTION_KEY = {
    "undo": "3 lion’s manes in a triangle. Swap two of your unlocked tiles.",
    "chaos": "4 mandrakes in a line. Take one plant from each side of the card.",
    "transmute": "5 elderberries. Replace one of your unlocked tiles with any other.",
}


def scoring_key(family: bool) -> dict[str, str]:
    return {
        "V": "1 for each tile of the largest group joined by stems.",
        "L": "2 for each stem that meets that largest vine.",
        "H": "Exactly 2 score 2" + ("." if family else ", or 4 if neither is on the perimeter."),
        "N": "Exactly 3 score 3.",
        "M": "Exactly 4 score 4.",
        "E": "Exactly 5 score " + ("5." if family else "1 for each on the perimeter."),
    }


def plants(letters: str) -> str:
    return listed(PLANT_NAMES[plant] for plant in letters)


def place(spot: Spot) -> str:
    return f"{LIGHT_NAMES[spot.light]} {spot.space + 1}"


def tile(edition: Edition, held: Tile) -> str:
    stems = listed(DIRECTIONS[edge] for edge in sorted(edition.stems[held.plant][held.turn]))
    return PLANT_NAMES[held.plant] + (f" with stems {stems}" if stems else "")


def cell(edition: Edition, spot: Spot, held: Tile | None, locked: bool) -> str:
    facts = [place(spot), tile(edition, held) if held else "empty"]
    facts += ["locked"] * locked
    return ", ".join(facts + ["perimeter"] * (spot.space in edition.perimeter))


def describe(before: Position, move: Move) -> str:
    match move:
        case Done():
            return ""
        case Draft(kept):
            return f"kept {plants(kept)} and passed {plants(before.passed(kept))}"
        case Plant(space, moon, sun, chaos):
            deed = f"drank a {POTION_NAMES['chaos']} and planted" if chaos else "planted"
            names = PLANT_NAMES[moon.plant], PLANT_NAMES[sun.plant]
            deed += f" {names[0]} in moonlight and {names[1]} in sunlight on space {space + 1}"
        case Swap(first, one, second, another):
            both = f"{_held(another, first)} and {_held(one, second)}"
            deed = f"drank a {POTION_NAMES['undo']} to swap {both}"
        case Transmute(spot, new):
            old = _held(before.player.tile(spot) or new, spot)
            potion = POTION_NAMES["transmute"]
            deed = f"drank a {potion} to change {old} to {PLANT_NAMES[new.plant]}"
    after = before.effect(move)
    gain = after.scores()[before.seat - 1] - before.scores()[before.seat - 1]
    prizes = harvest(before.player, after.player)
    earning = f", earning {prizes}" if prizes else ""
    change = f", {'gaining' if gain > 0 else 'losing'} {count(abs(gain), 'point')}" if gain else ""
    return deed + earning + change


def harvest(before: Player, after: Player) -> str:
    """The potions that have been earned in between."""
    counts = zip(POTIONS, before.earned, after.earned, strict=True)
    return listed(f"the {POTION_NAMES[potion]}" for potion, old, new in counts if new > old)


def why_ended(position: Position) -> str:
    if not position.exhausted:
        return "The last card has been played." * bool(position.deck)
    gone = [PLURALS[plant] for plant, left in zip(PLANTS, position.supply, strict=True) if not left]
    return f"The supply of {listed(gone) or 'one plant'} ran out."


def _held(held: Tile, spot: Spot) -> str:
    return f"the {PLANT_NAMES[held.plant]} on {place(spot)}"


def potions(player: Player) -> str:
    held = zip(POTIONS, player.earned, player.used, strict=True)
    return listed(
        f"{amount(n, POTION_NAMES[potion])} ({used} used)" for potion, n, used in held if n
    )


def garden(position: Position, seat: int, light: int) -> str:
    plot = position.players[seat - 1].gardens[light]
    scored = tally(position.edition, plot.tiles, position.setup.family)
    groups = "; ".join(
        f"{PLANT_NAMES[group.plant]} on {listed(str(n + 1) for n in sorted(group.spaces))}"
        + (f", scoring {group.points}" if group.points else "")
        for group in scored.groups
    )
    return (
        f"{LIGHT_NAMES[light].title()} garden, {count(scored.total, 'point')}: {groups or 'empty'}."
    )


def read_out(scene: Scene[Position, Move]) -> str:
    position = scene.position
    sentences = [f"An Evenglow table. {state(scene)}."]
    if position.kept:
        sentences.append(f"The card shows {plants(position.ring(position.turn))}.")
    for seat, (name, score) in enumerate(zip(scene.names, position.scores(), strict=True), 1):
        sentences.append(f"{name}: {count(score, 'point')}.")
        if seat <= position.seats:
            sentences += [garden(position, seat, light) for light in (0, 1)]
            held = potions(position.players[seat - 1])
            sentences += [f"Potions: {held}."] if held else []
    return " ".join(sentences)


def state(scene: Scene[Position, Move]) -> str:
    position = scene.position
    if not position.deck:
        return "Scored as it stands"
    if scene.winners is not None:
        return f"{listed(scene.names[seat - 1] for seat in scene.winners)} won"
    return f"{turns_left(position)}; {scene.names[position.seat - 1]} to move"


def turns_left(position: Position) -> str:
    left = 1 if position.exhausted else len(position.deck) - position.turn
    return "Last turn" if left == 1 else f"{left} turns left"


def near_misses(edition: Edition, plot: Garden, family: bool) -> Iterator[tuple[Group, str]]:
    """Groups that score nothing, or less than they might, each with the reason."""
    groups = tally(edition, plot.tiles, family).groups
    for group in groups:
        tiles, wanted = len(group.spaces), GROUP_SIZES.get(group.plant)
        name = f"{tiles} {PLURALS[group.plant] if tiles > 1 else PLANT_NAMES[group.plant]}"
        if group.plant == "L" and not group.points:
            yield group, f"{name}: no stem meets the largest vine"
        elif group.plant == "V" and not group.points:
            yield group, f"{name}: not joined to the largest vine"
        elif wanted and tiles != wanted and tiles >= wanted - 1:
            yield group, f"{name}: needs exactly {wanted}"
        elif wanted == tiles and group.plant == "H" and group.points == 2 and not family:
            yield group, f"{name}: 2 rather than 4, as they touch the perimeter"
        elif wanted == tiles and group.plant == "E" and group.points < tiles:
            yield (
                group,
                f"{name}: {f'only {group.points}' if group.points else 'none'} on the perimeter",
            )
