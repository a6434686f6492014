"""What a part has done to its seat's gardens."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from parlour.evenglow.rules.garden import Group, Tally, tally
from parlour.evenglow.rules.moves import MOON, SUN, Move, spots_of
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view.advice import Choices


def _tally(position: Position, light: int) -> Tally:
    return tally(position.edition, position.player.gardens[light].tiles, position.setup.family)


def groups_in(position: Position, light: int) -> tuple[Group, ...]:
    return _tally(position, light).groups


def _only_in(one: Position, another: Position) -> list[tuple[int, Group]]:
    return [
        (light, group)
        for light in (MOON, SUN)
        for group in groups_in(one, light)
        if group.points and group not in groups_in(another, light)
    ]


class Effects(NamedTuple):
    moves: Sequence[Move]
    steps: Sequence[Position]
    """Before the first move and after each, with the same seat to move."""

    @classmethod
    def of(cls, position: Position, moves: Sequence[Move]) -> Self:
        steps = [position]
        for move in moves:
            steps.append(steps[-1].effect(move))
        return cls(moves, steps)

    @property
    def before(self) -> Position:
        return self.steps[0]

    @property
    def after(self) -> Position:
        return self.steps[-1]

    @property
    def potion(self) -> str:
        """The one that it drinks, if any."""
        return Choices.of(self.moves).potion

    @property
    def chained(self) -> bool:
        """Whether it had to earn the potion that it drinks."""
        return bool(self.potion) and not self.before.player.unused(self.potion)

    def touched(self, light: int) -> set[int]:
        return {spot.space for move in self.moves for spot in spots_of(move) if spot.light == light}

    def gains(self) -> dict[tuple[int, str], int]:
        """By garden and plant."""
        return {
            (light, plant): points - _tally(self.before, light).by_plant()[plant]
            for light in (MOON, SUN)
            for plant, points in _tally(self.after, light).by_plant().items()
        }

    def scored(self) -> list[tuple[int, Group]]:
        """The scoring groups that are new, each after its garden."""
        return _only_in(self.after, self.before)

    def spoiled(self) -> list[tuple[int, Group]]:
        """Those that are no longer as they were."""
        return _only_in(self.before, self.after)

    def harvests(self) -> list[tuple[int, Group]]:
        """The groups that earned a potion, in the order in which they did."""
        return [
            (light, group)
            for old, new in zip(self.steps, self.steps[1:], strict=False)
            for light in (MOON, SUN)
            for group in groups_in(new, light)
            if group.spaces <= new.player.gardens[light].locked - old.player.gardens[light].locked
        ]
