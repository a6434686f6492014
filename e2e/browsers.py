"""Finding a browser, and starting one whose storage is really blocked."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Playwright

QUIET = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
"""Whatever a page asks for, nothing but loopback can be reached."""

_OFF_IN_PLAYWRIGHT = """
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
    AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
    """
_WINDOW_FURNITURE = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI WebUIReloadButton
    PreloadTopChromeWebUI SpareRendererForSitePerProcess
    """
LEAN = [f"--disable-features={','.join((_OFF_IN_PLAYWRIGHT + _WINDOW_FURNITURE).split())}"]
"""For each context Chromium would render an address bar that nobody sees, at half the cost of
starting Python. Only the last such flag counts, so this one repeats Playwright's list."""

UNOPTIMISED = ["--js-flags=--liftoff-only"]
"""Optimising the interpreter's WebAssembly costs each page more than a short test gains by it."""

UNPAINTED = ["--force-gpu-mem-available-mb=0"]
"""With no memory for pixels, a page is styled, laid out and hit as ever, but stays blank."""


def chromium_options(playwright: Playwright) -> dict[str, Any]:
    """How to launch the Chromium on PATH, or else Playwright's own, installed if need be."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return {"executable_path": path, "args": QUIET}
    if not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(install).returncode:
            raise RuntimeError("No chromium is on PATH, and Playwright could not install its own.")
    return {"channel": "chromium", "args": QUIET}


def lean_options(playwright: Playwright, *flags: str) -> dict[str, Any]:
    """For tests. Measurements use the browser as it comes."""
    return chromium_options(playwright) | {"args": [*QUIET, *LEAN, *flags]}


def shell_options(playwright: Playwright, *flags: str) -> dict[str, Any]:
    """Chromium's engine without the browser round it, which is less work for every page.

    It has no settings and installs no apps. Where it is missing, the whole browser does as well.
    """
    # Unasked, it would not give a frame from another site its own process, as the browser does.
    options = lean_options(playwright, *UNOPTIMISED, "--site-per-process", *flags)
    if shell := shutil.which("chromium-headless-shell"):
        return {"executable_path": shell, "args": options["args"]}
    return options


def without_storage(
    playwright: Playwright, profile: Path, *, third_party_only: bool, **options: Any
) -> BrowserContext:
    """A browser set, as a reader would set it, to block site data or third parties' site data."""
    setting: dict[str, Any] = (
        {"cookie_controls_mode": 1, "block_third_party_cookies": True}
        if third_party_only
        else {"default_content_setting_values": {"cookies": 2}}
    )
    (profile / "Default").mkdir(parents=True)
    (profile / "Default" / "Preferences").write_text(json.dumps({"profile": setting}))
    options |= lean_options(playwright)
    return playwright.chromium.launch_persistent_context(profile, **options)
