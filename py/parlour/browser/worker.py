"""The page's client for the worker, where bots and the coach think.

The page pulls: it asks for one slice of a job at a time. Each reply is both progress and a sign
of life, and to cancel a job is to stop asking.
"""

import asyncio
import contextlib
import itertools
import json
from collections.abc import Awaitable, Callable
from typing import Any

import js
from pyodide.ffi import JsException
from pyscript import PyWorker, config

from parlour.app.platform import Json, WorkerFailed
from parlour.browser import page
from parlour.core.language import msg

PATIENCE = (6, 20)
"""Seconds to wait for one slice, by attempt. The retry allows for a device that is merely slow."""

PATIENCE_TO_START = 30
PAUSE = 0.02
WARMING_LAG = 0.1
"""A worker that starts takes the processor from the page, so the answer is drawn first."""

Report = Callable[[float | Json], None] | None


class _Lost(Exception):
    """The worker died, hung or never started."""


class _Worker:
    """One PyScript worker, from its start until it is given up."""

    def __init__(self) -> None:
        build = js.parlour.build
        try:
            self._thread = PyWorker(
                build.worker, type="pyodide", version=build.interpreter, config=config
            )
        except JsException as error:
            raise _Lost from error
        self._started = _future(js.parlour.equip(self._thread))
        self._started.add_done_callback(lambda done: self._give_up() if done.exception() else None)
        self.lost = False

    def _give_up(self) -> None:
        self.lost = True
        self._thread.terminate()

    @property
    def ready(self) -> bool:
        return self._started.done() and not self.lost

    async def run(self, job: str, report: Report, patience: int) -> Json:
        await self._wait(self._started, PATIENCE_TO_START)
        runner, number = self._thread.sync, next(_numbers)
        try:
            call = runner.begin(number, job)
            while "progress" in (
                reply := _heard(await self._wait(_future(call), patience), report)
            ):
                call = runner.step(number)
        except BaseException:
            if not self.lost:
                runner.drop(number)
            raise
        return _result(reply)

    async def _wait(self, answer: asyncio.Future[Any], patience: int) -> Any:
        # Count ticks seen, not time passed: a hidden tab or a sleeping laptop starves the worker.
        while patience and not answer.done() and not self.lost:
            await asyncio.wait([answer], timeout=1)
            if not js.document.hidden:
                patience -= 1
        if answer.done() and not answer.exception() and not self.lost:
            return answer.result()
        self._give_up()
        raise _Lost from answer.exception() if answer.done() else None


_numbers = itertools.count()
_worker: _Worker | None = None


def warm() -> None:
    """Start the worker now, so that the first job need not wait for it."""
    with contextlib.suppress(_Lost):  # `ask` tries again, and reports it.
        _running()


async def ask(job: Json, report: Report = None) -> Json:
    """Run a job in the worker, once more in a new one if that is lost. Cancelling stops the job."""
    await page.all_code()
    from parlour.coach import jobs

    text = json.dumps(job)
    if jobs.is_light(job) and not (_worker and _worker.ready):
        result = await _here(text, report)
        asyncio.get_event_loop().call_later(WARMING_LAG, warm)
        return result
    for patience in PATIENCE:
        try:
            return await _running().run(text, report, patience)
        except _Lost as lost:
            cause = getattr(lost.__cause__, "name", "")
    if cause == "NetworkError":
        raise WorkerFailed(msg("The bot did not download. Check your connection."))
    raise WorkerFailed(msg("The bot stopped answering, and restarting it did not help."))


async def _here(job: str, report: Report) -> Json:
    """In the page itself, with a pause for taps before each slice."""
    from parlour.coach import jobs
    from parlour.coach.runner import JobRunner

    runner = JobRunner(jobs.run)
    await asyncio.sleep(PAUSE)
    reply = _heard(runner.begin(0, job), report)
    while "progress" in reply:
        await asyncio.sleep(PAUSE)
        reply = _heard(runner.step(0), report)
    return _result(reply)


def _heard(text: str, report: Report) -> Json:
    reply: Json = json.loads(text)
    for news in (*reply.get("found", ()), reply.get("progress")):
        if report and news is not None:
            report(news)
    return reply


def _result(reply: Json) -> Json:
    if "error" in reply:
        js.console.error(reply["error"])
        raise WorkerFailed(msg("The bot ran into an error while thinking."))
    result: Json = reply["result"]
    return result


def _running() -> _Worker:
    global _worker
    if _worker is None or _worker.lost:
        _worker = _Worker()
    return _worker


def _future(promise: Awaitable[Any]) -> asyncio.Future[Any]:
    """Wrap a promise that may fail after everyone has stopped waiting for it."""
    future = asyncio.ensure_future(promise)
    future.add_done_callback(lambda done: done.cancelled() or done.exception())
    return future
