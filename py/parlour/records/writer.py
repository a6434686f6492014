"""Writing a record."""

import re
from collections.abc import Iterator

from parlour.core.base_match import AnyBaseMatch
from parlour.core.note import BLANK, Note, clean
from parlour.core.tree import AnyNode
from parlour.records.limits import FORMAT, check_size

LINE_WIDTH = 80

_IN_TAG = re.compile(r'[\\"]')
_IN_COMMENT = re.compile(r"[\\{}]")


def write(match: AnyBaseMatch) -> str:
    """Tags, then one numbered row for each turn."""
    head = [tag_line(name, value) for name, value in _tags(match)]
    body, turn = _comment(_note(match, match.tree.root)), 0
    for node in match.tree.main[1:]:
        first, *rest = _move(match, node) + side_lines(match, node)
        if node.turn == turn:
            rest.insert(0, first)
        else:
            turn = node.turn
            body.append(f"{turn}. {first}")
        for word in rest:
            if len(body[-1]) + len(word) >= LINE_WIDTH:
                body.append("  ")
            body[-1] += " " + word
    text = "\n".join([*head, "", *body] if body else head) + "\n"
    check_size(len(text.encode()))
    return text


def tag_line(name: str, value: str) -> str:
    return f'[{name} "{_escape(value, _IN_TAG)}"]'


def _tags(match: AnyBaseMatch) -> Iterator[tuple[str, str]]:
    yield from (("Game", match.game.name), ("Format", str(FORMAT)))
    yield from match.rule_tags.items()
    yield from match.tags.items()
    if match.resigned or match.draw_agreed:
        yield "Ended", f"resign {match.resigned}" if match.resigned else "draw"


def side_lines(match: AnyBaseMatch, replaced: AnyNode) -> list[str]:
    """The words of the bracketed lines that follow a move, however deeply they nest."""
    words: list[str] = []
    pending = [(first, True) for first in reversed(replaced.alternatives)]
    closing: list[int] = []  # For each open bracket, how much was pending when it opened.
    while pending:
        node, opens = pending.pop()
        number = f"{node.turn}. " if node.opens_turn else f"{node.turn}... " * opens
        first, *rest = _move(match, node)
        words += ["(" * opens + number + first, *rest]
        closing += [len(pending)] * opens
        pending += [(following, False) for following in node.children[:1]]
        pending += [(other, True) for other in reversed(node.alternatives)]
        closed = 0
        while closing and closing[-1] == len(pending):
            closing.pop()
            closed += 1
        words[-1] += ")" * closed
    return words


def _note(match: AnyBaseMatch, node: AnyNode) -> Note:
    return BLANK if node.note is BLANK else clean(node.note, match.cells)


def _move(match: AnyBaseMatch, node: AnyNode) -> list[str]:
    note = _note(match, node)
    return [f"{node.move}{note.glyph}", *_comment(note)]


def _comment(note: Note) -> list[str]:
    comment = note is not BLANK and note.comment()
    return ["{" + _escape(comment, _IN_COMMENT) + "}"] if comment else []


def _escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(r"\\\g<0>", text)
