"""The few words of `<parlour-board>`, which has no catalogue, are written into its script."""

import json
import re
from collections.abc import Iterable

from parlour.core.language import Language, msg

_LABEL = msg("Open the board")
_LABELS = re.compile(rb"(?<=const LABELS = ).*(?=;)")


def with_labels(script: bytes, languages: Iterable[Language]) -> bytes:
    """In place of any that it had. It stays ASCII, whatever encoding a host page has."""
    labels = {each.code.lower().replace("_", "-"): _LABEL.said(each) for each in languages}
    return _LABELS.sub(lambda _: json.dumps(labels).encode(), script, count=1)
