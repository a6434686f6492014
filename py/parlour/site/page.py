"""A rendered post as HTML, for someone who has no site generator."""

import htpy as h
from markdown_it import MarkdownIt
from markupsafe import Markup

from parlour.core.language import tag

_STYLE = Markup(
    ":root{color-scheme:light dark}"
    "body{max-width:42rem;margin:auto;padding:0 1rem 2rem;font:1.05rem/1.6 system-ui,sans-serif}"
    "blockquote{margin:1em 0;padding-left:1em;border-left:3px solid #888}"
    "figcaption{text-align:center}img{max-width:100%}"
)


def title_of(post: str) -> str:
    """The text of its first heading of the top level, or nothing."""
    tokens = MarkdownIt("commonmark").parse(post)
    return next((tokens[n + 1].content for n, t in enumerate(tokens) if t.tag == "h1"), "")


def page(post: str, title: str, lang: str = "") -> str:
    """One file, which has the `title` unless the post has a heading."""
    post = post.removeprefix("\ufeff")
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title_of(post) or title],
        h.style[_STYLE],
    ]
    body = h.body[h.main[Markup(MarkdownIt("commonmark").render(post))]]
    return f"{h.html(lang=tag(lang))[head, body]}\n"
