"""The moves as buttons, and the four that step through them."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.app.play.controller import Controller
from parlour.app.screens.base.controls import action
from parlour.core.language import msg, msgc, tr, worded
from parlour.core.parts import end_of
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined, render
from parlour.drawing.move_tree import MoveTree

_STEP_NAMES = {
    "first": msgc("a button: go to the start of a game", "Start"),
    "back": msg("Previous move"),
    "next": msg("Next move"),
    "last": msgc("a button: go to the last move", "Latest"),
}
_TURNS_LISTED = 150
"""On each side of the one shown. A record may have thousands."""


def move_list(
    board: Controller,
    notation: bool,
    *,
    steps: bool = True,
    start: int = 0,
    flag: Callable[[AnyNode], str] = lambda node: "",
    aside: Callable[[AnyNode], str] = lambda node: "",
) -> Markup:
    """A button calls `do_goto` with its node's place in a walk: on the main line, its ply.

    Tab stops only at the one shown; the arrow keys step from there. The first `start` moves
    are left out.
    """
    tree, shown = board.match.tree, end_of(board.node)
    index = {node: number for number, node in enumerate(tree.root.walk())}
    entry = shown if shown.ply > start or not shown.children else end_of(shown.children[0])

    def attributes(node: AnyNode) -> str:
        stop = f'tabindex="{0 if node is entry else -1}"' + ' aria-current="true"' * (node is shown)
        return f'id="node-{index[node]}" data-do="goto:{index[node]}" {stop}'

    turn = tree.last_on_main(shown).turn
    nodes = [node for node in tree.main[start + 1 :] if abs(node.turn - turn) <= _TURNS_LISTED]
    listing = MoveTree(board.match.game.view, board.names, attributes, notation, flag, aside)
    opening = tree.root.note.words or tr("The moves will be listed here.")
    return render(
        h.section(".moves", aria_label=tr("Moves"))[
            h.div("#moves")[listing.rows(nodes)] if nodes else h.p(".muted")[opening],
            steps and h.div(".stepper")[stepper(board.node, start)],
        ]
    )


def stepper(node: AnyNode, start: int = 0) -> Markup:
    return _stepper(node.ply > start, bool(node.children))


@worded
@lru_cache(maxsize=4)
def _stepper(earlier: bool, later: bool) -> Markup:
    return joined(
        action(f"step:{step}", "", step, name=tr(name), enabled=earlier if n < 2 else later)
        for n, (step, name) in enumerate(_STEP_NAMES.items())
    )
