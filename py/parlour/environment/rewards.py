"""What play so far has been worth to each seat. An action's reward is the change in this."""

from collections.abc import Callable

from parlour.match import AnyMatch


def result(match: AnyMatch) -> list[float]:
    """Nothing until the end. Then a lone winner has 1, and all the sides together have 0."""
    winners = match.winners()
    if winners is None:
        return [0.0] * len(match.seats)
    sides = len(match.scores())  # A solo game's rival is one.
    shares = [(seat in winners) * sides / len(winners) for seat in match.seats]
    return [(share - 1) / (sides - 1) for share in shares]


def lead(match: AnyMatch) -> list[float]:
    """A seat's score, less the best of the others."""
    scores = match.scores()
    return [float(scores[n - 1] - max(scores[: n - 1] + scores[n:])) for n in match.seats]


REWARDS: dict[str, Callable[[AnyMatch], list[float]]] = {"result": result, "lead": lead}
