"""House rules from a link or a file, which change nothing until they are accepted."""

import contextlib

import htpy as h

from parlour import games
from parlour.app.screens.base.controls import action, page
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.house.editor import HouseRulesEditor
from parlour.app.services import App
from parlour.app.storage.house import OLD_KIND
from parlour.core.house import House, filled
from parlour.core.language import msg, tr, trc
from parlour.drawing.changes import Change, change_list, changes
from parlour.records import rules_file


def in_file(app: App, text: str) -> House:
    """Each game that it names gets those rules, over the site's. The others are left alone."""
    return {
        key: games.GAMES[key].house_values(_over_site(app, key, tags))
        for key, tags in rules_file.read(text, games.find).items()
    }


def _over_site(app: App, key: str, tags: dict[str, str]) -> dict[str, str]:
    game = games.GAMES[key]
    joined = filled(game, tags, app.rules.site.get(key, {}))
    with contextlib.suppress(ValueError):
        return game.house_values(joined)
    return tags  # The site's rival, say, is not among this edition's.


def left_unsaved(app: App) -> House:
    """What was tapped into release 2's "My box" and not yet saved."""
    found = {}
    for key, game in games.GAMES.items():
        taps, house = app.store.fields(f"{OLD_KIND}:{key}").get("form"), app.rules.values(game)
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            if taps and (components := game.view.components()):
                found[key] = components.tapped(house, house, *taps)
    return {key: tags for key, tags in found.items() if tags != app.rules.values(games.GAMES[key])}


class Offer(Screen):
    title = msg("Use these house rules?")

    def __init__(self, app: App, offered: House, editor: HouseRulesEditor, unsaved: bool) -> None:
        super().__init__(app)
        self.offered, self.editor, self.unsaved = offered, editor, unsaved

    def _changes(self) -> dict[str, list[Change]]:
        pairs = ((games.GAMES[key], tags) for key, tags in self.offered.items())
        found = {g.key: changes(g, g.view, tags, self.app.rules.values(g)) for g, tags in pairs}
        return {key: rows for key, rows in found.items() if rows}

    def do_accept(self) -> None:
        self.editor.replace({key: self.offered[key] for key in self._changes()})
        self.app.toast(tr("These are now your house rules."))
        self.do_decline()

    def do_decline(self) -> None:
        for key in self.offered if self.unsaved else ():
            self.app.store.set_fields(f"{OLD_KIND}:{key}", {"form": []})
        self.successor = self.editor

    def view(self) -> h.Node:
        found, back = self._changes(), f"#{self.editor.back}"
        if not found:
            said = tr("They would change nothing: you already play by them.")
            way_on = action("decline", tr("See my house rules"), kind="primary")
            lead = h.div(".lead")[h.p[said], way_on]
            return page(tr("House rules"), lead, back=back, kind="narrow")
        said = tr("Nothing has changed yet. This is how your new games would differ.")
        if self.unsaved:
            said = tr("You began to match your box, and did not save these changes.")
        return page(
            self.title,
            h.p[said],
            (
                h.section(".panel")[h.h2[games.GAMES[key].name], change_list(f"more-{key}", rows)]
                for key, rows in found.items()
            ),
            h.p(".muted")[
                tr("Games under house rules are not rated. You can go back at any time.")
            ],
            h.div(".launch")[
                h.div(".segments")[
                    action("decline", trc("a button: house rules", "Keep mine")),
                    action(
                        "accept", trc("a button: house rules", "Use these"), "check", kind="primary"
                    ),
                ]
            ],
            back=back,
            kind="narrow",
        )
