"""Setting up an EVL position by taps."""

from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from parlour.core.language import msg, said, tr, trc
from parlour.drawing.markup import joined
from parlour.drawing.scene import Scene
from parlour.drawing.widgets import button, hit, layered_board
from parlour.evl.rules import notation
from parlour.evl.rules.board import CELLS, PENTAGONS
from parlour.evl.rules.position import SIDE_NAMES, SIDES, WALL, Position, other
from parlour.evl.view import drawing, html, words
from parlour.evl.view.geometry import heptagons, pentagons


@dataclass(frozen=True)
class BoardEditor:
    position: Position
    brush: str = "b"
    """The side that a tap adds, or "." to take away."""
    refusal: str = ""

    def tags(self) -> dict[str, str]:
        return notation.write_tags(self.position)

    def tap(self, target: str) -> Self:
        position = self.position
        if target.startswith("brush:"):
            return replace(self, brush=target[-1], refusal="")
        if target == "side":
            position = position._replace(side=other(position.side))
        elif target == "clear":
            position = Position(position.setup)
        elif target in PENTAGONS:
            n, owners = PENTAGONS.index(target), position.pentagons
            owner = "." if owners[n] == self.brush else self.brush
            position = position._replace(pentagons=owners[:n] + owner + owners[n + 1 :])
        elif target in CELLS:
            n, stacks = CELLS.index(target), position.stacks
            stack = stacks[n][:-1] if self.brush == "." else stacks[n] + self.brush
            if len(stack) > WALL:
                return replace(
                    self,
                    refusal=msg(
                        "{cell} is {height} high, and no stack is higher.", cell=target, height=WALL
                    ),
                )
            position = position._replace(stacks=(*stacks[:n], stack, *stacks[n + 1 :]))
        return replace(self, position=position, refusal="")

    def view(self) -> h.Node:
        position, corners = self.position, self.position.setup.corners
        picture = drawing.board(Scene(position, ()))
        contents = [
            *map(words.stack, position.stacks),
            *map(_pentagon, position.pentagons),
        ]
        shapes = (*heptagons(corners), *pentagons(corners))
        cells = joined(
            hit(name, name, f"{name}, {content}", shape.outline, name == "d2")
            for name, content, shape in zip((*CELLS, *PENTAGONS), contents, shapes, strict=True)
        )
        return h.div(".editor")[
            h.div(".palette", role="group", aria_label=tr("What a tap puts down"))[
                (
                    button(f"brush:{s}", tr(SIDE_NAMES[s]), html.piece(s), pressed=self.brush == s)
                    for s in SIDES
                ),
                button("brush:.", tr("Remove"), "minus", pressed=self.brush == "."),
            ],
            layered_board(picture, cells, tr("The position")),
            h.p(".muted", role="status")[
                said(self.refusal)
                or tr("Tap a heptagon to stack a piece, or a pentagon to colour it.")
            ],
            h.div(".row")[
                button("side", words.to_move(position), "exchange"),
                button("clear", trc("a button: empty the board", "Clear"), "bin"),
            ],
        ]


def _pentagon(owner: str) -> str:
    return (
        tr("pentagon, {side}", side=SIDE_NAMES[owner])
        if owner in SIDE_NAMES
        else tr("pentagon, free")
    )
