"""The game loop: a match, its seats, and the one way in which either changes.

It waits for nothing. `jobs` says what it wants worked out; whoever runs it does that, at any
speed, and submits the answers as commands.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from parlour.app.play.board import BoardState
from parlour.app.play.commands import (
    Advised,
    Answer,
    AskHint,
    Command,
    Event,
    Failed,
    Job,
    OfferDraw,
    Part,
    Redo,
    Resign,
    Retry,
    Undo,
)
from parlour.app.play.seats import Bot, Elsewhere, Person, Seats
from parlour.core.bot import EFFORTS
from parlour.core.errors import BadRecord, Error, IllegalMove, about
from parlour.core.parts import take_back_point
from parlour.core.text import brief
from parlour.core.tree import MAX_MOVES, TOO_MANY_MOVES, AnyNode
from parlour.drawing.view import InputOptions
from parlour.match import AnyMatch

JUDGE_LEVEL = 5
AHEAD = 0.55
"""A bot declines a draw above this win chance."""
EARLY_TURNS, LOSING = 10, 0.25
"""In the first turns it plays on, unless its win chance is below this."""


class GameLoop:
    def __init__(
        self,
        match: AnyMatch,
        seats: Seats,
        node: AnyNode | None = None,
        *,
        confirm: bool = False,
        author: bool = False,
        distant: bool = False,
        tell: Callable[[Event], None] = lambda event: None,
    ) -> None:
        """An `author` moves for every seat, and so is none of them and hides no hand.

        With `distant` friends, one person here builds a part without waiting for their turn.
        """
        self.match, self.seats, self.tell = match, seats, tell
        self.people = [seat for seat, player in seats.items() if player == Person()]
        you = self.people[0] if len(self.people) == 1 and not author else None
        options = InputOptions(confirm, len(self.people) > 1 and not author, distant)
        self.board = BoardState(match, node or match.end, you, options)
        self.board.exploring = author
        self.paused = ""
        """Why no move is taken from the people here, if none is."""
        self.awaited: set[int] = set()
        """The seats that have yet to answer the offer of a draw."""
        self.failure = ""
        """Why the bot to move has not."""
        self.undone: AnyMatch | None = None
        """The game as it was before Undo, for as long as it goes on from this one."""
        self.hinting = False
        """A hint has been asked for, or is being improved."""
        self._effort = 0
        self.evaluating = False
        self.chances: dict[AnyNode, float] = {}
        """The first seat's, at the node last evaluated."""
        self._invite()

    # From input to a command

    def tap(self, target: str) -> Part | None:
        self.hinting = False
        moves = self.board.tap(target)
        return Part(self.board.node, self.board.acting or 0, moves) if moves else None

    def drag(self, origin: str, target: str) -> None:
        self.hinting = False
        self.board.drag(origin, target)

    def typed(self, text: str) -> Part:
        """The command for a move in notation, or the reason why there is none."""
        board = self.board
        with about(brief(text) or "an empty move"):
            move = self.match.read(text)
            if not (board.live and board.acting):
                raise IllegalMove(self.paused or self._why_not_now())
            (board.ahead or board.node.position).play(move)
        return Part(board.node, board.acting, [move])

    def _why_not_now(self) -> str:
        if self.board.to_move is None:
            return "the game is over"
        return "it is not your turn" if self.board.at_end else "this is an earlier position"

    # Looking, which changes no match

    def look_at(self, node: AnyNode, playable: bool = False) -> None:
        """With `playable`, a move can be built even before the end, for the screen to place."""
        self.hinting = False
        self.board.show(node, animate=node.parent is self.board.node)
        self._invite(playable)

    def pause(self, reason: str) -> None:
        """Take no move from the people here; or, with no reason, take them again."""
        self.paused, self.hinting = reason, False
        self.board.gesture, self.board.live, self.board.ahead = None, False, None
        self._invite()

    def _invite(self, anywhere: bool = False) -> None:
        board = self.board
        if self.paused or not (board.at_end or anywhere):
            return
        if board.to_move in self.people:
            board.start_gesture()
            return
        early = board.options.distant and board.to_move and board.you
        if early and (ahead := self.match.game.ahead(board.node.position, early)):
            board.start_gesture(ahead=ahead)

    # What the loop is waiting for

    def jobs(self) -> list[Job]:
        """A bot answers an offer before it moves."""
        end, shown, wanted = self.match.end, self.board.node, []
        player = self.seats.get(self.match.to_move or 0)
        if self._bots_awaited():
            wanted.append(Job("draw", end, JUDGE_LEVEL))
        elif isinstance(player, Bot) and not self.failure:
            wanted.append(Job("move", end, player.level))
        if self.hinting:
            wanted.append(Job("hint", shown, self._effort))
        if self.evaluating and self.board.to_move and shown not in self.chances:
            wanted.append(Job("value", shown, JUDGE_LEVEL))
        return wanted

    @property
    def can_hint(self) -> bool:
        gesture = self.board.gesture
        return bool(self.board.live and gesture and not gesture.hidden)

    @property
    def early(self) -> bool:
        return self.match.end.turn <= EARLY_TURNS

    def _bots_awaited(self) -> list[int]:
        return [seat for seat in self.awaited if isinstance(self.seats[seat], Bot)]

    def undo_point(self) -> AnyNode | None:
        """Where Undo would go: to before an ending, or to where a person's latest part began."""
        if Elsewhere() in self.seats.values():
            return None  # They would have to agree.
        if self.match.resigned or self.match.draw_agreed:
            return self.match.end
        return take_back_point(self.match.end, self.people)

    # Commands

    def submit(self, command: Command) -> bool:
        """Carry out a command. False if it was made for another node, and so has been dropped.

        One that the rules refuse raises their reason, and changes nothing.
        """
        if not self._is_current(command):
            return False
        match command:
            case Part(_, seat, moves):
                self._play(seat, moves)
            case Undo():
                self._undo()
            case Redo():
                self._redo()
            case Resign(_, seat):
                self.match.resign(seat)
                self._changed(Event("resigned"))
            case OfferDraw(_, seat):
                self._offer_draw(seat)
            case Answer(_, seat, accept):
                self._answer(seat, accept)
            case AskHint():
                self.hinting, self.board.refusal = self.can_hint and not self.hinting, ""
                self._effort = 0
            case Retry():
                self.failure = ""
            case Advised(job, advice):
                self._advised(job, advice)
            case Failed(job, reason):
                self._failed(job, reason)
        return True

    def _is_current(self, command: Command) -> bool:
        if isinstance(command, Advised | Failed):
            return command.job in self.jobs()
        if isinstance(command, AskHint):
            return command.node is self.board.node
        in_play = self.match.to_move is not None or isinstance(command, Undo | Redo)
        return command.node is self.match.end and in_play

    def _play(self, seat: int, moves: Sequence[Any]) -> None:
        start = self.match.end
        position = start.position
        if self.match.tree.size + len(moves) > MAX_MOVES:
            raise BadRecord(TOO_MANY_MOVES)
        if not moves:
            raise IllegalMove("a part has at least one move")
        for move in moves:
            if position.to_move != seat:
                raise IllegalMove(f"it is not seat {seat}’s move")
            position = position.play(move)
        for move in moves:
            self.match.push(move)
        self._changed(Event("moved", self.match.tree.main[start.ply + 1 :]))

    def _undo(self) -> None:
        if point := self.undo_point():
            self.undone = self.undone or self.match.at(self.match.end.ply)
            self.match.undo()
            while self.match.end is not point:
                self.match.undo()
            self.match.mark_assisted()
            self._changed(Event("undone"))

    def _redo(self) -> None:
        """On to where a person next has to move, with the notes and side lines that were there."""
        match, undone, start = self.match, self.undone, self.match.end
        if undone is None:
            return
        for source in undone.tree.main[start.ply + 1 :]:
            parent = match.end
            node = match.tree.copy_node(parent, source)
            for alternative in source.alternatives:
                match.tree.copy_branch(parent, alternative)
            if node.to_move in self.people and not node.position.mid_part and source.children:
                break
        else:
            match.resigned, match.draw_agreed = undone.resigned, undone.draw_agreed
            if match.to_move is None:
                match.tags = dict(undone.tags)  # Looking back after the end was no help.
        self._changed(Event("redone"))

    def offer_redo(self, undone: AnyMatch) -> None:
        """Take up what an earlier visit undid, if this game still leads to it."""
        self.undone = undone if _leads_to(self.match, undone) else None

    def _changed(self, event: Event) -> None:
        """The match has moved on or back. Someone who is looking at an earlier move stays there."""
        board, end, offered = self.board, self.match.end, bool(self.awaited)
        self.awaited, self.failure = set(), ""
        if (undone := self.undone) and not _leads_to(self.match, undone):
            self.undone = None
            event = event._replace(abandoned=None if event.kind == "redone" else undone)
        if not event.nodes or event.nodes[0].parent is board.node:
            self.hinting, begun = False, board.taps if board.ahead else []
            (board.follow if event.nodes else board.show)(end)
            self._invite()
            board.resume(begun)
        if offered:
            self.tell(Event("lapsed"))
        self.tell(event)

    def _offer_draw(self, seat: int) -> None:
        """People who share a screen have settled it between them."""
        if not self.match.game.draws_by_agreement:
            raise IllegalMove(f"{self.match.game.name} has no agreed draws")
        if not self.awaited:
            agreed = self.people if seat in self.people else []
            self.awaited = set(self.seats) - set(agreed) | {seat}
        self._answer(seat, True)

    def _answer(self, seat: int, accept: bool) -> None:
        if seat not in self.awaited:
            return
        self.awaited = self.awaited - {seat} if accept else set()
        if not accept:
            self.tell(Event("declined"))
        elif not self.awaited:
            self.match.agree_draw()
            self._changed(Event("agreed"))

    def _advised(self, job: Job, advice: Mapping[str, Any]) -> None:
        def chance(seat: int) -> float:
            return float(advice["value"] if seat == job.node.to_move else 1 - advice["value"])

        try:
            moves = [*map(self.match.read, advice["moves"])]
            if job.purpose == "move":
                self._play(job.node.to_move or 0, moves)
        except Error as error:
            self._failed(job, f"The bot’s answer could not be played: {error}.")
            return
        if job.purpose == "draw":
            for seat in self._bots_awaited():
                self._answer(seat, chance(seat) <= (LOSING if self.early else AHEAD))
        elif job.purpose == "hint":
            hint = self.match.game.view.advise(job.node.position, moves, advice["reason"])
            self._effort += 1
            self.hinting = self._effort in EFFORTS
            if hint != self.board.hint:
                self.board.start_gesture(moves)
                self.board.hint, self.board.refusal = hint, ""
                self._helped(Event("hinted"))
        elif job.purpose == "value":
            self.chances = {job.node: chance(1)}
            self._helped(Event("valued"))

    def _helped(self, event: Event) -> None:
        if self.match.to_move:
            self.match.mark_assisted()
        self.tell(event)

    def _failed(self, job: Job, reason: str) -> None:
        match job.purpose:
            case "move":
                self.failure = reason
            case "draw":
                self.awaited = set()
                self.tell(Event("lapsed", reason=reason))
            case "hint" | "value":
                self.hinting &= job.purpose != "hint"
                self.evaluating &= job.purpose != "value"
                self.tell(Event("failed", reason=reason))


def _leads_to(match: AnyMatch, later: AnyMatch) -> bool:
    more = later.end.ply > match.end.ply or later.to_move is None
    same = (later.game, later.rule_tags) == (match.game, match.rule_tags)
    return bool(match.to_move and more and same and later.played[: match.end.ply] == match.played)
