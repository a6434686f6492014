"""What is said of a puzzle and of a try at it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from parlour.core.bot import Fact, Sense
from parlour.core.note import Shape
from parlour.core.text import count, listed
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
    "double": "The first move made threats from {cell} and {end}.",
    "sacrifice": "{us} could afford to lose the stack on {cell}.",
    "reach": "Building up {cell} let that stack walk to {end}.",
    "approach": "From {cell}, the stack could walk on to {end}.",
    "clears": "The first move cleared the way at {cell}.",
    "partner": "The first move put a partner for {end} on {cell}.",
    "cover": "The first move covered the stack on {cell}.",
    "wall": "The wall on {cell} could not be covered or crossed.",
    "landing": "Landing four high on {cell} made that stack safe.",
    "threatens": "The first move threatened {move}.",
    "begins": "The first move took {pentagons}.",
    "greed": "Taking more with {move} would not last.",
    # How the goal was reached.
    "wins": "{us} takes {pentagons} to win.",
    "outlasts": "Neither side can move, and {us} has more pentagons.",
    "stands": "{us} takes {pentagons}, and {them} can take nothing.",
    "stays_ahead": "{us} takes {pentagons}, and leads by {number} after the best reply.",
    "stays_level": "{us} takes {pentagons}, and is level after the best reply.",
    "stays_close": "{us} takes {pentagons}, and trails by {number} after the best reply.",
    "also_cover": "The walk also covers the stack on {cell}.",
    "also_landing": "It lands four high on {cell}, safe from cover.",
    "walls_in": "{us} covers {cell} to make a wall, which cannot be retaken.",
    "must_give": "Any move that {them} has left gives a stack away.",
    "threatened": "{them} threatened to win with {move}.",
    "saved_covers": "Covering the stack on {cell} stops that.",
    "saved_blocks": "Now {cell} is too high for that walk.",
    "saved_unpairs": "Covering {cell} takes away a partner that it needed.",
    "saved_takes": "Without {pentagons}, that is no longer enough.",
    "safe": "Now {them} has no winning move.",
    # What the reply does.
    "loses": "{them} wins with {move}.",
    "draws": "{them} draws the game with {move}.",
    "takes": "{them} answers {move} and takes {pentagons}.",
    "covers": "{them} answers {move} and covers the stack on {cell}.",
    "blocks": "{them} answers {move} and blocks the way at {cell}.",
    "unpairs": "{them} answers {move} and covers {us}’s partner on {cell}.",
    "rescues": "{them} answers {move} to save the stack on {cell}.",
    "answers": "{them} answers {move}.",
    # How the goal was missed.
    "ends": "That ends the game without a win for {us}.",
    "late": "That leaves {us} {missing} short of a win.",
    "short": "That leaves {us} {number} short of the goal.",
    "no_wall": "That makes no wall on a 2- or 3-stack of {them}’s.",
    "even": "That leaves {us} no stack ahead.",
    "idle_win": "That does not threaten to win.",
    "idle_gain": "That does not threaten to gain enough.",
    "idle_cover": "That does not threaten to get a stack ahead.",
    "no_win_next": "Now {us} cannot win next move.",
    "no_win": "Now {us} has no forced win in {moves}.",
    "too_little": "Now {us} cannot take enough.",
    "fleeting": "Now {us} can take enough, but cannot keep it.",
    "no_stack": "Now {us} cannot stay a stack ahead.",
    "unstopped": "That does not stop the threat.",
    "stops_one": "That stops {move}, but not every threat.",
}
_UNPLAYED = ("threatened", "threatens", "greed", "stops_one")
"""Their moves are not what led to the board shown, so they are drawn as what might have been."""
_TASKS = {
    "ahead": "{name} to play and lead by {by} or more in {moves}, even after the best reply.",
    "level": "{name} to play and at least level the score in {moves}, even after the best reply.",
    "behind": "{name} to play and trail by {by} at most in {moves}, even after the best reply.",
    "cover": "{name} to play and make walls on {by} enemy stacks at once, without losing another.",
}


def task(line: Line, name: str) -> str:
    aim = Aim.of(line)
    if aim.goal.kind == "gain":
        wanted = lead(aim.now, aim.side) + aim.need
        standing = "ahead" if wanted > 0 else "behind" if wanted else "level"
        return _TASKS[standing].format(name=name, by=abs(wanted), moves=count(aim.left, "move"))
    if aim.goal.kind == "cover" and aim.need > 1:
        return _TASKS["cover"].format(name=name, by=aim.need)
    return replace(aim.goal, number=aim.left, moves=aim.left).task(name)


def explain(line: Line, why: Sequence[Fact]) -> Said:
    side = line.tree.root.position.side
    sentences = (
        SENTENCES[fact.kind].format(
            us=SIDE_NAMES[side],
            them=SIDE_NAMES[other(side)],
            move=fact.subject,
            cell=(fact.cells or ("",))[0],
            end=(fact.cells or ("",))[-1],
            pentagons=_pentagons(fact.cells),
            number=fact.number,
            missing=count(fact.number, "pentagon"),
            moves=count(fact.number, "move"),
        )
        for fact in why
    )
    shapes = {shape.cells: shape for fact in why for shape in _shapes(fact)}
    return Said(" ".join(sentences), list(shapes.values()))


def _pentagons(names: Sequence[str]) -> str:
    return listed(names) if 0 < len(names) <= MOST_NAMED else count(len(names), "pentagon")


def _shapes(fact: Fact) -> Iterator[Shape]:
    colour = "red" if fact.sense == Sense.FAULT else "green"
    yield from (Shape((cell,), colour) for cell in fact.cells)
    if fact.subject not in ("", "pass"):
        yield Shape(tuple(fact.subject.split("-")), "gold" if fact.kind in _UNPLAYED else colour)


def pointer(line: Line, part: Sequence[Any]) -> Said:
    """A placement's heptagon would be the whole move, so it is shown among others."""
    cell, walks, _ = str(part[0]).partition("-")
    if cell == "pass":
        return Said("There is no move but to pass.")
    if walks:
        return Said(f"Walk the stack on {cell}.", [Shape((cell,), "green")])
    near = _area(line.current, CELLS.index(cell))
    return Said(f"Place a piece on {listed(near, 'or')}.", [Shape((c,), "green") for c in near])


def _area(position: Position, cell: int) -> list[str]:
    """Some heptagons close together that would take a piece, with this one not always midmost."""

    def distance(one: int, two: int) -> int:
        return abs(one % COLUMNS - two % COLUMNS) + abs(one // COLUMNS - two // COLUMNS)

    links = position.setup.tiling.links[cell]
    centre = links[len("".join(position.stacks)) % len(links)]
    others = [n for n in range(len(CELLS)) if n != cell and not position.why_not_place(n)]
    others.sort(key=lambda n: distance(n, centre))
    return sorted(CELLS[n] for n in (cell, *others[: AREA - 1]))
