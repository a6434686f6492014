"""Expectimax over the cards to come, for one seat's gardens."""

from collections import Counter
from collections.abc import Generator, Sequence
from functools import lru_cache
from operator import mul

from parlour.evenglow.bot.knowledge import Turn
from parlour.evenglow.bot.state import Card, Kit, Pair, State, changed, sides
from parlour.evenglow.bot.survey import Survey, Surveyor
from parlour.evenglow.bot.weights import Weights

Steps = Generator[None, None, float]
"""A search that pauses at each position, so that its caller can report progress or stop it."""

FEW_CARDS = 4  # below this it matters that a card, once played, cannot come again
DRAFT_MARGIN = 0.4  # a draft or a planting further than this behind the best is not searched
PLANTING_MARGIN = 0.4


@lru_cache(256)
def pairs_on(card: Card) -> list[Pair]:
    return [kept for kept, _ in sides(card)]


class Lookahead:
    """One decision's search. Nothing that affects `work` outlives it, so results repeat."""

    passing: tuple[float, ...] = (0.25, 0.25, 0.25, 0.25)
    """How often an opponent passes each side of its card, from the worst for this seat up."""

    def __init__(self, kit: Kit, weights: Weights) -> None:
        self.kit = kit
        self.weights = weights
        self._surveyors: dict[int, Surveyor] = {}

    @property
    def work(self) -> int:
        return sum(surveyor.work for surveyor in self._surveyors.values())

    def at(self, turns: int) -> Surveyor:
        if turns not in self._surveyors:
            self._surveyors[turns] = Surveyor(self.kit, self.weights, turns)
        return self._surveyors[turns]

    def value(self, state: State) -> float:
        terms = self.at(state.turns)
        return terms.shared(state) + sum(terms.garden(bed, state) for bed in state.beds)

    def survey(self, state: State) -> Survey:
        return Survey([self.at(state.turns)] * 2, state)

    def drafted(self, worths: list[float], own: bool) -> float:
        """The worth of a card with these sides, to the seat that holds it or to another."""
        return max(worths) if own else sum(map(mul, self.passing, sorted(worths)))

    def expectation(self, survey: Survey, own: bool, cards: Sequence[Card]) -> float:
        """The mean value after planting the pair that one of these cards brings."""
        pairs = {pair for card in cards for pair in pairs_on(card)}
        worths = {pair: survey.best(pair) for pair in pairs}
        total = sum(self.drafted([worths[pair] for pair in pairs_on(card)], own) for card in cards)
        return total / len(cards)

    def expect(
        self, state: State, future: Sequence[Turn], unseen: Sequence[Card], depth: int
    ) -> Steps:
        """The value of a state at the end of a turn, looking `depth` turns on."""
        if not state.turns:
            return self.value(state)
        yield
        turn = future[0]
        cards = [turn.card] if turn.card else unseen
        ahead = state.next_turn(turn.own)
        survey = self.survey(ahead)
        # No potion is drunk down here, so those in hand keep the worth that they have now.
        kept = self.at(state.turns).drinks(state.cabinet) - self.at(ahead.turns).drinks(
            state.cabinet
        )
        if depth == 1 or not ahead.turns:
            return kept + self.expectation(survey, turn.own, cards)

        searched: dict[tuple[Pair, Card | None], float] = {}
        offered = {pair for card in cards for pair in pairs_on(card)}
        plain = {pair: survey.best(pair) for pair in offered}
        total = 0.0
        for card, copies in Counter(cards).items():
            pairs = pairs_on(card)
            if turn.own:
                floor = max(plain[pair] for pair in pairs) - DRAFT_MARGIN
                pairs = [pair for pair in pairs if plain[pair] >= floor]
            gone = card if not turn.card and 1 < len(unseen) <= FEW_CARDS else None
            left = list(unseen)
            if gone:
                left.remove(gone)
            for pair in pairs:
                if (pair, gone) not in searched:
                    values = []
                    for value, planting in survey.ranked(pair, 2):
                        if value >= plain[pair] - PLANTING_MARGIN:
                            child = changed(self.kit, ahead, planting)
                            values.append(
                                (yield from self.expect(child, future[1:], left, depth - 1))
                            )
                    searched[pair, gone] = max(values)
            total += copies * self.drafted([searched[pair, gone] for pair in pairs], turn.own)
        return kept + total / len(cards)
