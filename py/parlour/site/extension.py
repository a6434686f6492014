"""The Python-Markdown extension called `parlour`, for MkDocs and Pelican."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor
from markdown.util import HTML_PLACEHOLDER_RE, STX

from parlour.site.markdown import render, tokens
from parlour.site.rules_file import read_rules

BEFORE_FENCES = 28
"""After white space is normalised, at 30, and before fenced code is set aside, at 25."""


class ParlourExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {
            "base_path": [".", "The folder that a block's src is relative to."],
            "base_url": ["", "Where Parlour is hosted, for puzzles, games and links."],
            "src_root": ["", "If set, a block's src must lead to a file inside this folder."],
            "rules": ["", "A rules file, which fills in the blocks' hand-written records."],
            "lang": ["", "The language of the figures whose blocks name none, such as de."],
        }
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Blocks(md, self.getConfigs()), "parlour", BEFORE_FENCES)


class _Blocks(Preprocessor):
    def __init__(self, md: Markdown, settings: dict[str, Any]) -> None:
        super().__init__(md)
        self.folder, self.base_url = Path(settings["base_path"]), settings["base_url"] or None
        self.src_root = Path(settings["src_root"]) if settings["src_root"] else None
        self.house = read_rules(settings["rules"])
        self.lang = str(settings["lang"] or "")

    def run(self, lines: list[str]) -> list[str]:
        wrap = self.md.htmlStash.store
        post = render(
            "\n".join(lines),
            self.folder,
            self.base_url,
            None,
            wrap,
            self.src_root,
            self.house,
            self.lang,
        )
        return _kept_in_lists(post, self.md.tab_length).split("\n")


def _kept_in_lists(post: str, tab: int) -> str:
    """Python-Markdown wants an item's later paragraphs a whole tab in, and a blank line after."""
    lines = post.split("\n")
    for item, figure in dict(_figures_in_items(post)).items():
        (quoting, marker), (_, indent) = _margin(lines[item.start]), _margin(lines[figure])
        if figure == item.start:
            indent = lines[figure].index(STX) - quoting  # It follows the marker.
        padding = " " * ((marker // tab + 1) * tab - indent)
        for number in item[1:]:
            line = lines[number]
            if line[quoting:].startswith(" "):
                lines[number] = line[:quoting] + padding + line[quoting:]
        if lines[item[-1]][quoting:].strip():
            lines[item[-1]] += "\n" + lines[item.start][:quoting].rstrip()
    return "\n".join(lines)


def _figures_in_items(post: str) -> Iterator[tuple[range, int]]:
    """The lines of a list item, and the line of a figure in it."""
    items = []
    for token in tokens(post):
        if token.type == "list_item_open" and token.map:
            items.append(range(*token.map))
        elif token.type == "list_item_close":
            items.pop()
        elif items and token.map and HTML_PLACEHOLDER_RE.fullmatch(token.content):
            yield items[-1], token.map[0]


def _margin(line: str) -> tuple[int, int]:
    """How wide a line's quotation marks are, and its indent after them."""
    rest = re.sub(r"^(?: *+> ?)*+", "", line)
    return len(line) - len(rest), len(rest) - len(rest.lstrip(" "))
