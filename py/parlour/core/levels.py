"""A bot's level as it is written: 3, or 2.5 in a game that has half levels."""

import re

from parlour.core.bot import LEVELS
from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.rules import AnyRules
from parlour.core.text import brief, plain


def find_level(game: AnyRules, text: str) -> float | None:
    """The game's own number for it, so a whole level is an int. "2.0" and "2,5" are understood."""
    text = plain(text).strip().replace(",", ".")
    number = float(text) if re.fullmatch(r"[0-9]{1,18}(\.[0-9]{1,9})?", text) else None
    return next((level for level in game.levels if level == number), None)


def read_level(game: AnyRules, text: str, tag: str) -> float:
    if level := find_level(game, text):
        return level
    fields = {"tag": tag, "least": LEVELS[0], "most": LEVELS[-1], "text": brief(text)}
    if has_halves(game):
        refusal = msg(
            '{tag} must be from {least} to {most} in steps of 0.5, not "{text}"', **fields
        )
    else:
        refusal = msg(
            '{tag} must be from {least} to {most} ({game} has no half levels), not "{text}"',
            game=game.name,
            **fields,
        )
    raise BadOption(refusal, tag)


def has_halves(game: AnyRules) -> bool:
    return len(game.levels) > len(LEVELS)


def span(game: AnyRules, prefix: str = "") -> str:
    """Which levels there are, for a refusal that only a programmer meets."""
    whole = f"{prefix}{LEVELS[0]} to {prefix}{LEVELS[-1]}"
    if has_halves(game):
        return f"{whole} in steps of 0.5"
    return f"{whole} ({game.name} has no half levels)"
