"""A Markdown post with each `parlour` block replaced by its figure, and nothing else changed."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from parlour.api import load, load_under
from parlour.core.bot import finish
from parlour.core.errors import BadRecord, Error, about
from parlour.core.house import House
from parlour.core.language import speaking, spoken
from parlour.core.text import one_line
from parlour.match import AnyMatch
from parlour.publish.block import Block
from parlour.publish.figure import Figure
from parlour.records.limits import MAX_BYTES, decode
from parlour.site import catalogues
from parlour.site.files import digest

_LINES = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*+\n(?=(?:#.*+\n|\n)*+[\w\"'-]++ *+[:=])(?:.*+\n)*?(?:\1|\.\.\.)[ \t]*+$",
    re.M,
)
_VERBATIM = re.compile(r"<(?:!--|(?:pre|script|style|textarea)\b)", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


class Assets(NamedTuple):
    """Where figures go as files, and the URL by which the post reaches that folder."""

    folder: Path
    url: str

    def add(self, text: str, suffix: str) -> str:
        name = f"parlour-{digest({suffix: text.encode()})}.{suffix}"
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        return f"{quote(self.url.rstrip('/'), safe=':/%')}/{name}"


def render(
    post: str,
    folder: Path,
    base_url: str | None = None,
    assets: Assets | None = None,
    wrap: Callable[[str], str] = str,
    src_root: Path | None = None,
    house: House | None = None,
    lang: str = "",
) -> str:
    """`src` is relative to `folder`, and within any `src_root`. Figures go through `wrap`.

    `lang` is for the blocks that name none.
    """
    lang = lang and catalogues.language(lang).code
    lines = _LINES.findall(post)
    record_in = cache(lambda src: _loaded(_read(folder / src, src_root), house))
    rendered: dict[range, str] = {}
    for fence, span in _blocks(post):
        with about(f"the block at line {span.start + 1}"):
            block = Block.read(fence.content, span.start + 2)
            if block.src:
                with about(block.src):
                    source = record_in(block.src)
            else:
                source = _loaded(block.record, house)
            name = block.lang or lang
            language = catalogues.language(name) if name else spoken()
            with speaking(language):
                figure = Figure(block._replace(lang=name and language.code), source, base_url)
                if block.kind == "puzzle":
                    figure.solve(finish(figure.match.game.puzzler.solve(figure.match)))
                rendered[span] = _markup(figure, assets, wrap, span.start)
    for span, markup in reversed(rendered.items()):
        lines[span.start : span.stop] = [_in_place(markup, lines, span)]
    return "".join(lines)


def _blocks(post: str) -> Iterator[tuple[Token, range]]:
    for token in tokens(post):
        if token.type == "fence" and token.map and token.info.lower().split()[:1] == ["parlour"]:
            yield token, range(*token.map)


def tokens(post: str) -> list[Token]:
    """The post's structure as CommonMark, without its front matter."""
    post = re.sub(r"\r\n?", "\n", post.removeprefix("\ufeff"))
    if front := _FRONT_MATTER.match(post):
        post = "\n" * front[0].count("\n") + post[front.end() :]
    parser = MarkdownIt("commonmark").disable("inline")
    parser.block.ruler.at(
        "html_block", _verbatim, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    return parser.parse(post)


def _verbatim(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Only a comment, or an element such as `<pre>`, hides a block. `<details>` does not."""
    hides = _VERBATIM.search(state.src, state.bMarks[line], state.eMarks[line])
    closed = hides and hides[0] == "<!--" and "-->" in state.src[hides.end() : state.eMarks[line]]
    return bool(hides and not closed) and html_block(state, line, end, silent)


def _read(path: Path, root: Path | None) -> str:
    if root and not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root)):
        raise BadRecord(f"src must stay inside {root}, and this leads out of it")
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadRecord(error.strerror) from None


def _loaded(record: str, house: House | None) -> AnyMatch:
    try:
        match = load_under(house or {}, record)
    except Error:
        load(record)  # If this fails too, the rules file is not to blame.
        with about("under the rules file"):
            raise
    if match.warnings:
        raise BadRecord(match.warnings[0].replace("is kept as a comment", "cannot be shown"))
    return match


def _markup(figure: Figure, assets: Assets | None, wrap: Callable[[str], str], line: int) -> str:
    if assets and figure.block.kind == "diagram":
        picture = figure.picture()
        alt = one_line(figure.alt or figure.caption or picture.alt)
        escaped = _PUNCTUATION.sub(lambda c: c[0] if c[0] in ",.:;-?" else f"&#{ord(c[0])};", alt)
        return f"![{escaped}]({assets.add(picture.svg, 'svg')})"
    page = assets and figure.block.kind == "replay" and assets.add(figure.page(), "html")
    return wrap(figure.html(page or None, salt=str(line)))


def _in_place(markup: str, lines: list[str], span: range) -> str:
    """Inside the same list or quotation, and with blank lines between it and any other text."""
    opening = lines[span.start]
    prefix = re.split("```|~~~", opening)[0]
    blank = re.sub(r"[^>\s]", " ", prefix.lstrip("\ufeff")).rstrip()
    ending = opening[len(opening.rstrip("\r\n")) :] or "\n"

    def gap(index: int) -> str:
        crowded = 0 <= index < len(lines) and lines[index].strip(" \t>\r\n")
        return blank + ending if crowded else ""

    starts_item = prefix.strip(" \t>\ufeff")
    last = lines[span.stop - 1]
    closing = last[len(last.rstrip("\r\n")) :]
    return ("" if starts_item else gap(span.start - 1)) + prefix + markup + closing + gap(span.stop)
