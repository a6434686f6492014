"""What a finished review says of the whole game, to one seat."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from parlour.coach.review import Review
from parlour.core.chances import percentages
from parlour.core.text import amount, count
from parlour.core.tree import AnyNode
from parlour.drawing.words import number

SENTENCES = {
    "resigned": (
        "You resigned with a win chance of {chance}.",
        "{name} resigned with a win chance of {chance}.",
    ),
    "agreed": (
        "Your win chance was {chance} when the draw was agreed.",
        "{name}’s win chance was {chance} when the draw was agreed.",
    ),
    "drawn": (
        "Your win chance was at its highest, {chance}, before {place}.",
        "{name}’s win chance was at its highest, {chance}, before {place}.",
    ),
    "unfinished": ("Your win chance is now {chance}.", "{name}’s win chance is now {chance}."),
    "turned": (
        "The game turned at {place}, where your win chance fell from {before} to {after}.",
        "The game turned at {place}, where {name}’s win chance fell from {before} to {after}.",
    ),
    "led": ("You were ahead from start to finish.", "{name} was ahead from start to finish."),
    "overtook": ("You were ahead from {place} on.", "{name} was ahead from {place} on."),
    "costliest": (
        "Your costliest mistake, {place}, cut your win chance from {before} to {after}.",
        "{name}’s costliest mistake, {place}, cut the win chance from {before} to {after}.",
    ),
    "clean": ("You made no clear mistake.", "{name} made no clear mistake."),
    "one costly": (
        "Your one costly turn, {place}, lost {points}.",
        "{name}’s one costly turn, {place}, lost {points}.",
    ),
    "several costly": (
        "Your {turns} lost {points} in all, and {place} cost most.",
        "{name}’s {turns} lost {points} in all, and {place} cost most.",
    ),
    "slips": (
        "You made no clear mistake, but {place} cost most.",
        "{name} made no clear mistake, but {place} cost most.",
    ),
}
"""Each is said to the person here, or else of a seat by its name."""


class Line(NamedTuple):
    text: str
    of: int
    """The seat that it speaks of."""
    node: AnyNode | None = None
    """The lesson that it is about."""


class Story:
    def __init__(self, review: Review, names: Sequence[str], is_you: Callable[[int], bool]) -> None:
        self.review, self.match = review, review.match
        self._names, self._is_you = names, is_you

    def lines(self, seat: int) -> list[Line]:
        """The first stands alone beside the result, so a seat's lesson precedes another's lead."""
        own = self._own_moves(seat)
        course = self._course(seat) if self.review.view.value_is_chance else None
        if not course:
            return [own]
        if course.node:
            return [course] if course.node is own.node else [course, own]
        return [own, course] if course.of != seat and own.node else [course, own]

    def _course(self, seat: int) -> Line | None:
        """How the game went."""
        match, winners = self.match, self.match.winners()
        chances = self.review.values(seat)
        last = chances[match.end.ply]
        if winners is None:
            return self._say("unfinished", seat, chance=f"{last:.0%}")
        if match.draw_agreed:
            return self._say("agreed", seat, chance=f"{last:.0%}")
        if len(winners) != 1:
            peak = max(range(match.end.ply), key=chances.__getitem__)
            place = self._place(match.node(peak + 1))
            return self._say("drawn", seat, chance=f"{chances[peak]:.0%}", place=place)
        if match.resigned and (left := last if match.resigned == seat else 1 - last) >= 0.5:
            return self._say("resigned", match.resigned, chance=f"{left:.0%}")
        turned = self.review.turning_point()
        return self._fall("turned", turned) if turned else self._lead(winners[0])

    def _lead(self, winner: int) -> Line | None:
        """Of a game that no one mistake decided."""
        behind = [ply for ply, chance in self.review.values(winner).items() if chance <= 0.5]
        if not behind:
            return self._say("led", winner)
        if behind[-1] == self.match.end.ply:
            return None
        return self._say("overtook", winner, place=self._place(self.match.node(behind[-1] + 1)))

    def _own_moves(self, seat: int) -> Line:
        costly, worst = self.review.costly(seat), self.review.costliest(seat)
        if not worst:
            return self._say("clean", seat)
        if not costly:
            return self._say("slips", seat, worst, place=self._place(worst))
        if self.review.view.value_is_chance:
            return self._fall("costliest", worst)
        lost = amount(round(sum(self.review.judged[node.ply].loss for node in costly)), "point")
        key = "several costly" if costly[1:] else "one costly"
        turns = count(len(costly), "costly turn")
        return self._say(key, seat, worst, place=self._place(worst), points=lost, turns=turns)

    def _fall(self, key: str, node: AnyNode) -> Line:
        found = self.review.judged[node.ply]
        before, after = percentages(found.best, found.played)
        return self._say(key, node.seat, node, place=self._place(node), before=before, after=after)

    def _place(self, node: AnyNode) -> str:
        return number(self.review.view, node).lower()

    def _say(self, key: str, seat: int, node: AnyNode | None = None, **fields: str) -> Line:
        yours, theirs = SENTENCES[key]
        template = yours if self._is_you(seat) else theirs
        return Line(template.format(name=self._names[seat - 1], **fields), seat, node)
