"""The kinds of puzzle, and how each is told from a solution."""

from collections.abc import Iterator, Sequence

from parlour.core.language import msg, msgc
from parlour.evenglow.puzzles.effects import Effects, groups_in
from parlour.evenglow.rules.moves import MOON, SUN, Move
from parlour.evenglow.rules.position import Position
from parlour.puzzler import Theme

THEMES = {
    "brew": Theme(
        msgc("a theme of puzzles", "Brewing"),
        msg("Finish a group that earns a potion."),
        msg(
            "Three lion’s manes in a triangle, four mandrakes in a line or five elderberries "
            "earn a potion."
        ),
    ),
    "twin": Theme(
        msgc("a theme of puzzles", "Both gardens"),
        msg("One space scores by moon and by sun."),
        msg("Find the space that scores in both gardens at once."),
    ),
    "stems": Theme(
        msgc("a theme of puzzles", "Vines and leaves"),
        msg("Turn a tile so that its stems meet."),
        msg("Look at the free stems of your vines and leaves."),
    ),
    "bridge": Theme(
        msgc("a theme of puzzles", "Bridges"),
        msg("One tile joins two groups into one."),
        msg("Two groups of one plant can be joined into one."),
    ),
    "mix": Theme(
        msgc("a theme of puzzles", "The Mix potion"),
        msg("Take a plant from each side of the card."),
        msg("The two plants that you need are not neighbours on the card."),
    ),
    "change": Theme(
        msgc("a theme of puzzles", "The Change potion"),
        msg("Replace the one tile that matters."),
        msg("Planting is not enough: use the Change potion too."),
    ),
    "swap": Theme(
        msgc("a theme of puzzles", "The Swap potion"),
        msg("Let two tiles trade places."),
        msg("Planting is not enough: two tiles must trade places."),
    ),
    "chain": Theme(
        msgc("a theme of puzzles", "Earn and drink"),
        msg("Earn a potion, and use it in the same turn."),
        msg("A potion that you earn this turn can be used at once."),
    ),
    "sacrifice": Theme(
        msgc("a theme of puzzles", "Sacrifices"),
        msg("Give up some points for something better."),
        msg("Give up something that already scores."),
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
