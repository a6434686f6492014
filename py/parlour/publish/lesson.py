"""A record read as a lesson: what is asked, which answers are right, and what is said of each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from parlour.core import editing, parts
from parlour.core.errors import BadOption, BadRecord
from parlour.core.language import msg
from parlour.core.note import BLANK, Shape
from parlour.core.text import brief, listed, one_line, plain, whole_number
from parlour.core.tree import AnyNode
from parlour.match import AnyMatch
from parlour.publish.clip import bad_end


class Said(NamedTuple):
    """Comments, with their drawings."""

    words: str = ""
    shapes: tuple[Shape, ...] = ()


class Step(NamedTuple):
    """Where the reader is to move, or where the lesson ends."""

    node: AnyNode
    task: Said

    @property
    def is_end(self) -> bool:
        return not self.node.children


class Right(NamedTuple):
    end: AnyNode
    """Of the reader's part."""
    praise: Said
    replies: Sequence[AnyNode]
    next: Step


class Mistake(NamedTuple):
    why: Said = Said()
    line: Sequence[AnyNode] = ()
    """The foreseen part and what would follow it, if anything is written to."""


class Script:
    """`match` is a copy that has the lesson as its main line, and no line that it cannot reach."""

    def __init__(
        self, source: AnyMatch, start: AnyNode, to: int | None = None, reader: str = ""
    ) -> None:
        self.match = match = source.at(source.end.ply)
        self.start = start = match.tree.root.follow(start.path)
        editing.promote(match, start, fully=True)
        match.resigned, match.draw_agreed = None, False
        self.readers = seats_in(reader, match) or [start.to_move or start.seat]
        levels = {seat: match.tags.pop(f"Bot{seat}", "") for seat in match.seats}
        self.bots = {s: f"bot{n}" for s, n in levels.items() if n and s not in self.readers}
        """Those that the record names, to play on against. Until then the script moves."""
        self._trim(to)
        self._end_parts()
        if self.first.is_end:
            raise BadRecord(_no_move(self))
        for step in self.steps():
            self._check_whole(step)

    @property
    def first(self) -> Step:
        lead = [self.start, *self._replies(self.start)]
        praised = self.start.parent and self.start.seat in self.readers and self.start.note.task
        return _step(lead[-1], lead[1:] if praised else lead, lead)

    def judge(self, step: Step, tried: Sequence[AnyNode]) -> Right | Mistake:
        """A whole part, by what it leaves. A mistake that stops short fits all that begin so."""
        left, seat = self.match.game.left_by, step.node.to_move or 1
        ends, result = parts.ways_on(step.node), left(tried[-1].position, seat)
        alike = [e for e in ends if not e.position.mid_part and left(e.position, seat) == result]
        if right := next((end for end in alike if is_right(step.node, end)), None):
            return self.right(step, right)
        moves = [node.move for node in tried]
        begun = (
            end
            for end in ends
            if [node.move for node in _since(step.node, end)] == moves[: end.ply - step.node.ply]
        )
        if not (end := next(iter(alike), None) or next(begun, None)):
            return Mistake()
        own, sequel = own_moves(step.node, end), list(end.onward())[1:]
        why = said(own) if said(own).words else said(own)._replace(words=said(sequel).words)
        return Mistake(why, [*own, *sequel] if sequel else ())

    def right(self, step: Step, end: AnyNode | None = None) -> Right:
        """What follows the right answer that ends at a node: by default, the script's own."""
        end = end or parts.end_of(step.node.children[0])
        own, replies = _since(step.node, end), self._replies(end)
        praise, told = [node for node in own if said([node]) != Said()], replies
        if end.children and not replies and not any(node.note.task for node in own):
            praise, told = praise[:-1], praise[-1:]  # One comment is both, and is shown once.
        way = [*own, *replies]
        return Right(end, said(praise), replies, _step(way[-1], told, way))

    def rights(self, step: Step) -> list[Right]:
        ends = parts.ways_on(step.node)
        return [self.right(step, end) for end in ends if is_right(step.node, end)]

    def mistakes(self, step: Step) -> Iterator[Said]:
        """What is said at once of each that is foreseen."""
        ends = (end for end in parts.ways_on(step.node) if not is_right(step.node, end))
        return (said(own_moves(step.node, end)) for end in ends)

    def steps(self) -> Iterator[Step]:
        """All that a reader can come to, the endings too."""
        pending = [self.first]
        while pending:
            yield (step := pending.pop())
            pending += [right.next for right in self.rights(step)]

    def steps_left(self, step: Step) -> int:
        """With this one, by the script's own answers."""
        ahead = list(step.node.onward())[1:]
        return len({node.part for node in ahead if node.seat in self.readers})

    def _replies(self, node: AnyNode) -> list[AnyNode]:
        following = node.children[0].onward() if node.children else ()
        return list(takewhile(lambda reply: reply.seat not in self.readers, following))

    def _trim(self, to: int | None) -> None:
        """A `to` in the middle of a part takes in the rest of it."""
        tree, first, last = self.match.tree, self.start.ply, self.match.end.ply
        if to is not None and not first <= to <= last:
            raise bad_end(first, last)
        unwanted = [] if to is None else list(parts.end_of(tree.main[to]).children)
        for node in tree.main[:first]:
            node.note = BLANK
            unwanted += node.children[1:]
        for node in unwanted:
            tree.cut(node)

    def _end_parts(self) -> None:
        """A line may leave out a last move that changes nothing, such as Evenglow's `done`."""
        left = self.match.game.left_by
        for node in [n for n in self.start.walk() if n.position.mid_part and not n.children]:
            position, seat = node.position, node.seat
            for move in position.legal_moves():
                after = position.play(move)
                if left(after, seat) != left(position, seat):
                    break
                if not after.mid_part and node is not self.start:
                    self.match.tree.add(node, move)
                    break

    def _check_whole(self, step: Step) -> None:
        for end in parts.ways_on(step.node):
            if end.position.mid_part and is_right(step.node, end):
                raise BadRecord(
                    msg(
                        "the right answer in turn {n} stops at {move}: "
                        "the reader’s whole turn is judged, so play it to its end",
                        n=end.turn,
                        move=str(end.move),
                    )
                )


def seats_in(reader: str, match: AnyMatch) -> list[int]:
    """From text such as "1 2"."""
    seats = [whole_number(word) or 0 for word in plain(reader).replace(",", " ").split()]
    if not set(seats) <= set(match.seats):
        known = listed(map(str, match.seats))
        raise BadOption(
            # Translators: "reader" is a block's key, and stays as it is.
            msg(
                'reader must name seats of this game ({seats}), not "{text}"',
                seats=known,
                text=brief(reader),
            )
        )
    return sorted(set(seats))


def own_moves(start: AnyNode, end: AnyNode) -> list[AnyNode]:
    """Those of a part that it does not share with the line that it leaves."""
    nodes = _since(start, end)
    forks = [n for n, node in enumerate(nodes) if _is_fork(node)]
    return nodes[forks[-1] :] if forks else nodes


def is_right(start: AnyNode, end: AnyNode) -> bool:
    """The part carries its line on, or has a `!`, `!!` or `!?` of its own."""
    own = own_moves(start, end)
    return not _is_fork(own[0]) or any(node.note.glyph.startswith("!") for node in own)


def said(nodes: Sequence[AnyNode]) -> Said:
    return Said(_joined(node.note.words for node in nodes), _shapes(nodes))


def _is_fork(node: AnyNode) -> bool:
    return node.parent is not None and node.parent.children[0] is not node


def _since(start: AnyNode, end: AnyNode) -> list[AnyNode]:
    return list(takewhile(lambda node: node is not start, end.back()))[::-1]


def _step(node: AnyNode, told: Sequence[AnyNode], way: Sequence[AnyNode]) -> Step:
    """The comments of `told`, and then the last `[%task …]` on the `way` here."""
    asking = [earlier for earlier in way if earlier.note.task and node.children][-1:]
    words = _joined([said(told).words, *(earlier.note.task for earlier in asking)])
    return Step(node, Said(words, _shapes([*told, *asking])))


def _joined(texts: Iterable[str]) -> str:
    return one_line("\n".join(texts))


def _shapes(nodes: Iterable[AnyNode]) -> tuple[Shape, ...]:
    return tuple(dict.fromkeys(shape for node in nodes for shape in node.note.shapes))


def _no_move(script: Script) -> str:
    if script.start.to_move is None:
        return msg(
            "a lesson needs a move for the reader, and the game is over where this one starts"
        )
    if not script.start.children:
        return msg("a lesson needs a move for the reader, and this one has no move after its start")
    seat = listed(map(str, script.readers), "or")
    return msg(
        "a lesson needs a move for the reader, and seat {seat} has none in this one", seat=seat
    )
