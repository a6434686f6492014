"""The icons of buttons and links."""

import htpy as h
from markupsafe import Markup

from parlour.drawing.markup import render

_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "first": "M17 5l-7 7 7 7M6 5v14",
    "last": "M7 5l7 7-7 7M18 5v14",
    "up": "M12 20V5M6 11l6-6 6 6",
    "dots": "M5 12h.5M12 12h.5M19 12h.5",
    "calendar": "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5",
    "people": "M9 5a3 3 0 100 6 3 3 0 000-6M3 20c0-8 12-8 12 0M16 5c4 1 4 5 0 6M18 14c2 1 3 3 3 6",
    "globe": "M12 3a9 9 0 100 18 9 9 0 000-18M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "qr": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v2M14 20h2M19 19h1v1",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
    "redo": "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
    "turn": "M20 4v5h-5M19.5 9A8 8 0 1020 14",
    "exchange": "M4 8h15l-4-4M20 16H5l4 4",
    "hint": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
    "share": "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
    "download": "M12 3v12M8 11l4 4 4-4M5 20h14",
    "more": "M4 7h16M4 12h16M4 17h16",
    "check": "M5 13l4.5 4.5L19 7",
    "close": "M6 6l12 12M18 6L6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "play": "M8 5l11 7-11 7z",
    "book": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "learn": "M2 9l10-5 10 5-10 5zM6 11v5c3 3 9 3 12 0v-5",
    "puzzle": "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
    "games": "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
    "pen": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "settings": "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
    "chart": "M4 4v16h16M7 15l4-5 3 3 5-7",
    "flag": "M6 21V4h12l-3 4 3 4H6",
    "bin": "M5 7h14M10 4h4M7 7l1 13h8l1-13",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
    "lock": "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
    "keys": "M3 6h18v12H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14.5h8",
    "list": "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
    "sum": "M18 5H6l7 7-7 7h12",
}


def icon(name: str) -> Markup:
    return render(h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])])
