"""Putting a scanned record to a game's rules."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from parlour.core.base_match import AnyBaseMatch, end_by_tag
from parlour.core.errors import BadOption, Error, about, about_line, on_line
from parlour.core.language import msg
from parlour.core.note import Note
from parlour.core.rules import AnyRules
from parlour.core.tags import known_name
from parlour.core.text import brief
from parlour.core.tree import AnyNode
from parlour.records.scanner import Bracket, Record, WrittenMove
from parlour.records.turn_numbers import check_semicolons

B = TypeVar("B", bound=AnyBaseMatch)


def start(kind: type[B], game: AnyRules, written: Record) -> B:
    """The game that the tags describe, before its first move."""
    names = {name: known_name(name, game.rule_tags) or name for name in written.tags}
    try:
        return kind(game, {names[n]: v for n, v in written.tags.items() if names[n] != "Ended"})
    except BadOption as error:
        lines = [line for name, line in written.tag_lines.items() if names[name] == error.tag]
        if lines:
            raise BadOption(on_line(lines[-1], error.message), error.tag) from None
        raise


def play(match: AnyBaseMatch, written: Record) -> list[str]:
    """Add the moves, the notes and the ending. Gives the reason for each side line not taken."""
    reader = _Reader(match, written)
    root, (opening, *entries) = match.tree.root, written.entries
    nodes = [root, *reader.play(root, entries)]
    # A stack of generators does what recursion would, to any depth.
    work = [reader.annotate(nodes, [opening._replace(glyphs=[]), *entries])]
    while work:
        if inner := next(work[-1], None):
            work.append(inner)
        else:
            work.pop()
    for name, value in written.tags.items():
        if known_name(name) == "Ended":
            end_by_tag(match, value)
    return reader.warnings


class _Reader:
    """A line is played to its end before its brackets are, so it has first call on the limit."""

    def __init__(self, match: AnyBaseMatch, written: Record) -> None:
        self.match, self.written = match, written
        self.warnings: list[str] = []

    def play(self, parent: AnyNode, entries: Sequence[WrittenMove]) -> list[AnyNode]:
        """All of these moves, or none."""
        nodes = [parent]
        try:
            for entry in entries:
                nodes.append(self.add(nodes[-1], entry))
            check_semicolons(nodes[1:], entries)
        except Error:
            if len(nodes) > 1:
                self.match.tree.cut(nodes[1])
            raise
        return nodes[1:]

    def add(self, parent: AnyNode, entry: WrittenMove) -> AnyNode:
        try:
            return self.match.tree.add(parent, self.match.read(entry.typed))
        except Error:
            move = brief(entry.typed)
            if entry.semicolon == "odd":
                # Translators: A colon follows, and then what is wrong with the move.
                move = msg("{move}, after the semicolon", move=move)
            with about_line(entry.line), about(move):
                raise

    def annotate(self, nodes: Sequence[AnyNode], entries: Sequence[WrittenMove]) -> Iterator[Any]:
        """Give each node its note. Yields the same work for each side line, as it is added."""
        for node, entry in zip(nodes, entries, strict=True):
            comments = []
            for remark in entry.remarks:
                if isinstance(remark, str):
                    comments.append(remark)
                elif side_line := self.side_line(node, remark):
                    yield side_line
                else:
                    comments.append(self.written.words(remark.start, remark.end))
            if comments or entry.glyphs:
                with about_line(entry.line):
                    note = Note.read(" ".join(comment.strip() for comment in comments))
                    note.check(self.match.cells)
                node.note = note._replace(glyph="".join(entry.glyphs))

    def side_line(self, replaced: AnyNode, bracket: Bracket) -> Iterator[Any] | None:
        lead, *entries = bracket.entries
        if not (replaced.parent and entries):
            return None
        try:
            if bracket.faults:
                raise Error(bracket.faults[0])
            nodes = self.play(replaced.parent, entries)
        except Error as error:
            if not entries[0].typed.isalpha():  # A bracket that opens with a word is only prose.
                self.warnings.append(
                    # Translators: {cause} says why a move in a record's brackets was refused.
                    msg("{cause}, so its side line is kept as a comment", cause=error.message)
                )
            return None
        entries[0].remarks[:0], entries[0].glyphs[:0] = lead.remarks, lead.glyphs
        return self.annotate(nodes, entries)
