"""The example post, which is Markdown with blocks, built as any writer's would be."""

from pathlib import Path

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup

from parlour.app.screens.home import POST
from parlour.games import GAMES
from parlour.site.markdown import render
from parlour.site.reference import UNOFFICIAL, article

FOLDER = Path(__file__).parent / "post"
BASE = "../index.html"
CREDIT = " ".join(f"{game.name}: {game.view.credit}." for game in GAMES.values())


def files() -> dict[str, str]:
    sources = {path.name: path.read_text("utf-8") for path in sorted(FOLDER.iterdir())}
    post = render(sources["walls-and-vines.md"], FOLDER, BASE)
    footer = h.p(".credit")[
        "This post is ",
        h.a(href="walls-and-vines.md.txt")["a Markdown file"],
        " and ",
        h.a(href="a-whole-game.txt")["one record"],
        ". ",
        h.a(href=f"{BASE}#page=studio")["Make boards like these"],
        f". {CREDIT} {UNOFFICIAL}",
    ]
    page = article("Walls and vines", Markup(MarkdownIt("commonmark").render(post)), footer)
    shown = {f"posts/{name.removesuffix('.txt')}.txt": _marked(t) for name, t in sources.items()}
    return shown | {POST: page}


def _marked(text: str) -> str:
    """A byte-order mark tells a browser that this is UTF-8, where the host does not."""
    return text if text.isascii() else "\ufeff" + text
