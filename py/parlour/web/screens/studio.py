"""The studio: choose a position, write and draw on it, and take it away for a post."""

from __future__ import annotations

import asyncio
from functools import reduce
from typing import TYPE_CHECKING, Any

import htpy as h

from parlour import games
from parlour.api import new
from parlour.core.errors import Error
from parlour.core.links import fragment
from parlour.core.match import Match
from parlour.core.note import BLANK, Note
from parlour.core.text import one_line, sentence
from parlour.web import archive
from parlour.web.board_screen import BoardScreen
from parlour.web.draft import Draft
from parlour.web.screen import Dialog, Screen, action, bar, choice, notice
from parlour.web.screens.studio_output import Output
from parlour.web.session import Session
from parlour.web.table import Table

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from parlour.core.look import Editor
    from parlour.core.match import AnyMatch
    from parlour.web.app import App

_TAG_FIELDS = {"Title": "Title", "Caption": "Caption", "Alt": "Alt text (written for you if empty)"}
_TOOLS = {"arrow": "Arrow", "mark": "Mark", "move": "Play a move"}
_SETTLE = 0.3
"""Seconds without a change before the preview is made again."""


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    studio = Studio(app, Draft.load(app.store))
    if "saved" in address:
        studio.start(Session.resume(app, address["saved"]).match)
        app.readdress(fragment(page="studio"))
    return studio


class Studio(BoardScreen):
    title = "Studio"

    def __init__(self, app: App, draft: Draft) -> None:
        match = archive.game_in(draft.record)
        super().__init__(
            app,
            Table(
                new(next(iter(games.GAMES))) if isinstance(match, Error) else match,
                app.settings,
                (),
                draft.ply,
            ),
        )
        self.draft, self.output = draft, Output(app, draft)
        self.tool, self.tail = "arrow", ""
        """What a tap does, and the cell where an unfinished arrow starts."""
        self.problem = ""
        self.editor: Editor | None = None
        if draft.editing:
            self.editor = reduce(
                lambda editor, tap: editor.tap(tap), draft.edits, self._new_editor()
            )
        self.fields["paste"] = draft.pasted
        self.asking = "" if draft.record else "source"

    def opened(self) -> None:
        self._show_fields()
        self._refresh(0)

    @property
    def note(self) -> Note:
        return self.match.notes.get(self.table.ply, BLANK)

    def _keep(self) -> None:
        self.draft.record, self.draft.ply = self.match.record(), self.table.ply
        self.draft.save(self.app.store)
        self._refresh(_SETTLE)

    def _refresh(self, delay: float) -> None:
        async def refreshing() -> None:
            await asyncio.sleep(delay)
            await self.output.make(self._edited)

        self.output.stale = True
        self.app.think("output", refreshing(), self.output.fail)

    def _edited(self) -> tuple[AnyMatch, int]:
        """The match and ply to publish, or the reason why the editor's position is impossible."""
        if self.editor is None:
            return self.match, self.table.ply
        match: AnyMatch = Match(self.match.game, self.editor.tags())
        match.tags = {
            name: self.match.tags[name] for name in _TAG_FIELDS if name in self.match.tags
        }
        return match, 0

    # Where it comes from

    def start(self, match: AnyMatch) -> None:
        self.draft.previous, self.draft.editing, self.editor = self.draft.record, False, None
        self.draft.goal, self.asking, self.problem = match.tags.get("Goal", ""), "", ""
        if match.goal:
            self.draft.kind = "puzzle"
        self.table = Table(match, self.app.settings, (), 0 if match.goal else None)
        self.looked()

    def do_saved(self, key: str) -> None:
        self._start_from(self.app.saves.text(key) or "")

    def do_paste(self) -> None:
        self._start_from(self.fields["paste"])

    def do_previous(self) -> None:
        self._start_from(self.draft.previous)

    def _start_from(self, text: str) -> None:
        match = archive.game_in(text)
        if isinstance(match, Error):
            self.problem = sentence(str(match))
        else:
            self.start(match)

    def do_blank(self, game: str) -> None:
        rules = games.find(game)
        self.start(new(game, seed=0, **rules.seating(rules.seat_counts[0])))
        self.do_edit()

    def _new_editor(self) -> Editor:
        return self.match.game.editor(self.match.positions[self.table.ply])

    def do_edit(self) -> None:
        self.editor, self.draft.editing, self.draft.edits = self._new_editor(), True, []
        self._keep()

    def do_edited(self, verdict: str) -> None:
        if verdict == "keep":
            self.start(self._edited()[0])
        else:
            self.editor, self.draft.editing = None, False
            self._keep()

    # Writing and pointing

    def looked(self) -> None:
        self.tail = ""
        if self.tool == "move" and self.table.at_end and self.table.to_move:
            self.table.offer()
        self._show_fields()
        self._keep()

    def _show_fields(self) -> None:
        self.fields["comment"] = self.note.text
        self.fields |= {name: self.match.tags.get(name, "") for name in _TAG_FIELDS}
        self.fields["score"] = (
            self.draft.goal.removeprefix("score ") if "score" in self.draft.goal else ""
        )

    def changed(self, name: str) -> bool:
        value = self.fields[name]
        if name == "paste":
            self.draft.pasted = value
            self.draft.save(self.app.store)
            return False
        if name == "comment":
            self._annotate(self.note._replace(text=value.strip()))
        elif name == "score":
            self.draft.goal = f"score {value}" if value else ""
        elif name in _TAG_FIELDS:
            self.match.tags.pop(name, None)
            self.match.tags |= {name: one_line(value)} if value.strip() else {}
        self._keep()
        return False

    def _annotate(self, note: Note) -> None:
        self.match.notes[self.table.ply] = note

    def do_tool(self, tool: str) -> None:
        self.tool = tool
        self.do_goto(self.table.ply)

    def tap(self, target: str) -> None:
        if self.editor:
            self.editor = self.editor.tap(target)
            self.draft.edits.append(target)
        elif self.tool == "move" or target not in self.match.game.cells(self.match.current):
            super().tap(target)
            return
        elif self.tool == "mark":
            self._annotate(self.note._replace(marks=_toggled(self.note.marks, target)))
        elif not self.tail or self.tail == target:
            self.tail = "" if self.tail else target
        else:
            self._annotate(
                self.note._replace(arrows=_toggled(self.note.arrows, (self.tail, target)))
            )
            self.tail = ""
        self._keep()

    def commit(self, moves: Sequence[Any]) -> None:
        self.app.announce(self.table.play(moves))
        self.looked()

    def do_wipe(self) -> None:
        self._annotate(self.note._replace(arrows=(), marks=()))
        self._keep()

    def do_undo(self) -> None:
        self.match.undo()
        self.do_goto(len(self.match.played))

    # What it becomes

    def do_set(self, choice: str) -> None:
        name, value = choice.split(":")
        setattr(self.draft, name, value)
        self._keep()

    def do_take(self, what: str) -> None:
        self.output.take(what)

    # Drawing

    def view(self) -> h.Node:
        tools = action("ask:source", "Start from…", "plus", kind="quiet")
        return [
            bar(self.title, tools),
            h.main(".studio")[
                h.div(".stage")[
                    notice(self.app.store.trouble("studio")),
                    self._editing(self.editor) if self.editor else self._annotating(),
                ],
                h.div(".stage")[
                    self.output.view(self),
                    h.section(".panel")[
                        h.h2["Words"],
                        (self.field(name, label) for name, label in _TAG_FIELDS.items()),
                    ],
                ],
            ],
        ]

    def _editing(self, editor: Editor) -> h.Node:
        try:
            self._edited()
            fault = ""
        except Error as error:
            fault = f"This position is impossible. {sentence(str(error))}"
        return [
            editor.view(),
            notice(fault),
            h.div(".row")[
                action(
                    "edited:keep", "Use this position", "check", kind="primary", enabled=not fault
                ),
                action("edited:drop", "Cancel"),
            ],
        ]

    def _guidance(self) -> str:
        if self.tool == "move":
            gesture = self.table.gesture
            return (
                gesture.guidance if gesture else "Moves are added at the end of an unfinished game."
            )
        if self.tool == "mark":
            return "Tap a cell to mark it, or to take its mark away."
        return (
            f"From {self.tail}: now tap where it points."
            if self.tail
            else "Tap where an arrow starts."
        )

    def _annotating(self) -> h.Node:
        return [
            choice("tool", "A tap on the board", _TOOLS, self.tool),
            self.status("", self._guidance()),
            self.table.view(),
            self.field(
                "comment",
                f"Comment on {f'move {self.table.ply}' if self.table.ply else 'the start'}",
                rows=2,
            ),
            h.div(".row")[
                action("edit", "Edit the position", "pen"),
                action(
                    "wipe",
                    "Clear drawings",
                    "bin",
                    enabled=bool(self.note.arrows or self.note.marks),
                ),
                action("undo", "Remove the last move", "undo", enabled=bool(self.match.played)),
            ],
            self.move_list(),
        ]

    def dialog(self) -> Dialog:
        recent = self.app.saves.recent()[:4]
        return Dialog(
            "Start from",
            [
                h.div(".menu")[
                    (
                        action(f"blank:{key}", f"An empty {game.name} board", "pen")
                        for key, game in games.GAMES.items()
                    ),
                    (
                        action(
                            f"saved:{c.key}",
                            f"{games.find(c.game).name}: {c.title}, {c.moves} moves",
                            "games",
                        )
                        for c in recent
                    ),
                    self.draft.previous and action("previous", "What was here before", "undo"),
                ],
                h.p(".muted")["Any saved game can be sent here from its own More menu."],
                self.field("paste", "A record or a link", rows=4, spellcheck="false"),
                notice(self.problem),
                h.div(".menu")[action("paste", "Use the pasted text", kind="primary")],
            ],
        )


def _toggled(items: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    return tuple(other for other in items if other != item) if item in items else (*items, item)
