"""What a finished review says of the whole game, to one seat."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from parlour.coach.review import Review
from parlour.core.chances import percentages
from parlour.core.language import msg, msgn, tr, trn
from parlour.core.tree import AnyNode

SENTENCES = {
    "resigned": (
        msg("You resigned with a win chance of {chance:.0%}."),
        msg("{name} resigned with a win chance of {chance:.0%}."),
    ),
    "agreed": (
        msg("Your win chance was {chance:.0%} when the draw was agreed."),
        msg("{name}’s win chance was {chance:.0%} when the draw was agreed."),
    ),
    "drawn": (
        msg("Your win chance was at its highest, {chance:.0%}, before {turn} {n}."),
        msg("{name}’s win chance was at its highest, {chance:.0%}, before {turn} {n}."),
    ),
    "unfinished": (
        msg("Your win chance is now {chance:.0%}."),
        msg("{name}’s win chance is now {chance:.0%}."),
    ),
    "turned": (
        msg("The game turned at {turn} {n}, where your win chance fell from {before} to {after}."),
        msg(
            "The game turned at {turn} {n}, where {name}’s win chance "
            "fell from {before} to {after}."
        ),
    ),
    "led": (
        msg("You were ahead from start to finish."),
        msg("{name} was ahead from start to finish."),
    ),
    "overtook": (
        msg("You were ahead from {turn} {n} on."),
        msg("{name} was ahead from {turn} {n} on."),
    ),
    "costliest": (
        msg("Your costliest mistake, {turn} {n}, cut your win chance from {before} to {after}."),
        msg("{name}’s costliest mistake, {turn} {n}, cut the win chance from {before} to {after}."),
    ),
    "clean": (msg("You made no clear mistake."), msg("{name} made no clear mistake.")),
    "slips": (
        msg("You made no clear mistake, but {turn} {n} cost most."),
        msg("{name} made no clear mistake, but {turn} {n} cost most."),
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
            return self._say("unfinished", seat, chance=last)
        if match.draw_agreed:
            return self._say("agreed", seat, chance=last)
        if len(winners) != 1:
            peak = max(range(match.end.ply), key=chances.__getitem__)
            place = self._place(match.node(peak + 1))
            return self._say("drawn", seat, chance=chances[peak], **place)
        if match.resigned and (left := last if match.resigned == seat else 1 - last) >= 0.5:
            return self._say("resigned", match.resigned, chance=left)
        turned = self.review.turning_point()
        return self._fall("turned", turned) if turned else self._lead(winners[0])

    def _lead(self, winner: int) -> Line | None:
        """Of a game that no one mistake decided."""
        behind = [ply for ply, chance in self.review.values(winner).items() if chance <= 0.5]
        if not behind:
            return self._say("led", winner)
        if behind[-1] == self.match.end.ply:
            return None
        return self._say("overtook", winner, **self._place(self.match.node(behind[-1] + 1)))

    def _own_moves(self, seat: int) -> Line:
        costly, worst = self.review.costly(seat), self.review.costliest(seat)
        if not worst:
            return self._say("clean", seat)
        if not costly:
            return self._say("slips", seat, worst, **self._place(worst))
        if self.review.view.value_is_chance:
            return self._fall("costliest", worst)
        return Line(self._points_lost(seat, costly, worst), seat, worst)

    def _points_lost(self, seat: int, costly: Sequence[AnyNode], worst: AnyNode) -> str:
        lost = round(sum(self.review.judged[node.ply].loss for node in costly))
        points = msgn("{n} point", "{n} points", lost)
        if self._is_you(seat):
            return trn(
                "Your one costly turn, turn {worst}, lost {points}.",
                "Your {n:words} costly turns lost {points} in all, and turn {worst} cost most.",
                len(costly),
                points=points,
                worst=worst.turn,
            )
        return trn(
            "{name}’s one costly turn, turn {worst}, lost {points}.",
            "{name}’s {n:words} costly turns lost {points} in all, and turn {worst} cost most.",
            len(costly),
            name=self._names[seat - 1],
            points=points,
            worst=worst.turn,
        )

    def _fall(self, key: str, node: AnyNode) -> Line:
        found = self.review.judged[node.ply]
        before, after = percentages(found.best, found.played)
        return self._say(key, node.seat, node, before=before, after=after, **self._place(node))

    def _place(self, node: AnyNode) -> dict[str, Any]:
        return {"turn": self.review.view.turn_name, "n": node.turn}

    def _say(self, key: str, seat: int, node: AnyNode | None = None, **fields: object) -> Line:
        yours, theirs = SENTENCES[key]
        template = yours if self._is_you(seat) else theirs
        return Line(tr(template, name=self._names[seat - 1], **fields), seat, node)
