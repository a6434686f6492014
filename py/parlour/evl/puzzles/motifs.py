"""What makes a line work, and what spoils a threat, as facts. Each is checked on the board."""

from collections.abc import Iterable, Iterator, Sequence

from parlour.core.bot import Fact, Sense
from parlour.evl.puzzles.aim import Aim
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.goals import covered
from parlour.evl.rules.influence import captures
from parlour.evl.rules.position import WALL, Move, Position


def taken(before: Position, after: Position) -> tuple[str, ...]:
    return tuple(PENTAGONS[pentagon] for pentagon in captures(before, after))


def haul(position: Position, move: Move) -> int:
    return len(captures(position, position.after(move)))


def motifs(aim: Aim, moves: Sequence[Move]) -> Iterator[Fact]:
    """What the first move of a solved line did for the rest, the most telling first."""
    start, first = aim.history[0], moves[0]
    sequels = list(zip(aim.history[2::2], moves[2::2], strict=False))
    if sequels:
        threats = aim.at(1).threats()
        origins = dict.fromkeys(threat.path[0] for threat in threats)
        if len(origins) > 1 and (used := moves[2].path[:1]) and used[0] in origins:
            spare = next(origin for origin in origins if origin != used[0])
            yield _on("double", [spare, *used])
        for cell in covered(*aim.history[1:3]):
            if cell in first.path:
                yield _on("sacrifice", [cell])
        for position, later in sequels:
            yield from _preparations(start, first, position, later)
    for cell in covered(start, aim.history[1]):
        yield _on("cover", [cell])
    yield from _walls(start, first)


def _on(kind: str, cells: Iterable[int], sense: Sense = Sense.MERIT) -> Fact:
    return Fact(kind, sense, tuple(CELLS[cell] for cell in cells))


def _with(position: Position, cell: int, stack: str) -> Position:
    return position._replace(stacks=(*position.stacks[:cell], stack, *position.stacks[cell + 1 :]))


def _preparations(start: Position, first: Move, position: Position, later: Move) -> Iterator[Fact]:
    """Each heptagon that the first move changed, if a later one would do less had it not."""
    made, took = start.after(first).stacks, taken(position, position.after(later))
    for cell in first.path:
        if not later.path or position.stacks[cell] != made[cell]:
            continue
        without = _with(position, cell, start.stacks[cell])
        if cell == later.path[0]:
            if without.why_not(later):
                yield _on("reach" if len(first.path) == 1 else "approach", [cell, later.path[-1]])
        elif without.why_not(later):
            yield _on("clears", [cell])
        elif missed := [p for p in took if p not in taken(without, without.after(later))]:
            yield Fact("partner", cells=(CELLS[cell], missed[0]))


def _walls(start: Position, first: Move) -> Iterator[Fact]:
    """A wall that the move made, if the other side could have reached it were it any lower."""
    after = start.after(first)
    for cell in first.path:
        stack = after.stacks[cell]
        if len(stack) == WALL and stack.endswith(start.side):
            lower = _with(after, cell, stack[1:])
            if any(cell in move.path for move in lower.moves_of(lower.side)):
                yield _on("wall" if len(first.path) == 1 else "landing", [cell])


def parry(before: Position, move: Move, threat: Move, sense: Sense) -> Fact | None:
    """How a move spoils the other side's threatened walk, if it does."""
    after = before.after(move)
    waiting, path = before._replace(side=after.side), threat.path
    if path[0] in covered(before, after):
        return _on("covers", path[:1], sense)
    if after.why_not(threat):
        blocked = next((cell for cell in path[1:] if len(after.stacks[cell]) == WALL), path[-1])
        return _on("blocks", [blocked], sense) if blocked in move.path else None
    for cell in move.path:
        restored = _with(after, cell, before.stacks[cell])
        if before.stacks[cell].endswith(waiting.side) and (
            not restored.why_not(threat) and haul(restored, threat) > haul(after, threat)
        ):
            return _on("unpairs", [cell], sense)
    return None
