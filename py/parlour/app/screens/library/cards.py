"""One record's card in My games."""

import re
import time
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.app.screens.base.controls import action, link
from parlour.app.session import address_of
from parlour.app.storage.summary import NOUNS, Summary
from parlour.core.text import count, sentence
from parlour.drawing.markup import render
from parlour.drawing.picture import figure
from parlour.games import GAMES


@lru_cache(maxsize=24)
def card(summary: Summary, saved: bool) -> Markup:
    def tool(verb: str, symbol: str) -> Markup:
        name = f"{verb.title()} {summary.heading}"
        return action(f"{verb}:{summary.name}", "", symbol, kind="quiet", name=name)

    tools = [not summary.live and tool("download", "download"), tool("delete", "bin")]
    if summary.fault:
        return render(h.li(".faulty")[h.div(".entry")[_words(summary)], h.div(".tools")[tools]])
    reviewable = summary.kind == "game" and summary.result and summary.moves
    review = link(address_of(summary.name, page="review"), "Review", "chart", "quiet")
    entry = h.a(".entry", href=address_of(summary.name))[
        _thumbnail(summary), _words(summary, saved)
    ]
    return render(
        h.li[entry, h.div(".tools")[bool(reviewable) and review, tool("rename", "pen"), tools]]
    )


def deleted_card(summary: Summary, id: str, lead: str, verb: str) -> Markup:
    """As high as a card, with its button away from where the bin was, for a double tap's sake."""
    restore = action(f"restore:{id}", verb, "undo", kind="quiet", name=f"{verb}: {summary.heading}")
    return render(
        h.li(".deleted")[
            h.div(".entry")[_thumbnail(summary), _words(summary)],
            h.div(".tools")[restore, lead and h.span(role="status")[lead]],
        ]
    )


def _words(summary: Summary, saved: bool = True) -> h.Node:
    if summary.fault:
        kept = h.small["It is kept exactly as it was."]
        return h.div[h.b[summary.heading], h.small[sentence(summary.why)], kept]
    day = time.strftime("%d\u00a0%b\u00a0%Y", time.localtime(summary.time / 1000)).lstrip("0")
    what = GAMES[summary.game].name + f" {NOUNS[summary.kind]}" * (summary.kind != "game")
    facts = (
        what * (what != summary.heading),
        count(summary.moves, GAMES[summary.game].view.turn_name) * (summary.kind != "sheet"),
        day * bool(summary.time),
    )
    return h.div[
        h.b[summary.heading],
        h.span[_with_whole_scores(summary.state)],
        h.small[" · ".join(filter(None, facts))],
        summary.kind == "game" and summary.assisted and h.span(".badge")["Hints or undo"],
        not saved and h.span(".badge.warning")["Not saved"],
    ]


def _with_whole_scores(text: str) -> h.Node:
    """A line does not break inside "10–6"."""
    pieces = re.split(r"(\b\d{1,3}(?:–\d{1,3}){1,3})", text)
    return [h.span(".tally")[piece] if n % 2 else piece for n, piece in enumerate(pieces)]


def _thumbnail(summary: Summary) -> Markup:
    try:
        game = GAMES[summary.game]
        return figure(game.view.thumbnail(game.start(dict(summary.position))[0]))
    except (ValueError, TypeError, KeyError, AttributeError):
        return Markup()  # The summary is only a cache; the record itself may be whole.
