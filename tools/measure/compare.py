"""This site in turns with others: the last release, and builds that each lack an alteration."""

import contextlib
import dataclasses
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from e2e.hosts import running
from e2e.support import ROOT, copy_checkout
from parlour.site.files import read_tree
from tools.history import LAST_RELEASE, check_out
from tools.measure.lab import Lab, MeteredServer, percentile, table, until
from tools.measure.play import GAMES
from tools.measure.startup import SCREENS, load_time
from tools.measure.taps import tap_times

Samples = dict[tuple[str, str], list[float]]
"""By figure and site."""

WITHOUT: dict[str, list[tuple[str, str, str]]] = {
    "the cuts": [("trim.toml", 'sha256 = "', 'sha256 = "another ')],
    "`fetch` and `instantiateStreaming`": [
        (
            "interpreter.js",
            "await withParts(parts.wasm, stdlib, ",
            "await ((run) => run(new Promise(() => {})))(",
        ),
        (
            "interpreter.js",
            "indexURL: HELD,",
            'indexURL: new URL(".", parts.build.wasm).href,'
            "stdLibURL: URL.createObjectURL(new Blob([stdlib])),",
        ),
    ],
    "`MutationObserver`": [("observers.js", "observer.disconnect()", "")],
    "`zipimport`": [("sitecustomize.py", "zipimport._get_module_code = ", "")],
    "`_colorize`": [("sitecustomize.py", 'sys.modules["_colorize"] = ', "")],
}
"""For each alteration, the edits in `site/runtime` that take it out."""


def release(lab: Lab) -> str:
    return _beside_release(lab, _visits)


def release_taps(lab: Lab) -> str:
    return _beside_release(lab, _taps)


def _beside_release(lab: Lab, sample: Callable[[Mapping[str, Lab], bool], Samples]) -> str:
    with _built(lab, partial(check_out, LAST_RELEASE)) as old:
        sites = {"Last release": old, "Now": lab}
        return _ratios(sites, sample(sites, lab.quick))


def runtime(lab: Lab) -> str:
    def edited(edits: Sequence[tuple[str, str, str]], root: Path) -> None:
        for file, old, new in edits:
            path = (
                (root if root.exists() else copy_checkout(root)) / "py/parlour/site/runtime" / file
            )
            assert old in path.read_text("utf-8"), f"{file} no longer has {old}"
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    lab = dataclasses.replace(lab, bypass_csp=True)  # One of them fetches a blob.
    with contextlib.ExitStack() as stack:
        others = {
            f"Without {name}": stack.enter_context(_built(lab, partial(edited, edits)))
            for name, edits in WITHOUT.items()
        }
        tapped = {"Now": lab, "Without": others.pop("Without `MutationObserver`")}
        sites = {"Now": lab, **others}
        visits, taps = _visits(sites, lab.quick), _taps(tapped, lab.quick)
        return f"{_ratios(sites, visits)}\n\n{_ratios(tapped, taps)}"


@contextlib.contextmanager
def _built(lab: Lab, lay_out: Callable[[Path], None]) -> Iterator[Lab]:
    """Build a checkout with its own code, and serve it."""
    with tempfile.TemporaryDirectory() as folder:
        lay_out(root := Path(folder) / "checkout")
        for shared in ("node_modules", "build"):
            (root / shared).symlink_to(ROOT / shared)
        command = [sys.executable, "-m", "parlour.site", "build", "site"]
        environment = os.environ | {"PYTHONPATH": str(root / "py")}
        subprocess.run(command, cwd=root, env=environment, check=True, stdout=subprocess.DEVNULL)
        files = read_tree(root / "site")
    with running(MeteredServer(files)) as server:
        yield dataclasses.replace(lab, site=server)


def _visits(sites: Mapping[str, Lab], quick: bool) -> Samples:
    samples: Samples = defaultdict(list)
    for site in sites.values():
        _first_visit(site, "loopback")  # This fills the server's cache of compressed files.
    for line in ["loopback"] * (1 if quick else 9) + ["10 Mbit/s"] * (1 if quick else 3):
        for name, site in sites.items():
            for row, value in _first_visit(site, line).items():
                samples[row, name].append(value)
    return samples


def _taps(sites: Mapping[str, Lab], quick: bool) -> Samples:
    """Four times slower. There and back, so that a machine that is slowing down favours neither."""
    samples: Samples = defaultdict(list)
    for game, thinking in product(GAMES, (False, True)):
        for name in [*sites, *reversed(list(sites))]:
            row = f"{game}{', while a bot thinks' * thinking}, 95th percentile, ms"
            samples[row, name] += tap_times(sites[name], game, 10 if quick else 100, 4, thinking)
    return samples


def _ratios(sites: Mapping[str, Lab], samples: Samples) -> str:
    """Each figure, and its ratio to the first site's."""

    def figure(row: str, name: str) -> float:
        return percentile(samples[row, name], 0.95) if "95th" in row else median(samples[row, name])

    def cell(row: str, name: str) -> str:
        return (
            f"{figure(row, name):,.0f} ({figure(row, name) / figure(row, next(iter(sites))):.2f})"
        )

    rows = dict.fromkeys(row for row, _ in samples)
    return table(["", *sites], ([row, *(cell(row, name) for name in sites)] for row in rows))


def _first_visit(lab: Lab, line: str) -> dict[str, float]:
    lab.site.sent.clear()
    with lab.visitor() as page:
        page.emulate_media(reduced_motion="reduce")  # The bot then moves without a pause.
        ready = load_time(page, lab.site.url + SCREENS["EVL"], line)
        began = time.monotonic()
        page.click("[data-cell=c2]")
        until(page, "document.querySelector('[data-played=\"2\"]')")
        answered = 1000 * (time.monotonic() - began)
        until(page, "parlour.offline.status() === 'ready'")
    return {
        f"Takes input, {line}, ms": ready,
        f"Then the bot's first move, {line}, ms": answered,
        "First visit, KB": sum(lab.site.sent) / 1000,
    }
