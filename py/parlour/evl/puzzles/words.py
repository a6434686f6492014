"""What is said of a puzzle and of a try at it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from parlour.core.bot import Fact, Sense
from parlour.core.language import Message, msg, msgn, tr, trn
from parlour.core.note import Shape
from parlour.core.text import listed
from parlour.evl.puzzles.aim import Aim
from parlour.evl.rules.board import CELLS, COLUMNS
from parlour.evl.rules.goals import lead
from parlour.evl.rules.position import SIDE_NAMES, Position, other
from parlour.puzzler import Line, Said

MOST_NAMED = 2
"""More pentagons than this are counted instead."""
AREA = 4
"""The heptagons to which a hint narrows a placement."""
SENTENCES = {
    # What the first move did.
    "double": msg("The first move made threats from {cell} and {other_cell}."),
    "sacrifice": msg("{side} could afford to lose the stack on {cell}."),
    "reach": msg("Building up {cell} let that stack walk to {other_cell}."),
    "approach": msg("From {cell}, the stack could walk on to {other_cell}."),
    "clears": msg("The first move cleared the way at {cell}."),
    "partner": msg("The first move put a partner for {other_cell} on {cell}."),
    "cover": msg("The first move covered the stack on {cell}."),
    "wall": msg("The wall on {cell} could not be covered or crossed."),
    "landing": msg("Landing four high on {cell} made that stack safe."),
    "threatens": msg("The first move threatened {move}."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "begins": msg("The first move took {pentagons}."),
    "greed": msg("Taking more with {move} would not last."),
    # How the goal was reached.
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "wins": msg("{side} takes {pentagons} to win."),
    "outlasts": msg("Neither side can move, and {side} has more pentagons."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "stands": msg("{side} takes {pentagons}, and {other_side} can take nothing."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "stays_ahead": msg("{side} takes {pentagons}, and leads by {number} after the best reply."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "stays_level": msg("{side} takes {pentagons}, and is level after the best reply."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "stays_close": msg("{side} takes {pentagons}, and trails by {number} after the best reply."),
    "also_cover": msg("The walk also covers the stack on {cell}."),
    # Translators: "It" is the walk.
    "also_landing": msg("It lands four high on {cell}, safe from cover."),
    "walls_in": msg("{side} covers {cell} to make a wall, which cannot be retaken."),
    "must_give": msg("Any move that {other_side} has left gives a stack away."),
    "threatened": msg("{other_side} threatened to win with {move}."),
    "saved_covers": msg("Covering the stack on {cell} stops that."),
    "saved_blocks": msg("Now {cell} is too high for that walk."),
    "saved_unpairs": msg("Covering {cell} takes away a partner that it needed."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "saved_takes": msg("Without {pentagons}, that is no longer enough."),
    "safe": msg("Now {other_side} has no winning move."),
    # What the reply does.
    "loses": msg("{other_side} wins with {move}."),
    "draws": msg("{other_side} draws the game with {move}."),
    # Translators: {pentagons} is their names, or a count such as "three pentagons".
    "takes": msg("{other_side} answers {move} and takes {pentagons}."),
    "covers": msg("{other_side} answers {move} and covers the stack on {cell}."),
    "blocks": msg("{other_side} answers {move} and blocks the way at {cell}."),
    "unpairs": msg("{other_side} answers {move} and covers {side}’s partner on {cell}."),
    "rescues": msg("{other_side} answers {move} to save the stack on {cell}."),
    "answers": msg("{other_side} answers {move}."),
    # How the goal was missed.
    "ends": msg("That ends the game without a win for {side}."),
    # Translators: {number} is how many pentagons are missing.
    "short": msg("That leaves {side} {number} short of the goal."),
    "no_wall": msg("That makes no wall on a 2- or 3-stack of {other_side}’s."),
    "even": msg("That leaves {side} no stack ahead."),
    "idle_win": msg("That does not threaten to win."),
    "idle_gain": msg("That does not threaten to gain enough."),
    "idle_cover": msg("That does not threaten to get a stack ahead."),
    "no_win_next": msg("Now {side} cannot win next move."),
    "too_little": msg("Now {side} cannot take enough."),
    "fleeting": msg("Now {side} can take enough, but cannot keep it."),
    "no_stack": msg("Now {side} cannot stay a stack ahead."),
    "unstopped": msg("That does not stop the threat."),
    "stops_one": msg("That stops {move}, but not every threat."),
}
_UNPLAYED = ("threatened", "threatens", "greed", "stops_one")
"""Their moves are not what led to the board shown, so they are drawn as what might have been."""


def task(line: Line, name: str) -> str:
    aim = Aim.of(line)
    if aim.goal.kind == "gain":
        return _gain(name, lead(aim.now, aim.side) + aim.need, aim.left)
    if aim.goal.kind == "cover" and aim.need > 1:
        return trn(
            "{who} to play and make a wall on one enemy stack, without losing another.",
            "{who} to play and make walls on {n} enemy stacks at once, without losing another.",
            aim.need,
            who=name,
        )
    return replace(aim.goal, number=aim.left, moves=aim.left).task(name)


def _gain(name: str, wanted: int, moves: int) -> str:
    """`wanted` is the lead to end with."""
    if wanted > 0:
        return trn(
            "{who} to play and lead by {gap} or more in one move, even after the best reply.",
            "{who} to play and lead by {gap} or more in {n:words} moves, "
            "even after the best reply.",
            moves,
            who=name,
            gap=wanted,
        )
    if wanted < 0:
        return trn(
            "{who} to play and trail by {gap} at most in one move, even after the best reply.",
            "{who} to play and trail by {gap} at most in {n:words} moves, "
            "even after the best reply.",
            moves,
            who=name,
            gap=-wanted,
        )
    return trn(
        "{who} to play and at least level the score in one move, even after the best reply.",
        "{who} to play and at least level the score in {n:words} moves, even after the best reply.",
        moves,
        who=name,
    )


def explain(line: Line, why: Sequence[Fact]) -> Said:
    side = line.tree.root.position.side
    shapes = {shape.cells: shape for fact in why for shape in _shapes(fact)}
    return Said(" ".join(_word(fact, side) for fact in why), list(shapes.values()))


def _word(fact: Fact, side: str) -> str:
    if fact.kind == "late":
        return trn(
            "That leaves {side} one pentagon short of a win.",
            "That leaves {side} {n:words} pentagons short of a win.",
            fact.number,
            side=SIDE_NAMES[side],
        )
    if fact.kind == "no_win":
        return trn(
            "Now {side} has no forced win in one move.",
            "Now {side} has no forced win in {n:words} moves.",
            fact.number,
            side=SIDE_NAMES[side],
        )
    return tr(
        SENTENCES[fact.kind],
        side=SIDE_NAMES[side],
        other_side=SIDE_NAMES[other(side)],
        move=fact.subject,
        cell=(fact.cells or ("",))[0],
        other_cell=(fact.cells or ("",))[-1],
        pentagons=_pentagons(fact.cells),
        number=fact.number,
    )


def _pentagons(names: Sequence[str]) -> Message:
    if 0 < len(names) <= MOST_NAMED:
        return listed(names)
    return msgn("one pentagon", "{n:words} pentagons", len(names))


def _shapes(fact: Fact) -> Iterator[Shape]:
    colour = "red" if fact.sense == Sense.FAULT else "green"
    yield from (Shape((cell,), colour) for cell in fact.cells)
    if fact.subject not in ("", "pass"):
        yield Shape(tuple(fact.subject.split("-")), "gold" if fact.kind in _UNPLAYED else colour)


def pointer(line: Line, part: Sequence[Any]) -> Said:
    """A placement's heptagon would be the whole move, so it is shown among others."""
    cell, walks, _ = str(part[0]).partition("-")
    if cell == "pass":
        return Said(tr("There is no move but to pass."))
    if walks:
        return Said(tr("Walk the stack on {cell}.", cell=cell), [Shape((cell,), "green")])
    near = _area(line.current, CELLS.index(cell))
    text = tr("Place a piece on {cells}.", cells=listed(near, "or"))
    return Said(text, [Shape((c,), "green") for c in near])


def _area(position: Position, cell: int) -> list[str]:
    """Some heptagons close together that would take a piece, with this one not always midmost."""

    def distance(one: int, two: int) -> int:
        return abs(one % COLUMNS - two % COLUMNS) + abs(one // COLUMNS - two // COLUMNS)

    links = position.setup.tiling.links[cell]
    centre = links[len("".join(position.stacks)) % len(links)]
    others = [n for n in range(len(CELLS)) if n != cell and not position.why_not_place(n)]
    others.sort(key=lambda n: distance(n, centre))
    return sorted(CELLS[n] for n in (cell, *others[: AREA - 1]))
