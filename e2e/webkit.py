"""Safari's engine, as WebKitGTK builds it, with the methods of `firefox.Tab`."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains

from e2e.firefox import PATIENCE

LEAN = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "JSC_useOMGJIT": "0",
}
"""Emulating a graphics card and optimising WebAssembly would more than double the work."""


class Tab:
    def __init__(self, driver):
        self._driver, self.goto, self.reload = driver, driver.get, driver.refresh
        driver.set_script_timeout(PATIENCE)

    def run(self, function, argument=""):
        return self._driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, selector):
        ActionChains(self._driver).click(
            self._driver.find_element("css selector", selector)
        ).perform()


@contextlib.contextmanager
def webkit(profile: Path):
    program = shutil.which("WebKitWebDriver")
    assert program, "WebKitWebDriver is not on PATH: install webkit2gtk-driver, as .ci/run does."
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _display() as display:
        environment = os.environ | LEAN | {"DISPLAY": display, "HOME": str(profile)}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(1280, 900)
            yield Tab(driver)


@contextlib.contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
