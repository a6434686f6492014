"""A game's scorer, for people with the real box. Each score sheet is a record in the library."""

import contextlib
from collections.abc import Mapping

import htpy as h

from parlour import games
from parlour.app import sharing
from parlour.app.addresses import match_in
from parlour.app.history import History
from parlour.app.screens.base.controls import deleted_notice, notice, page, tool, undo_buttons
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.app.session import Session
from parlour.app.storage.components import own_components, set_own_components
from parlour.core.errors import BadOption, Error
from parlour.core.text import sentence
from parlour.drawing.view import Tool
from parlour.game import AnyGame
from parlour.match import Match
from parlour.publish.links import link


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if address.keys() & {"sheet", "r", "record"}:
        sent = "sheet" not in address
        session = (
            Session.new(app, "sheet", match_in(address))
            if sent
            else Session.at(app, "sheet", address)
        )
        return Scorer(app, session)
    usual = next(key for key, game in games.GAMES.items() if game.view.scoring)
    game = games.find(address.get("of", usual))
    latest = next((sheet for sheet in app.library.latest("sheet") if sheet.game == game.key), None)
    return Scorer(app, Session.open(app, latest.name) if latest else _new(app, game, {}))


def _scorer(game: AnyGame, tags: Mapping[str, str]) -> Tool:
    if game.view.scoring is None:
        raise BadOption(f"{game.name} has no scorer")
    return game.view.scoring.open(tags)


def _new(app: App, game: AnyGame, tags: Mapping[str, str]) -> Session:
    tool = _scorer(game, {**tags, **own_components(app.store, game)})
    return Session.new(app, "sheet", Match(game, tool.tags()))


class Scorer(Screen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session, self.history, self.game = session, History(session), session.match.game
        self.title = f"{self.game.name} scorer"
        self.tool = _scorer(self.game, self._tags())
        self.refused: dict[str, str] = {}
        """Why each field's text is not on the sheet. It is tried again after every change."""
        self.form: list[str] = []
        """The taps made in a form that is open. Replaying them restores it after a reload."""
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            for tap in app.store.fields(f"box:{self.game.key}").get("form", ()):
                if (tool := self.tool.tap(tap)).in_form:
                    self.tool, self.form = tool, [*self.form, tap]
        self._show_fields()

    def address(self) -> str:
        return self.session.address()

    def _tags(self) -> dict[str, str]:
        return self.session.match.rule_tags | self.session.match.tags

    def _show_fields(self) -> None:
        self.fields, self.refused = self.tool.fields(), {}

    def _use(self, tool: Tool) -> None:
        if tool.components() != self.tool.components():
            set_own_components(self.app.store, self.game, tool.components())
        self.tool = tool

    def _change(self, tool: Tool, label: str, typing: bool = False) -> None:
        if (tags := tool.tags()) != (old := self.tool.tags()):
            others = {k: v for k, v in self.session.match.tags.items() if k not in old}
            self.session.match = Match(self.game, others | tags)
            self.history.commit(label, typing=typing)
        self._use(tool)

    def tap(self, target: str) -> None:
        try:
            self._change(self.tool.tap(target), "the last change")
        except Error as error:
            self.app.toast(sentence(str(error)))
        waiting = {name: self.fields[name] for name in self.refused}
        self._show_fields()
        for name in waiting.keys() & self.fields.keys():
            self.fields[name] = waiting[name]
            self._enter(name, "the last change")
        if self.form or self.tool.in_form:
            self.form = [*self.form, target] if self.tool.in_form else []
            self.app.store.set_fields(f"box:{self.game.key}", {"form": self.form})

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
            self.refused[name] = sentence(str(error))

    def do_undo(self) -> None:
        self.history.undo()
        self._use(self.tool.showing(self._tags()))
        self._show_fields()

    def do_redo(self) -> None:
        self.history.redo()
        self._use(self.tool.showing(self._tags()))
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
        self.app.toast("This is a new sheet. The last one is in My games.")

    def do_share(self) -> None:
        url = link(self.session.match, self.app.base_url, page="scorer")
        sharing.share_text(self.app, self.tool.result(), url)

    def stored_elsewhere(self, name: str) -> None:
        if self.history.follow(name):
            self.tool = self.tool.showing(self._tags())
            self._show_fields()

    def catch_up(self) -> None:
        self.stored_elsewhere(self.session.entry.name)

    def view(self) -> h.Node:
        if self.tool.in_form:
            return page("Match my box", deleted_notice(self.session), self.tool.view())
        tools = undo_buttons(bool(self.history.done), bool(self.history.undone))
        tools += tool("share", "Share", "share", bool(self.tool.result()))
        tools += tool("new", "New game", "plus", self.session.kept)
        said = " ".join(self.refused.values())
        refusals = said and h.div(".launch")[notice(said)]
        return page(
            self.title, deleted_notice(self.session), self.tool.view(), refusals, tools=tools
        )
