"""The review of the main line: running it, keeping it, its panel and its verdicts."""

import htpy as h

from parlour.app.analysis import store_review, stored_review
from parlour.app.platform import Json
from parlour.app.play.referee import Job
from parlour.app.progress.reviews import note_review
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.analysis.graph import graph
from parlour.app.screens.analysis.story import Line, Story
from parlour.app.screens.base.controls import action, choice, link, progress
from parlour.coach.review import Judgement, Review, whole_parts
from parlour.coach.verdicts import annotate
from parlour.core import language, parts
from parlour.core.chances import percentages
from parlour.core.language import msgc, tr, trc
from parlour.core.tree import AnyNode
from parlour.drawing.words import number

STORE_EVERY = 5
HEAD_START = 0.55
"""A win chance on the empty board that calls for a word."""


class Reviewing:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen, self.app = screen, screen.app
        self.seat = screen.study.you or min(screen.study.people, default=1)
        """Whose game the panel is about."""
        self.wanted = False
        self.judged: dict[int, Judgement] = {}
        self.review = Review(screen.match, self.judged)
        self._for: tuple[object, ...] = ()
        self._stored = 0
        self._known: list[Judgement] | None = None
        """What the job in hand was given to start from."""

    @property
    def _only(self) -> int | None:
        """A win chance needs both sides' moves; an expected score, only this seat's."""
        return None if self.screen.match.game.view.value_is_chance else self.seat

    def _share(self) -> tuple[int, int]:
        ends = [part[-1].ply for part in whole_parts(self.screen.match, self._only)]
        return sum(ply in self.judged for ply in ends), len(ends)

    def before_draw(self) -> None:
        """Take up the stored review for this main line, and carry on one that is wanted."""
        study = self.screen.study
        if self._for != (main_line := (study.session, study.match.end)):
            stored = stored_review(study.session)
            self.wanted &= not self._for or stored is not None
            self.judged, self._for, self._known = stored or {}, main_line, None
            self.wanted |= stored is not None and not self._stored
            self.seat = min(self.seat, len(study.match.seats))
        self.review = Review(study.match, self.judged)
        done, total = self._share()
        if self.wanted and done < total and self._known is None:
            self._known = list(self.judged.values())

    def jobs(self) -> list[Job]:
        match, terms = self.screen.match, {"known": self._known, "seat": self._only}
        answers = self._finished, self._failed
        job = Job("review", match, match.end, "review", terms, *answers, found=self._found)
        return [job] if self.wanted and self._known is not None else []

    def _finished(self, answer: Json) -> None:
        self._known = None
        self._store()
        self.app.page.announce(" ".join((tr("The review is ready."), self.conclusion())))

    def _found(self, finding: Json) -> None:
        judgement = Judgement.read(finding["judgement"])
        self.judged[judgement.ply] = judgement
        self.review = Review(self.screen.match, self.judged)
        if len(self.judged) % STORE_EVERY == 0:
            self._store()
        self.app.redraw_soon()

    def _store(self) -> None:
        self._stored = len(self.judged)
        store_review(self.screen.study.session, self.judged)
        if game := self.screen.study.game:
            note_review(game, self.review)

    def _failed(self, reason: str) -> None:
        self.wanted, self._known = False, None
        self.app.toast(reason)

    def do_review(self) -> None:
        self.wanted = True

    def do_stop(self) -> None:
        self.wanted, self._known = False, None
        self._store()

    def do_whose(self, seat: str) -> None:
        self.seat, self.wanted, self._known = int(seat), True, None

    def do_better(self, ply: str) -> None:
        node = self.screen.match.node(int(ply))
        start, (better, sequel) = parts.start_of(node), self.review.better(node)
        self.screen.study.add(start, better + sequel, stop=start.ply + len(better))
        self.app.page.reveal_board()

    def do_annotate(self) -> None:
        before = self.screen.board.node.path
        annotate(self.review, self.screen.match)
        self.screen.study.save(msgc("what Undo takes back", "adding the review"), before)
        self.app.toast(tr("The review’s marks, reasons and better lines are now in the record."))

    # At one node

    def _disagreement(self, node: AnyNode, best: list[str]) -> str:
        """Why the coach's first line here is not the review's, if it is not."""
        played = next(iter(parts.ways_on(node)), node)
        costly = best and played is not node and self.review.of(played)
        if not costly or [*map(str, self.review.better(played)[0])] == best:
            return ""
        return tr("The review’s better move is another: the coach has now looked here for longer.")

    def remark(self, node: AnyNode, lines: list[Json], final: bool) -> str:
        """What goes under the coach's lines."""
        graphed = self.screen.state.panel == "review" and 1 in self.judged
        start = lines and not (node.parent or graphed) and self._head_start(lines[0]["value"])
        return start or self._disagreement(node, lines[0]["moves"] if lines and final else [])

    def _head_start(self, chance: float) -> str:
        """Why the first seat's `chance` on the empty board is not a half."""
        match, view = self.screen.match, self.screen.match.game.view
        ahead = view.value_is_chance and "Position" not in match.rule_tags and chance > HEAD_START
        first = view.seat_names(len(match.seats))[0]
        return tr("{name} moves first, and so starts ahead.", name=first) if ahead else ""

    def conclusion(self) -> str:
        """What the status says beside the result."""
        return self._story()[0].text if self._ready else tr("Reviewing…") * self.wanted

    def way_in(self) -> h.Node:
        """From the result, to the move that the conclusion names."""
        board = self.screen.board
        node = self._story()[0].node if board.at_end and board.result and self._ready else None
        return action(f"goto:{node.ply}", tr("Show me"), kind="primary") if node else None

    # The panel

    @property
    def _ready(self) -> bool:
        done, total = self._share()
        return 0 < done == total

    def _story(self) -> list[Line]:
        board = self.screen.board
        return Story(self.review, board.names, board.is_you).lines(self.seat)

    def view(self) -> h.Node:
        match, board = self.screen.match, self.screen.board
        done, total = self._share()
        if not total:
            return h.p(".muted")[tr("There is nothing to review until a move has been played.")]
        if not (self.wanted or self.judged):
            return [
                h.p[
                    tr("The coach can go through the main line, and say where it was won and lost.")
                ],
                action("reviewing.review", tr("Review this game"), "chart", kind="primary"),
            ]
        seats = {str(seat): board.names[seat - 1] for seat in match.seats}
        return [
            self._graph(),
            self._summary() if done == total else self._working(done, total),
            len(seats) > 1
            and choice(
                "reviewing.whose",
                trc("before a choice of players", "Review for"),
                seats,
                str(self.seat),
            ),
        ]

    def _graph(self) -> h.Node:
        review, board, view = self.review, self.screen.board, self.screen.match.game.view
        label = self._graph_label()
        marked = {node.ply: node.seat == self.seat for node in review.costly(self._only)}
        marked |= {node.ply: True for node in review.lessons(self.seat)}
        here = self.screen.match.tree.last_on_main(board.node)
        start = self._head_start(self.judged[1].best) if 1 in self.judged else ""
        return [
            graph(view, label, review.values(self.seat), marked, here, self.screen.match.end.ply),
            start and h.p(".muted.head-start")[start],
        ]

    def _graph_label(self) -> str:
        board, view = self.screen.board, self.screen.match.game.view
        name, value = board.names[self.seat - 1], view.value_name
        if board.is_you(self.seat):
            if view.value_is_chance:
                return tr("Your {value}", value=value)
            return tr("Your {value}, on these cards", value=value)
        if view.value_is_chance:
            return tr("{name}’s {value}", name=name, value=value)
        return tr("{name}’s {value}, on these cards", name=name, value=value)

    def _working(self, done: int, total: int) -> h.Node:
        if not self.wanted:
            return h.div(".working")[
                h.span[tr("Stopped at {share:.0%}.", share=done / total)],
                action("reviewing.review", tr("Go on")),
            ]
        bar = progress("review", done / total, tr("Reviewing"))
        return h.div(".working")[
            h.span[tr("Reviewing…")], bar, action("reviewing.stop", tr("Stop"))
        ]

    def _summary(self) -> h.Node:
        review, story, session = self.review, self._story(), self.screen.study.session
        lessons = review.lessons(self.seat)
        drill = session.address(page="mistakes", seat=self.seat)
        mine = self.seat == self.screen.study.you
        learn = tr("Learn from my mistakes") if mine else tr("Learn from these mistakes")
        return [
            h.p(".story")[" ".join(line.text for line in story)],
            bool(lessons) and link(drill, learn, "puzzle", "primary"),
            self._accuracies(),
            bool(lessons)
            and h.div(".costly", role="group", aria_label=tr("Costliest moves"))[
                map(self._lesson, lessons)
            ],
            bool(review.costly())
            and action("reviewing.annotate", tr("Add the review to the notes"), "pen"),
        ]

    def _accuracies(self) -> h.Node:
        """Of each seat that has been judged."""
        found = ((seat, self.review.accuracy(seat)) for seat in self.screen.match.seats)
        return h.p(".accuracy")[
            h.span(".muted")[tr("Accuracy")],
            (
                h.span[
                    self.screen.board.names[seat - 1],
                    " ",
                    h.b[language.number(accuracy / 100, ".0%")],
                ]
                for seat, accuracy in found
                if accuracy is not None
            ),
        ]

    def _lesson(self, node: AnyNode) -> h.Node:
        view, found = self.screen.match.game.view, self.judged[node.ply]
        moves, glyph = [step.move for step in parts.part_to(node)], self.review.glyph(node)
        cost = f"−{view.value_text(found.loss)}"
        if view.value_is_chance:
            cost = " → ".join(percentages(found.best, found.played))
        return h.button(
            ".button", id=f"costly-{node.ply}", type="button", data_do=f"goto:{node.ply}"
        )[
            h.span[
                f"{number(view, node)}: ",
                view.label_part(parts.start_of(node).position, moves),
                glyph and h.b[f" {glyph}"],
            ],
            h.b(class_={"slip": not glyph})[cost],
        ]
