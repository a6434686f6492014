"""Why a try that has been judged is right or wrong: at most two facts, in the order of telling."""

from collections.abc import Sequence

from parlour.core.bot import Fact, Sense, Thinking
from parlour.evl.puzzles.aim import Aim
from parlour.evl.puzzles.motifs import haul, motifs, parry, taken
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.goals import covered, lead, swing
from parlour.evl.rules.position import WALL, Move, Position


def why_right(aim: Aim, moves: Sequence[Move]) -> Thinking[list[Fact]]:
    before, after = aim.history[-2:]
    took = taken(before, after)
    won = not after.to_move and lead(after, aim.side) > 0
    if won:
        end = Fact("wins", cells=took) if took and before.side == aim.side else Fact("outlasts")
    elif aim.goal.kind == "defend":
        return _defence(aim, moves[0])
    elif aim.goal.kind == "cover":
        walls = [cell for n in range(0, len(moves), 2) for cell in _walled(*aim.history[n : n + 2])]
        end = Fact("walls_in", cells=(walls[-1],)) if walls else Fact("must_give")
    else:
        back = max(swing("gain", after, after.after(reply)) for reply in after.legal_moves())
        kept = lead(after, aim.side) - back
        standing = "stays_ahead" if kept > 0 else "stays_close" if kept else "stays_level"
        end = Fact(standing if back else "stands", cells=took, number=abs(kept))
    if len(moves) > 1:
        key = next(motifs(aim, moves), None) or _plain_start(aim)
    elif aim.goal.kind == "gain" and not won:
        also = (fact._replace(kind=f"also_{fact.kind}") for fact in motifs(aim, moves))
        key = (yield from _greed(aim.at(0), moves[0])) or next(also, None)
        return [end, key] if key else [end]
    else:
        key = None
    return [key, end] if key else [end]


def _walled(before: Position, after: Position) -> list[str]:
    return [CELLS[cell] for cell in covered(before, after) if len(after.stacks[cell]) == WALL]


def _plain_start(aim: Aim) -> Fact | None:
    if threats := aim.at(1).threats():
        return Fact("threatens", subject=str(threats[0]))
    took = taken(*aim.history[:2])
    return Fact("begins", cells=took) if took else None


def _greed(aim: Aim, move: Move) -> Thinking[Fact | None]:
    """A bigger capture that would be enough, but for the reply."""
    start = aim.now
    bigger = max(start.legal_moves(), key=lambda other: haul(start, other))
    tried = aim.after(bigger)
    tempts = haul(start, bigger) > haul(start, move) and tried.need <= 0
    if tempts and not (yield from tried.proof()).holds:
        return Fact("greed", subject=str(bigger))
    return None


def _defence(aim: Aim, move: Move) -> list[Fact]:
    start, threats = aim.history[0], aim.at(0).threats()
    if not threats or not aim.now.to_move:
        return [Fact("safe")]
    parries = ((threat, parry(start, move, threat, Sense.MERIT)) for threat in threats)
    threat, how = next((pair for pair in parries if pair[1]), (threats[0], None))
    if how:
        how = how._replace(kind=f"saved_{how.kind}")
    elif lost := _lost(start, aim.now):
        how = Fact("saved_takes", cells=lost)
    return [Fact("threatened", subject=str(threat)), how or Fact("safe")]


def _lost(before: Position, after: Position) -> tuple[str, ...]:
    """The pentagons that a move took from the other side."""
    return tuple(p for p in taken(before, after) if before.pentagons[PENTAGONS.index(p)] != ".")


def why_wrong(aim: Aim, moves: Sequence[Move], goes_on: bool) -> list[Fact]:
    """`moves` end with the try, or with a reply to it."""
    replied = len(moves) % 2 == 0
    tried = aim.at(len(moves) - replied)
    if not goes_on:
        if not replied:
            return [_fault("ends")]
        if lead(aim.now, aim.side) >= 0 or aim.now.to_move:
            return [_fault("draws", move=moves[-1])]
        loss = _fault("loses", taken(tried.now, aim.now), move=moves[-1])
        return [*_unmet(tried, moves[-1]), loss]
    if not replied:
        return [_shortfall(aim)]
    reply = _reply(tried, moves[-1])
    if not aim.left:
        early = tried.need > 0 or not aim.counted
        return [_shortfall(tried), reply] if early else [reply, _shortfall(aim)]
    if aim.left > 1:
        return [reply, _fault("no_win", number=aim.left)]
    if (not aim.counted or tried.need > 0) and not tried.threats():
        return [_fault(f"idle_{aim.goal.kind}"), reply]
    if aim.goal.kind == "gain":
        return [reply, _fault("fleeting" if aim.enough() else "too_little")]
    return [reply, _fault("no_stack" if aim.counted else "no_win_next")]


def _fault(
    kind: str, cells: tuple[str, ...] = (), number: int = 0, move: Move | None = None
) -> Fact:
    return Fact(kind, Sense.FAULT, cells, number, str(move or ""))


def _unmet(tried: Aim, reply: Move) -> list[Fact]:
    """What came of the threat, if the try was a defence."""
    threats = tried.at(0).threats() if tried.goal.kind == "defend" else []
    if reply in threats:
        return [_fault("unstopped")]
    now = tried.now
    stopped = [t for t in threats if now.why_not(t) or now.after(t).to_move]
    return [_fault("stops_one", move=threat) for threat in stopped[:1]]


def _shortfall(aim: Aim) -> Fact:
    now = aim.now
    if aim.goal.kind == "win":
        return _fault("late", number=now.setup.target - now.pentagons.count(aim.side))
    if aim.goal.kind == "gain":
        return _fault("short", number=aim.need)
    walled = any(_walled(*aim.history[n : n + 2]) for n in range(0, len(aim.history) - 1, 2))
    return _fault("even" if walled else "no_wall")


def _reply(tried: Aim, reply: Move) -> Fact:
    """The most telling thing that a refutation does."""
    before, after, kind = tried.now, tried.now.after(reply), tried.goal.kind
    stacks, took = [CELLS[cell] for cell in covered(before, after)], taken(before, after)
    if kind == "cover" and (walls := _walled(before, after)):
        return _fault("covers", (walls[0],), move=reply)
    if kind == "gain" and took and (not tried.left or tried.need <= 0):
        return _fault("takes", took, move=reply)
    for threat in tried.threats():
        if kind == "cover":
            waiting = before._replace(side=after.side)
            if reply.path[:1] and reply.path[0] in covered(waiting, waiting.after(threat)):
                return _fault("rescues", (CELLS[reply.path[0]],), move=reply)
        if how := parry(before, reply, threat, Sense.FAULT):
            return how._replace(subject=str(reply))
    if took and kind != "cover":
        return _fault("takes", took, move=reply)
    return _fault("covers" if stacks else "answers", tuple(stacks[:1]), move=reply)
