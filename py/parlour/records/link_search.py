"""Finding Parlour's links in a message, a mail, Markdown or HTML."""

import re
from collections.abc import Iterator

from parlour.core.text import storable
from parlour.records.scanner import MAIL_QUOTE, MOVE

_PACKED_KEYS = ("r", "start", "mail", "join", "key")


def _wrappable(*words: str) -> str:
    return "|".join(r"\n?".join(word) for word in words)


_START = re.compile(
    rf"""(?:(?<!&)\#|%23)(?=
        (?:[^\s&\#]{{0,200}}+&(?:amp;)*+){{0,9}}?\n?
        (?:(?:{_wrappable("r", "record", "game", "join", "daily", "saved", "study", "sheet")})
            \n?(?:=|%3[Dd])
          | (?:{_wrappable("page")})\n?(?:=|%3[Dd])\n?[a-z])
      | (?:(?<=[^\s(]\#)|(?<=%23))daily\b | (?<=\A\#)daily\s*+\Z
    )""",
    re.VERBOSE,
)
_RECORD = re.compile(
    rf"""\[\s*+game\b[\s:=\\]*+
    (?:["'\u00ab\u2018-\u201f]|&\#?\w++;|\w++\s*+\\?\]\s*+(?:[\[{{]|1[.)]|{MOVE}))""",
    re.VERBOSE | re.IGNORECASE,
)
_NOISE = re.compile(r"[\u00ad\u200b\u2060\ufeff]|<wbr ?/?>|\\(?=[_&#=*.-])|(?<=\S)[ \t]++(?=\n)")
_TYPED_RECORD = re.compile(r"(?:[^\s&]*+&){0,9}?record=(?:\[|%5[Bb])\w*+[^\S\n]")
_NEXT_LINK = re.compile(r"\n[^\n#]*+#\w++=|\Z")
_WORD = re.compile(r"(?P<gap>\s*+)(?P<word>(?:(?!https?://|\]\(|&[gl]t;|&quot;)[^\s<>|])*+)")
_LABEL_END = re.compile(r"\]\(\S*?#|</a>")
_VALUE = re.compile(
    r"""human|friend|bot\d|evl|evenglow|\d{4}-\d\d-\d\d|dark|light|diagram|replay|puzzles?|play
    |analysis|review|studio|scorer|learn|daily|setup|games|settings|mistakes
    |opposite|across|linked|open|standard|family""",
    re.VERBOSE,
)
"""The words that a link may end in, by which the two halves of a wrapped one are known."""
_LOOK_BACK = 300


def fragments_in(text: str) -> Iterator[str | None]:
    """What follows the `#` of each link, in one piece. `None` says that a record starts here."""
    text = _NOISE.sub("", MAIL_QUOTE.sub("", storable(text)))
    at, last = 0, ""
    record = _RECORD.search(text)
    while start := _START.search(text, at):
        if record and record.start() < start.start():
            break
        before = text[max(at, start.start() - _LOOK_BACK) : start.start()]
        found, at = _link(text, start.end())
        found = _inside(found, before.rpartition("\n")[2])
        # A link's label is often the link again, whole or shortened.
        if not (
            _LABEL_END.match(text, at, at + _LOOK_BACK) or (found == last and "\n" not in before)
        ):
            yield (last := found)
        if record and record.start() < at:
            record = _RECORD.search(text, at)
    if record:
        yield None


def _link(text: str, start: int) -> tuple[str, int]:
    """The link, and where it ends. A record that was typed into one has spaces of its own."""
    if _TYPED_RECORD.match(text, start) and (end := _NEXT_LINK.search(text, start)):
        return text[start : end.start()], end.start()
    pieces: list[str] = []
    at, key, tail = start, "", "&"
    while (found := _WORD.match(text, at)) and (word := found["word"]):
        alone = text[found.end() : found.end() + 1] in ("", "\n", ">")
        joint = _joint(key, tail, found["gap"], word, alone) if pieces else ""
        if joint is None:
            break
        pieces.append(joint + word)
        tail, at = tail[-20:] + joint + word, found.end()
        key = [key, *re.findall(r"[&;](\w++)=", tail)][-1]
    return "".join(pieces), at


def _joint(key: str, tail: str, gap: str, word: str, alone: bool) -> str | None:
    """What joins the next word to a link that has got as far as `tail`, if it is part of it."""
    if re.search(r"(?<!&)#|^www\.", word) or not gap:
        return None
    wrapped = "\n" in gap
    has_keys = re.search(r"&(?:amp;)*+[a-z_\d]++=", word)
    if key in _PACKED_KEYS and "&" not in tail.rpartition("=")[2]:
        goes_on = re.search(r"[\w=\u2013\u2014-]$", tail[-1]) and re.match(
            r"[\w&\u2013\u2014-]", word
        )
        return (
            " " * (tail[-1] != "=")
            if goes_on and (wrapped or has_keys or "&" not in word)
            else None
        )
    if not wrapped:
        is_move = key == "then" and re.match(rf"(?i){MOVE}|pass\b|done\b", word)
        is_seat = key == "seats" and tail[-1] == "," and re.match(r"(?:human|friend|bot\d)\b", word)
        return " " if has_keys or is_move or is_seat else None
    return "" if _is_rest(tail, word, alone) else None


def _is_rest(tail: str, word: str, alone: bool) -> bool:
    """Is a word at the start of the next line the rest of a link that was wrapped?"""
    if re.search(r"(?:[&=]|%\w?)$", tail[-2:]) or re.search(
        r"[&=]|%[\dA-F]{2}|\w%\w?$", word[:200]
    ):
        return True
    piece, bare = re.split("[=,&]", tail[-20:])[-1], re.split(r"[^\w-]", word)[0]
    if _VALUE.fullmatch(piece + bare):
        return bool(bare) or bool(re.match(r",(?:human|friend|bot)", word))
    whole = _VALUE.fullmatch(piece) or piece.endswith("%0A")
    return bool(alone and not whole and re.fullmatch(r"[a-z-]*+\d[a-z\d,-]*+\W*+", word))


def _inside(link: str, before: str) -> str:
    """Without the quotes or brackets that were opened before it, which even a name cannot keep."""
    opener = re.findall(r"[\"'`\u201c]", re.split(r"\s", before)[-1])
    if opener and not _TYPED_RECORD.match(link):
        link = link.partition(opener[-1].replace("\u201c", "\u201d"))[0]
    for _ in range(min(before.count("(") - before.count(")"), link.count(")") - link.count("("))):
        link = link.rpartition(")")[0]
    return link.rstrip(",")
