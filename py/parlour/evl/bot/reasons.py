"""What a move does, as facts. Each is checked on the board."""

from collections.abc import Iterator, Sequence

from parlour.core.bot import Fact, Sense
from parlour.evl.bot.engine import Engine
from parlour.evl.bot.state import State, height
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.influence import captures, reach
from parlour.evl.rules.position import WALL, Move, Position, other


def reason(position: Position, moves: Sequence[Move]) -> list[Fact]:
    move = moves[0]
    if not move.path:
        return [Fact("forced", Sense.PLAIN)]
    after, engine = position.play(move), Engine(position.setup)
    if engine.outcome(State.of(after)) == -1:
        return [Fact("wins"), *_takings(position, after)]
    merits = list(_merits(engine, position, move, after))
    return [*(merits or _plainly(move, after)), *_faults(engine, position, move, after)]


def _merits(engine: Engine, before: Position, move: Move, after: Position) -> Iterator[Fact]:
    us, them = before.side, other(before.side)
    was, now = State.of(before), State.of(after)
    goes_on = engine.outcome(now) is None
    loses_at_once = goes_on and bool(engine.captures(now, engine.target))
    if engine.captures(was.passed(), engine.target) and not loses_at_once:
        yield Fact("stops_win")

    walls = [cell for cell in move.path if _is(after.stacks[cell], WALL, us)]
    covered = [cell for cell in walls if _is(before.stacks[cell], WALL - 1, them)]
    if covered:
        yield Fact("covers_three", cells=(CELLS[covered[0]],))
    elif walls:
        kept = _is(before.stacks[move.path[0]], WALL, us)
        yield Fact("keeps_wall" if kept else "builds_wall", cells=(CELLS[walls[0]],))
    yield from _takings(before, after)

    threat = _best_capture(engine, now.passed()) if goes_on and not loses_at_once else 0
    threatens_to_win = threat and now.their_pentagons.bit_count() + threat >= engine.target
    if threatens_to_win:
        yield Fact("threatens_win")
    if (exposed := _exposed(engine, was)) and not _exposed(engine, now.passed()):
        yield Fact("shelters", cells=exposed)
    for cell in move.path[1:]:
        stack = before.stacks[cell]
        if stack.endswith(them) and after.stacks[cell].endswith(us) and cell not in covered:
            kind = "covers_stack" if len(stack) > 1 else "covers_piece"
            yield Fact(kind, cells=(CELLS[cell],))
            break
    if not threatens_to_win and threat > _best_capture(engine, was):
        yield Fact("prepares", number=threat)


def _takings(before: Position, after: Position) -> Iterator[Fact]:
    if taken := captures(before, after):
        names = tuple(PENTAGONS[pentagon] for pentagon in taken)
        yield Fact("takes", cells=names, number=len(taken))


def _faults(engine: Engine, before: Position, move: Move, after: Position) -> Iterator[Fact]:
    us, now = before.side, State.of(after)
    if engine.outcome(now) is not None:
        return
    if engine.captures(now, engine.target):
        yield Fact("allows_win", Sense.FAULT)
    if exposed := _exposed(engine, now.passed()):
        yield Fact("exposes", Sense.FAULT, exposed)
    if conceded := _best_capture(engine, now):
        yield Fact("concedes", Sense.FAULT, number=conceded)
    walled = any(_is(after.stacks[cell], WALL, us) for cell in move.path)
    if _is(before.stacks[move.path[0]], WALL, us) and not walled:
        yield Fact("gives_up_wall", Sense.FAULT, (CELLS[move.path[0]],))


def _plainly(move: Move, after: Position) -> Iterator[Fact]:
    """For a move that achieves nothing yet."""
    end, us = move.path[-1], other(after.side)
    cells, pieces = (CELLS[end],), len(after.stacks[end])
    if len(move.path) > 1:
        kind = "moves" if len(move.path) == 2 else "spreads"
        yield Fact(kind, Sense.PLAIN, (CELLS[move.path[0]], *cells))
    elif pieces > 1:
        yield Fact("raises", Sense.PLAIN, cells, pieces)
    else:
        if reached := reach(after, after.side):
            yield Fact("starts_in_reach" if end in reached else "starts_safe", Sense.PLAIN, cells)
        stacks = (*after.stacks[:end], us * WALL, *after.stacks[end + 1 :])
        walks = after._replace(stacks=stacks, side=us).walks((end,))
        yield Fact("starts", Sense.PLAIN, cells, len({c for walk in walks for c in walk.path[1:]}))


def _is(stack: str, pieces: int, side: str) -> bool:
    return len(stack) == pieces and stack.endswith(side)


def _exposed(engine: Engine, state: State) -> tuple[str, ...]:
    """The 3-stacks of the side to move that the other could cover, if it were to move instead."""
    cells = {
        cell
        for route in engine.unstacks(state.passed())
        for cell in route.path
        if height(state.stacks[cell]) == WALL - 1 and (state.our_cells & route.our_tops) >> cell & 1
    }
    return tuple(CELLS[cell] for cell in sorted(cells))


def _best_capture(engine: Engine, state: State) -> int:
    gains = (engine.pentagons_after(state, r) ^ state.our_pentagons for r in engine.unstacks(state))
    return max(map(int.bit_count, gains), default=0)
