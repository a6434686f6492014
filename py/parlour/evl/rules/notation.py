"""EVL's moves, positions and options as text."""

import re
from collections.abc import Mapping
from functools import lru_cache

from parlour.core.errors import BadOption, UnreadableMove, about_tag
from parlour.core.language import msg, msgc, msgn
from parlour.core.options import Option
from parlour.core.text import brief, plain
from parlour.evl.rules.board import CELLS, COLUMNS, ROWS
from parlour.evl.rules.position import PASS, SIDE_NAMES, SIDES, WALL, Move, Position, Setup

TARGET = Option("Target", range(1, 19), "10", msg("Pentagons to win"))
PIECES = Option("Pieces", range(2, 57), "28", msg("Pieces each"), stand_in=True)
CAPTURE = Option(
    "Capture",
    {
        # Translators: Which pairs of heptagons capture: those on opposite sides of a pentagon.
        "opposite": msg("Opposite sides only"),
        # Translators: Which pairs of heptagons capture: also those that share an edge.
        "across": msg("Linked pairs too"),
    },
    "opposite",
    msg("Which pairs capture"),
    stand_in=True,
)
CORNERS = Option(
    "Corners",
    {
        "linked": msgc("of a corner heptagon to its neighbours", "Two links"),
        "open": msgc("of a corner heptagon to its neighbours", "One link"),
    },
    "linked",
    msg("Corners"),
    stand_in=True,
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
        raise UnreadableMove(
            # Translators: The doubled braces show as single ones, round a word to translate.
            msg(
                "not a move: write {cell} to place or {path} to unstack; {{words}} in braces",
                cell="c2",
                path="c2-d2",
            )
        )
    names = re.findall(_CELL, text)
    for name in names:
        if name not in CELLS:
            raise UnreadableMove(msg("there is no {cell}: the board runs from a1 to g4", cell=name))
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
        raise BadOption(
            # Translators: Of a position, written as text. The letters b and w stay as they are.
            msg("it must end with 3 rows of 6 pentagons (b, w or .) and the side to move")
        )
    rows = [row.split(",") for row in reversed(fields[1].split("/"))]
    if [len(row) for row in rows] != [COLUMNS] * ROWS:
        raise BadOption(
            # Translators: Of a position, written as text.
            msg("it must start with {rows} rows of {columns} stacks", rows=ROWS, columns=COLUMNS)
        )
    stacks = [stack for row in rows for stack in row]
    for name, stack in zip(CELLS, stacks, strict=True):
        if not re.fullmatch("-|[bw]+", stack):
            raise BadOption(
                # Translators: The letters b and w stay as they are.
                msg(
                    '{cell} holds "{text}": a stack is b and w, or - if empty',
                    cell=name,
                    text=brief(stack),
                )
            )
        if len(stack) > WALL:
            raise BadOption(
                msg(
                    "{cell} is {height} high, and no stack is over {most}",
                    cell=name,
                    height=len(stack),
                    most=WALL,
                )
            )
    pentagons = "".join(reversed(fields[2].split("/")))
    position = Position(setup, tuple(stack.strip("-") for stack in stacks), pentagons, fields[3])
    for side in SIDES:
        if position.reserve(side) < 0:
            needed = setup.pieces - position.reserve(side)
            raise BadOption(
                # Translators: Pieces is a tag's name, and stays as it is.
                msgn(
                    "{side} needs {n} piece, and Pieces is {pieces}",
                    "{side} needs {n} pieces, and Pieces is {pieces}",
                    needed,
                    side=SIDE_NAMES[side],
                    pieces=setup.pieces,
                )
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
