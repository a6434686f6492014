"""The sentence above the board. It is worked out afresh each time, so it cannot be left over."""

from typing import Literal, NamedTuple

from parlour.app.play.board import BoardState
from parlour.app.play.loop import GameLoop
from parlour.app.play.seats import Bot
from parlour.drawing.words import number, outcome


class Status(NamedTuple):
    kind: Literal[
        "asking",
        "hinting",
        "turn",
        "looking",
        "counting",
        "result",
        "offer",
        "failed",
        "thinking",
        "waiting",
    ]
    lead: str
    text: str = ""


def status(loop: GameLoop) -> Status:
    board, seat = loop.board, loop.board.to_move
    if board.hint:
        return Status("hinting", "Hint:", board.hint)
    if loop.hinting:
        return Status("asking", "Looking for a hint…")
    if loop.awaited and board.at_end:
        return Status("offer", "A draw has been offered.")
    if board.acting and board.gesture and board.live:
        return Status("turn", whose_turn(board, board.acting), board.gesture.guidance)
    if not (seat and board.at_end):
        return looking(board)
    name = board.names[seat - 1]
    if loop.failure:
        return Status("failed", f"{name} could not move.", loop.failure)
    if isinstance(loop.seats[seat], Bot):
        return Status("thinking", f"{name} is thinking…")
    return Status("waiting", f"Waiting for {name}.")


def looking(board: BoardState) -> Status:
    """For a board that is only being looked at."""
    if board.at_end and (result := board.result):
        why, counts = board.match.game.view.ending(board.node.position)
        why *= result.how == "played"
        if board.counting is not None:
            return Status("counting", counts[board.counting], why)
        return Status("result", outcome(result, board.names), why)
    side = "" if board.match.tree.on_main(board.node) else ", in a side line"
    place = f"{number(board.match.game.view, board.node)}{side}." if board.node.parent else ""
    return Status("looking", place, board.tell())


def whose_turn(board: BoardState, seat: int) -> str:
    return "Your turn." if board.is_you(seat) else f"{board.names[seat - 1]} to move."
