"""One record's card in My games."""

import datetime
import re
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.app import dates
from parlour.app.screens.base.controls import action, link
from parlour.app.session import address_of
from parlour.app.storage.summary import Summary
from parlour.core.language import tr, trn, worded
from parlour.core.text import sentence
from parlour.drawing.markup import render
from parlour.drawing.picture import figure
from parlour.games import GAMES


@worded
@lru_cache(maxsize=24)
def card(summary: Summary, saved: bool) -> Markup:
    def tool(verb: str, symbol: str, name: str) -> Markup:
        return action(f"{verb}:{summary.name}", "", symbol, kind="quiet", name=name)

    title = summary.heading
    tools = [
        not summary.live and tool("download", "download", tr("Download {title}", title=title)),
        tool("delete", "bin", tr("Delete {title}", title=title)),
    ]
    if summary.fault:
        return render(h.li(".faulty")[h.div(".entry")[_words(summary)], h.div(".tools")[tools]])
    reviewable = summary.kind == "game" and summary.result and summary.moves
    review = link(address_of(summary.name, page="review"), tr("Review"), "chart", "quiet")
    rename = tool("rename", "pen", tr("Rename {title}", title=title))
    entry = h.a(".entry", href=address_of(summary.name))[
        _thumbnail(summary), _words(summary, saved)
    ]
    return render(h.li[entry, h.div(".tools")[bool(reviewable) and review, rename, tools]])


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
        kept = h.small[tr("It is kept exactly as it was.")]
        return h.div[h.b[summary.heading], h.small[sentence(tr(summary.why))], kept]
    date, game = datetime.date.fromtimestamp(summary.time / 1000), GAMES[summary.game]
    day = tr(dates.short(date)).replace(" ", "\u00a0")
    what = game.name if summary.kind == "game" else summary.what
    moves = trn("one {turn}", "{n:words} {turn:many}", summary.moves, turn=game.view.turn_name)
    facts = (
        what * (what != summary.heading),
        moves * (summary.kind != "sheet"),
        day * bool(summary.time),
    )
    return h.div[
        h.b[summary.heading],
        h.span[_with_whole_scores(summary.state)],
        h.small[" · ".join(filter(None, facts))],
        summary.kind == "game" and summary.assisted and h.span(".badge")[tr("Hints or undo")],
        not saved and h.span(".badge.warning")[tr("Not saved")],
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
