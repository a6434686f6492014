"""Geometry, and the SVG shapes that every game draws with."""

import math
from collections.abc import Iterable, Sequence

import htpy as h
from markupsafe import Markup

from parlour.core.note import Shape
from parlour.drawing.markup import render

Point = tuple[float, float]

FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif"
ARROW, MARK, HALO = "#0b6e99", "#d6204b", "#fffaf0"
INKS = {"blue": ARROW, "red": MARK, "green": "#157a3c", "gold": "#9a6200", "coach": "#5b3fc4"}


def at(point: Point) -> str:
    return f"translate({point[0]:.1f} {point[1]:.1f})"


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def placed(point: Point, art: Markup) -> Markup:
    return Markup(f'<g transform="{at(point)}">{art}</g>')


def polar(radius: float, degrees: float) -> Point:
    """Clockwise from east, as SVG's y points down."""
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def label(
    text: str, point: Point, size: int, fill: str, anchor: str = "middle", weight: int = 600
) -> h.Element:
    """Text whose middle height is at `point`."""
    x, y = round(point[0]), round(point[1] + size * 0.36)
    return h.text(x=x, y=y, font_size=size, font_weight=weight, fill=fill, text_anchor=anchor)[text]


def arrow(path: Sequence[Point], width: float, ink: str = ARROW) -> Markup:
    """An arrow through the centres of cells. It has no marker, so it needs no id."""
    tip = towards(path[-1], path[-2], width * 0.8)
    neck = towards(tip, path[-2], width * 2.4)
    dx, dy = (tip[0] - neck[0]) * 0.66, (tip[1] - neck[1]) * 0.66
    head = points([tip, (neck[0] - dy, neck[1] + dx), (neck[0] + dy, neck[1] - dx)])
    shaft = points([towards(path[0], path[1], width * 1.6), *path[1:-1], neck])
    return render(
        h.g(".arrow", stroke_linejoin="round", stroke_linecap="round", opacity="0.92")[
            (
                h.g(stroke=colour)[
                    h.polyline(points=shaft, fill="none", stroke_width=round(width + edge)),
                    h.polygon(points=head, fill=colour, stroke_width=round(edge + 1)),
                ]
                for colour, edge in ((HALO, width * 0.45), (ink, 0))
            )
        ]
    )


def ring(point: Point, radius: int, ink: str = MARK) -> Markup:
    """A marked cell."""
    return render(
        h.g(".mark", transform=at(point), fill="none")[
            h.circle(r=radius, stroke=HALO, stroke_width=radius // 5 + 3),
            h.circle(r=radius, stroke=ink, stroke_width=radius // 7),
        ]
    )


def tag(text: str, point: Point, size: int, ink: str) -> Markup:
    """A short label on a cell."""
    width = round(size * max(1.4, text_width(text) + 0.6))
    box = {"x": -width // 2, "y": round(-0.7 * size), "width": width, "height": round(1.4 * size)}
    return render(
        h.g(".tag", transform=at(point))[
            h.rect(box, rx=round(0.7 * size), fill=ink, stroke=HALO, stroke_width=size // 10),
            label(text, (0, 0), size, HALO, weight=700),
        ]
    )


def text_width(text: str) -> float:
    """In ems, erring on the wide side: SVG cannot measure text, nor wrap it."""

    def width(character: str) -> float:
        if character >= "\u2e80" or character in "MWmw@%":
            return 1.05
        return 0.33 if character in " ijl.,:;’'!" else 0.76 if character.isupper() else 0.64

    return sum(map(width, text))


def fitted(text: str, size: int, room: float) -> int:
    """The size for a label that has only so much room: as asked, or up to a third smaller."""
    return max(size * 2 // 3, min(size, int(room / (text_width(text) or 1))))


def drawn(shape: Shape, path: Sequence[Point], radius: int) -> Markup:
    """A writer's or the coach's drawing, on cells of about this radius."""
    ink, thin = INKS[shape.colour], 0.7 if shape.colour == "coach" else 1
    if shape.label:
        x, y = path[0]  # Above the middle, where it hides neither a piece nor an arrow's tip.
        return tag(shape.label, (x - radius * 0.55, y - radius * 0.7), radius // 4 + 20, ink)
    if len(path) == 1:
        return ring(path[0], radius, ink)
    return arrow(path, (radius / 5 + 3.3) * thin, ink)
