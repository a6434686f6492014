"""What every screen with a match on it shares: the layout, stepping, taps and typed moves."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import htpy as h
from markupsafe import Markup

from parlour.app import sharing
from parlour.app.play.controller import Controller
from parlour.app.play.referee import Event, Job, Referee
from parlour.app.play.status import looking
from parlour.app.screens.base.controls import action, bar
from parlour.app.screens.base.move_list import move_list
from parlour.app.screens.base.rules_note import rules_note
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.base.typing_row import typing_row
from parlour.core import parts
from parlour.core.errors import Error
from parlour.core.language import said, tr
from parlour.core.tree import AnyNode
from parlour.drawing.markup import div, main, span
from parlour.drawing.scene import Scene
from parlour.match import AnyMatch

_STEP_KEYS = {"ArrowLeft": "back", "ArrowRight": "next", "Home": "first", "End": "last"}
_LINE_KEYS = {"ArrowUp": "up", "ArrowDown": "down"}


class BoardScreen(Screen):
    overlays = False
    """Whether the overlay is drawn here, when it is switched on."""
    game_kind = ""
    """Of a game in play: "local" or "distant"."""
    has_winner = True
    """False where the end of the game is not what is being tried for."""

    def set_referee(self, referee: Referee, node: AnyNode | None = None) -> None:
        self.board = Controller(referee, node, lambda: self.app.settings.confirm, self.on_event)

    @property
    def match(self) -> AnyMatch:
        return self.board.match

    @property
    def steps(self) -> bool:
        return True

    def jobs(self) -> list[Job]:
        return [*self.board.referee.jobs(), *self.board.jobs()]

    def on_event(self, event: Event) -> None:
        """From the referee, once the board has followed it."""
        if event.news:
            self.app.toast(said(event.news))

    def stored_elsewhere(self, name: str) -> None:
        self.board.referee.stored_elsewhere(name)

    # Input

    def tap(self, target: str) -> None:
        board, turn = self.board, self.board.turn
        try:
            board.tap(target)
        except Error as error:
            board.look_at(board.node)
            self.refuse(error)
        else:
            if board.turn is turn and board.gesture and board.live:
                self.app.page.announce(board.gesture.guidance)

    def drag(self, origin: str, target: str) -> None:
        self.board.drag(origin, target)

    def key(self, name: str) -> bool:
        if name == "Escape" and self.board.live:
            self.tap("cancel")
        elif name in _STEP_KEYS and self.steps:
            self.do_step(_STEP_KEYS[name])
        elif name in _LINE_KEYS and self.steps and len(parts.rivals(self.board.node)) > 1:
            self.do_step(_LINE_KEYS[name])
        else:
            return False
        return True

    def do_type(self) -> None:
        try:
            self.board.type(self.fields.get("move", ""))
        except Error as error:
            self.refuse(error)
        else:
            self.fields["move"] = ""

    def do_typing(self) -> None:
        self.app.change_setting("typing", not self.app.settings.typing)

    def refuse(self, error: Error) -> None:
        self.board.refusal = f"{tr(error)}."
        self.app.page.announce(self.board.refusal)

    def do_step(self, way: str) -> None:
        node = self.board.node
        if way in ("up", "down"):
            ends = parts.rivals(end := parts.end_of(node))
            node = ends[(ends.index(end) + (1 if way == "down" else -1)) % len(ends)]
        elif way in ("first", "last"):
            node = self.match.tree.root if way == "first" else list(node.onward())[-1]
        else:
            node = parts.step(node, forward=way == "next")
        self.look_at(node)

    def do_goto(self, place: str) -> None:
        """By a node's place in a walk of the tree."""
        *_, node = islice(self.match.tree.root.walk(), int(place) + 1)
        self.look_at(node)
        self.app.page.reveal_board()

    def look_at(self, node: AnyNode) -> None:
        self.board.look_at(node)
        self.app.page.announce(self.spoken())

    def sent_to(self, node: AnyNode) -> None:
        """By the page that this one is embedded in."""
        self.look_at(node)

    def spoken(self) -> str:
        """The node shown, for a screen reader."""
        node = self.board.node
        ends, told = parts.rivals(end := parts.end_of(node)), [*looking(self.board)[1:]]
        told += [node.note.name, node.note.words]
        if len(ends) > 1:
            # Translators: a line is one of the ways in which a game could go on.
            told.append(
                tr("Line {line} of {lines} here.", line=ends.index(end) + 1, lines=len(ends))
            )
        return " ".join(filter(None, told))

    def saved_as(self) -> str:
        """What a download of the match says that it is."""
        return "game"

    def do_download(self) -> None:
        sharing.download(self.app, self.match, self.saved_as())

    def do_read(self) -> None:
        self.open_dialog = ""
        self.app.toast(tr("The position has been sent to your screen reader."))
        self.app.page.announce(self.match.game.view.read_out(self.board.scene()))

    # Layout

    def layout(
        self,
        status: h.Node,
        side: h.Node,
        *,
        tools: Markup | None = None,
        task: h.Node = None,
        notices: Sequence[h.Node] = (),
        back: str = "#",
    ) -> list[h.Node]:
        """A `task` is above the board, so it must not change. `notices` may come and go."""
        embedded, scene, title = self.app.embedded, self.scene(), said(self.title)
        return [
            h.header[h.h1(".unseen")[title]] if embedded else bar(title, tools, back),
            main(f".play.{self.match.game.key}-play" + ".tasked" * bool(task))[
                div(".stage")[h.p(".task")[task] if task else None, status, self.table(scene)],
                div(".side")[
                    any(notices) and div(".notices")[notices],
                    div(".row")[tools] if embedded and tools else None,
                    self.match.game.view.reference(scene),
                    side,
                    not embedded and rules_note(self.app.rules, self.match, self.game_kind),
                ],
            ],
        ]

    def scene(self) -> Scene[Any, Any]:
        scene = self.board.scene(
            self.app.settings.coordinates, self.app.settings.overlay and self.overlays
        )
        return scene._replace(winners=()) if scene.winners and not self.has_winner else scene

    def table(self, scene: Scene[Any, Any]) -> h.Node:
        return div(".table", data_played=scene.ply)[self.match.game.view.table(scene)]

    def status(self, lead: h.Node, text: str = "", *extra: h.Node, kind: str = "") -> h.Node:
        """The one sentence by the board. A refusal takes the place of `text`."""
        words = span(".refusal")[self.board.refusal] if self.board.refusal else text
        if self.board.refusal and {"hinting", "solved", "shown"} & {*kind.split()}:
            lead = ""  # It would seem to be said of the refusal.
        gesture = self.board.gesture if self.board.live else None
        kind += " handling" * bool(gesture and self.match.game.view.shares_status(gesture))
        status = div("#status", class_=f"status {kind}".strip(), tabindex=-1)
        return div(".prompt")[status[h.p[h.b[lead], " ", words], extra]]

    def comment(self) -> h.Node:
        """For a screen that has no list of moves, which would show it."""
        text = self.board.node.note.words
        return text and h.p(".comment")[text]

    def moves(self) -> Markup:
        return move_list(self.board, self.app.settings.notation)

    def typing(self, *, lists: bool = False, field: bool = True) -> Markup:
        """The control that brings out the field for a move and, if it `lists`, the moves."""
        view, settings = self.match.game.view, self.app.settings
        example = said(view.move_example) * (view.speaks_notation or settings.notation)
        return typing_row(settings.typing, example if field else None, lists)

    def reader(self) -> Markup:
        """A button that only a keyboard or a screen reader comes across."""
        return action("read", tr("Read the position aloud"), kind="on-focus")
