"""Moving about the tree a part at a time, which is how people think of it."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import Any

from parlour.core.note import BLANK
from parlour.core.tree import AnyNode


def part_to(node: AnyNode) -> list[AnyNode]:
    """The moves of this node's part, up to it. The root has none."""
    moves = takewhile(lambda other: other.parent and other.part == node.part, node.back())
    return list(moves)[::-1]


def start_of(node: AnyNode) -> AnyNode:
    """Where this node's part began."""
    return next((n for n in node.back() if n.part < node.part), node)


def take_back_point(node: AnyNode, seats: Collection[int]) -> AnyNode | None:
    """How far a take-back goes: to where the latest part of any of these seats began."""
    return next((start_of(n) for n in node.back() if n.parent and n.seat in seats), None)


def after(position: Any, moves: Iterable[Any]) -> Any:
    for move in moves:
        position = position.play(move)
    return position


def end_of(node: AnyNode) -> AnyNode:
    """Where this node's part ends, or its line does."""
    return next(n for n in node.onward() if not (n.position.mid_part and n.children))


def ways_on(node: AnyNode) -> list[AnyNode]:
    """The end of each part that can follow a node. The first carries its line on."""
    ends, pending = [], node.children[::-1]
    while pending:
        if (step := pending.pop()).position.mid_part and step.children:
            pending += reversed(step.children)
        else:
            ends.append(step)
    return ends


def rivals(node: AnyNode) -> list[AnyNode]:
    """The end of this node's part, among the ends of those that replace it."""
    return ways_on(start_of(node)) if node.parent else [node]


def step(node: AnyNode, forward: bool) -> AnyNode:
    """The next place worth stopping at: the end of a part, or a move with a note."""
    nodes = node.onward() if forward else node.back()
    return next((n for n in nodes if n is not node and _is_stop(n)), node)


def _is_stop(node: AnyNode) -> bool:
    return not (node.position.mid_part and node.children) or node.note != BLANK


def child_by(node: AnyNode, move: object, first: int = 0) -> AnyNode | None:
    return next((child for child in node.children[first:] if child.move == move), None)
