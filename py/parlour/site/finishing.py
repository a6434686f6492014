"""Gives a site all that depends on its house rules and languages.

It needs no Node and can be done again, so a wheel's site can have rules of its own too.
"""

import json
import re
from collections.abc import Mapping

from babel.messages import Catalog

from parlour.core.house import House
from parlour.site import catalogues, pages, precache, reference
from parlour.site.board_script import with_labels
from parlour.site.files import digest, sizes
from parlour.site.translated import ASSET, Translated

_PAGE = re.compile(
    r'(?P<head>.*?)(?:<link rel="alternate"[^>]*>)+(?P<start>.*?<body>\s*+).*?'
    r'(?P<opening>\s*<script type="application/json" id="build">)'
    r"(?P<facts>.*?)(?P<end></script>.*)",
    re.DOTALL,
)
"""`index.html`, round its languages, its shell and the build's facts."""


def finished(
    site: Mapping[str, bytes], house: House, catalogs: Mapping[str, Catalog] | None = None
) -> dict[str, bytes]:
    """With a version of its own, so that a change of rules alone renews offline copies."""
    files = {path: data for path, data in site.items() if not ASSET.fullmatch(path)}
    worker = files.pop("sw.js").partition(b"\n")[2]
    page = _PAGE.fullmatch(files["index.html"].decode())
    assert page, "index.html lists its languages, and has the shell before the build's facts"
    facts = json.loads(page["facts"])
    words = Translated(files, facts["files"]["app"], house)
    catalogs = catalogues.read_all() if catalogs is None else catalogs
    for code, catalog in catalogs.items():
        words.add(code, catalog)
    files["parlour-board.js"] = with_labels(files["parlour-board.js"], words.languages)
    rules = reference.files(house, words.languages)
    files |= words.files | {path: text.encode() for path, text in rules.items()}
    facts["files"] = {n: path for n, path in facts["files"].items() if path in files} | words.named
    facts["sizes"] |= {name: sizes(files[path]) for name, path in words.named.items()}
    facts |= {"rules": house, "languages": words.names}
    before = page["head"], words.links(), page["start"], pages.shell(house), page["opening"]

    def index(version: str) -> bytes:
        # An edition's name is the writer's own text, and must not end the script.
        stated = json.dumps(facts | {"version": version}).replace("<", "\\u003c")
        return "".join((*before, stated, page["end"])).encode()

    # The version covers the page, and the page states the version.
    version = digest(files | {"index.html": index("")})
    files["index.html"] = index(version)
    return files | {"sw.js": precache.head(files, version) + worker}
