"""The form on which an owner matches the garden, the stems and the potions to the real box."""

import zlib
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from parlour.core.errors import BadOption
from parlour.drawing.shapes import points, polar
from parlour.drawing.widgets import button, counter, folded
from parlour.evenglow.rules.edition import POTIONS, STANDARD, Edition, built_in, places
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile
from parlour.evenglow.rules.player import POTION_NAMES, added
from parlour.evenglow.view import words
from parlour.evenglow.view.drawing import potion_icon, tile_icon
from parlour.evenglow.view.spaces import ACROSS, RADIUS

SPACES = 24
STEMS = {"V": 4, "L": 2}
"""Published, unlike where the spaces and stems lie."""
SHAPES = {"45654": "Hexagon", "6666": "Four rows of six", "444444": "Six rows of four"}


@dataclass(frozen=True)
class Box:
    rows: tuple[int, ...]
    vine: tuple[int, ...]
    leaf: tuple[int, ...]
    points: tuple[int, ...]
    offset: int

    @classmethod
    def of(cls, edition: Edition) -> Self:
        return cls(edition.rows, edition.vine, edition.leaf, edition.points, edition.offset)

    @property
    def shifted(self) -> bool:
        return places(self.rows, 1) != places(self.rows, -1)

    def edition(self) -> Edition:
        """The edition that the form describes, or `BadOption` with what is wrong."""
        if sum(self.rows) != SPACES:
            raise BadOption(f"a garden has {SPACES} spaces, and these rows have {sum(self.rows)}")
        for plant, edges in zip(STEMS, (self.vine, self.leaf), strict=True):
            if len(edges) != STEMS[plant]:
                raise BadOption(
                    f"a {PLANT_NAMES[plant]} has {STEMS[plant]} stems, not {len(edges)}"
                )
        standard = built_in(STANDARD)
        offset = self.offset if self.shifted else standard.offset
        shaped = replace(standard, rows=self.rows, offset=offset)
        edition = replace(shaped, vine=self.vine, leaf=self.leaf, points=self.points)
        name = f"my-box-{zlib.crc32(edition.components().encode()) % 0x10000:04x}"
        return standard if edition == standard else replace(edition, name=name)

    def tap(self, target: str) -> Self:
        verb, _, word = target.partition(":")
        if verb == "standard":
            return self.of(built_in(STANDARD))
        if verb == "shape":
            return replace(self, rows=tuple(map(int, word)))
        if verb == "offset":
            return replace(self, offset=-self.offset)
        if verb == "rows":
            rows = (*self.rows, max(2, self.rows[-1]) - 1) if int(word) > 0 else self.rows[:-1]
            return replace(self, rows=rows) if 1 <= len(rows) <= 9 else self
        if verb.startswith("row"):
            rows = added(self.rows, int(verb.removeprefix("row")), int(word))
            return replace(self, rows=rows) if 1 <= min(rows) <= max(rows) <= 9 else self
        if verb == "V":
            return replace(self, vine=tuple(sorted(set(self.vine) ^ {int(word)})))
        if verb == "L":
            return replace(self, leaf=tuple(sorted(set(self.leaf) ^ {int(word)})))
        values = added(self.points, POTIONS.index(verb), int(word))
        return replace(self, points=values) if 0 <= min(values) <= max(values) <= 99 else self

    def view(self) -> h.Node:
        rows = (
            counter(f"row{n}", f"Spaces in row {n + 1}", width) for n, width in enumerate(self.rows)
        )
        values = (
            counter(potion, f"Points for a {POTION_NAMES[potion]}", value, potion_icon(potion))
            for potion, value in zip(POTIONS, self.points, strict=True)
        )
        return h.div(".two-up")[
            h.section(".panel")[
                h.h2["The garden"],
                self._shape(),
                h.div(".segments.shapes", role="group", aria_label="Usual shapes")[
                    (
                        button(f"shape:{key}", name, pressed=key == "".join(map(str, self.rows)))
                        for key, name in SHAPES.items()
                    )
                ],
                folded(
                    "rows",
                    "Another shape",
                    h.div(".steppers")[counter("rows", "Rows", len(self.rows)), rows],
                ),
                self.shifted and button("offset", "Shift the other way", "exchange"),
            ],
            h.section(".panel")[
                h.h2["Stems"],
                h.p(".muted")["Tap each edge that a stem reaches."],
                h.div(".row")[self._stems("V", self.vine), self._stems("L", self.leaf)],
                h.h2["Potions"],
                h.div(".steppers")[values],
            ],
        ]

    def _shape(self) -> h.Node:
        corners = [polar(RADIUS - 4, 30 + 60 * n) for n in range(6)]
        hexagons = (
            h.polygon(
                points=points(
                    (x * ACROSS / 2 + dx, RADIUS * (1 + 1.5 * y) + dy) for dx, dy in corners
                )
            )
            for x, y in places(self.rows, self.offset)
        )
        wide, high = (max(self.rows) + 1) * ACROSS, RADIUS * (1.5 * len(self.rows) + 0.5)
        box = f"{-wide // 2} 0 {wide} {high:.0f}"
        return h.svg(".shape", viewBox=box, role="img", aria_label=f"{sum(self.rows)} spaces")[
            hexagons
        ]

    def _stems(self, plant: str, edges: tuple[int, ...]) -> h.Node:
        # An edition cannot have a plant with no stems, so none is drawn as a bare tile would be.
        sample = replace(built_in(STANDARD), vine=edges or (0,), leaf=edges or (0,))
        toggles = (
            h.span(style="margin:{1:.2f}rem 0 0 {0:.2f}rem".format(*polar(4.6, 60 * edge)))[
                button(
                    f"{plant}:{edge}",
                    "",
                    "check" if edge in edges else "plus",
                    pressed=edge in edges,
                    name=f"{PLANT_NAMES[plant]} stem {direction}",
                )
            ]
            for edge, direction in enumerate(words.DIRECTIONS)
        )
        return h.div(".stems")[bool(edges) and tile_icon(sample, Tile(plant)), toggles]
