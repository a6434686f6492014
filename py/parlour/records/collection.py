"""A text that holds several games."""

import re
from itertools import pairwise

from parlour.core.errors import BadRecord
from parlour.core.text import plain
from parlour.records.limits import MAX_BYTES, MAX_TEXT_BYTES, check_size
from parlour.records.scanner import MOVE, scan, seams, unwrap
from parlour.records.writer import tag_line

INHERITED = re.compile(
    r"""game|format|target|pieces|capture|corners|position|edition|components|players|deck|seedcard
    |variant|rival|supply|potions|(?:moon|sun|held)[1-4]|active|discards|rivalscore""",
    re.VERBOSE,
)
"""The tags that say what is played, as against which game it was and who played it."""
WORD_MOVES = ("pass", "done")
_FIRST_MOVE = re.compile(rf"\b{MOVE}", re.IGNORECASE)
_FRESH_START = re.compile(r"(?<![\w.])1[.)]|\*\s|\n[^\S\n]*+\n|\[\s*+game\b", re.IGNORECASE)

_TAG_LINE = re.compile(r"\W*?\[\s*+\w")
_GAME_TAG = re.compile(r"\[\s*+game\s*+[\"'\u201c]", re.IGNORECASE)
_PLAY = re.compile(rf"\b{MOVE}|\b(?:pass|done)\b|[}}\]]", re.IGNORECASE)
_BRACE = re.compile(r"\\.|[{}]")


def split(text: str) -> list[str]:
    """A text for each game, so that a bad one spoils no other. One game's is left as it is."""
    unwrapped = unwrap(text)
    records = [unwrapped]
    if len(_GAME_TAG.findall(plain(unwrapped))) > 1 and not _is_one_game(unwrapped):
        records = _by_game_tags(unwrapped)
    games = [game for record in records for game in _by_play(record)]
    return games if len(games) > 1 else [text]


def _is_one_game(text: str) -> bool:
    """Its comments may quote another's tags."""
    if len(text) > MAX_BYTES:
        return False
    try:
        return bool(scan(text, WORD_MOVES))
    except BadRecord:
        return False


def _by_play(text: str) -> list[str]:
    """Cut where play starts again. A game with no `Game` tag is played by the first one's rules."""
    first = _FIRST_MOVE.search(folded := plain(text).rstrip())
    if not (first and _FRESH_START.search(folded, first.end())):
        return [text]
    found = seams(text, WORD_MOVES)
    tags = {_key(name): tag_line(name, value) for name, value in found[0].tags.items()}
    rules = {key: line for key, line in tags.items() if INHERITED.fullmatch(key)}
    check_size(sum(map(len, rules.values())) * len(found), MAX_TEXT_BYTES)
    games = [text[: found[0].end]]
    for before, game in pairwise(found):
        own = set(map(_key, game.tags))
        head = [line for key, line in rules.items() if key not in own and "game" not in own]
        games.append("\n".join([*head, text[before.start : game.end]]))
    return games


def _key(tag: str) -> str:
    return tag.replace("_", "").lower()


def _by_game_tags(text: str) -> list[str]:
    """Each record, with any title above it. A new one starts at the tags around a `Game` tag."""
    lines = text.split("\n")
    starts: list[int] = []
    after_play, before_tags, in_comment = 0, None, False
    for number, line in enumerate(map(plain, lines)):
        if in_comment or not _TAG_LINE.match(line):
            before_tags = None
        elif _GAME_TAG.search(line):
            again = before_tags is None or before_tags in starts
            starts.append(after_play if again else before_tags or 0)
            before_tags = starts[-1]
        elif before_tags is None:
            before_tags = after_play
        if in_comment or _PLAY.search(line):
            after_play = number + 1
        braces = [brace for brace in _BRACE.findall(line) if len(brace) == 1]
        in_comment = braces[-1] == "{" if braces and before_tags is None else in_comment
    cuts = [0, *starts[1:], len(lines)]
    return ["\n".join(lines[start:end]) for start, end in pairwise(cuts) if start < end]
