"""A game's scorer, for people with the real box. Each score sheet is a record in the library."""

from collections.abc import Mapping

import htpy as h

from parlour import games
from parlour.app import sharing
from parlour.app.addresses import match_in
from parlour.app.history import History
from parlour.app.screens.base.controls import (
    action,
    deleted_notice,
    link,
    notice,
    page,
    tool,
    undo_buttons,
)
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.app.session import Session
from parlour.core.errors import BadOption, Error
from parlour.core.language import msg, tr
from parlour.core.text import sentence
from parlour.drawing.view import Tool
from parlour.game import AnyGame
from parlour.match import Match
from parlour.publish import links
from parlour.records.links import fragment

# Translators: the garden has a new shape, and each tile stays on the space with the same number.
_REFITTED = msg("Scored again. Tiles keep their numbers, so in another shape groups may part.")


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if address.keys() & {"sheet", "r", "record"}:
        sent = "sheet" not in address
        session = (
            Session.new(app, "sheet", match_in(address, app.rules))
            if sent
            else Session.at(app, "sheet", address)
        )
        return Scorer(app, session, follows="refit" in address)
    usual = next(key for key, game in games.GAMES.items() if game.view.scoring)
    game = games.find(address.get("of", usual))
    latest = next((sheet for sheet in app.library.latest("sheet") if sheet.game == game.key), None)
    return Scorer(app, Session.open(app, latest.name) if latest else _new(app, game, {}))


def _scorer(game: AnyGame, tags: Mapping[str, str]) -> Tool:
    if game.view.scoring is None:
        raise BadOption(msg("{game} has no scorer", game=game.name))
    return game.view.scoring.open(tags)


def _new(app: App, game: AnyGame, tags: Mapping[str, str]) -> Session:
    """The real box decides what can be taken, so options that count things are left out."""
    counts = {option.tag for option in game.options if isinstance(option.values, range)}
    house = {tag: text for tag, text in app.rules.changes(game).items() if tag not in counts}
    tool = _scorer(game, {**tags, **house})
    return Session.new(app, "sheet", Match(game, tool.tags()))


class Scorer(Screen):
    def __init__(self, app: App, session: Session, follows: bool = False) -> None:
        """`follows` is for the way back from House rules: the sheet takes what was changed."""
        super().__init__(app)
        self.session, self.history, self.game = session, History(session), session.match.game
        # Translators: a screen that adds up the points of a game played with the real box.
        self.title = tr("{game} scorer", game=self.game.name)
        self.tool = _scorer(self.game, self._tags())
        self.refused: dict[str, str] = {}
        """Why each field's text is not on the sheet. It is tried again after every change."""
        self._show_fields()
        if follows or not (session.kept or self.tool.result()):
            self.do_refit()

    def address(self) -> str:
        return self.session.address()

    def _tags(self) -> dict[str, str]:
        return self.session.match.rule_tags | self.session.match.tags

    def _show_fields(self) -> None:
        self.fields, self.refused = self.tool.fields(), {}

    def _change(self, tool: Tool, label: str, typing: bool = False) -> None:
        if (tags := tool.tags()) != (old := self.tool.tags()):
            others = {k: v for k, v in self.session.match.tags.items() if k not in old}
            self.session.match = Match(self.game, others | tags)
            self.history.commit(label, typing=typing)
        self.tool = tool

    def tap(self, target: str) -> None:
        try:
            self._change(self.tool.tap(target), "the last change")
        except Error as error:
            self.app.toast(sentence(tr(error)))
        waiting = {name: self.fields[name] for name in self.refused}
        self._show_fields()
        for name in waiting.keys() & self.fields.keys():
            self.fields[name] = waiting[name]
            self._enter(name, "the last change")

    def changed(self, name: str) -> bool:
        """What is typed stays in its field, and is either on the sheet or said not to be."""
        before = self.tool.fields()
        self._enter(name, name)
        for other, text in self.tool.fields().items():
            if other != name and (other in self.refused or text != before[other]):
                self._enter(other, name)
        return True

    def _enter(self, name: str, label: str) -> None:
        try:
            self._change(self.tool.typed(name, self.fields[name]), label, typing=True)
            self.refused.pop(name, None)
        except Error as error:
            self.refused[name] = sentence(tr(error))

    def do_undo(self) -> None:
        self.history.undo()
        self.tool = self.tool.showing(self._tags())
        self._show_fields()

    def do_redo(self) -> None:
        self.history.redo()
        self.tool = self.tool.showing(self._tags())
        self._show_fields()

    def do_refit(self) -> None:
        house = self.app.rules.values(self.game)
        if self.tool.fits(house):
            return
        if self.session.kept or self.tool.result():
            self._change(self.tool.refitted(house), "the components")
            self.app.toast(tr(_REFITTED))
        else:
            self.tool = self.tool.refitted(house)
            self.session.match = Match(self.game, self.session.match.tags | self.tool.tags())
            self.session.save(keep=False)
        self._show_fields()

    def do_restore(self) -> None:
        self.session.save()

    def do_new(self) -> None:
        """The same people, with nothing entered."""
        match = self.session.match
        names = {name: value for name, value in match.tags.items() if name.startswith("Seat")}
        self.app.page.go(
            _new(self.app, self.game, self.game.seating(len(match.seats)) | names).address()
        )
        self.app.toast(tr("This is a new sheet. The last one is in My games."))

    def do_share(self) -> None:
        url = links.link(self.session.match, self.app.base_url, page="scorer")
        sharing.share_text(self.app, self.tool.result(), url)

    def stored_elsewhere(self, name: str) -> None:
        if self.history.follow(name):
            self.tool = self.tool.showing(self._tags())
            self._show_fields()

    def catch_up(self) -> None:
        self.stored_elsewhere(self.session.entry.name)

    def view(self) -> h.Node:
        tools = undo_buttons(bool(self.history.done), bool(self.history.undone))
        tools += tool("share", tr("Share"), "share", bool(self.tool.result()))
        tools += tool("new", tr("New game"), "plus", self.session.kept)
        said = " ".join(self.refused.values())
        refusals = said and h.div(".launch")[notice(said)]
        return page(
            self.title,
            deleted_notice(self.session),
            self._basis(),
            self.tool.view(),
            refusals,
            tools=tools,
        )

    def _basis(self) -> h.Node:
        """Which components it scores by."""
        scoring, back = self.game.view.scoring, self.session.address(refit=1)[1:]
        editor = fragment(page="rules", of=self.game.key, rule=scoring and scoring.part, back=back)
        if not self.tool.fits(self.app.rules.values(self.game)):
            said = tr("This sheet has other components than the house rules.")
            way = action("refit", tr("Use the house rules"))
        elif self.tool.fits({}):
            said = tr("Our garden, stems and potion values are stand-ins. Check them first.")
            # Translators: a button: make the components the same as those in the player’s real box.
            way = link(editor, tr("Match my box"))
        else:
            said, way = tr("Scoring by the house rules."), link(editor, tr("House rules"))
        return h.div(".notice.calm.basis")[h.p[said], way]
