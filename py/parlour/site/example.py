"""The example posts, which are Markdown with blocks, built as any writer's would be."""

import re
from pathlib import Path

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup

from parlour.app.screens.base.controls import link
from parlour.app.screens.home import POST
from parlour.games import GAMES
from parlour.site.markdown import render
from parlour.site.page import title_of
from parlour.site.reference import UNOFFICIAL, article

FOLDER = Path(__file__).parent / "post"
BASE = "../index.html"
GUIDES = {"how-to-play-evl": "EVL", "how-to-play-evenglow": "Evenglow"}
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
    lead = h.div(".row")[
        (link(f"{name}.html", f"How to play {game}", "learn") for name, game in GUIDES.items())
    ]
    page = article("Walls and vines", lead, Markup(MarkdownIt("commonmark").render(post)), footer)
    shown = {f"posts/{name.removesuffix('.txt')}.txt": _marked(t) for name, t in sources.items()}
    guides = {f"posts/{name}.html": _guide(name, sources[f"{name}.md"]) for name in GUIDES}
    return shown | guides | {POST: page}


def _guide(name: str, source: str) -> str:
    """Its heading goes into the page's bar. Its quotations are its stand-ins."""
    post = render(source.partition("\n")[2], FOLDER, BASE)
    html = MarkdownIt("commonmark").render(post)
    html = re.sub(r"(?s)<blockquote>\s*<p>(.*?)</blockquote>", r'<p class="stand-in">\1', html)
    footer = h.p(".credit")[
        "This post is ",
        h.a(href=f"{name}.md.txt")["one Markdown file"],
        ", which you may copy to begin your own. See also ",
        h.a(href="../rules/stand-ins.html")["every stand-in in full"],
        ".",
    ]
    return article(title_of(source), Markup(html), footer)


def _marked(text: str) -> str:
    """A byte-order mark tells a browser that this is UTF-8, where the host does not."""
    return text if text.isascii() else "\ufeff" + text
