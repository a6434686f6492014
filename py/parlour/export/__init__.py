"""Diagrams, replays and snippets as text, for the browser and the command line alike."""

from parlour.core.diagram import diagram
from parlour.core.errors import BadOption
from parlour.core.match import AnyMatch
from parlour.export.replay import replay


def render(
    match: AnyMatch,
    form: str,
    *,
    at: int | None = None,
    theme: str | None = None,
    base_url: str | None = None,
    garden: str | None = None,
) -> str:
    """What `parlour export` prints. A record or diagram stops at `at`; a replay opens there."""
    shown = match if at is None else match.at(at)
    if form == "record":
        return shown.record()
    if form == "svg":
        return diagram(shown, theme=theme or "light", detail=garden).svg
    if form == "html":
        return replay(match, at or 0, theme, base_url, garden)
    raise BadOption(f'export as record, svg or html, not "{form}"')
