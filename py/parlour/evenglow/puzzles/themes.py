"""The kinds of puzzle, and how each is told from a solution."""

from collections.abc import Iterator, Sequence

from parlour.evenglow.puzzles.effects import Effects, groups_in
from parlour.evenglow.rules.moves import MOON, SUN, Move
from parlour.evenglow.rules.position import Position
from parlour.puzzler import Theme

THEMES = {
    "brew": Theme(
        "Brewing",
        "Finish a group that earns a potion.",
        "Three lion’s manes in a triangle, four mandrakes in a line or five elderberries earn a "
        "potion.",
    ),
    "twin": Theme(
        "Both gardens",
        "One space scores by moon and by sun.",
        "Find the space that scores in both gardens at once.",
    ),
    "stems": Theme(
        "Vines and leaves",
        "Turn a tile so that its stems meet.",
        "Look at the free stems of your vines and leaves.",
    ),
    "bridge": Theme(
        "Bridges",
        "One tile joins two groups into one.",
        "Two groups of one plant can be joined into one.",
    ),
    "mix": Theme(
        "The Mix potion",
        "Take a plant from each side of the card.",
        "The two plants that you need are not neighbours on the card.",
    ),
    "change": Theme(
        "The Change potion",
        "Replace the one tile that matters.",
        "Planting is not enough: use the Change potion too.",
    ),
    "swap": Theme(
        "The Swap potion",
        "Let two tiles trade places.",
        "Planting is not enough: two tiles must trade places.",
    ),
    "chain": Theme(
        "Earn and drink",
        "Earn a potion, and use it in the same turn.",
        "A potion that you earn this turn can be used at once.",
    ),
    "sacrifice": Theme(
        "Sacrifices",
        "Give up some points for something better.",
        "Give up something that already scores.",
    ),
}

_DRINKS = {"chaos": "mix", "transmute": "change", "undo": "swap"}
_STEM_POINTS = 3
"""The least that vines and leaves gain in a puzzle about them."""


def themes_of(position: Position, moves: Sequence[Move], for_points: bool) -> list[str]:
    """The most telling first. What a part happens to score is no theme of a hunt for potions."""
    part = Effects.of(position, moves)
    gains = part.gains() if for_points else {}
    stems = sum(points for (_, plant), points in gains.items() if plant in "VL")
    useful = {light for (light, _), points in gains.items() if points > 0}
    useful |= {light for light, _ in part.harvests()}
    found = {
        "chain": part.chained,
        "sacrifice": any(points < 0 for points in gains.values()),
        **{theme: part.potion == potion for potion, theme in _DRINKS.items()},
        "bridge": any(_bridges(part, for_points)),
        "stems": stems >= _STEM_POINTS,
        "twin": useful == {MOON, SUN} and part.potion in ("", "chaos"),
        "brew": bool(part.harvests()),
    }
    return [theme for theme, holds in found.items() if holds]


def _bridges(part: Effects, for_points: bool) -> Iterator[bool]:
    for light, group in part.scored() if for_points else part.harvests():
        old = (g for g in groups_in(part.before, light) if g.plant == group.plant)
        yield sum(g.spaces <= group.spaces for g in old) > 1
