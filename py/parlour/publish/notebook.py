"""What a notebook shows of a position, a node and a match."""

from typing import Any

import htpy as h
from markupsafe import Markup

from parlour import games
from parlour.core.language import tr, trc
from parlour.core.tree import AnyNode, Tree
from parlour.drawing.markup import render
from parlour.match import AnyMatch, Match
from parlour.publish.replay import replay


def position_svg(position: Any) -> str:
    return _starting_at(position).svg()


def node_svg(node: AnyNode) -> str:
    """With its last move, and the arrows and marks of its note."""
    *_, root = node.back()
    match = _starting_at(root.position)
    match.tree.root.note = root.note
    return match.line_to(node).svg()


def match_html(match: AnyMatch) -> str:
    """Its picture, and folded under that its replay. The frame keeps its script to itself."""
    if not match.end.parent:
        return match.svg()
    frame = h.iframe(
        srcdoc=str(replay(match.checked(), match.tree.root)),
        sandbox="allow-scripts",
        title=tr("A replay of the game"),
        style="width:100%;height:44rem;border:0",
    )
    return str(
        render(
            h.div[
                Markup(match.svg()), h.details[h.summary[trc("a kind of figure", "Replay")], frame]
            ]
        )
    )


def _starting_at(position: Any) -> AnyMatch:
    game = games.find(type(position).__module__.split(".")[1])
    match = Match(game, game.tags_at(position))
    match.tree = Tree(position, game.repeats_to_draw)
    return match
