"""A game as one HTML file that steps through itself, with no Python and no request."""

import json
import re

import htpy as h
from markupsafe import Markup

from parlour.core import resources
from parlour.core.base_match import result_at
from parlour.core.language import msg, msgc, spoken, tag, tr
from parlour.core.parts import end_of
from parlour.core.tree import AnyNode
from parlour.drawing.diagram import check_theme, legend_of, seat_of_detail
from parlour.drawing.icons import icon
from parlour.drawing.move_tree import MoveTree
from parlour.drawing.scene import scene
from parlour.drawing.shapes import FONT
from parlour.drawing.words import names, number, outcome, players, tell
from parlour.match import AnyMatch
from parlour.publish.links import link
from parlour.titles import title

_PIECES = re.compile(r"(?=<(?:g|use|polygon|polyline|rect|text)\b)")
_STEPS = {
    "first": msgc("a button: go to the start of a game", "Start"),
    "back": msg("Previous move"),
    "next": msg("Next move"),
    "last": msgc("a button: go to the end of a game", "End"),
}


def script() -> str:
    """The one script in every replay. A host's Content-Security-Policy may list its hash."""
    return resources.read_text(__package__, "replay.js")


def replay(
    match: AnyMatch,
    opening: AnyNode,
    theme: str | None = None,
    base_url: str | None = None,
    detail: str | None = None,
    start: int = 0,
    lang: str = "",
) -> str:
    """It opens at a node of any line, and goes back as far as `start` moves.

    Without a theme it follows the reader's; without a base URL it has no link to play on.
    It is worded in the language of the moment, and its link asks for `lang`.
    """
    check_theme(theme or "light")
    view, first = match.game.view, match.node(start)
    called, heading = names(view, players(match)), title(match)
    viewer, legend = seat_of_detail(view, match, detail), legend_of(match, opening)
    at, then = match.place(opening)
    index = {node: n for n, node in enumerate(first.walk())}

    # Frames repeat most of each other, so each piece of markup is stored once, by number.
    pieces: dict[str, int] = {}
    frames = [
        {
            "art": [
                pieces.setdefault(piece, len(pieces))
                for piece in _PIECES.split(
                    view.picture(scene(match, node, called, viewer), detail).body
                )
            ],
            "said": _said(match, node, called),
            "back": index.get(node.parent or node, 0),
            "next": index[node.children[0] if node.children else node],
            "part": index[end_of(node)] if node is not first else 0,
            "move": "" if match.tree.on_main(node) else str(node.move),
            "ply": node.ply,
        }
        for node in index
    ]
    data = {"pieces": list(pieces), "frames": frames, "opening": index[opening]}

    # Without script this picture stays, so it is one that has something on it.
    still = match.end if opening is first else opening
    picture = view.picture(scene(match, still, called, viewer), detail)
    board = h.svg(
        "#board",
        viewBox=f"0 0 {picture.width} {picture.height}",
        role="img",
        aria_label=legend.alt or tr("The {game} board", game=match.game.name),
        font_family=FONT,
        data_played=still.ply,
    )
    steps = (
        h.button(id=s, type="button", aria_label=tr(name))[icon(s)] for s, name in _STEPS.items()
    )
    tree = MoveTree(view, called, lambda node: f'data-frame="{index[node]}"')
    place = {"lang": tag(lang), "at": at, "then": then or None}  # The script rewrites from `at` on.
    url = None if base_url is None else link(match, base_url, **place)
    body = [
        h.h1[legend.caption or heading],
        h.svg(".defs", aria_hidden="true")[h.defs[view.defs]],
        board[picture.body],
        h.div("#steps", hidden=True)[steps],
        h.p("#said", aria_live="polite")[_said(match, still, called)],
        h.div("#moves", role="group", aria_label=tr("Moves"), tabindex=0)[
            tree.rows(match.tree.main[start + 1 :])
        ],
        h.footer[
            url is not None and h.a("#play", href=url, target="_blank")[tr("Play on from here")],
            h.span[tr(view.credit), ". ", tr("Shown by Parlour, which is unofficial.")],
        ],
    ]
    style = resources.read_text(__package__, "replay.css") + resources.read_text(
        "parlour.drawing", "move_tree.css"
    )
    page = h.html(lang=tag(spoken().code), data_theme=theme)[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.title[heading],
            h.style[Markup(style)],
        ],
        h.body[
            h.main[body],
            h.script("#game", type="application/json")[
                Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))
            ],
            h.script[Markup(script())],
        ],
    ]
    return str(page)


def _said(match: AnyMatch, node: AnyNode, called: tuple[str, ...]) -> str:
    view, result = match.game.view, result_at(match, node)
    place = f"{number(view, node)}."
    if not match.tree.on_main(node):
        place = tr("{turn:Name} {n}, in a side line.", turn=view.turn_name, n=node.turn)
    ending = f" {outcome(result, called)}" if result else ""
    return f"{place} " * bool(node.parent) + tell(view, node, called) + ending
