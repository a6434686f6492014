"""The progress page's two pictures."""

import math
from collections.abc import Mapping, Sequence

import htpy as h

from parlour.core.language import tr
from parlour.drawing.shapes import points

WIDTH, HEIGHT, MARGIN = 320, 120, 10
LABELS = 42
"""The room on the right for the names of levels."""
LABEL_HEIGHT = 13


def rating_chart(
    values: Sequence[float], levels: Mapping[float, float], ends: Sequence[str]
) -> h.Node:
    """A step for each game, over a line for each level nearby. `ends` are the outer dates."""
    low, high = min(values) - 60, max(values) + 60

    def height(value: float) -> float:
        return round(HEIGHT - MARGIN - (value - low) / (high - low) * (HEIGHT - 2 * MARGIN), 1)

    step, stride = (WIDTH - LABELS - 2 * MARGIN) / (len(values) - 1), math.ceil(len(values) / WIDTH)
    places = [*range(0, len(values) - 1, stride), len(values) - 1]
    line = [(MARGIN + n * step, height(values[n])) for n in places]
    rungs: dict[float, float] = {}
    for level in sorted(levels, key=lambda level: level % 1):  # Whole levels have first claim.
        y = height(levels[level])
        if low <= levels[level] <= high and all(abs(y - o) > LABEL_HEIGHT for o in rungs.values()):
            rungs[level] = y
    said = tr(
        "The rating went from {first} to {last}. Its peak was {peak}.",
        first=round(values[0]),
        last=round(values[-1]),
        peak=round(max(values)),
    )
    return h.figure(".chart")[
        h.svg(viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=said)[
            (
                [
                    h.path(".rung", d=f"M0 {y}H{WIDTH - LABELS - MARGIN / 2}"),
                    h.text(x=WIDTH - LABELS - 2, y=f"{y + 3:.1f}")[
                        tr("Level {level:g}", level=level)
                    ],
                ]
                for level, y in rungs.items()
            ),
            h.polyline(points=points(line)),
            h.circle(cx=f"{line[-1][0]:.1f}", cy=f"{line[-1][1]}", r=4),
        ],
        h.figcaption[(h.span[date] for date in dict.fromkeys(ends))],
    ]


def accuracy_bars(games: Sequence[tuple[int, str, str]]) -> h.Node:
    """Each has its accuracy, its date, and the address of its review if the game is still here."""

    def bar(accuracy: int, date: str, address: str) -> h.Node:
        parts = [h.small[accuracy], h.i(style=f"height:{min(100, max(2, accuracy))}%")]
        said = tr("{accuracy:.0%} on {date}", accuracy=accuracy / 100, date=date)
        if address:
            return h.li[h.a(href=address, aria_label=said, title=said)[parts]]
        return h.li[h.span(role="img", aria_label=said, title=said)[parts]]

    return h.ol(".bars")[(bar(*game) for game in games)]
