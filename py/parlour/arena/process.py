"""A player in a process of its own, where it can do the game no harm and can always be stopped.

Requests and replies are pickles on its standard input and output. `worker.py` is the other end.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from typing import Any

from parlour.arena.players import too_slow
from parlour.arena.referee import Fault, Player
from parlour.match import AnyMatch

LOAD_SECONDS = 10
"""Added to a player's limit while it gets ready for a game."""
GRACE_SECONDS = 0.25
"""Added to its limit for a move, which it times itself, before it is taken to be stuck."""
EXIT_SECONDS = 1
"""For a process to close its files, once there are no more games."""


def kill_group(leader: int) -> None:
    """End a player's process, and any that it has started."""
    with contextlib.suppress(OSError):  # They may all have ended.
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


class _Process:
    def __init__(self) -> None:
        # The hash seed fixes the order of a set of moves. In a new session, Ctrl-C is not heard.
        fixed = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "parlour.arena.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | fixed,
            start_new_session=True,
        )
        assert self.popen.stdin
        assert self.popen.stdout
        self.requests, self.replies = self.popen.stdin, self.popen.stdout
        self._watch = threading.Thread(target=self._clear_up, daemon=True)
        self._watch.start()

    def _clear_up(self) -> None:
        """Its children would keep the pipe open, so that its end was never heard of."""
        self.popen.wait()
        kill_group(self.popen.pid)

    def end(self) -> int:
        with contextlib.suppress(OSError):
            self.requests.close()
        self._watch.join(EXIT_SECONDS)
        self.popen.kill()
        self._watch.join()
        self.replies.close()
        return self.popen.returncode


class Apart(Player):
    """It is sent only what its seat has seen. A process that ends is replaced for the next game."""

    def __init__(self, player: Player) -> None:
        self.player, self.limit = player, player.limit
        self._process: _Process | None = None
        self._lock, self._cancelled = threading.Lock(), False

    def sit(self, seed: int, seat: int) -> None:
        seconds = self.limit and self.limit + LOAD_SECONDS
        try:
            self._ask(("sit", seed, seat), seconds, too_slow(seconds or 0))
        except Fault as fault:
            raise Fault(f"failed to load: it {fault.args[0]}", *fault.args[1:]) from None

    def moves(self, match: AnyMatch, seed: int) -> list[str]:
        request = "moves", match.seen_by(match.to_move or 0), seed
        seconds = self.limit and self.limit + GRACE_SECONDS
        moves: list[str] = self._ask(request, seconds, too_slow(self.limit or 0))
        return moves

    def _ask(self, request: object, seconds: float | None, late: str) -> Any:
        data = pickle.dumps(request)
        with self._lock:
            if self._cancelled:
                raise Fault("was stopped")
            if self._process is None:
                data = pickle.dumps(self.player) + data
                self._process = _Process()
            process = self._process
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            process.popen.kill()

        timer = threading.Timer(seconds or 0, expire)
        if seconds:
            timer.start()
        try:
            process.requests.write(data)
            process.requests.flush()
            reply = pickle.load(process.replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            reply = EOFError
        timer.cancel()
        if seconds:
            timer.join()
        if expired.is_set() or reply is EOFError:
            self._process, status = None, process.end()
            reply = Fault(late if expired.is_set() else _ended(status))
        if isinstance(reply, Fault):
            raise reply
        return reply

    def cancel(self) -> None:
        """From any thread: stop it at once, and for good."""
        with self._lock:
            self._cancelled = True
            if process := self._process:
                process.popen.kill()

    def close(self) -> None:
        if self._process:
            self._process.end()


def _ended(status: int) -> str:
    if status < 0:
        return f"was ended by a signal: {signal.strsignal(-status)}"
    return f"exited with status {status}"
