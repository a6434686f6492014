"""EVL in words, for announcements, screen readers and alt text."""

from functools import cache

from parlour.core.language import msgc, tr, trc, trn, worded
from parlour.core.text import listed
from parlour.drawing.scene import Scene
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.influence import captures
from parlour.evl.rules.position import SIDE_NAMES, SIDES, WALL, Move, Position

_COLOURS = {"b": msgc("a piece in a stack", "black"), "w": msgc("a piece in a stack", "white")}


@worded
@cache
def stack(pieces: str) -> str:
    if not pieces:
        return trc("a heptagon", "empty")
    side, height = SIDE_NAMES[pieces[-1]], len(pieces)
    if height == 1:
        # Translators: one piece alone on a heptagon.
        return tr("{side} single", side=side)
    if height == WALL:
        kind = tr("{side} wall of {height}", side=side, height=height)
    else:
        kind = tr("{side} stack of {height}", side=side, height=height)
    if len(set(pieces)) == 1:
        return kind
    colours = " ".join(tr(_COLOURS[piece]) for piece in pieces)
    # Translators: a stack's pieces, as in "from the bottom black white white".
    order = tr("from the bottom {colours}", colours=colours)
    return f"{kind}, {order}"


def describe(before: Position, move: Move, who: str) -> str:
    cells = [CELLS[cell] for cell in move.path]
    if not cells:
        return tr("{who} passed.", who=who)
    after, start, end = before.after(move), cells[0], cells[-1]
    if len(cells) == 1:
        if (height := len(after.stacks[move.path[0]])) > 1:
            return tr(
                "{who} placed on {cell}, now {height} high.", who=who, cell=end, height=height
            )
        return tr("{who} placed on {cell}.", who=who, cell=end)
    if between := cells[1:-1]:
        walk = tr(
            "{who} walked {start} through {cells} to {end}.",
            who=who,
            start=start,
            cells=listed(between),
            end=end,
        )
    else:
        walk = tr("{who} walked {start} to {end}.", who=who, start=start, end=end)
    if not (taken := [PENTAGONS[pentagon] for pentagon in captures(before, after)]):
        return walk
    prize = trn(
        "That captured one pentagon: {cells}.",
        "That captured {n:words} pentagons: {cells}.",
        len(taken),
        cells=listed(taken),
    )
    return f"{walk} {prize}"


def read_out(scene: Scene[Position, Move]) -> str:
    position = scene.position
    stacks = [f"{CELLS[n]}, {stack(pieces)}" for n, pieces in enumerate(position.stacks) if pieces]
    board = (
        tr("An EVL board. {stacks}.", stacks="; ".join(stacks))
        if stacks
        else tr("An EVL board. It is empty.")
    )
    return " ".join((board, *(_holdings(position, side) for side in SIDES), f"{state(scene)}."))


def _holdings(position: Position, side: str) -> str:
    held = [PENTAGONS[n] for n, owner in enumerate(position.pentagons) if owner == side]
    name, reserve = SIDE_NAMES[side], position.reserve(side)
    if not held:
        return tr(
            "{side} holds no pentagons and has {reserve} in reserve.", side=name, reserve=reserve
        )
    return trn(
        "{side} holds one pentagon ({cells}) and has {reserve} in reserve.",
        "{side} holds {n:words} pentagons ({cells}) and has {reserve} in reserve.",
        len(held),
        side=name,
        cells=listed(held),
        reserve=reserve,
    )


def to_move(position: Position) -> str:
    return tr("{side} to move", side=SIDE_NAMES[position.side])


def state(scene: Scene[Position, Move]) -> str:
    if scene.winners is None:
        return to_move(scene.position)
    if len(scene.winners) > 1:
        return trc("a result", "Drawn")
    return tr("{side} won", side=SIDE_NAMES[SIDES[scene.winners[0] - 1]])
