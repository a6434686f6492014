"""The Write panel for a lesson: the node shown as a task, a right answer or a mistake."""

import htpy as h

from parlour.app.screens.analysis import choices
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.base.controls import action, group
from parlour.app.screens.scripted.screen import ScriptedLesson
from parlour.core import parts
from parlour.core.errors import Error
from parlour.core.language import msg, msgc, tr, trc
from parlour.core.text import sentence
from parlour.core.tree import AnyNode
from parlour.drawing.widgets import folded
from parlour.drawing.words import number
from parlour.publish.figure import Figure
from parlour.publish.lesson import is_right, own_moves

_ASKED = {
    "?": msg("Play the mistake on the board."),
    "!": msg("Play the other right answer on the board."),
}


class Teaching:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen = screen
        self._awaited: tuple[str, AnyNode, list[AnyNode]] | None = None
        """The glyph for the next new part from a node, and the parts that were there before."""

    @property
    def node(self) -> AnyNode:
        return self.screen.board.node

    @property
    def readers(self) -> list[int]:
        return choices.readers(self.screen)

    def looked(self) -> None:
        node = self.node
        self.screen.fields["task"] = node.note.task
        if not self._awaited:
            return
        glyph, start, known = self._awaited
        within = parts.start_of(node) is start and node is not start
        if within and node.position.mid_part:
            return
        self._awaited = None
        if within and node not in known:
            self._mark(glyph)

    def changed(self, field: str) -> None:
        screen, node = self.screen, self.node
        if field == "task":
            node.note = node.note.with_task(screen.fields[field])
            screen.study.save(msgc("what Undo takes back", "the task"), typing=True)

    def guidance(self) -> str:
        """While an answer is awaited on the board."""
        return tr(_ASKED[self._awaited[0]]) if self._awaited else ""

    # Actions

    def do_open(self) -> None:
        state = self.screen.state
        state.first = state.first or str(self.node.ply * self._starts_here)
        state.teaching, state.kind = True, "lesson"
        self.screen.keep_view()

    def do_close(self) -> None:
        self.screen.state.teaching, self._awaited = False, None
        self.screen.keep_view()

    def do_add(self, glyph: str) -> None:
        if start := self._asked_at():
            self._awaited = None
            self.screen.look_at(start)
            board = self.screen.board
            board.focus, board.resting = None, False
            self._awaited = glyph, start, parts.ways_on(start)
            self.screen.app.page.announce(self.guidance())
            self.screen.app.page.reveal_board()

    def do_cancel(self) -> None:
        self._awaited = None

    def do_mark(self, glyph: str) -> None:
        self._mark(glyph)
        self.screen.study.save(msgc("what Undo takes back", "the answer"))

    def _mark(self, glyph: str) -> None:
        end = parts.end_of(self.node)
        for node in own_moves(parts.start_of(end), end):
            node.note = node.note._replace(glyph=glyph * (node is end))

    def do_answer(self, index: str) -> None:
        if start := self._asked_at():
            self.screen.look_at(parts.ways_on(start)[int(index)])

    def do_bound(self, name: str) -> None:
        """Start or end the lesson here; or, if it does, at the start or the end of the game."""
        state, ply = self.screen.state, str(self.node.ply)
        setattr(state, name, "0" if getattr(state, name) == ply else ply)
        self.screen.keep_view()

    def do_reader(self, seat: str) -> None:
        """With two seats or more, one is always left."""
        seats = set(self.readers) ^ {int(seat)} or set(self.screen.match.seats) - {int(seat)}
        self.screen.state.reader = " ".join(map(str, sorted(seats)))
        self.screen.keep_view()

    def do_try(self) -> None:
        screen = self.screen
        try:
            script = Figure(choices.lesson_of(screen), choices.published(screen)[0]).script
        except Error as error:
            screen.app.toast(sentence(tr(error)))
            return
        assert script
        screen.app.tasks.cancel_all()
        screen.successor = ScriptedLesson(screen.app, script, author=screen)
        screen.app.page.start_at_top()

    # Drawing

    @property
    def _starts_here(self) -> bool:
        """Would a new lesson? It does in the middle of a game."""
        node, fresh = self.node, not self.screen.state.first
        return bool(fresh and node.parent and node.children) and self.screen.match.tree.on_main(
            node
        )

    def _answered(self) -> bool:
        """Is the node shown one of the reader's moves?"""
        first = choices.lesson_bounds(self.screen)[0]
        return self.node.ply > first and self.node.seat in self.readers

    def _asked_at(self) -> AnyNode | None:
        """Where the reader is asked for the move that is shown, or else for the next."""
        if self._answered():
            return parts.start_of(self.node)
        return self.node if self.node.to_move in self.readers and self.node.children else None

    def _in_mistake(self) -> bool:
        """Does the node shown follow from one?"""
        earlier = (n for n in parts.start_of(self.node).back() if not n.position.mid_part)
        first = choices.lesson_bounds(self.screen)[0]
        ends = (n for n in earlier if n.ply > first and n.seat in self.readers)
        return any(not is_right(parts.start_of(end), end) for end in ends)

    def view(self) -> h.Node:
        """What takes the place of the comment's field."""
        return [
            self._form(),
            action("teaching.try", tr("Try it as a reader"), "play", kind="primary"),
        ]

    def _form(self) -> h.Node:
        screen, node = self.screen, self.node
        first, last = choices.lesson_bounds(screen)
        outside = node.ply < first or (screen.match.tree.on_main(node) and node.ply > last)
        if outside or self._in_mistake():
            why = (
                tr("This is outside the lesson.") if outside else tr("This follows from a mistake.")
            )
            return [
                screen.field("comment", trc("a field’s label", "Comment"), rows=2),
                h.p(".muted")[why],
            ]
        answered, end = self._answered(), parts.end_of(node)
        right = not answered or is_right(parts.start_of(end), end)
        asks = right and node.to_move in self.readers and not (answered and node.position.mid_part)
        apart = asks and (answered or bool(node.note.task))
        if answered:
            label = trc("a field’s label", "Praise") if right else tr("Why it is wrong")
        else:
            label = tr("Task") if asks and not apart else trc("a field’s label", "Comment")
        return [
            screen.field("comment", label, rows=2),
            apart and screen.field("task", tr("Next task") if answered else tr("Task"), rows=2),
            answered and self._verdict(end, right),
            self._answers(),
            right and not node.children and h.p(".muted")[self._advice()],
        ]

    def _verdict(self, end: AnyNode, right: bool) -> h.Node:
        if end is parts.rivals(end)[0]:
            return None
        buttons = (
            action(f"teaching.mark:{glyph}", text, pressed=right == (glyph == "!"))
            for glyph, text in (
                ("!", trc("an answer is correct", "Also right")),
                ("?", tr("A mistake")),
            )
        )
        return group(trc("before “Also right” and “A mistake”", "This answer is"), buttons)

    def _answers(self) -> h.Node:
        if not (start := self._asked_at()):
            return None
        view, ends = self.screen.match.game.view, parts.ways_on(start)

        def answer(index: int, end: AnyNode) -> h.Node:
            label = view.label_part(start.position, [n.move for n in parts.part_to(end)])
            text = (
                tr("Mistake")
                if not is_right(start, end)
                else trc("an answer is correct", "Also right")
                if index
                else trc("an answer is correct", "Right")
            )
            return action(f"teaching.answer:{index}", text, label, pressed=end is self.node)

        return [
            len(ends) > 1 and group(tr("Answers"), map(answer, range(len(ends)), ends), "row"),
            h.div(".row")[
                action("teaching.add:?", tr("Foresee a mistake")),
                action("teaching.add:!", tr("Another right answer")),
            ],
        ]

    def _advice(self) -> str:
        if not (seat := self.node.to_move):
            return tr("The game is over, so the lesson ends here.")
        if seat in self.readers:
            return tr("Play the right answer on the board, or let the lesson end here.")
        return tr("Play the reply on the board, or let the lesson end here.")

    def footer(self) -> h.Node:
        screen, node = self.screen, self.node
        if not screen.state.teaching:
            text = tr("Make a lesson from here") if self._starts_here else tr("Make a lesson")
            return action("teaching.open", text, "learn", kind="quiet")
        (first, last), match = choices.lesson_bounds(screen), screen.match
        names, here = match.game.view.seat_names(len(match.seats)), match.tree.on_main(node)
        seats = (
            action(f"teaching.reader:{seat}", names[seat - 1], pressed=seat in self.readers)
            for seat in match.seats
        )
        bounds = (
            action(f"teaching.bound:{name}", text, pressed=here and node.ply == ply, enabled=here)
            for name, text, ply in (
                ("first", trc("of a lesson", "Starts here"), first),
                ("last", trc("of a lesson", "Ends here"), last),
            )
        )
        start = number(match.game.view, match.node(first + 1)) if 0 < first < match.end.ply else ""
        return [
            folded(
                "lesson-terms",
                tr("Start, end and reader"),
                group(tr("The lesson"), bounds),
                len(match.seats) > 1
                and group(trc("before a choice of seats", "The reader plays"), seats),
                badge=start,
            ),
            action("teaching.close", tr("Back to plain comments"), kind="quiet"),
        ]
