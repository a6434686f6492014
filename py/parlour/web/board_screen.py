"""What every screen with a match on it shares: the layout, stepping, taps and typed moves."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import htpy as h
from markupsafe import Markup

from parlour.core import scene
from parlour.core.errors import Error, IllegalMove, about
from parlour.core.markup import div, frozen, joined, span
from parlour.core.text import brief, sentence
from parlour.web.screen import Screen, action, bar

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from parlour.core.match import AnyMatch
    from parlour.web.app import App
    from parlour.web.table import Table

_STEP_KEYS = {"ArrowLeft": "back", "ArrowRight": "next", "Home": "first", "End": "last"}
_STEP_NAMES = {"first": "Start", "back": "Previous move", "next": "Next move", "last": "Latest"}
_TURNS_LISTED = 150
"""On each side of the one shown. A record may have thousands."""


class BoardScreen(Screen):
    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self.table = table
        self.refusal = ""

    @property
    def match(self) -> AnyMatch:
        return self.table.match

    @property
    def steps(self) -> bool:
        """Whether the player may step through the moves."""
        return True

    def commit(self, moves: Sequence[Any]) -> None:
        """The player has made these legal moves from the position shown."""
        raise NotImplementedError

    def looked(self) -> None:
        """Another position is now shown."""

    # Input

    def tap(self, target: str) -> None:
        self.refusal = ""
        if moves := self.table.tap(target):
            self.commit(moves)
        elif self.table.gesture and self.table.live:
            self.app.announce(self.table.gesture.guidance)

    def drag(self, origin: str, target: str) -> None:
        self.table.drag(origin, target)

    def key(self, name: str) -> bool:
        if name == "Escape" and self.table.live:
            self.tap("cancel")
        elif name in _STEP_KEYS and self.steps:
            self.do_step(_STEP_KEYS[name])
        else:
            return False
        return True

    def play_text(self, text: str) -> None:
        """Play a move given in notation, or raise the reason why not."""
        with about(brief(text) or "an empty move"):
            move = self.match.read(text)
            if not self.table.live:
                raise IllegalMove(self.why_no_move())
            self.match.positions[self.table.ply].play(move)
        self.refusal = ""
        self.commit([move])

    def why_no_move(self) -> str:
        if self.table.to_move is None:
            return "the game is over"
        return "it is not your turn" if self.table.at_end else "this is an earlier position"

    def do_type(self) -> None:
        try:
            self.play_text(self.fields.get("move", ""))
        except Error as error:
            self.refusal = f"{error}."
            self.app.announce(self.refusal)
        else:
            self.fields["move"] = ""

    def do_step(self, step: str) -> None:
        ply = self.table.ply
        self.do_goto(
            {"first": 0, "back": ply - 1, "next": ply + 1}.get(step, len(self.match.played))
        )

    def do_goto(self, ply: int | str) -> None:
        self.refusal = ""
        self.table.look_at(int(ply), animate=int(ply) == self.table.ply + 1)
        self.looked()
        note = self.match.notes.get(self.table.ply)
        self.app.announce(f"{self.table.last_move()} {note.text if note else ''}")

    def do_read(self) -> None:
        self.asking = ""
        self.app.toast("The position has been sent to your screen reader.")
        self.app.announce(self.match.game.look.read_out(self.table.scene()))

    # Layout

    def layout(
        self,
        status: h.Node,
        side: h.Node,
        *,
        tools: Markup | None = None,
        above: h.Node = None,
        back: str = "#",
    ) -> h.Node:
        embedded = self.app.embedded
        return [
            h.header[h.h1(".unseen")[self.title]] if embedded else bar(self.title, tools, back),
            h.main(f".play.{self.match.game.key}-play")[
                div(".stage")[above, status, self.table.view()],
                div(".side")[div(".row")[tools] if embedded and tools else None, side],
            ],
        ]

    def status(self, lead: str, text: str = "", *extra: h.Node, kind: str = "") -> h.Node:
        """The one sentence above the board. A refusal takes the place of `text`."""
        words = span(".refusal")[self.refusal] if self.refusal else text
        return div("#status", class_=f"status {kind}".strip(), tabindex=-1)[
            h.p[h.b[lead], " ", words], extra
        ]

    def looking_status(self) -> h.Node:
        if self.table.at_end and self.match.to_move is None:
            return self.status(scene.outcome(self.match, self.table.names))
        place = f"Move {self.table.ply} of {len(self.match.played)}." if self.table.ply else ""
        return self.status(place, sentence(self.table.last_move()))

    def comment(self) -> h.Node:
        note = self.match.notes.get(self.table.ply)
        return h.p(".comment")[note.text] if note and note.text else None

    def stepper(self) -> Markup:
        return _stepper(self.table.ply > 0, not self.table.at_end)

    def move_list(self, flags: Mapping[int, str] | None = None) -> h.Node:
        """Every move as a button. `flags` adds a glyph after the moves that end at those plies."""
        match, shown = self.match, self.table.ply
        glyphs = {ply: note.glyph + "…" * bool(note.text) for ply, note in match.notes.items()}
        glyphs |= flags or {}
        turns = match.turns()
        middle = next((n for n, turn in enumerate(turns) if shown <= turn.stop), 0)
        first = max(0, middle - _TURNS_LISTED)
        rows = (
            _turn(
                turn.start,
                tuple(match.played[turn.start : turn.stop]),
                tuple(
                    0 if p.mid_part else p.to_move for p in match.positions[turn.start : turn.stop]
                ),
                tuple(glyphs.get(ply + 1, "") for ply in turn),
                max(1, shown) if turn.start < max(1, shown) <= turn.stop else 0,
                shown > 0,
            )
            for turn in turns[first : middle + _TURNS_LISTED]
        )
        return h.section(".moves", aria_label="Moves")[
            h.ol("#moves", start=first + 1)[joined(rows)]
            if turns
            else h.p(".muted")["The moves will be listed here."],
            self.stepper(),
        ]

    def typing(self) -> Markup:
        return _typing(self.match.game.look.move_example)

    def reader(self) -> Markup:
        """A button that only a keyboard or a screen reader comes across."""
        return action("read", "Read the position aloud", kind="on-focus")


@lru_cache(maxsize=4)
def _stepper(earlier: bool, later: bool) -> Markup:
    buttons = (
        action(f"step:{step}", "", step, name=name, enabled=earlier if n < 2 else later)
        for n, (step, name) in enumerate(_STEP_NAMES.items())
    )
    return frozen(h.div(".stepper")[buttons])


@lru_cache(maxsize=4)
def _typing(example: str) -> Markup:
    box = h.input(
        "#field-move",
        {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"},
        aria_label="Type a move",
        placeholder=f"Type a move: {example}",
        data_move="",
        data_field="move",
        data_enter="type",
    )
    return frozen(h.div(".typing")[box, action("type", "", "next", name="Play the typed move")])


@lru_cache(maxsize=512)
def _turn(
    start: int,
    moves: tuple[object, ...],
    seats: tuple[int, ...],
    glyphs: tuple[str, ...],
    entry: int,
    current: bool,
) -> Markup:
    """One numbered row. `seats` has the mover where a part begins, and otherwise 0.

    Tab stops only at the `entry` ply; the arrow keys step from there.
    """
    parts: dict[int, list[h.Node]] = {}
    for ply, (move, seat, glyph) in enumerate(zip(moves, seats, glyphs, strict=True), start + 1):
        parts.setdefault(seat or list(parts)[-1], []).append(
            h.button(
                id=f"ply-{ply}",
                type="button",
                data_do=f"goto:{ply}",
                tabindex=0 if ply == entry else -1,
                aria_current="true" if ply == entry and current else None,
            )[str(move), glyph and h.b[glyph]]
        )
    long = len(moves) > 2
    spans = (
        span(data_seat=seat if long and len(parts) > 1 else None)[part]
        for seat, part in parts.items()
    )
    return frozen(h.li(id=f"turn-{start}", class_={"long": long})[h.div[spans]])
