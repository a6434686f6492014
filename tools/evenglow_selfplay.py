"""One seat's game of Evenglow, looking no turn ahead, as examples for TD(λ) to learn from.

A return averages over every card that could have come next instead of using the one that did,
which removes most of the luck.
"""

from random import Random
from typing import NamedTuple

from parlour.evenglow.bot.knowledge import Knowledge, Offer, Supply, Turn
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.parts import Breadth, Drafter
from parlour.evenglow.bot.state import PLANTS, Cabinet, State, bed_of, pair_of, sides
from parlour.evenglow.bot.translate import card_of, kit_of
from parlour.evenglow.bot.value import score
from parlour.evenglow.rules.edition import STANDARD, built_in

EDITION = built_in(STANDARD)
KIT = kit_of(EDITION, False)
EXPLORATION = 0.2
BREADTH = Breadth(plantings=6, with_potions=1, drinks=2)
ENDLESS = Supply((999,) * len(PLANTS))


class Practice(NamedTuple):
    seats: tuple[int, ...]
    """A game has one of these numbers of seats."""
    oddness: float
    """The share of games that are short, and of those with few potions, as in variants."""


def opening(random: Random, oddness: float) -> State:
    empty = bed_of(KIT, [None] * KIT.layout.size)
    potions = random.choice((0, 1)) if random.random() < oddness else EDITION.stock
    cabinet = Cabinet((0, 0, 0), (0, 0, 0), (potions,) * 3)
    return State((empty, empty), KIT.layout.everywhere, cabinet, 0, 0)


def play(
    seed: str, practice: Practice, search: Lookahead, trace: float
) -> list[tuple[State, float]]:
    """Each state, with the points still to score from it by a return whose λ is `trace`.

    In the others' turns the seat is passed any side of the card. That is luck too, so the returns
    are those of a seat that is passed what `search` expects.
    """
    random = Random(seed)
    seats = random.choice(practice.seats)
    deck = random.sample([card_of(ring) for ring in EDITION.cards], len(EDITION.cards))
    short = random.random() < practice.oddness
    length = random.randint(2, 18) if short else EDITION.in_play[seats - 1]
    seat = random.randrange(seats)
    future = [Turn(turn % seats == seat) for turn in range(length)]

    seed_card = random.choice(EDITION.seeds)
    ring = card_of(seed_card.plants)
    seeding = Offer(pair_of(ring[seat], ring[seat - 3]), None)
    knowledge = Knowledge(KIT, opening(random, practice.oddness), [seeding], ENDLESS, future, deck)
    drafter = Drafter(search, knowledge._replace(only_cell=seed_card.space), lambda _: 0.0)
    part = next(drafter.batches(BREADTH))[0]

    steps = []
    for turn, (own, _) in enumerate(future):
        state = part.state
        offers = [Offer(*side) for side in sides(deck[turn])]
        offers = offers if own else [random.choice(offers)]
        survey = search.survey(state.next_turn(own))
        luck = max(survey.best(offer.kept) for offer in offers) - search.expectation(
            survey, own, deck[turn:]
        )
        knowledge = Knowledge(KIT, state, offers, ENDLESS, future[turn + 1 :], deck[turn + 1 :])
        drafter = Drafter(search, knowledge, lambda _: 0.0)
        parts = drafter.ranked([part for batch in drafter.batches(BREADTH) for part in batch])
        part = random.choice(parts) if random.random() < EXPLORATION else parts[0]
        steps.append((state, parts[0].value - luck, part.value))

    samples = []
    later = part.value
    for state, expected, reached in reversed(steps):
        later = expected + trace * (later - reached)
        samples.append((state, later - score(KIT, state)))
    return samples
