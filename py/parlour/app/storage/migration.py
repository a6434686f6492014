"""Release 1 had one slot for the studio and one for the scorer. Their contents join the library."""

import re
from typing import Any

from parlour.api import load
from parlour.app.storage.house import HouseRules
from parlour.app.storage.library import Entry, Library
from parlour.app.storage.store import object_in, typed
from parlour.core.errors import Error
from parlour.core.house import differences, filled
from parlour.core.text import checksum
from parlour.games import GAMES
from parlour.match import AnyMatch, Match


def migrate(library: Library, slot: str) -> None:
    """The slot is emptied only once all that it held is stored, and doing it twice adds nothing."""
    stored = library.store.get(slot) or ""
    fields = object_in(stored)
    if slot == "studio":
        texts = typed(fields, {"previous": "", "record": "" if fields else stored})
        view = {key: value for key, value in fields.items() if key not in texts}
        _keep(library, "study", _mended(texts["previous"]), {})
        record = _mended(texts["record"])
        _keep(library, "study", record, {"view": view} | _figure(record, view))
    else:
        _keep(library, "sheet", _sheet(library, slot, fields) or stored, {})
    if not library.trouble:
        library.store.remove(slot)


def _keep(library: Library, kind: str, text: str, about: dict[str, Any]) -> None:
    name = f"{kind}:{checksum(text):08x}"
    if text and library.text(name) is None:
        library.write(Entry(name, text, None), about=about)


def _figure(record: str, view: dict[str, Any]) -> dict[str, Any]:
    """The studio had one caption, which was of the position shown."""
    tags = load(record).tags if _loads(record) else {}
    words = {"caption": tags.get("Caption", ""), "alt": tags.get("Alt", "")}
    return {f"figure {view.get('ply', 0)} ": words}


def _sheet(library: Library, slot: str, fields: dict[str, Any]) -> str:
    try:
        game = GAMES[slot.removeprefix("scorer:")]
        match: AnyMatch = Match(game, {name: str(value) for name, value in fields.items()})
    except (Error, KeyError):
        return ""
    box = {tag: text for tag, text in match.rule_tags.items() if tag in game.edition_tags}
    if differences(game, box, {}):
        rules = HouseRules(library.store, {})
        rules.choose(game, filled(game, box, rules.changes(game)))
    return match.record()


def _mended(record: str) -> str:
    """Release 1 stored a mistyped drawing, and then could not read it. It becomes plain text."""
    head = record.partition("\n\n")[0]

    def drawing(found: re.Match[str]) -> str:
        return found[0] if _loads(f"{head} {{{found[0]}}}") else f"[ {found[0][1:]}"

    return record if _loads(record) else re.sub(r"\[%[^\[\]]*\]", drawing, record)


def _loads(text: str) -> bool:
    try:
        load(text)
    except Error:
        return False
    return True
