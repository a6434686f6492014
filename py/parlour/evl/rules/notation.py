"""EVL's moves, positions and options as text."""

import re
from collections.abc import Mapping
from functools import lru_cache

from parlour.core.errors import BadOption, UnreadableMove, about_tag
from parlour.core.options import Option
from parlour.core.text import brief, plain
from parlour.evl.rules.board import CELLS, COLUMNS, ROWS
from parlour.evl.rules.position import PASS, SIDE_NAMES, SIDES, WALL, Move, Position, Setup

TARGET = Option("Target", range(1, 19), "10", "Pentagons to win")
PIECES = Option("Pieces", range(2, 57), "28", "Pieces each", stand_in=True)
CAPTURE = Option(
    "Capture",
    {"opposite": "Opposite sides only", "across": "Linked pairs too"},
    "opposite",
    "Which pairs capture",
    stand_in=True,
)
CORNERS = Option(
    "Corners", {"linked": "Two links", "open": "One link"}, "linked", "Corners", stand_in=True
)
OPTIONS = (TARGET, PIECES, CAPTURE, CORNERS)

_CELL = r"[a-z][0-9]+"
_PATH = re.compile(rf"{_CELL}(?:[-x>:]*{_CELL})*")
_ROW = rf"[^/]{{{COLUMNS - 1}}}"
_POSITION = re.compile(rf"(.*)({_ROW}/{_ROW}/{_ROW})([bw])")


@lru_cache(maxsize=4096)
def read_move(text: str) -> Move:
    if text == "pass":
        return PASS
    if not _PATH.fullmatch(text):
        raise UnreadableMove("not a move: write c2 to place or c2-d2 to unstack; {words} in braces")
    names = re.findall(_CELL, text)
    for name in names:
        if name not in CELLS:
            raise UnreadableMove(f"there is no {name}: the board runs from a1 to g4")
    return Move(tuple(map(CELLS.index, names)))


def write_position(position: Position) -> str:
    width = COLUMNS - 1
    stacks = [stack or "-" for stack in position.stacks]
    rows = [",".join(stacks[row * COLUMNS :][:COLUMNS]) for row in range(ROWS)]
    pentagons = [position.pentagons[row * width :][:width] for row in range(ROWS - 1)]
    return f"{'/'.join(reversed(rows))} {'/'.join(reversed(pentagons))} {position.side}"


def read_position(text: str, setup: Setup) -> Position:
    # Spaces are dropped and the fields found from the right, since mail may wrap it anywhere.
    fields = _POSITION.fullmatch("".join(plain(text).lower().split()))
    if fields is None or set(fields[2]) - set("bw./"):
        raise BadOption("it must end with 3 rows of 6 pentagons (b, w or .) and the side to move")
    rows = [row.split(",") for row in reversed(fields[1].split("/"))]
    if [len(row) for row in rows] != [COLUMNS] * ROWS:
        raise BadOption(f"it must start with {ROWS} rows of {COLUMNS} stacks")
    stacks = [stack for row in rows for stack in row]
    for name, stack in zip(CELLS, stacks, strict=True):
        if not re.fullmatch("-|[bw]+", stack):
            raise BadOption(f'{name} holds "{brief(stack)}": a stack is b and w, or - if empty')
        if len(stack) > WALL:
            raise BadOption(f"{name} is {len(stack)} high, and no stack is over {WALL}")
    pentagons = "".join(reversed(fields[2].split("/")))
    position = Position(setup, tuple(stack.strip("-") for stack in stacks), pentagons, fields[3])
    for side in SIDES:
        if position.reserve(side) < 0:
            needed = setup.pieces - position.reserve(side)
            raise BadOption(
                f"{SIDE_NAMES[side]} needs {needed} pieces, and Pieces is {setup.pieces}"
            )
    return position


def read_tags(tags: Mapping[str, str]) -> Position:
    setup = Setup(TARGET.number(tags), PIECES.number(tags), CAPTURE.read(tags), CORNERS.read(tags))
    if "Position" not in tags:
        return Position(setup)
    with about_tag("Position"):
        return read_position(tags["Position"], setup)


def write_tags(position: Position) -> dict[str, str]:
    tags = {option.tag: str(value) for option, value in zip(OPTIONS, position.setup, strict=True)}
    if position != Position(position.setup):
        tags["Position"] = write_position(position)
    return tags
