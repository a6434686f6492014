"""One decision: list the parts, then search fewer and fewer of them further and further on."""

from collections.abc import Iterable
from itertools import count
from math import ceil
from random import Random
from time import perf_counter

from parlour.core.bot import OutOfTime, Thinking
from parlour.evenglow.bot.knowledge import Knowledge
from parlour.evenglow.bot.layout import cells_of
from parlour.evenglow.bot.levels import Level
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.parts import Breadth, Drafter, Part, distinct
from parlour.evenglow.bot.rivalry import Rivalry

WORK_BETWEEN_YIELDS = 2_000  # about 50 ms under Pyodide
HOPELESS = 2.5  # a part this far behind the best, over the depth to come, is searched no further
GROWTH = 8  # about how many times the work it takes to look one turn further
LAST_TURN_BREADTH = Breadth(400, 100, 4, 12)


class Planner:
    def __init__(
        self,
        knowledge: Knowledge,
        search: Lookahead,
        level: Level,
        seed: int,
        deadline: float | None = None,
    ) -> None:
        self.knowledge = knowledge
        self.level = level
        self.started = perf_counter()
        self.deadline = deadline
        self.search = search
        self.seed = seed
        self.rivalry = Rivalry(self.search, knowledge)
        self.drafter = Drafter(self.search, knowledge, self.rivalry.cost, self._sight())
        self._next_yield = 0

    def _sight(self) -> int:
        """The spaces noticed: a few of them, those beside planted tiles first.

        It depends only on the seed and the turn, so asking again after the draft notices the same.
        """
        layout, empty = self.knowledge.kit.layout, self.knowledge.state.empty
        random = Random(f"{self.seed} {empty}")
        beside_tiles = layout.beside(layout.everywhere & ~empty)
        cells = sorted(
            cells_of(empty), key=lambda cell: random.random() - (beside_tiles >> cell & 1) / 2
        )
        return sum(1 << cell for cell in cells[: ceil(self.level.sight * len(cells))])

    def judged(self, part: Part) -> float:
        """A part's merit as this level sees it."""
        merit = self.drafter.merit(part)
        if not self.level.blur:
            return merit
        moon, sun = part.state.beds
        random = Random(f"{self.seed} {moon.masks} {sun.masks}")
        return merit + self.level.blur * random.uniform(-1, 1)

    def progress(self) -> float:
        if self.deadline is None:
            return self.search.work / self.level.work
        return (perf_counter() - self.started) / max(self.deadline - self.started, 1e-9)

    def _pause(self) -> Thinking[bool]:
        """Report progress if it is time to, and say whether the budget allows more."""
        if self.search.work >= self._next_yield:
            self._next_yield = self.search.work + WORK_BETWEEN_YIELDS
            try:
                yield min(self.progress(), 1.0)
            except OutOfTime:
                self.deadline = self.started
        return self.progress() < 1

    def plan(
        self, played: Part | None = None, shown: int = 1
    ) -> Thinking[tuple[list[Part], Part | None]]:
        """Parts, the best first, and `played`, all valued at one depth.

        The best `shown` that look different are searched however far behind they are.
        """
        parts = yield from self._candidates()
        each = 0.0
        for depth in count(1) if self.level.widths else ():
            width = self.level.widths[min(depth, len(self.level.widths)) - 1]
            floor, kept = self.judged(parts[0]) - HOPELESS / depth, distinct(parts)[:shown]
            close = (part for part in parts[:width] if self.judged(part) >= floor)
            needed = [played, *kept] if played else kept
            field = [*needed, *(part for part in close if not any(part is k for k in kept))]
            spent = self.progress()
            if (
                depth > max(part.state.turns for part in field)
                or (len(field) == 1 and depth > 1)
                or spent + max(2, len(needed)) * each * GROWTH > 1  # too little is left for these
            ):
                break
            # The best so far comes first, so even an unfinished round can only improve on it.
            searched = yield from self._searched(field, depth)
            if len(searched) >= max(len(needed), min(2, len(field))):
                played = searched.pop(0) if played else None
                parts = sorted(searched, key=self.judged, reverse=True)
            each = (self.progress() - spent) / len(field)
        return parts, played

    def _candidates(self) -> Thinking[list[Part]]:
        breadth = self.level.breadth
        if self.level.widths and not self.drafter.start(self.knowledge.offers[0]).state.turns:
            breadth = LAST_TURN_BREADTH
        parts = []
        for batch in self.drafter.batches(breadth):
            parts += batch
            if not (yield from self._pause()):
                break
        return sorted(self.drafter.ranked(parts), key=self.judged, reverse=True)

    def _searched(self, parts: Iterable[Part], depth: int) -> Thinking[list[Part]]:
        """These parts with their values `depth` turns on, for as many as the budget allows."""
        searched: list[Part] = []
        for part in parts:
            steps = self.search.expect(
                part.state, self.knowledge.future, self.knowledge.unseen, depth
            )
            try:
                while (yield from self._pause()):
                    next(steps)
            except StopIteration as stop:
                searched.append(part._replace(value=stop.value))
            else:
                break
        return searched
