"""A player's results against each bot level, and solo bests, counted from saved games."""

from collections import Counter
from collections.abc import Iterable, Iterator

import htpy as h

from parlour.app.storage.summary import Summary
from parlour.drawing.words import LEVEL_NAMES
from parlour.games import GAMES

OUTCOMES = ("Won", "Drawn", "Lost")


def counted(summaries: Iterable[Summary]) -> list[Summary]:
    return [summary for summary in summaries if summary.kind == "game" and summary.moves]


def against_bots(summaries: Iterable[Summary]) -> Counter[tuple[float, str, bool]]:
    """Finished games of one person against bots, by (strongest level, outcome, assisted)."""
    tally: Counter[tuple[float, str, bool]] = Counter()
    for summary in summaries:
        if summary.result and summary.levels.count(0) == 1 and len(summary.levels) > 1:
            you = summary.levels.index(0) + 1
            outcome = (
                "Lost"
                if you not in summary.result.winners
                else "Won"
                if len(summary.result.winners) == 1
                else "Drawn"
            )
            tally[max(summary.levels), outcome, summary.assisted] += 1
    return tally


def solo_bests(summaries: Iterable[Summary]) -> dict[bool, int]:
    """The best score in a solo game played to its end, by whether it was assisted."""
    bests: dict[bool, int] = {}
    for summary in summaries:
        if summary.result and summary.levels == (0,) and not summary.result.resigned:
            bests[summary.assisted] = max(summary.scores[0], bests.get(summary.assisted, 0))
    return bests


def results(summaries: Iterable[Summary]) -> h.Node:
    summaries = counted(summaries)
    panels = [
        h.section(".panel")[h.h2[f"{game.name} results"], content]
        for key, game in GAMES.items()
        if (content := list(_results([summary for summary in summaries if summary.game == key])))
    ]
    return h.div(".two-up")[panels] if panels else None


def _results(summaries: list[Summary]) -> Iterator[h.Node]:
    if tally := against_bots(summaries):

        def cell(level: float, outcome: str) -> h.Node:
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
    for assisted, best in sorted(solo_bests(summaries).items()):
        yield h.p[f"Solo best{' with hints or undo' * assisted}: ", h.b[best]]
