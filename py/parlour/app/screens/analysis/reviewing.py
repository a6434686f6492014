"""The review of the main line: running it, keeping it, its panel and its verdicts."""

import htpy as h

from parlour.app.analysis import store_review, stored_review
from parlour.app.platform import Json
from parlour.app.play.referee import Job
from parlour.app.screens.analysis.board import StudyBoard
from parlour.app.screens.analysis.graph import graph
from parlour.app.screens.base.controls import action, choice, link, progress
from parlour.coach.review import Judgement, Review, whole_parts
from parlour.coach.verdicts import annotate
from parlour.core import parts
from parlour.core.text import amount, count
from parlour.core.tree import AnyNode
from parlour.drawing.words import number

STORE_EVERY = 5
LISTED = 5


class Reviewing:
    def __init__(self, screen: StudyBoard) -> None:
        self.screen, self.app = screen, screen.app
        self.seat = screen.study.you or 1
        """Whose game the panel is about."""
        self.wanted = False
        self.judged: dict[int, Judgement] = {}
        self._for: tuple[object, ...] = ()
        self._stored = 0
        self._known: list[Judgement] | None = None
        """What the job in hand was given to start from."""

    @property
    def review(self) -> Review:
        return Review(self.screen.match, self.judged)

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
        self.app.page.announce(f"The review is ready. {self._story()}")

    def _found(self, finding: Json) -> None:
        judgement = Judgement.read(finding["judgement"])
        self.judged[judgement.ply] = judgement
        if len(self.judged) % STORE_EVERY == 0:
            self._store()
        self.app.redraw_soon()

    def _store(self) -> None:
        self._stored = len(self.judged)
        store_review(self.screen.study.session, self.judged)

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
        self.screen.study.save("adding the review", before)
        self.app.toast("The review’s marks, reasons and better lines are now in the record.")

    # At one node

    def disagreement(self, node: AnyNode, best: list[str]) -> str:
        """Why the coach's first line here is not the review's, if it is not."""
        played = next(iter(parts.ways_on(node)), node)
        costly = best and played is not node and self.review.of(played)
        if not costly or [*map(str, self.review.better(played)[0])] == best:
            return ""
        return "The review’s better move is another: the coach has now looked here for longer."

    def conclusion(self) -> str:
        """What the status says beside the result."""
        done, total = self._share()
        return self._story() if total and done == total else "Reviewing…" * self.wanted

    def way_in(self) -> h.Node:
        """From the result, to where the game turned."""
        board, (done, total) = self.screen.board, self._share()
        ready = board.at_end and board.result and done == total
        node = ready and self.review.turning_point(self.seat)
        return action(f"goto:{node.ply}", "Show me", kind="primary") if node else None

    # The panel

    def _story(self) -> str:
        review, board, view = self.review, self.screen.board, self.screen.match.game.view
        node, costly = review.turning_point(self.seat), review.costly(self.seat)
        if node is None:
            return f"No {view.turn_name} stands out as costly: what was lost went little by little."
        found, name = self.judged[node.ply], board.names[node.seat - 1]
        whose = "your" if board.is_you(node.seat) else f"{name}’s"
        if view.value_is_chance:
            fall = f"{whose} win chance fell from {found.best:.0%} to {found.played:.0%}"
            return f"The game turned at {number(view, node).lower()}, where {fall}."
        lost = amount(round(sum(self.judged[n.ply].loss for n in costly)), "point")
        return (
            f"{count(len(costly), 'costly turn').capitalize()} lost {lost} in all. "
            f"{number(view, node)} cost most."
        )

    def view(self) -> h.Node:
        match, board = self.screen.match, self.screen.board
        done, total = self._share()
        if not total:
            return h.p(".muted")["There is nothing to review until a move has been played."]
        if not (self.wanted or self.judged):
            return [
                h.p["The coach can go through the main line, and say where it was won and lost."],
                action("reviewing.review", "Review this game", "chart", kind="primary"),
            ]
        seats = {str(seat): board.names[seat - 1] for seat in match.seats}
        return [
            self._graph(),
            self._summary() if done == total else self._working(done, total),
            len(seats) > 1 and choice("reviewing.whose", "Review for", seats, str(self.seat)),
        ]

    def _graph(self) -> h.Node:
        review, board, view = self.review, self.screen.board, self.screen.match.game.view
        whose = "Your" if board.is_you(self.seat) else f"{board.names[self.seat - 1]}’s"
        label = f"{whose} {view.value_name}" + ", on these cards" * (not view.value_is_chance)
        marked = {node.ply: node.seat == self.seat for node in review.costly(self._only)}
        here = self.screen.match.tree.last_on_main(board.node)
        return graph(view, label, review.values(self.seat), marked, here, self.screen.match.end.ply)

    def _working(self, done: int, total: int) -> h.Node:
        if not self.wanted:
            return h.div(".working")[
                h.span[f"Stopped at {done / total:.0%}."], action("reviewing.review", "Go on")
            ]
        bar = progress("review", done / total, "Reviewing")
        return h.div(".working")[h.span["Reviewing…"], bar, action("reviewing.stop", "Stop")]

    def _summary(self) -> h.Node:
        review, view, session = self.review, self.screen.match.game.view, self.screen.study.session
        costly, turned = review.costly(self.seat), review.turning_point(self.seat)
        worst = sorted(costly, key=lambda node: -self.judged[node.ply].loss)[:LISTED]
        buttons = (
            h.button(".button", id=f"costly-{n.ply}", type="button", data_do=f"goto:{n.ply}")[
                h.span[
                    f"{number(view, n)}: ",
                    view.label_part(parts.start_of(n).position, [s.move for s in parts.part_to(n)]),
                ],
                h.b[f"−{view.value_text(self.judged[n.ply].loss)}"],
            ]
            for n in sorted({*worst, *filter(None, [turned])}, key=lambda node: node.ply)
        )
        drill = session.address(page="mistakes", seat=self.seat)
        return [
            h.p(".story")[self._story()],
            bool(turned) and h.div(".costly", role="group", aria_label="Costliest moves")[buttons],
            bool(costly) and link(drill, "Learn from my mistakes", "puzzle", "primary"),
            bool(review.costly())
            and action("reviewing.annotate", "Add the review to the notes", "pen"),
        ]
