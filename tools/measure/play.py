"""What play costs once the app is running: a bot's answer, and memory."""

import random
from statistics import median
from typing import Any

from playwright.sync_api import Page, Worker

import parlour
from e2e.support import go_to, python
from parlour.core.bot import LEVELS
from parlour.match import AnyMatch
from tools.measure.lab import Lab, table

GAMES: dict[str, dict[str, Any]] = {
    "EVL": {"game": "evl"},
    "Evenglow, solo": {"game": "evenglow", "players": 1},
    "Evenglow, 4 seats": {"game": "evenglow", "players": 4},
}

TIME_JOB = """
    import time
    from parlour.browser import worker

    asked = time.monotonic()
    await worker.ask({job!r})
    time.monotonic() - asked
"""

PYTHON_MEMORY = """async url => {
    const pyodide = await (await import(url)).starting;
    const objects = pyodide.runPython("import gc; gc.collect(); len(gc.get_objects())");
    return [pyodide._module.HEAP8.length, objects];
}"""


def bots(lab: Lab) -> str:
    """Ask each level about the same positions, from the start of a game to its end."""
    rows, count = [], 2 if lab.quick else 10
    for name, options in GAMES.items():
        positions = [between_parts(random_game(n, **options), n / count) for n in range(count)]
        with lab.app() as page:
            python(page, TIME_JOB.format(job=advice_job(positions[0], 5)))
            before, _ = _python_memory(page, page.workers[0])
            cells = []
            for level in LEVELS:
                took = [
                    python(page, TIME_JOB.format(job=advice_job(at, level))) for at in positions
                ]
                cells.append(f"{median(took):.2f} ({max(took):.2f})")
            after, _ = _python_memory(page, page.workers[0])
        rows.append([name, *cells, f"{before / 1e6:.0f} to {after / 1e6:.0f} MB"])
    head = ["Answer in seconds: median (slowest)", *(f"Level {n}" for n in LEVELS), "Worker heap"]
    return table(head, rows)


def memory(lab: Lab) -> str:
    """Play whole games in one tab: of each game in turn, one between bots and one typed."""
    rows = []
    with lab.app() as page:
        page.emulate_media(reduced_motion="reduce")  # Bots then move without a pause.
        for number in range(1, 5 if lab.quick else 21):
            game = "evl" if number % 2 else "evenglow"
            typed = number % 4 in (3, 0)
            seats = "human,human" if typed else "bot1,bot1"
            go_to(page, f"game={game}&seats={seats}&seed={number}")
            options = {"players": 2} if game == "evenglow" else {}
            for move in random_game(number, game, **options).moves if typed else ():
                page.fill("input[data-move]", move)
                page.keyboard.press("Enter")
            # Not wait_for_selector, whose handle would keep the whole old screen alive.
            page.locator(".status.result").wait_for()
            go_to(page, "")
            if number % 4 == 0:
                rows.append([number, *_footprint(page)])
    head = ["Games", "Page heap", "Python objects", "Worker heap", "Python objects"]
    return table([*head, "JavaScript heap", "DOM nodes", "Listeners"], rows)


def _footprint(page: Page) -> list[str]:
    cells = []
    for thread in (page, page.workers[0]):
        heap, objects = _python_memory(page, thread)
        cells += [f"{heap / 1e6:.0f} MB", f"{objects:,}"]
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    used = devtools.send("Runtime.getHeapUsage")["usedSize"]
    dom = devtools.send("Memory.getDOMCounters")
    devtools.detach()
    return [*cells, f"{used / 1e6:.1f} MB", f"{dom['nodes']:,}", f"{dom['jsEventListeners']:,}"]


def _python_memory(page: Page, thread: Page | Worker) -> list[int]:
    """The size of an interpreter's WebAssembly memory, and the objects alive in it."""
    return list(thread.evaluate(PYTHON_MEMORY, page.evaluate("parlour.build.interpreter")))


def random_game(seed: int, game: str, **options: Any) -> AnyMatch:
    match, luck = parlour.new(game, seed=seed, **options), random.Random(seed)
    while match.to_move:
        match.play(luck.choice(match.legal_moves()))
    return match


def between_parts(match: AnyMatch, share: float) -> AnyMatch:
    parts = match.parts()
    return match.at(parts[int(len(parts) * share)].start)


def advice_job(match: AnyMatch, level: int) -> dict[str, Any]:
    return {"kind": "advise", "record": match.record(), "level": level}
