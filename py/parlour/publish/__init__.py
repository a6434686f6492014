"""Diagrams, replays and snippets as text, for the browser and the command line alike."""

from parlour.core import editing
from parlour.core.errors import BadOption
from parlour.core.language import Language, speaking, spoken
from parlour.drawing.diagram import diagram
from parlour.match import AnyMatch
from parlour.publish.lang import in_language
from parlour.publish.replay import replay


def export(
    match: AnyMatch,
    form: str,
    *,
    at: int | None = None,
    then: str = "",
    theme: str | None = None,
    base_url: str | None = None,
    detail: str | None = None,
    language: Language | None = None,
) -> str:
    """What `parlour export` prints. A record or diagram stops at `at`; a replay opens there."""
    match = match.at(match.end.ply)
    node = match.reach(at, then)
    editing.promote(match, node, fully=True)
    if form == "record":
        return match.up_to(node).record()
    lang = language.code if language else ""
    with speaking(language or spoken()):
        if form == "svg":
            shown = match.line_to(node)
            picture = diagram(match.game.view, shown, theme=theme or "light", detail=detail)
            return in_language(picture, lang).svg
        if form == "html":
            opening = node if then or at is not None else match.tree.root
            theme = None if theme == "auto" else theme
            return replay(match, opening, theme, base_url, detail, lang=lang)
    raise BadOption(f'export as record, svg or html, not "{form}"')
