"""The shapes of the evaluation networks, shared by the bot and by the tool that trains them.

Each has one hidden layer. The even units add to the log-odds that the side which has just moved
wins, and the odd ones subtract from it.

In the general network each heptagon anchors a few units that see every stack and pentagon by how
far away it is, so what is learned at one heptagon holds at all of them and on either tiling.
Further anchors see the whole board by region. An expert network knows one capture rule on the usual
tiling, and far better: every unit sees every place, through one of the board's four symmetries.
"""

import json
from functools import cache
from itertools import product
from typing import NamedTuple

from parlour.core import resources
from parlour.evl.bot.state import CELLS, EMPTY, PENTAGONS, STACKS
from parlour.evl.rules.board import tiling

LOGIT = 1024
"""The score of one unit of log-odds."""
NEEDS = range(13)
"""Pentagons still needed to win. Any more count as the last of these."""
BOARD_ANCHORS = range(2)
OUT_OF_REACH = 5
USUAL_CORNERS, USUAL_TARGETS = "linked", range(7, 13)
"""What the experts have practised. In a game to 4 they are worse than the general network."""

Weights = dict[str, list[int]]
"""Named rows. A row that is absent is zero."""


class Input(NamedTuple):
    """One fact about the board, as the side that has just moved sees it."""

    kind: str
    place: int
    value: int


BIAS = Input("bias", 0, 0)
INPUTS = (
    *(Input("stack", cell, stack) for cell in CELLS for stack in STACKS if stack != EMPTY),
    *(Input("pentagon", pentagon, ours) for pentagon in PENTAGONS for ours in (0, 1)),
    *(Input("need", ours, need) for ours in (0, 1) for need in NEEDS),
    BIAS,
)


Wiring = dict[Input, list[str]]
"""For each input, the names of the rows that, end to end, join it to the units."""


class Network(NamedTuple):
    file: str
    row: int
    """The weights in a row."""
    step: int
    """The score that a weight of 1 stands for. Coarser weights are quicker to add."""
    sureness: float
    """A factor on the log-odds: between strong players a lead is safer than in one-ply play.

    `python -m tools.bench evl calibration` fits it.
    """

    def wiring(self, corners: str) -> Wiring:
        if self != GENERAL:
            return {fact: _mirrored(fact) for fact in INPUTS}
        views = [_view_from(cell, corners) for cell in CELLS]
        views += [_view_of_board(anchor) for anchor in BOARD_ANCHORS]
        return {
            fact: [_row(fact, view[fact.kind][fact.place]) for view in views] for fact in INPUTS
        }

    def row_names(self) -> list[str]:
        return sorted({name for names in self.wiring(USUAL_CORNERS).values() for name in names})


GENERAL = Network("weights.json", row=6, step=1, sureness=1.9)
EXPERTS = {
    capture: Network(f"weights-{capture}.json", row=32, step=4, sureness=1.5)
    for capture in ("opposite", "across")
}


@cache
def trained_weights(network: Network) -> Weights:
    """An expert's file leaves out its rows' names, which would add a tenth to its download."""
    rows = json.loads(resources.read_text(__package__, network.file))
    return dict(rows if network == GENERAL else zip(network.row_names(), rows, strict=True))


def _row(fact: Input, place: object) -> str:
    return f"{fact.kind} {place} {fact.value:b}"


@cache
def _mirrored(fact: Input) -> list[str]:
    if fact.kind not in ("stack", "pentagon"):
        return [_row(fact, fact.place)] * 4
    rows, columns = (4, 7) if fact.kind == "stack" else (3, 6)
    row, column = divmod(fact.place, columns)
    images = product((row, rows - 1 - row), (column, columns - 1 - column))
    return [_row(fact, row * columns + column) for row, column in images]


def _view_from(anchor: int, corners: str) -> dict[str, list[str]]:
    board = tiling(corners, "opposite")
    steps = [OUT_OF_REACH] * len(CELLS)
    ring = {anchor}
    for distance in range(OUT_OF_REACH):
        for cell in ring:
            steps[cell] = min(steps[cell], distance)
        ring = {linked for cell in ring for linked in board.links[cell]}
    partners = {partner for partner, _ in board.partners[anchor]}
    pentagon_steps = [OUT_OF_REACH] * len(PENTAGONS)
    for cell in CELLS:
        for _, pentagon in board.partners[cell]:
            pentagon_steps[pentagon] = min(pentagon_steps[pentagon], steps[cell])
    return {
        "stack": [f"{'partner' if cell in partners else 'at'}-{steps[cell]}" for cell in CELLS],
        "pentagon": [f"at-{distance}" for distance in pentagon_steps],
        "need": ["theirs", "ours"],
        "bias": [_region(anchor, rows=4, columns=7)],
    }


def _view_of_board(anchor: int) -> dict[str, list[str]]:
    view = {
        "stack": [_region(cell, rows=4, columns=7) for cell in CELLS],
        "pentagon": [_region(pentagon, rows=3, columns=6) for pentagon in PENTAGONS],
        "need": ["theirs", "ours"],
        "bias": ["all"],
    }
    return {kind: [f"board{anchor}-{place}" for place in places] for kind, places in view.items()}


def _region(index: int, rows: int, columns: int) -> str:
    """The same name for the four places that the board's two mirrors exchange."""
    row, column = divmod(index, columns)
    return f"{'abcd'[min(column, columns - 1 - column)]}{min(row, rows - 1 - row) + 1}"
