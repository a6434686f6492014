"""The worker transport, with jobs of the tests' own in place of the bots'."""

import pytest
from playwright.sync_api import Page

from e2e.hosts import PlainHost
from e2e.support import python, ready

WORKER = b"""
from parlour.coach.runner import JobRunner

stopped = []

def run(job):
    if job.get("raise"):
        raise KeyError("on purpose")
    try:
        while job.get("endless"):
            yield 0.5
    finally:
        stopped.append(job["name"])
    return {"stopped": stopped}

runner = JobRunner(run)
begin, step, drop = runner.begin, runner.step, runner.drop
__export__ = ["begin", "step", "drop"]
"""

PRELUDE = """
    import asyncio
    from parlour.browser import worker

    async def under_way(name):
        reported = asyncio.Event()
        job = {"name": name, "endless": True}
        task = asyncio.create_task(worker.ask(job, lambda _: reported.set()))
        await reported.wait()
        return task, reported

    async def failure(job):
        try:
            await worker.ask(job)
        except worker.WorkerFailed as error:
            return str(error)
"""

KEEP_WORKERS = """
    window.threads = [];
    window.Worker = class extends Worker {
        constructor(...options) { super(...options); threads.push(this); }
    };
"""


def serve_worker(host: PlainHost, source: bytes) -> None:
    host.fault = lambda request: request.file.endswith(".py") and request.answer(source)


@pytest.fixture
def page(page: Page, host: PlainHost) -> Page:
    serve_worker(host, WORKER)
    page.add_init_script(KEEP_WORKERS)
    page.goto(host.url)
    ready(page)
    python(page, PRELUDE)
    return page


def test_jobs_share_the_worker_and_end_on_their_own(page, problems):
    cancel_one = """
        (first, _), (second, _) = await under_way("first"), await under_way("second")
        first.cancel()
        await asyncio.wait([first])
        await worker.ask({"name": "third"})
    """
    assert python(page, cancel_one) == {"stopped": ["first", "third"]}

    assert "error" in python(page, "await failure({'raise': True})")
    assert "on purpose" in problems.pop()
    assert python(page, "second.done()") is False
    assert page.evaluate("threads.length") == 1


def test_answered_and_cancelled_jobs_leave_nothing_behind(page):
    growth = """
        import gc

        async def objects_after(rounds):
            for _ in range(rounds):
                task, _ = await under_way("cancelled")
                task.cancel()
                await worker.ask({"name": "answered"})
            await asyncio.sleep(1.5)  # Each wait leaves a one-second timer.
            gc.collect()
            return len(gc.get_objects())

        before = await objects_after(2)
        await objects_after(25) - before
    """
    assert python(page, growth) < 25


def test_a_dead_worker_is_replaced_but_not_while_the_tab_is_hidden(page):
    python(page, "worker.PATIENCE = (2, 20); task, reported = await under_way('job')")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    page.evaluate("threads[0].terminate()")
    python(page, "await asyncio.sleep(3.5); reported.clear()")
    assert page.evaluate("threads.length") == 1

    page.evaluate("delete document.hidden")
    python(page, "await asyncio.wait_for(reported.wait(), 60)")
    assert page.evaluate("threads.length") == 2


def test_a_worker_that_never_starts_is_reported_and_tried_afresh_later(page, host):
    serve_worker(host, b"while True: pass")
    python(page, "usual, worker.PATIENCE_TO_START = worker.PATIENCE_TO_START, 1")
    assert "stopped answering" in python(page, "await failure({'name': 'job'})")
    assert page.evaluate("threads.length") >= 2

    serve_worker(host, WORKER)
    python(page, "worker.PATIENCE_TO_START = usual")
    assert python(page, "await worker.ask({'name': 'later'})") == {"stopped": ["later"]}


def test_a_script_that_does_not_download_is_noticed_at_once_and_asked_for_again(page, host):
    python(page, "worker.PATIENCE_TO_START = 10_000")
    ask = "await asyncio.wait_for(failure({'name': 'job'}), 60)"
    host.fault = lambda request: request.file.endswith(".py") and request.cut_off()
    assert python(page, ask) == "The bot did not download. Check your connection."

    answers = [lambda request: request.answer(WORKER), lambda request: request.refuse()]
    host.fault = lambda request: request.file.endswith(".py") and answers.pop()(request)
    assert (python(page, ask), page.evaluate("threads.length")) == (None, 4)
