"""Changing the shape of a game's tree. An ending goes when the main line no longer leads to it."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from parlour.core.base_match import AnyBaseMatch
from parlour.core.errors import IllegalMove
from parlour.core.note import BLANK
from parlour.core.parts import child_by, end_of, part_to, start_of
from parlour.core.tree import AnyNode

M = TypeVar("M", bound=AnyBaseMatch)


def extend(
    match: AnyBaseMatch, node: AnyNode, moves: Iterable[Any], fixed: bool = False
) -> AnyNode:
    """Follow moves from a node, adding those that are new. Gives the node that they reach.

    A main line that is `fixed`, or has an ending, never grows: play goes on from its last move in
    a side line that repeats that move.
    """
    for move in moves:
        if node is match.end and node.parent and (fixed or match.resigned or match.draw_agreed):
            node.position.play(move)
            node = child_by(node.parent, node.move, first=1) or match.tree.add(
                node.parent, node.move
            )
        with _ending_checked(match):
            node = child_by(node, move) or match.tree.add(node, move)
    return node


def played_on(match: M, node: AnyNode) -> tuple[M, AnyNode]:
    """If a node goes on from an unfinished game's end, a copy in which that line is the game."""
    end, twin = match.end, next((n for n in node.back() if n.ply == match.end.ply), None)
    if not (match.to_move and twin and twin is not end and twin.parent is end.parent):
        return match, node
    if twin.move != end.move or BLANK not in (twin.note, end.note):
        return match, node
    joined = match.up_to(list(node.onward())[-1])
    kept = joined.node(end.ply)
    assert kept.parent
    joined.tree.cut(kept.parent.children[1])
    kept.note = end.note if twin.note == BLANK else twin.note
    return joined, joined.node(node.ply)


def fork_of(node: AnyNode) -> AnyNode | None:
    """The first move of the innermost side line that a node is in."""
    return next((n for n in node.back() if n.parent and n.parent.children[0] is not n), None)


def promote(match: AnyBaseMatch, node: AnyNode, fully: bool = False) -> None:
    """Swap a side line with the line that it left; or `fully`, with each up to the main line."""
    forks = [n for n in node.back() if n.parent and n.parent.children[0] is not n]
    with _ending_checked(match):
        for fork in forks:
            if fully or fork.part == forks[0].part:
                match.tree.promote(fork)


def delete(match: AnyBaseMatch, node: AnyNode) -> AnyNode:
    """Remove a node's part with all that follows it. Gives the node where it began."""
    start, part = start_of(node), part_to(end_of(node))
    shared = [n for n in part[1:] if n.parent and len(n.parent.children) > 1]
    with _ending_checked(match):
        match.tree.cut(shared[-1] if shared else part[0])
    return start


def replace(match: AnyBaseMatch, old: AnyNode, moves: Iterable[Any]) -> tuple[AnyNode, bool]:
    """Play a part in place of the one that ends at `old`, then what followed, while it is legal.

    Gives the end of the new part, and whether all that followed could be played. The old part
    stays as a side line, with its sequel if any of that could not.
    """
    ending = match.resigned, match.draw_agreed
    was_main = match.tree.on_main(old)
    new = extend(match, start_of(old), moves)
    if new is old:
        return new, True
    whole = carry(match, old, new)
    for node in part_to(new):
        match.tree.promote(node)
    for sequel in list(old.children) if whole else ():
        match.tree.cut(sequel)
    keeps_ending = not was_main or (whole and match.end.to_move)
    match.resigned, match.draw_agreed = ending if keeps_ending else (None, False)
    return new, whole


def carry(match: AnyBaseMatch, source: AnyNode, target: AnyNode) -> bool:
    """Play all that follows `source` after `target`, with its notes. False if any is illegal."""
    copies, whole = {source: target}, True
    for node in list(source.walk())[1:]:
        if node.parent not in copies:
            continue
        parent = copies[node.parent]
        with contextlib.suppress(IllegalMove):
            if parent.to_move == node.seat:
                copy = copies[node] = _counterpart(match, parent, node)
                copy.note = copy.note if node.note == BLANK else node.note
                if node is node.parent.children[0]:
                    match.tree.promote(copy)
        whole &= node in copies
    for node, copy in copies.items():
        if copy is not target and node.children and copy.position.mid_part and not copy.children:
            delete(match, copy)  # Half a part is no use to anyone.
    return whole


def _counterpart(match: AnyBaseMatch, parent: AnyNode, node: AnyNode) -> AnyNode:
    """The child of `parent` that stands for a node. Lines that start alike stay apart."""
    assert node.parent
    nth = [twin for twin in node.parent.children if twin.move == node.move].index(node)
    there = [child for child in parent.children if child.move == node.move]
    return there[nth] if nth < len(there) else match.tree.add(parent, node.move)


def make_main(match: AnyBaseMatch, moves: Iterable[Any]) -> None:
    """Have exactly these moves as the main line. Every other move stays, in a side line."""
    match.resigned, match.draw_agreed = None, False
    end = extend(match, match.tree.root, moves)
    promote(match, end, fully=True)
    if end.children and end.parent:
        match.tree.promote(twin := match.tree.add(end.parent, end.move))
        twin.note, end.note = end.note, twin.note


@contextlib.contextmanager
def _ending_checked(match: AnyBaseMatch) -> Iterator[None]:
    end = match.end
    yield
    if match.end is not end:
        match.resigned, match.draw_agreed = None, False
