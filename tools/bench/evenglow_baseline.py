"""The one-move player that Evenglow's bot is measured against.

It takes whatever leaves its own gardens worth most: their score, plus a fixed share of the points
of each unfinished group that still has room. It looks no further and ignores the other players.
By default it drinks no potion, which would take a plan of two moves; a stronger form of it does.
It shares the bot's move generation, and none of its learned weights.
"""

from functools import cache

from parlour.evenglow.bot import features
from parlour.evenglow.bot.lookahead import Lookahead
from parlour.evenglow.bot.parts import Breadth, Drafter
from parlour.evenglow.bot.translate import knowledge_of, moves_of
from parlour.evenglow.bot.weights import STAGES, Weights
from parlour.evenglow.rules.moves import Move
from parlour.evenglow.rules.position import Position

POTION_KEPT = 2.5  # it drinks for a gain above this


@cache
def weights(drinks: bool) -> Weights:
    worth = [0.0] * len(features.NAMES)
    for size in range(2, 6):
        for have in range(1, size):
            done = 0.75 * (have / size) ** 1.3
            for by_project, odds in zip(features.PAYOFF, (0.8, 1), strict=True):
                for points, feature in enumerate(by_project[size][have]):
                    worth[feature] = done * points * odds
            for feature in features.BREWING[size][have]:
                worth[feature] = 0.7 * done
    for spaces, feature in enumerate(features.VINE_REACH):
        worth[feature] = 0.6 * spaces
    for spaces, feature in enumerate(features.LEAF_BEDS):
        worth[feature] = 1.0 * spaces
    for spaces, feature in enumerate(features.LEAF_LINKS):
        worth[feature] = 0.5 * spaces
    for feature in features.HELD:
        worth[feature] = POTION_KEPT * drinks
    worth[features.SURPLUS] = -POTION_KEPT * drinks
    fading = [min(1, (turns + 1) / 6) for turns in STAGES]
    rows = ([full * share for share in fading] for full in worth)
    return Weights(dict(zip(features.NAMES, rows, strict=True)))


def choose(position: Position, drinks: bool) -> tuple[Move, ...]:
    knowledge = knowledge_of(position)
    drafter = Drafter(Lookahead(knowledge.kit, weights(drinks)), knowledge, lambda _: 0.0)
    breadth = Breadth(plantings=8, with_potions=1, drinks=2 * drinks)
    parts = [part for batch in drafter.batches(breadth) for part in batch]
    return moves_of(position, drafter.ranked(parts)[0])
