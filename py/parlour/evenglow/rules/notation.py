"""Evenglow's moves, gardens and positions as text."""

import re

from parlour.core.errors import BadOption, UnreadableMove
from parlour.core.language import msg
from parlour.core.text import brief, listed, plain
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import PLANT_NAMES, Garden, Tile, rotations
from parlour.evenglow.rules.moves import (
    LIGHTS,
    Done,
    Draft,
    Move,
    Plant,
    Spot,
    Swap,
    Transmute,
    pair,
)
from parlour.evenglow.rules.player import Player
from parlour.evenglow.rules.position import Position

_TILE = r"([a-z][0-9]*)"
_PUT = rf"([ms])([0-9]+)={_TILE}"
_EXAMPLES = {
    "draft": "draft:NM",
    "plant": "plant:12:V1/H",
    "chaos": "chaos:12:V1/E",
    "swap": "swap:m3=H/s7=V2",
    "transmute": "transmute:m3=L4",
    "done": "done",
}


def read_tile(edition: Edition, text: str) -> Tile:
    plant = text[:1].upper()
    if plant not in PLANT_NAMES:
        raise UnreadableMove(
            msg(
                '"{text}" is not a tile: the plants are {letters}',
                text=brief(text),
                letters=listed(PLANTS),
            )
        )
    tiles = {str(tile): tile for tile in rotations(edition, plant)}
    if text.upper() not in tiles:
        raise UnreadableMove(
            # Translators: {tiles} is its notation, such as V1, V2 or V3.
            msg("{plant} is written {tiles}", plant=PLANT_NAMES[plant], tiles=listed(tiles, "or"))
        )
    return tiles[text.upper()]


def read_move(edition: Edition, text: str) -> Move:
    def space(number: str) -> int:
        if not 1 <= int(number) <= edition.size:
            raise UnreadableMove(
                msg(
                    "there is no space {space}: they run from 1 to {last}",
                    space=number,
                    last=edition.size,
                )
            )
        return int(number) - 1

    def put(light: str, number: str, tile: str) -> tuple[Spot, Tile]:
        return Spot(LIGHTS.index(light), space(number)), read_tile(edition, tile)

    if text == "done":
        return Done()
    if found := re.fullmatch(f"draft:([{PLANTS}]{{2}})", text, re.IGNORECASE | re.ASCII):
        return Draft(pair(found[1].upper()))
    if found := re.fullmatch(rf"(plant|chaos):([0-9]+):{_TILE}/{_TILE}", text):
        tiles = read_tile(edition, found[3]), read_tile(edition, found[4])
        return Plant(space(found[2]), *tiles, found[1] == "chaos")
    if found := re.fullmatch(f"swap:{_PUT}/{_PUT}", text):
        return Swap.of(put(*found.groups()[:3]), put(*found.groups()[3:]))
    if found := re.fullmatch(f"transmute:{_PUT}", text):
        return Transmute(*put(*found.groups()))
    if example := _EXAMPLES.get(text.partition(":")[0]):
        raise UnreadableMove(msg("not a move: write it like {example}", example=example))
    raise UnreadableMove(
        # Translators: The doubled braces show as single ones, round a word to translate.
        msg(
            "not a move: write it like {first} or {second}; {{words}} in braces",
            first=_EXAMPLES["draft"],
            second=_EXAMPLES["plant"],
        )
    )


def read_garden(edition: Edition, text: str) -> Garden:
    rows = [row.split(",") for row in "".join(plain(text).split()).split("/")]
    if tuple(map(len, rows)) != edition.rows:
        raise BadOption(msg("a garden has rows of {widths} spaces", widths=listed(edition.rows)))
    cells = [cell for row in rows for cell in row]
    try:
        tiles = [None if cell == "-" else read_tile(edition, cell.rstrip("*")) for cell in cells]
    except UnreadableMove as error:
        raise BadOption(error) from None
    return Garden(tuple(tiles), frozenset(n for n, cell in enumerate(cells) if "*" in cell))


def write_garden(edition: Edition, garden: Garden) -> str:
    cells = (f"{tile or '-'}{'*' * (n in garden.locked)}" for n, tile in enumerate(garden.tiles))
    return "/".join(",".join(next(cells) for _ in range(width)) for width in edition.rows)


def read_potions(text: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Potions earned and used, from text such as "undo chaos*", where * marks a used one."""
    words = plain(text).lower().replace(",", " ").split()
    for word in words:
        if word.removesuffix("*") not in POTIONS:
            raise BadOption(
                msg('"{text}" is not {values}', text=brief(word), values=listed(POTIONS, "or"))
            )
    used = tuple(words.count(f"{potion}*") for potion in POTIONS)
    return tuple(words.count(p) + spent for p, spent in zip(POTIONS, used, strict=True)), used


def write_potions(player: Player) -> str:
    return " ".join(
        word
        for potion, used in zip(POTIONS, player.used, strict=True)
        for word in [potion] * player.unused(potion) + [f"{potion}*"] * used
    )


def write_position(position: Position) -> str:
    """One line for each fact. A hand shows only if `position` has not had it hidden."""
    supply = zip(PLANTS, position.supply, strict=True)
    stock = zip(POTIONS, position.stock, strict=True)
    lines = [
        "over" if position.phase == "over" else f"seat {position.seat} to move: {position.phase}",
        f"cards played {position.turn} of {len(position.deck)}",
        "supply " + " ".join(f"{plant}{left}" for plant, left in supply),
        "stock " + " ".join(f"{potion}={left}" for potion, left in stock),
    ]
    if position.kept:
        lines.append(
            f"seat {position.active} kept {position.kept} of {position.ring(position.turn)}"
        )
    lines += ["a potion has been used"] * position.drank + ["last turn"] * position.exhausted
    for seat, player in enumerate(position.players, 1):
        for light, garden in zip(LIGHTS, player.gardens, strict=True):
            lines.append(f"{seat}{light} {write_garden(position.edition, garden)}")
        if any(player.earned):
            lines.append(f"{seat} potions {write_potions(player)}")
        if (hand := position.hand(seat)) is not None and position.ring(hand):
            lines.append(f"{seat} holds {position.ring(hand)}")
    if position.seats == 1:
        lines.append(f"rival {position.rival_score}")
    return "\n".join(lines)
