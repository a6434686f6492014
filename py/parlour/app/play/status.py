"""The sentence above the board. It is worked out afresh each time, so it cannot be left over."""

from typing import NamedTuple

from parlour.app.play.controller import Controller
from parlour.app.play.game import GameReferee
from parlour.core.language import tr
from parlour.drawing.words import number, outcome, tell


class Status(NamedTuple):
    kind: str
    lead: str
    text: str = ""


def status(board: Controller, referee: GameReferee) -> Status:
    seat = board.to_move
    if board.hint:
        return Status("hinting", tr("Hint:"), board.hint)
    if board.hinting:
        return Status("asking", tr("Looking for a hint…"))
    if referee.bots_awaited and board.at_end:
        return Status("offer", tr("A draw has been offered."))
    if board.acting and board.gesture and board.live:
        return Status("turn", whose_turn(board, board.acting), board.gesture.guidance)
    if not (seat and board.at_end):
        return looking(board)
    name = board.names[seat - 1]
    if referee.failure:
        return Status("failed", tr("{name} could not move.", name=name), referee.failure)
    if board.match.level(seat):
        return Status("thinking", tr("{name} is thinking…", name=name))
    return Status("waiting", tr("Waiting for {name}.", name=name))


def looking(board: Controller) -> Status:
    """For a board that is only being looked at."""
    if board.at_end and (result := board.result):
        why, counts = board.match.game.view.ending(board.node.position)
        why *= result.how == "played"
        if board.counting is not None:
            return Status("counting", counts[board.counting], why)
        return Status("result", outcome(result, board.names), why)
    place = number(board.match.game.view, board.node) if board.node.parent else ""
    if not board.match.tree.on_main(board.node):
        # Translators: {place} is such as "Move 12". A side line is a variation.
        place = tr("{place}, in a side line.", place=place)
    elif place:
        place += "."
    return Status("looking", place, tell(board.match.game.view, board.node, board.names))


def whose_turn(board: Controller, seat: int) -> str:
    own = board.is_you(seat) or (board.referee.distant and seat == board.referee.you)
    return tr("Your turn.") if own else tr("{name} to move.", name=board.names[seat - 1])
