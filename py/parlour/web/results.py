"""A player's results against each bot level, and solo bests, counted from saved games."""

from collections import Counter
from collections.abc import Iterable, Iterator

import htpy as h

from parlour.core.scene import LEVEL_NAMES
from parlour.games import GAMES
from parlour.web.saves import Card

OUTCOMES = ("Won", "Drawn", "Lost")


def against_bots(cards: Iterable[Card]) -> Counter[tuple[int, str, bool]]:
    """Finished games of one person against bots, by (strongest level, outcome, assisted)."""
    tally: Counter[tuple[int, str, bool]] = Counter()
    for card in cards:
        if card.winners and card.levels.count(0) == 1 and len(card.levels) > 1:
            you = card.levels.index(0) + 1
            outcome = (
                "Lost" if you not in card.winners else "Won" if len(card.winners) == 1 else "Drawn"
            )
            tally[max(card.levels), outcome, card.assisted] += 1
    return tally


def solo_bests(cards: Iterable[Card]) -> dict[bool, int]:
    """The best score in a solo game played to its end, by whether it was assisted."""
    bests: dict[bool, int] = {}
    for card in cards:
        if card.winners and card.levels == (0,) and card.moves and not card.resigned:
            bests[card.assisted] = max(card.scores[0], bests.get(card.assisted, 0))
    return bests


def results(cards: Iterable[Card]) -> h.Node:
    cards = list(cards)
    panels = [
        h.section(".panel")[h.h2[f"{game.name} results"], content]
        for key, game in GAMES.items()
        if (content := list(_results([card for card in cards if card.game == key])))
    ]
    return h.div(".two-up")[panels] if panels else None


def _results(cards: list[Card]) -> Iterator[h.Node]:
    if tally := against_bots(cards):

        def cell(level: int, outcome: str) -> h.Node:
            helped = tally[level, outcome, True]
            return h.td[tally[level, outcome, False], h.small[f" +{helped}*"] if helped else None]

        rows = [
            h.tr[
                h.th(scope="row")[f"{level} {LEVEL_NAMES.get(level)}"],
                [cell(level, o) for o in OUTCOMES],
            ]
            for level in sorted({level for level, _, _ in tally})
        ]
        heads = [h.th(scope="col")[name] for name in ("Bot level", *OUTCOMES)]
        yield h.table[h.thead[h.tr[heads]], h.tbody[rows]]
        if any(assisted for _, _, assisted in tally):
            yield h.p(".muted")["* With hints or undo."]
    for assisted, best in sorted(solo_bests(cards).items()):
        yield h.p[f"Solo best{' with hints or undo' * assisted}: ", h.b[best]]
