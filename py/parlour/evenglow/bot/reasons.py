"""What a part does, as facts. Points are read off the rules' own scoring of the gardens."""

from collections.abc import Iterable, Iterator, Sequence

from parlour.core.bot import Fact, Sense
from parlour.evenglow.bot.translate import kit_of, state_of
from parlour.evenglow.rules.edition import PLANTS, POTIONS
from parlour.evenglow.rules.garden import GROUP_SIZES, Group, Tally, tally
from parlour.evenglow.rules.moves import MOON, SUN, Move, Spot, spots_of
from parlour.evenglow.rules.position import Position

Weighed = tuple[float, Fact]
"""A fact, after how much it matters."""


def reason(position: Position, moves: Sequence[Move]) -> list[Fact]:
    after = position
    for move in moves:
        after = after.effect(move)
    touched = {spot for move in moves for spot in spots_of(move)}
    found = [*_potions(position, after), *_leaves(position, after)]
    for light in (MOON, SUN):
        spaces = {spot.space for spot in touched if spot.light == light}
        found += _scoring(position, after, light)
        if not _is_last_turn(after):
            found += _groundwork(position, after, light, spaces)
            found += _free_stems(after, light, spaces)
    if fed := after.rival_score - position.rival_score:
        found.append((0, Fact("feeds_rival", Sense.FAULT, number=fed)))
    if all(fact.sense == Sense.FAULT for _, fact in found):
        found.append((0, _plainly(position, after, bool(touched))))
    return [fact for _, fact in sorted(found, key=lambda weighed: -weighed[0])]


def _is_last_turn(position: Position) -> bool:
    last_card = position.phase != "seed" and position.turn + 1 == len(position.deck)
    return position.exhausted or last_card


def _tally(position: Position, light: int) -> Tally:
    return tally(position.edition, position.player.gardens[light].tiles, position.setup.family)


def _cells(light: int, spaces: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(Spot(light, space)) for space in sorted(spaces))


def _potions(before: Position, after: Position) -> Iterator[Weighed]:
    for potion, had, has in zip(POTIONS, before.player.earned, after.player.earned, strict=True):
        if has > had:
            yield 2.5, Fact("earns", number=has - had, subject=potion)
    if min(after.player.earned) > min(before.player.earned):
        yield 2.4, Fact("completes_set")


def _leaves(before: Position, after: Position) -> Iterator[Weighed]:
    """Over both gardens, since one vine or leaf often changes the points of several."""
    had, has = (
        sum(_tally(position, light).by_plant()["L"] for light in (MOON, SUN))
        for position in (before, after)
    )
    if has > had:
        yield has - had, Fact("joins_leaves", number=has - had)
    elif has < had:
        yield had - has, Fact("parts_leaves", Sense.FAULT, number=had - has)


def _scoring(before: Position, after: Position, light: int) -> Iterator[Weighed]:
    """For each other plant whose points in this garden change: by how many, and which tiles."""
    old, new = _tally(before, light), _tally(after, light)

    def only_in(one: Tally, another: Tally, plant: str) -> tuple[str, ...]:
        groups = (
            g for g in one.groups if g.plant == plant and g.points and g not in another.groups
        )
        return _cells(light, (space for group in groups for space in group.spaces))

    had = old.by_plant()
    for plant, points in new.by_plant().items():
        gain = 0 if plant == "L" else points - had[plant]
        if gain > 0:
            kind = "grows_vine" if plant == "V" else "finishes"
            fact = Fact(kind, Sense.MERIT, only_in(new, old, plant), gain, plant)
            yield gain + 3 * (plant in GROUP_SIZES), fact
        elif gain < 0:
            yield -gain, Fact("spoils", Sense.FAULT, only_in(old, new, plant), -gain, plant)


def _groundwork(
    before: Position, after: Position, light: int, touched: set[int]
) -> Iterator[Weighed]:
    """The unfinished groups that a part adds to, and those that it leaves no room to finish."""
    growing = list(_growing(after, light))
    for plant, spaces, _ in growing:
        if spaces & touched:
            have, cells = len(spaces), _cells(light, spaces)
            if have == 1:
                yield 0.1, Fact("starts", Sense.PLAIN, cells, have, plant)
            else:
                yield have / GROUP_SIZES[plant], Fact("gathers", Sense.MERIT, cells, have, plant)
    whole = [g for g in _tally(after, light).groups if len(g.spaces) == GROUP_SIZES.get(g.plant)]
    for plant, spaces, _ in _growing(before, light):
        alive = any(spaces <= group.spaces for group in growing + whole)
        if len(spaces) > 1 and not (alive or spaces & touched):
            fact = Fact("blocks", Sense.FAULT, _cells(light, spaces), len(spaces), plant)
            yield len(spaces) / GROUP_SIZES[plant], fact


def _growing(position: Position, light: int) -> Iterator[Group]:
    """The unfinished groups that there is still room to finish."""
    kit, state = kit_of(position.edition, position.setup.family), state_of(position, position.seat)
    for group in _tally(position, light).groups:
        if len(group.spaces) < GROUP_SIZES.get(group.plant, 0):
            cluster = kit.clusters[PLANTS.index(group.plant)]
            mask = state.beds[light].masks[PLANTS.index(group.plant)]
            ways = cluster.possible(mask, state.empty)
            ways &= cluster.project(sum(1 << space for space in group.spaces))[0]
            if any(ways & shapes for shapes in cluster.patch(mask).filled):
                yield group


def _free_stems(after: Position, light: int, touched: set[int]) -> Iterator[Weighed]:
    """Often all that tells one way of turning a tile from another."""
    edition, tiles = after.edition, after.player.gardens[light].tiles
    for space in sorted(touched):
        if tile := tiles[space]:
            faced = (edition.neighbours[space][e] for e in edition.stems[tile.plant][tile.turn])
            if free := sum(near is not None and tiles[near] is None for near in faced):
                cells = _cells(light, [space])
                yield 0.01 * free, Fact("free_stems", Sense.PLAIN, cells, free, tile.plant)


def _plainly(before: Position, after: Position, touches: bool) -> Fact:
    """For a part that scores nothing and begins nothing."""
    if not touches:
        return Fact("waits", Sense.PLAIN)
    lost = before.scores()[before.seat - 1] - after.scores()[after.seat - 1]
    return Fact("costs" if lost else "harmless", Sense.PLAIN, number=lost)
