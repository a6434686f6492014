"""Many steps on one board.

The referee never waits: a reply is played, or a mistake taken back, at once. The screen alone
lingers over the positions in between, so a reader in a hurry loses no tap.
"""

import asyncio
from collections.abc import Sequence
from itertools import chain
from typing import Any

import htpy as h
from markupsafe import Markup

from parlour.app.play.referee import Event
from parlour.app.screens.base.controls import action
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.local import LocalGame
from parlour.app.screens.learn.exercise_screen import ExerciseScreen
from parlour.app.screens.scripted.task import ScriptTask, game_after
from parlour.app.services import App
from parlour.app.session import Session
from parlour.core import resources
from parlour.core.language import tr, trc
from parlour.core.note import Shape, drawable
from parlour.core.text import isolated
from parlour.core.tree import AnyNode
from parlour.drawing.markup import render
from parlour.drawing.scene import Scene, scene
from parlour.publish.lesson import Mistake, Right, Said, Script, Step, said
from parlour.titles import shown_title

_STYLE = render(h.style[Markup(resources.read_text(__package__, "style.css"))])


class ScriptedLesson(ExerciseScreen):
    def __init__(self, app: App, script: Script, author: Screen | None = None) -> None:
        """With an `author`, its writer is trying it, and goes back to that screen."""
        self.task, self.script, self.author = ScriptTask(script), script, author
        self._passing: list[Scene[Any, Any]] = []
        """What the board shows before it comes to where things stand."""
        self._explaining = False
        """Those are what would follow a mistake, and the last of them stays."""
        self._tried: Scene[Any, Any] | None = None
        super().__init__(app, self.task)
        self.referee.people = script.readers
        tags, game = script.match.tags, script.match.game.name
        self.title = shown_title(tags) or tags.get("Title") or tr("{game} lesson", game=game)
        self._room = _longest(script)

    # Tries

    def on_event(self, event: Event) -> None:
        if event.kind == "moved":
            super().on_event(event)
            if event.nodes[0].seat in self.script.readers:
                self._hurry()
                self.task.last, self._tried = None, self._still(event.nodes[0].seat)
        elif event.kind == "judged" and self.task.last and self._tried:
            self._judged(self.task.last, self._tried)

    def _judged(self, found: Right | Mistake, tried: Scene[Any, Any]) -> None:
        if isinstance(found, Mistake):
            self.referee.again(self.task.step.node)
            self._linger([self._drawn(tried, found.why.shapes)])
        elif found.replies:
            between = self._scenes(found.replies[:-1], tried.focus)
            self._linger([self._drawn(tried, found.praise.shapes), *between])
        self.app.sound("score" if isinstance(found, Right) else "wrong")
        self.app.page.announce(" ".join((*self.words(), *self._heading())))
        self.app.tell_host("lesson", step=len(self.task.trail) - 1, done=self.task.step.is_end)

    def tap(self, target: str) -> None:
        explaining = self._explaining
        self._hurry()
        if not explaining:
            super().tap(target)

    def drag(self, origin: str, target: str) -> None:
        if not self._passing:
            super().drag(origin, target)

    def do_show(self) -> None:
        if not self.task.step.is_end:
            self._stand(self.task.trail)
            super().do_show()
            drawn, view = self.referee.verdict.drawn, self.match.game.view
            self.app.page.announce(view.instruction(self.board.node.position, drawn))

    def do_back(self) -> None:
        self._stand(self.task.trail[:-1] or self.task.trail)

    def do_restart(self) -> None:
        self._stand(self.task.trail[:1])
        self.app.page.reveal_board()

    def do_again(self) -> None:
        self._hurry()

    def do_explain(self) -> None:
        if isinstance(mistake := self.task.last, Mistake) and mistake.line:
            self._linger(self._scenes(mistake.line, mistake.line[0].seat), explaining=True)
            self.app.page.announce(" ".join(self.words()))

    def sent_to(self, node: AnyNode) -> None:
        """Going back takes the answers back."""
        trail = self.task.trail
        self._stand([step for step in trail if step.node.ply <= node.ply] or trail[:1])

    def _stand(self, trail: list[Step]) -> None:
        self._hurry()
        if not trail[-1].is_end:
            self.task.stand(trail)
            self.referee.again(self.task.step.node)
            self.app.page.announce(" ".join(self._heading()))

    # Afterwards

    def do_play(self) -> None:
        game = game_after(self.script, self.task.step.node, self.app.rules)
        session = Session.new(self.app, "game", game)
        self._hurry()
        if self.app.embedded:
            self.successor = LocalGame(self.app, session)
        else:
            self.app.page.go(session.address())

    def do_write(self) -> None:
        if self.author:
            self._hurry()
            self.author.successor, self.successor = None, self.author
            self.author.catch_up()

    def address(self) -> str | None:
        return self.author.address() if self.author else None

    # Lingering

    def _linger(self, scenes: list[Scene[Any, Any]], explaining: bool = False) -> None:
        async def passing() -> None:
            while len(self._passing) > explaining:
                await asyncio.sleep(self.match.game.view.pace)
                del self._passing[0]
                self.app.redraw()

        self._passing, self._explaining = scenes, explaining
        self.app.tasks.start("lesson", passing())

    def _hurry(self) -> None:
        self.app.tasks.cancel("lesson")
        self._passing, self._explaining = [], False

    def _still(self, seat: int) -> Scene[Any, Any]:
        """The node shown, as the seat that has just moved sees it."""
        return self._scene_at(self.board.node, seat)._replace(previewed=self.board.previewed)

    def _scenes(self, nodes: Sequence[AnyNode], seat: int) -> list[Scene[Any, Any]]:
        """One for the end of each part."""
        return [self._scene_at(n, seat) for n in nodes if not (n.position.mid_part and n.children)]

    def _scene_at(self, node: AnyNode, seat: int) -> Scene[Any, Any]:
        shown = scene(self.script.match, node, self.board.names, seat)
        coordinates = self.app.settings.coordinates
        return shown._replace(focus=seat, animate=True, winners=None, coordinates=coordinates)

    # Drawing

    @property
    def _remark(self) -> Right | Mistake | None:
        """The last try, until the next is begun."""
        return None if self.board.touched else self.task.last

    def scene(self) -> Scene[Any, Any]:
        if self._passing:
            return self._passing[0]
        remark, shown = self._remark, super().scene()
        spoken = remark.praise if isinstance(remark, Right) else remark.why if remark else Said()
        if self.task.step.is_end and self._tried:
            shown = shown._replace(focus=self._tried.focus)
        return self._drawn(shown, (*self.task.step.task.shapes, *spoken.shapes))

    def _drawn(self, shown: Scene[Any, Any], shapes: Sequence[Shape]) -> Scene[Any, Any]:
        return shown._replace(shapes=drawable(dict.fromkeys(shapes), self.match.cells))

    def words(self) -> tuple[str, str]:
        if isinstance(remark := self._remark, Right):
            return trc("an answer is correct", "Right!"), isolated(remark.praise.words)
        if remark is None:
            shown = self.referee.verdict.drawn and not self.board.touched
            return tr("Like this.") if shown else "", super().words()[1]
        why = said(remark.line).words if self._explaining else remark.why.words
        return (tr("Not quite."), isolated(why)) if why else (tr("Not that one."), tr("Try again."))

    def _heading(self) -> tuple[str, str]:
        """How far it has got, and the task."""
        step, number = self.task.step, len(self.task.trail)
        if step.is_end:
            ending = step.task.words or tr("That is the end of the lesson.")
            return trc("of a lesson", "Finished."), ending
        place = tr("Step {step} of {steps}.", step=number, steps=self._length)
        return place, step.task.words or tr("Find the next move.")

    @property
    def _length(self) -> int:
        return len(self.task.trail) - 1 + self.script.steps_left(self.task.step)

    def _task(self) -> h.Node:
        (place, task), answered = self._heading(), len(self.task.trail) - 1
        return [
            h.span(".course")[
                action(
                    "back",
                    trc("a button: go back", "Back"),
                    "undo",
                    kind="quiet",
                    enabled=answered > 0,
                ),
                h.span(".place")[
                    place.removesuffix("."),
                    h.progress(max=self._length, value=answered, aria_label=tr("Steps done")),
                ],
                action(
                    "restart",
                    trc("a button: begin the lesson again", "Restart"),
                    "turn",
                    kind="quiet",
                )
                if self.task.step.is_end
                else action("show", tr("Show me"), "eye", kind="quiet"),
            ],
            h.span(".asked", data_room=self._room[0], dir="auto", tabindex=0)[h.span[task]],
        ]

    def _ways_on(self) -> h.Node:
        remark, node = self._remark, self.task.step.node
        if self._explaining:
            return action("again", tr("Try again"), "undo", kind="primary")
        if isinstance(remark, Mistake):
            return bool(remark.line) and action("explain", tr("See why"), "play")
        if not self.task.step.is_end:
            return None
        if self.author:
            return action("write", tr("Back to writing"), "pen", kind="primary")
        on = tr("Play on against a bot") if len(self.match.seats) > 1 else tr("Play on")
        return action("play", on if node.to_move else tr("Play a new game"), "play", kind="primary")

    def view(self) -> h.Node:
        remark = self._remark
        kind = "solved" if isinstance(remark, Right) else "wrong" if remark else "aside"
        status = self.status(*self.words(), self._ways_on(), kind=kind)
        status = h.div(".told", data_room=" ".join((tr("Not quite."), self._room[1])))[status]
        caption = self.match.tags.get("Caption")
        side = [caption and h.p(".muted")[caption], self.reader(), self.typing()]
        header, main = self.layout(status, side, task=self._task())
        if self.author:
            back = action("write", "", "back", kind="quiet", name=tr("Back to writing"))
            header = h.header(".bar")[back, h.h1(tabindex=-1)[tr("As a reader sees it")]]
        return [header, main, _STYLE]


def _longest(script: Script) -> tuple[str, str]:
    """The task and the verdict that need most room, which is kept so that the board stays put."""
    steps = list(script.steps())
    praises = (right.praise for step in steps for right in script.rights(step))
    verdicts = chain(praises, *map(script.mistakes, steps))
    return max((s.task.words for s in steps), key=len), max((v.words for v in verdicts), key=len)
