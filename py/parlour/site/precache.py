"""The first line of the service worker, which lists the files of the offline copy."""

import base64
import hashlib
import json
from collections.abc import Mapping
from typing import Any

from parlour.site.files import digest

ONLINE_ONLY = "assets/memory-db-"
"""The offline copy does without it: where it is needed, nothing can be kept."""


def head(site: Mapping[str, bytes], version: str) -> bytes:
    files = [_entry(path, data) for path, data in site.items() if not path.startswith(ONLINE_ONLY)]
    return f"const BUILD = {json.dumps({'version': version, 'files': files})};\n".encode()


def _entry(path: str, data: bytes) -> dict[str, Any]:
    """A line of Workbox's manifest."""
    entry = {
        "url": path,
        "revision": None if path.startswith("assets/") else digest({path: data}),
    }
    if path.startswith("assets/"):
        entry["integrity"] = f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
    return entry
