"""The EVL board for a terminal."""

from parlour.evl.rules.board import CELLS, COLUMNS, ROWS
from parlour.evl.rules.position import SIDE_NAMES, SIDES, WALL, Position

_WIDTH = WALL + 2


def board(position: Position) -> str:
    """Stacks read from the bottom, | links two rows, and a pentagon is its owner's capital."""
    links, lines = position.setup.tiling.links, []
    for row in reversed(range(ROWS)):
        cells = range(row * COLUMNS, (row + 1) * COLUMNS)
        stacks = (f"{position.stacks[cell] or '.':<{_WIDTH}}" for cell in cells)
        lines.append(f"{row + 1}  {''.join(stacks)}")
        if row:
            owners = position.pentagons[(row - 1) * (COLUMNS - 1) :][: COLUMNS - 1] + "."
            between = (
                f"{'|' if cell - COLUMNS in links[cell] else ' '}  {owner.upper().strip('.'):<3}"
                for cell, owner in zip(cells, owners, strict=True)
            )
            lines.append(f"   {''.join(between)}")
    lines.append("   " + "".join(f"{name[0]:<{_WIDTH}}" for name in CELLS[:COLUMNS]))
    for side, score in zip(SIDES, position.scores(), strict=True):
        held = f"{score} of {position.setup.target} pentagons"
        lines.append(f"{SIDE_NAMES[side]}: {held}, {position.reserve(side)} in reserve")
    return "\n".join(line.rstrip() for line in lines)
