"""What is wrong with a lesson's try, when its space is right."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from parlour.core.language import tr
from parlour.evenglow.rules.garden import rotations
from parlour.evenglow.rules.moves import Draft, Move, Plant
from parlour.evenglow.rules.position import Position


def near_miss(
    position: Position, tried: Sequence[Move], is_right: Callable[[Sequence[Move]], bool]
) -> str:
    planting = next((move for move in tried if isinstance(move, Plant) and not move.chaos), None)
    if planting is None:
        return ""

    def ways(kept: str, orders: Sequence[str]) -> Iterator[Sequence[Move]]:
        for order in orders:
            for moon, sun in product(*(rotations(position.edition, plant) for plant in order)):
                yield Draft(kept), Plant(planting.space, moon, sun)

    held = planting.moon.plant + planting.sun.plant
    kept = next(move.kept for move in tried if isinstance(move, Draft))
    if any(map(is_right, ways(kept, [held]))):
        return tr("The right space, but the stems miss. Tap the tile to turn it.")
    if any(map(is_right, ways(kept, [held[::-1]]))):
        return tr("The right space, but the wrong way round. Tap Exchange before ending your turn.")
    if any(is_right(way) for k in position.drafts() for way in ways(k, [k, k[::-1]])):
        return tr("That space would do, but not with that pair. Keep another side of the card.")
    return ""
