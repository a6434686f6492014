"""The settings screen."""

from collections.abc import Mapping

import htpy as h

from parlour.app.distant import relay_urls
from parlour.app.screens.base.controls import choice, group, link, notice, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.language_picker import WithLanguagePicker, language_button
from parlour.app.services import App
from parlour.core.errors import Error
from parlour.core.language import msg, msgc, tr
from parlour.core.text import listed
from parlour.drawing.widgets import folded
from parlour.games import GAMES
from parlour.records.links import fragment
from parlour.version import __version__

_IN_WORDS = [game.name for game in GAMES.values() if not game.view.speaks_notation]
_SWITCH = {"True": msgc("a switch", "On"), "False": msgc("a switch", "Off")}
_CHOICES = {
    "theme": (
        msgc("light or dark", "Theme"),
        {"auto": msg("As the system"), "light": msgc("a theme", "Light"), "dark": msg("Dark")},
    ),
    "motion": (
        msg("Motion"),
        {
            "auto": msg("As the system"),
            "on": msgc("a switch", "On"),
            "off": msgc("a switch", "Off"),
        },
    ),
    "coordinates": (msg("Coordinates on the board"), _SWITCH),
    "notation": (msg("{games}’s moves in notation", games=listed(_IN_WORDS)), _SWITCH),
    "sounds": (msg("Quiet sounds"), _SWITCH),
    "confirm": (msg("Confirm before moving"), _SWITCH),
}
_KEYBOARD = msg(
    "Tab to a board, move with the arrow keys, and tap with Enter or Space. Escape drops a "
    "half-made move. Away from the board, Left, Right, Home and End step through the game, and Up "
    "and Down change to another line."
)
_RELAYS = msg(
    "The games that you start send their moves, encrypted, through these relays, which Parlour "
    "does not run. Empty the list to go back to this site’s."
)


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Settings(app, "#" + address.get("back", ""))


class Settings(WithLanguagePicker):
    title = msg("Settings")

    def __init__(self, app: App, back: str) -> None:
        super().__init__(app)
        self.back, self.problem = back, ""
        self.unfolded = bool(app.settings.relays)
        """Whether the relay box starts open. Emptying the list must not close it."""
        self._relays: str | None = None
        """The setting, as it was when the field last agreed with it."""

    def before_draw(self) -> None:
        if (relays := self.app.settings.relays) != self._relays:
            self.fields["relays"] = relays or "\n".join(self.app.relays.usual_relays())
            self._relays, self.problem = relays, ""

    def changed(self, name: str) -> bool:
        """An empty list is the site's own."""
        try:
            text = self.fields["relays"].strip()
            urls = relay_urls.read(text, self.app.base_url) if text else []
            self.app.change_setting("relays", "\n".join(urls))
            self._relays, self.problem = self.app.settings.relays, ""
        except Error as error:
            self.problem = tr("This list is not saved: {cause}.", cause=error)
        return True

    def do_set(self, choice: str) -> None:
        name, value = choice.split(":")
        self.app.change_setting(name, value == "True" if value in _SWITCH else value)
        if name == "sounds":
            self.app.sound("score")

    def _house_rules(self) -> h.Node:
        changed = [game.name for game in GAMES.values() if self.app.rules.changes(game)]
        said = tr("Correct our stand-ins, or play your own way.")
        here = fragment(page="settings", back=self.back[1:] or None)[1:]
        return h.div(".lead")[
            h.p[
                tr("House rules are in use for {games}.", games=listed(changed))
                if changed
                else said
            ],
            link(fragment(page="rules", back=here), tr("House rules"), "book"),
        ]

    def view(self) -> h.Node:
        now = self.app.settings._asdict()
        return page(
            tr(self.title),
            h.div(".panel.preferences")[
                group(tr("Language"), [language_button()]),
                (
                    choice(f"set:{name}", tr(label), options, str(now[name]))
                    for name, (label, options) in _CHOICES.items()
                ),
            ],
            h.div(".panel")[self._house_rules()],
            h.div(".panel")[
                folded("keyboard", tr("By keyboard"), h.p[tr(_KEYBOARD)]),
                folded(
                    "relays",
                    tr("Relays for playing a friend"),
                    h.p[tr(_RELAYS)],
                    self.field("relays", tr("Relays, one to a line"), rows=4, spellcheck="false"),
                    notice(self.problem),
                    opened=self.unfolded,
                ),
            ],
            h.p(".muted")[f"Parlour {__version__}"],
            back=self.back,
            kind="narrow",
        )
