"""The shape of the expert's network, shared by the bot and by the tool that trains it.

A sum of terms cannot see that two plants want the same cell. The network's one hidden layer sees
the features of both gardens together, and where everything lies. Its even units add to the value
and its odd ones subtract. Each unit comes in eight images: the garden's four symmetries, with the
two gardens either way round. It names cells, so it knows one edition only.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, product
from typing import NamedTuple, TypedDict

from parlour.evenglow.bot import features
from parlour.evenglow.bot.layout import cells_of
from parlour.evenglow.bot.state import State
from parlour.evenglow.bot.vines import NO_VINE, Trellis

ROWS = (4, 5, 6, 5, 4)
CELLS = range(sum(ROWS))
POINT = 128
"""The weight that stands for one point."""
ROW = 16
"""The units in one image."""
IMAGES = 8

TILES = ("vine", "leaf", "henbane", "lion's mane", "mandrake", "elderberry")
OPENINGS = ("main stem", "side stem", "leaf stem", "leaf bed")
UNFED = ("own drafts", "empty space", "brewing")
"""These features come in large amounts, which would swamp the other inputs."""
COUNTS = range(len(CELLS) + 1)


class Learned(TypedDict):
    """Rows go by their order, since their names would add a third to the download."""

    terms: list[list[int]]
    """The expert's own weight for each feature, by stage."""
    rows: list[list[int]]
    """The hidden layer's weights."""


class Input(NamedTuple):
    name: str
    garden: int | None = None
    cell: int | None = None


def feature_input(feature: int, garden: int) -> Input:
    return Input(features.NAMES[feature], garden if feature in features.IN_GARDEN else None)


def time_inputs(state: State) -> tuple[Input, Input]:
    """The turns left, and how many of them other seats draft."""
    return Input(f"turns {state.turns}"), Input(f"passes {max(0, state.turns - state.drafts)}")


def openings(trellis: Trellis, empty: int) -> tuple[int, int, int, int]:
    """A mask of cells for each of `OPENINGS`."""
    vines, leaves = trellis
    main, side = max(vines, default=NO_VINE), 0
    for vine in vines:
        if vine is not main:
            side |= vine[2]
    beds, planes = 0, main[5]
    while planes:
        beds |= planes
        planes >>= len(CELLS)
    return main[2] & empty, side & empty, leaves[1] & empty, beds & empty


def place_inputs(state: State) -> Iterator[Input]:
    yield from (Input("empty", None, cell) for cell in cells_of(state.empty))
    for garden, bed in enumerate(state.beds):
        masks = (*bed.masks, *openings(bed.trellis, state.empty))
        for name, mask in zip((*TILES, *OPENINGS), masks, strict=True):
            yield from (Input(name, garden, cell) for cell in cells_of(mask))


def mirrors() -> list[Sequence[int]]:
    """For each symmetry of the garden, the image of each cell."""
    rows = [range(end - width, end) for width, end in zip(ROWS, accumulate(ROWS), strict=True)]
    return [
        [cell for row in rows[::down] for cell in row[::across]]
        for down, across in product((1, -1), repeat=2)
    ]


def wiring() -> dict[Input, list[int]]:
    """For each input, the rows that, end to end, join it to the units."""
    fed = (feature for feature, name in enumerate(features.NAMES) if not name.startswith(UNFED))
    inputs = [
        *(feature_input(feature, garden) for feature in fed for garden in (0, 1)),
        *(Input(f"{name} {count}") for name in ("turns", "passes") for count in COUNTS),
        *(Input("empty", None, cell) for cell in CELLS),
        *map(Input._make, product((*TILES, *OPENINGS), (0, 1), CELLS)),
    ]
    images = list(product((0, 1), mirrors()))
    wired = {fact: [_row(fact, *image) for image in images] for fact in inputs}
    rows = {name: row for row, name in enumerate(sorted(set(chain(*wired.values()))))}
    return {fact: [rows[name] for name in names] for fact, names in wired.items()}


def _row(fact: Input, near: int, mirror: Sequence[int]) -> str:
    name = fact.name if fact.cell is None else f"{fact.name} on {mirror[fact.cell]}"
    if fact.garden is None:
        return name
    return f"{name} {'near' if fact.garden == near else 'far'}"
