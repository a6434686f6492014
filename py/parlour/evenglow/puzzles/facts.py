"""Why a try works, or what it comes to and what it misses."""

from collections.abc import Iterable, Iterator
from itertools import islice

from parlour.core.bot import Fact, Sense
from parlour.core.goal import Goal
from parlour.evenglow.puzzles.effects import Effects, groups_in
from parlour.evenglow.rules.garden import GROUP_SIZES, Group, potion_for, rotations, tally
from parlour.evenglow.rules.moves import MOON, SUN, Spot

TOTAL = "total"
"""The kind of fact that gives what a right part gains, less what it gives up."""


def merits(goal: Goal, part: Effects) -> list[Fact]:
    """Any total, and then the most telling first."""
    brews = [_fact("brews", light, g.spaces, g.plant, Sense.MERIT) for light, g in part.harvests()]
    if goal.kind == "earn":
        return brews
    facts = [
        _fact("gains", light, _spaces(part.scored(), light, plant), plant, Sense.MERIT)._replace(
            number=points
        )
        for (light, plant), points in part.gains().items()
        if points > 0
    ]
    before, after, edition = part.before.player, part.after.player, part.before.edition
    if points := after.potion_points(edition) - before.potion_points(edition):
        cells = tuple(cell for fact in brews for cell in fact.cells)
        facts.append(Fact("potions" if brews[1:] else "potion", Sense.MERIT, cells, points))
    if points := after.set_points() - before.set_points():
        facts.append(Fact("set", number=points))
    net = sum(part.gains().values()) + sum(f.number for f in facts if f.kind != "gains")
    total = [Fact(TOTAL, number=net)] if net > 0 else []
    return total + sorted(facts, key=lambda fact: -fact.number)


def refutation(goal: Goal, number: int, part: Effects, right: Effects | None) -> list[Fact]:
    """What it comes to, and one thing that a right part does better."""
    result = Fact(goal.kind, Sense.FAULT, number=number)
    return [result, *islice(_misses(goal, number, part, right), 1)]


def _misses(goal: Goal, number: int, part: Effects, right: Effects | None) -> Iterator[Fact]:
    if goal.kind != "earn":
        yield from _ill_turned(part, goal.number - number)
    if right is None:
        return
    if goal.kind == "earn":
        yield from _no_potion(part)
    else:
        yield from _spoiled(part, right)
    if right.potion and not part.potion and part.after.player.unused(right.potion):
        yield Fact("unused", Sense.FAULT, subject=right.potion)
    yield from _unbrewed(part, right) if goal.kind == "earn" else _unscored(part, right)


def _fact(
    kind: str, light: int, spaces: Iterable[int], plant: str, sense: Sense = Sense.FAULT
) -> Fact:
    cells = tuple(str(Spot(light, space)) for space in sorted(spaces))
    return Fact(kind, sense, cells, len(cells), plant)


def _spaces(groups: Iterable[tuple[int, Group]], light: int, plant: str) -> list[int]:
    return [space for at, g in groups if (at, g.plant) == (light, plant) for space in g.spaces]


def _laid(part: Effects) -> Iterator[tuple[int, Group]]:
    """The groups that hold a tile which the part laid."""
    for light in MOON, SUN:
        touched = part.touched(light)
        yield from ((light, g) for g in groups_in(part.after, light) if g.spaces & touched)


def _ill_turned(part: Effects, short: int) -> Iterator[Fact]:
    """A tile that need only be turned."""
    edition, family = part.after.edition, part.after.setup.family
    for light, garden in enumerate(part.after.player.gardens):
        wanted = tally(edition, garden.tiles, family).total + short
        for space in sorted(part.touched(light)):
            if tile := garden.tiles[space]:
                turned = (garden.put(space, turn) for turn in rotations(edition, tile.plant))
                if any(tally(edition, other.tiles, family).total >= wanted for other in turned):
                    yield _fact("ill_turned", light, [space], tile.plant)


def _spoiled(part: Effects, right: Effects) -> Iterator[Fact]:
    """Points that it throws away, and need not."""
    kept = right.gains()
    for (light, plant), points in sorted(part.gains().items(), key=lambda gain: gain[1]):
        if points < 0 <= kept[light, plant]:
            lost = _spaces(part.spoiled(), light, plant)
            yield _fact("spoils", light, lost, plant)._replace(number=-points)


def _no_potion(part: Effects) -> Iterator[Fact]:
    """A group that it may have meant to harvest."""
    for light, (plant, spaces, _) in _laid(part):
        locked = part.after.player.gardens[light].locked
        if plant in "NME" and not spaces & locked:
            if len(spaces) > GROUP_SIZES[plant]:
                yield _fact("too_many", light, spaces, plant)
            elif len(spaces) == GROUP_SIZES[plant] and not potion_for(
                part.after.edition, plant, spaces
            ):
                yield _fact("misshapen", light, spaces, plant)


def _unbrewed(part: Effects, right: Effects) -> Iterator[Fact]:
    brewed = {(light, group.plant) for light, group in part.harvests()}
    for light, group in right.harvests():
        if (light, group.plant) not in brewed:
            yield from _left(part, light, [group], "could_brew")


def _unscored(part: Effects, right: Effects) -> Iterator[Fact]:
    """Where the right part gains most over it."""
    gains, wanted = part.gains(), right.gains()
    for light, plant in sorted(gains, key=lambda key: gains[key] - wanted[key]):
        if wanted[light, plant] <= gains[light, plant]:
            break
        if plant in GROUP_SIZES:
            groups = [g for at, g in right.scored() if (at, g.plant) == (light, plant)]
            yield from _left(part, light, groups, "could_score")
            continue
        for at, group in _laid(part):
            if (at, group.plant) == (light, plant) and not group.points:
                yield _fact("loose", light, group.spaces & part.touched(light), plant)
        for group in groups_in(part.before, light):
            if group.plant == "V" and group.points:
                yield _fact("vine_could", light, group.spaces, plant)
    yield from _unbrewed(part, right)


def _left(part: Effects, light: int, groups: Iterable[Group], otherwise: str) -> Iterator[Fact]:
    """What the try leaves of groups that a right part makes. It shows no space to plant on."""
    have = groups_in(part.after, light)
    for plant, wanted, _ in groups:
        left = [g.spaces for g in have if g.plant == plant and g.spaces & wanted]
        if not left or left == [wanted]:
            continue
        kind, size = otherwise, GROUP_SIZES[plant]
        if all(len(spaces) < size for spaces in left):
            kind = "unfinished"
        elif len(left) == 1 and len(left[0]) > size:
            kind = "too_many"
        yield _fact(kind, light, (space for spaces in left for space in spaces), plant)
