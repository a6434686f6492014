"""A match on screen: the move being looked at, and the gesture being built."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import htpy as h

from parlour.core import scene
from parlour.core.look import Gesture, Manners, Scene
from parlour.core.markup import div

if TYPE_CHECKING:
    from collections.abc import Sequence

    from parlour.core.match import AnyMatch
    from parlour.web.settings import Settings


class Table:
    def __init__(
        self, match: AnyMatch, settings: Settings, people: Sequence[int], ply: int | None = None
    ) -> None:
        self.match = match
        self.settings = settings
        self.people = list(people)
        """The seats played from this screen."""
        self.overlay = False
        self.look_at(len(match.played) if ply is None else ply)

    @property
    def you(self) -> int | None:
        return self.people[0] if len(self.people) == 1 else None

    @property
    def names(self) -> tuple[str, ...]:
        return scene.names(self.match, self.you)

    @property
    def at_end(self) -> bool:
        return self.ply == len(self.match.played)

    @property
    def to_move(self) -> int | None:
        """In the position that is shown."""
        return self.match.to_move if self.at_end else self.match.positions[self.ply].to_move

    @property
    def viewer(self) -> int | None:
        """Whose hand may be drawn. On a shared screen, only that of the seat making a gesture."""
        return self.to_move if self.gesture else self.you

    def look_at(self, ply: int, animate: bool = False) -> None:
        self.ply = max(0, min(ply, len(self.match.played)))
        self.animate, self.previewed = animate, False
        self.gesture: Gesture | None = None
        self.live = False
        self.focus: int | None = None

    def offer(self, moves: Sequence[str] = (), live: bool = True) -> None:
        """Start a gesture for the seat to move, with `moves` already drawn."""
        position = self.match.positions[self.ply].seen_by(self.to_move)
        manners = Manners(self.settings.confirm, shared=len(self.people) > 1)
        self.gesture = self.match.game.look.gesture(
            position, manners, [*map(self.match.read, moves)]
        )
        self.live, self.focus = live, None

    def tap(self, target: str) -> Sequence[Any]:
        """The moves that this tap commits to, if any."""
        if target.startswith("focus:"):
            self.focus, self.animate = int(target.removeprefix("focus:")), False
        elif self.gesture and self.live:
            self.gesture, self.animate = self.gesture.tap(target), False
            return self.gesture.finished
        return ()

    def drag(self, origin: str, target: str) -> None:
        if self.gesture and self.live:
            self.gesture, self.animate = self.gesture.drag(origin, target), False

    def play(self, moves: Sequence[Any]) -> str:
        """Add moves to the match, follow them unless looking back, and tell them in words."""
        start, following, focus = len(self.match.played), self.at_end, self.focus
        previewed = bool(self.gesture and self.gesture.finished)
        for move in moves:
            self.match.push(move)
        if following:
            self.look_at(len(self.match.played), animate=True)
            self.focus, self.previewed = focus, previewed
        return scene.narrate(self.match, range(start, len(self.match.played)), self.names)

    def scene(self) -> Scene[Any, Any]:
        shown = scene.scene(self.match, self.ply, self.viewer)
        last_mover = self.match.positions[max(0, self.ply - 1)].to_move
        return shown._replace(
            names=self.names,
            focus=self.focus or self.viewer or last_mover or 1,
            gesture=self.gesture,
            live=self.live,
            animate=self.animate,
            previewed=self.previewed,
            overlay=self.overlay,
            coordinates=self.settings.coordinates,
        )

    def view(self) -> h.Node:
        return div(".table", data_played=self.ply)[self.match.game.look.table(self.scene())]

    def last_move(self) -> str:
        """The move that led to the shown position, in words."""
        if self.ply == 0:
            return "The start."
        return scene.narrate(self.match, range(self.ply - 1, self.ply), self.names)
