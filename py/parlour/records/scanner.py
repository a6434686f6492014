"""Scanning a record, as it arrives from an editor, a mail, a chat or a phone.

The text is made plain once, and scanned in that form. Each plain character remembers where it
came from, so comments, names and the moves quoted in errors keep their own characters.
"""

import html
import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from parlour.core.errors import BadRecord, NewerFormat, on_line
from parlour.core.language import Message, msg
from parlour.core.tags import NAME
from parlour.core.text import CURLY, brief, fold, one_line, plain, storable, whole_number
from parlour.core.tree import MAX_MOVES, TOO_MANY_MOVES
from parlour.records.limits import FORMAT, MAX_ASIDES, MAX_RECORDS, check_size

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
    | (?P<result>\d++(?:/\d)?\ ?[-:]\ ?\d++(?:/\d)?(?![\w.])    # 1-0, 1/2-1/2
        | (?<=\S\ )\*(?=\s) | ^\*$)                            # unfinished
    | (?P<number>\d++(?:\.(?:\ ?\.\.++|\.*+)|[):]|(?!\S)))
    | (?P<line_end>\n(?P<blank>(?:[^\S\n]*+\n)++)?)
    | (?P<skip>
          (?:[^\S\n] | </?[a-z]++\ ?/?> | &nbsp;               # white space, also as HTML
            | [,.|+\#=/>\u2022\u00b7\u00b1\u2213\u221e]        # punctuation and chess signs
            | (?<![^\S\n])(?<!^)\* | (?<!^)- | \\(?!\[) | `(?!``)
          )++ | [*-]
      )
    | (?P<move>{_WORD}(?:\ *+(?:-++>?|[:/=>])\s*+{_WORD})*+)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_IN_BRACKET = re.compile(rf"{_COMMENT_LINE}|{_COMMENT}|[(){{;]", re.DOTALL | re.MULTILINE)
_WORDS = re.compile(rf"{_COMMENT}?|\[[^\n\]]*+|^[;%].*+", re.MULTILINE)
MOVE = r"(?:[a-z]\d\b|[a-z]++:\w)"
"""How a move begins, in either game."""
_MOVE_LINE = re.compile(rf"^[^\w\n;%]*+(?:\d++[.)][. ]*+)?{MOVE}", re.IGNORECASE | re.MULTILINE)
_NUMBERED_MOVE = re.compile(rf"^[^\w\n;%]*+1\.\ *+{MOVE}", re.IGNORECASE | re.MULTILINE)
_RULE = r"[\s`~=_*\#>-]"
_BETWEEN_GAMES = re.compile(
    rf"""(?:{_RULE} | (?<![^\n\ \#*`])(?!pass\b|done\b)[^\W\d]{{2,}}+(?!:?\w)        # a title
                      (?:(?!\b{MOVE})[^\n\[{{])*+$)*+
    (?P<opening>(?:{_RULE} | {_COMMENT} | {_COMMENT_LINE} | (?P<tag>\\?\[[^\n\[]*\]))*+)
    (?:(?=(?P<first>1[.)][\s*]*+{MOVE}))|(?=(?P<unnumbered>{MOVE})))?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_ENDING_TAG = re.compile(r"\\?\[\s*+(?:ended|result)\b", re.IGNORECASE)
_GAME_TAG = re.compile(
    r"\[\s*+game\b(?:[\s:=\\]|&nbsp;)*+(?:(?P<entity>&#?\w++;)|[^\w&\]]|\w++\s*+\\?\])", re.I
)
_CLAUSE = re.compile(r"[^;\n{(\[]*+")
_UNTIL_MARKUP = re.compile(r"[^;%{\[]*+")
_SMILEY = re.compile(r"[:=]-?[)(]|[\u2600-\u27bf\U0001f300-\U0001faff]")
_PROSE = re.compile(r"(?<![^\s,])(?:[^\W\d]{2,}+|[^\W\d\0-\x7f])(?![\w:])")
_REST_OF_LINE = re.compile(r"[^\n]*+")
_ESCAPE = re.compile(r"\\([\\\"{}\u201c\u201d])")
MAIL_QUOTE = re.compile(r"^[ \t\ufeff]*+(?:>[ \u00a0]?)++", re.MULTILINE)
_TOO_MANY_ASIDES = msg(
    "a record may have at most {most:,} tags, comments, brackets and signs", most=MAX_ASIDES
)
# Translators: Game is a tag's name, and stays as it is.
_SECOND_TAG = msg("a second Game tag: give one game at a time")
_NUMERIC_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}


class WrittenMove(NamedTuple):
    """A move as it was typed, where it stood, and what followed it."""

    typed: str
    line: int
    glyphs: list[str]
    remarks: "list[str | Bracket]"
    number: str = ""
    """The one written before it, such as "2." or "2..."."""
    semicolon: str = ""
    """If one comes just before it: "odd" where it stands as a comment's would, or else "usual"."""


class Bracket(NamedTuple):
    """Text in round brackets. Whether it is a side line or a comment is for the rules to say."""

    start: int
    end: int
    entries: list[WrittenMove]
    """As in a `Record`."""
    faults: list[Message]
    """Why it could not be scanned as moves."""


class Record(NamedTuple):
    """A record that has been scanned, but not yet put to any game's rules."""

    tags: dict[str, str]
    tag_lines: dict[str, int]
    entries: list[WrittenMove]
    """The first holds no move: only what comes before the moves."""
    words: Callable[[int, int], str]
    """The writer's own words between two places."""


class Seam(NamedTuple):
    """Where one game gives way to the next, in the text as it was given."""

    end: int
    start: int
    """After any title."""
    tags: dict[str, str]
    """Those of the game that ends."""


def scan(text: str, word_moves: Collection[str]) -> Record:
    """Split a record into tags, moves and remarks. It has a `Game` tag and a known `Format`."""
    if not isinstance(text, str):
        raise BadRecord(f"a record is text, not {type(text).__name__}")
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    if text.count("(") > MAX_ASIDES and _WORDS.sub("", text).count("(") > MAX_ASIDES:
        raise BadRecord(_TOO_MANY_ASIDES)
    scanner, fault = _scanned(unwrap(text), word_moves, many=False)
    if fault:
        raise fault
    if "Game" not in scanner.record.tags:
        raise BadRecord(
            # Translators: The tag's name, Game, stays as it is in both places.
            msg('there is no Game tag: a record starts with a line such as [Game "EVL"]')
        )
    return scanner.record


def scan_tags(text: str) -> list[tuple[str, str, int]]:
    """A text of tags and comments alone: each tag's name, value and line, repeats included."""
    check_size(len(text))
    scanner = _TagScanner(unwrap(text))
    scanner.scan()
    return scanner.found


def seams(text: str, word_moves: Collection[str]) -> list[Seam]:
    """One after each game of an unwrapped text. A game that cannot be scanned is the last."""
    scanner, _ = _scanned(text, word_moves, many=True)
    return [*scanner.seams, Seam(len(text), len(text), scanner.record.tags)]


def _scanned(
    text: str, word_moves: Collection[str], many: bool
) -> "tuple[_Scanner, BadRecord | None]":
    """A bracket in a comment after `;` counts, unless the text reads further if it does not."""
    tries = []
    for hiding in (False, True):
        scanner = _Scanner(text, word_moves, many, hiding)
        try:
            scanner.scan()
        except BadRecord as fault:
            tries.append((scanner, fault))
            if not scanner.could_hide:
                break
        else:
            return scanner, None
    return max(tries, key=lambda attempt: attempt[0].line)


def unwrap(text: str) -> str:
    """Undo escaping as HTML, or quoting in a reply, if that was done to the `Game` tag."""
    game = _GAME_TAG.search(text := storable(text))
    if game and game["entity"]:
        game = _GAME_TAG.search(text := storable(html.unescape(text)))
    if game and MAIL_QUOTE.match(text, text.rfind("\n", 0, game.start()) + 1):
        return MAIL_QUOTE.sub("", text)
    return text


class _Scanner:
    def __init__(self, raw: str, word_moves: Collection[str], many: bool, hiding: bool) -> None:
        self.raw, self.word_moves = raw, word_moves
        self.many, self.seams = many, list[Seam]()
        self.hiding, self.could_hide = hiding, False
        """Whether a comment after `;` hides the brackets in it, and whether one has been met."""
        self.text = plain(raw)
        self.origin: Sequence[int] = range(len(raw) + 1)
        if self.text != raw:
            self.origin = [*(i for i, char in enumerate(raw) for _ in fold(char)), len(raw)]
        self.names = {"game": "Game", "format": "Format"}
        self.line = 1
        self.moves_follow_until = self.same_game_until = 0
        self.open: list[Bracket] = []
        self.closing: dict[int, int] = {}
        """Where each round bracket closes, by where it opens."""
        self.begin_game()

    def begin_game(self) -> None:
        self.record = Record({}, {}, [WrittenMove("", 1, [], [])], self.words)
        self.side_moves = self.asides = self.separators = 0
        self.number = self.separator = ""
        """What has been written for the next move."""
        self.ended = ""
        """The result or the tag, since the last move, that says that the game is over."""
        self.past_first_turn = False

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
            raise self.refusal(msg("the moves must come after the tags"))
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
                if self.asides > MAX_ASIDES:
                    raise
                self.open[-1].faults.append(error.message)
        self.number = self.separator = ""
        return self.open.pop().end

    def step(self, at: int) -> int:
        """Take in the token at `at`, and return where it ends."""
        token = _TOKEN.match(self.text, at, self.limit)
        if token is None or (self.open and token.lastgroup in ("tag", "sign_off")):
            if self.text[at] == "{":
                raise self.refusal(
                    msg("a comment opens with {brace} and is never closed", brace="{")
                )
            raise self.refusal(
                msg('"{text}" is not a move, a tag or a comment', text=self.excerpt(at))
            )
        last, kind = self.entries[-1], token.lastgroup
        if last.typed and not self.open and (start := self.next_game(token)):
            return start
        self.asides += kind not in ("move", "number", "line_end", "skip")
        if self.asides > MAX_ASIDES:
            raise self.refusal(_TOO_MANY_ASIDES)
        match kind:
            case "move":
                self.side_moves += bool(self.open)
                if (self.side_moves if self.open else len(self.entries)) > MAX_MOVES:
                    raise self.refusal(TOO_MANY_MOVES)
                typed = self.typed(*token.span())
                self.entries.append(WrittenMove(typed, self.line, [], [], *self.take_marks()))
            case "number":
                self.number = token[0].replace(" ", "")
            case "line_end":
                self.separator = ""
            case "comment":
                last.remarks.append(self.words(*token.span("comment")))
            case "comment_line":
                last.remarks.append(self.typed(*token.span("comment_line")))
            case "result":
                self.ended = "" if self.open else token[0]
            case "glyph":
                last.glyphs.append(_NUMERIC_GLYPHS.get(token[0], token[0].strip("$0123456789")))
            case "tag":
                if ending := last.typed and _ENDING_TAG.match(self.text, at):
                    self.ended = ending[0]
                return self.tag(at)
            case "bracket":
                return self.bracket(at)
            case "semicolon":
                return self.semicolon(token.end())
            case "sign_off":
                return self.sign_off(token.end())
        return token.end()

    def take_marks(self) -> tuple[str, str]:
        marks = self.number, self.separator
        self.past_first_turn |= self.number.startswith("2.") and not self.open
        self.number, self.separator, self.ended = "", "", ""
        return marks

    def next_game(self, token: re.Match[str]) -> int | None:
        """Where a second game starts, if this token ends the first and play then starts again."""
        kind, at = token.lastgroup, token.start()
        parts = (
            token["blank"]
            or kind == "sign_off"
            or (kind == "tag" and not _ENDING_TAG.match(self.text, at))
            or (kind == "line_end" and self.ended)
            or (kind == "number" and (self.ended or self.past_first_turn))
        )
        if not parts or at < self.same_game_until:
            return None
        between = self.match(_BETWEEN_GAMES, at)
        self.same_game_until = between.end()
        # A result such as 1-0 may be the score so far, unless a blank line follows it.
        set_apart = self.ended == "*" or (token["blank"] and (self.ended or between["tag"]))
        named = between["tag"] and _GAME_TAG.search(between["opening"])
        if not (between["first"] or (between["unnumbered"] and set_apart) or named):
            return None
        if not self.many or len(self.seams) >= MAX_RECORDS:
            if named:
                raise self.refusal(_SECOND_TAG)
            raise self.refusal(msg("a second game follows: give one game at a time"))
        start = between.start("opening")
        self.seams.append(Seam(self.origin[at], self.origin[start], self.record.tags))
        self.begin_game()
        return start

    def tag(self, at: int) -> int:
        tag = _TAG.match(self.text, at)
        if tag is None:
            raise self.refusal(
                msg('{text} is not a tag such as [Name "value"]', text=self.excerpt(at))
            )
        name = self.names.setdefault(tag["name"].lower(), tag["name"])
        value = one_line(self.words(*tag.span(tag.lastgroup or 0)))
        if name == "Format":
            self.check_format(value)
        if name == "Game" and name in self.record.tags:
            raise self.refusal(_SECOND_TAG)
        if self.record.tags.setdefault(name, value) != value:
            if len(self.record.entries) > 1 and _GAME_TAG.search(self.text, at):
                raise self.refusal(
                    # Translators: Game is a tag's name, and stays as it is.
                    msg("a second Game follows: give one game at a time")
                )
            raise self.refusal(
                msg("the tag {tag} is given twice, with different values", tag=brief(name))
            )
        self.record.tag_lines.setdefault(name, self.line)
        return tag.end()

    def check_format(self, value: str) -> None:
        number = whole_number(value)
        if not number:
            raise self.refusal(
                # Translators: Format is a tag's name, and stays as it is.
                msg('Format must be a whole number from 1, not "{text}"', text=brief(value))
            )
        if number > FORMAT:
            # Translators: Format is a tag's name, and stays as it is.
            reason = msg(
                "Format {format} needs a newer Parlour; this one reads Format {known}",
                format=number,
                known=FORMAT,
            )
            raise NewerFormat(on_line(self.line, reason))

    def bracket(self, at: int) -> int:
        end = self.closing.get(at) or self.pair_brackets(at)
        bracket = Bracket(at, end, [WrittenMove("", self.line, [], [])], [])
        self.entries[-1].remarks.append(bracket)
        if len(self.entries) == 1:
            return end  # There is no move for it to replace.
        self.open.append(bracket)
        self.separator = ""
        return at + 1

    def pair_brackets(self, at: int) -> int:
        """Find where this bracket closes, and every one inside it."""
        opened: list[int] = []
        while (found := _IN_BRACKET.search(self.text, at, self.limit)) and found[0] != "{":
            at = found.end()
            if len(opened) + len(self.closing) > MAX_ASIDES * (len(self.seams) + 1):
                raise self.refusal(_TOO_MANY_ASIDES)
            if found[0] == ";":
                self.could_hide = True
                if self.hiding and self.opens_comment(at):
                    at = self.match(_REST_OF_LINE, at).end()
            elif found[0] == "(":
                opened.append(found.start())
            elif found[0] == ")":
                self.closing[opened.pop()] = found.end()
                if not opened:
                    return found.end()
        raise self.refusal(msg("a variation opens with ( and is never closed"))

    def opens_comment(self, at: int) -> bool:
        """Before moves a semicolon only separates; before words it opens a comment, as in PGN."""
        clause = self.match(_CLAUSE, at)
        words = {word.lower() for word in _PROSE.findall(clause[0])}
        return bool(
            words.difference(self.word_moves) or _SMILEY.search(self.text, at, clause.end() + 1)
        )

    def semicolon(self, at: int) -> int:
        wink = not self.open and self.text.startswith((")", "-)"), at)
        if not (wink or self.opens_comment(at)):
            # Someone who separates moves like this does so from the start, or again on this line.
            late = not self.separators and (self.open or len(self.entries) > 2)
            rest = self.match(_REST_OF_LINE, at)[0] if late else ";"
            odd = ";" not in rest and (self.text[at - 2].isspace() or "?" in rest)
            self.separator = "odd" if odd else "usual"
            self.separators += 1
            return at
        end = self.match(_REST_OF_LINE, at).end()
        self.entries[-1].remarks.append(self.typed(at - wink, end))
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

    def refusal(self, reason: Message) -> BadRecord:
        return BadRecord(on_line(self.line, reason))


class _TagScanner(_Scanner):
    def __init__(self, raw: str) -> None:
        super().__init__(raw, (), many=False, hiding=False)
        self.found: list[tuple[str, str, int]] = []

    def first_tag(self) -> re.Match[str] | None:
        """With no tag below them, words are no title."""
        return super().first_tag() or re.match("", self.text)

    def step(self, at: int) -> int:
        token = _TOKEN.match(self.text, at)
        match token and token.lastgroup:
            case "tag":
                self.record.tags.clear()
                end = self.tag(at)
                self.found.append((*self.record.tags.popitem(), self.line))
                return end
            case "semicolon":
                return self.match(_REST_OF_LINE, at).end()
            case "sign_off" if self.text.find("[", at) < 0:
                return len(self.text)
            case "sign_off" | "line_end" | "skip" | "comment" | "comment_line" if token:
                return token.end()
        raise self.refusal(
            msg(
                '"{text}" is not a tag such as [Name "value"], or a comment after ;',
                text=self.excerpt(at),
            )
        )
