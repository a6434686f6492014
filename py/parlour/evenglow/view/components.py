"""An edition in words and pictures, and the controls that change it: Evenglow's `Components`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.core.house import Tags
from parlour.core.language import Message, inflected, msg, msgn, tr, trc, trn, worded
from parlour.core.text import listed
from parlour.drawing.markup import div, render
from parlour.drawing.picture import figure
from parlour.drawing.shapes import points, polar
from parlour.drawing.view import Value
from parlour.drawing.widgets import button, counter, folded
from parlour.evenglow.rules.edition import PLANTS, POTIONS, STANDARD, Edition, SeedCard, built_in
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.rules.setup import RIVAL, read_edition
from parlour.evenglow.view import drawing, words
from parlour.evenglow.view import edition_taps as taps
from parlour.evenglow.view.drawing import potion_icon, tile_icon
from parlour.evenglow.view.edition_taps import tapped as tapped
from parlour.evenglow.view.spaces import ACROSS, RADIUS

PARTS = {
    "garden": msg("The garden"),
    "stems": msg("Stems"),
    "points": msg("Potions’ points"),
    "cards": msg("Plant cards"),
    "in-play": msg("Cards in play"),
    "seeds": msg("Seed cards"),
    "rivals": msg("Solo rivals"),
}
SPACES, STEMS = 24, {"V": 4, "L": 2}
"""Published, unlike where the spaces and stems lie."""
SHAPES = {
    "45654": msg("Hexagon"),
    "6666": msg("Four rows of six"),
    "444444": msg("Six rows of four"),
}
_IN_PLAY = (
    msg("Cards in a solo game"),
    *(msgn("Cards for {n} player", "Cards for {n} players", n) for n in (2, 3, 4)),
)
_CORNERS = (msg("Bottom right"), msg("Bottom left"), msg("Top left"), msg("Top right"))
_TITLES = {"cards": msg("Card {n}"), "seeds": msg("Seed card {n}"), "rivals": msg("Rival {n}")}
_ADD = {"cards": msg("Add a card"), "seeds": msg("Add a seed card"), "rivals": msg("Add a rival")}

# Words


def values(house: Tags) -> Sequence[Value]:
    return _all_values(read_edition(house))


@worded
@lru_cache(maxsize=4)
def _all_values(edition: Edition) -> tuple[Value, ...]:
    return tuple(_values(edition))


def _values(edition: Edition) -> Iterator[Value]:
    yield Value("garden", msg("The garden’s rows"), _numbers(edition.rows))
    shifted_left = edition.offset < 0 and taps.is_shifted(edition.rows)
    shift = tr("to the left") if shifted_left else tr("to the right")
    # Translators: a label, before "to the left" or "to the right".
    yield Value("garden", msg("Rows shift"), shift)
    yield Value("stems", msg("A vine’s stems"), _directions(edition.vine))
    yield Value("stems", msg("A leaf’s stems"), _directions(edition.leaf))
    for potion, worth in zip(POTIONS, edition.points, strict=True):
        yield Value("points", _points_label(potion), str(worth))
    for label, number in zip(_IN_PLAY, edition.in_play, strict=True):
        yield Value("in-play", label, str(number))
    for kind in _TITLES:
        for index in range(len(getattr(edition, kind))):
            yield Value(kind, _title(kind, index), _said(edition, kind, index))


def fields(house: Tags) -> dict[str, object]:
    edition = read_edition(house)
    return {
        "rows": _numbers(edition.rows),
        "spaces": edition.size,
        "vine": _directions(edition.vine),
        "leaf": _directions(edition.leaf),
        "cards": len(edition.cards),
        **dict(zip(("for_one", "for_two", "for_three", "for_four"), edition.in_play, strict=True)),
        **dict(zip(("swap", "mix", "change"), edition.points, strict=True)),
    }


def _numbers(numbers: Sequence[int]) -> str:
    return tr(listed(numbers))


def _directions(edges: Sequence[int]) -> str:
    return tr(listed(words.DIRECTIONS[edge] for edge in sorted(edges)))


def _points_label(potion: str) -> Message:
    return msg("Points for {potion:a}", potion=POTION_NAMES[potion])


def _title(kind: str, index: int) -> str:
    return tr(_TITLES[kind], n=index + 1)


@worded
@lru_cache(maxsize=256)
def _plants(ring: str) -> str:
    return tr(words.plants(ring))


def _said(edition: Edition, kind: str, index: int) -> str:
    if kind == "cards":
        return _plants(edition.cards[index])
    if kind == "seeds":
        space, ring = edition.seeds[index]
        return tr("{plants}, on space {space}", plants=words.plants(ring), space=space + 1)
    board = zip(PLANTS, edition.rivals[index], strict=True)
    return ", ".join(f"{tr(PLANT_NAMES[plant])} {worth}" for plant, worth in board)


# Pictures


def shown(house: Tags, part: str) -> h.Node:
    edition = read_edition(house)
    if part == "garden":
        return _shape(edition)
    if part == "stems":
        return h.div(".row.stemmed")[(tile_icon(edition, Tile(plant)) for plant in STEMS)]
    return part in _TITLES and _items(edition, part, editable=False)


def _shape(edition: Edition, marked: int | None = None) -> h.Node:
    corners = [polar(RADIUS - 4, 30 + 60 * n) for n in range(6)]
    centres = [(x * ACROSS / 2, RADIUS * (1 + 1.5 * y)) for x, y in edition.coordinates]
    spaces = (
        h.g(class_={"marked": space == marked})[
            h.polygon(points=points((x + dx, y + dy) for dx, dy in corners)),
            space == marked and h.text(x=round(x), y=round(y + 18))[space + 1],
        ]
        for space, (x, y) in enumerate(centres)
    )
    wide, high = (max(edition.rows) + 1) * ACROSS, RADIUS * (1.5 * len(edition.rows) + 0.5)
    box = f"{-wide // 2} 0 {wide} {high:.0f}"
    name = trn("{n} space", "{n} spaces", edition.size)
    return h.svg(".shape", viewBox=box, role="img", aria_label=name)[spaces]


@worded
@lru_cache(maxsize=256)
def _card(ring: str, vine: tuple[int, ...], leaf: tuple[int, ...]) -> Markup:
    """Cached by what it shows, so that changing one card draws no other again."""
    return figure(drawing.card(replace(built_in(STANDARD), vine=vine, leaf=leaf), ring))


def _picture(edition: Edition, kind: str, index: int) -> h.Node:
    if kind == "rivals":
        board = zip(PLANTS, edition.rivals[index], strict=True)
        return [h.span[tile_icon(edition, Tile(plant)), worth] for plant, worth in board]
    ring = edition.cards[index] if kind == "cards" else edition.seeds[index].plants
    return _card(ring, edition.vine, edition.leaf)


def _items(edition: Edition, kind: str, editable: bool) -> h.Node:
    def item(index: int) -> h.Node:
        name = f"{_title(kind, index)}: {_said(edition, kind, index)}"
        caption = str(index + 1)
        if kind != "cards":
            space = kind == "seeds" and edition.seeds[index].space + 1
            caption = tr("Space {space}", space=space) if space else RIVAL.shown(caption)
        content = render(
            _picture(edition, kind, index), Markup("<small>{}</small>").format(caption)
        )
        if editable:
            return button(f"ask:{kind}:{index}", "", content, name=name, channel="do")
        return h.div(role="img", aria_label=name)[content]

    return div(f".printed.printed-{kind}")[[*map(item, range(len(getattr(edition, kind))))]]


# Controls


def form(house: Tags, part: str) -> h.Node:
    edition = read_edition(house)
    if part in ("garden", "stems"):  # These are slow to draw, and show only the garden and stems.
        return _drawn_form(part, edition.rows, edition.offset, edition.vine, edition.leaf)
    return _form(edition, part)


@worded
@lru_cache(maxsize=4)
def _drawn_form(
    part: str, rows: tuple[int, ...], offset: int, vine: tuple[int, ...], leaf: tuple[int, ...]
) -> Markup:
    anywhere = (SeedCard(0, "VVVV"),)
    usual = replace(built_in(STANDARD), vine=vine, leaf=leaf, seeds=anywhere)
    return render(_form(replace(usual, rows=rows, offset=offset), part))


def _form(edition: Edition, part: str) -> h.Node:
    if part == "garden":
        return _garden(edition)
    if part == "stems":
        return [
            h.p(".muted")[
                tr("Tap each edge that a stem reaches. The printed vine has 4, the leaf 2.")
            ],
            h.div(".row")[_stems(edition, "V", edition.vine), _stems(edition, "L", edition.leaf)],
        ]
    if part == "points":
        return h.div(".steppers")[
            (
                counter(potion, tr(_points_label(potion)), worth, potion_icon(potion), taps.POINTS)
                for potion, worth in zip(POTIONS, edition.points, strict=True)
            )
        ]
    if part == "in-play":
        return h.div(".steppers")[
            (
                counter(
                    f"used:{n}", tr(_IN_PLAY[n]), used, None, range(n + 1, len(edition.cards) + 1)
                )
                for n, used in enumerate(edition.in_play)
            )
        ]
    add = button(f"add:{part}", tr(_ADD[part]), "plus", enabled=taps.can_add(edition, part))
    return [
        # Translators: above a list of cards, or of rivals.
        h.p(".muted")[tr("Tap one to change it.")],
        _items(edition, part, editable=True),
        h.div(".row")[add],
    ]


def _garden(edition: Edition) -> h.Node:
    rows, size = edition.rows, edition.size
    shapes = (
        button(f"shape:{key}", tr(name), pressed=key == "".join(map(str, rows)))
        for key, name in SHAPES.items()
    )
    widths = (
        counter(f"row{n}", tr("Spaces in row {row}", row=n + 1), width, None, taps.WIDTHS)
        for n, width in enumerate(rows)
    )
    said = (
        tr("Spaces: {size}, as printed.", size=size)
        if size == SPACES
        else tr("Spaces: {size}. The box has {printed}.", size=size, printed=SPACES)
    )
    return [
        _shape(edition),
        h.p(".muted.spaces", role="status")[said],
        h.div(".segments.shapes", role="group", aria_label=tr("Usual shapes"))[shapes],
        folded(
            "rows",
            tr("Another shape"),
            h.div(".steppers")[counter("rows", tr("Rows"), len(rows), None, taps.ROWS), widths],
        ),
        h.div(".row")[
            button("offset", tr("Shift the other way"), "exchange", enabled=taps.is_shifted(rows))
        ],
    ]


def _stems(edition: Edition, plant: str, edges: tuple[int, ...]) -> h.Node:
    toggles = (
        h.span(style="margin:{1:.2f}rem 0 0 {0:.2f}rem".format(*polar(4.6, 60 * edge)))[
            button(
                f"{plant}:{edge}",
                "",
                "check" if edge in edges else "plus",
                pressed=edge in edges,
                # Translators: a button that adds or removes a stem, such as "vine stem east".
                name=tr("{plant} stem {direction}", plant=PLANT_NAMES[plant], direction=direction),
            )
        ]
        for edge, direction in enumerate(words.DIRECTIONS)
    )
    return h.div(".stems")[tile_icon(edition, Tile(plant)), toggles]


def dialog(house: Tags, name: str) -> tuple[str, h.Node] | None:
    """One card or rival, named as "cards:0"."""
    edition, (kind, _, number) = read_edition(house), name.partition(":")
    index, total = int(number), len(getattr(edition, kind))
    if index >= total:
        return None
    previous, following = (
        button(f"ask:{kind}:{(index + step) % total}", "", symbol, name=said, channel="do")
        for step, symbol, said in (
            (-1, "back", trc("a button: card or rival", "Previous")),
            (1, "next", trc("a button: card or rival", "Next")),
        )
    )
    spare = total > taps.FEWEST[kind]
    remove = button(f"remove:{kind}:{index}", tr("Remove"), "bin", kind="quiet", enabled=spare)
    controls = _board(edition, index) if kind == "rivals" else _ring(edition, kind, index)
    return _title(kind, index), [
        controls,
        h.div(".row.leafing")[remove, previous, following],
    ]


def dialog_after(house: Tags, target: str) -> str | None:
    verb, _, kind = target.partition(":")
    if verb == "add":
        return f"{kind}:{len(getattr(read_edition(house), kind)) - 1}"
    return "" if verb == "remove" else None


def _board(edition: Edition, index: int) -> h.Node:
    counters = (
        counter(
            f"rivals:{index}:{n}",
            inflected(PLANT_NAMES[plant], "Name"),
            edition.rivals[index][n],
            tile_icon(edition, Tile(plant)),
            taps.POINTS,
        )
        for n, plant in enumerate(PLANTS)
    )
    # Translators: "it" is a solo rival.
    return [h.p(".muted")[tr("What it scores for each plant.")], h.div(".steppers")[counters]]


def _ring(edition: Edition, kind: str, index: int) -> h.Node:
    seed = edition.seeds[index] if kind == "seeds" else None
    ring = seed.plants if seed else edition.cards[index]
    corners = (
        h.div(".corner", role="group", aria_label=said)[
            h.span(aria_hidden="true")[said],
            (
                button(
                    f"{kind}:{index}:{corner}:{plant}",
                    "",
                    tile_icon(edition, Tile(plant)),
                    pressed=plant == ring[corner],
                    name=f"{said}: {tr(PLANT_NAMES[plant])}",
                )
                for plant in PLANTS
            ),
        ]
        for corner, said in enumerate(map(tr, _CORNERS))
    )
    limits = range(1, edition.size + 1)
    return h.div(".ring")[
        h.div(".faces")[_picture(edition, kind, index), seed and _shape(edition, seed.space)],
        h.div(".corners")[corners],
        seed
        and counter(
            f"space:{index}",
            trc("where a seed card’s plants go", "Its space"),
            seed.space + 1,
            None,
            limits,
        ),
        seed and h.p(".muted")[tr("Seat 1 gets the bottom pair, and the others go on clockwise.")],
    ]
