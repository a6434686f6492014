"""Has the worker do the jobs that are wanted: bots' moves, hints, checks and reviews."""

import asyncio
from collections.abc import Callable
from functools import partial

from parlour.app.platform import Json, WorkerFailed
from parlour.app.play.referee import Job
from parlour.app.services import App
from parlour.core.errors import Error
from parlour.core.language import tr
from parlour.core.text import sentence


class BotRunner:
    def __init__(self, app: App, wanted: Callable[[], list[Job]]) -> None:
        self._app, self._wanted = app, wanted
        self._running: list[Job] = []

    def update(self) -> None:
        wanted, tasks = self._wanted(), self._app.lasting_tasks
        for job in self._running:
            if job not in wanted:
                tasks.cancel(job.name)
        for job in wanted:
            if not tasks.busy(job.name):
                tasks.start(job.name, self._run(job))
        self._running = wanted

    async def _run(self, job: Job) -> None:
        self._report(job, 0)
        await asyncio.sleep(job.wait)
        clock, line = asyncio.get_event_loop(), job.match.line_to(job.node)
        due = clock.time() + line.game.view.pace * (job.paced and self._app.moving)
        line.resigned, line.draw_agreed = None, False
        try:
            request = {"kind": job.kind, "record": line.record(), **job.terms}
            answer = await self._app.worker.ask(request, partial(self._report, job))
            await asyncio.sleep(due - clock.time())
            if job in self._wanted():
                job.done(answer)
        except (WorkerFailed, Error) as failure:
            if job in self._wanted():
                job.failed(sentence(tr(failure)))

    def _report(self, job: Job, news: float | Json) -> None:
        if isinstance(news, dict):
            job.found(news)
        else:
            self._app.progress[job.name] = news
            self._app.page.show_progress(job.name, news)
