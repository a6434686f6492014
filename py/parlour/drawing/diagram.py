"""A position as an SVG that stands alone, or beside any number of others in one page."""

import re
import textwrap
import zlib
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from parlour.core.base_match import AnyBaseMatch
from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.note import BLANK, Legend, Note, clean, drawable
from parlour.core.text import brief, listed, one_line
from parlour.core.tree import AnyNode
from parlour.drawing.markup import render
from parlour.drawing.picture import Picture
from parlour.drawing.scene import scene
from parlour.drawing.shapes import FONT, label, text_width
from parlour.drawing.view import AnyView
from parlour.drawing.words import names, players

THEMES = {"light": ("#faf5ea", "#2b2118"), "dark": ("#1d1a21", "#f1e9dc")}
"""Paper and ink. "auto" follows the reader's system, and "inherit" the page that it is inside."""
_FOLLOWING = (
    f"@media (prefers-color-scheme:dark){{svg:root{{color:{THEMES['dark'][1]}}}"
    f"svg:root>.paper{{fill:{THEMES['dark'][0]}}}}}"
)
WIDTH = 640
CAPTION_EMS = 30

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ID = re.compile(r'(id="|href="#|="url\(#)pl-')
_GRADIENT = re.compile(r'Gradient id="([\w-]+)"[^>]*><stop [^>]*><stop [^>]*color="(#\w+)"/>')
"""One that is opaque, with the colour of its second stop."""


class Diagram(NamedTuple):
    svg: str
    alt: str
    width: int
    height: int


def diagram(
    view: AnyView,
    match: AnyBaseMatch,
    drawn: Note = BLANK,
    seat: int | None = None,
    theme: str = "light",
    detail: str | None = None,
    width: int = WIDTH,
    captioned: bool = True,
    salt: str = "",
) -> Diagram:
    shown = scene(match, match.end, names(view, players(match)), seat)
    note = clean(match.end.note, match.cells).with_drawings(clean(drawn, match.cells))
    seat_of_detail(view, match, detail)
    picture = view.picture(shown._replace(shapes=drawable(note.shapes, match.cells)), detail)
    caption, alt = legend_of(match, match.end)
    alt = alt or view.read_out(shown, detail)
    return standalone(picture, view.defs, alt, caption * captioned, theme, width, salt)


def legend_of(match: AnyBaseMatch, node: AnyNode) -> Legend:
    """The node's own words, or else the record's."""
    return node.note.legend.over(Legend(match.tags.get("Caption", ""), match.tags.get("Alt", "")))


def check_theme(theme: str) -> None:
    if str(theme) not in (*THEMES, "auto", "inherit"):
        raise BadOption(
            # Translators: light, dark and auto are typed as they are.
            msg('theme must be light, dark or auto, not "{name}"', name=brief(str(theme)))
        )


def seat_of_detail(view: AnyView, match: AnyBaseMatch, detail: str | None) -> int | None:
    """The seat that a detail belongs to, or the reason why there is no such detail."""
    details = view.details(match.current)
    if detail is not None and not (isinstance(detail, str) and detail in details):
        kind, name = view.detail_name, brief(str(detail))
        if details:
            refusal = msg(
                'there is no {detail} "{name}": choose {choices}',
                detail=kind,
                name=name,
                choices=listed(details, "or"),
            )
        else:
            refusal = msg(
                'there is no {detail} "{name}": {game} has none',
                detail=kind,
                name=name,
                game=match.game.name,
            )
        raise BadOption(refusal)
    return details[detail].seat if detail else None


def standalone(
    picture: Picture, defs: Markup, alt: str, caption: str, theme: str, width: int, salt: str = ""
) -> Diagram:
    """Its ids come from its content and `salt`, and no style reaches out of it."""
    check_theme(theme)
    paper, ink = ("none", None) if theme == "inherit" else THEMES.get(theme, THEMES["light"])
    margin, size = picture.width // 40, picture.width // CAPTION_EMS
    lines = _wrapped(caption)
    top = picture.height + margin
    outer = picture.width + 2 * margin, top + margin + round(len(lines) * size * 1.4)
    height = round(width * outer[1] / outer[0])
    svg = render(
        h.svg(
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{-margin} {-margin} {outer[0]} {outer[1]}",
            width=width,
            height=height,
            role="img",
            aria_label=alt,
            color=ink,
            font_family=FONT,
            style="max-width:100%;height:auto",
        )[
            h.title[caption or alt],
            theme == "auto" and h.style[Markup(_FOLLOWING)],
            h.defs[defs],
            h.rect(
                ".paper",
                x=-margin,
                y=-margin,
                width=outer[0],
                height=outer[1],
                rx=margin,
                fill=paper,
            ),
            picture.body,
            (
                label(
                    line,
                    (picture.width / 2, top + size * (1.4 * n + 0.5)),
                    size,
                    "currentColor",
                    weight=400,
                )
                for n, line in enumerate(lines)
            ),
        ]
    )
    text = _NOT_XML.sub("\ufffd", str(svg))
    # A page may hold the same picture twice, and a gradient in a hidden one paints nothing.
    for gradient, colour in _GRADIENT.findall(defs):
        text = text.replace(f'="url(#{gradient})"', f'="url(#{gradient}) {colour}"')
    own = f"p{zlib.crc32((salt + text).encode()):x}-"
    # Quotation marks in anyone's words are escaped by now, so only real attributes match.
    return Diagram(_ID.sub(rf"\1{own}", text), alt, width, height)


def _wrapped(caption: str) -> list[str]:
    """The most characters to a line at which the widest line still fits."""
    for characters in range(60, 26, -3):
        lines = textwrap.wrap(one_line(caption), characters, max_lines=12, placeholder=" …")
        if all(text_width(line) <= CAPTION_EMS for line in lines):
            break
    return lines
