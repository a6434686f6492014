"""Editing the position shown."""

import contextlib
from collections.abc import Callable

import htpy as h

from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, notice
from parlour.core import editing
from parlour.core.errors import BadOption, Error
from parlour.core.language import msgc, tr
from parlour.core.note import Legend, clean
from parlour.core.text import sentence
from parlour.core.tree import AnyNode
from parlour.drawing.view import Editor
from parlour.match import AnyMatch, Match
from parlour.publish import legends


class PositionEditing:
    def __init__(self, screen: StudyBoard, start: Callable[[AnyMatch, AnyNode], None]) -> None:
        self.screen, self._start, state = screen, start, screen.state
        self.editor: Editor | None = self._new_editor() if state.editing else None
        with contextlib.suppress(ValueError, LookupError, AttributeError):  # Damaged taps end it.
            for tap in state.edits:
                self.editor = self.editor and self.editor.tap(tap)

    def _new_editor(self) -> Editor:
        return self.screen.match.game.view.editor(self.screen.board.node.position)

    def do_edit(self) -> None:
        screen = self.screen
        self.editor, screen.state.editing, screen.state.edits = self._new_editor(), True, []
        screen.open_dialog = ""
        screen.study.session.keep()
        screen.keep_view()

    def tap(self, editor: Editor, target: str) -> None:
        self.editor = editor.tap(target)
        self.screen.state.edits.append(target)
        self.screen.keep_view()

    def do_edited(self, verdict: str) -> None:
        """The names, the note, the settings and whatever moves are still legal come along."""
        screen, editor = self.screen, self.editor
        self.editor, screen.state.editing = None, False
        screen.keep_view()
        if verdict != "keep" or editor is None:
            return
        old, node, state = screen.match, screen.board.node, screen.state
        screen.study.legends.take_in(moving=True)
        match: AnyMatch = Match(old.game, editor.tags())
        match.tags = dict(old.tags)
        legends.set_tags(match, Legend())  # Its words are in a note now.
        try:
            match.checked()
        except BadOption as error:
            del match.tags[error.tag]
        match.tree.root.note = clean(node.note._replace(glyph=""), match.cells)
        whole = editing.carry(match, node, match.tree.root)
        if node.parent or screen.study.game:
            self._start(match, match.tree.root)
            screen.state = state
            screen.keep_view()
            screen.looked()
            screen.app.toast(tr("This is a new study. What came before it is in My games."))
        else:
            screen.study.session.match = match
            screen.study.reopen(())
            screen.study.save(msgc("what Undo takes back", "editing the position"))
            screen.app.toast(
                "" if whole else tr("Some moves are no longer legal. Undo brings them back.")
            )

    def view(self, editor: Editor) -> h.Node:
        try:
            Match(self.screen.match.game, editor.tags())
            fault = ""
        except Error as error:
            fault = " ".join((tr("This position is impossible."), sentence(tr(error))))
        keep = action(
            "position.edited:keep",
            tr("Use this position"),
            "check",
            kind="primary",
            enabled=not fault,
        )
        return [
            editor.view(),
            h.div(".launch")[
                notice(fault),
                h.div(".segments")[action("position.edited:drop", tr("Cancel")), keep],
            ],
        ]
