"""The score pad: names, and points that are typed to count in place of a plant's tiles."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from parlour.core.errors import BadOption
from parlour.core.language import Message, inflected, msg, tr, trc, trn
from parlour.core.text import brief, listed, one_line, plain
from parlour.drawing.icons import icon
from parlour.drawing.widgets import button
from parlour.evenglow.rules.edition import PLANTS, POTIONS
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile
from parlour.evenglow.rules.player import POTION_NAMES, Player
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import sheet, words
from parlour.evenglow.view.drawing import potion_icon, tile_icon

SEATS = range(1, 5)


@dataclass(frozen=True)
class Pad:
    """Its fields are named like `Seat1`, `V1`, `undo1` and `used1`."""

    written: Mapping[str, str]
    """Names and plants' points. Potions belong to the position."""

    @classmethod
    def read(cls, tags: Mapping[str, str]) -> Self:
        written = {f"Seat{seat}": tags.get(f"Seat{seat}", "") for seat in SEATS}
        for seat in SEATS:
            found = re.findall(rf"([{PLANTS}])=(\d{{1,3}})\b", tags.get(f"Points{seat}", ""))
            written |= {f"{plant}{seat}": points for plant, points in found}
        return cls({name: text for name, text in written.items() if text})

    def tags(self) -> dict[str, str]:
        tags = {name: text for name, text in self.written.items() if name.startswith("Seat")}
        for seat in SEATS:
            typed = (f"{p}={n}" for p in PLANTS if (n := self.written.get(f"{p}{seat}")))
            tags[f"Points{seat}"] = " ".join(typed)
        return {name: text for name, text in tags.items() if text}

    def with_text(self, field: str, text: str) -> Self:
        value = (
            one_line(text)
            if field.startswith("Seat")
            else str(number_in(text)) * bool(text.strip())
        )
        return replace(self, written={k: v for k, v in {**self.written, field: value}.items() if v})

    def name(self, seat: int) -> str:
        return self.written.get(f"Seat{seat}") or words.player(seat)

    def columns(self, position: Position, seat: int) -> list[int]:
        entered = sheet.columns(position, position.players[seat - 1])
        typed = (self.written.get(f"{plant}{seat}") for plant in PLANTS)
        plants = [int(text or points) for text, points in zip(typed, entered, strict=False)]
        return plants + entered[len(PLANTS) :]

    def standings(self, position: Position) -> list[tuple[int, ...]]:
        """Each seat's score, then its tie-breaks."""
        return [
            (sum(self.columns(position, seat)), *_tie_breaks(position, player))
            for seat, player in enumerate(position.players, 1)
        ]

    def winners(self, position: Position) -> list[int]:
        best = max(standings := self.standings(position))
        return [seat for seat, own in enumerate(standings, 1) if own == best and any(best)]

    def verdict(self, position: Position, room: int = 200) -> str:
        """The winners' names share `room` letters."""
        winners, (best, *others) = self.winners(position), sorted(self.standings(position))[::-1]
        if not winners:
            return ""
        names = listed(brief(self.name(seat), room // len(winners)) for seat in winners)
        n = best[0]
        if len(winners) > 1:
            return trn(
                "{names} share the win on {n} point.",
                "{names} share the win on {n} points.",
                n,
                names=names,
            )
        if not others:
            return trn("{name} scores {n} point.", "{name} scores {n} points.", n, name=names)
        if n != others[0][0]:
            return trn("{name} wins on {n} point.", "{name} wins on {n} points.", n, name=names)
        if best[1] != others[0][1]:
            return trn(
                "{name} wins on {n} point, with more potions.",
                "{name} wins on {n} points, with more potions.",
                n,
                name=names,
            )
        return trn(
            "{name} wins on {n} point, with more unused potions.",
            "{name} wins on {n} points, with more unused potions.",
            n,
            name=names,
        )

    def disagreements(self, position: Position) -> Iterator[h.Node]:
        """Each typed number that overrules tiles, with the way to count those instead."""
        for seat, player in enumerate(position.players, 1):
            planted = {tile.plant for garden in player.gardens for tile in garden.tiles if tile}
            for plant, points in zip(PLANTS, sheet.columns(position, player), strict=False):
                typed = int(self.written.get(field := f"{plant}{seat}", points))
                if plant in planted and typed != points:
                    yield _overruled(field, self.name(seat), PLANT_NAMES[plant], typed, points)

    def view(self, position: Position) -> h.Node:
        seats, winners = range(1, position.seats + 1), self.winners(position)

        def row(key: str, art: h.Node, label: str, shown: list[int] | None = None) -> h.Node:
            boxes = (
                _box(
                    f"{key}{seat}",
                    f"{self.name(seat)}: {label}",
                    str(shown[seat - 1] if shown else 0),
                )
                for seat in seats
            )
            return h.tr[
                h.th(scope="row", title=label)[h.div[art, h.span[label]]], (h.td[b] for b in boxes)
            ]

        entered = [sheet.columns(position, player) for player in position.players]
        rows = [
            row(
                p,
                tile_icon(position.edition, Tile(p)),
                inflected(PLANT_NAMES[p], "Name"),
                [e[n] for e in entered],
            )
            for n, p in enumerate(PLANTS)
        ]
        if not position.setup.family:
            rows.append(
                h.tr[
                    h.td(".muted", colspan=position.seats + 1)[tr("How many potions, used or not")]
                ]
            )
            rows += [
                row(potion, potion_icon(potion), inflected(POTION_NAMES[potion], "Name"))
                for potion in POTIONS
            ]
            rows.append(
                h.tr[
                    h.td(".muted", colspan=position.seats + 1)[
                        tr("To break a tie: how many were used")
                    ]
                ]
            )
            rows.append(row("used", icon("check"), trc("of potions", "Used")))
        names = (
            h.td[
                _box(
                    f"Seat{seat}",
                    tr("Player {seat}’s name", seat=seat),
                    words.player(seat),
                    numeric=False,
                )
            ]
            for seat in seats
        )
        totals = (
            h.td(class_=["total", {"won": seat in winners}])[standing[0]]
            for seat, standing in enumerate(self.standings(position), 1)
        )
        return h.table(".pad", aria_label=tr("Score pad"))[
            h.thead[
                h.tr[h.td, names],
                h.tr[h.th(scope="row")[h.div[icon("sum"), h.span[tr("Total")]]], totals],
            ],
            h.tbody[rows],
        ]


def number_in(text: str) -> int:
    """A number, or one for each garden with a plus between."""
    terms = "".join(plain(text).split()).strip("+").split("+")
    if not all(re.fullmatch(r"[0-9]{0,2}", term) for term in terms) or len(terms) > 2:
        raise BadOption(
            msg('"{text}" is not a number of points, such as 7 or 3+4', text=brief(text, 20))
        )
    return sum(int(term or 0) for term in terms)


def _overruled(field: str, name: str, plant: Message, typed: int, points: int) -> h.Node:
    # Translators: {typed} is the points typed for a plant, which overrule those of its tiles.
    said = tr(
        "{name}’s {plant} counts as the {typed} typed. Its tiles score {points}.",
        name=name,
        plant=plant,
        typed=typed,
        points=points,
    )
    label = tr("Count the tiles: {name}’s {plant}", name=name, plant=plant)
    # Translators: a button: use the points that the tiles score, and not the typed number.
    text = tr("Count the tiles")
    return h.div(".notice.calm.overruled", role="status")[
        h.p[said], button(f"tiles:{field}", text, name=label)
    ]


def _tie_breaks(position: Position, player: Player) -> tuple[int, ...]:
    return (0, 0) if position.setup.family else player.standing(position.edition, False)[1:]


def _box(field: str, label: str, placeholder: str, numeric: bool = True) -> h.Node:
    return h.input(
        id=f"field-{field}",
        data_field=field,
        aria_label=label,
        placeholder=placeholder,
        inputmode="numeric" if numeric else None,
        autocomplete="off",
        maxlength=5 if numeric else 40,
    )
