"""What a review found, in words: what a part cost, and how the better one differs from it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from parlour.coach.review import Review
from parlour.core import editing
from parlour.core.bot import Fact, Sense
from parlour.core.chances import percentages
from parlour.core.language import tr, trn
from parlour.core.note import Shape
from parlour.core.parts import after, part_to, start_of
from parlour.core.tree import AnyNode
from parlour.game import AnyGame
from parlour.match import AnyMatch

ROOM = 90
"""Characters. A second reason is given only within them, so that a phone's status holds it."""

Part = Sequence[Any]


# Two parts from one node


def difference(match: AnyMatch, start: AnyNode, played: Part, better: Part) -> str:
    """What to play at `start` in place of one whole part, and why. It follows "Better:"."""
    view, position = match.game.view, _seen(start)
    gains, faults = contrast(match, start, played, better)
    merits = [fact for fact in gains if fact.sense == Sense.MERIT]
    reasons = [*merits[:1], *faults[:1], *merits[1:]] or gains[:1]
    why = [view.word(position, fact) for fact in reasons[:2]]
    said = [*view.change(position, played, better), *why[:1]]
    fuller = " ".join(said + why[1:])
    return fuller if len(fuller) <= ROOM else " ".join(said)


def difference_shapes(match: AnyMatch, start: AnyNode, played: Part, better: Part) -> list[Shape]:
    """Where two parts differ: the better in green, and the one played in red."""
    return match.game.view.change_shapes(start.position, played, better)


def contrast(
    match: AnyMatch, start: AnyNode, played: Part, better: Part
) -> tuple[list[Fact], list[Fact]]:
    """What only the better part achieves, and the faults that only the one played has."""
    old, new = facts(match, start, played), facts(match, start, better)
    return (
        [fact for fact in _beyond(new, old) if fact.sense != Sense.FAULT],
        [fact for fact in _beyond(old, new) if fact.sense == Sense.FAULT],
    )


def facts(match: AnyMatch, start: AnyNode, moves: Part) -> tuple[Fact, ...]:
    """What a part does, from what its seat could see."""
    return _facts(match.game, _seen(start), tuple(moves))


@lru_cache(maxsize=16)
def _facts(game: AnyGame, position: Any, moves: tuple[Any, ...]) -> tuple[Fact, ...]:
    return tuple(game.bot.reason(position, moves))


def _seen(node: AnyNode) -> Any:
    return node.position.seen_by(node.to_move)


def _beyond(these: Sequence[Fact], those: Sequence[Fact]) -> Iterator[Fact]:
    """Each of those cancels one of these: its twin, or else its like that comes to no more."""
    spare = [fact for fact in those if fact not in these]
    for fact in (fact for fact in these if fact not in those):
        alike = (
            other for other in spare if (other.kind, other.subject) == (fact.kind, fact.subject)
        )
        if equal := next((other for other in alike if other.number >= fact.number), None):
            spare.remove(equal)
        else:
            yield fact


# A judged part, which ends at `node`


def compared(review: Review, node: AnyNode) -> tuple[AnyMatch, AnyNode, Part, Part]:
    """As `difference` and its like take it."""
    played = [step.move for step in part_to(node)]
    return review.match, start_of(node), played, review.better(node)[0]


def fault(review: Review, node: AnyNode) -> str:
    """What it lost, and how. This does not give the better part away."""
    return " ".join((*_cost(review, node), *_harm(review, node)))


def summary(review: Review, node: AnyNode) -> str:
    """What it lost, and how; or, if it only missed something, the first thing to do otherwise."""
    _, start, played, better = compared(review, node)
    first = review.view.change(_seen(start), played, better)[0]
    return " ".join((*_cost(review, node), *(_harm(review, node) or [_better(first)])))


def remedy(review: Review, node: AnyNode) -> str:
    return difference(*compared(review, node))


def _better(advice: str) -> str:
    # Translators: {advice} is one or more whole sentences.
    return tr("Better: {advice}", advice=advice)


def _cost(review: Review, node: AnyNode) -> Iterator[str]:
    found = review.judged[node.ply]
    if review.view.value_is_chance:
        old, new = percentages(found.best, found.played)
        if old != new:
            # Translators: it fell from one percentage to the other.
            yield tr("Win chance {old} to {new}.", old=old, new=new)
        return
    own, given = round(found.best - found.played), round(found.gift)
    if own > 0:
        yield trn("It costs about {n} point.", "It costs about {n} points.", own)
    if given > 0:
        yield tr(review.view.gift, points=given)
    if own <= 0 and given <= 0:
        yield tr("It costs very little.")


def _harm(review: Review, node: AnyNode) -> list[str]:
    """The reply that punishes it, or else a fault that the better part is free of."""
    faults = contrast(*compared(review, node))[1]
    if round(review.judged[node.ply].gift) > 0:  # The cost has told of it already.
        faults = [fact for fact in faults if fact.kind not in review.view.gift_kinds]
    said = [review.view.word(_seen(start_of(node)), fact) for fact in faults[:1]]
    return _punishment(review, node) or said


def _punishment(review: Review, node: AnyNode) -> list[str]:
    """The best reply, if it achieves something that it would not have after the better part."""
    match, start, _, better = compared(review, node)
    view, reply = review.view, next(iter(node.children), None)
    if not (view.value_is_chance and reply and (found := review.judged.get(reply.ply))):
        return []
    move = review.better(reply)[0][0] if found.better else reply.move
    instead = after(start.position, better)
    anyway = _facts(match.game, instead, (move,)) if move in instead.legal_moves() else ()
    for deed in _beyond(facts(match, node, [move]), anyway):
        if deed.sense == Sense.MERIT:
            seat = view.seat_names(len(match.seats))[reply.seat - 1]
            answer = tr("{name} can reply {move}.", name=seat, move=move)
            return [answer, view.word(node.position, deed)]
    return []


def annotate(review: Review, copy: AnyMatch) -> None:
    """Give each costly part a glyph, a comment and the better line, in this match or a copy."""
    for source in review.costly():
        part = part_to(node := copy.node(source.ply))
        better, sequel = review.better(source)
        editing.extend(copy, start_of(node), better + sequel)
        # A bracket replaces one move, so the remark goes where the two parts first differ.
        fork = next((n for n, move in zip(part, better, strict=False) if n.move != move), node)
        said = _comment(review, source)
        text = fork.note.text if said in fork.note.text else f"{fork.note.text} {said}".strip()
        fork.note = fork.note._replace(text=text, glyph=review.glyph(source))


def _comment(review: Review, node: AnyNode) -> str:
    better, harm = remedy(review, node), " ".join(_harm(review, node))
    said = (*_cost(review, node), "" if harm in better else harm, _better(better))
    return " ".join(filter(None, said))
