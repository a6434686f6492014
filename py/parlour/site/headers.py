"""The response headers that netlify.toml asks for."""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

DEFAULT = {"Cache-Control": "public, max-age=0, must-revalidate"}
"""What Netlify sends unless told otherwise."""


class Headers:
    def __init__(self, netlify_toml: Path) -> None:
        self._rules = tomllib.loads(netlify_toml.read_text("utf-8"))["headers"]

    def for_path(self, path: str) -> dict[str, str]:
        """The headers for a path from the site's root, such as "/sw.js"."""
        headers = dict(DEFAULT)
        for rule in self._rules:
            if fnmatchcase(path, rule["for"]):
                headers |= {name: " ".join(text.split()) for name, text in rule["values"].items()}
        return headers
