"""The rules again, on `State` and `Route`, for speed. A property test holds the two equal."""

from collections.abc import Iterator, Sequence
from itertools import compress

from parlour.evl.bot.routes import HEIGHT_BITS, PASS, PILED, Route, routes
from parlour.evl.bot.state import CELLS, EMPTY, OTHER_VIEW, State
from parlour.evl.rules.position import WALL, Setup

TWO_HIGH = 1 << 2
WALL_HIGH = 1 << WALL
# For `bytes.translate`. The empty heptagon's code is odd, like that of a stack of the mover's.
WALKS = bytes(stack & 1 and stack > TWO_HIGH for stack in range(256))
TAKES_A_PIECE = bytes(stack & 1 and stack < WALL_HIGH for stack in range(256))


class Engine:
    def __init__(self, setup: Setup) -> None:
        self.target = setup.target
        self._routes = routes(setup.corners, setup.capture)

    def unstacks(self, state: State) -> list[Route]:
        stacks = state.stacks
        known = self._routes.known_walks
        walks: list[Route] = []
        for cell in compress(CELLS, stacks.translate(WALKS)):
            walks += known[cell][stacks[cell]] or self._routes.walks(cell, stacks[cell])
        heights = int.from_bytes(stacks.translate(HEIGHT_BITS), "little")
        return [route for route in walks if not route.blockers & heights]

    def placements(self, state: State) -> list[Route]:
        if not state.our_reserve:
            return []
        return list(compress(self._routes.placements, state.stacks.translate(TAKES_A_PIECE)))

    def moves(self, state: State) -> list[Route]:
        """The legal moves of a game that is not over."""
        return self.unstacks(state) + self.placements(state) or [PASS]

    def moves_from(self, likely: Sequence[Route], state: State) -> Iterator[Route]:
        """First any of these that are legal. The rest are listed only if they are asked for."""
        stacks = state.stacks
        heights = int.from_bytes(stacks.translate(HEIGHT_BITS), "little")
        for route in likely:
            if route.placed:
                if state.our_reserve and TAKES_A_PIECE[stacks[route.path[0]]]:
                    yield route
            elif (
                route.path and stacks[route.path[0]] == route.stack and not route.blockers & heights
            ):
                yield route
        yield from self.moves(state)

    @staticmethod
    def pentagons_after(state: State, route: Route) -> int:
        """All that the mover holds once the route is played."""
        cells = state.our_cells & route.untouched | route.our_tops
        pentagons = state.our_pentagons
        for partners, taken in route.captors:
            pentagons |= taken[cells & partners]
        return pentagons

    def captures(self, state: State, total: int) -> list[Route]:
        """The moves that leave the mover with at least `total` pentagons, more than it has."""
        our_cells, ours, found = state.our_cells, state.our_pentagons, []
        for route in self.unstacks(state):
            # `pentagons_after`, inlined: a search asks this at nearly every leaf.
            cells, pentagons = our_cells & route.untouched | route.our_tops, ours
            if cells & route.partners:
                for partners, taken in route.captors:
                    pentagons |= taken[cells & partners]
                if pentagons.bit_count() >= total:
                    found.append(route)
        return found

    def play(self, state: State, route: Route) -> State:
        before, our_cells, their_cells, pentagons, theirs, our_reserve, their_reserve, black = state
        stacks, untouched = bytearray(before), route.untouched
        for cell, pile in route.drops:
            stacks[cell] = PILED[pile][before[cell]]
        our_cells = our_cells & untouched | route.our_tops
        for partners, taken in route.captors:
            pentagons |= taken[our_cells & partners]
        return State._make(
            (
                bytes(stacks).translate(OTHER_VIEW),
                their_cells & untouched | route.their_tops,
                our_cells,
                theirs & ~pentagons,
                pentagons,
                their_reserve,
                our_reserve - route.placed,
                not black,
            )
        )

    def outcome(self, state: State) -> int | None:
        """1, 0 or -1 for the side to move if the game is over, repetition aside."""
        ours, theirs = state.our_pentagons.bit_count(), state.their_pentagons.bit_count()
        if ours < self.target and theirs < self.target and not self._deadlocked(state):
            return None
        return (ours > theirs) - (ours < theirs)

    def _deadlocked(self, state: State) -> bool:
        if (state.our_reserve or state.their_reserve) and EMPTY in state.stacks:
            return False
        return self.moves(state) == self.moves(state.passed()) == [PASS]
