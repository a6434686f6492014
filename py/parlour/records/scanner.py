"""Scanning a record, as it arrives from an editor, a mail, a chat or a phone.

The text is made plain once, and scanned in that form. Each plain character remembers where it
came from, so comments, names and the moves quoted in errors keep their own characters.
"""

import html
import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from parlour.core.errors import BadRecord, NewerFormat
from parlour.core.tags import NAME
from parlour.core.text import CURLY, brief, fold, one_line, plain, storable, whole_number
from parlour.core.tree import MAX_MOVES, TOO_MANY_MOVES
from parlour.records.limits import FORMAT, check_size

_QUOTE = f"[\"'{CURLY}]"
_TAG_NAME = rf"\\?\[\s*+(?P<name>{NAME})\s*+[:=]?\s*+"
_COMMENT_LINE = r"^[^\S\n]*+[;%](?P<comment_line>[^\n]*+)"
_TAG_START = re.compile(
    rf"{_COMMENT_LINE}|{_TAG_NAME}(?:\\?{_QUOTE}|(?P<bare>[\w-]++)\s*+\\?\])", re.MULTILINE
)
_TAG = re.compile(
    rf"""{_TAG_NAME}(?:
        "(?P<straight>(?:\\.|[^"\\])*+)"
      | \\?(?:''|{_QUOTE})(?P<bent>(?:\\.|(?!\]\ *+[\n\[])[^\\])*?)(?:''|{_QUOTE})
      | (?P<bare>[\w-]++)
    )\s*+\\?\]""",
    re.VERBOSE | re.DOTALL,
)
_COMMENT = r"\{(?P<comment>(?:\\.|[^\\}])*+)\}"
_WORD = r"[^\s,;.|`*!?$+#\[\]{}()<>\\:/=-]++"
_TOKEN = re.compile(
    rf"""
      (?P<sign_off>```|~~~|^(?:--|__)[-_\ ]*+$|^sent\ (?:from|with)\ |^get\ outlook\ )
    | {_COMMENT_LINE}
    | (?P<tag>\\?\[)
    | {_COMMENT}
    | (?P<bracket>\()
    | (?P<glyph>[!?]++|\$\d++)
    | (?P<semicolon>;)
    | (?P<result>\d++(?:/\d)?\ ?[-:]\ ?\d++(?:/\d)?(?![\w.]))   # 1-0, 1/2-1/2
    | (?P<skip>
          \n | [^\S\n]++ | </?[a-z]++\ ?/?> | &nbsp;           # white space, also as HTML
        | \d++(?:[.):]|(?!\S))                                 # a move number
        | [,.|`*+\#=/>\\\u2022\u00b7\u00b1\u2213\u221e-]       # punctuation and chess signs
      )
    | (?P<move>{_WORD}(?:\ *+(?:-++>?|[:/=>])\s*+{_WORD})*+)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_IN_BRACKET = re.compile(rf"{_COMMENT_LINE}|{_COMMENT}|[(){{]", re.DOTALL | re.MULTILINE)
MOVE = r"(?:[a-z]\d\b|[a-z]++:\w)"
"""How a move begins, in either game."""
_MOVE_LINE = re.compile(rf"^[^\w\n;%]*+(?:\d++\.\ *+)?{MOVE}", re.IGNORECASE | re.MULTILINE)
_NUMBERED_MOVE = re.compile(rf"^[^\w\n;%]*+1\.\ *+{MOVE}", re.IGNORECASE | re.MULTILINE)
_NEW_GAME = re.compile(rf"\W*+1[.)]\ *+{MOVE}|[^\w\n]*+\n\s*\n\s*+{MOVE}", re.IGNORECASE)
_GAME_TAG = re.compile(
    r"\[\s*+game\b(?:[\s:=\\]|&nbsp;)*+(?:(?P<entity>&#?\w++;)|[^\w&\]]|\w++\s*+\\?\])", re.I
)
_CLAUSE = re.compile(r"[^;\n{(\[]*+")
_UNTIL_MARKUP = re.compile(r"[^;%{\[]*+")
_PROSE = re.compile(r"(?<![^\s,])[^\W\d]{2,}+(?![\w:])", re.IGNORECASE)
_REST_OF_LINE = re.compile(r"[^\n]*+")
_ESCAPE = re.compile(r"\\([\\\"{}\u201c\u201d])")
_MAIL_QUOTE = re.compile(r"^[ \t\ufeff]*+(?:>[ \u00a0]?)++", re.MULTILINE)
_NUMERIC_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}


class WrittenMove(NamedTuple):
    """A move as it was typed, where it stood, and what followed it."""

    typed: str
    line: int
    glyphs: list[str]
    remarks: "list[str | Bracket]"


class Bracket(NamedTuple):
    """Text in round brackets. Whether it is a side line or a comment is for the rules to say."""

    start: int
    end: int
    entries: list[WrittenMove]
    """As in a `Record`."""
    faults: list[str]
    """Why it could not be scanned as moves."""


class Record(NamedTuple):
    """A record that has been scanned, but not yet put to any game's rules."""

    tags: dict[str, str]
    tag_lines: dict[str, int]
    entries: list[WrittenMove]
    """The first holds no move: only what comes before the moves."""
    words: Callable[[int, int], str]
    """The writer's own words between two places."""


def scan(text: str, word_moves: Collection[str]) -> Record:
    """Split a record into tags, moves and remarks. It has a `Game` tag and a known `Format`."""
    if not isinstance(text, str):
        raise BadRecord(f"a record is text, not {type(text).__name__}")
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    scanner = _Scanner(unwrap(text), word_moves)
    scanner.scan()
    if "Game" not in scanner.record.tags:
        raise BadRecord('there is no Game tag: a record starts with a line such as [Game "EVL"]')
    return scanner.record


def unwrap(text: str) -> str:
    """Undo escaping as HTML, or quoting in a reply, if that was done to the `Game` tag."""
    game = _GAME_TAG.search(text := storable(text))
    if game and game["entity"]:
        game = _GAME_TAG.search(text := storable(html.unescape(text)))
    if game and _MAIL_QUOTE.match(text, text.rfind("\n", 0, game.start()) + 1):
        return _MAIL_QUOTE.sub("", text)
    return text


class _Scanner:
    def __init__(self, raw: str, word_moves: Collection[str]) -> None:
        self.raw, self.word_moves = raw, word_moves
        self.text = plain(raw)
        self.origin: Sequence[int] = range(len(raw) + 1)
        if self.text != raw:
            self.origin = [*(i for i, char in enumerate(raw) for _ in fold(char)), len(raw)]
        self.record = Record({}, {}, [WrittenMove("", 1, [], [])], self.words)
        self.names = {"game": "Game", "format": "Format"}
        self.line = 1
        self.moves_follow_until = 0
        self.open: list[Bracket] = []
        self.closing: dict[int, int] = {}
        """Where each round bracket closes, by where it opens."""
        self.side_moves = 0

    @property
    def limit(self) -> int:
        """No token runs past the bracket that it is in."""
        return self.open[-1].end - 1 if self.open else len(self.text)

    @property
    def entries(self) -> list[WrittenMove]:
        return (self.open[-1] if self.open else self.record).entries

    def scan(self) -> None:
        first = self.first_tag()
        if first is None:
            return
        if early := _NUMBERED_MOVE.search(self.text, 0, first.start()):
            self.line += self.text.count("\n", 0, early.start())
            raise self.refusal("the moves must come after the tags")
        at, end = 0, first.start()
        while end < len(self.text):
            self.line += self.text.count("\n", at, end)
            at, end = end, self.step_in_bracket(end) if self.open else self.step(end)

    def first_tag(self) -> re.Match[str] | None:
        """Above the `Game` tag, a bracket with no quotes that words follow is part of a title."""
        last_game = max((game.start() for game in _GAME_TAG.finditer(self.text)), default=0)
        tags = (tag for tag in _TAG_START.finditer(self.text) if tag["name"])
        for tag in tags:
            after = self.match(_UNTIL_MARKUP, tag.end())[0]
            titled = tag["bare"] and _PROSE.search(after) and not _MOVE_LINE.search(after)
            if not (titled and tag.end() <= last_game):
                return tag
        return None

    def step_in_bracket(self, at: int) -> int:
        """What would refuse a record only makes a bracket a comment."""
        if at < self.limit:
            try:
                return self.step(at)
            except BadRecord as error:
                self.open[-1].faults.append(str(error))
        return self.open.pop().end

    def step(self, at: int) -> int:
        """Take in the token at `at`, and return where it ends."""
        token = _TOKEN.match(self.text, at, self.limit)
        if token is None or (self.open and token.lastgroup in ("tag", "sign_off")):
            if self.text[at] == "{":
                raise self.refusal("a comment opens with { and is never closed")
            raise self.refusal(f'"{self.excerpt(at)}" is not a move, a tag or a comment')
        last = self.entries[-1]
        match token.lastgroup:
            case "move":
                self.side_moves += bool(self.open)
                if (self.side_moves if self.open else len(self.entries)) > MAX_MOVES:
                    raise self.refusal(TOO_MANY_MOVES)
                self.entries.append(WrittenMove(self.typed(*token.span()), self.line, [], []))
            case "comment":
                last.remarks.append(self.words(*token.span("comment")))
            case "comment_line":
                last.remarks.append(self.typed(*token.span("comment_line")))
            case "result" if last.typed and _NEW_GAME.match(self.text, token.end(), self.limit):
                raise self.refusal("a second game follows this result: give one game at a time")
            case "glyph":
                last.glyphs.append(_NUMERIC_GLYPHS.get(token[0], token[0].strip("$0123456789")))
            case "tag":
                return self.tag(at)
            case "bracket":
                return self.bracket(at)
            case "semicolon":
                return self.semicolon(token.end())
            case "sign_off":
                return self.sign_off(token.end())
        return token.end()

    def tag(self, at: int) -> int:
        tag = _TAG.match(self.text, at)
        if tag is None:
            raise self.refusal(f'{self.excerpt(at)} is not a tag such as [Name "value"]')
        name = self.names.setdefault(tag["name"].lower(), tag["name"])
        value = one_line(self.words(*tag.span(tag.lastgroup or 0)))
        if name == "Format":
            self.check_format(value)
        if name == "Game" and name in self.record.tags:
            raise self.refusal("a second Game tag: give one game at a time")
        if self.record.tags.setdefault(name, value) != value:
            if len(self.record.entries) > 1 and _GAME_TAG.search(self.text, at):
                raise self.refusal("a second Game follows: give one game at a time")
            raise self.refusal(f"the tag {brief(name)} is given twice, with different values")
        self.record.tag_lines.setdefault(name, self.line)
        return tag.end()

    def check_format(self, value: str) -> None:
        number = whole_number(value)
        if not number:
            raise self.refusal(f'Format must be a whole number from 1, not "{brief(value)}"')
        if number > FORMAT:
            raise NewerFormat(
                f"line {self.line}: Format {number} needs a newer Parlour; "
                f"this one reads Format {FORMAT}"
            )

    def bracket(self, at: int) -> int:
        end = self.closing.get(at) or self.pair_brackets(at)
        bracket = Bracket(at, end, [WrittenMove("", self.line, [], [])], [])
        self.entries[-1].remarks.append(bracket)
        if len(self.entries) == 1:
            return end  # There is no move for it to replace.
        self.open.append(bracket)
        return at + 1

    def pair_brackets(self, at: int) -> int:
        """Find where this bracket closes, and every one inside it."""
        opened = []
        for found in _IN_BRACKET.finditer(self.text, at, self.limit):
            if found[0] == "{":
                break
            if found[0] == "(":
                opened.append(found.start())
            elif found[0] == ")":
                self.closing[opened.pop()] = found.end()
                if not opened:
                    return found.end()
        raise self.refusal("a variation opens with ( and is never closed")

    def semicolon(self, at: int) -> int:
        """Before moves it only separates; before words it opens a comment, as in PGN."""
        words = _PROSE.findall(self.match(_CLAUSE, at)[0])
        if all(word.lower() in self.word_moves for word in words):
            return at
        end = self.match(_REST_OF_LINE, at).end()
        self.entries[-1].remarks.append(self.typed(at, end))
        return end

    def sign_off(self, at: int) -> int:
        """What follows a closing fence or a signature is dropped, unless there is play in it."""
        if at > self.moves_follow_until:
            more = _MOVE_LINE.search(self.text, at) or _GAME_TAG.search(self.text, at)
            if more is None:
                return len(self.text)
            self.moves_follow_until = more.start()
        return at

    def match(self, pattern: re.Pattern[str], at: int) -> re.Match[str]:
        found = pattern.match(self.text, at, self.limit)
        assert found, "these patterns match the empty text"
        return found

    def typed(self, start: int, end: int) -> str:
        """A stretch of the plain text in the writer's own characters."""
        return self.raw[min(self.origin[start - 1] + 1, self.origin[start]) : self.origin[end]]

    def words(self, start: int, end: int) -> str:
        return _ESCAPE.sub(r"\1", self.typed(start, end))

    def excerpt(self, at: int) -> str:
        return brief(self.typed(at, self.match(_REST_OF_LINE, at).end()), 40)

    def refusal(self, reason: str) -> BadRecord:
        return BadRecord(f"line {self.line}: {reason}")
