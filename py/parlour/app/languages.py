"""Which language this window speaks, and getting its catalogue."""

import io
import re

from parlour.app.platform import Catalogues
from parlour.core.language import ENGLISH, Language, code_among, speak, spoken

_KEY = r"(?:&(?:amp;)*|(?<=#))lang=([\w-]*)"
"""As `static/js/language.js` reads it."""


class Languages:
    """The language is settled when a screen is opened, so a screen never has two."""

    def __init__(self, catalogues: Catalogues) -> None:
        self._catalogues, self.names = catalogues, catalogues.languages()
        self._asked = ""
        """The last that an address named. It lasts for the visit, and outranks the setting."""
        self._overruled = ""
        self._parts = 0
        self.language = ENGLISH

    def wanted(self, fragment: str, setting: str) -> str:
        asked = code_among(self.names, re.findall(_KEY, fragment))
        if asked and asked != self._overruled:
            self._asked = asked
        wishes = (self._asked, setting, *self._catalogues.preferred_languages())
        return code_among(self.names, wishes) or ENGLISH.code

    def picked(self) -> None:
        """The person's own choice outranks a link's, even when they go Back to it."""
        self._asked, self._overruled = "", self._asked or self._overruled

    def address(self, fragment: str) -> str:
        """With the language that was asked for, so that a reload keeps it."""
        if not (self._asked or self._overruled):
            return fragment
        others = re.sub(_KEY, "", fragment).lstrip("#&")
        wanted = "&".join(filter(None, (others, self._asked and f"lang={self._asked}")))
        return f"#{wanted}" if wanted or fragment else ""

    def use(self, code: str) -> bool:
        """Speak it, with as much of its catalogue as has arrived. False if none has."""
        arrived = 0 if code == ENGLISH.code else self._catalogues.parts_arrived(code)
        if not arrived and code != ENGLISH.code:
            return False
        if (code, arrived) != (self.language.code, self._parts):
            parts = self._catalogues.catalogue_parts(code) if arrived else []
            self.language, self._parts = _read(code, parts), arrived
            self._catalogues.set_language(code)
        speak(self.language)
        return True


def rules_page(name: str) -> str:
    """The address of a page of rules, in the language of the moment."""
    return f"rules/{localised(name)}.html"


def localised(name: str) -> str:
    """The name of a file of which each language has its own, without its ending."""
    return name if spoken().code == ENGLISH.code else f"{name}.{spoken().code}"


def _read(code: str, parts: list[bytes]) -> Language:
    if not parts:
        return ENGLISH
    import gettext

    first, *others = (gettext.GNUTranslations(io.BytesIO(part)) for part in parts)
    for other in others:
        first.add_fallback(other)
    return Language(code, first)
