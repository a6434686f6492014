"""What a drawing may show of a match."""

from typing import Any, Generic, NamedTuple

from parlour.core.base_match import AnyBaseMatch, result_at
from parlour.core.note import Shape, drawable
from parlour.core.rules import M, P
from parlour.core.tree import AnyNode


class RecentMove(NamedTuple, Generic[P, M]):
    before: P
    move: M


class Scene(NamedTuple, Generic[P, M]):
    """Everything that a drawing may show. `position` has already lost what `viewer` cannot see."""

    position: P
    names: tuple[str, ...]
    ply: int = 0
    recent: tuple[RecentMove[P, M], ...] = ()
    """Each seat's latest part, oldest first."""
    winners: tuple[int, ...] | None = None
    shapes: tuple[Shape, ...] = ()
    viewer: int | None = None
    focus: int = 1
    """The seat whose side of the table is shown large, where each seat has its own."""
    gesture: Any = None
    live: bool = False
    """The gesture takes taps; otherwise it only shows a move."""
    animate: bool = False
    previewed: bool = False
    """The last move was already on show, as a gesture, when it was played."""
    pointing: bool = False
    """A tap draws, so every cell that can be drawn on takes one."""
    resting: bool = False
    """The last part is being looked at, and the next has not been begun."""
    counting: int | None = None
    """Which of the view's `counts` an ending has got to, while it is being counted up."""
    levels: tuple[float, ...] = ()
    """Each seat's bot, or 0."""
    overlay: bool = False
    coordinates: bool = True


def scene(
    match: AnyBaseMatch, node: AnyNode, names: tuple[str, ...], viewer: int | None = None
) -> Scene[Any, Any]:
    """One node, on any line, as `viewer` may see it."""
    recent = []
    for earlier in node.back():
        if earlier.part <= max(0, node.part - node.position.seats):
            break
        recent.append(RecentMove(earlier.before.seen_by(viewer), earlier.move))
    result = result_at(match, node)
    return Scene(
        node.position.seen_by(viewer),
        names,
        node.ply,
        tuple(reversed(recent)),
        result.winners if result else None,
        drawable(node.note.shapes, match.cells),
        viewer,
        levels=tuple(match.level(seat) or 0 for seat in match.seats),
    )
