"""A game as one HTML file that steps through itself, with no Python and no request."""

import json
import pkgutil
import re

import htpy as h
from markupsafe import Markup

from parlour.core.diagram import check_detail, check_theme
from parlour.core.markup import FONT, icon
from parlour.core.match import AnyMatch
from parlour.core.scene import names, narrate, outcome, scene, title
from parlour.export.snippets import link

_PIECES = re.compile(r"(?=<(?:g|use|polygon|polyline|rect|text)\b)")
_STEPS = {"first": "Start", "back": "Previous move", "next": "Next move", "last": "End"}


def script() -> str:
    """The one script in every replay. A host's Content-Security-Policy may list its hash."""
    return _text("replay.js")


def replay(
    match: AnyMatch,
    at: int = 0,
    theme: str | None = None,
    base_url: str | None = None,
    detail: str | None = None,
) -> str:
    """Without a theme it follows the reader's; without a base URL it has no link to play on."""
    check_theme(theme or "light")
    check_detail(match, detail)
    look, called, end = match.game.look, names(match), len(match.played)

    # Frames repeat most of each other, so each piece of markup is stored once, by number.
    pieces: dict[str, int] = {}
    frames = []
    for ply in range(end + 1):
        shown = scene(match, ply)
        picture = look.picture(shown, detail)
        said = narrate(match, range(ply - 1, ply), called) if ply else "The start."
        frames.append(
            {
                "box": f"0 0 {picture.width} {picture.height}",
                "art": [pieces.setdefault(p, len(pieces)) for p in _PIECES.split(picture.body)],
                "said": said + (f" {outcome(match, called)}" if shown.winners else ""),
                "comment": shown.note.text,
            }
        )
    opening, first = look.picture(scene(match, at), detail), frames[at]
    data = json.dumps({"pieces": list(pieces), "frames": frames}, separators=(",", ":"))

    board = h.svg(
        "#board",
        viewBox=str(first["box"]),
        role="img",
        aria_label=match.tags.get("Alt") or f"The {match.game.name} board",
        font_family=FONT,
        data_played=at,
    )
    moves = (
        h.li[(h.button(type="button", data_ply=ply + 1)[_move(match, ply)] for ply in turn)]
        for turn in match.turns()
    )
    caption = match.tags.get("Caption")
    return str(
        h.html(lang="en", data_theme=theme)[
            h.head[
                h.meta(charset="utf-8"),
                h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                h.title[title(match)],
                h.style[Markup(_text("replay.css"))],
            ],
            h.body[
                h.main[
                    h.h1[title(match)],
                    h.svg(".defs", aria_hidden="true")[h.defs[look.defs]],
                    h.figure[board[opening.body], caption and h.figcaption[caption]],
                    h.div(".side")[
                        h.div(".steps")[
                            (
                                h.button(id=step, type="button", aria_label=name)[icon(step)]
                                for step, name in _STEPS.items()
                            )
                        ],
                        h.div(".words", aria_live="polite", tabindex=0)[
                            h.p("#said")[str(first["said"])],
                            h.p("#comment")[str(first["comment"])],
                        ],
                        h.ol("#moves", aria_label="Moves")[moves],
                        h.footer[
                            base_url is not None
                            and h.a("#play", href=link(match, base_url, at=at), target="_blank")[
                                "Play on from here"
                            ],
                            h.span[f"{look.credit}. Shown by Parlour, which is unofficial."],
                        ],
                    ],
                ],
                h.script("#game", type="application/json")[Markup(data.replace("<", "\\u003c"))],
                h.script[Markup(script())],
            ],
        ]
    )


def _move(match: AnyMatch, ply: int) -> str:
    note = match.notes.get(ply + 1)
    return f"{match.played[ply]}{note.glyph if note else ''}"


def _text(name: str) -> str:
    return (pkgutil.get_data(__package__, name) or b"").decode()
