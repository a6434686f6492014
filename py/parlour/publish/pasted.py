"""Reading back whatever Parlour gives a writer: a block, a snippet, a link or a record."""

import html
import re
from collections.abc import Callable, Mapping

from parlour.api import load_whole
from parlour.core.note import Legend
from parlour.core.seating import players_of
from parlour.core.text import whole_number
from parlour.match import AnyMatch
from parlour.publish import legends
from parlour.publish.block import KINDS, THEMES, Block
from parlour.records import links

_FENCED = re.compile(r"^[ \t>]*(`{3,}|~{3,}) *parlour\s*?\n(.*?)(?:^[ \t>]*\1|\Z)", re.S | re.M)
_KEYED = re.compile(rf"\s*(?:{'|'.join(Block._fields)}) *:", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?:data-parlour|src|href)=["']([^"'#]*#(?:r|record)=[^"']*)""")
_WIDTH = re.compile(r"max-width: ?(\d+)px")


def read(text: str, load: Callable[[str], AnyMatch] = load_whole) -> tuple[AnyMatch | None, Block]:
    """The record, unless a block only names its file, and the figure that was asked of it."""
    fenced = _FENCED.search(text)
    if fenced or _KEYED.match(text):
        block = Block.read(fenced[2] if fenced else text)
        return load(block.record) if block.record else None, block
    attribute = _ATTRIBUTE.search(text)
    address = links.address_in(html.unescape(attribute[1]) if attribute else text)
    if address is None:
        return load(text), Block()
    match, width = load(links.record_in(address) or ""), _WIDTH.search(text)
    block = block_in(address, match)
    if "embed" in address or block.kind == "lesson":
        # They are the figure's words, and the record's only for the journey.
        caption, alt = legends.in_tags(match)
        block = block._replace(caption=caption, alt=alt)
        legends.set_tags(match, Legend())
    return match, block._replace(width=int(width[1][:4])) if width else block


def block_in(address: Mapping[str, str], match: AnyMatch) -> Block:
    """The figure that a link or a frame's address asks of its record."""
    kind = address.get("embed") or address.get("kind") or address.get("page", "")
    kind = kind if kind in KINDS else "puzzle" if match.goal else "diagram"
    return Block(
        kind,
        at=whole_number(address.get("at", "")),
        then=address.get("then", ""),
        to=whole_number(address.get("to", "")),
        garden=address.get("garden", ""),
        seats=address.get("seats") or ",".join(players_of(match)) * (kind == "play"),
        reader=address.get("reader", ""),
        theme=address["theme"] if address.get("theme") in THEMES else "auto",
    )
