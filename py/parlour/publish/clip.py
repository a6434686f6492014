"""The stretch of a game that a replay with `to` shows, as a file and in a frame alike."""

from typing import NamedTuple

from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch


class Clip(NamedTuple):
    match: AnyMatch
    node: AnyNode
    """Where it opens."""
    start: int
    """The moves of the main line that come before it."""


def clip(match: AnyMatch, node: AnyNode, at: int, to: int) -> Clip:
    """The main line and the node's own stop after `to` moves. No side line leaves before `at`."""
    last = max(step.ply for step in node.onward())
    if not node.ply <= to <= last:
        raise bad_end(node.ply, last)
    start, short = min(at, match.tree.last_on_main(node).ply), match.at(min(to, match.end.ply))
    node = short.tree.root.follow(node.path)
    beyond = [child for step in node.onward() if step.ply == to for child in step.children]
    earlier = [child for step in short.tree.main[:start] for child in step.children[1:]]
    for unwanted in (*beyond, *earlier):
        short.tree.cut(unwanted)
    return Clip(short, node, start)


def bad_end(first: int, last: int) -> BadOption:
    return BadOption(
        # Translators: the first "to" is a block's key, and stays as it is.
        msg("to: it must be from {first} to {last}, the number of moves", first=first, last=last)
    )
