"""Results that outlast a run, so that the next one carries on."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


class OutOfTime(Exception):
    """This run's time is up. All that it finished has been kept."""


class Ledger:
    """A file with a line of JSON for each result: its key, its value and its processor time."""

    def __init__(self, path: Path, deadline: float) -> None:
        self._path, self._deadline = path, deadline
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            lines = file.read().split(b"\n")
            file.truncate(file.tell() - len(lines.pop()))  # A line that was cut short.
        entries = [json.loads(line) for line in lines]
        self._values = {key: value for key, value, _ in entries}
        self.seconds: float = sum(seconds for _, _, seconds in entries)

    def get(self, key: int | str, work: Callable[[], Any]) -> Any:
        """The value kept under this key, as JSON reads it. It is worked out if there is none."""
        if key not in self._values:
            if time.monotonic() >= self._deadline:
                raise OutOfTime(f"Stopped with {len(self._values)} in {self._path.name}.")
            started = time.process_time()
            value = work()
            seconds = round(time.process_time() - started, 3)
            line = json.dumps([key, value, seconds])
            with self._path.open("a") as file:
                file.write(line + "\n")
            self._values[key], self.seconds = json.loads(line)[1], self.seconds + seconds
        return self._values[key]
