import argparse
import os
import platform
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e.browsers import chromium_options
from e2e.hosts import running
from parlour.site.files import read_tree
from tools.measure import answers, compare, play, saves, startup, taps
from tools.measure.lab import Lab, MeteredServer

PARTS = {
    "startup": startup.measure,
    "taps": taps.measure,
    "trace": taps.trace,
    "answers": answers.measure,
    "memory": play.memory,
    "bots": play.bots,
    "saves": saves.measure,
    "journal": saves.journal,
    "import": saves.importing,
    "release": compare.release,
    "release-taps": compare.release_taps,
    "runtime": compare.runtime,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure", description="Prints Markdown.")
    parser.add_argument("site", type=Path, help="a folder written by `make site`")
    parser.add_argument("--only", choices=PARTS, action="append", help="may be repeated")
    parser.add_argument("--quick", action="store_true", help="few samples, to see that it works")
    options = parser.parse_args()
    if not (options.site / "index.html").exists():
        parser.error(f"{options.site} holds no built site")

    with sync_playwright() as playwright, running(MeteredServer(read_tree(options.site))) as site:
        browser = playwright.chromium.launch(**chromium_options(playwright))
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"Headless Chromium {browser.version} on {machine}.")
        for part in options.only or PARTS:
            print(f"\n{PARTS[part](Lab(browser, site, options.quick))}", flush=True)


main()
