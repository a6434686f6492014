"""The features of the learned value: each is an index into one list of weights.

None names a space, so one set of weights serves every garden. A *project* is some tiles of one
plant that can still grow into an exact group, and its *ways* are the shapes it can end as.
"""

NAMES: list[str] = []
SCALES: list[list[int]] = []
"""Features that stand for more and more of one thing. Training keeps their weights smooth."""


def _one(name: str) -> int:
    NAMES.append(name)
    return len(NAMES) - 1


def _line(name: str, count: int) -> list[int]:
    return [_one(f"{name} {index}") for index in range(count)]


def _scale(name: str, count: int) -> list[int]:
    SCALES.append(_line(name, count))
    return SCALES[-1]


def _grid(name: str, rows: int, columns: int) -> list[list[int]]:
    return [_scale(f"{name} {row}", columns) for row in range(rows)]


def _by_project(name: str, count: int) -> dict[int, list[list[int]]]:
    """Indexed by the size of the finished group, the tiles planted so far, and one more number."""
    return {
        size: [[], *(_scale(f"{name} {have}/{size}", count) for have in range(1, size))]
        for size in range(2, 6)
    }


ALWAYS = _one("always")
OWN_DRAFTS = _one("own drafts")  # counted once for each draft that the seat has left
EMPTY_SPACE = _grid("empty space", 2, 7)  # on the perimeter or not; empty neighbours

WAYS = _by_project("ways", 5)  # a band of the number of ways
PAYOFF = [_by_project(f"payoff by {ways}", 6) for ways in ("one", "several")]  # the best points
SCATTERED = _by_project("scattered", 1)  # its tiles do not all touch yet
QUEUED = _by_project("queued", 2)  # the second, or a later, project of its plant
BREWING = _by_project("brewing", 3)  # ways that earn a potion; scaled by the potion's points
WANTED = _by_project("wanted", 3)  # kinds of potion that the seat has more of than this one
STRANDED = {size: _line(f"stranded of {size}", size + 3) for size in range(2, 6)}  # by its tiles

VINE_SIZE = _scale("vine size", 13)
VINE_REACH = _scale("vine reach", 8)  # empty spaces that the scoring vine points at
VINE_ROOM = _scale("vine room", 9)  # empty spaces one step beyond those
LEAF_BEDS = _scale("leaf beds", 4)  # empty spaces where a leaf would meet it twice
LEAF_LINKS = _scale("leaf links", 4)  # plantings that extend it and meet a leaf
LEAF_PAIR_LINKS = _one("leaf pair links")  # and those that meet two leaves
LOOSE_STEMS = _grid("loose stems", 3, 5)  # spaces that leaves point at: by distance, how many
SIDE_VINE = _grid("side vine", 6, 11)  # another group: its prospects; its points
IN_GARDEN = range(WAYS[2][1][0], len(NAMES))
"""These features belong to one garden, and the rest to both."""

HELD = _line("held", 3)  # by kind, once for each unused potion
SPARE = _one("spare")  # once for each that is not the first of its kind
SURPLUS = _one("surplus")  # once for each beyond the turns left to drink them in
SOLD_OUT = _line("sold out", 3)  # by kind, if no more can be earned
SET_BEGUN = _line("set begun", 6)  # a bit for each kind that the next set has, less 1
