"""The whole screen: the board, with the coach and one panel beside it."""

from functools import partial
from typing import Any

import htpy as h

from parlour.app import sharing
from parlour.app.addresses import match_in, written
from parlour.app.play.referee import Job
from parlour.app.play.status import looking
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.analysis.coach import Coach
from parlour.app.screens.analysis.cover import FACE_DOWN, Cover, covered_board
from parlour.app.screens.analysis.dialogs import DIALOGS
from parlour.app.screens.analysis.position import PositionEditing
from parlour.app.screens.analysis.publishing import Publishing
from parlour.app.screens.analysis.reviewing import Reviewing
from parlour.app.screens.analysis.teaching import Teaching
from parlour.app.screens.analysis.verdicts import Verdicts
from parlour.app.screens.analysis.writing import Writing
from parlour.app.screens.base.controls import (
    action,
    bar,
    deleted_notice,
    notice,
    page,
    tool,
    undo_buttons,
)
from parlour.app.screens.base.move_list import move_list, stepper
from parlour.app.screens.base.screen import Dialog
from parlour.app.session import Session
from parlour.core.errors import BadRecord, Error
from parlour.core.language import msg, msgc, tr
from parlour.core.note import Legend, Note, clean
from parlour.core.parts import end_of
from parlour.core.text import sentence
from parlour.core.tree import AnyNode
from parlour.drawing.markup import div
from parlour.drawing.scene import Scene
from parlour.drawing.widgets import button
from parlour.match import AnyMatch
from parlour.publish import pasted
from parlour.publish.block import Block
from parlour.publish.figure import node_of
from parlour.publish.links import link
from parlour.titles import shown_title

PANELS = {
    "review": msgc("a tab", "Review"),
    "write": msgc("a tab", "Write"),
    "publish": msgc("a tab", "Publish"),
}


class Analysis(StudyBoard):
    heading = ""
    """The caption of the figure whose link was opened, until another node is shown."""
    _tabs_out = False

    def load(self, session: Session, node: AnyNode | None = None) -> None:
        super().load(session, node)
        self.coach, self.reviewing = Coach(self), Reviewing(self)
        self.verdicts = Verdicts(self.reviewing)
        self.writing, self.publishing = Writing(self), Publishing(self)
        self.teaching = Teaching(self)
        self.position = PositionEditing(self, self.start)
        self.state.panel = self.state.panel if self.state.panel in PANELS else "write"
        self.fields["paste"] = self.state.pasted
        self.cover = Cover()
        self.title = self._title()
        self.looked()

    def _title(self) -> str:
        tags, game = self.match.tags, self.match.game.name
        if named := str(self.study.session.about["name"]) or shown_title(tags) or tags.get("Title"):
            return named
        if self.study.game:
            return tr("{game} analysis", game=game)
        return tr("{game} study", game=game)

    @property
    def steps(self) -> bool:
        return self.position.editor is None

    @property
    def drawing(self) -> bool:
        tool = "move" if self.teaching.guidance() else self.writing.tool
        return self.state.panel == "write" and tool != "move"

    @property
    def _teaching(self) -> bool:
        """A lesson's form is in view, and has the coach's room."""
        return self.state.panel == "write" and self.state.teaching

    @property
    def covered(self) -> bool:
        """Would the board, or the panel beside it, show what follows from a face-down card?"""
        state, cover = self.state, self.cover
        detail = self.match.game.view.details(self.match.current).get(state.detail)
        hands: list[int | None] = [self.reviewing.seat] * (state.panel == "review")
        hands += [detail.seat] if detail and state.panel == "publish" else []
        hands += [None] * (self._teaching or (state.panel == "publish" and state.kind == "lesson"))
        hands += [None] * (self.position.editor is not None)
        return cover.hides(self.board.node) or any(map(cover.hides_hand, hands))

    def opened(self) -> None:
        self.app.warm()
        if self.study.game and self.match.to_move:
            self.study.session.remember(helped=True)

    def before_draw(self) -> None:
        shown = self.steps and self.open_dialog != "source" and not self.covered
        self.title = self._title()
        self.reviewing.before_draw()
        self.coach.shown = shown and not self._teaching
        self.publishing.before_draw(shown and self.state.panel == "publish")

    def jobs(self) -> list[Job]:
        panels = () if self.covered else (self.coach, self.reviewing, self.publishing)
        return [job for panel in panels for job in panel.jobs()]

    def looked(self) -> None:
        self.heading = ""
        self.teaching.looked()
        self.writing.looked()
        self.publishing.looked()
        self.fields["graph"] = str(self.match.tree.last_on_main(self.board.node).ply)

    def spoken(self) -> str:
        if self.covered:
            return tr(FACE_DOWN)
        self.reviewing.before_draw()
        verdict = self.verdicts.verdict(self.board.node)
        return " ".join((super().spoken(), *(verdict[:2] if verdict else ())))

    # Input

    def tap(self, target: str) -> None:
        if self.covered:
            if target.startswith("focus:"):
                super().tap(target)
        elif editor := self.position.editor:
            if target != "cancel":  # Escape: the editor has no gesture to give up.
                self.position.tap(editor, target)
        elif self.drawing and target in self.match.cells:
            self.writing.tap(target)
            self.app.page.announce(self.writing.guidance())
        elif target == "cancel" and (self.study.replacing or self.writing.path):
            self.look_at(self.study.replacing or self.board.node)
        else:
            super().tap(target)

    def drag(self, origin: str, target: str) -> None:
        if not (self.drawing or self.covered):
            super().drag(origin, target)

    def changed(self, name: str) -> bool:
        if name == "graph":
            self.look_at(end_of(self.match.node(min(int(self.fields[name]), self.match.end.ply))))
        elif name == "paste":
            self.state.pasted = self.fields[name]
            self.keep_view()
        else:
            self.teaching.changed(name)
            self.writing.changed(name)
            self.publishing.changed(name)
        return name not in ("paste", "move")

    def do_panel(self, panel: str) -> None:
        self.state.panel, self.open_dialog, self._tabs_out = panel, "", True
        self.publishing.looked()
        self.keep_view()

    def do_uncover(self) -> None:
        self.cover.lift()

    def do_cover(self) -> None:
        """Go back to what the one person who plays this game may see."""
        self.position.do_edited("drop")
        self.state.detail, self.reviewing.seat = "", self.cover.viewer or 1
        if self.state.kind == "lesson" or self.state.teaching:
            self.state.kind, self.state.teaching = "diagram", False
        earlier = (node for node in self.board.node.back() if not self.cover.hides(node))
        self.look_at(next(earlier, self.match.end))

    def do_share(self) -> None:
        at, then = self.match.place(self.board.node)
        url = link(self.match, self.app.base_url, page="analysis", at=at, then=then or None)
        sharing.share(self.app, self.match, url)

    # Another record

    def start(self, match: AnyMatch, node: AnyNode | None = None) -> None:
        """As a study of its own. The last one stays in the library."""
        self.app.tasks.cancel_all()
        session = Session.new(self.app, "study", match)
        session.save()
        self.load(session, node)
        warnings = (sentence(tr(warning)) for warning in match.warnings[:3])
        self.open_dialog, self.study.problem = "", " ".join(warnings)
        self.keep_view()

    def do_blank(self, game: str) -> None:
        self.start(match_in({"game": game}, self.app.rules, bots=False))

    def do_paste(self) -> None:
        """A block that only names its file is taken to be about the record that is open."""
        try:
            pasted_match, block = pasted.read(
                self.fields["paste"], partial(written, self.app.rules)
            )
            match = pasted_match or self.match
            if not (pasted_match or self.study.session.kept):
                raise BadRecord(
                    msg("this block’s record is in {file}: paste that first", file=block.src)
                )
            trial = match.at(match.end.ply)
            drawn = clean(Note.drawn(block.arrows, block.marks), match.cells)
            node_of(block, trial)
        except Error as error:
            self.study.problem = sentence(tr(error))
            return
        fixed = block.kind == "replay" or (bool(self.study.game) and not pasted_match)
        node = node_of(block, match, fixed)
        known = node.note.legend if pasted_match else self.study.legends.at(node)
        legend = Legend(block.caption, block.alt).over(known)
        node.note = node.note.with_drawings(drawn).with_legend(legend)
        if pasted_match:
            self.start(match, None if block == Block() else node)
        else:
            self.study.edited(
                msgc("what Undo takes back", "the pasted block"), self.board.node.path, node
            )
        if block != Block():
            self.publishing.adopt(block)

    # Drawing

    def scene(self) -> Scene[Any, Any]:
        scene, node = super().scene(), self.board.node
        if self.drawing:
            shapes = (*scene.shapes, *self.writing.shapes())
            return scene._replace(shapes=shapes, pointing=True, live=False, gesture=None)
        if not self.board.touched:
            advice = self.verdicts.shapes(node) or self.coach.shapes()
            scene = scene._replace(shapes=(*advice, *scene.shapes))
        return scene._replace(winners=None) if node.to_move else scene

    def _status(self) -> h.Node:
        board, view = self.board, self.match.game.view
        if self.drawing:
            done = action("writing.tool:move", tr("Done"))
            return self.status("", self.writing.guidance(), done, kind="steady")
        if self.study.replacing and board.gesture:
            lead = tr("Replacing {turn} {n}.", turn=view.turn_name, n=self.study.replacing.turn)
            cancel = button("cancel", tr("Cancel")) if not board.touched else None
            return self.status(lead, board.gesture.guidance, cancel, kind="steady hinting")
        if (asked := self.teaching.guidance()) and not board.touched:
            return self.status(
                asked, "", action("teaching.cancel", tr("Cancel")), kind="steady hinting"
            )
        if board.gesture and board.touched:
            return self.status("", board.gesture.guidance, kind="steady")
        if verdict := self.verdicts.verdict(board.node):
            return self.status(*verdict[:3], kind=f"steady {verdict[3]}")
        _, lead, text = looking(board)
        if not (board.node.parent or board.result):
            lead, text = tr("The start."), tr("Play for any seat, to try a line.")
        elif board.at_end and board.result:
            text = self.reviewing.conclusion()
        away = not self.match.tree.on_main(board.node) and action("rejoin", tr("Main line"), "back")
        headed: h.Node = [self.heading and h.span(".caption")[self.heading], lead]
        return self.status(headed, text, away or self.reviewing.way_in(), kind="steady")

    def _write(self) -> h.Node:
        lesson = self.teaching.view() if self._teaching else None
        return [self.writing.view(lesson), self.teaching.footer()]

    def _workbench(self) -> h.Node:
        """The review of a game that has ended stands alone, until more is asked for."""
        panel, ended = self.state.panel, bool(self.study.game) and not self.match.to_move
        begun = self.reviewing.wanted or self.reviewing.judged
        alone = panel == "review" and ended and bool(begun) and not self._tabs_out
        views = (self.reviewing.view, self._write, self.publishing.view)
        empty = "review" if panel != "review" and not self.match.end.parent else None
        tabs = [
            action(f"panel:{key}", tr(name), pressed=key == panel)
            for key, name in PANELS.items()
            if key != empty
        ]
        if alone:
            tabs[1:] = [action("panel:write", "", "pen", kind="more", name=tr("Write or publish"))]
        return h.section(".workbench", aria_label=tr(PANELS[panel]))[
            h.div(".segments.tabs", role="group", aria_label=tr("Panel"))[tabs],
            deleted_notice(self.study.session),
            not self.open_dialog and notice(self.study.problem),
            dict(zip(PANELS, views, strict=True))[panel](),
        ]

    def view(self) -> h.Node:
        study, history = self.study, self.study.history
        back = study.game.address() if study.game else "#"
        if self.covered:
            return [bar(self.title, back=back), covered_board(self, self.cover)]
        if editor := self.position.editor:
            kind = f"{self.match.game.key}-editing"
            return page(tr("Edit the position"), self.position.view(editor), back=back, kind=kind)
        tools = undo_buttons(bool(history.done), bool(history.undone))
        tools += tool("ask:share", tr("Share"), "share")
        tools += tool("ask:source", tr("Start from"), "plus")
        scene, panel = self.scene(), self.state.panel
        remark = self.reviewing.remark(self.board.node, self.coach.lines, self.coach.finished)
        line = action("ask:line", "", "dots", name=tr("This move: replace, promote or delete"))
        return [
            bar(self.title, tools, back),
            h.main(class_=["play analysis", f"{self.match.game.key}-play", f"showing-{panel}"])[
                div(".stage")[
                    self.table(scene),
                    div(".stepper")[stepper(self.board.node), line],
                    self._status(),
                ],
                div(".side")[
                    self._workbench(),
                    not self._teaching and self.coach.view(remark),
                    div(".listing")[
                        move_list(
                            self.board,
                            self.app.settings.notation,
                            steps=False,
                            flag=self.reviewing.review.glyph,
                            aside=self.verdicts.aside,
                        ),
                        self.reader(),
                        self.typing(),
                    ],
                ],
            ],
        ]

    def dialog(self) -> Dialog:
        return DIALOGS[self.open_dialog](self)
