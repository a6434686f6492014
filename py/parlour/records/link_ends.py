"""Where an address's last value ends, when a sentence has run on into it.

A name may end in anything, so it is left alone. The patterns are compiled when first used, since
every visit loads this and few need it.
"""

import re

_NAMES = r"seat_?\d|title|caption|alt|id|date|edition|back"
_SPACED = r"position|components|relay|(?:moon|sun|held)_?\d"
_EDITION_OR_DAY = r"(parlour-\d++|\d{4}-\d\d-\d\d)\W++"
_STOP = r"[)\]<>\"`\u201d\u00bb\u2014\u2026\u3002]|[.!?;:]\s"
_WORDS = r"(?<!\s)\s++(?!\w*(?:human|friend|bot)|[\d,]|[a-z]\d|[a-z]++:\S)"
_ASIDE = r"""(?s)\{(?:\\.|[^\\}])*+\}?|\[(?:"(?:\\.|[^"\\])*+"?|[^\[\]"])*+\]?|[;%][^\n]*+"""
_SENTENCE = r"(?<![:/= -]) +(?!(?i:pass|done)\b)[^\W\d]+[ ,.!?'\u2019][^\d:()]*$"
_STRAY = r"[^\s.,;!?*+#)-]|(?<=\s)[!?]"
_LONGEST_SENTENCE = 200


def trimmed(key: str, value: str) -> str:
    """`trimmed("at", "12). Any good?")` is "12"."""
    if key in ("record", "then"):
        return _moves(value)
    if key.lower() in ("edition", "daily") and (known := re.fullmatch(_EDITION_OR_DAY, value)):
        return known[1]
    if value.isalnum() or re.fullmatch(_NAMES, key, re.IGNORECASE):
        return value
    if re.fullmatch(_SPACED, key, re.IGNORECASE):
        return re.sub(r"(?<=[\w*/-])[^\w*/-]++$", "", value)
    words = re.split(rf"(?i)(?<=\S)(?:{_STOP}|{_WORDS})", value, maxsplit=1)[0]
    return re.sub(r"(?<=[^\W_])(?:[^\w-]|_)++$", "", words)


def _moves(text: str) -> str:
    """Moves keep their own brackets and glyphs, and whatever is in a tag or a comment."""
    masked = re.sub(_ASIDE, lambda aside: "0" * len(aside[0]), text)
    if words := re.compile(_SENTENCE).search(masked, max(0, len(text) - _LONGEST_SENTENCE)):
        masked = masked[: words.start()]
    if tail := re.search(r"(?<=[^\W_])[\W_]++$", masked):
        unclosed = masked.count("(") - masked.count(")", 0, tail.start())
        own = re.match(rf"(?:[^)]*+\)){{0,{max(0, unclosed)}}}", tail[0])
        stray = re.compile(rf"\)|{_STRAY}").search(tail[0], own.end() if own else 0)
        return text[: tail.start() + stray.start()] if stray else text[: len(masked)]
    return text[: len(masked)]
