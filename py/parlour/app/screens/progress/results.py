"""The table of results by level, and solo bests."""

from collections.abc import Collection, Iterator

import htpy as h

from parlour.app.progress.results import by_level, solo_bests
from parlour.app.storage.journal import Finished
from parlour.core.language import msgc, tr, trc
from parlour.drawing.markup import tr_html

_OUTCOMES = {
    1.0: msgc("a column of games", "Won"),
    0.5: msgc("a column of games", "Drawn"),
    0.0: msgc("a column of games", "Lost"),
}


def results(games: Collection[Finished]) -> Iterator[h.Node]:
    if tally := by_level(games):

        def row(level: float) -> h.Node:
            counts = ((tally[level, s, False], tally[level, s, True]) for s in _OUTCOMES)
            return h.tr[
                h.th(scope="row")[tr("Level {level:g}", level=level) if level else tr("Friends")],
                (h.td[alone, bool(helped) and h.small[f" +{helped}*"]] for alone, helped in counts),
            ]

        levels = sorted({level for level, _, _ in tally}, key=lambda level: (not level, level))
        names = trc("a column of opponents", "Against"), *map(tr, _OUTCOMES.values())
        heads = (h.th(scope="col")[name] for name in names)
        yield h.table[h.thead[h.tr[heads]], h.tbody[map(row, levels)]]
    bests = solo_bests(games)
    if False in bests:
        yield h.p[tr_html("Solo best: {score}", score=h.b[bests[False]])]
    if bests.get(True, -1) > bests.get(False, -1):
        yield h.p[tr_html("Solo best with help: {score}", score=h.b[bests[True]])]
    if any(helped for _, _, helped in tally):
        yield h.p(".muted")[tr("* With help, or played on from a link.")]
