"""What each tap on the House rules screen does to an edition."""

from dataclasses import fields, replace
from typing import Any

from parlour.core.errors import BadOption
from parlour.core.house import Tags
from parlour.core.language import msg
from parlour.core.text import checksum
from parlour.evenglow.rules import setup
from parlour.evenglow.rules.edition import POTIONS, STANDARD, Edition, SeedCard, built_in, places

ROWS, WIDTHS, POINTS = range(1, 10), range(1, 10), range(100)
FEWEST = {"cards": 4, "seeds": 1, "rivals": 1}
MOST_RINGS, MOST_RIVALS = 200, 9

Parts = dict[str, Any]
"""An edition's fields, which between two taps need not make a sound one."""


def tapped(house: Tags, base: Tags, *targets: str) -> dict[str, str]:
    parts = _parts(setup.read_edition(house))
    for target in targets:
        parts |= _changed(parts, *target.split(":"))
    edition, usual = _edition(parts), setup.read_edition(base)
    if replace(edition, name=usual.name) == usual:
        edition = usual
    rival = min(int(house["Rival"]), len(edition.rivals))
    return setup.house_values({**house, "Rival": str(rival)} | _described(edition))


def can_add(edition: Edition, kind: str) -> bool:
    if kind == "rivals":
        return len(edition.rivals) < MOST_RIVALS
    return len(edition.cards) + len(edition.seeds) < MOST_RINGS


def is_shifted(rows: tuple[int, ...]) -> bool:
    return places(rows, 1) != places(rows, -1)


def _parts(edition: Edition) -> Parts:
    return {field.name: getattr(edition, field.name) for field in fields(edition)}


def _described(edition: Edition) -> dict[str, str]:
    return {"Edition": edition.name, "Components": edition.components()}


def _edition(parts: Parts) -> Edition:
    """What depends on the garden or on the cards follows them."""
    if not (parts["vine"] and parts["leaf"]):
        # Translators: "it" is the tile, a vine or a leaf, whose last stem was tapped.
        raise BadOption(msg("it needs a stem: add the new one before you take this one away"))
    last = sum(parts["rows"]) - 1
    fitted: Parts = {
        "seeds": tuple(seed._replace(space=min(seed.space, last)) for seed in parts["seeds"]),
        "in_play": tuple(min(number, len(parts["cards"])) for number in parts["in_play"]),
        "offset": parts["offset"] if is_shifted(parts["rows"]) else 1,
    }
    edition = Edition(**parts | fitted)
    return replace(edition, name=f"my-box-{checksum(edition.components()) % 0x10000:04x}")


def _changed(parts: Parts, *words: str) -> Parts:
    """Release 2 stored the taps on an unsaved "My box", so those keep their names."""
    rows, cards, seeds, rivals = (parts[name] for name in ("rows", "cards", "seeds", "rivals"))
    match words:
        case ["standard"]:
            return _parts(built_in(STANDARD))
        case ["shape", widths]:
            return {"rows": tuple(map(int, widths))}
        case ["offset"]:
            return {"offset": -parts["offset"]}
        case ["rows", step] if len(rows) + int(step) in ROWS:
            return {"rows": (*rows, max(2, rows[-1]) - 1) if int(step) > 0 else rows[:-1]}
        case [row, step] if row[:3] == "row" and row[3:].isdigit():
            return {"rows": _stepped(rows, int(row[3:]), step, WIDTHS)}
        case ["V" | "L" as plant, edge]:
            name = "vine" if plant == "V" else "leaf"
            return {name: tuple(sorted({*parts[name]} ^ {int(edge)}))}
        case [potion, step] if potion in POTIONS:
            return {"points": _stepped(parts["points"], POTIONS.index(potion), step, POINTS)}
        case ["used", index, step]:
            limits = range(int(index) + 1, len(cards) + 1)
            return {"in_play": _stepped(parts["in_play"], int(index), step, limits)}
        case ["add", kind] if can_add(_edition(parts), kind):
            return {kind: (*parts[kind], parts[kind][-1])}
        case ["remove", kind, index] if len(parts[kind]) > FEWEST[kind]:
            return {kind: parts[kind][: int(index)] + parts[kind][int(index) + 1 :]}
        case ["cards", index, corner, plant]:
            ring = "".join(_put(cards[int(index)], int(corner), plant))
            return {"cards": _put(cards, int(index), ring)}
        case ["seeds", index, corner, plant]:
            space, ring = seeds[int(index)]
            seed = SeedCard(space, "".join(_put(ring, int(corner), plant)))
            return {"seeds": _put(seeds, int(index), seed)}
        case ["space", index, step]:
            space, ring = seeds[int(index)]
            [space] = _stepped((space,), 0, step, range(sum(rows)))
            return {"seeds": _put(seeds, int(index), SeedCard(space, ring))}
        case ["rivals", index, plant, step]:
            board = _stepped(rivals[int(index)], int(plant), step, POINTS)
            return {"rivals": _put(rivals, int(index), board)}
    return {}


def _put(items: Any, index: int, item: object) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _stepped(numbers: tuple[int, ...], index: int, step: str, limits: range) -> tuple[int, ...]:
    return _put(numbers, index, min(limits[-1], max(limits[0], numbers[index] + int(step))))
