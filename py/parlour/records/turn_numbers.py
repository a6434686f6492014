"""A semicolon with moves after it may separate them, or open a comment. The numbers tell which."""

from collections.abc import Sequence

from parlour.core.errors import BadRecord, on_line
from parlour.core.language import msg
from parlour.core.text import brief
from parlour.core.tree import AnyNode
from parlour.records.scanner import WrittenMove


def check_semicolons(nodes: Sequence[AnyNode], entries: Sequence[WrittenMove]) -> None:
    """Refuse a line in which such moves upset the numbering, or look odd and have no support."""
    doubted: WrittenMove | None = None
    in_step = True
    for node, entry in zip(nodes, entries, strict=True):
        if entry.number:
            turn, dots, _ = entry.number.partition("..")
            fits = turn.rstrip(".):") == str(node.turn) and (node.opens_turn or bool(dots))
            # A list in Markdown may number every row 1.
            if doubted and not fits and (doubted.semicolon == "odd" or (in_step and turn != "1.")):
                raise _question(doubted)
            doubted, in_step = None, fits
        if entry.semicolon and not doubted:
            doubted = entry._replace(semicolon="usual") if entry.number and in_step else entry
    if doubted and doubted.semicolon == "odd":
        raise _question(doubted)


def _question(entry: WrittenMove) -> BadRecord:
    # Translators: The doubled braces show as single ones, round a word to translate.
    question = msg(
        "is {move}, after the semicolon, a move or a comment? "
        "Put a comment in {{braces}}, or take the semicolon out",
        move=brief(entry.typed),
    )
    return BadRecord(on_line(entry.line, question))
