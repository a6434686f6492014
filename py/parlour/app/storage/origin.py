"""Where a saved game was played. Records travel, so this is kept in `about`, and never in a tag."""

from collections.abc import Mapping
from typing import Any

FIELD = "played"
HERE = "here"
"""From its first move."""
PARTLY = "partly"
"""Some of its moves were made here, and some came from a link or another game."""
ELSEWHERE = "elsewhere"
BEFORE = "before"
"""It is from before the journal, and has since been opened. Until then it has no such field."""


def is_foreign(about: Mapping[str, Any]) -> bool:
    return about.get(FIELD) == ELSEWHERE
