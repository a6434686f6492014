"""An edition: the garden's shape, the stems, the cards and the points. All of it is data."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from parlour.core import resources
from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.text import brief, plain, whole_number

PLANTS = "VLHNME"
POTIONS = ("undo", "chaos", "transmute")
STANDARD = "parlour-1"

EDGES = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""The step over each edge, clockwise from east, in half-hexagons across and rows down."""


class SeedCard(NamedTuple):
    space: int
    """Counted from 0, as spaces are everywhere but in text."""
    plants: str


@dataclass(frozen=True)
class Edition:
    name: str
    rows: tuple[int, ...]
    vine: tuple[int, ...]
    leaf: tuple[int, ...]
    supply: int
    stock: int
    points: tuple[int, ...]
    """In the order of `POTIONS`."""
    in_play: tuple[int, ...]
    """How many cards one to four players use."""
    cards: tuple[str, ...]
    seeds: tuple[SeedCard, ...]
    rivals: tuple[tuple[int, ...], ...]
    """Each rival board's values, in the order of `PLANTS`."""
    offset: int = 1
    """Rows are centred. One that would not then fit moves half a space right (1) or left (-1)."""

    def __post_init__(self) -> None:
        if reason := self._fault():
            raise BadOption(reason)

    def __hash__(self) -> int:
        # Scores are cached by edition, and hashing every card each time would cost more.
        return hash(self.rows)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read an edition file."""
        data: Mapping[str, Any] = json.loads(text)
        return cls(
            name=data["edition"],
            rows=tuple(data["garden_rows"]),
            vine=tuple(data["stems"]["V"]),
            leaf=tuple(data["stems"]["L"]),
            supply=data["supply"],
            stock=data["potions"]["stock"],
            points=tuple(data["potions"]["points"][potion] for potion in POTIONS),
            in_play=tuple(data["cards_in_play"][players] for players in "1234"),
            cards=tuple(data["cards"]),
            seeds=tuple(SeedCard(card["space"] - 1, card["plants"]) for card in data["seed_cards"]),
            rivals=tuple(tuple(map(board.get, PLANTS)) for board in data["rivals"].values()),
        )

    @classmethod
    def from_components(cls, name: str, text: str) -> "Edition":
        """Read a `Components` tag. What it leaves out is as in the standard edition."""
        changes: dict[str, Any] = {}
        for clause in filter(str.strip, plain(text).split(";")):
            field, *words = clause.replace(",", " ").upper().split() or [","]
            field = field.lower().replace("-", "_")
            changes[field] = _read_field(field, words)
        return replace(built_in(STANDARD), name=name, **changes)

    def components(self) -> str:
        """The whole edition as the text of a `Components` tag."""
        fields: dict[str, Sequence[object]] = {
            "rows": self.rows,
            "vine": self.vine,
            "leaf": self.leaf,
            "supply": [self.supply],
            "stock": [self.stock],
            "points": self.points,
            "in-play": self.in_play,
            "cards": self.cards,
            "seeds": [f"{seed.space + 1}:{seed.plants}" for seed in self.seeds],
            "rivals": [":".join(map(str, board)) for board in self.rivals],
        }
        fields |= {"offset": ["left"]} if self.offset < 0 else {}
        return "; ".join(f"{name} {' '.join(map(str, words))}" for name, words in fields.items())

    @property
    def is_built_in(self) -> bool:
        try:
            return built_in(self.name) == self
        except BadOption:
            return False

    @cached_property
    def size(self) -> int:
        return sum(self.rows)

    @cached_property
    def coordinates(self) -> tuple[tuple[int, int], ...]:
        """Each space's place: half-hexagons from the middle, and rows from the top."""
        return places(self.rows, self.offset)

    @cached_property
    def neighbours(self) -> tuple[tuple[int | None, ...], ...]:
        """For each space, the space over each of its six edges."""
        at = {place: space for space, place in enumerate(self.coordinates)}
        return tuple(tuple(at.get((x + dx, y + dy)) for dx, dy in EDGES) for x, y in at)

    @cached_property
    def perimeter(self) -> frozenset[int]:
        return frozenset(space for space, near in enumerate(self.neighbours) if None in near)

    @cached_property
    def stems(self) -> dict[str, tuple[frozenset[int], ...]]:
        """For each plant, the edges with a stem in each of its distinct rotations."""
        base = dict.fromkeys(PLANTS, ()) | {"V": self.vine, "L": self.leaf}
        return {
            plant: tuple(dict.fromkeys(frozenset((e + n) % 6 for e in edges) for n in range(6)))
            for plant, edges in base.items()
        }

    def _fault(self) -> str:
        if not (1 <= len(self.rows) <= 9 and all(1 <= width <= 9 for width in self.rows)):
            return msg("a garden has 1 to 9 rows of 1 to 9 spaces")
        if not _are_edges(self.vine):
            return msg("a vine needs stems on one or more different edges, numbered 0 to 5")
        if not _are_edges(self.leaf):
            return msg("a leaf needs stems on one or more different edges, numbered 0 to 5")
        if not (8 <= self.supply <= 99 and 0 <= self.stock <= 99):
            return msg("the supply is 8 to 99 of each plant, and the stock 0 to 99 of each potion")
        if len(self.points) != len(POTIONS) or not all(0 <= n <= 99 for n in self.points):
            return msg("each of the three potions is worth 0 to 99 points")
        rings = (*self.cards, *(seed.plants for seed in self.seeds))
        if len(rings) > 200 or not all(re.fullmatch(f"[{PLANTS}]{{4}}", ring) for ring in rings):
            return msg(
                "there are at most 200 cards, and each shows four of the plants {letters}",
                letters=PLANTS,
            )
        if len(self.in_play) != 4 or any(
            not players <= cards <= len(self.cards) for players, cards in enumerate(self.in_play, 1)
        ):
            return msg("cards in play are given for 1 to 4 players: one a seat or more, up to all")
        if not self.seeds or any(not 0 <= seed.space < self.size for seed in self.seeds):
            return msg("there must be seed cards, and each must name a space of the garden")
        if not self.rivals or any(len(board) != len(PLANTS) for board in self.rivals):
            return msg("there must be rival boards, each with a value for all six plants")
        return ""


def _are_edges(edges: Sequence[int]) -> bool:
    return bool(edges) and len(set(edges) & set(range(6))) == len(edges)


def places(rows: Sequence[int], offset: int) -> tuple[tuple[int, int], ...]:
    return tuple(
        (x + offset * ((y + width - rows[0]) % 2), y)
        for y, width in enumerate(rows)
        for x in range(1 - width, width, 2)
    )


@cache
def built_in(name: str) -> Edition:
    """The edition in `editions/NAME.json`."""
    try:
        if re.fullmatch(r"[a-z0-9-]{1,40}", name):
            return Edition.from_json(resources.read_text(__package__, f"editions/{name}.json"))
    except OSError:
        pass
    raise BadOption(
        # Translators: Edition and Components are tags' names, and stay as they are.
        msg(
            'Edition "{text}" is not built in, and no Components tag describes it', text=brief(name)
        ),
        "Edition",
    )


def _read_field(field: str, words: list[str]) -> object:
    def number(word: str) -> int:
        value = whole_number(word)
        if value is None:
            raise BadOption(
                msg('{key} takes whole numbers, not "{text}"', key=field, text=brief(word))
            )
        return value

    if field in ("rows", "vine", "leaf", "points", "in_play"):
        return tuple(map(number, words))
    if field in ("supply", "stock"):
        return number(" ".join(words))
    if field == "offset":
        if words not in (["LEFT"], ["RIGHT"]):
            raise BadOption(
                # Translators: "offset", "left" and "right" are written so in a tag, and stay.
                msg("offset is left or right")
            )
        return -1 if words == ["LEFT"] else 1
    if field == "cards":
        return tuple(words)
    if field == "seeds":
        return tuple(SeedCard(number(n) - 1, p) for n, _, p in (w.partition(":") for w in words))
    if field == "rivals":
        return tuple(tuple(map(number, word.split(":"))) for word in words)
    raise BadOption(msg('"{text}" is not a part of an edition', text=brief(field)))
