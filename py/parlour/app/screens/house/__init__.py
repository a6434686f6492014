"""House rules: the screen that changes them, and the one that asks before taking others."""

from collections.abc import Mapping

from parlour import games
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.house import offer
from parlour.app.screens.house.editor import HouseRulesEditor
from parlour.app.services import App
from parlour.core.errors import about
from parlour.core.language import msg
from parlour.records import links


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    with about(msg("these house rules cannot be read")):
        text = links.record_in(address)
        offered = offer.left_unsaved(app) if text is None else offer.in_file(app, text)
    changed = (key for key, game in games.GAMES.items() if app.rules.changes(game))
    game = games.find(address.get("of") or next(iter([*offered, *changed, *games.GAMES])))
    editor = HouseRulesEditor(app, game, address.get("rule", ""), address.get("back", ""))
    if text is None and not offered:
        return editor
    return offer.Offer(app, offered, editor, unsaved=text is None)
