"""A review: each part of a game judged, from the last to the first, and what that comes to."""

import math
from collections.abc import Generator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from parlour.core.base_match import Seen, parts_of
from parlour.core.bot import scaled
from parlour.core.chances import HOPELESS
from parlour.core.errors import BadRecord
from parlour.core.parts import start_of
from parlour.core.tree import AnyNode
from parlour.game import AnyGame
from parlour.match import AnyMatch

BLUNDER = 2.5
"""A blunder loses this many times what a game counts as costly."""
ALWAYS_SHOWN = 3
"""How many of a loser's costliest parts are lessons, whether or not they earn a mark."""


class Judgement(NamedTuple):
    """One part, and the best found in its place. Values are the worth to the seat that moved."""

    ply: int
    """Where the part ends."""
    played: float
    best: float
    loss: float
    """In points, or between win chances, in log-odds."""
    gift: float
    """How many more points it gave away than the best part would have."""
    better: str
    """The best part's moves and its sequel, unless the part played was as good."""

    @classmethod
    def read(cls, fields: Any) -> Self:
        ply, played, best, loss, gift, better = fields
        return cls(int(ply), float(played), float(best), float(loss), float(gift), str(better))


def good_enough(game: AnyGame, loss: float) -> bool:
    """Is a try at an exercise right? It may lose up to half of what a review would mark."""
    return loss < game.view.costly / 2


def whole_parts(match: AnyMatch, seat: int | None = None) -> list[list[AnyNode]]:
    parts = parts_of(match.tree.main[1:])
    return [p for p in parts if not p[-1].position.mid_part and seat in (None, p[0].seat)]


def judge(
    match: AnyMatch, known: Mapping[int, Judgement], seat: int | None = None
) -> Generator[float | Judgement, None, None]:
    """Yields its progress, and a judgement on each part that is not `known`."""
    parts, later = whole_parts(match, seat), None
    for done, part in enumerate(reversed(parts)):
        judgement = known.get(part[-1].ply)
        if judgement is None:
            history = Seen(match.tree.main, part[0].ply - 1)
            weighing = match.game.bot.weigh(history, [node.move for node in part], later)
            best, played, loss = yield from scaled(weighing, done, len(parts))
            figures = (played.value, best.value, round(loss, 3), round(played.gift - best.gift, 3))
            better = " ".join(map(str, best.moves + best.sequel)) * (loss > 0)
            judgement = Judgement.read((part[-1].ply, *(round(n, 5) for n in figures), better))
            yield judgement
        later = judgement.best


class Review:
    """Of the judgements as they stand: when there are more, make another."""

    def __init__(self, match: AnyMatch, judged: Mapping[int, Judgement]) -> None:
        self.match, self.judged, self.view = match, judged, match.game.view

    def check(self) -> None:
        """Raises if the judgements, which may have been stored, do not fit the game."""
        for ply, found in self.judged.items():
            node = self.match.node(ply)
            if not (node.parent and all(map(math.isfinite, found[1:5]))):
                raise BadRecord("this is no judgement")
            if found.loss > 0:
                self.better(node)

    def of(self, node: AnyNode) -> Judgement | None:
        """The judgement on the part that ends at a node, if that is one of its seat's lessons."""
        return self.judged[node.ply] if node in self._lessons else None

    def glyph(self, node: AnyNode) -> str:
        """A part earns its mark by what it loses, whoever wins."""
        found = self.judged.get(node.ply)
        if not (found and found.loss >= self.view.costly and self.match.tree.on_main(node)):
            return ""
        return "??" if found.loss >= BLUNDER * self.view.costly else "?"

    def costly(self, seat: int | None = None) -> list[AnyNode]:
        """The parts with a mark."""
        return [n for n in self.match.tree.main if self.glyph(n) and seat in (None, n.seat)]

    def lessons(self, seat: int) -> list[AnyNode]:
        """The parts worth practising, in order: those with a mark, and a loser's costliest."""
        return [node for node in self._lessons if node.seat == seat]

    def costliest(self, seat: int) -> AnyNode | None:
        return max(self.lessons(seat), key=lambda node: self.judged[node.ply].loss, default=None)

    def accuracy(self, seat: int) -> float | None:
        """From 0 to 100, once all a seat's parts are judged. Each mistake's worth halves a part.

        A move with no chance left to lose earns no credit.
        """
        whole = self._whole(seat)
        counted = [j for j in whole if not self.view.value_is_chance or j.best > HOPELESS] or whole
        shares = [0.5 ** (found.loss / self.view.costly) for found in counted]
        return 100 * sum(shares) / len(shares) if shares else None

    def _whole(self, seat: int) -> list[Judgement]:
        """A judgement on each of a seat's parts; or none, while any is missing."""
        ends = [part[-1].ply for part in whole_parts(self.match, seat)]
        return [self.judged[ply] for ply in ends] if self.judged.keys() >= {*ends} else []

    @cached_property
    def _lessons(self) -> list[AnyNode]:
        if not self.judged:
            return []
        winners, shown = self.match.winners() or self.match.seats, {*self.costly()}
        for loser in {*self.match.seats} - {*winners}:
            worst = sorted(self._whole(loser), key=lambda found: -found.loss)[:ALWAYS_SHOWN]
            shown |= {self.match.node(found.ply) for found in worst if found.loss > 0}
        return sorted(shown, key=lambda node: node.ply)

    def values(self, seat: int) -> dict[int, float]:
        """The graph, by ply. It moves only by what a part lost, so each fall has its move.

        For a score that means working back from the final one: it is what the seat could expect
        with the cards that came.
        """
        nodes, values = self.match.tree.main, {}
        for ply in sorted(self.judged, reverse=True):
            found, start, own = self.judged[ply], start_of(nodes[ply]).ply, nodes[ply].seat == seat
            if self.view.value_is_chance:
                values[ply] = found.played if own else 1 - found.played
                values[start] = found.best if own else 1 - found.best
            elif own:
                last = self.match.scores()[seat - 1] if nodes[-1].to_move is None else found.played
                values[ply] = values[min(values)] if values else last
                values[start] = values[ply] + min(found.loss, found.best - found.played)
        return dict(sorted(values.items()))

    def turning_point(self) -> AnyNode | None:
        """The mistake that gave the loser's lead away for good, if a mistake did."""
        winners = self.match.winners() or ()
        if not (self.view.value_is_chance and len(winners) == 1):
            return None
        loser = next(seat for seat in self.match.seats if seat not in winners)
        leading = [ply for ply, chance in self.values(loser).items() if chance >= 0.5]
        after = leading[-1] + 1 if leading else None
        return next((node for node in self.costly(loser) if node.ply == after), None)

    def better(self, node: AnyNode) -> tuple[list[Any], list[Any]]:
        """The part that should have been played, and its sequel."""
        moves = [*map(self.match.read, self.judged[node.ply].better.split())]
        position, length = start_of(node).position, 0
        while not length or position.mid_part:
            position, length = position.play(moves[length]), length + 1
        return moves[:length], moves[length:]
