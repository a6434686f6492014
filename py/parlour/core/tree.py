"""The tree of play. Nothing here recurses, since a tree may be 20,000 nodes deep."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any, Generic

from parlour.core import notebook
from parlour.core.errors import BadRecord, IllegalMove
from parlour.core.language import msg
from parlour.core.note import BLANK, Note
from parlour.core.rules import M, P

MAX_MOVES = 20_000
"""In all lines together."""
TOO_MANY_MOVES = msg("a record may have at most {most:,} moves", most=MAX_MOVES)


Path = tuple[int, ...]
"""The way to a node, as the child taken at each step. It outlasts writing and reading a record."""


class Node(Generic[P, M]):
    """A position, and the move that led to it. The root has no parent and no move."""

    __slots__ = (
        "children",
        "move",
        "note",
        "parent",
        "part",
        "ply",
        "position",
        "repeated",
        "to_move",
    )

    def __init__(
        self,
        position: P,
        parent: Node[P, M] | None = None,
        move: Any = None,
        repeated: bool = False,
    ) -> None:
        self.position, self.parent = position, parent
        self.move: M = move
        self.note: Note = BLANK
        self.children: list[Node[P, M]] = []
        """The first carries this line on. Each of the others starts a side line."""
        self.ply: int = parent.ply + 1 if parent else 0
        """How many moves lead here."""
        self.part: int = parent.part + (not parent.position.mid_part) if parent else 0
        """The number of the part that the move belongs to, from 1."""
        self.repeated = repeated
        """The position has come up often enough in this line to draw the game."""
        self.to_move: int | None = None if repeated else position.to_move

    @property
    def before(self) -> P:
        """The position in which the move was made; for the root, its own."""
        return (self.parent or self).position

    @property
    def seat(self) -> int:
        """Who made the move."""
        return (self.parent or self).to_move or 1

    @property
    def turn(self) -> int:
        """The move's number in a record. A turn is one part for each seat."""
        return (self.part - 1) // self.position.seats + 1

    @property
    def opens_turn(self) -> bool:
        return self.parent is not None and self.parent.turn != self.turn

    @property
    def alternatives(self) -> list[Node[P, M]]:
        """The side lines that replace this move, if it is the one that carries its line on."""
        siblings = self.parent.children if self.parent else []
        return siblings[1:] if siblings and siblings[0] is self else []

    @property
    def path(self) -> Path:
        return tuple(n.parent.children.index(n) for n in self.back() if n.parent)[::-1]

    def follow(self, path: Path) -> Node[P, M]:
        """As far along a path as there are nodes."""
        node = self
        for index in path:
            if index >= len(node.children):
                break
            node = node.children[index]
        return node

    def back(self) -> Iterator[Node[P, M]]:
        """This node and those before it, as far as the root."""
        node: Node[P, M] | None = self
        while node:
            yield node
            node = node.parent

    def onward(self) -> Iterator[Node[P, M]]:
        """This node and the rest of its line."""
        yield (node := self)
        while node.children:
            yield (node := node.children[0])

    def walk(self) -> Iterator[Node[P, M]]:
        """This node and all that follow from it, each after its parent and its elder siblings."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)

    def __repr__(self) -> str:
        return f"<node {self.ply}: {self.move if self.parent else 'the start'}>"

    def _repr_svg_(self) -> str:
        return notebook.shown("node_svg", self)


AnyNode = Node[Any, Any]


class Tree(Generic[P, M]):
    """Every change of shape goes through here, which keeps `main` and `size` true."""

    def __init__(self, start: P, repeats_to_draw: int | None) -> None:
        self.root: Node[P, M] = Node(start)
        self.main = [self.root]
        """The main line, by ply."""
        self.size = 0
        """How many moves all the lines have."""
        self.repeats_to_draw = repeats_to_draw
        # The line last added to, and its positions. Moving it costs only the distance moved.
        self._path, self._seen = [self.root], Counter([start] if repeats_to_draw else [])

    def add(self, parent: Node[P, M], move: M) -> Node[P, M]:
        """Play a move after any node. Where one has been played already, it starts a side line."""
        if self.size >= MAX_MOVES:
            raise BadRecord(TOO_MANY_MOVES)
        return self._attach(self.after(parent, move))

    def after(self, parent: Node[P, M], move: M) -> Node[P, M]:
        """The node that a move would lead to. Its parent is not told of it."""
        if parent.to_move is None:
            raise IllegalMove(msg("the game is over"))
        position, limit = parent.position.play(move), self.repeats_to_draw
        repeated = limit is not None and self._seen_up_to(parent)[position] + 1 >= limit
        return Node(position, parent, move, repeated)

    def cut(self, node: Node[P, M]) -> None:
        """Remove a move and all that follows it. Its first alternative takes its place."""
        assert node.parent, "the root cannot be cut"
        node.parent.children.remove(node)
        self.size -= sum(1 for _ in node.walk())
        if self.on_main(node):
            self.main[node.parent.ply :] = node.parent.onward()

    def promote(self, node: Node[P, M]) -> None:
        """Make a move the one that carries its parent's line on."""
        assert node.parent, "the root has no alternatives"
        node.parent.children.remove(node)
        node.parent.children.insert(0, node)
        if self.on_main(node.parent):
            self.main[node.parent.ply :] = node.parent.onward()

    def on_main(self, node: Node[P, M]) -> bool:
        return node.ply < len(self.main) and self.main[node.ply] is node

    def last_on_main(self, node: Node[P, M]) -> Node[P, M]:
        """Where a node's line leaves the main line; or the node itself, if it does not."""
        return next(step for step in node.back() if self.on_main(step))

    def copy_node(
        self, parent: Node[P, M], source: Node[P, M], position: P | None = None
    ) -> Node[P, M]:
        """Add a node of another tree, where the same moves lead to it, without playing it again.

        A `position` differs from the source's only in its unplayed cards.
        """
        node = self._attach(Node(position or source.position, parent, source.move, source.repeated))
        node.note = source.note
        return node

    def copy_branch(self, parent: Node[P, M], source: Node[P, M]) -> None:
        """The same, with all that follows the node."""
        copies = {source.parent: parent}
        for node in source.walk():
            copies[node] = self.copy_node(copies[node.parent], node)

    def _attach(self, node: Node[P, M]) -> Node[P, M]:
        assert node.parent
        node.parent.children.append(node)
        self.size += 1
        if node.parent is self.main[-1]:
            self.main.append(node)
        return node

    def _seen_up_to(self, node: Node[P, M]) -> Counter[P]:
        path, way = self._path, []
        for shared in node.back():
            if shared.ply < len(path) and path[shared.ply] is shared:
                break
            way.append(shared)
        while path[-1] is not shared:
            self._seen[path.pop().position] -= 1
        for step in reversed(way):
            path.append(step)
            self._seen[step.position] += 1
        return self._seen

    # `pickle` and `copy` would follow the links by recursion, so they are given a flat list.

    def __reduce__(self) -> tuple[Any, ...]:
        nodes = [(n.ply, n.position, n.move, n.repeated, n.note) for n in self.root.walk()]
        return type(self), (self.root.position, self.repeats_to_draw), nodes

    def __setstate__(self, nodes: list[tuple[int, P, M, bool, Note]]) -> None:
        latest = {0: self.root}
        for ply, position, move, repeated, note in nodes:
            if ply:
                latest[ply] = self._attach(Node(position, latest[ply - 1], move, repeated))
            latest[ply].note = note
