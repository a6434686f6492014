"""How long a tap takes, and where the time of a slow one goes."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Page

from e2e.support import go_to, python
from parlour.core.bot import LEVELS
from parlour.match import AnyMatch
from tools.measure.lab import Lab, percentile, slow_down, table
from tools.measure.play import GAMES, advice_job, between_parts, random_game

TIME_NEXT_TAP = """() => {
    window.tapTook = new Promise(resolve => addEventListener("click", click => {
        if (click.defaultPrevented) return resolve(null); // It was taken for half a double tap.
        // A message posted from a frame arrives once it is drawn.
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => {
                const took = performance.now() - click.timeStamp;
                console.timeStamp(String(took));
                resolve(took);
            };
            port2.postMessage(null);
        });
    }, { once: true, capture: true }));
}"""

POINT_AT_A_TARGET = """luck => {
    const all = [...document.querySelectorAll("[data-tap]:not([disabled], [aria-disabled=true])")];
    const points = all.flatMap(target => {
        const box = target.getBoundingClientRect();
        const point = [box.x + box.width / 2, box.y + box.height / 2];
        const reached = document.elementFromPoint(...point)?.closest("[data-tap]") === target;
        return reached ? Array(target.dataset.tap === "end" ? all.length : 1).fill(point) : [];
    });
    return points[Math.floor(luck * points.length)];
}"""

KEEP_THINKING = """
    import asyncio
    from parlour.browser import worker

    async def keep_thinking(job):
        while True:
            await worker.ask(job, lambda share: None)

    await worker.ask({job!r} | dict(level=5))
    thinking = asyncio.create_task(keep_thinking({job!r}))
"""

STAGES = {
    "EventDispatch": "Script",
    "FunctionCall": "Script",
    "RunMicrotasks": "Script",
    "ParseHTML": "Parsing",
    "UpdateLayoutTree": "Style",
    "Layout": "Layout",
    "HitTest": "Layout",
    **dict.fromkeys(("PrePaint", "Paint", "Layerize", "Commit"), "Paint"),
}
"""What each event of Chromium's trace counts as."""


def measure(lab: Lab) -> str:
    rows = []
    for slower, name in product((1, 4), GAMES):
        row = [name + ", four times slower" * (slower > 1)]
        for thinking in (False, True):
            took = tap_times(lab, name, 20 if lab.quick else 200, slower, thinking)
            row += [f"{percentile(took, share):.0f} ms" for share in (0.5, 0.95)]
        rows.append(row)
    head = ["Median", "95th percentile"]
    return table(["Tap", *head, *(f"{figure}, while a bot thinks" for figure in head)], rows)


def tap_times(lab: Lab, game: str, count: int, slower: int, thinking: bool = False) -> list[float]:
    with lab.app() as page:
        if thinking:
            python(page, KEEP_THINKING.format(job=advice_job(_late_in(game), LEVELS[-1])))
        took = list(_tap(page, game, count, slower))
        assert not (thinking and python(page, "thinking.done()")), "the worker stopped thinking"
    return took


def trace(lab: Lab) -> str:
    """The mean of the slowest tenth of taps, four times slower, by what the page was doing."""
    rows, stages = [], list(dict.fromkeys(STAGES.values()))
    for game in GAMES:
        with lab.app() as page:
            lab.browser.start_tracing(page=page, categories=["devtools.timeline"])
            count = len(list(_tap(page, game, 30 if lab.quick else 100, slower=4)))
            events = json.loads(lab.browser.stop_tracing())["traceEvents"]
            elements = page.evaluate("document.querySelectorAll('#app *').length")
        slowest = sorted(_stages_of_taps(events), key=Counter.total)[-count // 10 :]
        means = (sum(tap[stage] for tap in slowest) / len(slowest) for stage in (*stages, ""))
        rows.append([game, f"{elements:,}", *(f"{mean / 1000:.0f} ms" for mean in means)])
    return table(["A slow tap, four times slower", "Elements", *stages, "Other"], rows)


def _stages_of_taps(events: list[dict[str, Any]]) -> Iterator[Counter[str]]:
    """In microseconds. An event inside another is taken out of that one's time."""
    for mark in (event for event in events if event["name"] == "TimeStamp"):
        end, thread = mark["ts"], (mark["pid"], mark["tid"])
        start = end - round(1000 * float(mark["args"]["data"]["message"]))
        spans = sorted(
            (max(event["ts"], start), -(event["ts"] + event["dur"]), STAGES[event["name"]])
            for event in events
            if event["name"] in STAGES and "dur" in event and (event["pid"], event["tid"]) == thread
            if start < event["ts"] + event["dur"] < end
        )
        spent, around = Counter({"": end - start}), [(end, "")]
        for began, minus_ended, stage in spans:
            while around[-1][0] <= began:
                around.pop()
            spent[stage] += -minus_ended - began
            spent[around[-1][1]] -= -minus_ended - began
            around.append((-minus_ended, stage))
        yield spent


def _tap(page: Page, game: str, count: int, slower: int) -> Iterator[float]:
    """At random, through the last third of a game between people."""
    luck, match = random.Random(0), _late_in(game)
    address = f"record={quote(match.record())}&seats={','.join('human' for _ in match.seats)}"
    go_to(page, address)
    slow_down(page, slower)
    while count:
        if page.locator(".status.result").count():
            go_to(page, address)
        point = page.evaluate(POINT_AT_A_TARGET, luck.random())
        page.evaluate(TIME_NEXT_TAP)
        page.mouse.click(*point)
        if took := page.evaluate("tapTook"):
            count -= 1
            yield took
        page.wait_for_timeout(100)


def _late_in(game: str) -> AnyMatch:
    return between_parts(random_game(0, **GAMES[game]), 2 / 3)
