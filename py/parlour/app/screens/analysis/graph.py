"""The graph of a review. A slider lies over it, for a finger and a keyboard alike."""

import math
from collections.abc import Mapping

import htpy as h

from parlour.core import language
from parlour.core.language import tr
from parlour.core.tree import AnyNode
from parlour.drawing.shapes import Point, points
from parlour.drawing.view import AnyView
from parlour.drawing.words import number

WIDTH, HEIGHT, MARGIN = 320, 110, 8


def graph(
    view: AnyView,
    label: str,
    values: Mapping[int, float],
    marked: Mapping[int, bool],
    shown: AnyNode,
    end: int,
) -> h.Node:
    """`values` are by ply. Each costly part is `marked` as this seat's own, or not."""
    chance, ply = view.value_is_chance, shown.ply
    low, high = 0, 1
    if not chance:
        low = 5 * math.floor(min(values.values(), default=0) / 5 - 0.2)
        high = 5 * math.ceil(max(values.values(), default=0) / 5 + 0.2)

    def place(at: int, value: float) -> Point:
        across, up = at / max(1, end), (value - low) / (high - low)
        return MARGIN + across * (WIDTH - 2 * MARGIN), HEIGHT - MARGIN - up * (HEIGHT - 2 * MARGIN)

    line = [place(*item) for item in values.items()]
    ground = [(line[-1][0], HEIGHT), (line[0][0], HEIGHT)] if line else []
    here = next((values[at] for at in reversed(list(values)) if at <= ply), None)
    worth = "" if here is None else view.value_text(here)
    x, scale = place(ply, low)[0], ".0%" if chance else ""
    dots = ((*place(at, values[at]), own) for at, own in marked.items() if at in values)
    return h.figure(".graph")[
        h.figcaption[h.span[label], h.b[worth]],
        h.div[
            h.svg(viewBox=f"0 0 {WIDTH} {HEIGHT}", aria_hidden="true")[
                h.polygon(".area", points=points([*line, *ground])),
                h.path(".middle", d=f"M0 {HEIGHT / 2}H{WIDTH}"),
                h.polyline(".line", points=points(line)),
                h.path(".cursor", d=f"M{x:.1f} 0V{HEIGHT}"),
                (
                    h.circle(class_={"own": own}, cx=f"{x:.1f}", cy=f"{y:.1f}", r=4)
                    for x, y, own in dots
                ),
                h.text(x=4, y=12)[language.number(high, scale)],
                h.text(x=4, y=HEIGHT - 4)[language.number(low, scale)],
            ],
            h.input(
                "#field-graph",
                {"type": "range", "min": 0, "max": end, "value": ply},
                data_field="graph",
                # Translators: {graph} is a graph's heading, such as "Your win chance".
                aria_label=tr("{graph}, by move", graph=label),
                aria_valuetext=f"{number(view, shown)} {worth}",
            ),
        ],
    ]
