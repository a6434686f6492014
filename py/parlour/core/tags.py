"""The tags that every game has."""

import re
from collections.abc import Collection, Iterable, Mapping

from parlour.core.errors import BadOption
from parlour.core.language import msg
from parlour.core.text import brief, one_line, plain, storable

NAME = r"[A-Za-z][\w-]*+"
SEAT_TAGS = tuple(f"{kind}{seat}" for seat in range(1, 5) for kind in ("Seat", "Bot"))
COMMON_TAGS = ("Id", "Date", "Title", *SEAT_TAGS, "Assisted", "Ended", "Goal", "Caption", "Alt")
PUZZLE_TAGS = ("Goal", "Puzzle", "Rating", "Themes")


def known_name(name: str, rule_tags: Iterable[str] = ()) -> str | None:
    """The proper spelling of a tag given as `seed_card` or `SEEDCARD`, if Parlour knows it."""
    key = name.replace("_", "").lower()
    return next((tag for tag in (*rule_tags, *COMMON_TAGS) if tag.lower() == key), None)


def tag_text(value: object) -> str:
    """A Python value as a tag's text: a list, such as a deck, has spaces between."""
    return " ".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)


def clean_tags(tags: Mapping[str, str], rule_tags: Collection[str]) -> dict[str, str]:
    """Tags that are not rules, as a record would read them back; or the reason why none could."""
    cleaned: dict[str, str] = {}
    taken = {"game", "format", *map(str.lower, rule_tags)}
    for given, value in tags.items():
        if not (isinstance(given, str) and re.fullmatch(NAME, given) and plain(given) == given):
            raise BadOption(
                msg(
                    '"{text}" cannot name a tag: use one word, such as Event',
                    text=brief(str(given)),
                )
            )
        name = known_name(given, rule_tags) or given
        if name.lower() in taken:
            raise BadOption(
                msg("the tag {tag} is a rule, or is given twice", tag=brief(name)), name
            )
        if not isinstance(value, str):
            raise BadOption(f"the tag {brief(name)} must be text, not {type(value).__name__}", name)
        taken.add(name.lower())
        cleaned[name] = one_line(storable(value))
    return cleaned
