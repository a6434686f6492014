"""Work in the background, by name."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class Tasks:
    def __init__(self, ended: Callable[[], None]) -> None:
        self._ended = ended
        self._running: dict[str, asyncio.Task[None]] = {}

    def start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Run a task in place of any with this name."""

        def ended(task: asyncio.Task[None]) -> None:
            if self._running.get(name) is task:
                del self._running[name]
                self._ended()
            if not task.cancelled():
                task.result()

        self.cancel(name)
        self._running[name] = asyncio.ensure_future(work)
        self._running[name].add_done_callback(ended)

    def cancel(self, name: str) -> None:
        if task := self._running.pop(name, None):
            task.cancel()

    def cancel_all(self) -> None:
        for name in list(self._running):
            self.cancel(name)

    def busy(self, name: str) -> bool:
        return name in self._running
