"""The pieces of SVG and HTML that every game draws with."""

import math
import pkgutil
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import htpy as h
from markupsafe import Markup, escape

from parlour.core.look import Picture

Point = tuple[float, float]

FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif"
ARROW, MARK, HALO = "#0b6e99", "#d6204b", "#fffaf0"

_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "first": "M17 5l-7 7 7 7M6 5v14",
    "last": "M7 5l7 7-7 7M18 5v14",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
    "turn": "M20 4v5h-5M19.5 9A8 8 0 1020 14",
    "exchange": "M4 8h15l-4-4M20 16H5l4 4",
    "hint": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
    "share": "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
    "download": "M12 3v12M8 11l4 4 4-4M5 20h14",
    "more": "M4 7h16M4 12h16M4 17h16",
    "check": "M5 13l4.5 4.5L19 7",
    "close": "M6 6l12 12M18 6L6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "play": "M8 5l11 7-11 7z",
    "book": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "learn": "M2 9l10-5 10 5-10 5zM6 11v5c3 3 9 3 12 0v-5",
    "puzzle": "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
    "games": "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "settings": "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
    "chart": "M4 4v16h16M7 15l4-5 3 3 5-7",
    "flag": "M6 21V4h12l-3 4 3 4H6",
    "bin": "M5 7h14M10 4h4M7 7l1 13h8l1-13",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
    "lock": "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
    "sum": "M18 5H6l7 7-7 7h12",
}

div, span, svg = map(lru_cache(maxsize=128), (h.div, h.span, h.svg))
"""As htpy's, for markup that a tap draws. Writing attributes is nearly half of htpy's time."""


def frozen(*nodes: h.Node) -> Markup:
    """Render now. A redraw has a few milliseconds, so what rarely changes is cached as text."""
    return Markup(h.fragment[nodes])


def art(package: str) -> Markup:
    """The SVG definitions in a game's `art.svg`."""
    return Markup((pkgutil.get_data(package, "art.svg") or b"").decode().replace("\n", ""))


def joined(pieces: Iterable[Markup]) -> Markup:
    return Markup("".join(pieces))


def layers(*groups: Iterable[Markup]) -> Markup:
    return Markup("".join(f"<g>{''.join(group)}</g>" for group in groups))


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


def arrow(path: Sequence[Point], width: float) -> Markup:
    """An arrow through the centres of cells. It has no marker, so it needs no id."""
    tip = towards(path[-1], path[-2], width * 0.8)
    neck = towards(tip, path[-2], width * 2.4)
    dx, dy = (tip[0] - neck[0]) * 0.66, (tip[1] - neck[1]) * 0.66
    head = points([tip, (neck[0] - dy, neck[1] + dx), (neck[0] + dy, neck[1] - dx)])
    shaft = points([towards(path[0], path[1], width * 1.6), *path[1:-1], neck])
    return frozen(
        h.g(".arrow", stroke_linejoin="round", stroke_linecap="round", opacity="0.92")[
            (
                h.g(stroke=colour)[
                    h.polyline(points=shaft, fill="none", stroke_width=round(width + edge)),
                    h.polygon(points=head, fill=colour, stroke_width=round(edge + 1)),
                ]
                for colour, edge in ((HALO, width * 0.45), (ARROW, 0))
            )
        ]
    )


def ring(point: Point, radius: int) -> Markup:
    """A marked cell."""
    return frozen(
        h.g(".mark", transform=at(point), fill="none")[
            h.circle(r=radius, stroke=HALO, stroke_width=radius // 5 + 3),
            h.circle(r=radius, stroke=MARK, stroke_width=radius // 7),
        ]
    )


@lru_cache(maxsize=1024)
def hit(target: str, cell: str, name: str, outline: str, entry: bool, grab: bool = False) -> Markup:
    """A cell that a pointer, a keyboard and a screen reader can all reach.

    Tab stops at a board's `entry` cell; the arrow keys do the rest.
    """
    # Written out, since htpy took 10 ms in Pyodide for the 48 cells of a pair of gardens.
    return Markup(
        f'<polygon class="hit{" grab" * grab}" id="cell-{cell}" points="{outline}" '
        f'data-cell="{cell}" data-tap="{target}" role="button" tabindex="{0 if entry else -1}" '
        f'aria-label="{escape(name)}"></polygon>'
    )


def board(pictures: Sequence[Picture], cells: Markup, name: str, shown: int = 0) -> Markup:
    """One of several pictures with the same ground, under `hit` cells, for the page.

    Each part is an SVG of its own, so a tap paints only what it changes. The other pictures wait
    unseen, so that showing one builds and lays out nothing.
    """
    _, width, height, ground = pictures[shown]
    box, described = f"0 0 {width} {height}", f"{name}. Arrow keys move between cells."
    return frozen(
        div(".board", style=f"aspect-ratio:{width}/{height}")[
            _layer(ground, box, "layer"),
            joined(
                _layer(body, box, "layer" if n == shown else "layer withheld", ground)
                for n, (body, *_) in enumerate(pictures)
            ),
            svg(viewBox=box, role="group", aria_label=described)[cells],
        ]
    )


@lru_cache(maxsize=32)
def _layer(body: Markup, box: str, kind: str, without: str = "") -> Markup:
    return frozen(svg(class_=kind, viewBox=box, aria_hidden="true")[body.removeprefix(without)])


def figure(picture: Picture) -> Markup:
    """A picture that only decorates, for the page."""
    box = f"0 0 {picture.width} {picture.height}"
    return frozen(svg(".figure", viewBox=box, aria_hidden="true")[picture.body])


@cache
def icon(name: str) -> Markup:
    return frozen(h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])])


@lru_cache(maxsize=512)
def button(
    target: str,
    text: str,
    symbol: str | Markup = "",
    *,
    kind: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
    name: str | None = None,
    channel: str = "tap",
) -> Markup:
    """A button with an icon, named or drawn. Unlike `disabled`, `aria-disabled` keeps the focus."""
    return frozen(
        h.button(
            {f"data-{channel}": target},
            id=f"{channel}-{target}".replace(" ", "-"),
            class_=["button", kind],
            type="button",
            aria_disabled=None if enabled else "true",
            aria_pressed=None if pressed is None else str(pressed).lower(),
            aria_label=name,
            title=None if text else name,
        )[symbol if isinstance(symbol, Markup) else symbol and icon(symbol), text and h.span[text]]
    )


@lru_cache(maxsize=64)
def counter(target: str, name: str, value: int, art: Markup | None = None) -> Markup:
    """A number between two buttons, which tap "TARGET:-1" and "TARGET:1"."""
    return frozen(
        h.div(".counter")[
            art,
            h.span[name],
            button(f"{target}:-1", "", "minus", name=f"{name}: one less"),
            h.output(aria_label=name)[value],
            button(f"{target}:1", "", "plus", name=f"{name}: one more"),
        ]
    )
