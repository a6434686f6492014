"""Links for readers."""

import re

from parlour.core.errors import BadOption
from parlour.core.text import brief
from parlour.match import AnyMatch
from parlour.records import label, links

_KINDS = {page: kind for kind, page in label.PAGES.items()}


def link(match: AnyMatch, base_url: str, **keys: object) -> str:
    """It has no `Id`, so it can never extend a game that one of them saved."""
    if not re.match(r"https?://|[^:]*$|\.{0,2}/", base_url, re.IGNORECASE):
        raise BadOption(f'the base URL must be http, https or relative, not "{brief(base_url)}"')
    public = match.at(match.end.ply)
    public.tags = {k: v for k, v in match.tags.items() if k not in ("Id", "Assisted")}
    label.take(public)
    record = label.add(_KINDS.get(str(keys.get("page")), ""), public.record())
    return base_url.partition("#")[0] + links.fragment(r=links.pack(record), **keys)


def beside(base_url: str, file: str) -> str:
    """A file of the site. Its URL may end in `index.html`, or lack its last slash."""
    folder = re.sub(r"(^|/)index\.html$", r"\1", base_url.partition("#")[0])
    return f"{folder.rstrip('/')}/{file}" if folder else file
