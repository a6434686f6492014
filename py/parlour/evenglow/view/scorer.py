"""The scorer, for people with the real box: points or gardens in, a winner out."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import htpy as h

from parlour.core.errors import BadOption
from parlour.core.house import Tags
from parlour.core.language import msg, msgn, tr
from parlour.drawing.markup import render
from parlour.drawing.widgets import button, counter
from parlour.evenglow.rules import notation, setup
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import Garden, Tile
from parlour.evenglow.rules.moves import Spot
from parlour.evenglow.rules.player import Player
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import words
from parlour.evenglow.view.drawing import tile_icon
from parlour.evenglow.view.editor import GardenEditor
from parlour.evenglow.view.pad import SEATS, Pad, number_in

_AMPLE = {"Supply": "99", "Potions": "99"}
"""The real box decides what could be taken, so the scorer does not."""
_ASIDE = "Aside"
"""Under family scoring, which has no potions, each `Held` tag is kept under this name."""
_AWAY = "Away"
"""It goes before each `Moon`, `Sun` and `Held` tag of a player who has left the table."""
_TURNS = "Turns"
"""Each tile's rotation as it was entered, kept while the stems in use have fewer rotations."""
MOST_POTIONS = 24


@dataclass(frozen=True)
class Scorer:
    editor: GardenEditor
    pad: Pad
    turns: str = ""
    away: tuple[Player, ...] = ()
    """Each seat that is not at the table, as it will be if a player is added."""

    @classmethod
    def read(cls, tags: Mapping[str, str]) -> Self:
        held = {f"Held{name[-1]}": tags[name] for name in tags if name[:-1] == _ASIDE}
        empty = {"Players": "2", "Held1": "", **_AMPLE}
        position = setup.read_tags({**empty, **tags, **held, "Variant": "standard"})
        rules = position.setup._replace(family=setup.VARIANT.read(tags) == "family")
        editor = GardenEditor(position._replace(setup=rules))
        turns = "".join(filter("012345".__contains__, tags.get(_TURNS, "")))
        away = tuple(_read_away(position.edition, tags, seat) for seat in SEATS[position.seats :])
        return cls(editor, Pad.read(tags), turns, away=away)

    @property
    def position(self) -> Position:
        return self.editor.position

    def tags(self) -> dict[str, str]:
        aside = _ASIDE if self.position.setup.family else "Held"
        tags = setup.position_tags(self.position) | self.pad.tags()
        tags |= {_TURNS: self.turns} if self.turns else {}
        tags = {name.replace("Held", aside): value for name, value in tags.items()}
        for seat, player in enumerate(self.away, self.position.seats + 1):
            tags |= _away_tags(self.position.edition, player, seat)
        return tags

    def showing(self, tags: Mapping[str, str]) -> Self:
        other = self.read(tags)
        pairs = enumerate(zip(other.position.players, self.position.players, strict=False), 1)
        seat = next((seat for seat, (new, old) in pairs if new != old), self.editor.seat)
        return replace(other, editor=replace(self.editor, seat=seat))._seated(other.position)

    def fits(self, house: Tags) -> bool:
        ours, theirs = (
            (e.coordinates, e.stems, e.points)
            for e in (self.position.edition, setup.read_edition(house))
        )
        return ours == theirs

    def scores(self) -> list[int]:
        return [standing[0] for standing in self.pad.standings(self.position)]

    def result(self) -> str:
        scores = (f"{self.pad.name(seat)} {n}" for seat, n in enumerate(self.scores(), 1))
        verdict = self.pad.verdict(self.position)
        return verdict and f"Evenglow: {verdict}\n{', '.join(scores)}"

    # Typing

    def fields(self) -> dict[str, str]:
        position = self.position
        written = {
            f"{name}{seat}": self.pad.written.get(f"{name}{seat}", "")
            for seat in SEATS[: position.seats]
            for name in ("Seat", *PLANTS)
        }
        counts = {
            f"{name}{seat}": str(number or "")
            for seat, player in enumerate(position.players, 1)
            for name, number in zip(
                (*POTIONS, "used"), (*player.earned, sum(player.used)), strict=True
            )
        }
        return written if position.setup.family else written | counts

    def typed(self, field: str, text: str) -> Self:
        name, seat = field[:-1], int(field[-1])
        if name not in (*POTIONS, "used"):
            return replace(self, pad=self.pad.with_text(field, text))
        wanted, player = number_in(text), self.position.players[seat - 1]
        who, held = self.pad.name(seat), sum(player.earned)
        if name == "used" and wanted > held:
            raise BadOption(
                msgn(
                    "{name} cannot have used {used} with one potion",
                    "{name} cannot have used {used} with {n:words} potions",
                    held,
                    name=who,
                    used=wanted,
                )
            )
        if name != "used" and wanted > MOST_POTIONS:
            raise BadOption(
                msg("{name} can have at most {most} of one potion", name=who, most=MOST_POTIONS)
            )
        change = wanted - int(self.fields()[field] or 0)
        editor = replace(self.editor, seat=seat).tap(f"{name}:{change}")
        return self._seated(editor.position)

    # Taps

    def tap(self, target: str) -> Self:
        position = self.position
        match target.partition(":"):
            case "players", _, change if 1 <= position.seats + int(change) <= 4:
                seats, everyone = position.seats + int(change), (*position.players, *self.away)
                seated = self._seated(position._replace(players=everyone[:seats]))
                return replace(seated, away=everyone[seats:])
            case "players", _, _:
                return self
            case "tiles", _, field:
                return replace(self, pad=self.pad.with_text(field, ""))
            case "family", _, _:
                rules = position.setup._replace(family=not position.setup.family)
                return self._seated(position._replace(setup=rules))
        return self._painted(target)

    def _painted(self, target: str) -> Self:
        editor, turns = self.editor.tap(target), self.turns
        if target[0].isdigit() and (tile := editor.player.tile(spot := Spot.named(target[1:]))):
            place = (2 * (editor.seat - 1) + spot.light) * editor.position.edition.size + spot.space
            turns = turns[:place] + str(tile.turn) * (place < len(turns)) + turns[place + 1 :]
        return replace(self, editor=editor, turns=turns)

    def refitted(self, house: Tags) -> Self:
        """Tiles keep their numbers."""
        edition, seats = setup.read_edition(house), self.position.seats
        old = tuple(
            player._replace(gardens=tuple(_resized(g, edition.size) for g in player.gardens))
            for player in (*self.position.players, *self.away)
        )
        turned = self.turns * (edition.size == self.position.edition.size)
        entered = turned + _turns_of(old)[len(turned) :]
        turns = map(int, entered)
        players = tuple(
            player._replace(gardens=tuple(_refitted(g, edition, turns) for g in player.gardens))
            for player in old
        )
        position = self.position._replace(setup=self.position.setup._replace(edition=edition))
        kept = entered * (entered != _turns_of(players))
        editor = GardenEditor(position._replace(players=players[:seats]))
        return type(self)(editor, self.pad, kept, away=players[seats:])

    def _seated(self, position: Position) -> Self:
        seat = min(self.editor.seat, position.seats)
        return replace(self, editor=replace(self.editor, position=position, seat=seat))

    # Drawing

    def view(self) -> h.Node:
        position, verdict = self.position, self.pad.verdict(self.position, room=44)
        seats = (
            button(
                f"seat:{seat}",
                f" {score}",
                render(h.span(".whose")[self.pad.name(seat)]),
                pressed=seat == self.editor.seat,
            )
            for seat, score in enumerate(self.scores(), 1)
        )
        return h.div(".scorer")[
            h.section(".panel")[
                h.div(".steppers")[
                    counter("players", tr("Players"), position.seats),
                    h.div(".row")[
                        button("family", tr("Family scoring"), pressed=position.setup.family)
                    ],
                ],
                h.div(".padded")[
                    h.p(class_=["verdict", {"long": len(verdict) > 56}], role="status")[
                        verdict or tr("Type each plant’s points.")
                    ],
                    self.pad.view(position),
                ],
            ],
            h.section(".editor")[
                h.h2[tr("Or tile by tile")],
                h.div(".owners", role="group", aria_label=tr("Whose gardens"))[seats],
                self.editor.gardens(locks=False),
                self.pad.disagreements(position),
                self._misses(),
            ],
        ]

    def _misses(self) -> h.Node:
        edition, family = self.position.edition, self.position.setup.family
        misses = [
            h.li[
                tile_icon(edition, Tile(group.plant)),
                h.span[why, h.small(".muted")[f" ({tr(words.LIGHT_NAMES[light])})"]],
            ]
            for light, garden in enumerate(self.editor.player.gardens)
            for group, why in words.near_misses(edition, garden, family)
        ]
        return bool(misses) and h.ul(".misses", aria_label=tr("Near misses"))[misses]


def _away_tags(edition: Edition, player: Player, seat: int) -> dict[str, str]:
    gardens = zip(setup.GARDEN_TAGS, player.gardens, strict=True)
    texts = {kind: notation.write_garden(edition, g) for kind, g in gardens if any(g.tiles)}
    texts["Held"] = notation.write_potions(player)
    return {f"{_AWAY}{kind}{seat}": text for kind, text in texts.items() if text}


def _read_away(edition: Edition, tags: Mapping[str, str], seat: int) -> Player:
    """A tag that does not fit is passed over: it must not keep the sheet from opening."""
    player = Player.new(edition)
    for light, kind in enumerate(setup.GARDEN_TAGS):
        with contextlib.suppress(BadOption):
            garden = notation.read_garden(edition, tags.get(f"{_AWAY}{kind}{seat}", ""))
            player = player.with_garden(light, garden)
    with contextlib.suppress(BadOption):
        return Player(player.gardens, *notation.read_potions(tags.get(f"{_AWAY}Held{seat}", "")))
    return player


def _turns_of(players: Sequence[Player]) -> str:
    return "".join(str(t.turn if t else 0) for p in players for g in p.gardens for t in g.tiles)


def _resized(garden: Garden, size: int) -> Garden:
    return Garden((*garden.tiles, *[None] * size)[:size])


def _refitted(garden: Garden, edition: Edition, turns: Iterator[int]) -> Garden:
    """With other stems, a plant may have fewer distinct rotations."""
    pairs = zip(garden.tiles, turns, strict=False)
    return Garden(
        tuple(t and Tile(t.plant, turn % len(edition.stems[t.plant])) for t, turn in pairs)
    )
