"""A game in play, against bots or people."""

from collections.abc import Mapping
from functools import cache

import htpy as h
from markupsafe import Markup

from parlour.app import addresses
from parlour.app.play.game import TAKE_BACK
from parlour.app.play.local import LocalReferee
from parlour.app.play.referee import Event, Job
from parlour.app.progress import stars
from parlour.app.screens.base.controls import action, deleted_notice, notice, progress, tool
from parlour.app.screens.base.problem import Loading
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.screens.game import ladder
from parlour.app.screens.game.game_screen import GameScreen
from parlour.app.screens.game.solo_panel import SoloPanel
from parlour.app.services import App
from parlour.app.session import Session
from parlour.core.bot import LIGHTEST_LEVELS
from parlour.core.errors import BadOption
from parlour.core.language import msg, number, tr, trc, worded
from parlour.core.tree import AnyNode
from parlour.drawing.markup import joined, render
from parlour.match import AnyMatch
from parlour.titles import shown_title


@worded
@cache
def _saved(rated: bool) -> Markup:
    said = tr("Rated. Saved on this device.") if rated else tr("Saved on this device.")
    back_up = h.a(href="#page=games")[trc("a link: make a backup", "Back up")]
    return render(h.p(".saved")[said, " ", back_up])


@worded
@cache
def _evaluation_waits() -> Markup:
    return render(
        h.div(".notice.calm")[
            h.p[tr("Live evaluation would mark this game as played with help.")],
            action("evaluate:on", trc("of the evaluation", "Show it")),
            action("evaluate:off", trc("of the evaluation", "Switch it off")),
        ]
    )


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if "saved" in address and not app.embedded:
        session = Session.at(app, "game", address)
        if _awaits_code(app, session.match):
            return Loading(app)
        return LocalGame(app, session, addresses.node_in(address, session.match))
    if "scenario" in address:
        raise BadOption(msg("a scenario cannot be embedded: link to it instead"))
    match = addresses.match_in(address, app.rules)
    node = addresses.node_in(address, match)
    if match.goal and "seats" not in address and not app.embedded:
        if not app.page.has_all_code():
            return Loading(app)
        from parlour.app.screens.learn.puzzle import Puzzle

        return Puzzle(app, match)
    if app.embedded:
        return LocalGame(app, Session.new(app, "game", match.up_to(node)))
    if _awaits_code(app, match):
        return Loading(app)
    session = Session.new(app, "game", match) if "game" in address else Session.adopt(app, match)
    linked = session.match.node(node.ply) if "at" in address else None
    return LocalGame(app, session, linked, playable=True)


def _awaits_code(app: App, match: AnyMatch) -> bool:
    """Scenarios are not in the first download."""
    return stars.TAG in match.tags and not app.page.has_all_code()


def _solo_panel(referee: LocalReferee) -> SoloPanel:
    if not referee.stakes.scenario:
        return SoloPanel(referee)
    from parlour.app.screens.game.scenario_panel import ScenarioPanel

    return ScenarioPanel(referee)


class LocalGame(GameScreen):
    referee: LocalReferee
    game_kind = "local"

    def __init__(
        self, app: App, session: Session, node: AnyNode | None = None, playable: bool = False
    ) -> None:
        super().__init__(app)
        self.referee = LocalReferee(session, node if playable else None)
        self.set_referee(self.referee, node)
        self.solo = _solo_panel(self.referee)
        self._opened_at = node
        self.retitle()

    @property
    def session(self) -> Session:
        return self.referee.session

    def retitle(self) -> None:
        tags = self.match.tags
        named = str(self.session.about["name"]) or shown_title(tags) or tags.get("Title")
        self.title = named or self.match.game.name

    def saved_as(self) -> str:
        return self.session.entry.name

    def opened(self) -> None:
        if any((self.match.level(seat) or 0) > LIGHTEST_LEVELS for seat in self.match.seats):
            self.app.warm()

    def catch_up(self) -> None:
        for prefix in ("", "about:"):
            self.stored_elsewhere(prefix + self.session.entry.name)

    @property
    def _wants_evaluation(self) -> bool:
        return self.app.settings.evaluation and self.match.game.view.value_is_chance

    def before_draw(self) -> None:
        super().before_draw()
        costs_nothing = "Assisted" in self.match.tags or not self.match.to_move
        self.board.evaluating = self._wants_evaluation and costs_nothing

    def address(self) -> str:
        there = self.board.node is self._opened_at and not self.board.at_end
        return self.session.address(at=self.board.node.ply if there else None)

    def jobs(self) -> list[Job]:
        return [] if self.session.deleted else [*super().jobs(), *self.solo.jobs()]

    def tap(self, target: str) -> None:
        self.solo.unfolded = False
        super().tap(target)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        self.solo.unfolded = False
        if event.kind == "hinted":
            self.app.page.announce(tr("Hint:") + f" {self.board.hint}")
        elif event.kind in ("replaced", "rematch"):
            self.solo = _solo_panel(self.referee)
            self.retitle()
            if event.kind == "rematch" and not self.app.embedded:
                self.app.page.go(self.session.address())
        else:
            self.solo.note_try()

    def do_redo(self) -> None:
        self.referee.redo()

    def do_restore(self) -> None:
        self.referee.save()

    def do_retry(self) -> None:
        self.referee.failure = ""

    def _asks_before(self, help: str) -> bool:
        self.solo.unfolded = False
        asks = bool(self.referee.stakes.at_risk)
        self.open_dialog = f"help:{help}" * asks
        return asks

    def do_accept(self, help: str) -> None:
        self.referee.helped()
        self.open_dialog = ""
        self.app.toast(ladder.change(self.referee.stakes))
        if help == "undo":
            self.do_offer(TAKE_BACK)
        elif help == "hint":
            self.do_hint()
        else:
            self.do_evaluate("on")

    def do_offer(self, kind: str) -> None:
        if not (kind == TAKE_BACK and self._asks_before("undo")):
            super().do_offer(kind)

    def do_hint(self) -> None:
        if not self._asks_before("hint"):
            self.board.ask_for_hint()

    def do_evaluate(self, switch: str) -> None:
        if switch == "on" and self._asks_before("evaluate"):
            return
        self.open_dialog = ""
        self.app.change_setting("evaluation", switch == "on")
        if switch == "on":
            self.referee.helped()

    def do_branch(self) -> None:
        self.referee.branch(self.board.node)

    # Drawing

    def view(self) -> h.Node:
        unwritten, solo, stakes = self.referee.unwritten, self.solo, self.referee.stakes
        side = [solo.view(self.board), self._evaluation(), self.opponents()]
        side.append(self.record(bool(self.match.to_move or self.board.live)))
        if self.session.saved and not unwritten:
            side.append(_saved(bool(self.match.to_move) and stakes.rated))
        reviewable = not (self.match.to_move or self.app.embedded)
        review = self.session.address(page="review") if reviewable else ""
        way_on, verdict = solo.way_on() or ladder.way_on(stakes), solo.verdict()
        status = self.game_status(
            review, way_on, verdict or ladder.verdict(stakes), solo.standing()
        )
        notices = [deleted_notice(self.session), notice(unwritten)]
        above = [status, solo.over_table(self.board)]
        return self.layout(above, side, tools=self._tools(), notices=notices, back=solo.back)

    def status_in_play(self, kind: str, lead: str, text: str) -> h.Node:
        extra: h.Node = None
        if task := {"thinking": "move", "offer": "draw"}.get(kind, "hint" * self.board.hinting):
            extra = progress(task, self.app.progress.get(task, 0), lead)
        elif kind == "looking":
            extra = action("branch", tr("Play on from here"), enabled=bool(self.board.node.to_move))
        elif kind == "failed":
            extra = action("retry", tr("Try again"))
        return self.status(lead, text, extra, kind=kind)

    def _evaluation(self) -> h.Node:
        """The last figure stays, dimmed, until this position has its own."""
        if self._wants_evaluation and not self.board.evaluating:
            return _evaluation_waits()
        chances, names = self.board.chances, self.board.names
        if not (self.board.evaluating and self.board.to_move and chances):
            return None
        share = round(100 * next(iter(chances.values())))
        first, second = (number(each / 100, ".0%") for each in (share, 100 - share))
        return h.div(".evaluation", aria_busy=str(self.board.node not in chances).lower())[
            h.div(aria_hidden="true")[h.i(style=f"width:{share}%")],
            h.p[h.span[f"{names[0]} {first}"], h.span[f"{names[1]} {second}"]],
        ]

    def _tools(self) -> Markup:
        board, referee = self.board, self.referee
        hint = (tr("Cancel"), "close") if board.hinting and not board.hint else (tr("Hint"), "hint")
        ended = self.solo.finished  # Its panel has the one Share.
        can_undo = board.at_end and referee.can_propose(TAKE_BACK)
        return joined(
            [
                # Redo comes and goes on the left, where it moves no other button.
                *([tool("redo", tr("Redo"), "redo", board.at_end)] if referee.undone else []),
                tool(f"offer:{TAKE_BACK}", tr("Undo"), "undo", can_undo),
                *([] if ended else [tool("hint", *hint, board.can_hint)]),
                *([] if self.app.embedded or ended else [tool("ask:share", tr("Share"), "share")]),
                tool("ask:menu", tr("More"), "more"),
            ]
        )

    def dialog(self) -> Dialog | None:
        from parlour.app.screens.game.dialogs import DIALOGS
        from parlour.app.screens.game.help import question

        if self.open_dialog.startswith("help:"):
            return question(self.referee.stakes, self.open_dialog.removeprefix("help:"))
        if self.open_dialog == "bot":
            return self.solo.bots_game()
        dialog = DIALOGS[self.open_dialog](self.board, self.referee)
        if dialog and self.open_dialog == "menu":
            solo = self.solo
            extra = solo.other_ways_to_share() if solo.finished else solo.way_to_bot()
            return Dialog(dialog.title, [extra, dialog.body])
        return dialog
