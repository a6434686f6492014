"""The table of results by level, and solo bests."""

from collections.abc import Collection, Iterator

import htpy as h

from parlour.app.progress.results import by_level, solo_bests
from parlour.app.storage.journal import Finished

_OUTCOMES = {1.0: "Won", 0.5: "Drawn", 0.0: "Lost"}


def results(games: Collection[Finished]) -> Iterator[h.Node]:
    if tally := by_level(games):

        def row(level: float) -> h.Node:
            counts = ((tally[level, s, False], tally[level, s, True]) for s in _OUTCOMES)
            return h.tr[
                h.th(scope="row")[f"Level {level:g}" if level else "Friends"],
                (h.td[alone, bool(helped) and h.small[f" +{helped}*"]] for alone, helped in counts),
            ]

        levels = sorted({level for level, _, _ in tally}, key=lambda level: (not level, level))
        heads = (h.th(scope="col")[name] for name in ("Against", *_OUTCOMES.values()))
        yield h.table[h.thead[h.tr[heads]], h.tbody[map(row, levels)]]
    bests = solo_bests(games)
    if False in bests:
        yield h.p["Solo best: ", h.b[bests[False]]]
    if bests.get(True, -1) > bests.get(False, -1):
        yield h.p["Solo best with help: ", h.b[bests[True]]]
    if any(helped for _, _, helped in tally):
        yield h.p(".muted")["* With help, or played on from a link."]
