"""The program that `process.py` starts: it is sent a player, and then calls to make on it."""

import os
import pickle
import threading
import time
import traceback
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from parlour.arena.process import EXIT_SECONDS, kill_group
from parlour.arena.referee import Fault, Player
from parlour.core.text import brief, storable

HERE = Path(__file__).parent


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the player prints, by any means, goes to standard error, and it can read nothing.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    player = pickle.load(requests)
    calls: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    try:
        for call in iter(calls.get, None):
            pickle.dump(_answer(player, *call), replies)
            replies.flush()
    except BrokenPipeError:  # The referee was killed during this move.
        kill_group(os.getpid())


def _listen(requests: BinaryIO, calls: SimpleQueue[Any]) -> None:
    """The pipe closes however the referee ends, and then even a player that is stuck ends too."""
    try:
        while True:
            calls.put(pickle.load(requests))
    except EOFError:
        calls.put(None)
        time.sleep(EXIT_SECONDS)
    finally:
        kill_group(os.getpid())


def _answer(player: Player, method: str, *arguments: object) -> list[str] | Fault:
    try:
        return [str(move) for move in getattr(player, method)(*arguments) or ()]
    except Fault as fault:
        return fault
    except BaseException as error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if Path(frame.filename).parent != HERE]
        lines = [line for line in report.format_exception_only() if not line.startswith(" ")]
        cause = f"raised {brief(lines[0], 200)}"
        return Fault(storable(cause), storable("".join(report.format())))


if __name__ == "__main__":
    main()
