"""What a review found, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from parlour.coach.review import Review
from parlour.core import editing
from parlour.core.note import Shape
from parlour.core.parts import part_to, start_of
from parlour.core.text import amount
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch


def fault(review: Review, node: AnyNode) -> str:
    """What a costly part lost, and how."""
    found = review.judged[node.ply]
    if review.view.value_is_chance:
        fall = f"Win chance {found.best:.0%} to {found.played:.0%}."
        return " ".join((fall, *_punishment(review, node)))
    own, given = round(found.best - found.played), round(found.gift)
    said = [f"It costs {amount(own, 'point')} of expected score."] * (own > 0)
    return " ".join(said + [review.view.gift.format(points=given)] * (given > 0))


def remedy(review: Review, node: AnyNode) -> str:
    return advice_in_words(review.match, start_of(node), review.better(node)[0])


def _punishment(review: Review, node: AnyNode) -> Iterator[str]:
    for reply in node.children[:1]:
        if found := review.judged.get(reply.ply):
            moves = review.better(reply)[0] if found.better else [reply.move]
            yield f"Now {advice_in_words(review.match, node, moves)}"


def annotate(review: Review, copy: AnyMatch) -> None:
    """Give each costly part a glyph, a comment and the better line, in this match or a copy."""
    for source in review.costly():
        part = part_to(node := copy.node(source.ply))
        better, sequel = review.better(source)
        editing.extend(copy, start_of(node), better + sequel)
        # A bracket replaces one move, so the remark goes where the two parts first differ.
        fork = next((n for n, move in zip(part, better, strict=False) if n.move != move), node)
        said = f"{fault(review, source)} Better: {remedy(review, source)}"
        text = fork.note.text if said in fork.note.text else f"{fork.note.text} {said}".strip()
        fork.note = fork.note._replace(text=text, glyph=review.glyph(source))


def advice_in_words(match: AnyMatch, node: AnyNode, moves: list[Any]) -> str:
    position = node.position.seen_by(node.to_move)
    return match.game.view.advise(position, moves, match.game.bot.reason(position, moves))


def difference(
    match: AnyMatch, start: AnyNode, played: Sequence[Any], better: Sequence[Any]
) -> str:
    """What to play at `start` in place of one whole part, and why. It follows "Better:"."""
    return advice_in_words(match, start, list(better))


def difference_shapes(
    match: AnyMatch, start: AnyNode, played: Sequence[Any], better: Sequence[Any]
) -> list[Shape]:
    """Where two parts differ: the better in green, and the one played in red."""
    view = match.game.view
    green, red = (view.cells_of(start.position, moves) for moves in (better, played))
    return [Shape(c, "red") for c in red if c not in green] + [Shape(c, "green") for c in green]
