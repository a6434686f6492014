"""Gives a built site its house rules. It needs no Node, so a wheel's site can have them too."""

import json
import re
from collections.abc import Mapping

from parlour.core.house import House
from parlour.site import pages, precache, reference
from parlour.site.files import digest

_PAGE = re.compile(
    r"""(?P<start>.*?</aside>\s*+).*(?P<opening>\s<script type="application/json" id="build">)"""
    r"(?P<facts>.*?)(?P<end></script>.*)",
    re.DOTALL,
)
"""`index.html`, round its shell."""


def with_rules(site: Mapping[str, bytes], house: House) -> dict[str, bytes]:
    """With a version of its own, so that a change of rules alone renews offline copies."""
    files = dict(site)
    worker = files.pop("sw.js").partition(b"\n")[2]
    files |= {path: text.encode() for path, text in reference.files(house).items()}
    page = _PAGE.fullmatch(site["index.html"].decode())
    assert page, "index.html has a start-up panel, then the shell, then the build's facts"
    facts = json.loads(page["facts"])
    version = digest({facts["version"]: json.dumps(house).encode()})
    # An edition's name is the writer's own text, and must not end the script.
    stated = json.dumps(facts | {"version": version, "rules": house}).replace("<", "\\u003c")
    parts = page["start"], str(pages.shell(house)), page["opening"], stated, page["end"]
    files["index.html"] = "".join(parts).encode()
    return files | {"sw.js": precache.head(files, version) + worker}
